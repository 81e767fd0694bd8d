"""Dice and decks: their outcomes, and what taking one does."""

from rulelang.interpreter.compiler.ir.expressions import Expr, below, between, const
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.scope import Scope


def list_outcomes(scope: Scope, name: str) -> None:
    code, listed = scope.code, action_list(scope.unit)
    code.set(listed.count, 0)
    with code.count(0, len(scope.slots.dice[name].faces)) as face:
        weight = code.hold(_left(scope, name, face))
        with code.when(weight > 0):
            code.set(listed.actions[listed.count], (face << WEIGHT_BITS) + weight)
            code.increase(listed.count)


def pick(scope: Scope, name: str, random: Expr) -> Expr:
    """The outcome for a random number: the faces lie side by side, each as wide as its weight."""
    code, die = scope.code, scope.slots.dice[name]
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
    face = code.hold((action >> WEIGHT_BITS).within(between(0, len(die.faces) - 1)))
    code.set(die.result, scope.unit.module.tables.add(die.faces)[face])
    if die.drawn is not None:
        code.increase(_drawn(scope, name, face))
        with code.when(_total_left(scope, name).eq(0)), code.count(0, len(die.faces)) as other:
            code.set(_drawn(scope, name, other), 0)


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
