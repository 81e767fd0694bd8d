"""The course of a game, setup and then turn after turn, as the function `advance`."""

from collections.abc import Mapping

from attrs import evolve, frozen

from rulelang import limits
from rulelang.checking.terms import ME
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    Memory,
    between,
    both,
    const,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.pauses import resumable
from rulelang.interpreter.compiler.ir.statements import Function, Set, walk, with_callees
from rulelang.interpreter.compiler.lowering import chance, changes, offers
from rulelang.interpreter.compiler.lowering.effects import Effects, Wait, still_in
from rulelang.interpreter.compiler.lowering.notes import notes, report
from rulelang.interpreter.compiler.lowering.program import Failure, Program, none, once
from rulelang.interpreter.compiler.lowering.scope import Scope, new_scope, with_budget
from rulelang.interpreter.compiler.lowering.slots import STALLED, TIED, WON
from rulelang.model.events import EventKind


@frozen
class Course:
    advance: Function
    """Takes an action and plays on to the next pause. On the initial state, sets the game up."""
    initial: tuple[int, ...]
    waits: Mapping[int, Wait]
    saved_pieces: Mapping[int, list[int]]
    """By pause, the slots of the frame that hold pieces."""
    dead_dice: Mapping[int, list[str]]
    """By pause, the dice whose results no rule will read again."""

    can_end: bool
    """Whether any `win`, `tie` or `eliminate` is left once all that cannot run is dropped."""

    @property
    def size(self) -> int:
        return len(self.initial)


@once
def course(program: Program) -> Course:
    scope, slots = new_scope(program), program.slots
    code = scope.code
    effects = Effects(program, code.parameter())
    with_budget(scope)
    idle = program.work.slot()
    code.set(idle, 0)
    with code.aside() as game:
        _set_up(effects, evolve(scope, names={ME: const(1)}))
        with code.loop():
            _turn(effects, evolve(scope, names={ME: slots.turn}), idle)
    results = {name: die.result for name, die in slots.dice.items()}
    frames = resumable(code, tuple(game), slots.waiting, len(slots.initial), results.values())
    size = max((frame.end for frame in frames.values()), default=len(slots.initial))
    program.check_state_size(size)
    pieces = {
        number: [
            slot
            for register, slot in frame.registers.items()
            if register in effects.piece_registers
        ]
        + [
            slot + n
            for at, slot in frame.buffers.items()
            for n in effects.piece_buffers.get(at, [])
        ]
        for number, frame in frames.items()
    }
    advance = code.function()
    return Course(
        advance,
        slots.initial + (0,) * (size - len(slots.initial)),
        {number: effects.waits[number - 1] for number in frames},
        pieces,
        {n: [name for name in results if results[name] not in f.live] for n, f in frames.items()},
        any(
            isinstance(s, Set)
            and s.target == slots.waiting
            and s.value in (const(WON), const(TIED))
            for function in with_callees([advance])
            for s in walk(function.body)
        ),
    )


@once
def list_actions(program: Program) -> Function:
    """Fills the action list, with a chance step's outcomes too, and gives its length."""
    scope = with_budget(new_scope(program))
    code, slots, listed = scope.code, program.slots, offers.action_list(program)
    code.set(listed.count, 0)
    for number, wait in course(program).waits.items():
        with code.when(slots.waiting.eq(number)):
            if wait.die:
                chance.list_outcomes(scope, wait.die)
            else:
                offers.any_action(scope, tuple(m.name for m in wait.moves), slots.actor, const(1))
    code.give(listed.count)
    return code.function()


@once
def roll(program: Program) -> Function:
    """At a chance step, gives the outcome for a random number."""
    scope = new_scope(program)
    random = scope.code.parameter(between(0, WIDE))
    for number, wait in course(program).waits.items():
        if wait.die:
            with scope.code.when(program.slots.waiting.eq(number)):
                scope.code.give(chance.pick(scope, wait.die, random))
    return scope.code.function()


def is_chance(program: Program) -> Expr:
    waits = course(program).waits
    numbers = range(STALLED, max(waits, default=0) + 1)
    dice = program.tables.add(int(n in waits and bool(waits[n].die)) for n in numbers)
    return dice[program.slots.waiting.narrowed(STALLED, numbers[-1]) - STALLED]


def _set_up(effects: Effects, scope: Scope) -> None:
    for var in scope.program.ruleset.vars.values():
        changes.initialise(scope, var)
    with scope.code.block() as effects.turn_ends:
        effects.fire(scope, "setup", {})


def _turn(effects: Effects, scope: Scope, idle: Expr) -> None:
    program, code, slots = scope.program, scope.code, scope.slots
    effects.in_turn = True
    following = select(slots.turn.eq(program.players), 1, slots.turn + 1).within(slots.turn.range)
    extra = both(slots.again.ne(0), scope.is_in(slots.again))
    code.set(
        slots.turn, still_in(scope, select(extra, slots.again, following).within(slots.turn.range))
    )
    code.set(slots.again, 0)
    for name, die in slots.dice.items():
        code.set(die.result, none(program.ruleset.dice[name].type))
    for var in program.ruleset.vars.values():
        if var.per == "turn":
            changes.initialise(scope, var)
    code.increase(idle)
    with code.when(idle > 1):
        _stop_if_stalled(scope, idle)
    report(scope, EventKind.TURN, slots.turn)
    with code.block() as effects.turn_ends:
        for number, example in enumerate(program.examples, 1):
            with code.when(slots.example.eq(number)):
                code.set(slots.example, 0)
                effects.run(scope, example.given)
        effects.fire(scope, "turn", {})
    with code.block() as effects.turn_ends:
        effects.fire(scope, "turn end", {})
    code.increase(notes(program).turns)


def _stop_if_stalled(scope: Scope, idle: Expr) -> None:
    """Compares with the position at the last power of two, which finds a circle of any length."""
    program, code, slots = scope.program, scope.code, scope.slots
    earlier = program.work.region(len(slots.initial))
    code.set(slots.actor, slots.turn)
    with code.when(idle > 2):
        same = code.variable(1, TRUTH)
        with code.block() as differs, code.count(address(slots.turn), earlier.size) as slot:
            code.set(same, earlier[slot].eq(load(Memory.STATE, slot)))
            code.leave(differs, same.eq(0))
        with code.when(same):
            code.set(slots.waiting, STALLED)
            code.give()
    with code.when((idle & (idle - 1)).eq(0)):
        code.copy(earlier[0], load(Memory.STATE, 0), earlier.size)
    with code.when(idle > limits.IDLE_TURNS):
        rules = program.ruleset.clauses("on", "turn") + program.ruleset.clauses("on", "turn end")
        message = f"More than {limits.IDLE_TURNS:,} turns go by without an action or a roll."
        place = rules[0].span if rules else program.beginning
        code.fail(program.failure(Failure("endless-loop", lambda _: message, place)))
