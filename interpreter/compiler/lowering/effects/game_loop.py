"""Setup and then turn after turn, as one function that stops at each roll and decision."""

from collections.abc import Callable, Mapping

from attrs import evolve, frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    between,
    both,
    const,
    select,
)
from rulelang.interpreter.compiler.ir.pauses import Frame
from rulelang.interpreter.compiler.ir.statements import Detail, Function, Set, walk, with_callees
from rulelang.interpreter.compiler.lowering.effects import (
    chance,
    dealing,
    first_values,
    heard,
    repetition,
    requirements,
    seats,
    turn_starts,
)
from rulelang.interpreter.compiler.lowering.effects.requirements import Continuation, Narrowing
from rulelang.interpreter.compiler.lowering.effects.runner import (
    DEAL,
    TURN_ENDS,
    Runner,
    still_in,
)
from rulelang.interpreter.compiler.lowering.effects.statements import StatementLowering
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait, pauses
from rulelang.interpreter.compiler.lowering.moves import offers, questions
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.event_log import emit, event_log
from rulelang.interpreter.compiler.lowering.state.happenings import while_counting
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.slots import STALLED, TIED, WON, Slots
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind, Trigger
from rulelang.model.expressions import ME, Expression
from rulelang.model.parts import Per


@frozen
class StateMachine:
    advance: Function
    """Takes an action and plays on to the next pause. On the initial state, sets the game up."""
    initial: tuple[int, ...]
    waits: Mapping[int, Wait]
    saved_pieces: Mapping[int, list[int]]
    """By pause, the slots of the frame that hold pieces."""
    dead_dice: Mapping[int, list[str]]
    """By pause, the dice whose results no rule will read again."""
    fallible: frozenset[Expression]
    """The expressions of play that can fail."""
    can_end: bool
    """Whether any statement that ends the game is left once all that cannot run is dropped."""
    frames: Mapping[int, Frame]
    narrowing: Narrowing | None = None
    """In a game with `require`."""

    @property
    def size(self) -> int:
        return len(self.initial)


@memoised
def state_machine(unit: Unit) -> StateMachine:
    game = _with_requirements(unit)
    if not unit.ruleset.secrets:
        return game
    return evolve(game, advance=heard.with_what_comes_next(unit, game.advance, game.waits))


def _with_requirements(unit: Unit) -> StateMachine:
    """Nothing in the rules waits on `require`, so it is applied from outside, to the list alone."""
    plain = _without_requirements(unit)
    if not unit.ruleset.requirements:
        return plain
    scope = new_scope(unit)
    _list_all(scope, plain)
    game = Continuation(plain.advance, scope.code.function(), _is_blind(unit, plain), plain.size)
    narrowing, code = requirements.narrowing(unit, game), unit.emitter()
    action = code.parameter()
    code.set(requirements.looking(unit), 0)
    code.call(plain.advance, action)
    with code.when(both(action_list(unit).eager, unit.slots.waiting > 0, game.is_blind.eq(0))):
        code.call(narrowing.function)
    return evolve(plain, advance=code.function(), narrowing=narrowing)


def _without_requirements(unit: Unit) -> StateMachine:
    scope, slots = new_scope(unit), unit.slots
    code = scope.code
    runner = StatementLowering(code.parameter(), in_turn=False)
    with code.when(requirements.looking(unit).eq(0)):
        with_budget(scope)
        with code.note(Detail.EVENTS):
            code.set(event_log(unit).budget, limits.STEPS)
    repetition.after_action(scope)
    with code.capture() as game:
        _set_up(runner, evolve(scope, names={ME: const(1)}))
        with code.loop():
            _turn(runner, evolve(scope, names={ME: slots.turn}))
    known = pauses(unit)
    advance, frames = known.outermost(code, tuple(game), runner.saved_pieces)
    unit.module.check_state_size(known.size)
    waits = {number: wait for number in frames if (wait := known.waits[number - 1])}
    return StateMachine(
        advance,
        slots.initial + (0,) * (known.size - len(slots.initial)),
        waits,
        {number: known.saved_pieces[number] for number in frames},
        {n: [name for name, die in known.dice.items() if die not in frames[n].live] for n in waits},
        frozenset(unit.module.fallible),
        _can_end(advance, slots),
        frames,
    )


def _can_end(advance: Function, slots: Slots) -> bool:
    statements = (statement for f in with_callees([advance]) for statement in walk(f.body))
    stores = (s.value for s in statements if isinstance(s, Set) and s.target == slots.waiting)
    return any(value in (const(WON), const(TIED)) for value in stores)


@memoised
def list_actions(unit: Unit) -> Function:
    """Fills the action list, with a chance step's outcomes too, and gives its length."""
    scope, game = with_budget(new_scope(unit)), state_machine(unit)
    _list_all(scope, game)
    if game.narrowing:
        with scope.code.when(_is_blind(unit, game).eq(0)):
            scope.code.call(game.narrowing.function)
    scope.code.return_(action_list(unit).count)
    return scope.code.function()


def _list_all(scope: Scope, game: StateMachine) -> None:
    code, slots = scope.code, scope.slots
    code.set(action_list(scope.unit).count, 0)
    for number, wait in game.waits.items():
        with code.when(slots.waiting.eq(number)):
            if wait.die == DEAL:
                code.call(dealing.dealer(scope.unit).list_outcomes)
            elif wait.die:
                chance.list_outcomes(scope, wait.die)
            elif wait.asking:
                list_answers(scope, game, number)
            else:
                offers.any_action(scope, wait.named, slots.actor, const(1))


def list_answers(scope: Scope, game: StateMachine, pause: int) -> None:
    wait = game.waits[pause]
    assert wait.asking
    options = _as_saved(wait.asking.options, game.frames[pause])
    questions.list_answers(evolve(scope, rule=wait.rule), wait.asking, options)


def _as_saved(items: ListRef, frame: Frame) -> ListRef:
    if items.memory != Memory.WORK:
        return items
    return evolve(items, memory=Memory.STATE, at=const(frame.buffers[items.at.number]))


@memoised
def roll(unit: Unit) -> Function:
    """At a chance step, gives the outcome for a random number."""
    scope = new_scope(unit)
    random = scope.code.parameter(between(0, WIDE))
    for number, wait in state_machine(unit).waits.items():
        if wait.die and wait.die != DEAL:
            with scope.code.when(unit.slots.waiting.eq(number)):
                scope.code.return_(chance.pick(scope, wait.die, random))
    if not unit.slots.dealing.is_const:
        with scope.code.when(unit.slots.dealing.ne(0)):
            scope.code.return_(scope.code.call(dealing.dealer(unit).pick, random))
    return scope.code.function()


def is_chance(unit: Unit) -> Expr:
    return _waits_for(unit, state_machine(unit), lambda wait: bool(wait.die))


def _is_blind(unit: Unit, game: StateMachine) -> Expr:
    return _waits_for(unit, game, lambda wait: bool(wait.die) or wait.together)


def _waits_for(unit: Unit, game: StateMachine, fits: Callable[[Wait], bool]) -> Expr:
    waits = game.waits
    numbers = range(STALLED, max(waits, default=0) + 1)
    found = unit.module.tables.add(n in waits and fits(waits[n]) for n in numbers)
    return found[unit.slots.waiting.narrowed(STALLED, numbers[-1]) - STALLED]


def _set_up(runner: Runner, scope: Scope) -> None:
    for var in first_values.variables_in_order(scope.unit):
        first_values.initialise(scope, var)
    with scope.code.block() as runner.turn_ends:
        runner.fire(scope, Trigger.SETUP, {})


def _turn(runner: Runner, scope: Scope) -> None:
    unit, code, slots = scope.unit, scope.code, scope.slots
    idle = repetition.idle_turns(unit)
    runner.in_turn = True
    with code.when(requirements.looking(unit)):
        code.return_(TURN_ENDS)
    if turn_starts.can_be_spared(unit):
        with code.when(event_log(unit).turns.eq(turn_starts.LAST_TURN + 1)):
            code.return_(TURN_ENDS)
    following = select(slots.turn.eq(unit.players), 1, slots.turn + 1).within(slots.turn.range)
    extra = both(slots.again.ne(0), scope.is_in(slots.again))
    code.set(
        slots.turn, still_in(scope, select(extra, slots.again, following).within(slots.turn.range))
    )
    code.set(slots.again, 0)
    seats.pass_over_skips(scope)
    for name in slots.dice:
        chance.clear(scope, name)
    for var in first_values.variables_in_order(unit):
        if var.per is Per.TURN:
            first_values.initialise(scope, var)
    code.increase(idle)
    with code.when(idle > 1):
        repetition.stop_if_stalled(scope, idle)
    emit(scope, EventKind.TURN, slots.turn)
    with while_counting(scope) as counted:
        code.increase(counted.turn)
    with code.block() as runner.turn_ends:
        for number, example in enumerate(unit.config.examples, 1):
            with code.when(slots.example.eq(number)):
                code.set(slots.example, 0)
                runner.run(scope, example.given)
        runner.fire(scope, Trigger.TURN, {})
    with code.block() as runner.turn_ends:
        runner.fire(scope, Trigger.TURN_END, {})
    code.increase(event_log(unit).turns)
