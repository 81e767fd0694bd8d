"""Where a variant breaks a line of another file, points at the change that did it."""

import re
from collections.abc import Iterator, Mapping, Set

from attrs import evolve

from rulelang.diagnostics import Diagnostic, Label, Span
from rulelang.syntax.tree import Line
from rulelang.variants.stacking import Stack

_ABOUT_THE_BOARD = ("wrong-board", "bad-run", "unknown-cell")


def with_cause(problem: Diagnostic, stack: Stack, ancestors: Mapping[str, Set[str]]) -> Diagnostic:
    span = problem.span
    if span is None or span.source.name not in ancestors:
        return problem
    seen = {span.source.name, *ancestors[span.source.name]}
    if any(label.span.source.name not in seen for label in problem.labels):
        return problem
    changes = [(old, new) for old, new in _changes(stack) if new.span.source.name not in seen]
    if cause := next(_suspects(problem, span, changes), None):
        is_new = any(old is cause for old, _ in changes)
        verb = "declared" if is_new else "removed" if cause.verb == "remove" else "changed"
        label = Label(cause.name.span, f"`{cause.name.text}` is {verb} here")
        return evolve(problem, labels=(*problem.labels, label))
    return problem


def _changes(stack: Stack) -> Iterator[tuple[Line, Line]]:
    """Each declaration as first written, with each line that made it what it is, newest first."""
    for history in (*(declaration.changes for declaration in stack.declarations), *stack.removed):
        yield from ((history[0], change) for change in reversed(history))


def _suspects(problem: Diagnostic, span: Span, changes: list[tuple[Line, Line]]) -> Iterator[Line]:
    """Likeliest first."""
    marked = _words(span.text)
    line = span.source.text.split("\n", span.line)[span.line - 1]
    if problem.code in _ABOUT_THE_BOARD or span.text.startswith("@"):
        marked.add("board")
    yield from (new for old, new in changes if old.name.text in marked)
    yield from (new for old, new in changes if old.extent.holds(span))
    yield from (new for old, new in changes if marked & _declared_within(old))
    yield from (new for old, new in changes if old.name.text in _words(line))
    if problem.code in ("bad-clause", "out-of-scope"):
        yield from (new for old, new in changes if old.verb == "move")


def _declared_within(line: Line) -> set[str]:
    """Names such as a move's choices and an enum's values."""
    inner = (part for part in line.walk() if part.verb in ("with", "layout", "parameter"))
    return {word.text for word in line.words} | {part.name.text for part in inner}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r'"[^"]*"', "", text)))
