"""Games with `finish`, as the bots, the studies and the adapters take them."""

import json

import pytest
from click.testing import CliRunner
from playing import after, written

from rulelang.cli.main import cli
from rulelang.interpreter import Game
from rulelang.interpreter.adapters.episode import Episode
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.studies.divergence import find_divergence

HOME = """players 4
move wait
move home:
    do: finish me
rule turn "Go home, or wait.":
    on turn: play wait or home
"""
RACE = """players 3
die coin: 0, 1
rule turn "Heads takes you home.":
    on turn:
        roll coin
        if coin == 1: finish me
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return Game.load(written(tmp_path_factory.mktemp("places"), HOME), backend="python")


def run(*args):
    result = CliRunner().invoke(cli, [*map(str, args), "--backend", "python"])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("bot", ["greedy", "search:150"])
@pytest.mark.parametrize("ahead", range(3))
def test_a_bot_takes_the_best_place_that_is_left(home, bot, ahead):
    state, player = after(home.start(), *["home"] * ahead), make_bot(bot, home)
    assert {str(player.choose(state, random)) for random in range(0, 2**62, 2**60)} == {"home"}


def test_search_that_asks_the_hint_prefers_third_place_to_playing_on(tmp_path):
    """Random play seldom ends this game, and the hint is all for waiting."""
    text = HOME.replace("move wait", "move wait:\n    with how in 1..40\n    do: me.rest = 1")
    text += "var rest: 0..1 per player\nhint me.rest\n"
    game = Game.load(written(tmp_path, text))
    state = after(game.start(), "home", "home")
    assert str(make_bot("search:12", game).choose(state, 1)) == "home"


def test_places_are_counted_and_reported(tmp_path):
    """Red is first 4 times in 7, and last 2 in 7 times 2 in 3, plus 1 in 7 times 1 in 3."""
    call = ("simulate", written(tmp_path, RACE), "--games", 700, "--jobs", 1)
    found = json.loads(run(*call, "--json"))
    places = found["places"]
    for seat, wins in found["wins"].items():
        assert places[seat]["1"] == wins and sum(p["games"] for p in places[seat].values()) == 700
    assert places["red"]["1"]["low"] < 4 / 7 < places["red"]["1"]["high"]
    assert places["red"]["3"]["low"] < 5 / 21 < places["red"]["3"]["high"]
    rows = [line.split() for line in run(*call).splitlines()]
    red = rows[rows.index(["Places", "1st", "2nd", "3rd"]) + 1]
    assert red == ["red", *(f"{share['rate']:.1%}" for share in places["red"].values())]
    assert "places" not in json.loads(run("simulate", "pig", "--games", 1, "--jobs", 1, "--json"))
    assert json.loads(run("solve", call[1], "--json"))["wins"]["red"] == pytest.approx(4 / 7)


def test_compare_sees_a_change_of_places_alone(tmp_path):
    text = 'players 3\ndie coin: 0, 1\nhint 0\nrule r "R.":\n    on turn:\n        roll coin\n'
    text += "        finish red\n        finish {}\n"
    a, b = (written(tmp_path, text.format(seat), f"{seat}.rules") for seat in ("blue", "green"))
    output = " ".join(run("compare", a, b, "--games", 30, "--jobs", 1).split())
    assert "green comes 2nd more often: 100.0% against 0.0%" in output
    assert "blue has place 2 and green has place 3" in output and "Within noise" in output


def test_a_turn_to_miss_is_a_divergence(tmp_path):
    a = Game.load(written(tmp_path, RACE))
    b = Game.load(written(tmp_path, RACE + "        skip me\n"))
    found = find_divergence(a, b, 0)
    assert (len(found.actions), found.b) == (1, "red has to miss 1 turn")


def test_rewards_lie_evenly_between_a_win_and_a_loss(home):
    now = Episode.begin(home, 9).after(0).after(1).after(1)
    assert now.rewards == [0] * 4 and now.reward("green") == pytest.approx(1 / 3)
    assert now.after(1).rewards == pytest.approx([-1, 1, 1 / 3, -1 / 3])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_agent_that_finishes_is_terminated_with_its_reward(home):
    checks = pytest.importorskip("pettingzoo.test")
    table, told = pytest.importorskip("rulelang.interpreter.adapters.pettingzoo").env(home), []
    table.reset()
    for agent in table.agent_iter():
        _, reward, terminated, *_ = table.last()
        told.append((agent, round(reward, 2)) if terminated else agent)
        table.step(None if terminated else 1)
    assert told[:5] == ["red", ("red", 1), "blue", ("blue", 0.33), "green"]
    assert sorted(told[5:]) == [("green", -0.33), ("yellow", -1)]
    checks.api_test(table, num_cycles=50)
