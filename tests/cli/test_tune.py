"""`tune`, as a user calls it, mostly on games of one roll whose odds are plain."""

import json
import shlex

import pytest
from click.testing import CliRunner
from playing import game_of, needs_native, written

from rulelang.cli.main import cli
from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.batches import play_batch

COIN = """
game "Coin"
players 1..4
option edge in 0..10 = 1 "Red wins so many times in ten."
option spare in 0..2 = 0 "It is for other rules."
option wide in 0..100000 = 0 "So is this."
option lone in 3..3 = 3 "It has one value."
die d: 1..100
var mark: 0..1
rule toss "Roll.": on turn: roll d
"""
DUEL = "if d <= 10 * edge: win red\nelse: win blue"
TYPES = """
enum mood: calm, wild, mad
board squares:
    legend:
        "." floor
    map:
        | . .
tile floor
track route for red: @a1, @b1
option temper = calm "An enum."
option kind = false "A truth."
option who = red "A player."
option where = @a1 "A tile."
option way = north "A direction."
option bonus in [5, none, -2] = 5 "A list."
"""


@pytest.fixture
def coin(tmp_path, monkeypatch):
    """Writes `mine.rules`, in which each roll is followed by these statements."""
    monkeypatch.chdir(tmp_path)

    def write(ending=DUEL, more=""):
        body = "".join(f"        {line}\n" for line in ending.splitlines())
        written(tmp_path, f'{COIN}{more}rule ending "It ends.":\n    on roll d:\n{body}')

    write()
    return write


def run(call, status=0, **settings):
    # For so few games, starting processes would cost the most.
    jobs = [] if has_native() or "--jobs" in call else ["--jobs", "1"]
    result = CliRunner(**settings).invoke(cli, [*shlex.split(call), *jobs], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output if status else result.stdout


def tune(more, players=2, games=400):
    return json.loads(run(f"tune mine.rules --players {players} --games {games} --json {more}"))


def said(found):
    return " ".join(found["verdict"])


def test_the_even_setting_wins_and_hopeless_ones_get_few_games(coin):
    found = tune("--vary edge", games=3200)
    games = {trial["options"]["edge"]: trial["games"] for trial in found["trials"]}
    assert sorted(games) == list(range(11)) and next(iter(games)) == 5
    assert found["best"] == found["trials"][0] and games[5] == 3200
    assert {games[edge] for edge in (0, 1, 9, 10)} == {100} and games[4] > 100
    assert "That is within" in said(found) and "could not tell" not in said(found)


def test_each_trial_is_a_simulation_and_only_the_winners_has_fresh_seeds(coin):
    trials = tune("--vary edge=4..6 --seed 7")["trials"]
    assert [trial["seed"] for trial in trials] == [8, 7, 7]
    for trial in trials:
        given = f"--seed {trial['seed']} --games {trial['games']}"
        call = f"simulate mine.rules --players 2 --set edge={trial['options']['edge']} {given}"
        assert json.loads(run(f"{call} --json")) == trial


def test_neither_workers_nor_back_end_change_a_figure(coin):
    coin(f"if spare == 1 and d > 90: mark = d\n{DUEL}")
    calls = ("--jobs 1", "--jobs 2", "--jobs 1 --backend python")
    first, *others = (tune(f"--vary edge=4..5 --vary spare {more}") for more in calls)
    assert others == [first, first] and len(first["failed"]) == 2


@pytest.mark.parametrize(("players", "even"), [(3, 5), (4, 4)])
def test_more_seats(coin, players, even):
    share = f"(edge - {even}) * 10 + 100 // count(seats)"
    coin(f"if d <= {share}: win red\nelse: win seats[1 + d % (count(seats) - 1)]")
    assert tune("--vary edge=3..6", players)["best"]["options"]["edge"] == even


@pytest.mark.parametrize("players", [1, 3])
def test_alone_or_together_the_aim_is_to_win_half(coin, players):
    coin("if d <= 10 * edge: win seats\nelse: win []")
    assert tune("--vary edge=3..7", players)["best"]["options"]["edge"] == 5


def test_ties_do_not_pass_for_even(coin):
    coin("if d <= 10 * edge: tie\nelif edge == 8 and d > 90: win blue\nelse: win red")
    assert tune("--vary edge=7..10")["best"]["options"]["edge"] == 8


def test_an_even_setting_that_seldom_finishes_loses(coin):
    coin("if spare == 0 and d <= 55: win red\nelif d == 1: win red\nelif d == 2: win blue\n"
         "elif spare == 0: win blue")  # fmt: skip
    found = tune("--vary spare=0..1 --max-turns 20")
    assert found["best"]["options"]["spare"] == 0
    assert "often unfinished with spare=1" in said(found)
    assert "of its games stalled or reached 20 turns" in said(
        tune("--vary spare=1..2 --max-turns 20")
    )


def test_a_setting_that_fails_is_named_and_cannot_win(coin):
    coin(f"if edge == 5 and d == 1: mark = 2\n{DUEL}")
    found = tune("--vary edge=5..7")
    assert found["best"]["options"]["edge"] == 6 and len(found["trials"]) == 2
    assert found["failed"][0]["set"] == {"edge": "5"} and "`mark`" in found["failed"][0]["error"]
    assert "ruleset fails there: edge=5" in said(found)
    assert "error[out-of-range]" in run("tune mine.rules --players 2 --vary spare --set edge=5", 1)


def test_a_winner_that_fails_only_on_the_fresh_seeds_gives_way(coin):
    game = Game.load("mine.rules", players=2)
    raced, fresh = (str(Batch(game, (), seed, range(1), 1).match(0).roll()) for seed in (0, 1))
    assert raced != fresh
    coin(f"if spare == 0 and d == {fresh.removeprefix('d=')}: mark = 2\n{DUEL}")
    found = tune("--vary spare", games=1)
    assert found["best"]["options"]["spare"] == 1 and found["failed"][0]["set"] == {"spare": "0"}


def test_it_says_when_the_best_is_far_off_or_one_of_many(coin):
    assert "misses the aim by" in (far := said(tune("--vary edge=0..2")))
    assert "Try a wider range of `edge`" in far
    assert "could not tell it from spare=" in said(tune("--vary spare --set edge=5"))


def test_a_wide_range_is_searched_though_it_is_flat_around_a_narrow_slope(coin):
    coin("if d <= (wide - 61000) // 10: win red\nelse: win blue")
    found = tune("--vary wide", games=400)
    assert abs(found["best"]["options"]["wide"] - 61_505) < 80
    assert len(found["trials"]) < 35 and "Of the 100,001 settings" in said(found)


def test_a_length(coin):
    coin("if d <= 10 * edge: win me")
    assert tune("--vary edge=1..4 --turns 5")["best"]["options"]["edge"] == 2


def test_the_range_of_an_option_may_depend_on_another(coin):
    coin(more='option part in 0..spare = 0 "It depends."\n')
    found = tune("--vary part --vary spare", games=1)
    tried = {(trial["options"]["spare"], trial["options"]["part"]) for trial in found["trials"]}
    assert tried == {(spare, part) for spare in range(3) for part in range(spare + 1)}


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        ("--vary temper=wild..mad --vary kind", {"temper": "mad", "kind": True}),
        ("--vary who --vary where", {"who": "blue", "where": "b1"}),
        ("--vary bonus --set way=south --set where=b1", {"bonus": None, "way": "south"}),
        ("--vary bonus=-2..5 --vary way=east,west", {"bonus": -2, "way": "west"}),
    ],
)
def test_the_set_lines_can_be_pasted(coin, tmp_path, call, wanted):
    fair = (
        "(temper == mad and kind) or (who == blue and where == @b1) or bonus == none"
        " or (bonus == -2 and way == west)"
    )
    coin(f"if d <= 50 and ({fair}): win red\nelse: win blue", TYPES)
    lines = run(f"tune mine.rules --players 2 --games 50 {call}").split("\n\n")[-1]
    (tmp_path / "pasted.rules").write_text(f'extends "mine.rules"\n{lines}', encoding="utf-8")
    assert Game.load("pasted.rules").options.items() >= wanted.items()


def test_an_option_that_is_none_survives_a_save(coin, tmp_path):
    coin(more=TYPES)
    match = Match(Game.load("mine.rules", options={"bonus": "none"}), 0)
    save = saves.Save.of(match, saves.Setting((saves.Seat("red", "young_child"),)))
    assert saves.restore(tmp_path, save).game.options["bonus"] is None


@pytest.mark.parametrize("width", [30, 100])
@pytest.mark.parametrize(
    ("call", "shown"),
    [
        ("--players 2 --vary edge=0,5", ["0.0%", "*", "o"]),
        ("--players 3 --vary edge=4..5 --vary spare=0..1", ["Points off even", "Off even"]),
        ("--players 2 --vary edge=0,5 --vary spare=0,1 --vary wide=0,1 --turns 1", ["Turns"]),
    ],
)
def test_it_draws_within_the_width_and_in_ascii(coin, width, call, shown):
    output = run(f"tune mine.rules --games 50 {call}", charset="ascii", env={"COLUMNS": str(width)})
    assert max(map(len, output.splitlines())) <= width and "\\" not in output
    assert all(words in output.split("Verdict")[0] for words in shown)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("", "It has `edge` (from 0 to 10), `spare`"),
        ("--vary egde", "Did you mean `edge`?"),
        ("--vary lone", "cannot vary, since it can only be `3`"),
        ("--vary edge=3", "`3` holds only one of its values"),
        ("--vary edge=3..3", "`3..3` holds only one of its values"),
        ("--vary bonus=0..4", "`0..4` holds none of its values"),
        ("--vary edge --set edge=2", "since --set fixes it"),
        ("--vary edge --set spare=9", "`spare` cannot be `9`"),
        ("--vary edge --vary edge=1..2", "`edge` is given twice"),
        ("--vary edge=5..11", "cannot be `11`.\n  = hint: It can be from 0 to 10"),
        ("--vary edge=7..2", "Write --vary edge=2..7"),
        ("--vary temper=mad..calm", "runs backwards"),
        ("--vary temper=calm,cross", "It can be `calm`, `wild` or `mad`"),
        ("--vary way=north,route", "cannot be `route`"),
        ("--vary edge=1-5", "Write a range as A..B"),
        *((f"--vary edge={text}", "not a range") for text in ("1..", "..", "1...5", "1..2..3")),
        ("--vary edge=", "is not NAME or NAME=A..B"),
        ("--vary edge --vary wide", "make 1,100,011, and the most is 250"),
        ("--vary edge --turns 2000", "Raise --max-turns"),
        ("--vary edge --players 5", "is for 1 to 4 players"),
    ],
)
def test_wrong_calls(coin, call, words):
    coin(more=TYPES)
    assert words in run(f"tune mine.rules {call}", 2)


@pytest.mark.parametrize(
    ("ending", "words"),
    [("tie", "was a tie"), ("win seats", "use --turns"), ("if edge == 9: tie", "No game finished")],
)
def test_games_that_say_nothing_about_the_aim(coin, ending, words):
    coin(ending)
    assert words in run("tune mine.rules --vary spare --games 9 --max-turns 5", 1)


def test_a_game_without_options():
    assert "has no options" in run("tune tictactoe --vary size", 2)


@needs_native
def test_hasty_code_plays_the_same_games_and_is_optimised_once_it_is_much_used():
    game = game_of("pig").on("auto", hasty=True)
    batch = Batch(game, ("greedy", "random"), 0, range(20), 2_000)
    hasty, compiled = play_batch(batch), len(game.engine._compiled)
    for more in (1, 2, 2):
        game.engine.used(3600)
        assert play_batch(batch) == hasty and len(game.engine._compiled) == compiled + more
