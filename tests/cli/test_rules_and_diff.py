import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from language.helpers import RACE

from rulelang.cli.main import cli
from rulelang.loading import load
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
    assert set(RACE.splitlines()) - set(shown) == {'game "A race"'}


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
