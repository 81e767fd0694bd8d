"""Narrows a list of actions by `require`, with a search through the rest of the player's turn.

The search plays on with the game's own function, so it needs no rules of its own. It keeps the best
numbers found so far, and for each action how many of them, from the first on, it can equal.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import error
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    Memory,
    between,
    both,
    check,
    const,
    either,
    greatest,
    least,
    load,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state.event_log import (
    MOST_EVENTS,
    event_log,
    mark_fired,
)
from rulelang.interpreter.compiler.lowering.state.happenings import happenings, unless_waived
from rulelang.interpreter.compiler.lowering.state.scope import CALL_STEPS, Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.expressions import ME
from rulelang.model.ruleset import RequireClause


@frozen
class Continuation:
    """How the game goes on, with no `require`."""

    advance: Function
    """While `looking` is set, it gives other than 0 as soon as a turn or the game has ended."""
    list_actions: Function
    is_blind: Expr
    """Whether it waits for chance, or for decisions made `together`. The search stops there."""
    size: int


@frozen
class Narrowing:
    function: Function
    """Takes out of the action list what falls short."""
    count: Expr
    actions: Region
    """All that were on the list, if they were looked at."""
    equalled: Region
    """For each, the place among the `require`s of the one that refuses it, or their number."""


@frozen
class _Aim:
    """One `require`. Both functions take the player."""

    holds: Function
    value: Function
    """The higher the better."""
    highest: int


@memoised
def looking(unit: Unit) -> Expr:
    """Whether the search is what runs the game."""
    return unit.module.work.slot(TRUTH) if unit.ruleset.requirements else const(0)


def functions(unit: Unit) -> tuple[Function, ...]:
    aims = (_aim(unit, clause) for clause in unit.ruleset.requirements)
    return tuple(function for aim in aims for function in (aim.holds, aim.value))


@memoised
def _aim(unit: Unit, clause: RequireClause) -> _Aim:
    def asking(*, ahead: bool) -> Scope:
        scope = evolve(new_scope(unit), rule=clause.rule, ahead=ahead)
        return scope.bind({ME: scope.code.parameter(between(1, unit.players))})

    first, second = asking(ahead=False), asking(ahead=True)
    first.code.return_(first.value(clause.condition) if clause.condition else 1)
    number = second.required(clause.value)
    number = number if clause.most else 0 - number
    second.code.return_(number)
    return _Aim(first.code.function(), second.code.function(), number.hi)


def narrowing(unit: Unit, game: Continuation) -> Narrowing:
    if game.size > limits.AHEAD_STATE:
        message = (
            f"`require` looks ahead only in a game whose positions are at most "
            f"{limits.AHEAD_STATE:,} numbers, and here they are {game.size:,}."
        )
        raise error("too-large", message, unit.ruleset.requirements[0].span)
    return _Narrower(unit, game).write()


class _Narrower:
    def __init__(self, unit: Unit, game: Continuation) -> None:
        work, self.clauses = unit.module.work, unit.ruleset.requirements
        self.unit, self.game, self.listed = unit, game, action_list(unit)
        self.scope = evolve(new_scope(unit), rule=self.clauses[0].rule)
        self.code, self.span = self.scope.code, self.clauses[0].span
        self.aims = [_aim(unit, clause) for clause in self.clauses]
        self.count, self.roots = work.slot(self.listed.count.range), work.region(limits.ACTIONS)
        self.equalled = work.region(limits.ACTIONS, between(0, len(self.aims)))
        self.states = work.region(limits.AHEAD * game.size)
        """By depth, the position that the pending actions of that depth are played on."""
        self.pending = work.region(limits.ACTIONS)
        self.depths = work.region(limits.ACTIONS, between(0, limits.AHEAD - 1))
        self.me = self.code.hold(unit.slots.actor)
        self.active = [self.code.register(TRUTH) for _ in self.aims]
        self.best = [self.code.variable(-WIDE) for _ in self.aims]

    def write(self) -> Narrowing:
        code, listed, state = self.code, self.listed, load(Memory.STATE, 0)
        code.set(self.count, 0)
        with code.when(listed.count > 1):
            for active, aim, clause in zip(self.active, self.aims, self.clauses, strict=True):
                code.set(active, code.call(aim.holds, self.me))
                unless_waived(self.scope, clause.rule, active)
            with code.when(either(*self.active)):
                code.set(self.count, listed.count)
                code.copy(self.roots[0], listed.actions[0], self.count)
                code.copy(self.states[0], state, self.game.size)
                with self._unreported(), code.count(0, self.count) as root:
                    self._search(root)
                code.copy(state, self.states[0], self.game.size)
                self._keep_the_best()
        return Narrowing(code.function(), self.count, self.roots, self.equalled)

    @contextmanager
    def _unreported(self) -> Iterator[None]:
        code, log = self.code, event_log(self.unit)
        during = {looking(self.unit): 1, self.listed.eager: 0, log.count: MOST_EVENTS, log.turns: 0}
        during[happenings(self.unit).counting] = 0
        if self.unit.ruleset.secrets:
            during[hearing(self.unit).listeners] = 0
        before, fired = (
            {slot: code.hold(slot) for slot in during},
            self.scope.work.region(log.fired.size),
        )
        for slot, value in during.items():
            code.set(slot, value)
        with code.note(Detail.RULES):
            code.copy(fired[0], log.fired[0], fired.size)
        yield
        with code.note(Detail.RULES):
            code.copy(log.fired[0], fired[0], fired.size)
        for slot, saved in before.items():
            code.set(slot, saved)

    def _search(self, root: Expr) -> None:
        """Depth first, so that one position for each depth is enough."""
        code, game, state = self.code, self.game, load(Memory.STATE, 0)
        height = code.variable(1, between(0, limits.ACTIONS))
        code.set(self.pending[0], self.roots[root])
        code.set(self.depths[0], 0)
        code.set(self.equalled[root], 0)
        with code.loop(limits.STEPS) as done:
            code.leave(done, height.eq(0))
            self.scope.tick(self.span, CALL_STEPS, "looking ahead")
            code.increase(height, -1)
            depth = code.hold(self.depths[height])
            code.copy(state, self.states[depth * game.size], game.size)
            ended = code.call(game.advance, self.pending[height])
            code.if_else(
                either(ended.ne(0), game.is_blind, self.unit.slots.actor.ne(self.me)),
                lambda: self._score(root, done),
                lambda: self._go_deeper(depth + 1, height),
            )

    def _go_deeper(self, depth: Expr, height: Expr) -> None:
        code, game, listed = self.code, self.game, self.listed
        too_deep = self.scope.past_limit(
            "this looks ahead through", limits.AHEAD, "decisions", self.span
        )
        too_many = self.scope.past_limit("this has in view", limits.ACTIONS, "actions", self.span)
        depth = code.hold(check(depth, 1, limits.AHEAD - 1, too_deep))
        code.copy(self.states[depth * game.size], load(Memory.STATE, 0), game.size)
        code.call(game.list_actions)
        with code.count(0, listed.count) as index:
            place = code.hold(check(height, 0, limits.ACTIONS - 1, too_many))
            code.set(self.pending[place], listed.actions[index])
            code.set(self.depths[place], depth)
            code.increase(height)

    def _score(self, root: Expr, done: int) -> None:
        code, values = self.code, [self.code.variable(0) for _ in self.aims]
        for value, active, aim in zip(values, self.active, self.aims, strict=True):
            with code.when(active):
                code.set(value, code.call(aim.value, self.me))
        same = code.variable(len(values), self.equalled.holds)
        with code.block() as decided:
            for number, (value, best) in enumerate(zip(values, self.best, strict=True)):
                with code.when(value < best):
                    code.set(same, number)
                    code.leave(decided)
                with code.when(value > best):
                    self._new_best(root, number, values)
                    code.leave(decided)
        code.set(self.equalled[root], greatest(self.equalled[root], same))
        if self.unit.switches.best_possible:
            aims = zip(values, self.active, self.aims, strict=True)
            code.leave(
                done, both(*(either(on.eq(0), value >= aim.highest) for value, on, aim in aims))
            )

    def _new_best(self, root: Expr, number: int, values: list[Expr]) -> None:
        for value, best in zip(values[number:], self.best[number:], strict=True):
            self.code.set(best, value)
        with self.scope.count(0, root, self.span) as earlier:
            self.code.set(self.equalled[earlier], least(self.equalled[earlier], number))

    def _keep_the_best(self) -> None:
        code, listed, numbers = self.code, self.listed, self.unit.config.reason_numbers
        reasons = self.unit.module.tables.add([*(numbers[c.rule] for c in self.clauses), 0])
        code.set(listed.count, 0)
        with code.count(0, self.count) as root:
            mark_fired(self.scope, reasons[self.equalled[root]])
            with code.when(self.equalled[root].eq(len(self.aims))):
                code.set(listed.actions[listed.count], self.roots[root])
                code.increase(listed.count)
