"""Puts a position back after an action has been tried."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Memory, greatest, load
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.state.unit import Unit

_TILES_A_PIECE = 16
"""So many numbers are copied in the time that it takes to look after one piece."""


def put_back(unit: Unit, code: Builder, saved: Region) -> None:
    """On a board that is mostly bare, only the tiles on which a piece was or is are looked at."""
    slots, state = unit.slots, load(Memory.STATE, 0)
    top, pieces = slots.top, slots.roster.size
    is_wanted = unit.switches.sparse_undo and not unit.switches.instrumented
    if not is_wanted or top.size <= (pieces + 1) * _TILES_A_PIECE:
        code.copy(state, saved[0], saved.size)
        return
    with code.count(1, pieces + 1) as piece:
        before = saved[piece + slots.place.start].within(slots.place.holds)
        for place in (slots.place[piece], before):
            tile = code.hold(greatest(place, 0))
            code.set(top[tile], saved[tile + top.start])
    end = top.start + top.size
    code.copy(state, saved[0], top.start)
    code.copy(load(Memory.STATE, end), saved[end], saved.size - end)
