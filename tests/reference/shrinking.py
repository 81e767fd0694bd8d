"""Makes a ruleset as short as it can be while it still shows the same thing."""

from textwrap import dedent, indent

from reference.census import parts_of
from reference.trials import loaded

from rulelang.model.expressions import Typed
from rulelang.model.traversal import subexpressions

_PLAIN = {"number": "0 1", "truth": "true false", "player": "me", "list": "tiles pieces seats"}


def shrink(text, shows):
    """`shows` is asked of each shorter text that loads."""
    while True:
        before = text
        for edits in (_without_lines, _with_simpler_values):
            tried = 0
            while shorter := edits(text)[tried : tried + 1]:
                if loaded(shorter[0]) and shows(shorter[0]):
                    (text,) = shorter
                else:
                    tried += 1
        if text == before:
            return text


def _without_lines(text):
    """From the end up: each line without its block, and each block without its line."""
    lines, found = text.splitlines(keepends=True), []
    margins = [line[: len(line) - len(line.lstrip())] for line in lines]
    for n in reversed(range(len(lines))):
        ends = (end for end in range(n + 1, len(lines)) if margins[end] <= margins[n])
        end = next(ends, len(lines))
        block = indent(dedent("".join(lines[n + 1 : end])), margins[n])
        found += ["".join([*lines[:n], kept, *lines[end:]]) for kept in dict.fromkeys(["", block])]
    return found


def _with_simpler_values(text):
    found = []
    for node in parts_of(loaded(text)):
        if isinstance(node, Typed):
            inner = [part.span.text for part in subexpressions([node]) if part.type == node.type]
            for simpler in [*_PLAIN.get(node.type.name, "").split(), *sorted(inner, key=len)]:
                if len(simpler) < len(node.span.text):
                    found.append(text[: node.span.start] + simpler + text[node.span.end :])
    return list(dict.fromkeys(found))
