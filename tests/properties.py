"""Checks of played games, which `make test` and `make figures` share."""

import pickle
from collections import Counter

import pytest
from hypothesis import strategies as st
from playing import FULLEST, TABLES, greed_for, guided

from rulelang.interpreter import IllegalAction
from rulelang.interpreter.bots.policies import EpsilonGreedyBot
from rulelang.interpreter.bots.selfplay import Batch, self_play
from rulelang.model.events import EventKind

TURNS = 250
SEEDS = st.integers(0, 63)
GREEDS = st.sampled_from([100, 90, 60])
CHIEF_TABLES = [(name, n) for name, n in TABLES if name.endswith("/base") or n == FULLEST[name]]
"""Each base game with every number of players, and each variant with the most."""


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


def check_equal_seeds(game):
    first, second = (guided(game, 7, 80, turns=25) for _ in range(2))
    assert first.actions == second.actions
    assert pickle.loads(pickle.dumps(first.state)) == second.state


def check_back_ends(python, stepping, bulk, seed, greed, turns, **batch):
    """Each is the same game: in Python, natively step by step, and natively in batches."""
    match, state = guided(python, seed, greed, turns), stepping.start()
    for moment in match.history[1:]:
        state = state.apply(moment.action)
        assert state.cells == moment.state.cells
        assert state.numbers() == moment.state.numbers()
    # These bots play inside the loop, secrets or not. The fair ones are in `tests/figures`.
    bots = [EpsilonGreedyBot(max(greed_for(python, greed), 1))] * len(python.players)
    seats = tuple(f"greedy:{bot.greed}" for bot in bots)
    batches = (Batch(game, seats, seed, range(2), turns, **batch) for game in (python, bulk))
    assert self_play(next(batches), bots) == self_play(next(batches), bots)
