"""Where each local name is known."""

from collections.abc import Iterator, Mapping, Sequence

from rulelang.diagnostics import Span
from rulelang.model.parts import Per
from rulelang.syntax.tree import Line, ParsedExpr, Word

Local = tuple[Word, Span]
"""The word that gives a name, and a stretch in which it is known."""


def locals_of(lines: Sequence[Line], in_force: Sequence[Line]) -> list[list[Local]]:
    """For each of a file's lines, outer ones first. Other declarations in force give some."""
    procedures = {line.name.text: line for line in in_force if line.verb == "procedure"}
    return [[*_lent(line, in_force, procedures), *_locals(line, line.extent)] for line in lines]


def _lent(line: Line, in_force: Sequence[Line], procedures: Mapping[str, Line]) -> Iterator[Local]:
    """A deck's cards see what each `draw` of it sees, and `on PROCEDURE` the parameters."""
    for other in in_force if line.verb in ("deck", "amend_deck") and line.body else ():
        for draw in (s for s in other.walk() if s.verb == "draw" and s.name.text == line.name.text):
            seen = (word for word, scope in _locals(other, other.extent) if scope.holds(draw.span))
            yield from ((word, line.extent) for word in seen)
    for on in (clause for clause in line.body if clause.verb == "on" and clause.words):
        if procedure := procedures.get(on.name.text):
            yield from ((parameter.name, on.extent) for parameter in procedure.all("parameter"))


def _locals(line: Line, block: Span) -> Iterator[Local]:
    yield from ((parameter.name, line.extent) for parameter in line.all("parameter"))
    if line.verb in ("with", "local"):
        yield line.name, Span(block.source, line.span.end, block.end)
    if line.verb == "var":
        yield from ((per.name, line.span) for per in line.all("per") if per.name.text in tuple(Per))
        yield from ((Word("number", keys.span), line.span) for keys in line.all("keys"))
    for product in line.all("faces"):
        yield from (_element(generator, product.span) for generator in product.values)
    if line.verb in ("for", "pick"):
        yield _element(line.value, line.extent if line.verb == "for" else block)
    for inner in (line, *line.parts):
        for whole in (e for e in inner.expressions() if e.op == "comprehension"):
            for generator in whole.args[1:]:
                yield generator.word, whole.args[0].span
                yield _element(generator, whole.span)
    for inner in line.body:
        yield from _locals(inner, line.extent)


def _element(generator: ParsedExpr, within: Span) -> Local:
    """It is not known in its own list, as in `choose tile in neighbours(tile)`."""
    return generator.word, Span(within.source, generator.args[0].span.end, within.end)
