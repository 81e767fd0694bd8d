"""The pieces on a tile are a chain: the tile has a `top`, and each piece a `below`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE, Slots
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.parts import OWNER_OF_PIECE


def relocate(scope: Scope, piece: Expr, place: Expr) -> Expr:
    """Puts a piece on top of a tile, in the reserve, or out of the game. Gives where it was."""
    assert place.lo >= scope.slots.place.holds.lo, "No piece was taken ever to be gone."
    return scope.code.call(_relocate(scope.unit), piece, place, gives=scope.slots.place.holds)


@contextmanager
def lifted(scope: Scope, piece: Expr, link: Expr | None = None) -> Iterator[None]:
    """Takes a piece out of its stack for a while. `link` is the slot that points to it."""
    code, own = scope.code, scope.slots.below[piece]
    link = _link_to(code, scope.slots, piece) if link is None else link
    before, below = code.variable(link), code.variable(own)
    code.set(link, below)
    code.set(own, 0)
    yield
    code.set(own, below)
    code.set(link, before)


def _link_to(code: Builder, slots: Slots, piece: Expr) -> Expr:
    """For a piece on no tile, its own `below`, which is 0 and stays so."""
    place = code.hold(slots.place[piece])
    address = code.variable(piece + slots.below.start)
    link = load(Memory.STATE, address)
    with code.when(place > 0):
        code.set(address, place + slots.top.start)
        with code.loop() as found:
            code.leave(found, link.eq(piece))
            code.set(address, link + slots.below.start)
    return link


@memoised
def _relocate(unit: Unit) -> Function:
    code, slots = unit.emitter(), unit.slots
    piece = code.parameter(between(1, unit.slots.roster.size))
    place = code.parameter(between(GONE, unit.tiles))
    origin = code.hold(slots.place[piece])
    code.set(_link_to(code, slots, piece), slots.below[piece])
    code.set(slots.place[piece], place)
    code.set(slots.below[piece], 0)
    with code.when(place > 0):
        top = slots.top[place.narrowed(1, unit.tiles)]
        code.set(slots.below[piece], top)
        code.set(top, piece)
    code.return_(origin)
    return code.function()


def owned(scope: Scope, owner: Expr) -> tuple[Expr, Expr, int] | None:
    """If a player's pieces are a run of numbers: the first, the one after them, and the most."""
    unit = scope.unit
    if OWNER_OF_PIECE in unit.effects.changing or not unit.switches.own_pieces:
        return None
    owners = unit.slots.roster.owners[1:]
    counts = [owners.count(player) for player in range(len(unit.ruleset.colours) + 1)]
    starts = unit.module.tables.add(accumulate(counts, initial=1))
    return starts[owner], starts[owner + 1], max(counts[owner.lo : owner.hi + 1])
