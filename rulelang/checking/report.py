"""Collects what the checks find, and leaves out what merely follows from something else."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from attrs import frozen

from rulelang.diagnostics import Diagnostic, Label, Span, nearest, suggest
from rulelang.syntax.tree import Word
from rulelang.variants.stacking import Stack


@frozen
class _Unknown:
    word: Word
    problem: Diagnostic
    meant: Word | None
    """The declaration of the nearest name."""


class Report:
    def __init__(self, stack: Stack) -> None:
        self.doubtful = set(stack.doubtful)
        self.used: set[Span] = set()
        """The declarations that something refers to."""
        self.problems: list[Diagnostic] = []
        self._removals = {line.name.text: line for line in stack.removals}
        self._unknown: list[_Unknown] = []

    @property
    def size(self) -> int:
        return len(self.problems) + len(self._unknown)

    def add(self, code: str, message: str, span: Span, hint: str = "", *labels: Label) -> None:
        self.problems.append(Diagnostic(code, message, span, hint, labels))

    def unknown(
        self, word: Word, message: str, known: Iterable[Word | str], otherwise: str = ""
    ) -> None:
        """Report a name that is not among those known. A `Word` is a name's declaration."""
        if word.text in self.doubtful or "extends" in self.doubtful:
            return
        names: dict[str, Word | None] = {}
        for name in known:
            text, declared = (name.text, name) if isinstance(name, Word) else (name, None)
            names.setdefault(text, declared)
        hint = suggest(word.text, names, otherwise)
        problem = Diagnostic("unknown-name", message, word.span, hint)
        self._unknown.append(_Unknown(word, problem, names.get(nearest(word.text, names) or "")))

    def one_of(self, word: Word, what: str, choices: Iterable[str]) -> bool:
        """Check a word that the language fixes, such as the `straight` of a path."""
        known = list(choices)
        if word.text not in known:
            message = f"`{word.text}` is not {what}."
            self.add("unknown-word", message, word.span, suggest(word.text, known))
        return word.text in known

    def findings(self) -> list[Diagnostic]:
        found = list(self.problems)
        by_name = sorted(self._unknown, key=lambda unknown: unknown.word.text)
        for _, group in groupby(by_name, key=lambda unknown: unknown.word.text):
            found += self._blame(list(group))
        return found

    def _blame(self, uses: list[_Unknown]) -> list[Diagnostic]:
        """One cause gives one error, at the cause: a `remove`, or a misspelt declaration."""
        name, meant = uses[0].word.text, uses[0].meant
        labels = tuple(Label(use.word.span, "used here") for use in uses[:3])
        if removal := self._removals.get(name):
            message = f"`{name}` is removed, but other rules still use it."
            hint = "Remove or replace those too, or keep it."
            return [Diagnostic("removed-name", message, removal.name.span, hint, labels)]
        if meant and meant.span not in self.used and _is_the_slip(meant, uses[0].word):
            message = f"`{meant.text}` is never used, and `{name}` is used but never declared."
            return [
                Diagnostic("unknown-name", message, meant.span, f"Did you mean `{name}`?", labels)
            ]
        return [use.problem for use in uses]


def _is_the_slip(declared: Word, used: Word) -> bool:
    """Of two spellings, the wrong one is that whose words the file uses less, prose included."""
    if declared.span.source != used.span.source:
        return False
    words = Counter(re.findall(r"[^\W_]+", used.span.source.text.lower()))

    def support(name: Word) -> int:
        parts = re.findall(r"[^\W_]+", name.text.lower())
        return min((words[part] + words[f"{part}s"] for part in parts), default=0)

    return support(declared) < support(used)
