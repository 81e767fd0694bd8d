from collections import Counter

import pytest
from playing import game_of, written

from rulelang.interpreter import Game, IllegalAction
from rulelang.variants.sources import bundled

checks = pytest.importorskip("pettingzoo.test")
env = pytest.importorskip("rulelang.interpreter.adapters.pettingzoo").env
GAMES = [(name, None) for name in bundled() if name.endswith("/base")]
VARIANTS = [
    ("cave/pin", 4),
    ("ludo/partners", 4),
    ("cave/event_cards+cave/second_roll", 3),
    ("ludo/cards", 2),
]


def play(table, seed=0, choose=min):
    """What each agent is told last."""
    table.reset(seed=seed)
    told = {}
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        told[agent] = (reward, terminated, truncated)
        table.step(None if terminated or truncated else choose(seen["action_mask"].nonzero()[0]))
    return told


# PettingZoo advises other agent names and plain arrays, and lets only its own board games off.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("name", "players"), [*GAMES, *VARIANTS])
def test_pettingzoos_own_checks(name, players):
    game = game_of(name, players)
    checks.api_test(env(game, max_steps=100), num_cycles=110)
    checks.seed_test(lambda: env(game, max_steps=100), num_cycles=30)


def test_winners_get_one_and_losers_minus_one():
    assert play(env(Game.load("tictactoe"))) == {"red": (1, True, False), "blue": (-1, True, False)}
    table = env(Game.load("orchard", players=2))
    assert {tuple(r for r, *_ in play(table, seed).values()) for seed in range(12)} == {
        (1, 1),
        (-1, -1),
    }


def test_an_endless_game_is_truncated():
    told = play(env(Game.load("pig"), max_steps=20), choose=max)
    assert told == dict.fromkeys(["red", "blue"], (0, False, True))


@pytest.mark.parametrize("effect", ["roll coin", "end turn"])
def test_a_game_that_never_comes_to_a_decision_is_truncated(tmp_path, effect):
    path = tmp_path / "idle.rules"
    text = f'players 1\ndie coin: 0, 1\nrule idle "Wait.":\n    on turn: {effect}\n'
    path.write_text(text, encoding="utf-8")
    assert play(env(Game.load(path), max_steps=50)) == {"red": (0, False, True)}


def test_rolls_follow_their_odds_and_a_reset_goes_on_with_the_seed():
    def first_rolls(table):
        table.reset(seed=3)
        for _ in range(600):
            table.reset()
            yield table.game_state.position.dice["pips"]

    game = Game.load("ur", options={"stones": 1})
    rolls = list(first_rolls(env(game)))
    assert rolls == list(first_rolls(env(game)))
    # A 0 moves nothing, so the first decision follows one of the other 15 faces.
    shares = {pips: count / len(rolls) for pips, count in Counter(rolls).items()}
    assert shares == pytest.approx({1: 4 / 15, 2: 6 / 15, 3: 4 / 15, 4: 1 / 15}, abs=0.06)


def test_only_the_agent_that_acts_has_a_mask_and_an_illegal_action_changes_nothing():
    table = env(Game.load("tictactoe"))
    table.reset()
    table.step(4)
    assert [table.observe(agent)["action_mask"].sum() for agent in table.agents] == [0, 8]
    with pytest.raises(IllegalAction, match="empty square"):
        table.step(4)
    assert (table.agent_selection, table.action_text(4)) == ("blue", "place b2")
    with pytest.raises(TypeError, match=r"Game\.load"):
        env("tictactoe")


KNOCK_OUT = """players 4
move wait "Wait."
move quit "Give up."
move strike "Put red and green out."
rule turn_order "Do one thing.": on turn: play wait or quit or strike
rule quitting "Who gives up is out.": on quit: eliminate me
rule striking "A strike puts two out.":
    on strike:
        eliminate red
        eliminate green
rule last "The last one in wins.": on turn end if count(players) == 1: win players
"""


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_eliminated_agent_is_terminated_at_once(tmp_path):
    table = env(Game.load(written(tmp_path, KNOCK_OUT)))
    moves, told = iter(["wait", "strike", "wait", "quit"]), []
    numbers = {table.action_text(number): number for number in range(3)}
    table.reset()
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        assert not truncated
        told.append((agent, reward) if terminated else agent)
        table.step(None if terminated else numbers[next(moves)])
    assert told[:6] == ["red", "blue", ("red", -1), ("green", -1), "yellow", "blue"]
    assert sorted(told[6:]) == [("blue", -1), ("yellow", 1)]
    checks.api_test(table, num_cycles=200)
