"""Integer expressions. Each knows the range of its value, and is folded as it is built.

The ranges do much of the compiler's work. They remove checks that cannot fail, size every
buffer, and show which values are few enough to be worked out in advance.
"""

import operator
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from enum import IntEnum
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from attrs import define, field, setters

from rulelang.interpreter.compiler.ir.randomness import mix

NO_NUMBER = -2_000_000_000
"""`none` as a number. For every other type it is 0."""
WIDE = 2**63 - 1
OUT_OF_BOUNDS = 0
"""The fault of an access outside its region, which only a bug in the lowering can cause."""
BROKEN_RANGE = 1
"""The fault of an `assert`: a value is outside the range that the compiler took it to have."""
FOLDING = ContextVar("folding", default=True)
"""Whether ranges may be used to drop operations and checks. Constants are always folded."""


class Memory(IntEnum):
    STATE = 0
    """The position."""
    WORK = 1
    """What the rules need for a moment: buffers, the action list, notes."""
    HEAP = 2
    """What a loop over many positions keeps."""
    TABLES = 3
    """Constants."""


class Range(NamedTuple):
    lo: int
    hi: int
    floor: int
    """The least value other than `NO_NUMBER`."""

    @property
    def size(self) -> int:
        return self.hi - self.lo + 1


def between(lo: int, hi: int) -> Range:
    return Range(lo, max(lo, hi), lo)


def union(ranges: Iterable[Range]) -> Range:
    los, his, floors = zip(*(list(ranges) or [between(0, 0)]), strict=True)
    return Range(min(los), max(his), min((f for f in floors if f != NO_NUMBER), default=NO_NUMBER))


def range_of(values: Iterable[int]) -> Range:
    found = set(values) or {0}
    return Range(min(found), max(found), min(found - {NO_NUMBER}, default=NO_NUMBER))


ANY = between(-WIDE, WIDE)
TRUTH = between(0, 1)


# It never changes, but is made so often that `frozen` would cost too much.
@define(unsafe_hash=True, cache_hash=True, order=False, on_setattr=setters.NO_OP)
class Expr:
    """`const`, `register`, `load`, `check`, `assert`, `select`, `and`, `or`, `sqrt`, or binary.

    bits.py has more. Operands are evaluated from left to right, lazily in `select`, `and` and `or`.
    """

    op: str
    args: tuple["Expr", ...]
    number: int
    """The constant, the register, the memory that is read, or the fault of a `check`."""
    range: Range = field(eq=False)
    safe: bool = field(eq=False, default=True)
    """Whether it holds no `check`, so that it may be left out."""
    depth: int = field(eq=False, default=0)

    @property
    def lo(self) -> int:
        return self.range.lo

    @property
    def hi(self) -> int:
        return self.range.hi

    @property
    def is_const(self) -> bool:
        return self.op == "const"

    def within(self, known: Range) -> "Expr":
        """The same expression, on the caller's word that its value is in this range."""
        if self.is_const:
            return self
        return Expr(self.op, self.args, self.number, known, self.safe, self.depth)

    def narrowed(self, lo: int, hi: int) -> "Expr":
        return self.within(between(max(lo, self.range.floor), min(hi, self.hi)))

    def __bool__(self) -> bool:
        raise TypeError("An expression has no value until the game is played.")

    def __add__(self, other: "Operand") -> "Expr":
        return binary("+", self, other)

    def __radd__(self, other: int) -> "Expr":
        return binary("+", self, other)

    def __sub__(self, other: "Operand") -> "Expr":
        return binary("+", self, -other) if isinstance(other, int) else binary("-", self, other)

    def __rsub__(self, other: int) -> "Expr":
        return binary("-", other, self)

    def __mul__(self, other: "Operand") -> "Expr":
        return binary("*", self, other)

    def __floordiv__(self, other: "Operand") -> "Expr":
        return binary("//", self, other)

    def __mod__(self, other: "Operand") -> "Expr":
        return binary("%", self, other)

    def __lshift__(self, other: "Operand") -> "Expr":
        return binary("<<", self, other)

    def __rshift__(self, other: "Operand") -> "Expr":
        return binary(">>", self, other)

    def __and__(self, other: "Operand") -> "Expr":
        return binary("&", self, other)

    def __or__(self, other: "Operand") -> "Expr":
        return binary("|", self, other)

    def __lt__(self, other: "Operand") -> "Expr":
        return binary("<", self, other)

    def __le__(self, other: "Operand") -> "Expr":
        return binary("<=", self, other)

    def __gt__(self, other: "Operand") -> "Expr":
        return binary(">", self, other)

    def __ge__(self, other: "Operand") -> "Expr":
        return binary(">=", self, other)

    def eq(self, other: "Operand") -> "Expr":
        return binary("==", self, other)

    def ne(self, other: "Operand") -> "Expr":
        return binary("!=", self, other)


Operand = Expr | int

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod, "<<": operator.lshift, ">>": operator.rshift, "&": operator.and_,
    "|": operator.or_, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne, "min": min, "max": max, "mix": mix,
}  # fmt: skip
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def const(value: Operand) -> Expr:
    return value if isinstance(value, Expr) else _const(value)


@lru_cache(maxsize=4096)
def _const(value: int) -> Expr:
    return Expr("const", (), int(value), between(int(value), int(value)))


def node(op: str, args: tuple[Expr, ...], known: Range, number: int = 0) -> Expr:
    safe, depth = op != "check", 0
    for arg in args:
        safe, depth = safe and arg.safe, arg.depth if arg.depth > depth else depth
    return Expr(op, args, number, known, safe, depth + 1)


def load(memory: Memory, address: Operand, known: Range = ANY) -> Expr:
    return node("load", (const(address),), known, memory)


def binary(op: str, left: Operand, right: Operand) -> Expr:
    a = left if isinstance(left, Expr) else _const(left)
    b = right if isinstance(right, Expr) else _const(right)
    if a.op == b.op == "const" and (b.number or op not in ("//", "%")):
        return const(OPERATORS[op](a.number, b.number))
    if a.is_const and op in ("+", "*", "==", "!="):
        a, b = b, a
    if not FOLDING.get():
        return node(op, (a, b), _range(op, a.range, b.range))
    if b.is_const and (simpler := _simplified(op, a, b.number)) is not None:
        return simpler
    known = _range(op, a.range, b.range)
    if known.lo == known.hi and a.safe and b.safe:
        return const(known.lo)
    return node(op, (a, b), known)


def _simplified(op: str, a: Expr, b: int) -> Expr | None:
    if (b == 0 and op in ("+", "-", "<<", ">>", "|")) or (b == 1 and op in ("*", "//")):
        return a
    if op == "+" and a.op == "+" and a.args[1].is_const:
        return (a.args[0] + (a.args[1].number + b)).within(_range("+", a.range, between(b, b)))
    if b == 0 and op == "==" and a.op in OPPOSITES:
        return binary(OPPOSITES[a.op], *a.args)
    if b == 0 and op == ">" and a.lo >= 0:
        return a.ne(0)
    if op == "%" and 0 <= a.lo <= a.hi < b:
        return a
    return a if b == 0 and op == "!=" and 0 <= a.lo <= a.hi <= 1 else None


@lru_cache(maxsize=4096)
def _range(op: str, a: Range, b: Range) -> Range:
    if op in ("==", "!="):
        apart = a.hi < b.lo or b.hi < a.lo
        return between(int(op == "!="), int(op == "!=")) if apart else TRUTH
    if op == "%":
        return between(min(b.lo + 1, 0), max(b.hi - 1, 0))
    if op == "//" and b.lo <= 0:
        return between(-max(-a.lo, a.hi), max(-a.lo, a.hi))
    if op == "&" and b.lo >= 0:
        return between(0, b.hi)
    if op == "|" and min(a.lo, b.lo) >= 0:
        return between(0, 2 ** max(a.hi, b.hi).bit_length() - 1)
    if op == "mix":
        return between(0, WIDE)
    if op in ("&", "|") or (op in ("<<", ">>") and not 0 <= b.lo <= b.hi < 64):
        return ANY
    corners = [int(OPERATORS[op](x, y)) for x in a[:2] for y in b[:2]]
    return between(max(min(corners), -WIDE), min(max(corners), WIDE))


def negate(condition: Expr) -> Expr:
    return condition.eq(0)


def both(*conditions: Operand) -> Expr:
    return _connect("and", 0, conditions)


def either(*conditions: Operand) -> Expr:
    return _connect("or", 1, conditions)


def _connect(op: str, decisive: int, conditions: Iterable[Operand]) -> Expr:
    kept: list[Expr] = []
    for condition in map(const, conditions):
        if not condition.is_const:
            kept += condition.args if condition.op == op else [condition]
        elif condition.number == decisive:
            kept = [condition] if all(earlier.safe for earlier in kept) else [*kept, condition]
            break
    if len(kept) > 1:
        return node(op, tuple(kept), TRUTH)
    return kept[0] if kept else const(1 - decisive)


def select(condition: Expr, then: Operand, otherwise: Operand) -> Expr:
    a, b = const(then), const(otherwise)
    if condition.is_const:
        return a if condition.number else b
    return node("select", (condition, a, b), union([a.range, b.range]))


def least(a: Operand, b: Operand) -> Expr:
    a, b = const(a), const(b)
    return a if a.hi <= b.lo and b.safe and FOLDING.get() else binary("min", a, b)


def greatest(a: Operand, b: Operand) -> Expr:
    a, b = const(a), const(b)
    return a if a.lo >= b.hi and b.safe and FOLDING.get() else binary("max", a, b)


def absolute(value: Expr) -> Expr:
    """Evaluates `value` twice."""
    return greatest(value, 0 - value).narrowed(0, WIDE)


def sqrt(value: Expr) -> Expr:
    """Rounded down. Exact for values from 0 to 2**52."""
    return node("sqrt", (value,), between(0, isqrt(max(value.hi, 0))))


def below(random: Expr, count: Operand) -> Expr:
    """From the result of a `mix`, a number from 0 to `count` - 1."""
    return (((random >> 32) * count) >> 31).narrowed(0, const(count).hi - 1)


def check(value: Operand, lo: Operand, hi: Operand, fault: Callable[[], int] | None = None) -> Expr:
    """The value, or a fault if it is not from `lo` to `hi`. Those two must be safe."""
    value, lo, hi = const(value), const(lo), const(hi)
    if lo.hi <= value.lo and value.hi <= hi.lo and (value.is_const or FOLDING.get()):
        return value
    lowest = min(max(value.range.floor, lo.lo), hi.hi)
    known = between(lowest, min(value.hi, hi.hi))
    return node("check", (value, lo, hi), known, fault() if fault else OUT_OF_BOUNDS)
