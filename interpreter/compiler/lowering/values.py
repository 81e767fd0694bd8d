"""Lowers the expressions that give a single value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from rulelang import limits
from rulelang.checking.definitions import PRELUDE
from rulelang.checking.terms import Term
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Memory,
    absolute,
    between,
    binary,
    both,
    check,
    const,
    either,
    greatest,
    negate,
    select,
    union,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Set
from rulelang.interpreter.compiler.lowering import geometry, lists, offers, statics, summaries
from rulelang.interpreter.compiler.lowering.program import NUMBERS, Program, none, once
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.slots import STALLED
from rulelang.interpreter.compiler.lowering.stored import Value
from rulelang.model import types

_DEEPEST = 20
CALL_STEPS = 100
"""What looking for an action counts as, besides its own loops."""


def value(scope: Scope, term: Term) -> Expr:
    found = statics.looked_up(scope, term)
    result = found if isinstance(found, Expr) else directly(scope, term)
    return scope.refined(scope.code.hold(result) if result.depth > _DEEPEST else result)


def present(scope: Scope, term: Term) -> Expr:
    """A value that is used, and so must not be `none`."""
    return scope.require(value(scope, term), term.type, term.span, term.op)


def anything(scope: Scope, term: Term) -> Value:
    return lists.stored(scope, term) if term.type.depth else value(scope, term)


def inside_let(scope: Scope, term: Term) -> tuple[Scope, Term]:
    """A `let` is written out where it is used."""
    let = scope.program.ruleset.lets[term.name]
    scope.program.grow(due=_written_out(scope.program, term.name))
    given = zip(let.parameters, term.args, strict=True)
    inner = scope.afresh({name: scope.hold(anything(scope, arg)) for (name, _), arg in given})
    site = scope.site or (term.span if let.value.span.source.name == PRELUDE else None)
    return evolve(inner, site=site, caller=scope.caller or term.span), let.value


@once
def _written_out(program: Program, let: str) -> int:
    """How many `let`s this one stands for. One that keeps doubling is then refused at once."""
    inner = program.ruleset.lets[let].value.walk()
    return 1 + sum(_written_out(program, term.name) for term in inner if term.op == "let")


def directly(scope: Scope, term: Term) -> Expr:
    """Lowers the term itself, without trying to make a table of it."""
    args = term.args
    match term.op:
        case "literal":
            return const(term.number)
        case "none":
            return const(none(term.type))
        case "local":
            return scope.scalar(term.name)
        case "option":
            return const(statics.option(scope.program, term.name))
        case "let":
            return value(*inside_let(scope, term))
        case "not":
            return negate(value(scope, args[0]))
        case "and" | "or":
            return connect(scope, term.op, args)
        case "choose":
            return _choose(scope, term)
        case "==":
            return value(scope, args[0]).eq(value(scope, args[1]))
        case "<" | "<=" | ">" | ">=":
            return binary(term.op, present(scope, args[0]), present(scope, args[1]))
        case "+" | "-" | "*" | "//" | "%":
            return _arithmetic(scope, term)
        case "abs":
            return absolute(scope.code.hold(present(scope, args[0])))
        case "element":
            found = lists.element(scope, term)
            assert isinstance(found, Expr)
            return found
        case "can":
            return _can(scope, term)
        case op if op in summaries.OPS:
            return summaries.OPS[op](scope, term)
        case op if op in _GEOMETRY:
            return _GEOMETRY[op](scope, term)
    return _position(scope, term)


def connect(scope: Scope, op: str, tests: Sequence[Term]) -> Expr:
    """`and` or `or`. An operand that needs statements runs them only if it is reached."""
    code, join = scope.code, both if op == "and" else either
    result = join()
    for test in tests:
        if result.is_const and result != join():
            break
        with code.aside() as needed:
            operand = value(scope, test)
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


def in_range(scope: Scope, number: Expr, term: Term) -> Expr:
    def message(_: int) -> str:
        return f"this number is beyond ±{limits.NUMBER:,}, which is the limit."

    return check(number, NUMBERS.lo, NUMBERS.hi, scope.fault("overflow", message, term.span))


def _choose(scope: Scope, term: Term) -> Expr:
    code = scope.code
    condition = value(scope, term.args[0])
    if condition.is_const:
        return value(scope, term.args[1 if condition.number else 2])
    with code.aside() as first:
        then = value(scope.assuming(condition), term.args[1])
    with code.aside() as second:
        otherwise = value(scope.assuming(condition, False), term.args[2])
    if not first and not second:
        plain_read = "places" in term.reads and then.safe and otherwise == const(0)
        if plain_read and _is_zero_anyway(scope, condition, then):
            return then.within(union([then.range, otherwise.range]))
        return select(condition, then, otherwise)
    result = code.register(union([then.range, otherwise.range]))
    code.branch(condition, (*first, Set(result, then)), (*second, Set(result, otherwise)))
    return result


def _is_zero_anyway(scope: Scope, condition: Expr, read: Expr) -> bool:
    """The top and the owner of `none` are stored as `none`, so a test for it can be spared."""
    top, owner = scope.slots.top, scope.slots.fields["piece owner"]
    owner_memory = owner.memory if isinstance(owner, Region) else Memory.TABLES
    starts = {(top.memory, const(top.start)), (owner_memory, const(owner.start))}

    def subjects(read: Expr) -> Iterator[Expr]:
        if read.op == "load" and read.args[0].op == "+":
            subject, start = read.args[0].args
            if (read.number, start) in starts:
                yield subject
                yield from subjects(subject)

    tests = condition.args if condition.op == "and" else (condition,)
    spared = [subject.within(between(0, 2)).ne(0) for subject in subjects(read)]
    return all(test in spared for test in tests)


def _arithmetic(scope: Scope, term: Term) -> Expr:
    left, right = (present(scope, arg) for arg in term.args)
    if term.op in ("//", "%") and right.lo <= 0 <= right.hi:
        left, right = scope.code.hold(left), scope.code.hold(right)
        fault = scope.fault("division-by-zero", lambda _: "this divides by zero.", term.span)
        with scope.code.when(right.eq(0)):
            scope.code.fail(fault())
        right = const(1) if right.is_const else right
    return in_range(scope, binary(term.op, left, right), term)


def _can(scope: Scope, term: Term) -> Expr:
    player = scope.code.hold(present(scope, term.args[0]))
    scope.tick(term.span, CALL_STEPS)
    return offers.any_action(scope, (term.name,), player, const(0))


def _position(scope: Scope, term: Term) -> Expr:
    slots = scope.slots
    match term.op:
        case "die":
            return slots.dice[term.name].result
        case "over":
            return both(slots.waiting < 0, slots.waiting.ne(STALLED))
        case "is":
            kind = scope.field(term.args[1].type.name, value(scope, term.args[0]))
            return kind.eq(present(scope, term.args[1]))
    subjects = [present(scope, arg) for arg in term.args]
    match term.op:
        case "var":
            return scope.field(f"var {term.name}", *subjects)
        case "held":
            return held(scope, *subjects)
        case "tile top":
            return slots.top[subjects[0]]
        case "piece tile":
            return greatest(slots.place[subjects[0]], 0)
        case "piece below":
            return slots.below[subjects[0]]
        case "piece above":
            return _above(scope, scope.code.hold(subjects[0]), term)
    return scope.field(term.op, *subjects)


def held(scope: Scope, player: Expr, item: Expr) -> Expr:
    supplies = scope.slots.limits
    count = scope.slots.held[(player - 1) * len(supplies) + (item - 1)]
    return count.within(between(0, max(supplies[item.lo - 1 : item.hi], default=0)))


def _above(scope: Scope, piece: Expr, term: Term) -> Expr:
    code, slots = scope.code, scope.slots
    upper = code.variable(slots.top[greatest(slots.place[piece], 0)], slots.top.holds)
    with code.loop(scope.program.roster.size) as found:
        scope.tick(term.span)
        code.leave(found, either(upper.eq(0), slots.below[upper].eq(piece)))
        code.set(upper, slots.below[upper])
    return upper


def _step(scope: Scope, term: Term) -> Expr:
    program, code = scope.program, scope.code
    tile, direction, *more = (present(scope, arg) for arg in term.args)
    if not more:
        return geometry.step(program, tile, direction)
    reached = code.variable(tile, program.domain(types.TILE))
    direction, count = code.hold(direction), code.hold(more[0])
    way = code.hold(select(count < 0, geometry.opposite(program, direction), direction))
    with code.block() as off, scope.count(0, absolute(count), term.span):
        code.set(reached, geometry.step(program, reached, way))
        code.leave(off, reached.eq(0))
    return reached


def _distance(scope: Scope, term: Term) -> Expr:
    a, b = (scope.code.hold(present(scope, arg)) for arg in term.args)
    return geometry.distance(scope.program, a, b, term.span)


def _track(scope: Scope, term: Term) -> Expr:
    owner = present(scope, term.args[0]) if term.args else const(0)
    return geometry.track(scope.program, term.name, owner)


_GEOMETRY: dict[str, Callable[[Scope, Term], Expr]] = {
    "step": _step,
    "distance": _distance,
    "track": _track,
    "opposite": lambda scope, t: geometry.opposite(scope.program, present(scope, t.args[0])),
    "tile file": lambda scope, t: geometry.coordinate(scope.program, 0, present(scope, t.args[0])),
    "tile rank": lambda scope, t: geometry.coordinate(scope.program, 1, present(scope, t.args[0])),
}
