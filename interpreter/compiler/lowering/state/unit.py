"""What one game is compiled from and into. Each part is whole before the next is made."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from attrs import frozen

from rulelang.analysis.effects import SideEffects
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import FOLDING, Expr, Operand
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.locking import COMPILING
from rulelang.interpreter.compiler.lowering.state.configuration import Configuration
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.module import Emitter, Module
from rulelang.interpreter.compiler.lowering.state.slots import Slots
from rulelang.interpreter.compiler.switches import Switches
from rulelang.model.events import EventKind
from rulelang.model.expressions import Expression
from rulelang.model.ruleset import Ruleset

P = ParamSpec("P")
T = TypeVar("T")
Visit = Callable[[Value], None]
_FRAMES = 3_000
"""Of Python's stack, for lowering. With fewer, not all would load that the first release took."""
_MANY_MOVES = 16
"""More are kept in functions of their own, since LLVM's time grows faster than a function does."""


class Lowerer(Protocol):
    """The way back up, for code that needs what a later layer lowers. `scope` is a `Scope`."""

    def value(self, scope: Any, expression: Expression) -> Expr: ...

    def each(self, scope: Any, expression: Expression, visit: Visit) -> int: ...

    def in_memory(self, scope: Any, expression: Expression) -> ListRef | None: ...

    def can(self, scope: Any, move: str, player: Expr, piece: Expr | None) -> Expr: ...

    def landings(self, scope: Any, move: str, piece: Expr, span: Span) -> ListRef: ...

    def afterwards(self, unit: "Unit", move: str) -> tuple[Function, bool]: ...

    def constant(self, context: "Context", expression: Expression) -> Any: ...

    def tell(
        self, scope: Any, kind: EventKind, reason: Operand, numbers: Sequence[Operand]
    ) -> None: ...

    def notice(self, scope: Any, piece: Expr) -> None: ...


@frozen(eq=False)
class Context:
    """Enough to lower what reads no state, such as the counts that decide how large a state is."""

    config: Configuration
    switches: Switches
    effects: SideEffects
    module: Module
    lowerer: Lowerer

    @property
    def ruleset(self) -> Ruleset:
        return self.config.ruleset

    @property
    def players(self) -> int:
        return self.config.players

    @property
    def tiles(self) -> int:
        return self.config.tiles

    @property
    def places(self) -> int:
        return self.config.places

    @property
    def is_crowded(self) -> bool:
        return self.switches.shared_moves and len(self.ruleset.moves) > _MANY_MOVES

    def emitter(self) -> Emitter:
        return Emitter(self.module, self.switches, stays_apart=self.is_crowded)

    def constant(self, expression: Expression) -> Any:
        """The value of an expression that uses nothing: a number, or a list of them."""
        return self.lowerer.constant(self, expression)

    def option(self, name: str) -> int:
        chosen = self.config.chosen
        return (
            chosen[name]
            if name in chosen
            else int(self.constant(self.ruleset.options[name].default))
        )


@frozen(eq=False)
class Unit(Context):
    slots: Slots


C = TypeVar("C", bound=Context)


def memoised(make: Callable[Concatenate[C, P], T]) -> Callable[Concatenate[C, P], T]:
    """Makes a thing when it is first asked for, and keeps it with the module."""

    @wraps(make)
    def kept(context: C, /, *args: P.args, **named: P.kwargs) -> T:
        key, memo = (make, *args, *named.items()), context.module.memo
        if key not in memo:
            with COMPILING:
                before, frames = FOLDING.set(context.switches.folding), sys.getrecursionlimit()
                if frames < _FRAMES:
                    sys.setrecursionlimit(_FRAMES)
                try:
                    if key not in memo:
                        memo[key] = make(context, *args, **named)
                except RecursionError:
                    raise context.module.too_deep() from None
                finally:
                    FOLDING.reset(before)
                    # Another thread may have set a limit of its own in the meantime.
                    if frames < sys.getrecursionlimit() == _FRAMES:
                        sys.setrecursionlimit(frames)
        return cast(T, memo[key])

    return kept
