"""Finds the line whose indentation is at fault.

One line too far in or out upsets the lines after it, and the first complaint is often about one
of those. So the lines near a complaint are tried at other depths, to see which one mends it.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from rulelang.diagnostics import Diagnostic, Source, Span
from rulelang.syntax.outline import Row, depth, mixed, mixed_indent

Trial = Callable[[Sequence[Row]], tuple[list[Diagnostic], list[Span]]]
"""Parses some rows. Gives what is wrong with them, and the blocks that it could not look into."""

LAYOUT_CODES = ("bad-indent", "mixed-indent", "misplaced-line", "empty-block")
_MOST_SEARCHES = 12
_MOST_ROWS = 250
_MOST_SUSPECTS = 6


def realign(
    source: Source, rows: list[Row], problems: list[Diagnostic], trial: Trial
) -> list[Diagnostic]:
    """Move the rows that are at fault to where they fit, and report each of them."""
    slips = []
    unexplained = (problem for problem in problems if problem.code != "unknown-word")
    for problem in sorted(unexplained, key=_start)[:_MOST_SEARCHES]:
        at = _row_of(rows, problem)
        first, last = _stretch(rows, at)
        if last - first <= _MOST_ROWS and (cure := _cure(rows[first:last], problem, trial)):
            place, indent = first + cure[0], cure[1]
            slips.append(_slip(source, rows, place, indent))
            rows[place] = rows[place]._replace(indent=indent)
    return slips


def _cure(rows: Sequence[Row], problem: Diagnostic, trial: Trial) -> tuple[int, str] | None:
    """Of the moves that end this problem and cause or hide no other, the one that mends most."""
    before, unread = trial(rows)
    if problem not in before:
        return None
    at = _row_of(rows, problem)
    best, fewest = None, len(before)
    for place, indent in _moves(rows, at):
        moved = rows[place]._replace(indent=indent)
        after, hidden = trial([*rows[:place], moved, *rows[place + 1 :]])
        upset = {_row_of(rows, other) for other in after}
        is_honest = set(after) <= set(before) and set(hidden) <= set(unread)
        if is_honest and len(after) < fewest and not upset & {at, place}:
            best, fewest = (place, indent), len(after)
    return best


def without_echoes(rows: Sequence[Row], problems: list[Diagnostic]) -> list[Diagnostic]:
    """Leave out complaints about layout that come with or just after another complaint."""
    # On one row, the complaint that knows most comes first.
    ranked = sorted(problems, key=lambda p: (_row_of(rows, p), p.code in LAYOUT_CODES[:2]))
    kept = []
    upset: set[int] = set()
    for problem in ranked:
        at = _row_of(rows, problem)
        # A stray line upsets the next one, and the next one that is not indented under it.
        above = at - 1
        while above > 0 and above not in upset and rows[above].indent > rows[at].indent:
            above -= 1
        if problem.code not in LAYOUT_CODES or not upset & {above, at}:
            kept.append(problem)
        upset.add(at)
    return kept


def _start(problem: Diagnostic) -> int:
    return problem.span.start if problem.span else 0


def _row_of(rows: Sequence[Row], problem: Diagnostic) -> int:
    return bisect_right(rows, _start(problem), key=lambda row: row.tokens[0].start) - 1


def _stretch(rows: Sequence[Row], at: int) -> tuple[int, int]:
    """The declaration that a row is in, and its neighbours, to which the row may belong."""
    starts = [n for n, row in enumerate(rows) if not row.indent and row.tokens[0].kind == "NAME"]
    own = bisect_right(starts, at) - 1
    first = starts[own - 1] if own > 0 else 0
    return first, starts[own + 2] if own + 2 < len(starts) else len(rows)


def _moves(rows: Sequence[Row], at: int) -> Iterator[tuple[int, str]]:
    """The rows that may be at fault, each with the indents that it may lack, likeliest first."""
    heads = (n for n in range(at - 2, -1, -1) if rows[n].tokens[-1].text == ":")
    suspects = [n for n in (at, at - 1, at + 1, *heads) if 0 <= n < len(rows)]
    used = dict.fromkeys(["", *(row.indent for row in rows)])
    for place in suspects[:_MOST_SUSPECTS]:
        own, above = rows[place].indent, rows[max(place - 1, 0)].indent
        nearest = sorted(used, key=lambda indent: abs(depth(indent) - depth(own)))
        deeper = above + ("\t" if "\t" in above else "    ")
        for indent in dict.fromkeys([*nearest[:_MOST_SUSPECTS], deeper]):
            if indent != own:
                yield place, indent


def _slip(source: Source, rows: Sequence[Row], place: int, indent: str) -> Diagnostic:
    row = rows[place]
    span = row.span(source)
    if mixed(row.indent, indent):
        return mixed_indent(span)
    above = next((r for r in reversed(rows[:place]) if depth(r.indent) <= depth(indent)), None)
    below = next((r for r in rows[place + 1 :] if depth(r.indent) <= depth(indent)), None)
    if not indent or above is None:
        hint = "Move it to the left margin."
    elif level := next((r for r in (above, below) if r and r.indent == indent), None):
        hint = f"Line it up with line {level.span(source).line}."
    else:
        hint = f"Indent it one step further than line {above.span(source).line}."
    too_far = depth(row.indent) > depth(indent)
    message = f"This line is {'indented too far' if too_far else 'not indented far enough'}."
    return Diagnostic("bad-indent", message, span, hint)
