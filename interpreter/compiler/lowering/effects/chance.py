"""Dice and decks: their outcomes, and what taking one does."""

from itertools import accumulate

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    below,
    between,
    check,
    const,
    load,
    select,
)
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.expressions.multisets import (
    insert,
    last_at_most,
    subtract,
)
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.event_log import emit
from rulelang.interpreter.compiler.lowering.state.happenings import happen
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import Handful
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.expressions import DieResult
from rulelang.model.statements import AdjustStmt, RollStmt


def list_outcomes(scope: Scope, name: str) -> None:
    code, listed = scope.code, action_list(scope.unit)
    code.set(listed.count, 0)
    if handful := scope.slots.dice[name].handful:
        with code.count(*_outcomes_due(scope, handful)) as index:
            code.set(listed.actions[listed.count], _outcome(scope, handful, index))
            code.increase(listed.count)
        return
    with code.count(0, len(scope.slots.dice[name].faces)) as face:
        weight = code.hold(_left(scope, name, face))
        with code.when(weight > 0):
            code.set(listed.actions[listed.count], (face << WEIGHT_BITS) + weight)
            code.increase(listed.count)


def pick(scope: Scope, name: str, random: Expr) -> Expr:
    """The outcome for a random number: the faces lie side by side, each as wide as its weight."""
    code, die = scope.code, scope.slots.dice[name]
    if die.handful:
        before = scope.unit.module.tables.add(accumulate(die.handful.weights, initial=0))
        start, stop = _outcomes_due(scope, die.handful)
        drawn = before[start] + below(random, before[stop] - before[start])
        return _outcome(scope, die.handful, last_at_most(code, before, start, stop, drawn))
    if die.drawn is None:
        faces = [n << WEIGHT_BITS | w for n, w in enumerate(die.weights) for _ in range(w)]
        return scope.unit.module.tables.add(faces)[below(random, len(faces))]
    ahead = code.variable(below(random, _total_left(scope, name)))
    outcome = code.variable(0)
    with code.block() as found, code.count(0, len(die.faces)) as face:
        weight = code.hold(_left(scope, name, face))
        code.set(outcome, (face << WEIGHT_BITS) + weight)
        code.leave(found, ahead < weight)
        code.increase(ahead, 0 - weight)
    return outcome


def take(scope: Scope, name: str, action: Expr) -> None:
    """A deck is refilled as its last card is drawn, so that a full deck has only one form."""
    code, die = scope.code, scope.slots.dice[name]
    if die.handful:
        _take_handful(scope, die.handful, action >> WEIGHT_BITS)
        return
    face = code.hold((action >> WEIGHT_BITS).within(between(0, len(die.faces) - 1)))
    code.set(die.result, scope.unit.module.tables.add(die.faces)[face])
    if die.drawn is not None:
        code.increase(_drawn(scope, name, face))
        with code.when(_total_left(scope, name).eq(0)), code.count(0, len(die.faces)) as other:
            code.set(_drawn(scope, name, other), 0)


def pick_up(scope: Scope, node: RollStmt) -> Expr:
    """Takes the dice that are to be rolled out of a handful. Gives whether there are any."""
    code, handful = scope.code, scope.slots.dice[node.die].handful
    if handful is None:
        return const(1)
    shown, most = handful.shown, handful.shown.shape.most
    if node.keeping:
        rolled = lists.copied(scope, DieResult(node.keeping.type, node.span, node.die))
        subtract(scope, rolled, lists.whole(scope, node.keeping), node.span)
        code.set(handful.due, select(shown.length.eq(0), most, rolled.length))
        subtract(scope, shown, rolled, node.span)
        return handful.due > 0
    count = const(most)
    if node.count:
        fault = scope.fault(
            "out-of-range",
            lambda n: f"this rolls {n} of `{node.die}`, and there are {most}.",
            node.count.span,
        )
        count = check(scope.required(node.count), 0, most, fault)
    code.set(handful.due, count)
    clear(scope, node.die)
    return handful.due > 0


def adjust(scope: Scope, node: AdjustStmt) -> None:
    result, value = scope.slots.dice[node.die].result, scope.required(node.value)
    if node.value.type == types.NUMBER:
        _, hi, lo = result.range

        def message(number: int) -> str:
            return f"`{node.die}` would count as {number}, outside the limits of {lo}..{hi}."

        value = check(value, lo, hi, scope.fault("out-of-range", message, node.value.span))
    value = scope.code.hold(value)
    if not scope.context.ruleset.look(node.die).quiet:
        happen(scope, result.ne(value))
    scope.code.set(result, value)
    emit(scope, EventKind.ADJUSTED, list(scope.slots.dice).index(node.die), result)


def clear(scope: Scope, name: str) -> None:
    """The die shows nothing."""
    code, die = scope.code, scope.slots.dice[name]
    if name in scope.slots.shown_dice:
        code.set(scope.slots.shown_dice[name], 0)
    if die.handful is None:
        code.set(die.result, none(scope.unit.ruleset.dice[name].type))
        return
    with code.count(0, die.handful.shown.shape.width) as index:
        code.set(load(Memory.STATE, die.handful.shown.at + index), 0)


def _outcomes_due(scope: Scope, handful: Handful) -> tuple[Expr, Expr]:
    starts = scope.unit.module.tables.add(handful.starts)
    return scope.code.hold(starts[handful.due]), scope.code.hold(starts[handful.due + 1])


def _outcome(scope: Scope, handful: Handful, index: Expr) -> Expr:
    return (index << WEIGHT_BITS) + scope.unit.module.tables.add(handful.weights)[index]


def _take_handful(scope: Scope, handful: Handful, outcome: Expr) -> None:
    code, most = scope.code, handful.shown.shape.most
    padding = handful.outcomes[-1]
    faces = scope.unit.module.tables.add(
        f for fall in handful.outcomes for f in (fall + padding)[:most]
    )
    with code.count(0, handful.due) as index:
        insert(code, handful.shown, faces[outcome * most + index])
    code.set(handful.due, 0)


def _drawn(scope: Scope, name: str, face: Expr) -> Expr:
    die = scope.slots.dice[name]
    if die.drawn is None:
        return const(0)
    pile = scope.slots.actor - 1 if scope.unit.ruleset.dice[name].each else const(0)
    return die.drawn[pile * len(die.faces) + face]


def _left(scope: Scope, name: str, face: Expr) -> Expr:
    weights = scope.unit.module.tables.add(scope.slots.dice[name].weights)
    return weights[face] - _drawn(scope, name, face)


def _total_left(scope: Scope, name: str) -> Expr:
    die = scope.slots.dice[name]
    total = scope.code.variable(0, between(0, sum(die.weights)))
    with scope.code.count(0, len(die.faces)) as face:
        scope.code.increase(total, _left(scope, name, face))
    return total
