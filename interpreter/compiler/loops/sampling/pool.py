"""The samples of one decision: positions, each with what every seat has lately been told."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    binary,
    both,
    greatest,
    least,
    load,
    negate,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.sampling import layout as sampling
from rulelang.interpreter.compiler.loops.sampling.replay import listen, play_up_to
from rulelang.interpreter.compiler.loops.sorting import sort_actions
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.actions import written_mask
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_ROOM = 2**21
_MOST_SAMPLES = 1024
_RECALLED = 48
"""The other seats are told apart by at least so many steps of their logs."""


@frozen
class Pool:
    """The caller sets the first five, and wipes the next two."""

    offer: Expr
    """The `fingerprint` of the seat's legal actions."""
    wanted: Expr
    enough: Expr
    """How many samples to try for, and at what `spent` to make do with fewer."""
    owed: Expr
    apart: Expr
    """The changes that are to be tried before the next sample, and between any two."""
    attempts: Expr
    drawn: Expr
    samples: Region
    width: int
    heap: int

    @property
    def room(self) -> int:
        return self.samples.size // self.width


@memoised
def layout(unit: Unit) -> Pool:
    heap, sampler = Allocator(Memory.HEAP), sampling.layout(unit)
    heap.region(sampler.heap)
    width = sampler.state_size + unit.players + 1
    room = min(_ROOM // width, _MOST_SAMPLES)
    offer, wanted, enough, owed, apart, attempts, drawn = (heap.slot() for _ in range(7))
    samples = heap.region(room * width)
    return Pool(offer, wanted, enough, owed, apart, attempts, drawn, samples, width, heap.size)


def fingerprint(written: list[int]) -> int:
    """Of sorted actions, without the bits that make no text."""
    found = 0
    for number in written:
        found = mix(found, number)
    return found


@memoised
def offered(unit: Unit) -> Function:
    """Sorts the action list, and gives its `fingerprint`."""
    code, listed = unit.emitter(), action_list(unit)
    code.call(sort_actions(unit))
    found = code.variable(0)
    with code.count(0, listed.count) as index:
        action = code.hold(listed.actions[index])
        code.set(found, binary("mix", found, action & code.call(written_mask(unit), action)))
    code.return_(found)
    return code.function()


def listen_to_all(unit: Unit, code: Builder, *, eager: bool) -> None:
    listen(unit, code, 2 ** (unit.players + 1) - 2, eager=eager)


@memoised
def draw(unit: Unit) -> Function:
    """Adds the candidate as a sample if it offers the seat the same actions, and gives whether.

    It is then the present position, with its actions listed. This can fail by a rule's fault.
    """
    code, pool, sampler = unit.emitter(), layout(unit), sampling.layout(unit)
    digests, state = hearing(unit).digests, load(Memory.STATE, 0)
    code.increase(pool.attempts)
    with code.when(sampler.kept.reached < sampler.end):
        code.return_(0)
    with code.count(0, digests.size) as seat:
        code.set(digests[seat], 0)
    listen_to_all(unit, code, eager=False)
    play_up_to(unit, code, code.hold(greatest(sampler.end - _RECALLED, 0)), sampler.end)
    is_asked = both(unit.slots.waiting > 0, unit.slots.actor.eq(sampler.seat))
    with code.when(negate(both(is_asked, negate(game_loop.is_chance(unit))))):
        code.return_(0)
    code.set(digests[sampler.seat], 0)
    code.call(game_loop.list_actions(unit))
    with code.when(code.call(offered(unit)).ne(pool.offer)):
        code.return_(0)
    place = code.hold(pool.drawn % pool.room * pool.width)
    code.copy(pool.samples[place], state, sampler.state_size)
    code.copy(pool.samples[place + sampler.state_size], digests[0], digests.size)
    code.increase(pool.drawn)
    code.return_(1)
    return code.function()


def take(unit: Unit, code: Builder, number: Expr) -> None:
    """Makes one of the samples the present position. There must be some."""
    pool, size, digests = layout(unit), sampling.layout(unit).state_size, hearing(unit).digests
    place = code.hold(number % least(pool.drawn, pool.room) * pool.width)
    code.copy(load(Memory.STATE, 0), pool.samples[place], size)
    code.copy(digests[0], pool.samples[place + size], digests.size)
