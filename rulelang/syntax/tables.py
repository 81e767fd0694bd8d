"""Finds the table under a `piece` line, and splits it into cells as a spreadsheet wrote them."""

import re
from collections.abc import Iterator, Sequence

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.syntax.grammar import expected_after, head_length
from rulelang.syntax.tokens import LINE, Token, words_of
from rulelang.syntax.tree import Line, Word

_SEPARATORS = ("|", "\t", ";", ",", "  ")
_QUOTED = r'"(?:[^"\n]|"")*+"|[„“”][^„“”\n]*+[“”]'
_COMMENT = re.compile(rf"{_QUOTED}|(?P<comment>(?<=\s)#(\s.*)?$)")
_RULED = re.compile(r"[-=:|+\s]*+")
"""As under the heading of a Markdown table."""
_OPERATORS = ("+", "-", "*", "=", "if", "else", "and", "or")


def table_after(text: str, head: Sequence[Token], indent: str) -> Token | None:
    """The whole table as one token, so that nothing in it is taken for the language."""
    words = [token for token in head if token.text not in ("replace", "secret")]
    if len(words) < 2 or (words[0].text, words[1].kind) != ("piece", "NAME"):
        return None
    below = LINE.finditer(text, text.find("\n", head[-1].end) + 1 or len(text))
    lines = (line for line in below if line[2][0] != "#")
    first = next(lines, None)
    if first is None or not _is_a_heading(head, indent, first):
        return None
    separator, end = _separator(first[2]), first.end()
    for line in lines:
        is_under = len(line[1]) > len(indent)
        goes_on = line.start() == end + 1 or _is_as_wide(line[2], first[2], separator)
        if not is_under and not (goes_on and _is_a_loose_row(line, separator)):
            break
        end = line.end()
    return Token("TABLE", text[first.start(2) : end], first.start(2), end)


def _is_a_heading(head: Sequence[Token], indent: str, line: re.Match[str]) -> bool:
    if indent or head[-1].text != ":":  # That is a slip, if this is plainly a table.
        return line[1] > indent and bool(re.match(r"[\w ]+[|;\t] *\w", line[2]))
    if not line[1] and not _is_a_loose_row(line, _separator(line[2])):
        return False
    return not _is_a_count(head, words_of(line.string, *line.span(2)))


def _is_a_count(head: Sequence[Token], below: Sequence[Token]) -> bool:
    """What follows the `:` may stand on the next line, and go on from there."""
    words = [token.text for token in below]
    return (
        (below[0].kind == "NUMBER" and "|" not in words)
        or " for each " in " ".join([*words, ""])
        or words[-1] in _OPERATORS
        or words.count("(") + words.count("[") > words.count(")") + words.count("]")
        or _is_a_declaration([*head, *below])
    )


def _is_a_loose_row(line: re.Match[str], separator: str) -> bool:
    """Pasting leaves rows at the left margin."""
    tokens = words_of(line.string, *line.span(2))
    return separator in line[2] and tokens[-1].text != ":" and not _is_a_declaration(tokens)


def _is_as_wide(row: str, heading: str, separator: str) -> bool:
    """After an empty row, a line must be plainly a row, and no declaration with a slip in it."""
    widths = {re.sub(_QUOTED, "x", line).count(separator) for line in (row, heading)}
    return len(widths) == 1 and row.partition(" ")[0] not in expected_after([], "declaration")


def _is_a_declaration(tokens: Sequence[Token]) -> bool:
    return len(tokens) <= limits.LINE and head_length(tokens, "declaration") > 0


def _separator(*lines: str) -> str:
    """That of the heading. If that has none, it may be a title, which the next line then shows."""
    bare = (re.sub(_QUOTED, "x", _uncommented(line)).strip() for line in lines)
    return next((sign for line in bare for sign in _SEPARATORS if sign in line), "|")


def _uncommented(line: str) -> str:
    comment = next((found for found in _COMMENT.finditer(line) if found["comment"]), None)
    return line[: comment.start()] if comment else line


def table_rows(table: Word) -> list[Line]:
    """The heading first. Those that hold nothing are left out."""
    text, start = table.span.source.text, table.span.start
    margin = text.rfind("\n", 0, start) + 1
    lines = [line for line in LINE.finditer(text, margin, table.span.end) if line[2][0] != "#"]
    if len(lines) > 1 and re.fullmatch(r'"?sep=."?\s*', lines[0][2]):  # A note for Excel.
        del lines[0]
    indent, separator = lines[0][1], _separator(*(line[2] for line in lines[:2]))
    is_framed = lines[0][2].startswith("|")
    found: list[Line] = []
    for line in lines:
        # A tab beyond the heading's indent follows an empty first cell.
        skips = separator == "\t" and line[1].startswith(indent)
        first = line.start() + len(indent) if skips else line.start(2)
        first += is_framed and line[2].startswith("|")
        written = _uncommented(text[first : line.end()]).rstrip()
        written = written.removesuffix("|") if is_framed else written
        span = Span(table.span.source, first, first + len(written))
        cells = list(_cells(span, separator))
        if any(cell.text for cell in cells) and not _RULED.fullmatch(written):
            if found and separator == "\t":  # Editors drop the tabs at the end of a line.
                gap = Word("", Span(span.source, span.end, span.end))
                cells += [gap] * (min(len(found[0].words), limits.COLUMNS) - len(cells))
            found.append(Line("row", span, tuple(cells)))
    return found


def _cells(row: Span, separator: str) -> Iterator[Word]:
    text, place = row.source.text, row.start
    sign = r"\s\s+" if separator == "  " else re.escape(separator)
    cell = re.compile(rf" *+(?:(?P<quoted>{_QUOTED}) *?|(?P<plain>.*?))(?P<after>{sign}|$)")
    while found := cell.match(text, place, row.end):
        start = found.start("quoted" if found["quoted"] else "plain")
        written = found["quoted"] or found["plain"].rstrip()
        value = written[1:-1].replace('""', '"') if found["quoted"] else written
        yield Word(" ".join(value.split()), Span(row.source, start, start + len(written)))
        if not found["after"]:
            return
        place = found.end()
