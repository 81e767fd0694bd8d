"""`compare`, as a user calls it."""

import json

import pytest
from click.testing import CliRunner
from playing import written

from rulelang.cli.main import cli
from rulelang.describing.bearing import bearing
from rulelang.describing.differences import differences
from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies import casting, divergence, statistics
from rulelang.interpreter.studies.workers import local_workers
from rulelang.loading import load

RACE = """
players 2..4
option goal in 1..30 = 10
die pips: 1..3
var score: 0..99 per player
let gain = pips
move rest
move hurry
rule scoring "Add the roll.":
    on turn:
        roll pips
        me.score += gain
        play rest or hurry
rule winning "Reach the goal.":
    on turn end if me.score >= goal: win me
hint me.score
"""
NIM = """
players 2
var left: 0..7 = 7
move take:
    with n in 1..min(left, 2)
    do: left -= n
rule taking "Take one or two. Whoever takes the last wins.":
    on turn: play take
    on take if left == 0: win me
"""


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Compares a ruleset with a variant of it. The text comes as one line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(divergence, "_SEARCH_EFFORT", 4_000)
    monkeypatch.setattr(divergence, "_PLAY_EFFORT", 4_000)

    def compare(change, call="--json", base=RACE, bots="--seats greedy --games 200"):
        written(tmp_path, base, "a.rules")
        written(tmp_path, f'extends "a.rules"\n{change}\n', "b.rules")
        args = f"compare a.rules b.rules --backend python --jobs 1 {bots} {call}".split()
        result = CliRunner().invoke(cli, args, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in call else " ".join(result.stdout.split())

    return compare


def test_the_largest_change_comes_first(compare):
    found = compare("replace let gain = pips + (2 if me == blue else 0)")
    sizes = [change["size"] for change in found["changes"]]
    assert sizes == sorted(sizes, key=lambda size: -round(size, 9)) and 1 < sizes[0] <= 2
    assert {"lead_changes", "comebacks"} < {change["figure"] for change in found["changes"]}
    assert found["changes"][0]["figure"] == "turns" and "shorter" in found["verdict"][0]
    assert found["a"]["comebacks"]["low"] > found["b"]["comebacks"]["high"]
    assert [(rule["name"], rule["through"]) for rule in found["rules"]] == [("scoring", ["gain"])]
    assert found["rules"][0]["b"] == found["b"]["turns"]["mean"]
    found = compare('replace rule winning "W.":\n    on turn end if me.score > goal: win blue')
    assert "red wins less" in found["verdict"][0] and any("longer" in s for s in found["verdict"])


def test_the_size_of_a_change():
    assert statistics.rates_apart((0, 10), (10, 10)).size == 2
    assert statistics.rates_apart((40, 6_000), (100, 10_000)).size == pytest.approx(0.4)
    assert statistics.means_apart(*(statistics.Mean(n, 4, 50) for n in (10, 16))).size == 1.2


def test_a_rule_that_the_bots_hardly_use_gets_no_verdict_of_no_difference(compare):
    change = 'rule lucky "L.":\n    on hurry if me.score == 1 and rival.score == 3: say "Ho!"'
    found = compare(change)
    assert 0 < found["rules"][0]["b"] < 0.1 and found["rules"][0]["hardly_used"]
    assert found["verdict"][0].startswith("The bots hardly used the rules that differ: `lucky`")
    assert "`--seats search`" in found["verdict"][1] and "`--players 4`" in found["verdict"][1]
    assert len(found["verdict"]) == 2


def test_a_refusal_of_what_nobody_wants_is_no_use_of_a_rule(compare):
    text = compare('rule calm "C.":\n    block hurry', "")
    assert "calm (refuses) - never" in text and "hardly used the rules that differ" in text


def test_a_rule_that_is_used_and_changes_nothing(compare):
    assert compare('rule cheer "C.":\n    on setup: say "Go!"')["verdict"] == [
        "No difference is beyond noise in 200 games.",
        "The bots did use `cheer` (1.00 times a game).",
    ]


def test_equal_rulesets_get_no_verdict(compare):
    found = compare('amend rule scoring "In other words."', "--json --players 3")
    assert found["verdict"] == ["No difference is beyond noise in 200 games."]
    assert not found["rules"] and {change["size"] for change in found["changes"]} == {0}


def test_winning_together_is_no_skill(compare):
    change = 'replace rule winning "W.":\n    on turn end if me.score >= goal: win [me, rival]'
    found = compare(change, "--json --players 4")
    [skill] = [change for change in found["changes"] if change["figure"] == "skill"]
    assert (skill["a"], skill["b"], skill["beyond_noise"]) == (0.25, 0.5, False)


def test_it_says_why_nobody_leads(compare):
    text = compare("replace hint 7", "")
    assert "no measure of who leads in b.rules, since the `hint` put nobody ahead" in text
    text = compare("", "", NIM, "--seats random --games 4")
    assert "no measure of who leads, since the game has no `hint`" in text


@pytest.mark.parametrize(
    ("a", "b", "rules"),
    [
        ("cave", "cave/outer_push", {"quiet_centre": ()}),
        ("cave", "cave/straight_diagonal", {"walk": ()}),
        ("cave/in_order", "cave", {"no_sharing": (), "pushing": (), "collecting": ("wanted",)}),
        ("connect_four", "connect_four", {}),
    ],
)
def test_the_rules_that_differ(a, b, rules):
    a, b = load(a), load(b)
    assert bearing(differences(a, b), a, b).rules == rules


def test_options_and_bookkeeping_count_through_the_rules_that_use_them(tmp_path):
    base = RACE.replace("= pips", "= pips + extra") + "var extra: 0..1 quietly\n"
    a = load(written(tmp_path, base, "a.rules"))
    change = 'set goal = 5\nrule note "N.":\n    on hurry: extra = 1\n'
    b = load(written(tmp_path, 'extends "a.rules"\n' + change))
    assert bearing(differences(a, b), a, b).rules == {"scoring": ("note",), "winning": ("goal",)}
    assert bearing(differences(a, b), a, b, ["goal"]).rules == {"scoring": ("note",)}


@pytest.mark.parametrize(
    ("work", "may_cut", "games"),
    [(10**8, True, range(20, 1_000)), (10**8, False, [1_000]), (10**5, True, [10])],
)
def test_a_costly_game_is_played_less_unless_told(tmp_path, monkeypatch, work, may_cut, games):
    monkeypatch.setattr(casting, "WORK", work)
    game = Game.load(written(tmp_path, NIM), backend="python")
    study = Batch(game, ("greedy",) * 2, 0, range(1_000), 50, closely=True)
    with local_workers(1, native=False) as workers:
        found = casting.cast([study, study], [], workers, may_cut=may_cut)
    assert found.studies[0].seats == study.seats and len(found.studies[1].numbers) in games
    assert found.is_cut == may_cut == (found.pairing.most_games < 400)


def test_search_is_worth_games_only_where_greedy_neglects_what_differs(compare, monkeypatch):
    for name, value in {"WORK": 2 * 10**9, "_FEWEST_SEARCHED": 10, "_TRIAL_GAMES": 20}.items():
        monkeypatch.setattr(casting, name, value)
    monkeypatch.setattr(casting, "_SKILL_SHARE", 10**3)
    rare, usual = (
        compare(f'rule cheer "C.":\n    on take if n == {n}: say "Oh!"', "", NIM, "")
        for n in (3, 1)
    )
    assert "games of search:50, search:50" in rare and "so search:50 plays" in rare
    assert "fewer than usual" in rare and "1,000 games of greedy, greedy" in usual


def test_search_does_not_play_where_it_gains_nothing(compare):
    found = compare("set goal = 3", "--set goal=3", RACE, "--games 10")
    assert "10 games of greedy, greedy" in found and "so greedy plays" in found


def test_stacks_of_different_heights_part_ways():
    found = divergence.find_divergence(Game.load("cave"), Game.load("cave/pairs"), 0)
    assert found.a.startswith("red's dwarf is on f7")
    assert found.b.startswith("2 of red's dwarf pieces are on f7")
