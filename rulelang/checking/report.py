"""Collects what the checks find, and leaves out what merely follows from something else."""

import re
from collections import Counter
from collections.abc import Iterable

from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import Diagnostic, Label, Span, nearest, suggest
from rulelang.syntax.tree import Word
from rulelang.variants.stacking import Stack

_MOST_LABELS = 3


class TooManyErrors(Exception):
    """Enough has been found, and looking for the nearest name of each takes time."""


@frozen
class _Unknown:
    word: Word
    message: str
    known: dict[str, Word | None]
    """The names that could stand there, each with its declaration."""
    otherwise: str


class Reporter:
    def __init__(self, stack: Stack) -> None:
        self.doubtful = set(stack.doubtful)
        self.used: set[Span] = set()
        """The declarations that something refers to."""
        self.problems: list[Diagnostic] = []
        self._guessed = stack.guessed
        self._removals = {line.name.text: line for line in stack.removals}
        self._unknown: dict[str, _Unknown] = {}
        self._uses: dict[str, list[Span]] = {}

    @property
    def is_empty(self) -> bool:
        return not self.problems and not self._unknown

    def clear(self) -> None:
        self.problems, self._unknown, self._uses = [], {}, {}

    def add(self, code: str, message: str, span: Span, hint: str = "", *labels: Label) -> None:
        self._make_room()
        self.problems.append(Diagnostic(code, message, span, hint, labels))

    def extend(self, problems: Iterable[Diagnostic]) -> None:
        for problem in problems:
            self._make_room()
            self.problems.append(problem)

    def unknown(
        self,
        word: Word,
        message: str,
        declared: Iterable[Word],
        built_in: Iterable[str] = (),
        otherwise: str = "",
    ) -> None:
        """Report a name that is not among those declared or built in."""
        if word.text in self.doubtful or "extends" in self.doubtful or self._is_guess(word.span):
            return
        if message not in self._unknown:
            self._make_room()
            known: dict[str, Word | None] = {name.text: name for name in declared}
            known |= {name: None for name in built_in if name not in known}
            self._unknown[message] = _Unknown(word, message, known, otherwise)
        first = self._unknown[message]
        # Definitions are checked before rules, but a reader goes from the top down.
        if word.span.source == first.word.span.source and word.span.start < first.word.span.start:
            self._unknown[message] = evolve(first, word=word)
        self._uses.setdefault(word.text, []).append(word.span)

    def one_of(self, word: Word, what: str, choices: Iterable[str]) -> bool:
        """Check a word that the language fixes, such as the `straight` of a path."""
        known = list(choices)
        if word.text not in known:
            message = f"`{word.text}` is not {what}."
            self.add("unknown-word", message, word.span, suggest(word.text, known))
        return word.text in known

    def findings(self) -> list[Diagnostic]:
        names = {unknown.word.text: unknown for unknown in reversed(self._unknown.values())}
        found = [p for p in self.problems if not (p.span and self._is_guess(p.span))]
        return found + [self._blame(unknown) for unknown in names.values()]

    def _make_room(self) -> None:
        if len(self.problems) + len(self._unknown) >= limits.ERRORS:
            raise TooManyErrors

    def _is_guess(self, span: Span) -> bool:
        return any(guessed.holds(span) for guessed in self._guessed)

    def _blame(self, unknown: _Unknown) -> Diagnostic:
        """One cause gives one error, at the cause: a `remove`, or a misspelt declaration."""
        word, known = unknown.word, unknown.known
        name = word.text
        uses = [span for span in dict.fromkeys(self._uses[name]) if span != word.span]
        labels = tuple(Label(span, "used here") for span in (word.span, *uses)[:_MOST_LABELS])
        if removal := self._removals.get(name):
            message = f"`{name}` is removed, but other rules still use it."
            hint = "Remove or replace those too, or keep it."
            return Diagnostic("removed-name", message, removal.name.span, hint, labels)
        # Of equally near names, one that nothing else refers to is likelier.
        idle = {text: w for text, w in known.items() if w and w.span not in self.used}
        names = [*idle, *known]
        meant = idle.get(nearest(name, names) or "")
        if meant and _is_the_slip(meant, word):
            message = f"`{meant.text}` is never used, and `{name}` is used but never declared."
            hint = f"Did you mean `{name}`?"
            return Diagnostic("unknown-name", message, meant.span, hint, labels)
        hint = suggest(name, names if meant else known, unknown.otherwise)
        labels = tuple(evolve(label, text="and here") for label in labels[1:])
        return Diagnostic("unknown-name", unknown.message, word.span, hint, labels)


def _is_the_slip(declared: Word, used: Word) -> bool:
    """Of two spellings, the wrong one is that whose words the file uses less, prose included."""
    if declared.span.source != used.span.source:
        return False
    text = used.span.source.text.lower()
    words = Counter(re.findall(r"[^\W_]+", text))

    def support(name: Word) -> tuple[int, int]:
        spelling = name.text.lower()
        parts = re.findall(r"[^\W_]+", spelling)
        # Where neither is a word of the file, a slip still shows as a rare pair of letters.
        pairs = (spelling[n : n + 2] for n in range(len(spelling) - 1))
        rarest = min((text.count(pair) for pair in pairs if "_" not in pair), default=0)
        return min((words[part] for part in parts), default=0), min(rarest, 2)

    return support(declared) < support(used)
