"""Says what is wrong with a line that does not parse, and mends it where the slip is plain."""

import unicodedata
from collections.abc import Iterator, Sequence

from rulelang.diagnostics import Diagnostic, Source, Span, listing, nearest
from rulelang.syntax.grammar import END, Stuck, expected_after, read
from rulelang.syntax.tokens import Token
from rulelang.syntax.tree import Line

_HOMES = {
    "clause": "inside a `rule`",
    "statement": "in a block of effects, such as the one under `on landing:`",
    "move_line": "inside a `move`",
    "board_line": "inside a `board`",
    "example_line": "inside an `example`",
    "legend_line": "under a board's `legend:`",
    "declaration": "at the left margin",
}
_KINDS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "TEXT": 'a sentence in "quotes"',
    "PLACE": "a tile such as `@c3`",
    END: END,
}
_SLIPS = {"=": ["=="], "==": ["="], "/": ["//"], "!": ["not"], "then": [":"], ";": [":", ","]}
_OPERATORS = frozenset([
    "+", "-", "*", "//", "%", "..", ".", "[", "(", "==", "!=", "<", "<=", ">", ">=",
    "and", "or", "not", "in", "is", "if",
])  # fmt: skip
_LOOK_BACK = 3


def explain(
    source: Source, tokens: Sequence[Token], start: str, stuck: Stuck
) -> tuple[Diagnostic, Line | None]:
    """The diagnostic, and the line as it was most likely meant, if that is clear."""
    for diagnostic, mended in _mendings(source, tokens, start, stuck):
        if isinstance(line := read(source, mended, start), Line):
            return diagnostic, line
    for home, place in _HOMES.items():
        if stuck.index <= 1 and isinstance(read(source, tokens, home), Line):
            span = Span(source, tokens[0].start, tokens[-1].end)
            hint = f"It belongs {place}. Check how far it is indented."
            return Diagnostic("misplaced-line", "This line cannot stand here.", span, hint), None
    return _unexpected(source, tokens, start, stuck), None


def _mendings(
    source: Source, tokens: Sequence[Token], start: str, stuck: Stuck
) -> Iterator[tuple[Diagnostic, list[Token]]]:
    at = stuck.index
    for index in dict.fromkeys([*range(at, max(at - _LOOK_BACK, -1), -1), 0]):
        for token in tokens[index : index + 1]:
            expected = stuck.expected if index == at else expected_after(tokens[:index], start)
            for meant in _meanings(token, expected):
                span = Span(source, token.start, token.end)
                message = f"`{token.text}` makes no sense here."
                kind = "NAME" if meant.isalpha() else "sign"
                yield (
                    Diagnostic("unknown-word", message, span, f"Did you mean `{meant}`?"),
                    [*tokens[:index], token._replace(kind=kind, text=meant), *tokens[index + 1 :]],
                )
    for sign in (":", ")", "]", ","):
        if at and sign in stuck.expected and (sign != "," or at < len(tokens)):
            end = tokens[at - 1].end
            message = f"A `{sign}` is missing after `{_short(tokens[at - 1])}`."
            yield (
                Diagnostic("missing-sign", message, Span(source, end, end), f"Add the `{sign}`."),
                [*tokens[:at], Token("sign", sign, end, end), *tokens[at:]],
            )


def _meanings(token: Token, expected: frozenset[str]) -> Iterator[str]:
    yield from _SLIPS.get(token.text, [])
    keywords = sorted(word for word in expected if word.isalpha() and word.islower())
    while token.kind == "NAME" and (keyword := nearest(token.text, keywords)):
        keywords.remove(keyword)
        yield keyword


def _unexpected(source: Source, tokens: Sequence[Token], start: str, stuck: Stuck) -> Diagnostic:
    wanted = _wanted(stuck.expected)
    if stuck.index == len(tokens):
        end = Span(source, tokens[-1].end, tokens[-1].end)
        return Diagnostic("syntax", "This line ends too soon.", end, f"Go on with {wanted}.")
    token = tokens[stuck.index]
    span = Span(source, token.start, token.end)
    if token.kind == "unclosed":
        return Diagnostic("unclosed-quote", "This quote is never closed.", span, 'End it with ".')
    if token.kind == "row":
        hint = "It belongs under a board's `map:`. Check how far it is indented."
        return Diagnostic("misplaced-line", "A map row cannot stand here.", span, hint)
    if token.kind == "stray" and len(token.text) == 1:
        name = unicodedata.name(token.text, f"U+{ord(token.text):04X}").lower()
        hint = 'Texts go in "double quotes".' if token.text in "'‘’`" else f"Here comes {wanted}."
        message = f"The character `{token.text}` ({name}) has no meaning here."
        return Diagnostic("stray-character", message, span, hint)
    keywords = expected_after([], start)
    if stuck.index == 0 or (stuck.index == 1 and start == "statement" and "=" in stuck.expected):
        words = [f"`{word}`" for word in sorted(keywords) if word.isalpha() and word.islower()]
        begins = listing(words, "or") if start not in ("condition", "legend_line") else wanted
        return Diagnostic(
            "syntax",
            f"A line here cannot begin with `{_short(tokens[0])}`.",
            Span(source, tokens[0].start, tokens[0].end),
            f"It can begin with {begins}.",
        )
    message = f"`{_short(token)}` makes no sense after `{_short(tokens[stuck.index - 1])}`."
    return Diagnostic("syntax", message, span, f"Here comes {wanted}.")


def _wanted(expected: frozenset[str]) -> str:
    if {"NUMBER", "NAME", "("} <= expected:
        return "a value, such as a number or a name"
    if {"+", "*"} <= expected:
        # After a value nearly anything can follow, and a long list helps nobody.
        return "an operator such as `+`, `==` or `and`, or what ends the value"
    words = sorted(expected - _OPERATORS) or sorted(expected)
    return listing([_KINDS.get(word, f"`{word}`") for word in words], "or")


def _short(token: Token) -> str:
    return token.text if len(token.text) <= 30 else f"{token.text[:28]}…"
