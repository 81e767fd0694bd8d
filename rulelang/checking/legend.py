"""What the cells of a map and the marks of an `at` line stand for."""

import re

from rulelang import limits
from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.maps import GAP, read_map
from rulelang.checking.names import Environment, Names
from rulelang.checking.symbols import Symbol
from rulelang.diagnostics import Span, latin, listing, suggest
from rulelang.model import types
from rulelang.model.parts import OWNER_OF_TILE, Field, Per
from rulelang.model.ruleset import Marks
from rulelang.syntax.tree import Line, Word, whole
from rulelang.variants.stacking import flatten

NOTHING = Marks(0, {}, ())
PLAIN = "."
_CHARACTER = re.compile(r".(?:[\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*")
"""One character as a reader sees it. An emoji may be several to Python."""


class Legend:
    def __init__(self, typer: ExpressionChecker) -> None:
        self.typer = typer
        self.names = typer.names
        boards = self.names.declared("board")
        lines = [line for board in boards for line in flatten(board.body) if line.verb == "key"]
        self.plain = Marks(1 if any(typer.names.words("tile")) else 0, {}, ())
        self.entries = {PLAIN: NOTHING} | {line.name.text: self.entry(line) for line in lines}
        self.painted: list[list[Word]] = []
        """For each of the board's own maps, the cell of each tile."""
        self._cells: dict[str, Marks] = {}
        for line in lines:
            key = line.name.text
            if key in ("", GAP) or "#" in key or len(key.split()) != 1:
                hint = f"On a map, `{GAP}` is no tile, `#` begins a comment, and spaces part cells."
                typer.report.add(
                    "bad-board", "This cannot be a cell of a map.", line.name.span, hint
                )

    def entry(self, line: Line) -> Marks:
        marks = NOTHING
        for mark in line.all("mark"):
            marks = over(
                marks, _field(self.typer, mark) if mark.values else _thing(self.names, mark)
            )
        return marks

    def keys(self, cell: Word) -> list[str]:
        """A cell is one key of the legend, or several of one character each."""
        return [cell.text] if cell.text in self.entries else _CHARACTER.findall(cell.text)

    def paint(self, drawing: Line) -> list[Marks]:
        grid, report = self.names.grid, self.names.report
        cells = read_map(drawing, grid.shape, report)
        if cells is not None and tuple(cells) == grid.cells:
            self.painted.append(list(cells.values()))
            return [self._cell(word) for word in cells.values()]
        if cells is not None:
            message = "This layout does not have the same shape as the first."
            report.add("bad-board", message, drawing.span, "Layouts differ only in their marks.")
        return [self.plain] * len(grid.names)

    def _cell(self, cell: Word) -> Marks:
        if cell.text not in self._cells:
            keys = self.keys(cell)
            marks = self.plain
            for key in keys:
                marks = over(marks, self.entries.get(key, NOTHING))
            self._cells[cell.text] = marks
            if missing := [key for key in keys if key not in self.entries]:
                known = listing([f"`{key}`" for key in list(self.entries)[:20]])
                hint = f'Add a line `"{missing[0]}" KIND` under `legend:`. It has {known}.'
                if latin(missing[0]) in self.entries:
                    hint = suggest(missing[0], [latin(missing[0])])
                message = f"The legend does not say what `{missing[0]}` is."
                self.names.report.add("unknown-cell", message, cell.span, hint)
        return self._cells[cell.text]


def over(under: Marks, marks: Marks) -> Marks:
    fields = {**under.fields, **marks.fields}
    # One piece past the limit is enough to be refused, and more would only fill the memory.
    pieces = under.pieces + marks.pieces[: limits.PIECES + 1 - len(under.pieces)]
    return Marks(marks.kind or under.kind, fields, pieces)


def piece_marks(names: Names, mark: Line) -> Marks:
    """`box`, `red man` or `2 red man`."""
    return _thing(names, mark, ("piece",))


def _thing(names: Names, mark: Line, verbs: tuple[str, ...] = ("tile", "piece")) -> Marks:
    """`clover`, `box` or `red man`."""
    *owners, name = mark.words
    players = [names.find(owner, "player") for owner in owners]
    kind = names.find(name, "piece") if owners else names.find(name, *verbs)
    if kind is None or None in players:
        return NOTHING
    count = mark.part("times")
    if kind.verb == "tile":
        if count:
            message = f"`{name.text}` is a kind of tile, and only pieces are counted."
            names.report.add("bad-board", message, count.span, "Leave out the number.")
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
    times = whole(count.name) if count else 1
    if times > limits.PIECES:
        too_many_pieces(names, mark.span)
        return NOTHING
    return Marks(0, {}, ((owner, kind.number, mark.span),) * times)


def too_many_pieces(names: Names, span: Span) -> None:
    names.report.add("too-large", f"A game can have at most {limits.PIECES:,} pieces.", span)


def _field(typer: ExpressionChecker, mark: Line) -> Marks:
    """`owner = red`, or a value for a `per tile` variable."""
    name = mark.name
    symbol = typer.names.use(name.text)
    field, wanted = OWNER_OF_TILE, types.PLAYER
    if symbol and _is_per_tile(symbol):
        var = typer.definitions.var(symbol.line, name.span)
        field, wanted = Field(name.text, Per.TILE), var.type if var else types.UNKNOWN
        if var and not var.is_single:
            message = f"`{name.text}` holds several values for a tile, so a board cannot mark it."
            hint = "Give it a first value with `=`, or fill it `on setup`."
            typer.report.add("bad-board", message, name.span, hint)
            wanted = types.UNKNOWN
    elif name.text != "owner":
        hint = f"Declare it with `var {name.text}: TYPE per tile`."
        known = (other.word for other in typer.names.symbols.values() if _is_per_tile(other))
        typer.report.unknown(name, f"A tile has no `{name.text}` to set.", known, ["owner"], hint)
        wanted = types.UNKNOWN
    return Marks(0, {field: typer.constant(typer.check(mark.value, Environment(), wanted))}, ())


def _is_per_tile(symbol: Symbol) -> bool:
    return symbol.verb == "var" and symbol.per is Per.TILE
