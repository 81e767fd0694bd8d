"""Finds every position that play can reach, breadth first. It can be stopped and called again.

Positions are numbered as they are found, after the endings. Each is kept as the slots in which
its canonical form differs from `origin`, written in bytes, seven to a word.
"""

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    between,
    binary,
    both,
    either,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import each_successor
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.slots import STALLED, TIED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising.canonical import canonical

TIE = 2**limits.PLAYERS
STALL = TIE + 1
ENDINGS = STALL + 1
"""An ending below `TIE` has a bit for each winner, the first seat's lowest."""
TURN_BITS = (2 * limits.IDLE_TURNS + 2).bit_length()
"""A step is the position that it leads to, above the turns that it ends, above its weight. It is
at most two actions long. With a weight of 24 bits, 28 are left for the position."""
STEPS_EACH = 7
WORDS_EACH = 16
"""The room for steps and for packed positions, for each position that is allowed."""
_WORD_BITS = 56
_NATURAL = between(0, WIDE)


@frozen
class Atlas:
    found: Expr
    done: Expr
    """How many positions have a number, and how many of those have their steps."""
    origin: Region
    """Any position will do, and the first is like most of the others."""
    actors: Region
    """The seat that decides, or 0 for a roll."""
    first_steps: Region
    steps: Region
    first_words: Region
    words: Region
    table: Region
    heap: int


@memoised
def layout(unit: Unit, most: int) -> Atlas:
    """There is room to finish the position in which a limit is passed."""
    heap, spare = Allocator(Memory.HEAP), limits.ACTIONS + 2
    positions, size = most + spare, game_loop.state_machine(unit).size
    return Atlas(
        heap.slot(_NATURAL),
        heap.slot(_NATURAL),
        heap.region(size),
        heap.region(positions),
        heap.region(positions, _NATURAL),
        heap.region(most * STEPS_EACH + spare),
        heap.region(positions, _NATURAL),
        heap.region(most * WORDS_EACH + 4 * size + 2),
        heap.region(2 ** (positions * 3 // 2).bit_length(), _NATURAL),
        heap.size,
    )


def is_full(atlas: Atlas, most: int) -> Expr:
    return either(
        atlas.found > most,
        atlas.first_steps[atlas.done] > most * STEPS_EACH,
        atlas.first_words[atlas.found] > most * WORDS_EACH,
    )


@memoised
def explore(unit: Unit, most: int) -> Function:
    """Takes how many positions to go through. Gives whether a limit has been passed."""
    code, atlas, listed = unit.emitter(), layout(unit, most), action_list(unit)
    positions = code.parameter()
    with code.block() as finished, code.count(0, positions):
        code.leave(finished, atlas.done.eq(atlas.found))
        unpack(code, atlas)
        rolling = code.hold(game_loop.is_chance(unit))
        code.set(atlas.actors[atlas.done], select(rolling, 0, unit.slots.actor))
        step = code.variable(atlas.first_steps[atlas.done], _NATURAL)
        code.call(game_loop.list_actions(unit))
        with each_successor(unit, code) as action:
            # Most positions of a race game only wait for the one action that a roll allows.
            with code.when(both(rolling, unit.slots.waiting > 0, game_loop.is_chance(unit).eq(0))):
                only = code.call(game_loop.list_actions(unit)).eq(1)
                with code.when(only):
                    code.call(game_loop.state_machine(unit).advance, listed.actions[0])
            target = code.call(number(unit, most))
            weight = select(rolling, action & (2**WEIGHT_BITS - 1), 1)
            turned = (target << TURN_BITS) + event_log(unit).turns
            code.set(atlas.steps[step], (turned << WEIGHT_BITS) + weight)
            code.increase(step)
            code.leave(finished, is_full(atlas, most))
        code.increase(atlas.done)
        code.set(atlas.first_steps[atlas.done], step)
    code.return_(is_full(atlas, most))
    return code.function()


@memoised
def number(unit: Unit, most: int) -> Function:
    """Gives the number of the current position, which is added if it is new."""
    code, atlas, slots = unit.emitter(), layout(unit, most), unit.slots
    with code.when(slots.waiting < 0):
        won = select(slots.waiting.eq(TIED), TIE, slots.winners >> 1)
        code.return_(select(slots.waiting.eq(STALLED), STALL, won))
    start = code.hold(atlas.first_words[atlas.found])
    length = code.hold(_pack(unit, code, atlas, start) - start)
    key = code.variable(0, _NATURAL)
    with code.count(0, length) as index:
        code.set(key, binary("mix", key, atlas.words[start + index]))
    with code.loop() as vacant:
        code.set(key, key & (atlas.table.size - 1))
        known = code.hold(atlas.table[key] - 1)
        code.leave(vacant, known < 0)
        other = code.hold(atlas.first_words[known])
        with code.block() as differs:
            code.leave(differs, (atlas.first_words[known + 1] - other).ne(length))
            with code.count(0, length) as index:
                code.leave(differs, atlas.words[start + index].ne(atlas.words[other + index]))
            code.return_(known + ENDINGS)
        code.increase(key)
    code.increase(atlas.found)
    code.set(atlas.table[key], atlas.found)
    code.set(atlas.first_words[atlas.found], start + length)
    code.return_(atlas.found + (ENDINGS - 1))
    return code.function()


def _pack(unit: Unit, code: Builder, atlas: Atlas, start: Expr) -> Expr:
    """For each slot that differs: how far on it is with its sign, and its size. Gives the end."""
    form, words = canonical(unit), atlas.words
    code.call(form.function)
    at, last = code.variable(start, _NATURAL), code.variable(-1)
    word, used = code.variable(0), code.variable(0, between(0, _WORD_BITS))

    def write(value: Expr) -> None:
        rest = code.variable(value, _NATURAL)
        with code.loop() as written:
            with code.when(used.eq(_WORD_BITS)):
                code.set(words[at], word)
                code.increase(at)
                code.set(word, 0)
                code.set(used, 0)
            code.set(word, word + (((rest & 127) + select(rest > 127, 128, 0)) << used))
            code.increase(used, 8)
            code.set(rest, rest >> 7)
            code.leave(written, rest.eq(0))

    with code.count(0, form.result.size) as slot:
        value = code.hold(form.result[slot])
        with code.when(value.ne(atlas.origin[slot])):
            write((slot - last) * 2 + select(value < 0, 1, 0))
            write(select(value < 0, -1 - value, value))
            code.set(last, slot)
    code.set(words[at], word)
    return at + 1


def unpack(code: Builder, atlas: Atlas) -> None:
    """Makes the first position that has no steps yet the current one."""
    state = Region(Memory.STATE, 0, atlas.origin.size)
    code.copy(state[0], atlas.origin[0], state.size)
    byte = code.variable(atlas.first_words[atlas.done] * 7, _NATURAL)
    end, slot = code.hold(atlas.first_words[atlas.done + 1] * 7), code.variable(-1)

    def read() -> Expr:
        value, shift = code.variable(0, _NATURAL), code.variable(0, between(0, 63))
        with code.loop() as complete:
            part = code.hold(atlas.words[byte // 7] >> (byte % 7 * 8))
            code.increase(byte)
            code.increase(value, (part & 127) << shift)
            code.leave(complete, (part & 128).eq(0))
            code.increase(shift, 7)
        return value

    with code.loop() as unpacked:
        code.leave(unpacked, byte.eq(end))
        gap = read()
        code.leave(unpacked, gap.eq(0))
        code.increase(slot, gap >> 1)
        size = read()
        code.set(state[slot], select((gap & 1).ne(0), -1 - size, size))
