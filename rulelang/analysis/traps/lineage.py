"""Which files of a ruleset were written with which others in view."""

from rulelang.diagnostics import Span
from rulelang.model.ruleset import Ruleset


class Lineage:
    def __init__(self, ruleset: Ruleset) -> None:
        bundle = ruleset.bundle
        self._seen: dict[str, set[str]] = {}
        for name, _ in bundle.texts:  # Ancestors come first.
            parents = (parent for child, _, parent in bundle.links if child == name)
            self._seen[name] = {name}.union(*(self._seen[parent] for parent in parents))

    def knows(self, line: Span, other: Span) -> bool:
        """Whether `other` is in the same file as `line`, or in one that this extends."""
        return other.source.name in self._seen.get(line.source.name, ())
