"""Lists that lie in memory: a length, then elements of equal width."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Range,
    between,
    const,
    load,
    range_of,
    union,
)
from rulelang.interpreter.compiler.ir.memory import Tables


@frozen
class ListShape:
    most: int
    element: "ListShape | Range"
    fewest: int = 0
    is_distinct: bool = False
    """Whether it is known to hold no element twice."""

    @property
    def stride(self) -> int:
        return self.element.width if isinstance(self.element, ListShape) else 1

    @property
    def width(self) -> int:
        return 1 + self.most * self.stride

    def leaves(self) -> list[int]:
        """The offsets of the innermost elements."""
        inner = self.element.leaves() if isinstance(self.element, ListShape) else [0]
        return [1 + n * self.stride + offset for n in range(self.most) for offset in inner]


@frozen(eq=False)
class ListRef:
    memory: Memory
    at: Expr
    shape: ListShape
    known: Sequence[Any] | None = None
    """The elements, if they are the same in every position."""

    @property
    def length(self) -> Expr:
        if self.shape.fewest == self.shape.most:
            return const(self.shape.most)
        if self.known is not None:
            return const(len(self.known))
        return load(self.memory, self.at, between(self.shape.fewest, self.shape.most))

    def element(self, index: Expr) -> "Value":
        """The caller has made sure that there is such an element."""
        inner = self.shape.element
        at = self.at + index * self.shape.stride + 1
        if self.known is not None and index.is_const and 0 <= index.number < len(self.known):
            known = self.known[index.number]
            return (
                ListRef(self.memory, at, inner, known)
                if isinstance(inner, ListShape)
                else const(known)
            )
        if isinstance(inner, ListShape):
            return ListRef(self.memory, at, inner)
        return load(self.memory, at, inner)


Value = Expr | ListRef


def in_table(tables: Tables, values: Sequence[Any], depth: int) -> ListRef:
    """A constant list, `depth` lists deep."""
    shape = shape_of([values], depth)
    return ListRef(Memory.TABLES, const(tables.add(_flat(values, shape)).start), shape, values)


def shape_of(lists: Sequence[Sequence[Any]], depth: int) -> ListShape:
    """The shape that fits each of these lists."""
    elements = [element for each in lists for element in each]
    inner = shape_of(elements, depth - 1) if depth > 1 else range_of(elements)
    most, fewest = (extreme(map(len, lists), default=0) for extreme in (max, min))
    return ListShape(most, inner, fewest, depth == 1 and all(len({*x}) == len(x) for x in lists))


def fitting(elements: Sequence[ListShape | Range]) -> ListShape | Range:
    """What all of these fit into. An empty list fits anything."""
    shapes = [element for element in elements if isinstance(element, ListShape)]
    if not shapes:
        return union(element for element in elements if isinstance(element, Range))
    inner = fitting([shape.element for shape in shapes if shape.most] or [shapes[0].element])
    return ListShape(max(shape.most for shape in shapes), inner, min(s.fewest for s in shapes))


def _flat(values: Sequence[Any], shape: ListShape) -> list[int]:
    inner = shape.element
    cells = [n for v in values for n in _flat(v, inner)] if isinstance(inner, ListShape) else values
    return [len(values), *cells, *[0] * (shape.width - 1 - len(cells))]
