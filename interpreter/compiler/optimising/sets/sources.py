"""The lists of tiles that are the same in every lane, and can be had as one set."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve, frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.bits import WORD, WordTable
from rulelang.interpreter.compiler.ir.expressions import TRUTH, Expr, between, select
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.state import geometry
from rulelang.interpreter.compiler.lowering.state.occupancy import split
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising.sets import fixed
from rulelang.interpreter.compiler.optimising.sets.algebra import TileSet, offsets
from rulelang.interpreter.compiler.optimising.sets.lanes import Elements, Lanes
from rulelang.interpreter.compiler.optimising.sets.trials import Unfit
from rulelang.interpreter.compiler.optimising.sets.values import ByLane, Cases
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import HERE, Expression


@frozen
class TileSource:
    tiles: TileSet
    most: int
    """The tiles that it can have at once."""

    def whole(self) -> TileSet:
        return self.tiles

    def meets(self, wanted: TileSet) -> Expr:
        return wanted.algebra.any(self.tiles & wanted)


@frozen
class Ray(TileSource):
    """Its set is one word."""

    rises: Expr
    """Whether the further tiles have the higher numbers."""

    def before(self, stops: TileSet) -> "Ray":
        sets = stops.algebra
        (own,), (met,) = sets.words(self.tiles), sets.words(self.tiles & stops)
        # A ray that falls cannot have the 64th tile.
        lower, higher = bits.under(met), bits.up(-1, bits.width(met) & (WORD - 1))
        return evolve(self, tiles=sets.given([own & select(self.rises, lower, higher)]))

    def nearest(self, wanted: TileSet) -> Expr:
        """A tile, or 0."""
        (met,) = wanted.algebra.words(self.tiles & wanted)
        tile = select(self.rises, (bits.lowest(met) + 1) * met.ne(0), bits.width(met))
        return tile.within(between(0, wanted.algebra.tiles))


@frozen
class Flood(TileSource):
    """All that is reached from its tiles."""

    ways: dict[int, TileSet]
    """The tiles from which the one so many places higher comes next."""
    tick: Callable[[], None]

    def whole(self) -> TileSet:
        return self._spread(self.tiles.algebra.none)[0]

    def meets(self, wanted: TileSet) -> Expr:
        return self._spread(wanted)[1]

    def _spread(self, wanted: TileSet) -> tuple[TileSet, Expr]:
        """It stops at the first that is wanted. What is written in the loop is not used after."""
        sets = wanted.algebra
        code = sets.code
        for unchanging in (wanted, *self.ways.values()):
            sets.words(unchanging)
        words, is_met = [code.variable(x) for x in sets.words(self.tiles)], code.register(TRUTH)
        found = sets.given(words)
        with code.loop(self.most) as done:
            self.tick()
            code.set(is_met, sets.any(found & wanted))
            code.leave(done, is_met)
            onward = ((found & way).shifted(by, sets.all.may) for by, way in self.ways.items())
            new = sets.union(onward) - found
            code.leave(done, sets.any(new).eq(0))
            for word, more in zip(words, sets.words(new), strict=True):
                code.set(word, word | more)
        return sets.given([code.variable(word) for word in words]), is_met


@memoised
def has_source(unit: Unit, node: Expression) -> bool:
    """A first look, which saves most lists the trial."""
    if _is_constant(unit, node):
        return True
    match node:
        case e.LetCall():
            return has_source(unit, node.let.value)
        case e.Comprehension():
            return has_source(unit, node.clauses[0].source)
        case e.ListCall():
            return node.builtin in (ListBuiltin.RAY, ListBuiltin.NEIGHBOURS)
    return isinstance(node, e.Reach)


def spread(lanes: Lanes, node: Expression) -> tuple[TileSource, Elements]:
    """A list, as the tiles that it comes from, and the elements that each of those gives.

    What says where the tiles are may fail, and is written as the plain lowering writes it.
    """
    if node.type.depth != 1:
        raise Unfit
    if source := _source(lanes, node):
        bounds = lanes.sets.all if isinstance(source, Flood) else source.tiles
        return source, [(lanes.sets.fixed(bounds.may), own_tile(lanes))]
    if isinstance(node, e.LetCall):
        return spread(evolve(lanes, scope=lists.enter_let(lanes.scope, node)), node.let.value)
    if not isinstance(node, e.Comprehension):
        raise Unfit
    first, *rest = node.clauses
    items: Elements
    if first.while_:
        source, items = ray_of(lanes, first), [(lanes.sets.all, own_tile(lanes))]
    else:
        source, items = spread(lanes, first.source)
    return source, lanes.comprehend([evolve(first, while_=None), *rest], node.element, items)


def own_tile(lanes: Lanes) -> Cases:
    return lanes.always(ByLane(lanes.board.own_tiles))


def ray_of(lanes: Lanes, clause: e.ForClause) -> Ray:
    """The ray that a clause goes through, as far as its `while` lets it."""
    if not isinstance(ray := _source(lanes, clause.source), Ray):
        raise Unfit
    if not clause.while_:
        return ray
    return ray.before(~lanes.bind({clause.name: own_tile(lanes)}).truth(clause.while_))


def _source(lanes: Lanes, node: Expression) -> TileSource | None:
    scope, sets, unit = lanes.scope, lanes.sets, lanes.scope.unit
    match node:
        case e.ListCall(builtin=ListBuiltin.NEIGHBOURS):
            tile, words = scope.code.hold(scope.required(node.args[0])), lanes.board.kept.words
            near = sets.given(_neighbours(unit)[tile * words + n] for n in range(words))
            return TileSource(near, max(map(len, unit.ruleset.grid.neighbours)))
        case e.ListCall(builtin=ListBuiltin.RAY):
            tile, direction = (scope.code.hold(scope.required(arg)) for arg in node.args)
            if unit.tiles > WORD or direction.hi > len(unit.ruleset.grid.compass):
                raise Unfit
            rays, rises = _rays(unit)
            index = scope.code.hold(direction * (unit.tiles + 1) + tile)
            most = geometry.longest_ray(unit, direction)
            return Ray(sets.given([rays[index]]), most, unit.module.tables.add(rises)[direction])
        case e.Reach():
            start = sets.single(scope.code.hold(scope.required(node.start)))
            ways: dict[int, TileSet] = {}
            for has, value in lanes.bind({HERE: own_tile(lanes)}).elements(node.onward):
                for own, tiles in lanes.board.listed(value):
                    for by, some in offsets(tiles).items():
                        ways[by] = ways.get(by, sets.none) | has & own & sets.fixed(some)
            return Flood(start, unit.tiles, ways, partial(scope.tick, node.span))
    if not _is_constant(unit, node):
        return None
    listed = fixed.by_lane(unit, node, [], [], 1)[0]
    is_a_set = all(listed) and len(set(listed)) == len(listed)
    return TileSource(sets.fixed(_members(listed)), len(listed)) if is_a_set else None


def _is_constant(unit: Unit, node: Expression) -> bool:
    is_closed = node.type.element == types.TILE and not dependencies(node).free
    return is_closed and fixed.is_fixed(unit, node)


def _members(tiles: Iterable[int]) -> int:
    return sum(1 << tile - 1 for tile in tiles)


@memoised
def _neighbours(unit: Unit) -> WordTable:
    assert unit.slots.occupancy
    sets = map(_members, [(), *unit.ruleset.grid.neighbours])
    words = (word for each in sets for word in split(each, unit.slots.occupancy.words))
    return WordTable.of(unit.module.tables, words)


@memoised
def _rays(unit: Unit) -> tuple[WordTable, list[bool]]:
    """By direction and then by tile, and by direction whether they rise."""
    grid, rays, rises = unit.ruleset.grid, [0] * (unit.tiles + 1), [False]
    for point in grid.compass:
        following = [0, *grid.towards(point)]
        ups = {onward > tile for tile, onward in enumerate(following) if onward}
        assert len(ups) <= 1, "Tiles are numbered row by row."
        rises.append(True in ups)
        for tile in range(unit.tiles + 1):
            rays.append(0)
            while tile := following[tile]:
                rays[-1] |= 1 << tile - 1
    return WordTable.of(unit.module.tables, rays), rises
