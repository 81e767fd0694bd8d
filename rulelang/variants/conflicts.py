"""Finds where two files change one thing in different ways, and neither extends the other."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence, Set
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rulelang.syntax.tree import Line, ParsedExpr

WHOLE = ""


class Change(NamedTuple):
    line: Line
    part: str
    """What it touches: `WHOLE`, an option's `default`, the `sentence`, or a line's key."""
    new: Line
    """What that part becomes."""

    @property
    def file(self) -> str:
        return self.line.span.source.name


def conflicts(
    changes: Sequence[Change], ancestors: Mapping[str, Set[str]]
) -> list[tuple[Line, Line]]:
    """Pairs of changes to one part by strangers, which no later file that sees both settles."""
    places = {name: place for place, name in enumerate(dict.fromkeys(c.file for c in changes))}
    parts: dict[str, dict[str, Line]] = defaultdict(dict, {WHOLE: {}})
    made: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in changes:
        parts[change.part][change.file] = change.line
        for part in {change.part, WHOLE}:
            made[change.file, part].append(change)
    wholes = parts[WHOLE]

    @cache
    def outcome(file: str, part: str) -> list[Hashable]:
        """To agree with a file that writes the thing anew, another must do all that it does."""
        return [meaning(c.new) for c in made[file, WHOLE if file in wholes else part]]

    def covers(file: str, other: str, part: str) -> bool:
        is_seen = other == file or other in ancestors[file]
        return is_seen or outcome(file, part) == outcome(other, part)

    found = []
    for part, changed in parts.items():
        lines = changed | wholes
        for a, b in combinations(sorted(lines, key=places.__getitem__), 2):
            settlers = wholes if a in wholes or b in wholes else lines
            if not any(covers(name, a, part) and covers(name, b, part) for name in (b, *settlers)):
                found.append((lines[a], lines[b]))
    return found


def meaning(node: Line | ParsedExpr) -> Hashable:
    """A tree without its places. The reason given for a `remove` or a `set` is no part of it."""
    words = tuple(word.text for word in node.words)
    if isinstance(node, ParsedExpr):
        return node.op, words, tuple(map(meaning, node.args))
    parts = () if node.verb in ("remove", "set") else node.parts
    lines = (line for line in (*parts, *node.body) if line.verb != "replace")
    return node.verb, words, tuple(map(meaning, node.values)), tuple(map(meaning, lines))
