"""The pieces on a tile are a chain: the tile has a `top`, and each piece a `below`."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.slots import GONE, Slots


def relocate(scope: Scope, piece: Expr, place: Expr) -> Expr:
    """Puts a piece on top of a tile, in the reserve, or out of the game. Gives where it was."""
    return scope.code.call(_relocate(scope.program), piece, place, gives=scope.slots.place.holds)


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


@once
def _relocate(program: Program) -> Function:
    code, slots = program.builder(), program.slots
    piece = code.parameter(between(1, program.roster.size))
    place = code.parameter(between(GONE, program.tiles))
    origin = code.hold(slots.place[piece])
    code.set(_link_to(code, slots, piece), slots.below[piece])
    code.set(slots.place[piece], place)
    code.set(slots.below[piece], 0)
    with code.when(place > 0):
        top = slots.top[place.narrowed(1, program.tiles)]
        code.set(slots.below[piece], top)
        code.set(top, piece)
    code.give(origin)
    return code.function()
