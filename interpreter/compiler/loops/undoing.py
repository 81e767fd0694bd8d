"""Puts a position back after an action has been tried."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Memory, greatest
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.state.unit import Unit

_FEW_PIECES, _TILES_A_PIECE = 8, 12
"""So many numbers are copied in the time that it takes to look after one piece."""
_VECTOR, _INLINED = 4, 32
"""The numbers that are copied at once, and the most that LLVM copies without a call."""


def put_back(unit: Unit, code: Builder, saved: Region) -> None:
    """On a board that is mostly bare, only the tiles on which a piece was or is are looked at."""
    slots, state = unit.slots, Region(Memory.STATE, 0, saved.size)
    top, pieces = slots.top, range(1, slots.roster.size + 1)
    is_bare = len(pieces) <= _FEW_PIECES and top.size > (len(pieces) + 1) * _TILES_A_PIECE
    if not (is_bare and unit.switches.sparse_undo) or unit.switches.instrumented:
        code.copy(state[0], saved[0], saved.size)
        return
    places = (
        memory[slots.place.start + piece].within(slots.place.holds)
        for memory in (state, saved)
        for piece in pieces
    )
    # All are read first, since a processor may make each read wait for the writes before it.
    tiles = [code.hold(greatest(place, 0) + top.start) for place in places]
    for tile, piece in [(tile, code.hold(saved[tile])) for tile in tiles]:
        code.set(state[tile], piece)
    code.copy(state[0], saved[0], top.start + -top.start % _VECTOR)
    rest = (top.start + top.size) // _VECTOR * _VECTOR
    stride = _INLINED if saved.size - rest <= 3 * _INLINED else saved.size
    for first in range(rest, saved.size, stride):
        code.copy(state[first], saved[first], min(stride, saved.size - first))
