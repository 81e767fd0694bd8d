"""Checks what is on a board: its legend, maps, `at` lines and tracks."""

import re

from rulelang import limits
from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.maps import GAP, read_map
from rulelang.checking.names import Environment, Names, Symbol
from rulelang.diagnostics import Label, listing
from rulelang.model import types
from rulelang.model.parts import OWNER_OF_TILE, Field, Per
from rulelang.model.ruleset import Marks, Track
from rulelang.syntax.tree import Line, Word
from rulelang.variants.stacking import flatten, part_key

_NOTHING = Marks(0, {}, ())
PLAIN = "."
_CHARACTER = re.compile(r".(?:[\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*")
"""One character as a reader sees it. An emoji may be several to Python."""


def check_layouts(typer: ExpressionChecker) -> dict[str, tuple[Marks, ...]]:
    board = next(typer.names.declared("board"), None)
    if board is None:
        return {"map": ()}
    lines = list(flatten(board.body))
    _report_doubles(typer.names, [line for line in lines if line.verb in ("key", "map")])
    legend = _Legend(typer, [line for line in lines if line.verb == "key"])
    grid = typer.names.grid
    layouts = {
        line.name.text if line.words else "map": legend.paint(line)
        for line in lines
        if line.verb in ("map", "layout") and grid.compass
    } or {"map": [legend.plain] * len(grid.names)}
    marked: dict[int, Marks] = {}
    for line in lines:
        if line.verb == "at":
            marks = _entry(typer, line)
            for tile in _tiles(typer.names, line):
                marked[tile] = _over(marked.get(tile, _NOTHING), marks)
    for layout in layouts.values():
        for tile, marks in marked.items():
            layout[tile - 1] = _over(layout[tile - 1], marks)
    return {name: tuple(layout) for name, layout in layouts.items()}


def check_tracks(names: Names) -> tuple[Track, ...]:
    tracks = []
    for line in names.declared("track"):
        whose = line.part("whose")
        player = whose and names.find(whose.name, "player")
        tiles: dict[int, Line] = {}
        for run in line.all("run"):
            for tile in names.run(run.words, run.span):
                if tiles.setdefault(tile, run) is not run:
                    message = f"`@{names.grid.names[tile - 1]}` is on this track twice."
                    hint = "A track passes a tile once. End it with `loop` to close it."
                    label = Label(tiles[tile].span, "first here")
                    names.report.add("bad-run", message, run.span, hint, label)
                    break
        owner = player.number if player else 0
        tracks.append(Track(line.name.text, owner, tuple(tiles), bool(line.part("loop"))))
        if len(tracks) == limits.TRACKS + 1:
            message = f"A game can have at most {limits.TRACKS} tracks."
            names.report.add("too-large", message, line.span)
    return tuple(tracks)


class _Legend:
    def __init__(self, typer: ExpressionChecker, lines: list[Line]) -> None:
        self.names = typer.names
        self.plain = Marks(1 if any(typer.names.words("tile")) else 0, {}, ())
        self.entries = {PLAIN: _NOTHING} | {line.name.text: _entry(typer, line) for line in lines}
        self._cells: dict[str, Marks] = {}
        for line in lines:
            key = line.name.text
            if key in ("", GAP) or "#" in key or len(key.split()) != 1:
                hint = f"On a map, `{GAP}` is no tile, `#` begins a comment, and spaces part cells."
                typer.report.add(
                    "bad-board", "This cannot be a cell of a map.", line.name.span, hint
                )

    def paint(self, drawing: Line) -> list[Marks]:
        grid, report = self.names.grid, self.names.report
        cells = read_map(drawing, grid.shape, report)
        if cells is not None and tuple(cells) == grid.cells:
            return [self._cell(word) for word in cells.values()]
        if cells is not None:
            message = "This layout does not have the same shape as the first."
            report.add("bad-board", message, drawing.span, "Layouts differ only in their marks.")
        return [self.plain] * len(grid.names)

    def _cell(self, cell: Word) -> Marks:
        """A cell is one key of the legend, or several of one character each."""
        if cell.text not in self._cells:
            keys = [cell.text] if cell.text in self.entries else _CHARACTER.findall(cell.text)
            marks = self.plain
            for key in keys:
                marks = _over(marks, self.entries.get(key, _NOTHING))
            self._cells[cell.text] = marks
            if missing := [key for key in keys if key not in self.entries]:
                known = listing([f"`{key}`" for key in list(self.entries)[:20]])
                hint = f'Add a line `"{missing[0]}" KIND` under `legend:`. It has {known}.'
                message = f"The legend does not say what `{missing[0]}` is."
                self.names.report.add("unknown-cell", message, cell.span, hint)
        return self._cells[cell.text]


def _entry(typer: ExpressionChecker, line: Line) -> Marks:
    marks = _NOTHING
    for mark in line.all("mark"):
        marks = _over(marks, _field(typer, mark) if mark.values else _thing(typer.names, mark))
    return marks


def _thing(names: Names, mark: Line) -> Marks:
    """`clover`, `box` or `red man`."""
    *owners, name = mark.words
    players = [names.find(owner, "player") for owner in owners]
    kind = names.find(name, "piece") if owners else names.find(name, "tile", "piece")
    if kind is None or None in players:
        return _NOTHING
    if kind.verb == "tile":
        return Marks(kind.number, {}, ())
    if kind.line.part("each") and not owners:
        message = f"Each player has their own `{name.text}`, so this needs an owner."
        names.report.add(
            "bad-board",
            message,
            mark.span,
            f"Write `{names.colours[0] if names.colours else 'red'} {name.text}`.",
        )
    owner = players[0].number if players and players[0] else 0
    return Marks(0, {}, ((owner, kind.number, mark.span),))


def _field(typer: ExpressionChecker, mark: Line) -> Marks:
    """`owner = red`, or a value for a `per tile` variable."""
    name = mark.name
    symbol = typer.names.use(name.text)
    field, wanted = OWNER_OF_TILE, types.PLAYER
    if symbol and _is_per_tile(symbol):
        var = typer.definitions.var(symbol.line, name.span)
        field, wanted = Field(name.text, Per.TILE), var.type if var else types.UNKNOWN
    elif name.text != "owner":
        hint = f"Declare it with `var {name.text}: TYPE per tile`."
        known = (other.word for other in typer.names.symbols.values() if _is_per_tile(other))
        typer.report.unknown(name, f"A tile has no `{name.text}` to set.", known, ["owner"], hint)
        wanted = types.UNKNOWN
    return Marks(0, {field: typer.constant(typer.check(mark.value, Environment(), wanted))}, ())


def _is_per_tile(symbol: Symbol) -> bool:
    return symbol.verb == "var" and symbol.line.said("per") == "tile"


def _over(under: Marks, over: Marks) -> Marks:
    fields = {**under.fields, **over.fields}
    return Marks(over.kind or under.kind, fields, under.pieces + over.pieces)


def _tiles(names: Names, line: Line) -> list[int]:
    return [tile for run in line.all("run") for tile in names.run(run.words, run.span)]


def _report_doubles(names: Names, lines: list[Line]) -> None:
    seen: dict[str, Line] = {}
    for line in lines:
        first = seen.setdefault(part_key(line), line)
        if first is not line:
            what = f"a key `{line.name.text}`" if line.words else "a map"
            label = Label(first.span, "first here")
            names.report.add(
                "duplicate-line", f"This board has {what} already.", line.span, "", label
            )
