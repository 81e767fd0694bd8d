"""What a value can be across the lanes, and in which lanes two of them are equal."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, const, greatest, select
from rulelang.interpreter.compiler.lowering.state.slots import Occupancy
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.interpreter.compiler.optimising.sets.algebra import Algebra, TileSet
from rulelang.interpreter.compiler.optimising.sets.trials import Unfit
from rulelang.model.parts import KIND_OF_PIECE, Field

_FEW = 12
"""So many values are told apart one by one."""


@frozen
class ByLane:
    """Known in advance."""

    values: tuple[int, ...]


@frozen(eq=False)
class Uniform:
    """The same in every lane: a constant or a register."""

    value: Expr


@frozen
class TopOf:
    """The piece on top of each lane's tile, or a field of it. Without a piece, it is `none`."""

    tiles: tuple[int, ...]
    field: Field | None = None


Atom = ByLane | Uniform | TopOf
Cases = Sequence[tuple[TileSet, Atom]]
"""Each atom is the value in the lanes of its set. No lane that matters is in two, or in none."""


def known(values: Sequence[int | None]) -> Atom:
    """None stands for a lane that does not matter."""
    distinct = {value for value in values if value is not None}
    if len(distinct) == 1:
        return Uniform(const(distinct.pop()))
    return ByLane(tuple(value or 0 for value in values))


def can_be_listed(atom: Atom) -> bool:
    if isinstance(atom, TopOf):
        return atom.field is not None
    return isinstance(atom, ByLane) or atom.value.range.size <= _FEW


@frozen
class BoardSets:
    """Reads the board into sets."""

    unit: Unit
    sets: Algebra
    kept: Occupancy

    @property
    def own_tiles(self) -> tuple[int, ...]:
        return tuple(range(1, self.unit.tiles + 1))

    @property
    def empty(self) -> TileSet:
        return self.showing(KIND_OF_PIECE, const(0))

    def showing(self, field: Field, value: Expr) -> TileSet:
        """The tiles whose top piece has this owner, or this kind."""
        words = self.kept.words
        return self.sets.given(self.kept.tiles[field][value * words + n] for n in range(words))

    def listed(self, cases: Cases) -> Iterator[tuple[TileSet, tuple[int, ...]]]:
        """The same cases, taken apart until each is known in advance."""
        for lanes, atom in cases:
            if not can_be_listed(atom):
                raise Unfit
            if isinstance(atom, ByLane):
                yield lanes, atom.values
                continue
            for value in self._values(atom):
                yield lanes & self._is(atom, const(value)), (value,) * self.unit.tiles

    def equal(self, left: Cases, right: Cases) -> TileSet:
        return self.sets.union(x & y & self._same(a, b) for x, a in left for y, b in right)

    def _same(self, a: Atom, b: Atom) -> TileSet:
        if isinstance(b, Uniform):
            return self._is(a, b.value)
        if isinstance(a, Uniform):
            return self._is(b, a.value)
        if isinstance(a, ByLane) and isinstance(b, ByLane):
            return self.sets.where(x == y for x, y in zip(a.values, b.values, strict=True))
        if isinstance(a, TopOf) and isinstance(b, TopOf) and not a.field:
            one_tile = self._same(ByLane(a.tiles), ByLane(b.tiles))
            return one_tile | self._is(a, const(0)) & self._is(b, const(0))
        values = map(const, self._values(a if can_be_listed(a) else b))
        return self.sets.union(self._is(a, value) & self._is(b, value) for value in values)

    def _values(self, atom: Atom) -> Sequence[int]:
        """Of one that can be listed."""
        match atom:
            case ByLane(values):
                return sorted(set(values))
            case Uniform(value):
                return range(value.lo, value.hi + 1)
            case TopOf(_, field):
                assert field
                return range(self.kept.tiles[field].size // self.kept.words)

    def _is(self, atom: Atom, value: Expr) -> TileSet:
        sets = self.sets
        match atom:
            case Uniform(own):
                return sets.all_if(own.eq(value))
            case ByLane(values) if value.is_const:
                return sets.where(each == value.number for each in values)
            case ByLane(values) if len(distinct := self._values(atom)) <= _FEW:
                return sets.union(
                    self._is(atom, const(each)) & sets.all_if(value.eq(each)) for each in distinct
                )
            case ByLane(values):
                if min(*values, value.lo) < 0 or max(*values, value.hi) > self.unit.tiles:
                    raise Unfit
                return self._at(values, sets.single(value), value)
            case TopOf(tiles, field):
                found = self.showing(field, value) if field else self._topped_by(value)
                return self._at(tiles, found, value)

    def _at(self, tiles: tuple[int, ...], found: TileSet, value: Expr) -> TileSet:
        nowhere = self.sets.where(not tile for tile in tiles) & self.sets.all_if(value.eq(0))
        return found.seen_from(tiles) | nowhere

    def _topped_by(self, piece: Expr) -> TileSet:
        code, slots, sets = self.sets.code, self.unit.slots, self.sets
        if piece == const(0):
            return self.empty
        tile = code.hold(greatest(slots.place[piece], 0))
        shown = sets.single(code.hold(select(slots.top[tile].eq(piece), tile, 0)))
        return shown | self.empty & sets.all_if(piece.eq(0))
