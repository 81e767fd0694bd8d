"""Lowers the expressions that give a single value."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import assert_never

from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    TRUTH,
    Expr,
    binary,
    both,
    const,
    either,
    negate,
    select,
    union,
)
from rulelang.interpreter.compiler.ir.statements import Set
from rulelang.interpreter.compiler.lowering.expressions import (
    builtins,
    lists,
    reductions,
    variables,
)
from rulelang.interpreter.compiler.lowering.state import geometry, piles
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.scope import CALL_STEPS, DEEPEST, Scope
from rulelang.model import expressions as e
from rulelang.model.expressions import Expression
from rulelang.model.parts import Per


def lower(scope: Scope, node: Expression) -> Expr:
    match node:
        case e.Constant():
            return const(node.number)
        case e.NoneValue():
            return const(none(node.type))
        case e.Local():
            return scope.scalar(node.name)
        case e.OptionRef():
            return const(scope.context.option(node.name))
        case e.DieResult():
            return scope.slots.dice[node.name].result
        case e.FieldRef():
            return _field(scope, node)
        case e.TrackRef():
            owner = scope.required(node.owner) if node.owner else const(0)
            return geometry.track(scope.context, node.name, owner)
        case e.PileRef():
            is_shared = not scope.context.ruleset.piles[node.name].per_player
            owner = (
                const(0) if is_shared else scope.required(node.owner) if node.owner else scope.me
            )
            return piles.numbered(scope.context, node.name, owner)
        case e.LetCall():
            return lists.enter_let(scope, node).value(node.let.value)
        case e.BuiltinCall():
            return builtins.value(scope, node, scope.in_order(*builtins.arguments(scope, node)))
        case e.Reduction():
            return reductions.reduce(scope, node)
        case e.IndexOf():
            return reductions.index_of(scope, node)
        case e.Contains():
            return reductions.index_of(scope, node).ne(NO_NUMBER)
        case e.Subscript():
            element = lists.subscript(scope, node)
            assert isinstance(element, Expr)
            return element
        case e.Can():
            player = scope.code.hold(scope.required(node.player))
            piece = scope.code.hold(scope.required(node.piece)) if node.piece else None
            scope.tick(node.span, CALL_STEPS)
            return scope.context.lowerer.can(scope, node.move, player, piece)
        case e.Not():
            return negate(scope.value(node.operand))
        case e.Logic():
            operands = (partial(Scope.value, expression=operand) for operand in node.operands)
            return short_circuit(scope, node.op, operands)
        case e.Equal():
            sides = partial(scope.value, node.left), partial(scope.value, node.right)
            return binary("==", *scope.in_order(*sides))
        case e.Ordering():
            return binary(node.op, *scope.all_required([node.left, node.right]))
        case e.KindTest():
            sides = partial(scope.value, node.subject), partial(scope.required, node.kind)
            subject, kind = scope.in_order(*sides)
            return scope.field(node.field, subject).eq(kind)
        case e.Arithmetic():
            return _arithmetic(scope, node)
        case e.Conditional():
            return (_select if len(node.alternatives) == 1 else _first_that_holds)(scope, node)
        case (
            e.ListCall() | e.ListLiteral() | e.NumberRange() | e.Concatenation()
            | e.Comprehension() | e.Difference() | e.Reach() | e.Landings() | e.Invalid()
        ):  # fmt: skip
            raise AssertionError("The checker lets no such single value through.")
        case _:
            assert_never(node)


def short_circuit(scope: Scope, op: str, operands: Iterable[Callable[[Scope], Expr]]) -> Expr:
    """`and` or `or`. An operand that needs statements runs them only if it is reached."""
    code, join = scope.code, both if op == "and" else either
    result = join()
    for lower_operand in operands:
        if result.is_const and result != join():
            break
        with code.capture() as needed:
            operand = lower_operand(scope)
        scope = scope.assuming(operand, op == "and")
        if needed and not result.is_const:
            result = code.variable(result, TRUTH)
            with code.when(result if op == "and" else negate(result)):
                code.add(*needed)
                code.set(result, operand)
        else:
            code.add(*needed)
            result = join(result, operand)
    return result


def _field(scope: Scope, node: e.FieldRef) -> Expr:
    if node.key:
        value = variables.place(scope, node.field, *variables.subject_and_key(scope, node))
        assert isinstance(value, Expr)
        return value
    subject = scope.required(node.subject) if node.subject else const(0)
    if node.field.per is Per.TILE and node.field.is_variable:
        subject = piles.on_board(scope, subject, node.span)
    if scope.initialising and scope.initialising[0] == node.field:
        subject = scope.code.hold(subject)
        scope.code.hazards += 1
        with scope.code.when(scope.initialising[1][subject].eq(0)):
            scope.code.return_(0)  # first_values.py tries this subject again later.
    return scope.field(node.field, subject)


def _arithmetic(scope: Scope, node: e.Arithmetic) -> Expr:
    code, result = scope.code, scope.required(node.first)
    for step in node.rest:
        so_far = code.hold(result) if result.depth > DEEPEST else result
        left, right = scope.in_order(partial(const, so_far), partial(scope.required, step.operand))
        if step.op in ("//", "%") and right.lo <= 0 <= right.hi:
            left, right = code.hold(left), code.hold(right)
            fault = scope.fault("division-by-zero", lambda _: "this divides by zero.", step.span)
            with code.when(right.eq(0)):
                code.fail(fault())
            right = const(1) if right.is_const else right
        result = scope.not_overflowing(binary(step.op, left, right), step.span)
    return result


def _select(scope: Scope, node: e.Conditional) -> Expr:
    code, (only,) = scope.code, node.alternatives
    condition = scope.value(only.condition)
    if condition.is_const:
        return scope.value(only.value if condition.number else node.otherwise)
    with code.capture() as first:
        then = scope.assuming(condition).value(only.value)
    with code.capture() as second:
        otherwise = scope.assuming(condition, False).value(node.otherwise)
    if not first and not second:
        return select(condition, then, otherwise)
    result = code.register(union([then.range, otherwise.range]))
    code.branch(condition, (*first, Set(result, then)), (*second, Set(result, otherwise)))
    return result


def _first_that_holds(scope: Scope, node: e.Conditional) -> Expr:
    result, ranges = scope.code.register(), []

    def take(inner: Scope, chosen: Expression) -> None:
        value = inner.value(chosen)
        ranges.append(value.range)
        scope.code.set(result, value)

    lists.each_alternative(scope, node, take)
    return result.within(union(ranges))
