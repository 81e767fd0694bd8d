"""Files as people and their editors save them."""

import codecs
import re
import unicodedata

import pytest
from language.helpers import RACE, faults, said, stacked

from rulelang.diagnostics import RulesetError
from rulelang.loading import load

TEXT = RACE.replace("A race", "Надбягване край Höhle")


def quoted(opening, closing):
    return re.sub(r'"([^"]*)"', rf"{opening}\1{closing}", TEXT)


FORMS = {
    "no final newline": TEXT.rstrip().encode(),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "CRLF converted twice": TEXT.replace("\n", "\r\r\n").encode(),
    "byte-order mark": codecs.BOM_UTF8 + TEXT.encode(),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 LE without a mark": TEXT.encode("utf-16-le"),
    "UTF-16 BE without a mark": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "tabs": TEXT.replace("    ", "\t").encode(),
    "two spaces a step": TEXT.replace("    ", "  ").encode(),
    "all indented": TEXT.replace("\n", "\n  ").join(["  ", ""]).encode(),
    "trailing spaces": TEXT.replace("\n", " \t\n").encode(),
    "non-breaking spaces": TEXT.replace(" ", "\u00a0").encode(),
    "zero-width spaces": TEXT.replace("rule ", "\u200brule\u2060 \ufeff").encode(),
    "curly quotes": quoted("“", "”").encode(),
    "low quotes": quoted("„", "“").encode(),
    "guillemets": quoted("«", "»").encode(),
    "decomposed letters": unicodedata.normalize("NFD", TEXT).encode(),
    "an end-of-file mark": TEXT.encode() + b"\x1a",
    "empty lines and comments": TEXT.replace("\n", "  # why\n\n # so\n").encode(),
}


def saved(folder, data):
    (folder / "saved.rules").write_bytes(data)
    return load(str(folder / "saved.rules"))


@pytest.mark.parametrize("form", FORMS)
def test_it_is_the_same_game_as_the_clean_file(form, tmp_path):
    assert said(saved(tmp_path, FORMS[form])) == said(stacked(top=TEXT))


@pytest.mark.parametrize(("title", "encoding"), [("Höhle", "cp1252"), ("Пещера", "cp1251")])
def test_a_legacy_encoding_is_named_as_the_cause(title, encoding, tmp_path):
    with pytest.raises(RulesetError) as failure:
        saved(tmp_path, f'players 2\r\ngame "{title}"'.encode(encoding))
    [problem] = failure.value.diagnostics
    assert (problem.code, problem.line) == ("bad-encoding", 2) and "UTF-8" in problem.hint


def test_lines_are_counted_alike_with_any_newline(tmp_path):
    with pytest.raises(RulesetError) as failure:
        saved(tmp_path, "players 2\r\n\r\nlet я = ю".encode("utf-16"))
    assert [(p.line, p.column) for p in failure.value.diagnostics] == [(3, 9)]


@pytest.mark.parametrize("indent", ["\t", "\t\t", "    \t", "\t    "])
def test_a_tab_among_spaces_is_never_guessed_at(indent):
    text = f'rule r "R.":\n    on turn:\n        if true:\n            again\n{indent}again'
    assert [problem.line for problem in faults(top=text)] == [6]


def test_names_may_be_cyrillic_and_glyphs_wide():
    ruleset = stacked(
        top='tile блато "🐸"\ntile 森 "森"\namend board:\n    legend:\n        "🐸" блато\n'
        '        "❤️" 森\n        "ч" owner = red\n    map:\n        | 🐸 . m ч❤️\n        | . . . .'
    )
    kinds = [ruleset.tile_kinds[marks.kind - 1] for marks in ruleset.layouts["map"][4:]]
    assert [kind.name for kind in kinds] == ["блато", "grass", "mud", "森"]
    assert kinds[0].glyph == "🐸"


def test_markup_in_a_sentence_is_only_text():
    sentence = "[bold]<script>alert(1)</script> \\x1b #1 {0} :smile:"
    assert stacked(top=f'amend rule winning "{sentence}"').rules["winning"].sentence == sentence


@pytest.mark.parametrize("control", ["\x1b", "\x00", "\x07", "\x9b", "\u202e"])
def test_a_control_character_is_refused_and_never_echoed(control):
    [problem] = faults(top=f'game "A{control}race"')
    assert (problem.code, problem.line, problem.column) == ("control-character", 2, 8)
    assert control not in problem.span.source.text
