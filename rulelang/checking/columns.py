"""Gives each column of a table its type. A column of texts names an enum, or becomes one."""

from collections import defaultdict
from functools import cached_property

from rulelang import limits
from rulelang.checking.report import Reporter
from rulelang.checking.symbols import Symbol
from rulelang.checking.tables import (
    TRUTHS,
    Column,
    FaceTable,
    as_name,
    is_blank,
    number,
    read_table,
    value_name,
)
from rulelang.diagnostics import Diagnostic, Label, shortened, suggest
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.types import Type
from rulelang.syntax.tree import Line, Word

_NAMED = ("member", "player", "item")


class Columns:
    """It adds to `symbols` and `enums`, once they hold all that is declared by name."""

    def __init__(
        self, symbols: dict[str, Symbol], enums: dict[str, tuple[str, ...]], report: Reporter
    ) -> None:
        self._symbols = symbols
        self._enums = enums
        self._report = report
        self._pieces = 0
        self._made: set[str] = set()
        self.called: dict[str, str] = {}
        """The values that tables have brought, as their cells spell them."""
        self.odd_cells: dict[tuple[str, Type], Word] = {}
        """By column and type, the lone cell that keeps it from being of numbers or of truths."""
        self.small_print: dict[str, bool] = {}
        """For each column's name, whether it is that in every table."""

    def of(self, piece: Line) -> list[tuple[Word, e.Expression]]:
        """The name of each face in its table, with its values. There are none after an error."""
        written = piece.part("table")
        faults: list[Diagnostic] = []
        table = read_table(written, faults) if written else None
        self._report.extend(faults)
        if written and table:
            fitted = self._pieces <= limits.PIECES
            self._pieces += max(sum(table.copies), len(table.copies))
            if self._pieces <= limits.PIECES:
                return self._faces(piece, table)
            if fitted:
                message = f"A game can have at most {limits.PIECES:,} pieces."
                self._report.add("too-large", message, written.body[0].span)
        if written:
            cells = (as_name(cell.text) for row in written.body for cell in row.words)
            words = (word for name in cells for word in (name, *name.split("_")))
            self._report.doubtful.update([piece.name.text, *words])
        return []

    def _faces(self, line: Line, table: FaceTable) -> list[tuple[Word, e.Expression]]:
        found: list[tuple[Word, e.Expression]] = []
        small_print = table.small_print()
        for column in table.columns:
            type, numbers = self._values(line, column)
            values: list[e.Expression] = []
            for cell, value, copies in zip(column.cells, numbers, table.copies, strict=True):
                if value is None:
                    values += [e.NoneValue(type, cell.span)] * copies
                else:
                    values += [e.Constant(type, cell.span, value)] * copies
            name = column.name
            elsewhere = self.small_print.get(name.text, True)
            self.small_print[name.text] = elsewhere and name.text in small_print
            found.append((name, e.ListLiteral(types.list_of(type), name.span, tuple(values))))
        return found

    def _values(self, line: Line, column: Column) -> tuple[Type, list[int | None]]:
        name, cells = column.name.text, column.cells
        if name not in self._enums and column.has_numbers:
            faults: list[Diagnostic] = []
            numbers = [None if is_blank(cell) else number(cell, faults) for cell in cells]
            self._report.extend(faults)
            return types.NUMBER, numbers
        if name not in self._enums and column.has_truths:
            return types.TRUTH, [TRUTHS.get(cell.text.lower(), 0) for cell in cells]
        singly = [Column(column.name, (cell,)) for cell in column.filled]
        for other, odd in (
            (types.NUMBER, [one for one in singly if not one.has_numbers]),
            (types.TRUTH, [one for one in singly if not one.has_truths]),
        ):
            if len(odd) == 1 < len(singly):
                self.odd_cells[name, other] = odd[0].cells[0]
        known = len(self._report.problems)
        type = Type(name) if name in self._enums else self._shared_type(column)
        type = type or self._new_enum(line, column)
        values: dict[str, int] = {}
        for cell in column.filled:
            if cell.text not in values and len(self._report.problems) == known:
                values[cell.text] = self._value(line, column, cell, type)
        if len(self._report.problems) > known:
            self._report.doubtful.update([name, *(value_name(column, cell) for cell in cells)])
            type = types.UNKNOWN
        return type, [values.get(cell.text) for cell in cells]

    def _meant(self, column: Column, cell: Word) -> list[Symbol]:
        names = cell.text, value_name(column, cell)
        by_name = (self._symbols[name] for name in names if name in self._symbols)
        return [s for s in (*by_name, *self._by_look[cell.text.lower()]) if s.verb in _NAMED]

    @cached_property
    def _by_look(self) -> dict[str, list[Symbol]]:
        """The values of enums, by their glyphs and by what they are `called`."""
        found = defaultdict(list)
        for line in {
            s.line.span: s.line for s in self._symbols.values() if s.verb == "enum"
        }.values():
            for look in line.all("look"):
                owner = [word for word in line.words if word.span.end <= look.span.start][-1]
                for text in filter(None, (look.said("glyph"), look.said("called"))):
                    found[text.lower()].append(self._symbols[owner.text])
        return found

    def _shared_type(self, column: Column) -> Type | None:
        """That of the declared values which all its cells name, if there is one."""
        first, *others = ([s.type for s in self._meant(column, cell)] for cell in column.filled)
        return next((type for type in first if all(type in other for other in others)), None)

    def _new_enum(self, line: Line, column: Column) -> Type:
        name = column.name
        other = self._symbols.setdefault(name.text, Symbol("enum", name, line))
        if other.word is not name or name.text in (*types.WRITTEN, "track", "list", "pile"):
            taken = "a type" if other.word is name else other.noun
            message = f"A column of texts makes an enum, but `{name.text}` is {taken} already."
            self._report.add("duplicate-name", message, name.span, "Rename the column.")
        else:
            self._enums[name.text] = ()
            self._made.add(name.text)
            self._report.used.add(name.span)
        return Type(name.text)

    def _value(self, line: Line, column: Column, cell: Word, type: Type) -> int:
        symbol = next((s for s in self._meant(column, cell) if s.type == type), None)
        if symbol and type.name in self._made:
            first = self.called.get(symbol.word.text, symbol.word.text)
            if _spelling(first) != _spelling(cell.text):
                message = f"This and `{shortened(first)}` would both be `{symbol.word.text}`."
                hint = "Spell them alike, or let them differ in a letter or a digit."
                label = Label(symbol.word.span, "first here")
                self._report.add("duplicate-name", message, cell.span, hint, label)
        if symbol:
            self._report.used.add(symbol.word.span)
            return symbol.number
        name, text = value_name(column, cell), shortened(cell.text)
        if type.name not in self._made:
            hint = suggest(
                name, self._enums[type.name], "Add it to the enum, or rename the column."
            )
            self._report.add("bad-table", f"`{text}` is not {type}.", cell.span, hint)
        elif cell.text.startswith("#") and cell.text.isupper():
            message = f"`{text}` is an error of the spreadsheet."
            self._report.add("bad-table", message, cell.span, "Mend it there, and paste again.")
        elif not name:
            hint = f'Name it first, as in `enum {type.name}: some_name "{text}", …`.'
            self._report.add("bad-table", f"`{text}` has no letters to name it.", cell.span, hint)
        elif other := self._symbols.get(name):
            hint = "Rename one of them."
            if other.verb == "player":
                hint = "Rename it, or give the seats other names, as in `players 2 of anna, ben`."
            message = f"This cell would be named `{name}`, which is {other.noun} already."
            label = Label(other.word.span, "declared here")
            self._report.add("duplicate-name", message, cell.span, hint, label)
        else:
            self._enums[type.name] += (name,)
            place = len(self._enums[type.name])
            self._symbols[name] = Symbol("member", Word(name, cell.span), line, type, place)
            self._report.used.add(cell.span)
            if cell.text != name:
                self.called[name] = cell.text
            return place
        return 0


def _spelling(text: str) -> str:
    return text.lower().replace("_", " ")
