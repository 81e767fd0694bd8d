"""The rulebook in each language, and the one that the table shows."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from language.helpers import stacked
from pages import assert_is_self_contained, book, having, parsed, words

import rulelang.describing
from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.main import cli
from rulelang.cli.rulebook.changes import ChangeWriter
from rulelang.cli.rulebook.page import page, table_page
from rulelang.cli.table.backdrop import backdrop
from rulelang.describing.differences import differences
from rulelang.interpreter.runtime.game import Game
from rulelang.loading import load
from rulelang.variants.sources import Disk

DECK = 'deck luck:\n    card nap "Sleep."\n    card hop "Hop."\n'


def run(*args):
    return CliRunner().invoke(cli, ["rules", *args], catch_exceptions=False).stdout


def arrows(root):
    return [[line.get("d") for line in having(rule, "shaft")] for rule in having(root, "rule")]


@pytest.mark.parametrize(
    ("name", "language"),
    [("cave/troll", "bg"), ("cave/in_order", "ru"), ("cave/small", "ru"), ("moles", "bg")],
)
def test_a_founding_game_has_no_english_word_and_the_same_pictures(name, language):
    root = parsed(page(load(name), "a4", language).html)
    body = root.find("body")
    text = " ".join([*body.itertext(), *(e.get("aria-label", "") for e in body.iter())])
    assert (root.get("lang"), book(name).get("lang")) == (language, "en")
    assert re.findall("[A-Za-z]{2,}", text) == []
    assert arrows(root) == arrows(book(name))


@pytest.mark.parametrize(
    ("before", "after", "english"),
    [
        (
            "track way for red: @a1..@d1",
            "track way for red: @a1, @c1, @d1, @d2",
            "The track way for red leaves out b1. The track way for red takes in d2 after d1.",
        ),
        (
            DECK,
            DECK + "amend deck luck:\n    card nap, 0 copies\n    card hop, 3 copies",
            "The deck luck loses nap. The deck luck has 3 of hop in place of 1.",
        ),
        (
            "option fast = true",
            "option fast = false",
            "The option fast is now false, and was true.",
        ),
        (
            "option far in 1..3 = 1",
            "option far in [1, 5] = 1",
            "The option far can now be 1, 5.",
        ),
        ("var far: 0..3", "option far in 1..3 = 1", "The variable far has become an option."),
        (
            "pile far face up",
            "pile far per player",
            "The pile far is now a hand for each player, and was a face-up pile.",
        ),
        (
            "",
            "amend board:\n    at @a1: red runner",
            "a1 is now grass with red runner, and was grass.",
        ),
    ],
)
def test_each_change_of_a_variant_is_a_whole_sentence(before, after, english):
    a, b = stacked(top=before), stacked(top=after)
    told = {
        language: words(ChangeWriter(Speaker(language), a, b, differences(a, b)).summary()[1][0][1])
        for language in LANGUAGES
    }
    assert told.pop("en") == english
    names = set(re.findall("[a-z]{2,}", f"{before} {after} grass")) - {"for", "true", "false"}
    for text in told.values():
        assert set(re.findall("[A-Za-z]{2,}", text)) <= names


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_edit_has_a_sentence_of_its_own(language):
    files = Path(rulelang.describing.__file__).parent.glob("*.py")
    kinds = {how for path in files for how in re.findall(r'Edit\("(\w+)"', path.read_text("utf-8"))}
    kinds -= {"players", "seats", "kind", "value", "among", "nature", "recounted"}
    phrases = (say("variant-edit", how=how, thing="X", now=["a"], was=["b"]) for how in kinds)
    assert len(set(map(Speaker(language).plain, phrases))) == len(kinds) > 10


def test_the_text_is_translated_when_asked_but_never_the_source():
    text = run("cave/pin", "--lang", "ru")
    assert "Для 2–4 игроков, от 5 лет, 15–30 минут." in " ".join(text.split())
    assert "dwarves «гномы» = 2 (может быть 1..4)  из cave/base, изменено в cave/pairs" in text
    assert "(Уточнение)" in text and "Ruling" not in text
    assert "(купчина с лицето надолу)" in run("crazy_eights", "--lang", "bg")
    assert run("moles", "--source", "--lang", "bg") == run("moles", "--source")
    assert json.loads(run("cave", "--json", "--lang", "ru"))["title"] == "Пещера гномов"


def test_the_terminals_page_of_rules_has_no_english_heading():
    text = 'extends cave/small\noption x called "бързо" = true "Да."'
    game = Game(load("own.rules", Disk({Path("own.rules").resolve(): text})), backend="python")
    rules = dict(backdrop(game.in_language("bg"), (), "utf-8", "bg").rules)
    assert {"Дъска", "Джуджета: 1", "Бързо: да"} < rules.keys()
    assert re.findall("[A-Za-z]{2,}", " ".join([*rules, *rules.values()])) == []


def test_the_table_shows_the_rules_of_its_own_game_with_no_file_and_no_kit(tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text(
        "extends cave/small\nreplace players 1..2 of red, blue, green, yellow\n", encoding="utf-8"
    )
    game = Game.load(file, players=1, options={"dwarves": 3}, backend="python")
    file.unlink()
    root = parsed(table_page(game, "en"))
    text = words(root.find("body"))
    assert "Dwarves: 3 (it can be 1 to 4)." in text and "game for 1 player" in text
    assert "The game is now for 1 to 2 players, and was for 2 players." in text
    assert "kit" not in text and not having(root, "sheet")
    assert_is_self_contained(root)


def test_the_table_says_that_its_deal_is_not_the_real_one():
    html = table_page(Game.load("crazy_eights", backend="python"), "ru")
    assert "Эта раздача — только пример." in words(having(parsed(html), "laid-out")[0])
