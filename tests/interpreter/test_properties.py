"""What holds of every bundled ruleset, with every number of players.

Random play gets nowhere in these games, so the games are guided by the hint.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import TABLES, game_of, guided, written
from properties import (
    CHIEF_TABLES,
    GREEDS,
    SEEDS,
    TURNS,
    check_all,
    check_equal_seeds,
    check_invariants,
)

from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "players"), CHIEF_TABLES)
@settings(max_examples=3)
@given(seed=SEEDS, greed=GREEDS, random=st.randoms(use_true_random=True))
def test_guided_games(name, players, seed, greed, random):
    check_all(guided(game_of(name, players), seed, greed, TURNS), random)


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "players"), CHIEF_TABLES)
def test_equal_seeds_give_equal_games(name, players):
    check_equal_seeds(game_of(name, players))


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
