"""Writes something once, as a function, and calls it wherever it would have been written out.

The function is made for the ranges of its arguments, so it knows nearly all that a copy would have.
What differs from use to use, and an error must name, is borrowed from the caller: see `CallSite`.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import itemgetter
from typing import Generic, TypeVar, cast

from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    WIDE,
    Expr,
    Memory,
    Range,
    between,
    const,
    load,
    union,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.faults import BORROWED, ELSEWHERE, CallSite
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape, Value
from rulelang.interpreter.compiler.lowering.state.module import Emitter, TooMuchCode
from rulelang.interpreter.compiler.lowering.state.repeats import repeats
from rulelang.interpreter.compiler.lowering.state.scope import (
    FREE_ROUNDS,
    HAPPENING,
    INHERITED,
    REASON,
    Scope,
)
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model import types
from rulelang.model.expressions import Expression, Local
from rulelang.model.traversal import subexpressions
from rulelang.model.types import Type

T = TypeVar("T")
Locals = Mapping[str, Type | None]
"""None for a name that stands for values of several types."""
_Extent = Range | tuple[Memory, ListShape]

_EXACT = 4
"""After so many functions for one thing, the next are made for wider ranges."""
_ADDRESSES = between(0, WIDE // 2)


@frozen
class Shared(Generic[T]):
    made: T
    code: Emitter
    names: tuple[str, ...]
    """The locals that are its parameters."""
    use: int

    def arguments(self, scope: Scope) -> list[Expr]:
        given = (scope.names[name] for name in self.names)
        return [value.at if isinstance(value, ListRef) else value for value in given]

    def announce(self, scope: Scope) -> None:
        """Must come before each call."""
        scope.code.calls(self.code)
        use = CallSite(scope.rule, scope.caller, scope.while_loop, scope.use)
        scope.code.set(load(Memory.WORK, self.use), scope.context.module.use(use))


def shared(
    scope: Scope, thing: Hashable, reads: Locals, write: Callable[[Scope], T]
) -> Shared[T] | None:
    """What `write` makes of a new function's scope. None if it must be written out after all:
    then either an error names the very place, or exact ranges show that there is none."""
    module, given = scope.context.module, [n for n in (*reads, *INHERITED) if n in scope.names]
    extents = {name: _extent(scope, name) for name in given}
    rounds = min(scope.code.rounds, FREE_ROUNDS + 1)
    circumstances = (
        shared, thing, scope.work, scope.rule, bool(scope.caller), bool(scope.while_loop),
        scope.happening, scope.rolling, scope.landing, scope.halfway, scope.ahead, scope.trial,
    )  # fmt: skip
    known = cast(dict[Hashable, Shared[T] | None], module.memo.setdefault(circumstances, {}))
    is_exact = (rounds, *extents.items()) in known or len(known) < _most_exact(scope.context)
    if not is_exact:
        rounds = rounds if rounds > FREE_ROUNDS else 1 << rounds.bit_length() - 1
        extents = {n: _widened(scope, x, reads.get(n)) for n, x in extents.items()}
    if (key := (rounds, *extents.items())) not in known:
        try:
            known[key] = _written(scope, extents, rounds, write)
        except (RulesetError, RecursionError) as failure:
            if is_exact and isinstance(failure, TooMuchCode):
                raise
            known[key] = None
    found = known[key]
    if found is None or len(scope.code.loops) + found.code.deepest > limits.LOOPS:
        return None
    return found


def value_of(
    scope: Scope, thing: Hashable, reads: Locals, lower: Callable[[Scope], Expr]
) -> Expr | None:
    """For what changes nothing, and gives a single value. None as for `shared`."""

    def write(inner: Scope) -> tuple[Function | None, Expr]:
        result = lower(inner)
        if result.is_const and not inner.code.body:
            return None, result
        inner.code.return_(result)
        return inner.code.function(), result

    found = shared(for_any_rule(scope), thing, reads, write)
    if found is None:
        return None
    function, result = found.made
    if function is None:
        return result
    found.announce(scope)
    called = scope.code.call(function, *found.arguments(scope), gives=result.range)
    return result if result.is_const else called


def for_any_rule(scope: Scope) -> Scope:
    """For a function that reports nothing in the name of its caller's rule."""
    return evolve(scope.without([REASON, HAPPENING]), rule=BORROWED, happening=0)


def locals_in(roots: Iterable[Expression | None]) -> set[tuple[str, Type]]:
    """With those that are bound within, which does no harm."""
    return {(node.name, node.type) for node in subexpressions(roots) if isinstance(node, Local)}


def typed(read: Iterable[tuple[str, Type]]) -> Locals:
    found: dict[str, Type | None] = {}
    for name, of in sorted(read, key=itemgetter(0)):
        found[name] = None if name in found else of
    return found


def _written(
    scope: Scope, extents: Mapping[str, _Extent], rounds: int, write: Callable[[Scope], T]
) -> Shared[T]:
    code, use = scope.context.emitter(), scope.work.region(1).start
    code.rounds, code.stays_apart = rounds, True
    names = {name: _parameter(code, extent) for name, extent in extents.items()}
    inner = evolve(
        scope,
        code=code,
        names=names,
        unequal=frozenset(),
        caller=scope.caller and ELSEWHERE,
        while_loop=scope.while_loop and (BORROWED, ELSEWHERE),
        use=use,
    )
    return Shared(write(inner), code, tuple(extents), use)


def _extent(scope: Scope, name: str) -> _Extent:
    value = scope.names[name]
    return (value.memory, value.shape) if isinstance(value, ListRef) else scope.scalar(name).range


def _parameter(code: Emitter, extent: _Extent) -> Value:
    if not isinstance(extent, Range):
        return ListRef(extent[0], code.parameter(_ADDRESSES), extent[1])
    register = code.parameter(extent)
    return const(extent.lo) if extent.size == 1 else register


def _most_exact(context: Context) -> int:
    return 1 if context.switches.always_calling else _EXACT


def _widened(scope: Scope, extent: _Extent, of: Type | None) -> _Extent:
    """To one of a few ranges. What could not be `none` still cannot."""
    if not isinstance(extent, Range) or of is None or scope.in_advance:
        return extent
    if of != types.NUMBER:
        is_piece = of == types.PIECE
        last = scope.slots.roster.size if is_piece else scope.context.config.domain(of).hi
        return between(min(extent.lo, int(of != types.TRUTH)), max(extent.hi, last))
    if repeats(scope.context).needs_exact_numbers or extent.floor == NO_NUMBER:
        return extent
    bound = min(16 ** -(-max(-extent.floor, extent.hi).bit_length() // 4), limits.NUMBER)
    return union([extent, between(-bound if extent.floor < 0 else min(extent.floor, 1), bound)])
