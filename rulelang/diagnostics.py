"""Places in a file, and what is wrong there, as values."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from attrs import field, frozen

Severity = Literal["error", "warning", "note"]
_WRONG_CALLS = ("wrong-players", "unknown-option", "bad-option", "no-native")
_FURTHEST = 5
_LOOK_ALIKES = str.maketrans("АВСЕНІЈКМОРЅТХУавсеніјкморѕтху", "ABCEHIJKMOPSTXYabcehijkmopstxy")


@frozen(cache_hash=True)
class Source:
    """The decoded text of a ruleset file, under the name by which its author knows it."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]


@frozen
class Span:
    """A stretch of a source, in characters."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def to(self, other: "Span") -> "Span":
        return Span(self.source, self.start, other.end)

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start <= self.end and self.source == other.source

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


@frozen
class Label:
    """A second place that a diagnostic points at."""

    span: Span
    text: str


@frozen
class Diagnostic:
    """One finding. The terminal, JSON and the editor all show this same value."""

    code: str
    message: str
    span: Span | None = None
    hint: str = ""
    labels: tuple[Label, ...] = ()
    severity: Severity = "error"
    details: str = ""
    """Lines to show as they are, such as the actions that led to a fault."""

    @property
    def is_wrong_call(self) -> bool:
        """Whether the caller asked for something impossible, and no file is at fault."""
        return self.code in _WRONG_CALLS and self.span is None

    @property
    def file(self) -> str | None:
        return self.span.source.name if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return f"{place}{self.message} {self.hint}".rstrip()


class RulesetError(Exception):
    """A ruleset cannot be loaded, or one of its rules failed in play."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error(code: str, message: str, span: Span | None = None, hint: str = "") -> RulesetError:
    return RulesetError(Diagnostic(code, message, span, hint))


def too_many() -> Diagnostic:
    hint = "Mend these, and check again."
    return Diagnostic("too-many-errors", "Checking stopped here.", hint=hint, severity="note")


def latin(text: str) -> str:
    """With Latin letters for the Cyrillic ones that look the same."""
    return text.translate(_LOOK_ALIKES)


def odd_letter(word: str, meant: str) -> str:
    """The first letter of `word` that is of another script, if the two look the same."""
    pairs = zip(word.lower(), meant.lower(), strict=False)
    odd = (ours for ours, theirs in pairs if ours != theirs)
    return next(odd, "") if latin(word).lower() == latin(meant).lower() else ""


def look_alike(word: str, meant: str) -> str:
    """Why two words that look the same are not, if that is why."""
    if not (odd := odd_letter(word, meant)):
        return ""
    script, other = ("Latin", "Cyrillic") if odd.isascii() else ("Cyrillic", "Latin")
    return f" The `{odd}` here is a {script} letter, which only looks like the {other} one."


def nearest(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is most likely a slip for. Of equally near ones, the first."""
    from rapidfuzz.distance import OSA

    plain = latin(word).lower()

    def distance(name: str) -> int:
        return OSA.distance(plain, latin(name).lower(), score_cutoff=_FURTHEST)

    best = min((name for name in names if name != word), key=distance, default=None)
    if best is None:
        return None
    allowed = max(1, min((max(len(word), len(best)) + 1) // 3, _FURTHEST))
    return best if distance(best) <= allowed else None


def suggest(word: str, names: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not known: the nearest one, or else what there is."""
    known = list(dict.fromkeys(names))
    if best := nearest(word, known):
        return f"Did you mean `{best}`?{look_alike(word, best)}"
    if otherwise or not 0 < len(known) <= 12:
        return otherwise
    return f"It can be {listing([f'`{name}`' for name in known], 'or')}."


def listing(words: Sequence[str], last: str = "and") -> str:
    """Words as one says them: `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def one_line(text: str) -> str:
    return " ".join(text.split())


def shortened(text: str) -> str:
    """Some of a ruleset's text, fit to quote in a message."""
    text = one_line(text)
    return text if len(text) <= 40 else f"{text[:38]}…"


def counted(number: int, noun: str) -> str:
    """`1 step`, `2 steps`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def ordinal(number: int) -> str:
    """`1st`, `12th`."""
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
