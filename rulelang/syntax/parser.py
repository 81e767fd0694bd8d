"""From text to a syntax tree, reporting every line that is wrong and keeping the rest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from rulelang import limits
from rulelang.diagnostics import Diagnostic, RulesetError, Source, Span, error, too_many
from rulelang.syntax.grammar import head_length, read
from rulelang.syntax.indentation import realign, without_echoes
from rulelang.syntax.mistakes import explain
from rulelang.syntax.outline import Entry, Row, outline, read_rows, too_deep
from rulelang.syntax.sayings import holes
from rulelang.syntax.tables import table_rows
from rulelang.syntax.tokens import Token
from rulelang.syntax.tree import File, Line, Word

_EFFECTS = (
    "procedure", "effect", "on", "given", "card", "if", "elif", "else", "for", "while", "as", "may",
)  # fmt: skip
_BLOCKS = {
    "board": "board_line",
    "amend_board": "board_line",
    "legend": "legend_line",
    "map": "row",
    "layout": "row",
    "move": "move_line",
    "amend_move": "move_line",
    "deck": "card_line",
    "amend_deck": "card_line",
    "rule": "clause",
    "always": "condition",
    "example": "example_line",
} | dict.fromkeys(_EFFECTS, "statement")
_WHOLE = ("board", "amend_board", "move", "amend_move", "deck", "amend_deck")
"""With a line missing, these would mislead the checks, so they are kept whole or not at all."""
_SINGLE = (
    "sentence", "glyph", "called", "coloured", "quietly", "each", "whose", "beside", "own",
    "initial", "most", "copies", "age", "minutes", "face_up", "face_down",
)  # fmt: skip
"""Parts that may come in any order, but each only once."""


class _Reading(NamedTuple):
    """What some tokens say."""

    line: Line | None
    tokens: list[Token]
    """As they were meant."""
    length: int
    """How many of them the line takes. The others are its block."""
    problem: Diagnostic | None = None
    is_unfinished: bool = False


def parse(source: Source, problems: list[Diagnostic]) -> File:
    rows = read_rows(source)
    readings: dict[tuple[int, int, str], _Reading] = {}

    def trial(some: Sequence[Row]) -> tuple[list[Diagnostic], list[Span]]:
        tried = _Parser(source, some, readings)
        return tried.problems, tried.unread

    parser = _Parser(source, rows, readings)
    if slips := realign(source, rows, parser.problems, trial):
        parser = _Parser(source, rows, readings)
    problems += [*slips, *without_echoes(rows, parser.problems)]
    if parser.gave_up:
        raise RulesetError(too_many())
    return File(source, parser.lines, frozenset(parser.doubtful), tuple(parser.guessed))


def last_line(source: Source) -> tuple[list[Token], str]:
    """The tokens of the last line that can be reached, and the start rule that reads them."""
    return _Parser(source, read_rows(source), {}).last


class _Parser:
    def __init__(
        self, source: Source, rows: Sequence[Row], readings: dict[tuple[int, int, str], _Reading]
    ) -> None:
        self.source = source
        self.readings = readings
        self.problems: list[Diagnostic] = []
        self.doubtful: set[str] = set()
        self.guessed: list[Span] = []
        self.unread: list[Span] = []
        self.gave_up = False
        self.depth = 0
        self.last: tuple[list[Token], str] = [], "declaration"
        self.lines = tuple(self.block(outline(source, rows, self.problems), "declaration"))

    def block(self, entries: list[Entry], start: str) -> Iterator[Line]:
        empty = None
        self.depth += 1
        for entry in entries:
            known = len(self.problems)
            if known >= limits.ERRORS:
                self.gave_up = True
                del self.problems[limits.ERRORS :]
                break
            if self.depth > limits.NESTING:
                raise too_deep(entry.span(self.source))
            lines = list(self._entry(entry, start))
            # A block that is empty because its line slipped out to here is one mistake, not two.
            is_sound = len(self.problems) == known
            if empty and is_sound:
                self._empty(empty)
            is_read = lines[0].verb != "lost" if lines else is_sound
            empty = entry if is_read and self._lacks_block(entry) else None
            yield from lines
        if empty:
            self._empty(empty)
        self.depth -= 1

    def _entry(self, entry: Entry, start: str) -> Iterator[Line]:
        known = len(self.problems)
        line = self._row(entry) if start == "row" else self._line(entry, start)
        mended = len(self.problems) > known
        if line is None:
            self._lost(entry, start)
            if start == "statement":
                yield Line("lost", entry.span(self.source))  # An `else` may belong to it.
            return
        if line.verb == "replace":
            line = evolve(
                line.parts[0],
                span=line.span,
                parts=(*line.parts[0].parts, Line("replace", line.span)),
            )
        if line.verb not in _BLOCKS or (line.verb == "deck" and line.values):
            yield from (_key_by_key if line.verb == "key" else _one_by_one)(line)
            if entry.block:
                self._too_far(entry.block[0], line)
                yield from self.block(entry.block, start)
            return
        if entry.block and entry.tokens[-1].text != ":" and not mended:
            end = Span(self.source, line.span.end, line.span.end)
            message = "A `:` is missing at the end of this line."
            self.problems.append(Diagnostic("missing-sign", message, end, "Add the `:`."))
        known = len(self.problems)
        body = tuple(self.block(entry.block, _BLOCKS[line.verb]))
        if line.verb in _WHOLE and (len(self.problems) > known or self._lacks_block(entry)):
            self._doubt(entry)
        else:
            yield evolve(line, body=body, end=entry.end)

    def _line(self, entry: Entry, start: str) -> Line | None:
        if self._has_value_below(entry, start):
            entry.tokens = entry.tokens + entry.block[0].tokens
            entry.block = entry.block[0].block + entry.block[1:]
        self.last = entry.tokens, start
        reading = self._read(entry.tokens, start)
        if reading.problem:
            self.problems.append(reading.problem)
            self.guessed.append(entry.span(self.source))
        entry.tokens = reading.tokens[: reading.length]
        if inline := reading.tokens[reading.length :]:
            entry.block = [Entry(entry.indent, inline, entry.block)]
        return reading.line

    def _has_value_below(self, entry: Entry, start: str) -> bool:
        """A long sentence may leave no room for what follows its `:`."""
        if entry.tokens[-1].text != ":" or not entry.block:
            return False
        if _verb(entry) != "deck":
            return self._read(entry.tokens, start).is_unfinished
        joined = entry.tokens + entry.block[0].tokens
        if len(joined) <= limits.LINE and head_length(joined, start) == len(joined):
            return True
        return not _has_cards(entry) and not self._read(entry.tokens, start).problem

    def _read(self, tokens: list[Token], start: str) -> _Reading:
        key = tokens[0].start, tokens[-1].end, start
        if key not in self.readings:
            try:
                self.readings[key] = _reading(self.source, tokens, start)
            except RulesetError as failure:
                self.readings[key] = _Reading(None, tokens, len(tokens), failure.diagnostics[0])
        return self.readings[key]

    @staticmethod
    def _lacks_block(entry: Entry) -> bool:
        """A move or a board may be left empty, as when its lines are comments for now."""
        may_be_empty = _verb(entry, "amend") in ("move", "board")
        return entry.tokens[-1].text == ":" and not entry.block and not may_be_empty

    def _row(self, entry: Entry) -> Line | None:
        span = entry.span(self.source)
        if entry.tokens[0].kind != "row":
            message = "This line is part of a map, so it must begin with `|`."
            self.problems.append(Diagnostic("syntax", message, span, "Write a row as `| . . .`"))
            return None
        cells = (Word(t.text, Span(self.source, t.start, t.end)) for t in entry.tokens[1:])
        return Line("row", span, tuple(cells))

    def _lost(self, entry: Entry, start: str) -> None:
        """A line made no sense. Its block can still be read for mistakes of its own."""
        words, verb = [token.text for token in entry.tokens[:2]], _verb(entry)
        if start == "declaration" or "let" in words or head_length(entry.tokens, "declaration"):
            self._doubt(entry)
        if verb in _BLOCKS and (verb != "deck" or _has_cards(entry)):
            list(self.block(entry.block, _BLOCKS[verb]))
        elif entry.block:
            self.unread.append(Span(self.source, entry.block[0].tokens[0].start, entry.end))

    def _doubt(self, entry: Entry) -> None:
        self.doubtful.update(token.text for token in entry.tokens if token.kind == "NAME")
        if entry.tokens[-1].kind == "TABLE":
            self.doubtful.update(re.findall(r"\w+", entry.tokens[-1].text.lower()))
        for inner in entry.block:
            if inner.block or inner.tokens[0].text == "with" or _has_cards(entry):
                self._doubt(inner)

    def _empty(self, entry: Entry) -> None:
        message = "Nothing is indented under this line."
        hint = "After a `:`, indent the lines that belong to it."
        self.problems.append(Diagnostic("empty-block", message, entry.span(self.source), hint))

    def _too_far(self, entry: Entry, above: Line) -> None:
        message = f"This line is indented, but line {above.span.line} opens no block."
        hint = "Line it up with the line above."
        self.problems.append(Diagnostic("bad-indent", message, entry.span(self.source), hint))


def _verb(entry: Entry, *before: str) -> str:
    words = (token.text for token in entry.tokens)
    return next((word for word in words if word not in ("replace", "secret", *before)), "")


def _has_cards(entry: Entry) -> bool:
    """Whether its block is meant as cards, and not as a list of faces."""
    beginnings = ([token.kind for token in inner.tokens[:2]] for inner in entry.block)
    is_deck = "deck" in (_verb(entry), *(token.text for token in entry.tokens[:2]))
    return is_deck and any(kinds in (["NAME", "NAME"], ["NAME", "TEXT"]) for kinds in beginnings)


def _reading(source: Source, tokens: list[Token], start: str) -> _Reading:
    if len(tokens) > limits.LINE:
        message = f"A line can have at most {limits.LINE:,} words and signs."
        raise error("too-large", message, Span(source, tokens[0].start, tokens[-1].end))
    result = read(source, tokens, start)
    if isinstance(result, Line):
        return _Reading(_with_rows(_completed(result), tokens), tokens, len(tokens))
    problem = None
    if not (length := head_length(tokens, start)):
        problem, mended = explain(source, tokens, start, result.index)
        if mended is None:
            return _Reading(None, tokens, len(tokens), problem, result.index == len(tokens))
        tokens, length = mended, head_length(mended, start)
    line = read(source, tokens[:length], start)
    assert isinstance(line, Line)
    return _Reading(
        _with_rows(line if problem else _completed(line), tokens), tokens, length, problem
    )


def _completed(line: Line) -> Line:
    """Does what the grammar leaves out, so that it can be lenient about order."""
    for inner in line.walk():
        texts = {"about": inner.words[1:], "shown": inner.words[3:]}.get(inner.verb, ())
        labels = (part.verb for part in inner.parts if part.verb in _SINGLE)
        twice = [part for label in dict.fromkeys(labels) for part in inner.all(label)[1:]]
        for span in (*(text.span for text in texts), *(part.span for part in twice)):
            raise error("spare-word", "This line has such a part already.", span, "Leave one out.")
    return evolve(line, values=tuple(holes(line.name))) if line.verb == "say" else line


def _with_rows(line: Line, tokens: Sequence[Token]) -> Line:
    if tokens[-1].kind != "TABLE":
        return line
    if line.verb == "table":
        return Line(line.verb, line.span, body=tuple(table_rows(line.name)))
    return evolve(line, parts=tuple(_with_rows(part, tokens) for part in line.parts))


def _one_by_one(line: Line) -> Iterator[Line]:
    """`item star "★", heart "♥": 1` declares two things, each with its glyph and sentence."""
    shown = line.all("shown")
    if not shown:
        yield line
    for thing in shown:
        name, *texts = thing.words
        parts = [part for part in line.parts if part.verb != "shown"] + list(thing.parts)
        for text in texts:
            glyph = text is texts[0] and (len(texts) == 2 or is_glyph(text))
            parts.append(Line("glyph" if glyph else "sentence", text.span, (text,)))
        yield evolve(line, words=(name,), parts=tuple(parts))


def _key_by_key(line: Line) -> Iterator[Line]:
    """Several keys of a legend can share a line too."""
    ends = [key.span.start for key in line.words[1:]] + [line.span.end]
    for key, end in zip(line.words, ends, strict=True):
        marks = tuple(mark for mark in line.parts if key.span.start < mark.span.start < end)
        yield evolve(line, span=key.span.to(marks[-1].span), words=(key,), parts=marks)


def is_glyph(text: Word) -> bool:
    """Whether a text is too short for a sentence, or has no letters."""
    return len(text.text) <= 2 or not any(c.isalnum() or c == " " for c in text.text)
