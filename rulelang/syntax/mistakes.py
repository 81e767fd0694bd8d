"""Says what is wrong with a line that does not parse, and mends it where the slip is plain."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from attrs import evolve

from rulelang.diagnostics import Diagnostic, Source, Span, listing, nearest, shortened
from rulelang.syntax.grammar import END, RESERVED, expected_after, head_length
from rulelang.syntax.habits import form, habit
from rulelang.syntax.tokens import Token

_HOMES = {
    "clause": "inside a `rule`",
    "board_line": "inside a `board`",
    "statement": "in a block of effects, such as the one under `on landing:`",
    "move_line": "inside a `move`",
    "card_line": "inside a `deck`",
    "example_line": "inside an `example`",
    "legend_line": "under a board's `legend:`",
    "declaration": "at the left margin",
}
UNDER_GIVEN = "It belongs right under an example's `given:`."
_KINDS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "TEXT": 'a text in "quotes"',
    "PLACE": "a tile such as `@c3`",
    "TABLE": "a table",
    END: END,
}
_SLIPS = {
    "=": ["==", ":"], "==": ["="], "/": ["//"], "!": ["not"], ";": [":", ","], ":": ["="],
    "-": [".."], "–": ["..", "-"], "−": ["-"], "…": [".."], "×": ["*"], "≠": ["!="], "≤": ["<="],
    "≥": [">="], "&": ["and"], "&&": ["and"], "||": ["or"], "=>": [">="], "=<": ["<="],
    "<>": ["!="], "...": [".."], "else if": ["elif"], "then": [":"], "when": ["if", "on"],
    "to": ["=", "..", "on"], "delete": ["remove"], "extend": ["extends"],
    "max": ["most"], "min": ["least", "minutes"], "times": ["copies"],
    "into": ["on"], "onto": ["on"],
}  # fmt: skip
"""What people write, from habit or by a word processor's doing, and what they may mean."""
_OPERATORS = frozenset([
    "+", "-", "*", "//", "%", "..", ".", "[", "(", "==", "!=", "<", "<=", ">", ">=",
    "and", "or", "not", "in", "is", "if",
])  # fmt: skip
_LOOKS = frozenset(["called", "coloured", "colored", "quietly"])
"""These can follow almost any name, so to offer them would only distract."""
_NAMING = ("rule", "always", "move", "remove", "let", "var", "option", "set", "do", "card")
_LOOK_BACK = 3
_LONGEST_MENDED = 300

_Mending = tuple[Diagnostic, list[Token]]


def explain(
    source: Source, tokens: Sequence[Token], start: str, at: int, *, alone: bool = False
) -> tuple[Diagnostic, list[Token] | None]:
    """For a line that is stuck at a token, the diagnostic, and what was meant if that is clear.

    Tokens that are `alone` stand within a text, so they are no line that could belong elsewhere.
    """
    mistake = _Mistake(source, list(tokens), start, at)
    text = source.text[tokens[0].start : tokens[-1].end][:_LONGEST_MENDED]
    if advice := habit(text, start):
        return mistake.unexpected(advice), None
    if len(tokens) > _LONGEST_MENDED or (at == len(tokens) and tokens[-1].text == ":"):
        return mistake.unexpected(), None
    if problem := mistake.trailing_condition():
        return problem, None
    # Any card could be mended into a board.
    if tokens[0].text == "card" and not alone and (problem := mistake.misplaced()):
        return problem, None
    mendings = list(mistake.mendings())
    for diagnostic, mended in mendings:
        if _fits(mended, start):
            return diagnostic, mended
    if problem := (not alone and mistake.misplaced()) or mistake.missing_word():
        return problem, None
    # `lose turn` is a statement that the language lacks, and not an assignment.
    signs = () if start == "statement" and at == 1 else ("=", ",")
    for diagnostic, mended in mistake.missing_sign(*signs):
        if _fits(mended, start):
            return diagnostic, mended
    # The line may hold a second mistake, or go on below.
    for diagnostic, mended in mendings:
        if diagnostic.code == "unknown-word" and expected_after(mended[: at + 2], start):
            return diagnostic, None
    return mistake.unexpected(form(text, start)), None


def _fits(tokens: Sequence[Token], start: str) -> bool:
    """Whether the tokens make a line, with any block that stands on the same line."""
    length = head_length(tokens, start)
    block = tokens[length:]
    inner = ("statement", "clause", "condition")
    return bool(length) and (not block or any(head_length(block, kind) for kind in inner))


class _Mistake:
    def __init__(self, source: Source, tokens: list[Token], start: str, at: int) -> None:
        self.source = source
        self.tokens = tokens
        self.start = start
        self.at = at
        self.expected = expected_after(tokens[:at], start)

    def trailing_condition(self) -> Diagnostic | None:
        """As in `discard m if m is king`."""
        tokens = self.tokens
        for place, token in enumerate(tokens if self.start == "statement" else ()):
            if place and token.text == "if" and head_length(tokens[:place], self.start) == place:
                test = tokens[place + 1 : -1 if tokens[-1].text == ":" else None]
                if test and head_length(test, "condition") and tokens[place - 1].text != ":":
                    effect = shortened(self._span(0, place).text)
                    condition = shortened(self._span(place + 1, place + 1 + len(test)).text)
                    hint = f"Write `if {condition}: {effect}`."
                    message = "An `if` comes before what it limits."
                    return Diagnostic("syntax", message, self._span(place, len(tokens)), hint)
        return None

    def mendings(self) -> Iterator[_Mending]:
        """Likeliest first."""
        yield from self._slips()
        yield from self._misspellings()
        yield from self._spare_kind()
        yield from self._doubled()
        yield from self._split_name()
        yield from self.missing_sign(":")
        yield from self._missing_end()

    def misplaced(self) -> Diagnostic | None:
        for home, place in _HOMES.items():
            if home != self.start and head_length(self.tokens, home):
                word = self.tokens[0].text
                is_position = word == "only" or (word, self.start) == ("map", "example_line")
                hint = UNDER_GIVEN if is_position else f"It belongs {place}."
                span = self._span(0, len(self.tokens))
                return Diagnostic("misplaced-line", "This line cannot stand here.", span, hint)
        return None

    def missing_word(self) -> Diagnostic | None:
        at, tokens = self.at, self.tokens
        if not 0 < at < len(tokens) or tokens[at].kind not in ("NAME", "NUMBER", "PLACE"):
            return None
        fits = [
            f"`{word}`"
            for word in _keywords(self.expected - _OPERATORS - _LOOKS | self.expected & {"if"})
            if _fits(self._with(at, at, word), self.start)
        ]
        if not fits:
            return None
        message = f"A word is missing before `{shortened(tokens[at].text)}`."
        hint = f"Add {listing(fits, 'or')}."
        return Diagnostic("missing-word", message, self._span(at, at + 1), hint)

    def unexpected(self, advice: str = "") -> Diagnostic:
        at, tokens = self.at, self.tokens
        wanted = _wanted(self.expected)
        if at == len(tokens):
            if (bracket := self._open_bracket()) and self.expected & {")", "]"}:
                return bracket
            hint = advice or f"Go on with {wanted}."
            return Diagnostic("syntax", "This line ends too soon.", self._gap(), hint)
        if unreadable := _unreadable(tokens[at], self._span(at, at + 1)):
            is_glyph = unicodedata.category(tokens[at].text[0]) == "So"
            return evolve(unreadable, hint=advice) if advice and is_glyph else unreadable
        if at == 0 or (at == 1 and self.start == "statement" and "=" in self.expected):
            words = [f"`{word}`" for word in _keywords(expected_after([], self.start))]
            begins = wanted if self.start in ("condition", "legend_line") else listing(words, "or")
            message = f"A line here cannot begin with `{shortened(tokens[0].text)}`."
            hint = advice or f"It can begin with {begins}."
            return Diagnostic("syntax", message, self._span(0, 1), hint)
        if tokens[at].kind == "TABLE":
            hint = "End the line above it with its `:`. A column `copies` says how many there are."
            span = self._span(at - 1, at)
            return Diagnostic("syntax", "A piece has a count or a table, not both.", span, hint)
        before, word = (shortened(token.text) for token in tokens[at - 1 : at + 1])
        if word in RESERVED and "NAME" in self.expected and "NUMBER" not in self.expected:
            advice = advice or f"The line needs {wanted} here, and `{word}` cannot be a name."
        usual = "The line should end here." if wanted == END else f"The line needs {wanted} here."
        hint = advice or usual
        message = f"`{word}` makes no sense after `{before}`."
        return Diagnostic("syntax", message, self._span(at, at + 1), hint)

    def _slips(self) -> Iterator[_Mending]:
        at = self.at
        for first, last in ((at, at + 2), (at - 1, at + 1), (at, at + 1), (0, 1)):
            if first >= 0 and last <= len(self.tokens):
                for meant in _SLIPS.get(self._span(first, last).text, []):
                    yield self._instead(first, last, meant)

    def _misspellings(self) -> Iterator[_Mending]:
        """A slip is rare, so the word that the file uses least is tried first."""
        near = {0, *range(max(self.at - _LOOK_BACK + 1, 0), min(self.at + 1, len(self.tokens)))}
        words = {n: self.tokens[n].text for n in near if self.tokens[n].kind == "NAME"}
        for place in sorted(words, key=lambda n: (self.source.text.count(words[n]), n)):
            keywords = _keywords(expected_after(self.tokens[:place], self.start))
            keywords.sort(key=lambda keyword: keyword == "colored")  # The manual's spelling first.
            while words[place] not in RESERVED and (keyword := nearest(words[place], keywords)):
                keywords.remove(keyword)
                yield self._instead(place, place + 1, keyword)

    def _spare_kind(self) -> Iterator[_Mending]:
        """As in `remove rule pushing`."""
        words = [token.text for token in self.tokens[:3]]
        kinds = expected_after([], "declaration")
        if len(words) == 3 and words[0] in ("remove", "set") and words[1] in kinds:
            message = f"`{words[0]}` needs only the name."
            hint = f"Leave out `{words[1]}`."
            mended = [self.tokens[0], *self.tokens[2:]]
            yield Diagnostic("spare-word", message, self._span(1, 2), hint), mended

    def _doubled(self) -> Iterator[_Mending]:
        at, tokens = self.at, self.tokens
        if 0 < at < len(tokens) and tokens[at - 1].text == tokens[at].text:
            message = f"`{shortened(tokens[at].text)}` stands here twice."
            problem = Diagnostic("spare-word", message, self._span(at, at + 1), "Leave one out.")
            yield problem, [*tokens[:at], *tokens[at + 1 :]]

    def _split_name(self) -> Iterator[_Mending]:
        """As in `rule no pushing` and `rule no-pushing`."""
        first, tokens = self.at - 1, self.tokens
        if first < 1 or tokens[first - 1].text not in _NAMING:
            return
        last = first
        while last < len(tokens) and (tokens[last].kind == "NAME" or tokens[last].text == "-"):
            last += 1
        words = [token.text for token in tokens[first:last] if token.kind == "NAME"]
        if len(words) > 1:
            name = "_".join(words)
            span = self._span(first, last)
            problem = Diagnostic("split-name", "A name must be one word.", span, f"Write `{name}`.")
            yield problem, self._with(first, last, name)

    def missing_sign(self, *signs: str) -> Iterator[_Mending]:
        at = self.at
        for sign in signs:
            if at and sign in self.expected and (sign == ":" or at < len(self.tokens)):
                message = f"A `{sign}` is missing after `{shortened(self.tokens[at - 1].text)}`."
                problem = Diagnostic("missing-sign", message, self._gap(), f"Add the `{sign}`.")
                yield problem, self._with(at, at, sign)

    def _missing_end(self) -> Iterator[_Mending]:
        at = self.at
        for sign in sorted(self.expected & {")", "]"}):
            if bracket := self._open_bracket():
                yield bracket, self._with(at, at, sign)
        if at and "TEXT" in self.expected and [t.text for t in self.tokens[at : at + 1]] == [":"]:
            message = f"A sentence is missing after `{shortened(self.tokens[at - 1].text)}`."
            hint = 'Say what it means, in "quotes", as you would tell a new player.'
            yield (
                Diagnostic("missing-sentence", message, self._gap(), hint),
                self._with(at, at, '""'),
            )

    def _open_bracket(self) -> Diagnostic | None:
        """The innermost bracket that is still open where the line is stuck."""
        signs = [token.text for token in self.tokens]
        if signs.count("(") <= signs.count(")") and signs.count("[") <= signs.count("]"):
            return None
        opened = []
        for place, sign in enumerate(signs[: self.at]):
            if sign in ("(", "["):
                opened.append(place)
            elif sign in (")", "]"):
                opened.pop()
        if not opened:
            return None
        sign, span = signs[opened[-1]], self._span(opened[-1], opened[-1] + 1)
        hint = f"Add a `{')' if sign == '(' else ']'}` where what it holds ends."
        return Diagnostic("unclosed-bracket", f"This `{sign}` is never closed.", span, hint)

    def _instead(self, first: int, last: int, meant: str) -> _Mending:
        span = self._span(first, last)
        message = f"`{span.text}` makes no sense here."
        problem = Diagnostic("unknown-word", message, span, f"Did you mean `{meant}`?")
        return problem, self._with(first, last, meant)

    def _with(self, first: int, last: int, text: str) -> list[Token]:
        """The tokens, with a new one in the place of some or none."""
        span = self._span(first, last) if last > first else self._gap()
        kind = "TEXT" if text[0] == '"' else "NAME" if re.match(r"\w", text) else "sign"
        return [*self.tokens[:first], Token(kind, text, span.start, span.end), *self.tokens[last:]]

    def _span(self, first: int, last: int) -> Span:
        return Span(self.source, self.tokens[first].start, self.tokens[last - 1].end)

    def _gap(self) -> Span:
        end = self.tokens[self.at - 1].end
        return Span(self.source, end, end)


def _unreadable(token: Token, span: Span) -> Diagnostic | None:
    if token.kind == "unclosed":
        hint = 'End it with a `"` on the same line.'
        return Diagnostic("unclosed-quote", "This quote is never closed.", span, hint)
    if token.kind == "row":
        hint = "It belongs under a `map:`."
        return Diagnostic("misplaced-line", "A map row cannot stand here.", span, hint)
    if token.kind == "stray" and len(token.text) == 1:
        name = unicodedata.name(token.text, f"U+{ord(token.text):04X}").lower()
        quote = token.text in "'‘’`"
        hint = (
            'Texts go in "double quotes".' if quote else "Delete it, or begin a comment with `#`."
        )
        message = f"The character `{token.text}` ({name}) has no meaning here."
        return Diagnostic("stray-character", message, span, hint)
    return None


def _keywords(expected: frozenset[str]) -> list[str]:
    return sorted(word for word in expected if word.isalpha() and word.islower())


def _wanted(expected: frozenset[str]) -> str:
    if {"NUMBER", "NAME", "("} <= expected:
        return "a number, a name or some other value"
    expected = expected - _LOOKS or expected
    shown = expected - _OPERATORS if "[" in expected else expected
    words = [_KINDS.get(word, f"`{word}`") for word in sorted(shown or expected)]
    if {"+", "*"} <= expected:
        # After a value any operator can follow, and a long list helps nobody.
        return listing(["a sign such as `+` or `==`", *words], "or")
    return listing(words, "or")
