"""Reads the shape of a board from its declaration and its map."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rulelang import limits
from rulelang.checking.hexes import Misaligned, hex_files
from rulelang.checking.report import Reporter
from rulelang.diagnostics import Label, Span, counted, listing
from rulelang.model.grid import COMPASS, Cell, Grid, file_name
from rulelang.syntax.tree import Line, Word, whole

GAP = "-"


def read_grid(board: Line, report: Reporter) -> Grid | None:
    """The grid of a `board` declaration, or None once it has been reported as wrong."""
    shape, *style = board.words
    if not report.one_of(shape, "a kind of board", [*COMPASS, "links", "line"]):
        return None
    maps = [line for line in board.body if line.verb in ("map", "layout")]
    drawn = ("map", "layout", "legend", "key", "files", "ranks")
    allowed = {"line": (), "links": ("link", "map")}.get(shape.text, drawn)
    strays = [line.span for line in board.body if line.verb not in ("at", *allowed)]
    if shape.text != "line":
        strays += [part.span for part in board.all("numbers")]
    if shape.text in COMPASS:
        strays += [word.span for word in style]
    for span in strays:
        words = listing([f"`{verb}`" for verb in ("at", *allowed) if verb != "key"])
        message = f"This has no meaning on a `board {shape.text}`."
        report.add("bad-board", message, span, f"Such a board takes only {words} lines.")
    if strays:
        return None
    if shape.text == "line":
        return _line(board, style, report)
    if shape.text == "links":
        return _links(board, style, maps, report)
    if not maps:
        report.add("bad-board", "This board has no map.", board.span, "Add `map:` and its rows.")
        return None
    cells = read_map(maps[0], shape.text, report)
    if cells is None or _too_large(len(cells), board.span, report):
        return None
    return Grid(shape.text, tuple(f"{file_name(x)}{y + 1}" for x, y in cells), tuple(cells))


def read_map(drawing: Line, shape: str, report: Reporter) -> dict[Cell, Word] | None:
    """The cells that are tiles, in the order of their numbers."""
    rows = drawing.body
    if shape == "hexes":
        try:
            files = hex_files(rows)
        except Misaligned as failure:
            report.add("ragged-map", failure.message, failure.span, failure.hint)
            return None
    elif _rows_are_even(rows, report):
        files = [list(range(len(row.words))) for row in rows]
    else:
        return None
    cells: dict[Cell, Word] = {}
    for y, (row, xs) in enumerate(zip(rows[::-1], files[::-1], strict=True)):
        cells |= {(x, y): word for x, word in zip(xs, row.words, strict=True) if word.text != GAP}
    if not cells:
        if rows:
            report.add("bad-board", "This map has no tiles.", drawing.span)
        return None
    left = min(x for x, _ in cells) if shape == "hexes" else 0
    return {(x - left, y): word for (x, y), word in cells.items()}


def _rows_are_even(rows: Sequence[Line], report: Reporter) -> bool:
    widths = Counter(len(row.words) for row in rows)
    width = max(widths, key=lambda n: widths[n], default=0)
    for row in rows:
        if len(row.words) != width:
            cell = row.words[min(width, len(row.words) - 1)] if row.words else row
            message = f"This row has {counted(len(row.words), 'cell')}, and the others {width}."
            hint = f"Put a space between cells, and write `{GAP}` where there is no tile."
            report.add("ragged-map", message, cell.span, hint)
    return len(widths) <= 1


def _line(board: Line, style: list[Word], report: Reporter) -> Grid | None:
    ends = [whole(word) for part in board.all("numbers") for word in part.words]
    if len(ends) != 2 or ends[0] >= ends[1]:
        message = "A line needs the numbers of its first and last tiles."
        report.add("bad-board", message, board.span, "For example: `board line 0..63`.")
        return None
    if style and not report.one_of(style[0], "a way to draw a line", ["snake", "spiral"]):
        return None
    if _too_large(ends[1] - ends[0] + 1, board.span, report):
        return None
    names = tuple(str(number) for number in range(ends[0], ends[1] + 1))
    links = frozenset(pairwise(range(1, len(names) + 1)))
    return Grid("line", names, links=links, style=style[0].text if style else "snake")


def _links(board: Line, style: list[Word], maps: list[Line], report: Reporter) -> Grid | None:
    known = len(report.problems)
    if style and report.one_of(style[0], "a way to draw links", ["points"]) and not maps:
        hint = "Add `map:`, with the names of the tiles in their places."
        report.add("bad-board", "A board of points needs a map.", style[0].span, hint)
    chains = [line.all("run") for line in board.body if line.verb == "link"]
    drawn = read_map(maps[0], "squares", report) if maps else {}
    numbers: dict[str, int] = {}
    for word in (drawn or {}).values():
        if not word.text.replace("_", "a").isalnum():
            hint = f"Write a name of letters and digits, or `{GAP}` where there is no tile."
            report.add("bad-board", f"`{word.text}` cannot name a tile.", word.span, hint)
        elif word.text in numbers:
            first = next(other for other in (drawn or {}).values() if other.text == word.text)
            message = f"`{word.text}` is on the map twice."
            report.add("duplicate-name", message, word.span, "", Label(first.span, "and here"))
        numbers.setdefault(word.text, len(numbers) + 1)
    if drawn is None or len(report.problems) > known:
        return None
    links: set[tuple[int, int]] = set()
    for chain in chains:
        for run in chain:
            if len(run.words) > 1:
                report.add("bad-run", "Links are written one tile at a time.", run.span)
            elif not maps:
                numbers.setdefault(run.name.text, len(numbers) + 1)
            elif run.name.text not in numbers:
                report.unknown(run.name, f"The map has no tile `{run.name.text}`.", drawn.values())
        tiles = [numbers.get(run.name.text, 0) for run in chain]
        links |= {(min(a, b), max(a, b)) for a, b in pairwise(tiles) if a and b and a != b}
    if not numbers:
        report.add("bad-board", "This board has no tiles.", board.span, "Add `link @a, @b`.")
    if not numbers or _too_large(len(numbers), board.span, report):
        return None
    return Grid(
        "links", tuple(numbers), tuple(drawn), frozenset(links), style[0].text if style else ""
    )


def _too_large(tiles: int, span: Span, report: Reporter) -> bool:
    if tiles > limits.TILES:
        report.add("too-large", f"A board can have at most {limits.TILES:,} tiles.", span)
    return tiles > limits.TILES
