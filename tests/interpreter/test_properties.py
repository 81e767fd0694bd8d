"""What holds of every bundled ruleset, with every number of players.

Random play gets nowhere in these games, so the games are guided by the hint.
"""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import TABLES, game_of, guided, written

from rulelang.interpreter import Game, IllegalAction
from rulelang.interpreter.runtime.match import Match
from rulelang.model.events import EventKind

TURNS = 250
SEEDS = st.integers(0, 63)
GREEDS = st.sampled_from([100, 90, 60])


def check_conservation(match):
    """Pieces leave only by being discarded, and items come and go only as reported."""
    game = match.game
    pieces, held = game.unit.slots.roster.size, Counter()
    for moment in match.history:
        events, position = moment.report.events, moment.state.position
        pieces -= sum(event.kind == EventKind.DISCARDED for event in events)
        for event in (event for event in events if event.kind == EventKind.GAINED):
            held[event.player, event.name] += event.value
        assert len(position.pieces) == pieces
        stacked = [name for name, tile in position.tiles.items() for _ in tile.pieces]
        assert sorted(stacked) == sorted(piece.tile for piece in position.pieces if piece.tile)
        for item, supply in zip(game.ruleset.items, game.unit.slots.supplies, strict=True):
            hands = [position.items[seat][item.name] for seat in game.players]
            assert hands == [held[seat, item.name] for seat in game.players]
            assert min(hands) >= 0
            assert supply is None or (max(hands) if item.each else sum(hands)) <= supply


def check_invariants(match):
    for moment in match.history:
        if moment.state.actions():
            assert match.game.stepper.broken_invariant(moment.state.cells) is None


def check_actions(match):
    for moment in match.history:
        state, actions = moment.state, moment.state.actions()
        assert bool(actions) != (state.is_over or state.is_stalled)
        assert len(set(map(str, actions))) == len(actions)
        assert state.is_over or state.player in state.position.players
        assert state.is_over or not state.winners
        odds = [action.probability for action in actions]
        assert sum(odds) == 1 if state.is_chance else set(odds) <= {None}


def check_state(state, others, random):
    """`others` are actions that were legal at some other time in this game."""
    before, legal = (state.cells, state.position), state.actions()
    tiles = list(state.position.tiles)
    texts = [str(action) for action in random.sample(others, min(len(others), 4))]
    for action in random.sample(legal, min(len(legal), 3)):
        texts.append(str(action))
        if action.tile:
            way = "-".join(filter(None, [action.origin, random.choice(tiles)]))
            choices = (f"{name}={value}" for name, value in action.choices.items())
            texts.append(" ".join([action.move, way, *choices]))
    for text in texts:
        refusal = state.explain(text)
        assert (refusal is None) == (text in map(str, legal))
        if refusal is None:
            assert state.apply(text) == state.apply(text)
        else:
            ruleset = state.game.ruleset
            assert refusal.sentence
            refusers = (*ruleset.rules, *ruleset.moves, *ruleset.dice, *ruleset.piles)
            assert refusal.rule in refusers or not legal
            with pytest.raises(IllegalAction):
                state.apply(text)
    assert (state.cells, state.position) == before and state.actions() == legal


def check_canonical_form(state):
    """It is the same position: it offers the same actions, and they lead to equal states."""
    twin = type(state)(state.game, state.game.stepper.canonical(state.cells))
    assert twin == state and hash(twin) == hash(state) and twin.actions() == state.actions()
    assert twin.position.tiles == state.position.tiles
    for action in state.actions()[:3]:
        assert twin.apply(action) == state.apply(action)


def check_all(match, random):
    check_conservation(match)
    check_invariants(match)
    check_actions(match)
    others = sorted({a for moment in match.history for a in moment.state.actions()}, key=str)
    for moment in [*random.sample(match.history, min(len(match.history), 6)), match.now]:
        check_state(moment.state, others, random)
        check_canonical_form(moment.state)


@pytest.mark.parametrize(("name", "players"), TABLES)
@settings(max_examples=3)
@given(seed=SEEDS, greed=GREEDS, random=st.randoms(use_true_random=True))
def test_guided_games(name, players, seed, greed, random):
    check_all(guided(game_of(name, players), seed, greed, TURNS), random)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_equal_seeds_give_equal_games(name, players):
    first, second = (guided(game_of(name, players), 7, 80, turns=25) for _ in range(2))
    assert first.actions == second.actions
    assert pickle.loads(pickle.dumps(first.state)) == second.state


@pytest.mark.parametrize(("name", "players"), [t for t in TABLES if t[0][:4] in ("cave", "mole")])
def test_the_founding_games_are_played_to_a_win(name, players):
    assert len(guided(game_of(name, players), 0).state.winners) == 1


def fired(name, players):
    matches = (guided(game_of(name, players), seed, 90, TURNS) for seed in range(8))
    return [moment for match in matches for moment in match.history]


def test_guided_games_reach_pushes_and_pins():
    assert any("pushing" in moment.report.fired for moment in fired("cave/base", 4))
    assert any("pinning" in moment.report.fired for moment in fired("cave/pin", 4))


def test_guided_games_reach_every_layer():
    history = guided(game_of("moles/base", 2), 0, 100, TURNS).history
    assert {moment.state.position.variables["depth"] for moment in history} == {0, 1, 2, 3}


@settings(max_examples=3)
@given(seed=SEEDS, random=st.randoms(use_true_random=True))
def test_a_game_that_empties_the_clover_box(seed, random):
    """No hint leads here, so these players head for clovers and keep their cards."""
    match, wasted = Match(game_of("cave/pairs+cave/small", 2), seed), 0
    while wasted < 2:
        state = match.state
        if state.is_chance:
            match.play(match.roll())
            continue
        plain = [a for a in state.actions() if a.choices["boost"] == "0"] or state.actions()
        kinds = {action: state.position.tiles[action.tile].kind for action in plain}
        clovers = [action for action in plain if kinds[action] == "clover"]
        harmless = [action for action in plain if kinds[action] != "start"]
        before = sum(hand["clover_card"] for hand in state.position.items.values())
        match.play(random.choice(clovers or harmless or plain))
        wasted += bool(clovers) and before == 16
    assert sum(hand["clover_card"] for hand in match.state.position.items.values()) == 16
    check_all(match, random)


def test_a_broken_rule_is_caught(tmp_path):
    game = Game.load(written(tmp_path, "extends moles/base\nremove no_sharing\n"))
    with pytest.raises(AssertionError):
        check_invariants(guided(game, 0, 90, TURNS))
