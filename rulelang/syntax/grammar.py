"""Reads the tokens of one line by grammar.lark. Lark's trees never leave this module."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import resources
from pathlib import Path

import lark
import platformdirs
from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import Source, Span, error
from rulelang.syntax.tokens import Token
from rulelang.syntax.tree import Expr, Line, Word

STARTS = (
    "declaration", "board_line", "legend_line", "move_line", "clause", "statement",
    "example_line", "condition",
)  # fmt: skip
RESERVED = frozenset(["and", "or", "not", "in", "is", "if", "else", "for", "while"])
END = "the end of the line"
_EXPRESSIONS = frozenset([
    "choose", "or", "and", "not", "compare", "range", "arithmetic", "minus", "field", "index",
    "number", "place", "name", "call", "list", "comprehension", "generator", "only", "until",
])  # fmt: skip
_OPERATORS = frozenset(["comparator", "adder", "multiplier"])
_RETRIES = 4

_Tree = lark.Tree[lark.Token]


@frozen
class Stuck:
    """Where a line stops making sense, and what could have stood there."""

    index: int
    expected: frozenset[str]
    """Keywords and signs as they are written, `NAME`, `NUMBER`, `TEXT`, `PLACE`, and `END`."""


def read(source: Source, tokens: Sequence[Token], start: str) -> Line | Stuck:
    """A word is tried as a keyword first, and as a name if the line then makes no sense."""
    result, doubles = _attempt(tokens, start, frozenset())
    for index in reversed(doubles[-_RETRIES:]):
        if isinstance(result, Stuck):
            retried, _ = _attempt(tokens, start, frozenset([index]))
            if not isinstance(retried, Stuck) or retried.index > result.index:
                result = retried
    if isinstance(result, Stuck):
        return result
    line = _line(result, source, 0)
    return evolve(line, span=Span(source, tokens[0].start, tokens[-1].end))


def expected_after(tokens: Sequence[Token], start: str) -> frozenset[str]:
    result, _ = _attempt([*tokens, Token("stray", "", 0, 0)], start, frozenset())
    assert isinstance(result, Stuck)
    return result.expected if result.index == len(tokens) else frozenset()


def _attempt(
    tokens: Sequence[Token], start: str, names: frozenset[int]
) -> tuple[_Tree | Stuck, list[int]]:
    """Parse with the words at `names` as names. Also gives the keywords that could be names."""
    parser = _parser().parse_interactive(start=start)
    terminals = _terminals()
    doubles: list[int] = []
    result = None
    for index, token in enumerate([*tokens, Token("$END", "", 0, 0)]):
        choices = parser.choices()
        kind = terminals.get(token.text, "") if token.kind in ("NAME", "sign") else token.kind
        if token.kind == "NAME" and token.text not in RESERVED:
            if kind not in choices or index in names:
                kind = "NAME"
            elif "NAME" in choices:
                doubles.append(index)
        try:
            result = parser.feed_token(
                lark.Token(kind, token.text, token.start, 1, 1, 1, 1, token.end)
            )
        except lark.UnexpectedToken:
            spelling = {name: text for text, name in terminals.items()} | {"$END": END}
            expected = (spelling.get(name, name) for name in choices if name.isupper())
            return Stuck(index, frozenset(expected)), doubles
    assert isinstance(result, lark.Tree)
    return result, doubles


def _line(tree: _Tree, source: Source, depth: int) -> Line:
    trees = [child for child in tree.children if isinstance(child, lark.Tree)]
    return Line(
        str(tree.data),
        _span(tree, source),
        _words(tree, source),
        tuple(_expr(child, source, depth) for child in trees if child.data in _EXPRESSIONS),
        tuple(_line(child, source, depth) for child in trees if child.data not in _EXPRESSIONS),
    )


def _expr(tree: _Tree, source: Source, depth: int) -> Expr:
    span = _span(tree, source)
    if depth > limits.NESTING:
        message = f"This is nested more than {limits.NESTING} deep, which is the limit."
        raise error("too-deep", message, span, "Give a part of it a name with `let`.")
    trees = [child for child in tree.children if isinstance(child, lark.Tree)]
    args = (_expr(child, source, depth + 1) for child in trees if child.data not in _OPERATORS)
    return Expr(str(tree.data), span, tuple(args), _words(tree, source))


def _words(tree: _Tree, source: Source) -> tuple[Word, ...]:
    words = []
    for child in tree.children:
        if isinstance(child, lark.Token):
            text = {"TEXT": child[1:-1], "PLACE": child[1:]}.get(child.type, str(child))
            words.append(Word(text, Span(source, child.start_pos or 0, child.end_pos or 0)))
        elif child.data in _OPERATORS:
            words.append(Word(" ".join(map(str, child.children)), _span(child, source)))
    return tuple(words)


def _span(tree: _Tree, source: Source) -> Span:
    return Span(source, tree.meta.start_pos, tree.meta.end_pos)


@cache
def _terminals() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


@cache
def _parser() -> lark.Lark:
    """Building the tables is slow, so they are kept in the user's own cache folder."""
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    stamp = hashlib.sha256(f"{grammar}{STARTS}{lark.__version__}{sys.version}".encode())
    path = platformdirs.user_cache_path("rulelang") / f"grammar-{stamp.hexdigest()[:16]}"
    # Unpickling a damaged file can raise anything, and building afresh mends it all.
    with contextlib.suppress(Exception), path.open("rb") as file:
        return lark.Lark.load(file)
    parser = lark.Lark(
        grammar, parser="lalr", lexer="basic", start=list(STARTS), propagate_positions=True
    )
    with contextlib.suppress(OSError):
        _save(parser, path)
    return parser


def _save(parser: lark.Lark, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        with draft.open("wb") as file:
            parser.save(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
