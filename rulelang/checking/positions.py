"""Checks the position that an example gives with `only` or with a `map:`."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from rulelang import limits
from rulelang.checking.legend import PLAIN, Legend, piece_marks, too_many_pieces
from rulelang.checking.maps import read_map
from rulelang.diagnostics import Span, counted
from rulelang.model.ruleset import Marks
from rulelang.model.statements import ArrangeStmt, Placing
from rulelang.syntax.tree import Line, Word

_ONLY = "`only red KIND on @TILE, …`"


class Positions:
    def __init__(self, legend: Legend, layouts: Mapping[str, tuple[Marks, ...]]) -> None:
        self.legend = legend
        self.layouts = layouts
        self.names = legend.names
        self.report = legend.names.report

    def arrange(self, line: Line) -> ArrangeStmt:
        found = self._drawn(line) if line.verb == "map" else self._listed(line)
        pieces = tuple(islice(found, limits.PIECES + 1))
        if len(pieces) > limits.PIECES:
            too_many_pieces(self.names, line.span)
        return ArrangeStmt(line.span, pieces)

    def _listed(self, line: Line) -> Iterator[Placing]:
        """Further tiles after a comma get the same pieces as the tile before."""
        pieces: tuple[tuple[int, int, Span], ...] = ()
        for part in line.parts:
            if part.verb == "placing":
                pieces = piece_marks(self.names, part).pieces
            run = part.part("run") or part
            for tile in self.names.run(run.words, run.span):
                yield from (Placing(owner, kind, tile, part.span) for owner, kind, _ in pieces)

    def _drawn(self, drawing: Line) -> Iterator[Placing]:
        grid = self.names.grid
        if "board" in self.report.doubtful:
            return
        if not grid.compass:
            message = "Only a board of squares or hexes can be given as a map."
            self.report.add("bad-board", message, drawing.span, f"List the pieces: {_ONLY}.")
            return
        cells = read_map(drawing, grid.shape, self.report)
        if cells is not None and tuple(cells) != grid.cells:
            has = f"It has {counted(len(cells), 'tile')}, and the board {len(grid.cells):,}."
            hint = f"Draw the whole board, or list the pieces: {_ONLY}."
            hint = hint if len(cells) == len(grid.cells) else f"{has} {hint}"
            message = "This map does not have the shape of the board."
            self.report.add("bad-board", message, drawing.span, hint)
            return
        reported: set[str] = set()
        for tile, cell in enumerate((cells or {}).values(), 1):
            keys = self.legend.keys(cell)
            pieces = [piece for key in keys for piece in self._pieces(key)]
            yield from (Placing(owner, kind, tile, cell.span) for owner, kind in pieces)
            if cell.text not in reported and self._is_wrong(cell, tile, has_pieces=bool(pieces)):
                reported.add(cell.text)

    def _pieces(self, key: str) -> list[tuple[int, int]]:
        if key in self.legend.entries:
            return [(owner, kind) for owner, kind, _ in self.legend.entries[key].pieces]
        seats = (n for n, colour in enumerate(self.names.colours, 1) if colour[0] == key)
        return [(seat, self._usual_kind) for seat in seats if self._usual_kind][:1]

    def _is_wrong(self, cell: Word, tile: int, *, has_pieces: bool) -> bool:
        """Whether the cell says something that would be passed over."""
        legend = self.legend
        own = {PLAIN, *(key for cells in legend.painted for key in legend.keys(cells[tile - 1]))}
        allowed = legend.entries if has_pieces else own
        strays = [key for key in legend.keys(cell) if key not in allowed and not self._pieces(key)]
        if strays and not self.report.doubtful:
            name = self.names.grid.names[tile - 1]
            message = f"`{strays[0]}` is no piece, and is not what the board has on `@{name}`."
            hint = (
                f"This map places pieces and nothing else. For one that has no sign, use {_ONLY}."
            )
            self.report.add("unknown-cell", message, cell.span, hint)
        return bool(strays)

    @cached_property
    def _usual_kind(self) -> int:
        """The first kind of piece that players own, or 0."""
        shown = (piece for layout in self.layouts.values() for t in layout for piece in t.pieces)
        owned = {kind for owner, kind, _ in shown if owner}
        kinds = enumerate(self.names.declared("piece"), 1)
        return next((n for n, line in kinds if line.part("each") or n in owned), 0)
