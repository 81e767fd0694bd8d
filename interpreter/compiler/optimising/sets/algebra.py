"""Sets of tiles, simplified as they are built, and written as code only when they are needed."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, reduce
from operator import or_
from typing import Literal

from attrs import frozen

from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.bits import WORD
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import ANY, Expr, const
from rulelang.interpreter.compiler.lowering.state.occupancy import split, words_for
from rulelang.interpreter.compiler.optimising.sets.trials import Fuel, Unfit

_FULL = 2**WORD - 1


@frozen(eq=False)
class TileSet:
    """Equal sets of one `Algebra` are mostly the same object."""

    algebra: "Algebra"
    op: Literal["fixed", "given", "not", "and", "or", "shift"]
    may: int
    """The bits that can be set."""
    parts: tuple["TileSet", ...] = ()
    places: int = 0
    given: tuple[Expr, ...] = ()
    within: frozenset["TileSet"] = frozenset()
    """Other sets that hold all of this one."""

    def __invert__(self) -> "TileSet":
        sets = self.algebra
        if self.op == "fixed":
            return sets.fixed(sets.all.may & ~self.may)
        return self.parts[0] if self.op == "not" else sets.made("not", sets.all.may, self)

    def __and__(self, other: "TileSet") -> "TileSet":
        for a, b in ((self, other), (other, self)):
            if b.holds(a):
                return a
            if any(x.op == "not" and x.parts[0].holds(b) for x in (a, *a.within)):
                return self.algebra.none
        if self.op == other.op == "fixed":
            return self.algebra.fixed(self.may & other.may)
        return self.algebra.made("and", self.may & other.may, self, other)

    def __or__(self, other: "TileSet") -> "TileSet":
        for a, b in ((self, other), (other, self)):
            if b.holds(a):
                return b
        if self.op == other.op == "fixed":
            return self.algebra.fixed(self.may | other.may)
        return self.algebra.made("or", self.may | other.may, self, other)

    def __sub__(self, other: "TileSet") -> "TileSet":
        return self & ~other if self.may & other.may else self

    def holds(self, other: "TileSet") -> bool:
        """Whether it is known to hold all of the other."""
        is_sure = not other.may & ~(self.may if self.op == "fixed" else 0)
        return is_sure or self is other or self in other.within

    def shifted(self, places: int, kept: int) -> "TileSet":
        """Each bit goes so many places up, and stays only if it is then among the `kept`."""
        may = moved(self.may, places) & kept
        if self.op == "fixed":
            return self.algebra.fixed(may)
        if not places:
            return self & self.algebra.fixed(kept)
        return self.algebra.made("shift", may, self, places=places)

    def seen_from(self, tiles: tuple[int, ...]) -> "TileSet":
        """The lanes whose tile is in this set."""
        return self.algebra.union(self.shifted(-by, lanes) for by, lanes in offsets(tiles).items())

    def sent_to(self, tiles: tuple[int, ...]) -> "TileSet":
        """The tiles of the lanes that are in this set."""
        groups = offsets(tiles).items()
        return self.algebra.union(self.shifted(by, moved(lanes, by)) for by, lanes in groups)


class Algebra:
    """For one stretch of code, which has no branches and does not change the position."""

    def __init__(self, code: Builder, tiles: int, allowance: int, fuel: Fuel) -> None:
        self.code = code
        self.fuel = fuel
        self.tiles = tiles
        self._width = words_for(tiles)
        self._allowance = allowance
        self._made: dict[Hashable, TileSet] = {}
        self._written: dict[TileSet, list[Expr]] = {}
        self.none, self.all = self.fixed(0), self.fixed(2**tiles - 1)

    def spend(self, effort: int = 1) -> None:
        self._allowance -= effort
        if self._allowance < 0:
            raise Unfit
        self.fuel.burn(effort * self._width)

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """If it raises `Unfit`, the caller drops the code that was written within."""
        written = dict(self._written)
        try:
            yield
        except Unfit:
            self._written = written
            raise

    def fixed(self, members: int) -> TileSet:
        if members not in self._made:
            self._made[members] = TileSet(self, "fixed", members)
        return self._made[members]

    def where(self, flags: Iterable[object]) -> TileSet:
        return self.fixed(sum(1 << lane for lane, flag in enumerate(flags) if flag))

    def given(self, words: Iterable[Expr]) -> TileSet:
        """The words must be safe, and have no bit beyond the board."""
        key = tuple(words)
        if key not in self._made:
            self._made[key] = TileSet(self, "given", self.all.may, given=key)
        return self._made[key]

    def all_if(self, condition: Expr) -> TileSet:
        if condition.is_const:
            return self.all if condition.number else self.none
        return self.given((0 - condition) & word for word in split(self.all.may, self._width))

    def single(self, tile: Expr) -> TileSet:
        """Of `none` it is empty."""
        if tile.is_const:
            return self.fixed(1 << tile.number >> 1)
        place = tile - 1
        return self.given(
            bits.up((place >> 6).eq(n), place & (WORD - 1)) for n in range(self._width)
        )

    def union(self, sets: Iterable[TileSet]) -> TileSet:
        return reduce(or_, sets, self.none)

    def made(
        self, op: Literal["not", "and", "or", "shift"], may: int, *parts: TileSet, places: int = 0
    ) -> TileSet:
        key = (op, may, frozenset(parts), places)
        if may and key not in self._made:
            self.spend()
            within = frozenset(parts).union(*(part.within for part in parts)) if op == "and" else ()
            self._made[key] = TileSet(self, op, may, parts, places, within=frozenset(within))
        return self._made[key] if may else self.none

    def any(self, *sets: TileSet) -> Expr:
        """Whether any of them has a tile."""
        found = const(0)
        for tiles in sets:
            found = reduce(or_, self.words(tiles)) | self.code.hold(found)
        return found.ne(0)

    def count(self, tiles: TileSet) -> Expr:
        total = sum(map(bits.ones, self.words(tiles)), const(0))
        return total.narrowed(0, tiles.may.bit_count())

    def words(self, tiles: TileSet) -> list[Expr]:
        """Writes the code for what it still lacks."""
        pending = [tiles]
        while pending:
            if missing := [part for part in _needed(pending[-1]) if part not in self._written]:
                pending += missing
            elif (latest := pending.pop()) not in self._written:
                masks = split(latest.may, self._width)
                self._written[latest] = [
                    self.code.hold(self._word(latest, n, mask).within(ANY) if mask else 0)
                    for n, mask in enumerate(masks)
                ]
        return self._written[tiles]

    def _word(self, tiles: TileSet, n: int, mask: int) -> Expr:
        parts = [self._written[part][n] for part in _needed(tiles)]
        match tiles.op:
            case "fixed":
                return const(mask)
            case "given":
                return tiles.given[n]
            case "not":
                return bits.xor(parts[0], mask)
            case "or":
                return parts[0] | parts[1]
            case "and":
                return parts[0] & (bits.xor(parts[1], -1) if _left_out(tiles) else parts[1])
            case "shift":
                return self._shifted(tiles.parts[0], tiles.places, n, mask)

    def _shifted(self, source: TileSet, places: int, n: int, mask: int) -> Expr:
        word, may = const(0), 0
        for index, part in enumerate(self._written[source]):
            by = places + WORD * (index - n)
            arriving = moved(source.may >> WORD * index & _FULL, by) & _FULL
            if arriving & mask:
                word = (bits.up(part, by) if by > 0 else bits.down(part, -by)) | word
                may |= arriving
        return word & mask if may & ~mask else word


def _left_out(tiles: TileSet) -> TileSet | None:
    """Of `a & ~b`, the `b`. Processors have one instruction for that."""
    negated = (part.parts[0] for part in tiles.parts if part.op == "not")
    return next(negated, None) if tiles.op == "and" else None


def _needed(tiles: TileSet) -> Sequence[TileSet]:
    if left_out := _left_out(tiles):
        return next(p for p in tiles.parts if p.op != "not" or p.parts[0] is not left_out), left_out
    return tiles.parts


def moved(members: int, places: int) -> int:
    return members << places if places > 0 else members >> -places


@lru_cache(maxsize=1024)
def offsets(tiles: tuple[int, ...]) -> dict[int, int]:
    """The lanes that have a tile, by how far it is from their own."""
    found: dict[int, int] = {}
    for lane, tile in enumerate(tiles):
        if tile:
            found[tile - 1 - lane] = found.get(tile - 1 - lane, 0) | 1 << lane
    return found
