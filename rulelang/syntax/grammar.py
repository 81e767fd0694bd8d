"""Reads the tokens of one line by grammar.lark. Lark's trees never leave this module."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import resources
from itertools import islice
from typing import Any

import lark
from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import Source, Span, error
from rulelang.syntax.parser_cache import cached_parser
from rulelang.syntax.tokens import Token
from rulelang.syntax.tree import Line, ParsedExpr, Word

STARTS = (
    "declaration", "board_line", "legend_line", "move_line", "clause", "statement",
    "example_line", "condition", "card_line",
)  # fmt: skip
RESERVED = frozenset(["and", "or", "not", "in", "is", "if", "else", "for", "while"])
END = "the end of the line"
_EXPRESSIONS = frozenset([
    "choose", "or", "and", "not", "compare", "range", "arithmetic", "minus", "field", "index",
    "number", "place", "name", "call", "list", "comprehension", "generator", "only", "until",
])  # fmt: skip
_OPERATORS = frozenset(["comparator", "adder", "multiplier"])
_ATTEMPTS = 24
_LONGEST_REMEMBERED = 200
_ASK = Token("ask", "", 0, 0)
"""Stands where the caller wants to know what can come next."""

_Tree = lark.Tree[lark.Token]
_Spelling = tuple[tuple[str, str], ...]
"""The kind and the text of each token."""


@frozen
class Stuck:
    """Where a line stops making sense."""

    index: int
    expected: frozenset[str] = frozenset()


def read(source: Source, tokens: Sequence[Token], start: str) -> Line | Stuck:
    result = _parse(tokens, start)
    if isinstance(result, Stuck):
        return result
    line = _Builder(source, tokens).line(result)
    return evolve(line, span=Span(source, tokens[0].start, tokens[-1].end))


def head_length(tokens: Sequence[Token], start: str) -> int:
    """How many tokens make a line: all, those before a block as in `on turn: roll d`, or none."""
    result = _parse(tokens, start)
    if not isinstance(result, Stuck):
        return len(tokens)
    head = tokens[: result.index]
    is_head = head and head[-1].text == ":" and not isinstance(_parse(head, start), Stuck)
    return len(head) if is_head else 0


def expected_after(tokens: Sequence[Token], start: str) -> frozenset[str]:
    """Keywords and signs as they are written, `NAME`, `NUMBER`, `TEXT`, `PLACE`, and `END`."""
    result = _parse([*tokens, _ASK], start)
    assert isinstance(result, Stuck)
    return result.expected


def keywords() -> frozenset[str]:
    return frozenset(word for word in _terminals() if word.isalpha())


def _parse(tokens: Sequence[Token], start: str) -> _Tree | Stuck:
    spelling = tuple((token.kind, token.text) for token in tokens)
    return (_remembered if len(tokens) <= _LONGEST_REMEMBERED else _search)(spelling, start)


@lru_cache(maxsize=2**14)
def _remembered(spelling: _Spelling, start: str) -> _Tree | Stuck:
    """Most of a load is spent here, and variants and an editor's keystrokes repeat most lines."""
    return _search(spelling, start)


def _search(spelling: _Spelling, start: str) -> _Tree | Stuck:
    """A word is tried as a keyword first, and as a name if the line then makes no sense."""
    furthest = Stuck(-1)
    choices: list[tuple[int, ...]] = [()]
    for names in islice(choices, _ATTEMPTS):
        result, doubles = _attempt(spelling, start, names)
        if not isinstance(result, Stuck) or result.expected:
            return result
        furthest = max(furthest, result, key=lambda stuck: stuck.index)
        choices += [(*names, n) for n in reversed(doubles) if not names or n > names[-1]]
    return furthest


def _attempt(
    spelling: _Spelling, start: str, names: tuple[int, ...]
) -> tuple[_Tree | Stuck, list[int]]:
    """Parse with the words at `names` as names. Also gives the keywords that could be names."""
    parser: Any = _parser().parse_interactive(start=start)
    terminals = _terminals()
    doubles: list[int] = []
    result = None
    for index, (sort, text) in enumerate([*spelling, ("$END", "")]):
        if sort == _ASK.kind:
            written = {name: word for word, name in terminals.items()} | {"$END": END}
            return Stuck(index, frozenset(written.get(n, n) for n in parser.accepts())), doubles
        kind = terminals.get(text, "") if sort in ("NAME", "sign") else sort
        if sort == "NAME" and text not in RESERVED:
            choices = parser.choices()
            if kind not in choices or index in names:
                kind = "NAME"
            elif "NAME" in choices:
                doubles.append(index)
        try:
            result = parser.feed_token(lark.Token(kind, text, index, 1, 1, 1, 1, index))
        except lark.UnexpectedToken:
            return Stuck(index), doubles
    assert isinstance(result, lark.Tree)
    return result, doubles


@frozen
class _Builder:
    """Lark's places are the numbers of tokens, so that a tree holds wherever its line stands."""

    source: Source
    tokens: Sequence[Token]

    def line(self, tree: _Tree) -> Line:
        trees = [child for child in tree.children if isinstance(child, lark.Tree)]
        return Line(
            str(tree.data),
            self._span(tree),
            self._words(tree),
            tuple(self._expr(child, 0) for child in trees if child.data in _EXPRESSIONS),
            tuple(self.line(child) for child in trees if child.data not in _EXPRESSIONS),
        )

    def _expr(self, tree: _Tree, depth: int) -> ParsedExpr:
        span = self._span(tree)
        if depth > limits.NESTING:
            message = f"This is nested more than {limits.NESTING} deep, which is the limit."
            raise error("too-deep", message, span, "Give a part of it a name with `let`.")
        trees = [child for child in tree.children if isinstance(child, lark.Tree)]
        args = (self._expr(child, depth + 1) for child in trees if child.data not in _OPERATORS)
        return ParsedExpr(str(tree.data), span, tuple(args), self._words(tree))

    def _words(self, tree: _Tree) -> tuple[Word, ...]:
        words = []
        for child in tree.children:
            if isinstance(child, lark.Token):
                text = {"TEXT": child[1:-1], "PLACE": child[1:]}.get(child.type, str(child))
                token = self.tokens[child.start_pos or 0]
                words.append(Word(text, Span(self.source, token.start, token.end)))
            elif child.data in _OPERATORS:
                words.append(Word(" ".join(map(str, child.children)), self._span(child)))
        return tuple(words)

    def _span(self, tree: _Tree) -> Span:
        first, last = self.tokens[tree.meta.start_pos], self.tokens[tree.meta.end_pos]
        return Span(self.source, first.start, last.end)


@cache
def _terminals() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


@cache
def _parser() -> lark.Lark:
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return cached_parser(grammar, STARTS)
