"""Operations on words: numbers that are read as 64 bits, with the sign as the highest.

A word's range is `ANY`, and it can be the one number below that. So a word is compared only with 0
or another word, is never added to, and is never what a function returns.
"""

from collections.abc import Callable, Iterable

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    ANY,
    Expr,
    Operand,
    Range,
    between,
    const,
    node,
)
from rulelang.interpreter.compiler.ir.memory import ConstantTable, Tables

WORD = 64
_ALL, _SIGN = (1 << WORD) - 1, 1 << WORD - 1
_COUNTS = between(0, WORD)


def signed(bits: int) -> int:
    """The word that has the lowest 64 of these bits."""
    return ((bits + _SIGN) & _ALL) - _SIGN


def _nth(word: int, number: int) -> int:
    for _ in range(number):
        word &= word - 1
    return (word & -word).bit_length() - 1


MEANINGS: dict[str, Callable[..., int]] = {
    "xor": lambda a, b: a ^ b,
    "up": lambda word, places: signed(word << places),
    "down": lambda word, places: signed((word & _ALL) >> places),
    "ones": lambda word: (word & _ALL).bit_count(),
    "lowest": lambda word: (word & -word).bit_length() - 1 if word else WORD,
    "width": lambda word: (word & _ALL).bit_length(),
    "under": lambda word: signed((word - 1) & ~word),
    "nth": _nth,
}


def _operation(op: str, gives: Range, *operands: Operand) -> Expr:
    args = tuple(map(const, operands))
    if all(arg.is_const for arg in args):
        return const(MEANINGS[op](*(arg.number for arg in args)))
    return node(op, args, gives)


def xor(a: Operand, b: Operand) -> Expr:
    return _operation("xor", ANY, a, b)


def up(word: Operand, places: Operand) -> Expr:
    """Shifted by 0 to 63 places. What passes the top is lost."""
    return const(word) if const(places) == const(0) else _operation("up", ANY, word, places)


def down(word: Operand, places: Operand) -> Expr:
    """Shifted by 0 to 63 places, with zeros coming in."""
    return const(word) if const(places) == const(0) else _operation("down", ANY, word, places)


def ones(word: Expr) -> Expr:
    return _operation("ones", _COUNTS, word)


def lowest(word: Expr) -> Expr:
    """The place of the lowest 1, from 0, or 64."""
    return _operation("lowest", _COUNTS, word)


def width(word: Expr) -> Expr:
    """The place of the highest 1, from 1, or 0."""
    return _operation("width", _COUNTS, word)


def under(word: Expr) -> Expr:
    """Ones in all the places below its lowest 1."""
    return _operation("under", ANY, word)


def nth(word: Expr, number: Expr) -> Expr:
    """The place of the 1 that has so many below it. There must be one."""
    return _operation("nth", between(0, WORD - 1), word, number)


@frozen
class WordTable:
    """The numbers of a table have 32 bits, so a word takes two."""

    halves: ConstantTable

    @classmethod
    def of(cls, tables: Tables, words: Iterable[int]) -> "WordTable":
        return cls(tables.add(signed(w << shift) >> 32 for w in words for shift in (32, 0)))

    def __getitem__(self, index: Expr) -> Expr:
        """Evaluates `index` twice."""
        low, high = self.halves[index * 2], self.halves[index * 2 + 1]
        return (low & (2**32 - 1)) | up(high, 32)
