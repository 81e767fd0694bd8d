"""Named stretches of memory, and constant tables."""

from collections.abc import Iterable

from attrs import field, frozen

from rulelang.interpreter.compiler.ir.expressions import (
    ANY,
    FOLDING,
    Expr,
    Memory,
    Operand,
    Range,
    check,
    const,
    load,
    range_of,
)


@frozen
class Region:
    """`region[n]` reads or names a place. It is checked unless the range of `n` proves it fine."""

    memory: Memory
    start: int
    size: int
    holds: Range = ANY

    def __getitem__(self, index: Operand) -> Expr:
        return load(self.memory, check(index, 0, self.size - 1) + self.start, self.holds)

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + self.size)


class Allocator:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.size = 0

    def region(self, size: int, holds: Range = ANY) -> Region:
        self.size += size
        return Region(self.memory, self.size - size, size, holds)

    def slot(self, holds: Range = ANY) -> Expr:
        return self.region(1, holds)[0]


def address(place: Expr) -> int:
    """Where a slot is, for code outside the IR that reads or writes it."""
    assert place.op == "load" and place.args[0].is_const
    return place.args[0].number


@frozen(eq=False)
class ConstantTable:
    start: int
    values: tuple[int, ...]
    _ranges: dict[Range, Range] = field(factory=dict, init=False)

    def __getitem__(self, index: Operand) -> Expr:
        index = check(index, 0, len(self.values) - 1)
        if index.range not in self._ranges:
            self._ranges[index.range] = range_of(self.values[index.lo : index.hi + 1])
        holds = self._ranges[index.range]
        if holds.lo == holds.hi and index.safe and (index.is_const or FOLDING.get()):
            return const(holds.lo)
        return load(Memory.TABLES, index + self.start, holds)


class Tables:
    def __init__(self) -> None:
        self.data: list[int] = []
        self._known: dict[tuple[int, ...], ConstantTable] = {}

    def add(self, values: Iterable[int]) -> ConstantTable:
        key = tuple(map(int, values))
        if key not in self._known:
            self._known[key] = ConstantTable(len(self.data), key)
            self.data += key
        return self._known[key]
