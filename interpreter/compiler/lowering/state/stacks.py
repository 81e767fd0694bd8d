"""The pieces on a tile or pile are a chain: it has a `top`, and each piece a `below`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, const, either, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.event_log import before_change
from rulelang.interpreter.compiler.lowering.state.occupancy import (
    changing_top,
    count_relocation,
    may_read_sets,
)
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE, RESERVE, Slots
from rulelang.interpreter.compiler.lowering.state.unit import Context, Unit, memoised
from rulelang.model.parts import OWNER_OF_PIECE
from rulelang.model.ruleset import Facing


def relocate(scope: Scope, piece: Expr, place: Expr, *, face_down: bool = False) -> Expr:
    """Puts a piece on a tile or pile, in the reserve, or out of the game. Gives where it was."""
    assert place.lo >= scope.slots.place.holds.lo, "No piece was taken ever to be gone."
    before_change(scope, piece)
    if face_down:
        turn(scope, piece, face_down=True)
    return scope.code.call(_relocate(scope.unit), piece, place, gives=scope.slots.place.holds)


def turn(scope: Scope, piece: Expr, *, face_down: bool) -> None:
    slots = scope.slots
    assert slots.down, "No piece was taken ever to be turned."
    scope.code.set(slots.down[piece], int(face_down))
    if face_down and slots.shown:
        scope.code.set(slots.shown[piece], 0)


@contextmanager
def lifted(scope: Scope, piece: Expr, link: Expr | None = None) -> Iterator[None]:
    """Takes a piece out of its stack for a while. `link` is the slot that points to it."""
    code, own = scope.code, scope.slots.below[piece]
    link = _link_to(code, scope.slots, piece) if link is None else link
    before, below = code.variable(link), code.variable(own)
    with code.capture() as meanwhile:
        yield
    place = code.hold(scope.slots.place[piece] if may_read_sets(scope.slots, meanwhile) else 0)
    with changing_top(scope, place):
        code.set(link, below)
    code.set(own, 0)
    code.body += meanwhile
    code.set(own, below)
    with changing_top(scope, place):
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
    scope, slots = new_scope(unit), unit.slots
    code = scope.code
    piece = code.parameter(between(1, unit.slots.roster.size))
    place = code.parameter(between(GONE, unit.places))
    origin = code.hold(slots.place[piece])
    _forget(scope, piece, place)
    with changing_top(scope, origin):
        code.set(_link_to(code, slots, piece), slots.below[piece])
    count_relocation(scope, piece, origin, place)
    code.set(slots.place[piece], place)
    code.set(slots.below[piece], 0)
    with code.when(place > 0), changing_top(scope, place.narrowed(1, unit.places)):
        link = _link_for(scope, piece, place.narrowed(1, unit.places))
        code.set(slots.below[piece], link)
        code.set(link, piece)
    code.return_(origin)
    return code.function()


def is_unordered(context: Context, place: Expr) -> Expr:
    """Whether it is a hand or a face-down pile, whose pieces are kept sorted by number."""
    piles = (p.pile.facing is not Facing.UP for p in context.ruleset.pile_places.values())
    if not any(unordered := [*[False] * (context.tiles + 1), *piles]):
        return const(0)
    return context.module.tables.add(unordered)[place]


def _link_for(scope: Scope, piece: Expr, place: Expr) -> Expr:
    """The slot that is to point to a piece which arrives."""
    code, slots, unordered = scope.code, scope.slots, is_unordered(scope.context, place)
    if unordered == const(0):
        return slots.top[place]
    address = code.variable(place + slots.top.start)
    link = load(Memory.STATE, address, slots.top.holds)
    with code.when(unordered), code.loop() as found:
        code.leave(found, link < piece)
        code.set(address, link + slots.below.start)
    return link


def _forget(scope: Scope, piece: Expr, place: Expr) -> None:
    """To leave the board ends a turning down and a reveal. Any move ends that of a secret piece."""
    code, slots = scope.code, scope.slots
    is_off = either(place <= RESERVE, place > scope.context.tiles)
    if slots.shown:
        last = code.variable(0, slots.shown.holds)
        with code.when(place.narrowed(slots.place.holds.lo, place.hi).eq(GONE)):
            code.set(last, sight.audience(scope, piece))
        with code.when(either(is_off, slots.place[piece].eq(GONE), sight.is_secret(scope, piece))):
            code.set(slots.shown[piece], last)
    if slots.down:
        with code.when(is_off):
            code.set(slots.down[piece], 0)


def owned(scope: Scope, owner: Expr) -> tuple[Expr, Expr, int] | None:
    """If a player's pieces are a run of numbers: the first, the one after them, and the most."""
    unit = scope.unit
    if OWNER_OF_PIECE in unit.effects.changing or not unit.switches.own_pieces:
        return None
    owners = unit.slots.roster.owners[1:]
    counts = [owners.count(player) for player in range(len(unit.ruleset.colours) + 1)]
    starts = unit.module.tables.add(accumulate(counts, initial=1))
    return starts[owner], starts[owner + 1], max(counts[owner.lo : owner.hi + 1])
