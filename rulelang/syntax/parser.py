"""From text to a syntax tree, reporting every line that is wrong and keeping the rest."""

from collections.abc import Iterator

from attrs import evolve

from rulelang.diagnostics import Diagnostic, RulesetError, Source, Span
from rulelang.syntax.grammar import END, Stuck, read
from rulelang.syntax.mistakes import explain
from rulelang.syntax.outline import Entry, outline
from rulelang.syntax.tree import File, Line, Word

_EFFECTS = ("procedure", "effect", "on", "given", "if", "elif", "else", "for", "while", "as")
_BLOCKS = {
    "board": "board_line",
    "amend_board": "board_line",
    "legend": "legend_line",
    "map": "row",
    "layout": "row",
    "move": "move_line",
    "amend_move": "move_line",
    "rule": "clause",
    "always": "condition",
    "example": "example_line",
} | dict.fromkeys(_EFFECTS, "statement")
_WHOLE = ("board", "amend_board", "move", "amend_move")
"""With a line missing, these would mislead the checks, so they are kept whole or not at all."""
_MOST_PROBLEMS = 50


def parse(source: Source, problems: list[Diagnostic]) -> File:
    parser = _Parser(source)
    try:
        lines = tuple(parser.block(outline(source, parser.problems), "declaration"))
    finally:
        problems += parser.problems
    return File(source, lines, frozenset(parser.doubtful))


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Diagnostic] = []
        self.doubtful: set[str] = set()

    def block(self, entries: list[Entry], start: str) -> Iterator[Line]:
        empty = None
        for entry in entries:
            known = len(self.problems)
            if known > _MOST_PROBLEMS:
                raise RulesetError
            lines = list(self._entry(entry, start))
            # A block that is empty because its line slipped out to here is one mistake, not two.
            if empty and len(self.problems) == known:
                self._empty(empty)
            empty = entry if lines and entry.tokens[-1].text == ":" and not entry.block else None
            yield from lines
        if empty:
            self._empty(empty)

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
        if line.verb not in _BLOCKS:
            yield from _one_by_one(line)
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
        if line.verb in _WHOLE and len(self.problems) > known:
            self._doubt(entry)
        else:
            yield evolve(line, body=body, end=entry.end)

    def _line(self, entry: Entry, start: str) -> Line | None:
        tokens = entry.tokens
        try:
            result = read(self.source, tokens, start)
            if isinstance(result, Stuck) and self._has_block_inline(entry, result):
                entry.tokens = tokens[: result.index]
                entry.block = [Entry(entry.indent, tokens[result.index :], entry.block)]
                result = read(self.source, entry.tokens, start)
            elif isinstance(result, Stuck) and self._has_value_below(entry, result):
                tokens = entry.tokens = tokens + entry.block[0].tokens
                entry.block = entry.block[0].block + entry.block[1:]
                result = read(self.source, tokens, start)
            if isinstance(result, Line):
                return result
            problem, line = explain(self.source, tokens, start, result)
        except RulesetError as failure:
            problem, line = failure.diagnostics[0], None
        self.problems.append(problem)
        return line

    @staticmethod
    def _has_block_inline(entry: Entry, stuck: Stuck) -> bool:
        """As in `on turn: play walk`."""
        return END in stuck.expected and entry.tokens[stuck.index - 1].text == ":"

    @staticmethod
    def _has_value_below(entry: Entry, stuck: Stuck) -> bool:
        """A long sentence may leave no room for what follows its `:`."""
        return (
            stuck.index == len(entry.tokens) and entry.tokens[-1].text == ":" and any(entry.block)
        )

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
        words = [token.text for token in entry.tokens[:2] if token.text != "replace"]
        if start == "declaration" or words[:1] == ["let"]:
            self._doubt(entry)
        if words and words[0] in _BLOCKS:
            list(self.block(entry.block, _BLOCKS[words[0]]))

    def _doubt(self, entry: Entry) -> None:
        self.doubtful.update(token.text for token in entry.tokens if token.kind == "NAME")
        for inner in entry.block:
            if inner.tokens[0].text in ("layout", "with"):
                self._doubt(inner)

    def _empty(self, entry: Entry) -> None:
        message = "Nothing is indented under this line."
        hint = "After a `:`, indent the lines that belong to it."
        self.problems.append(Diagnostic("empty-block", message, entry.span(self.source), hint))

    def _too_far(self, entry: Entry, above: Line) -> None:
        message = f"This line is indented, but line {above.span.line} opens no block."
        hint = "Line it up with the line above."
        self.problems.append(Diagnostic("bad-indent", message, entry.span(self.source), hint))


def _one_by_one(line: Line) -> Iterator[Line]:
    """`item star "★", heart "♥": 1` declares two things, each with its glyph and sentence."""
    shown = line.all("shown")
    if not shown:
        yield line
    for thing in shown:
        name, *texts = thing.words
        parts = [part for part in line.parts if part.verb != "shown"]
        for text in texts:
            glyph = text is texts[0] and (len(texts) == 2 or len(text.text) <= 2 or _sign(text))
            parts.append(Line("glyph" if glyph else "sentence", text.span, (text,)))
        yield evolve(line, words=(name,), parts=tuple(parts))


def _sign(text: Word) -> bool:
    return not any(character.isalnum() or character == " " for character in text.text)
