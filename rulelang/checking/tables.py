"""Reads a table of faces: what each column is called, what it holds, and the copies of each row."""

import re
import unicodedata
from collections.abc import Iterable

from attrs import frozen

from rulelang import limits
from rulelang.diagnostics import Diagnostic, Label, Span, counted, shortened
from rulelang.syntax.grammar import RESERVED
from rulelang.syntax.tree import Line, Word, whole

TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_BLANK = ("", "-", "–", "—", "none")
_WHOLE = re.compile(r"(?P<sign>[-+−]?)(?P<digits>\d+)([.,]00?)?")
_ANY_NUMBER = re.compile(r"[-+−($€£]*\d[\d., ]*([eE][-+]?\d+)?[-)%$€£]?")
"""As a spreadsheet may have formatted it."""
_COUNTING = ("count", "quantity", "qty", "how_many", "copy")
_MOST_FAULTS = 5
_LONGEST_NAME = 32
_EXAMPLE = "The first row names the columns, as in `name | cost`, and each further row is a piece."


@frozen
class Column:
    name: Word
    cells: tuple[Word, ...]

    @property
    def filled(self) -> list[Word]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @property
    def has_numbers(self) -> bool:
        return all(_ANY_NUMBER.fullmatch(cell.text) for cell in self.filled)

    @property
    def has_sentences(self) -> bool:
        texts = (cell.text for cell in self.filled)
        return any(len(t) > _LONGEST_NAME or (" " in t and t[-1] in ".!?") for t in texts)

    @property
    def has_truths(self) -> bool:
        return all(cell.text.lower() in TRUTHS for cell in self.filled)


@frozen
class FaceTable:
    columns: tuple[Column, ...]
    copies: tuple[int, ...]

    def small_print(self) -> set[str]:
        """The columns of sentences, if the others are enough to tell the rows apart."""

        def rows(columns: Iterable[Column]) -> int:
            cells = ([cell.text.lower() for cell in column.cells] for column in columns)
            return len(set(zip(*cells, strict=True)))

        wordy = {column.name.text for column in self.columns if column.has_sentences}
        others = (column for column in self.columns if column.name.text not in wordy)
        return wordy if rows(others) == rows(self.columns) else set()


def is_blank(cell: Word) -> bool:
    return cell.text.lower() in _BLANK


def as_name(text: str) -> str:
    """`Red Dragon` is `red_dragon`. A text without letters or digits gives nothing."""
    plain = re.sub("['’]", "", text.lower())
    kept = (c if c.isalnum() or unicodedata.category(c) in ("Mn", "Mc") else " " for c in plain)
    return "_".join("".join(kept).split()) if any(c.isalnum() for c in plain) else ""


def value_name(column: Column, cell: Word) -> str:
    """What could not be a name gets that of its column first, as in `rank_10`."""
    name = as_name(re.sub(r"^[-−](?=\d)", "minus ", cell.text))
    is_unfit = name[:1].isdigit() or name in (*RESERVED, "me", "true", "false")
    return f"{column.name.text}_{name}" if is_unfit else name


def number(cell: Word, faults: list[Diagnostic]) -> int:
    found = _WHOLE.fullmatch(cell.text)
    if not found:
        message = f"`{shortened(cell.text)}` is not a whole number."
        faults.append(
            Diagnostic("bad-table", message, cell.span, "Write it with digits only, as in `1200`.")
        )
        return 0
    size = whole(Word(found["digits"], cell.span))
    if size > limits.NUMBER:
        faults.append(
            Diagnostic("too-large", f"A number can be at most {limits.NUMBER:,}.", cell.span)
        )
    return size if found["sign"] in ("", "+") else -size


def read_table(written: Line, faults: list[Diagnostic]) -> FaceTable | None:
    """None for one that has been reported as wrong."""
    known = len(faults)
    found = [list(row.words) for row in written.body]
    if len(found) < 2:
        hint = f"{_EXAMPLE} A count ends in `each` or `shared`."
        faults.append(
            Diagnostic("bad-table", "This table has no rows under its heading.", written.span, hint)
        )
        return None
    heading, *body = found
    heading = heading[: max(place for place, title in enumerate(heading, 1) if title.text)]
    if len(body) > limits.FACES or len(heading) > limits.COLUMNS:
        message = f"A table can have at most {limits.FACES:,} rows and {limits.COLUMNS} columns."
        faults.append(Diagnostic("too-large", message, _span(heading)))
        return None
    for row in found:
        if len(faults) < known + _MOST_FAULTS:
            _check_row(row, heading, faults)
    columns = _columns(heading, body, faults) if len(faults) == known else {}
    counts = columns.pop("copies", None)
    for name in () if counts else _COUNTING:
        if name in columns and columns[name].has_numbers:
            title = columns[name].name.span
            message = f"`{title.text}` could say how many there are, or be printed on each."
            hint = "For how many, call the column `copies`. Otherwise give it another name."
            faults.append(Diagnostic("bad-table", message, title, hint))
    copies = tuple(_copies(cell, faults) for cell in counts.cells) if counts else (1,) * len(body)
    if len(faults) == known:
        _refuse_totals(body, faults)
        _check_size(len(columns), sum(copies), _span(heading), faults)
    return FaceTable(tuple(columns.values()), copies) if len(faults) == known else None


def _span(row: list[Word]) -> Span:
    return row[0].span.to(row[-1].span)


def _check_row(row: list[Word], heading: list[Word], faults: list[Diagnostic]) -> None:
    for cell in row:
        if cell.span.text.startswith('"') and cell.span.text.count('"') % 2:
            hint = 'End it with a `"`. A cell cannot go on in the next line.'
            faults.append(
                Diagnostic("unclosed-quote", "This quote is never closed.", cell.span, hint)
            )
            return
    is_long = any(cell.text for cell in row[len(heading) :])
    if is_long or len(row) < len(heading):
        message = f"This row has {counted(len(row), 'cell')}, but the heading has {len(heading)}."
        hint = "Write `-` in a cell that holds nothing."
        if is_long and len(heading) == 1:
            hint = f"{_EXAMPLE} Leave out any title above that."
        elif is_long:
            hint = 'Name every column. A cell with the dividing sign in it goes in "quotes".'
        faults.append(
            Diagnostic(
                "bad-table", message, _span(row), hint, (Label(_span(heading), "the heading"),)
            )
        )


def _columns(
    heading: list[Word], body: list[list[Word]], faults: list[Diagnostic]
) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    for place, title in enumerate(heading):
        column = Column(Word(as_name(title.text), title.span), tuple(row[place] for row in body))
        name = column.name.text
        if not title.text and not column.filled:
            continue
        if not name or name[0].isdigit() or name in RESERVED:
            message = f"`{shortened(title.text)}` cannot be the name of a column."
            message = message if title.text else "This column has no name."
            faults.append(Diagnostic("bad-table", message, title.span, _EXAMPLE))
        elif (first := columns.setdefault(name, column)) is not column:
            label = Label(first.name.span, "first here")
            faults.append(
                Diagnostic(
                    "duplicate-name", f"`{name}` stands here twice.", title.span, "", (label,)
                )
            )
    return columns


def _copies(cell: Word, faults: list[Diagnostic]) -> int:
    copies = number(cell, faults) if cell.text else 1
    if copies < 0:
        faults.append(Diagnostic("bad-table", "A row cannot have fewer than 0 copies.", cell.span))
    return copies


def _refuse_totals(body: list[list[Word]], faults: list[Diagnostic]) -> None:
    if len(body) > 1 and body[-1][0].text.lower().rstrip("s:") in ("total", "sum"):
        for cells in zip(*body, strict=False):
            *others, last = (number(cell, []) for cell in cells)
            if last and last == sum(others):
                message = "This row adds up the others, so it is no piece."
                faults.append(Diagnostic("bad-table", message, _span(body[-1]), "Leave it out."))
                return


def _check_size(columns: int, pieces: int, heading: Span, faults: list[Diagnostic]) -> None:
    if not columns:
        faults.append(
            Diagnostic("bad-table", "This table has no column but `copies`.", heading, _EXAMPLE)
        )
    elif not pieces:
        hint = "Give one of them a copy."
        faults.append(
            Diagnostic("bad-table", "Every row of this table has 0 copies.", heading, hint)
        )
