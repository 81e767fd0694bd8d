import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from language.helpers import RACE

from rulelang.cli.main import cli
from rulelang.describing.differences import differences
from rulelang.interpreter import Game
from rulelang.loading import load
from rulelang.model import types
from rulelang.variants.sources import bundled

MINE = """\
game "A [bold]quick :smile: race"
extends "race.rules"
set runners = 2 "Two each."
remove sprinting "Sprint freely."
amend rule winning "Mud wins. (Ruling)"
amend board:
    at @a1: mud
"""

SHOP = """\
about "Buy buns.", from age 5, 10..15 minutes
kit "Bake the buns."
players 2
item bun "o", pie, tart "t" called "jam tart" coloured red, roll: (2 + 1) * 9
var visits quietly "Counts the visits.": 0..99
deck luck called "lucky dip":
    card treat "Take a bun.", 2 copies: collect bun
    card nap "Miss a turn.": skip me
show "Buns" held(me, bun)
show "Pies" held(me, pie)
move buy:
    with what in [bun, tart]
    do: collect what
rule counting "Every visit counts.":
    on turn: visits += 1
rule shopping "Draw, and buy.":
    on turn:
        draw luck
        play buy
"""

SALE = """\
extends "shop.rules"
remove pie
remove counting
replace item roll: 3
amend deck luck:
    card spill "Lose a bun.": spend min(held(me, bun), 1) of bun
    card treat, 3 copies
amend move buy "Buy some.":
    with bags in 1..2
rule tasting before counting "Taste first.":
    on turn:
        may taste: collect tart
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.rules").write_text(RACE, encoding="utf-8")
    Path("mine.rules").write_text(MINE, encoding="utf-8")


def run(*args):
    result = CliRunner().invoke(cli, args, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_rules():
    assert run("rules", "mine.rules").splitlines() == [
        "A [bold]quick :smile: race  mine.rules",
        "For 2 players.",
        "",
        "Options",
        "  runners = 2 (can be 1..3)  from race.rules, changed by mine.rules",
        "    Two each.",
        "",
        "Moves",
        "  run  from race.rules",
        "",
        "Rules",
        "  lining_up  from race.rules",
        "    Every runner begins in the corner.",
        "  take_turn  from race.rules",
        "    Roll the die and run.",
        "  winning  from race.rules, changed by mine.rules",
        "    Mud wins. (Ruling)",
        "",
        "Removed",
        "  sprinting  from race.rules, removed by mine.rules",
        "    Sprint freely.",
    ]


def test_source_shows_every_line_as_it_was_written():
    shown = run("rules", "race.rules", "--source").splitlines()
    assert set(RACE.splitlines()) - set(shown) == set()


def copy_of(name):
    Path("copy.rules").write_text(run("rules", name, "--source"), encoding="utf-8")
    return load("copy.rules")


def numbering(ruleset):
    """All whose order bears on the order of actions or on a position's numbers."""
    named = (types.TILE, types.TILE_KIND, types.PIECE_KIND, types.ITEM, types.LAYOUT, types.TRACK)
    return [*map(ruleset.names, named), list(ruleset.moves), list(ruleset.rules), ruleset.enums]


@pytest.mark.parametrize("name", bundled())
def test_the_source_of_every_bundled_ruleset_loads_as_the_same_rules(name):
    ruleset, copy = load(name), copy_of(name)
    assert not differences(ruleset, copy)
    assert numbering(copy) == numbering(ruleset)
    assert (copy.title, copy.stack.about) == (ruleset.title, ruleset.stack.about)


def test_the_source_of_a_variant_plays_alike_whatever_it_changed():
    Path("shop.rules").write_text(SHOP, encoding="utf-8")
    Path("sale.rules").write_text(SALE, encoding="utf-8")
    rulesets = load("sale.rules"), copy_of("sale.rules")
    assert not differences(*rulesets)
    assert [item.name for item in rulesets[1].items] == ["bun", "tart", "roll"]
    a, b = (Game(ruleset, backend="python").start() for ruleset in rulesets)
    for step in range(40):
        assert [(str(x), x.probability) for x in a.actions()] == [
            (str(x), x.probability) for x in b.actions()
        ]
        choice = str(a.actions()[step % len(a.actions())])
        a, b = a.apply(choice), b.apply(choice)
        assert a.position == b.position
    assert a.position.items["red"]["tart"]


def test_rules_tells_of_cards_figures_ages_and_the_kit_but_not_of_what_is_quiet():
    Path("shop.rules").write_text(SHOP, encoding="utf-8")
    shown = run("rules", "shop.rules").splitlines()
    assert shown[1] == "Buy buns. For 2 players, from age 5, 10 to 15 minutes."
    assert {
        "  luck “lucky dip”  from shop.rules",
        "    treat ×2  Take a bun.",
        "  Buns  from shop.rules",
        "  1. Bake the buns.",
    } <= set(shown)
    assert not any("visits" in line for line in shown)
    book = json.loads(run("rules", "shop.rules", "--json"))
    assert (book["age"], book["minutes"], book["kit"]) == (5, [10, 15], ["Bake the buns."])
    assert [show["name"] for show in book["shows"]] == ["Buns", "Pies"]


def test_the_source_of_a_rule_can_be_copied_into_a_variant():
    rules = json.loads(run("rules", "cave/pin", "--json"))["declarations"]
    texts = [rule["source"] for rule in rules if rule["kind"] in ("rule", "move")]
    copies = [f"replace {text.removeprefix('replace ')}" for text in texts]
    Path("copy.rules").write_text("\n".join(["extends cave/pin", *copies]), encoding="utf-8")
    assert len(copies) > 10
    assert run("diff", "cave/pin", "copy.rules") == "cave/pin and copy.rules have the same rules.\n"


@pytest.mark.parametrize("name", [name for name in bundled() if name.endswith("/base")])
def test_every_rule_of_a_bundled_game_is_printed(name):
    shown = " ".join(run("rules", name).split())
    assert [r.name for r in load(name).rules.values() if r.sentence not in shown] == []


def test_diff():
    assert run("diff", "race.rules", "mine.rules").splitlines() == [
        "From race.rules to mine.rules:",
        "",
        "- The rule `sprinting` is gone.",
        "    was: You cannot sprint into a corner.",
        "    now: Sprint freely.",
        "~ The option `runners` is now 2, and was 1.",
        "    now: Two each.",
        "~ The board has changed.",
        "~ The rule `winning` is worded differently.",
        "    was: The first in the mud wins.",
        "    now: Mud wins. (Ruling)",
        "",
        "~ a1 is now mud, and was grass.",
    ]


def test_diff_with_source_and_as_json():
    assert "\nset runners = 2" in run("diff", "race.rules", "mine.rules", "--source")
    found = json.loads(run("diff", "mine.rules", "race.rules", "--json"))
    assert ("added", "sprinting") in [(d["change"], d["name"]) for d in found["declarations"]]
    assert found["tiles"] == [
        {"change": "changed", "tiles": ["a1"], "before": "mud", "after": "grass", "layout": ""}
    ]
