import sys
import tracemalloc

import pytest
from language.helpers import faults, stacked

from rulelang import limits
from rulelang.diagnostics import RulesetError
from rulelang.loading import load
from rulelang.syntax import grammar

OVER = limits.NESTING + 1


def lines(template, count):
    return "".join(template.format(n=n, next=n + 1) + "\n" for n in range(count))


def board(files, ranks):
    return "players 2\nboard squares:\n    map:\n" + f"        |{' .' * files}\n" * ranks


def test_a_board_of_100_by_100_loads():
    assert stacked(top=board(100, 100)).grid.names[-1] == "cv100"


PAST_A_LIMIT = {
    "tiles": (board(201, 200), limits.TILES),
    "players": ("players 2..9", limits.PLAYERS),
    "tracks": (lines("track t{n}: @a1", limits.TRACKS), limits.TRACKS),
    "line": ("let n = [" + "1, " * limits.LINE + "]", limits.LINE),
    "number": ("let n = " + "9" * 5000, limits.NUMBER),
    "runs": ("players 2\nboard line 1..40000\n" + lines("track t{n}: @1..@40000", 9), limits.LIST),
    "brackets": ("let n = " + "-(" * 2000 + "1" + ")" * 2000, limits.NESTING),
    "sums in sums": ("let n = " + "(1 + " * 2000 + "1" + ")" * 2000, limits.NESTING),
    "blocks": ("do d():\n" + "".join(" " * n + " if true:\n" for n in range(OVER)), limits.NESTING),
    "blocks on one line": ("do d(): " + "if true: " * 400 + "again", limits.NESTING),
    "lets downwards": (lines("let a{n} = a{next}", 500) + "let a500 = 1", limits.NESTING),
    "lets upwards": ("let a0 = 1\n" + lines("let a{next} = a{n}", 500), limits.NESTING),
    "procedures": ("do d0(): again\n" + lines("do d{next}(): do d{n}()", OVER), limits.NESTING),
    "choices": ("do d():\n" + lines("    choose p{n} in others", OVER), limits.NESTING),
    "differences": ("let n = corners" + " - corners" * OVER, limits.NESTING),
    "decks": (
        lines("deck d{n}:\n    card c{n}: draw d{next}", OVER) + f"deck d{OVER}: 1",
        limits.NESTING,
    ),
    "copies": ("deck d:\n    card c, " + "9" * 50 + " copies", limits.FACES),
    "a mark's count": ("amend board:\n    at @a1: 999999999 red runner", limits.PIECES),
    "marked pieces": (
        board(100, 1) + "piece p\namend board:\n    at @a1..@cv1: 9999 p",
        limits.PIECES,
    ),
    "given pieces": ('example "E.":\n    given: only 9999 red runner on @a1..@d1', limits.PIECES),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused_by_that_limit(case):
    text, limit = PAST_A_LIMIT[case]
    [problem] = faults(top=text)
    assert f" {limit:,}" in problem.message and problem.span


def test_cards_that_double_at_each_draw_are_not_written_out(monkeypatch):
    monkeypatch.setattr(limits, "CODE", 2_000)
    doubling = "deck d{n}:\n    card c{n}:\n" + "        draw d{next}\n" * 2
    [problem] = faults(top=lines(doubling, 35) + "deck d35: 1")
    assert " 2,000" in problem.message and problem.span


def test_too_many_files():
    texts = {f"f{n + 1}": f'extends "f{n}.rules"' for n in range(limits.FILES)}
    [problem] = faults(f"f{limits.FILES}.rules", f0="players 2", **texts)
    assert f"{limits.FILES} files" in problem.message


def test_too_large_a_file(tmp_path):
    (tmp_path / "big.rules").write_bytes(b"#" * (limits.FILE_BYTES + 1))
    with pytest.raises(RulesetError, match=f"{limits.FILE_BYTES:,} bytes"):
        load(str(tmp_path / "big.rules"))


def test_depths_that_are_each_allowed_but_too_much_together():
    deep = "let a{n} = " + "-(" * 35 + "a{next}" + ")" * 35
    assert [p.code for p in faults(top=lines(deep, 35) + "let a35 = 1")] == ["too-deep"]


@pytest.mark.parametrize("line", ["what {n}", "remove x{n}", "let a{n} = b{n}", "let a{n} = not 1"])
def test_checking_stops_after_enough_errors(line):
    *errors, note = faults(top=lines(line, 300))
    assert (len(errors), note.code) == (limits.ERRORS, "too-many-errors")


GROWING = {
    "rules": lambda n: lines('rule r{n} before winning "R.":\n    on landing: collect coin', n),
    "removals": lambda n: lines("let a{n} = {n}", n) + lines("remove a{n}", n),
    "moves": lambda n: lines("move m{n}:\n    piece runner\n    with extra in 0..1\n    to @a1", n),
    "marks": lambda n: (
        lines("var v{n}: 0..1 per tile", n) + "amend board:\n" + lines("    at @a1: v{n} = 1", n)
    ),
    "amendments": lambda n: lines("amend board:\n    at @a1: mud", n),
    "tiles": lambda n: board(10, n),
    "links": lambda n: "players 2\nboard links:\n" + lines("    link @t{n}, @t{next}", n),
}


def cost(text):
    """The Python calls made and the memory taken. Unlike time, they are the same on every run."""
    calls = 0

    def count(frame, event, arg):
        nonlocal calls
        calls += 1

    grammar._remembered.cache_clear()
    tracemalloc.start()
    sys.setprofile(count)
    try:
        stacked(top=text)
        return calls, tracemalloc.get_traced_memory()[1]
    finally:
        sys.setprofile(None)
        tracemalloc.stop()


@pytest.mark.parametrize("what", GROWING)
def test_loading_grows_in_step_with_size(what):
    stacked(top="")
    fixed, small, large = (cost(GROWING[what](size)) for size in (2, 12, 102))
    assert large[0] - fixed[0] < 10.5 * (small[0] - fixed[0])
    assert large[1] < 11 * small[1]
