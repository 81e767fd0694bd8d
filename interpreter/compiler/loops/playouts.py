"""Plays seeded games one after another, and keeps a tally. It can be stopped and called again."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    below,
    binary,
    both,
    either,
    least,
    load,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region, address
from rulelang.interpreter.compiler.ir.metering import METER
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.loops.greedy import RANDOM, choose_greedily
from rulelang.interpreter.compiler.loops.hunting.judging import judge
from rulelang.interpreter.compiler.loops.meter import metered
from rulelang.interpreter.compiler.loops.samples import Samples
from rulelang.interpreter.compiler.loops.sorting import sort_actions
from rulelang.interpreter.compiler.loops.watching import Watch
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT, encodings
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.slots import STALLED, TIED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising import fusing

DICE_STREAM, BOT_STREAM = 0, 1
"""A game's seed is mixed with these, so that what the bots do never changes a roll."""
STEPS_A_TURN = 100
"""A game also counts as unfinished after this many steps for each turn that it is allowed."""
LONGEST_COUNTED = 10_000
"""Longer games share the histogram's last bin."""
LONGEST_LOG = 2**15
"""In a game with secrets, the bots follow so many steps, and then play at random."""
CALLER = -1
"""A seat's policy is this, or how many of 100 decisions are greedy. The rest are random."""


class Progress(IntEnum):
    NEW_GAME = 0
    PLAYING = 1
    ASKING = 2
    """The caller must decide, and pass the action to the next call."""
    DONE = 3


@frozen
class Playouts:
    """Everything but the function is on the heap. The caller sets the first eight."""

    start: Region
    start_turns: Expr
    policies: Region
    seed: Expr
    game: Expr
    stop: Expr
    """The number of the game being played, and the one after the last."""
    max_turns: Expr
    enough: Expr
    """In a play-test, the reading of the meter after which no game begins."""
    steps: Expr
    progress: Expr
    rolls: Expr
    decisions: Expr
    wins: Region
    places: Region
    """By seat and then by place. Place 0 is none."""
    ties: Expr
    losses: Expr
    """Games that everybody lost."""
    unfinished: Expr
    stalled: Expr
    last_stalled: Expr
    """The number of such a game."""
    turn_sum: Expr
    turn_squares: Expr
    lengths: Region
    """These three are of the games that finished."""
    fired: Region
    legal: Region
    """In a play-test, which moves were ever legal."""
    trail: Region
    """With secrets or in a play-test, the actions of this game, up to `LONGEST_LOG` and one."""
    heap: int
    samples: Samples
    testing_heap: int
    """With the samples, which only a play-test keeps."""


@memoised
def layout(unit: Unit) -> Playouts:
    heap, is_checked = Allocator(Memory.HEAP), unit.switches.instrumented
    return Playouts(
        start=heap.region(game_loop.state_machine(unit).size),
        start_turns=heap.slot(),
        policies=heap.region(unit.players + 1),
        seed=heap.slot(),
        game=heap.slot(),
        stop=heap.slot(),
        max_turns=heap.slot(),
        enough=heap.slot(),
        steps=heap.slot(),
        progress=heap.slot(),
        rolls=heap.slot(),
        decisions=heap.slot(),
        wins=heap.region(unit.players + 1),
        places=heap.region(unit.players * (unit.players + 1)),
        ties=heap.slot(),
        losses=heap.slot(),
        unfinished=heap.slot(),
        stalled=heap.slot(),
        last_stalled=heap.slot(),
        turn_sum=heap.slot(),
        turn_squares=heap.slot(),
        lengths=heap.region(LONGEST_COUNTED + 1),
        fired=heap.region(len(unit.config.reasons)),
        legal=heap.region(len(encodings(unit)) + 1),
        trail=heap.region(LONGEST_LOG + 2 if unit.ruleset.secrets or is_checked else 0),
        heap=heap.size,
        samples=Samples.allocate(unit, heap),
        testing_heap=heap.size,
    )


@memoised
def play_games(
    unit: Unit, with_greedy: bool, testing: bool, watch: Watch, *, drawing: bool = True
) -> Function:
    """Takes the most steps to play, and the action if one was asked for.

    Where no seat ever decides at random, `drawing` can be left out.
    """
    code, kept, slots = unit.emitter(), layout(unit), unit.slots
    steps, asked = code.parameter(), code.parameter()
    dice, bots = (code.variable(stream(kept, n), RANDOM) for n in (DICE_STREAM, BOT_STREAM))
    action = code.register()
    code.set(action_list(unit).eager, 1)

    def roll() -> None:
        code.set(action, code.call(game_loop.roll(unit), binary("mix", dice, kept.rolls)))
        code.increase(kept.rolls)

    def decide() -> None:
        random = code.hold(binary("mix", bots, kept.decisions))
        with code.when(kept.policies[slots.actor].eq(CALLER)):
            code.set(kept.progress, Progress.PLAYING + Progress.ASKING - kept.progress)
            code.leave(pause, kept.progress.eq(Progress.ASKING))
        watch.deciding(unit, code, random)
        code.set(action, _decide(unit, code, random, with_greedy, testing))
        if drawing and fusing.is_drawn(unit):
            with code.when(both(negate(_is_greedy(unit, random)), kept.policies[slots.actor] >= 0)):
                code.set(action, code.call(fusing.decision(unit), random))
        code.set(action, select(kept.policies[slots.actor].eq(CALLER), asked, action))
        code.increase(kept.decisions)

    def play() -> None:
        if testing:
            code.call(judge(unit), 0)
            code.increase(kept.steps)
        code.if_else(game_loop.is_chance(unit), roll, decide)
        if unit.ruleset.secrets or testing:
            code.set(kept.trail[least(kept.rolls + kept.decisions - 1, LONGEST_LOG + 1)], action)
        with watch.step(unit, code):
            _advance(unit, code, action, with_greedy, testing)

    with code.block() as pause, code.count(0, steps):
        with code.when(kept.progress.eq(Progress.NEW_GAME)):
            with code.when(either(kept.game >= kept.stop, both(testing, kept.enough <= METER))):
                code.set(kept.progress, Progress.DONE)
                code.leave(pause)
            begin(unit, code)
            if watch.rules:
                watch.set_up(unit, code, kept.game, game_loop.state_machine(unit).advance)
            else:
                with code.when(game_loop.is_chance(unit).eq(0)):
                    code.call(game_loop.list_actions(unit))
            code.set(dice, stream(kept, DICE_STREAM))
            code.set(bots, stream(kept, BOT_STREAM))
        code.if_else(is_finished(unit), lambda: tally(unit, code, watch), play)
    return code.function()


def is_finished(unit: Unit) -> Expr:
    kept = layout(unit)
    too_long = kept.rolls + kept.decisions >= kept.max_turns * STEPS_A_TURN
    return either(unit.slots.waiting < 0, event_log(unit).turns >= kept.max_turns, too_long)


def _decide(unit: Unit, code: Builder, random: Expr, with_greedy: bool, testing: bool) -> Expr:
    kept, listed = layout(unit), action_list(unit)
    if unit.ruleset.secrets:
        code.call(sort_actions(unit))
    action = code.variable(listed.actions[below(random, listed.count)])
    if testing:
        with code.count(0, listed.count) as index:
            code.set(kept.legal[listed.actions[index] >> MOVE_SHIFT], 1)
    if with_greedy:
        with code.when(_is_greedy(unit, random)):
            code.set(action, code.call(choose_greedily(unit), random))
    return action


def _is_greedy(unit: Unit, random: Expr) -> Expr:
    return below(binary("mix", random, 0), 100) < layout(unit).policies[unit.slots.actor]


def turns_ended(unit: Unit, work: Sequence[int]) -> int:
    return work[address(event_log(unit).turns)]


def stream(kept: Playouts, number: int) -> Expr:
    return binary("mix", binary("mix", kept.seed, kept.game), number)


def begin(unit: Unit, code: Builder) -> None:
    kept = layout(unit)
    code.copy(load(Memory.STATE, 0), kept.start[0], kept.start.size)
    code.set(event_log(unit).turns, kept.start_turns)
    code.set(kept.progress, Progress.PLAYING)
    code.set(kept.rolls, 0)
    code.set(kept.decisions, 0)


def _advance(unit: Unit, code: Builder, action: Expr, is_metered: bool, testing: bool) -> None:
    kept, fired = layout(unit), event_log(unit).fired
    if testing:
        kept.samples.note(code, unit.slots.waiting, action)
    with code.note(Detail.RULES), code.count(0, fired.size) as reason:
        code.set(fired[reason], 0)
    advance = game_loop.state_machine(unit).advance
    if is_metered:
        metered(unit, code, advance, action)
    else:
        code.call(advance, action)
    with code.note(Detail.RULES), code.count(0, fired.size) as reason:
        code.increase(kept.fired[reason], fired[reason])
        if testing:
            with code.when(fired[reason]):
                kept.samples.offer(code, reason)


def tally(unit: Unit, code: Builder, watch: Watch) -> None:
    kept, slots = layout(unit), unit.slots

    def finished() -> None:
        length = code.hold(event_log(unit).turns)
        code.increase(kept.turn_sum, length)
        code.increase(kept.turn_squares, length * length)
        code.increase(kept.lengths[least(length, LONGEST_COUNTED)])
        code.increase(kept.ties, slots.waiting.eq(TIED))
        code.increase(kept.losses, select(slots.waiting.eq(TIED), 0, slots.winners.eq(0)))
        for seat in range(1, unit.players + 1):
            code.increase(kept.wins[seat], (slots.winners >> seat) & 1)
            if slots.ranks:
                code.increase(kept.places[slots.ranks[seat] + (seat - 1) * (unit.players + 1)])

    cut_off = either(slots.waiting > 0, slots.waiting.eq(STALLED))
    code.if_else(cut_off, lambda: code.increase(kept.unfinished), finished)
    watch.end(unit, code, cut_off.eq(0))
    with code.when(slots.waiting.eq(STALLED)):
        code.increase(kept.stalled)
        code.set(kept.last_stalled, kept.game)
    code.increase(kept.game)
    code.set(kept.progress, Progress.NEW_GAME)
