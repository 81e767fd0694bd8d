import pytest
from rich.cells import cell_len

from rulelang.cli.output.diagnostics import as_json, render, show
from rulelang.diagnostics import Diagnostic, Label, Source, Span


def at(text, word, name="mine.rules"):
    return Span(Source(name, text), text.index(word), text.index(word) + len(word))


@pytest.mark.parametrize("width", [40, 61, 100])
@pytest.mark.parametrize("before", ["", "\t\t", "森🐸 é ", "x" * 300, "森" * 300])
@pytest.mark.parametrize("after", ["", " 🐸" * 200])
def test_the_mark_lies_under_its_word_and_the_line_fits(width, before, after):
    span = at(f"first\n{before}林слово{after}\nlast", "林слово")
    *_, line, mark = render(Diagnostic("code", "Message.", span), width).plain.split("\n")
    assert cell_len(line) <= width
    assert mark.index("^") == cell_len(line[: line.index("林слово")])
    assert mark.count("^") == 7


def test_a_place_longer_than_the_screen_or_than_its_line_is_cut():
    span = at(f"a {'b' * 500}\nc", f"{'b' * 500}\nc")
    *_, line, mark = render(Diagnostic("code", "Message.", span), 40).plain.split("\n")
    assert line.endswith("b…") and len(line) == len(mark) == 40


def test_nothing_is_read_as_markup_or_as_a_control_code(capsys):
    span = at("[bold]:smile:", ":smile:", name="\x1b[2J.rules")
    show([Diagnostic("never", "[red]", span, "[/]", severity="warning", details="one\n  two")])
    assert capsys.readouterr().out.split("\n") == [
        "warning[never]: [red]",
        " --> \ufffd[2J.rules:1:7",
        "  |",
        "1 | [bold]:smile:",
        "  |       ^^^^^^^",
        "  = hint: [/]",
        "",
        "    one",
        "      two",
        "",
    ]


def test_json_counts_from_1():
    label = Label(at("c", "c", "other.rules"), "also")
    assert as_json(Diagnostic("code", "Message.", at("a\n🐸 b", "b"), "Hint.", (label,))) == {
        "severity": "error",
        "code": "code",
        "message": "Message.",
        "hint": "Hint.",
        "file": "mine.rules",
        "line": 2,
        "column": 3,
        "labels": [{"message": "also", "file": "other.rules", "line": 1, "column": 1}],
        "details": "",
    }
    assert as_json(Diagnostic("code", "Message."))["line"] is None
