"""Puts the compiler together: fixes the players and options, and lays out the state.

Functions are then lowered on demand, each when it is first asked for.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from rulelang.analysis.effects import SideEffects
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr, Operand, const
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects import trials
from rulelang.interpreter.compiler.lowering.expressions import constants, lists, scalars
from rulelang.interpreter.compiler.lowering.expressions.buffers import each_element
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.secrets import events, glimpses
from rulelang.interpreter.compiler.lowering.state import options
from rulelang.interpreter.compiler.lowering.state.allocation import allocate
from rulelang.interpreter.compiler.lowering.state.configuration import Configuration
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.interpreter.compiler.lowering.state.module import Module
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, Unit, Visit
from rulelang.interpreter.compiler.optimising import (
    best_first,
    hoisting,
    shared_lets,
    shortcuts,
    tables,
)
from rulelang.interpreter.compiler.optimising.sets import reductions
from rulelang.interpreter.compiler.optimising.sets.trials import is_under_way
from rulelang.interpreter.compiler.switches import DEFAULT, Switches
from rulelang.model.events import EventKind
from rulelang.model.expressions import Comprehension, Expression
from rulelang.model.ruleset import Example, Ruleset


def compile_unit(
    ruleset: Ruleset,
    players: int | None,
    chosen: Mapping[str, object],
    examples: Sequence[Example] = (),
    switches: Switches = DEFAULT,
) -> Unit:
    """`examples` are those whose `given` blocks the game must be able to run."""
    context = configure(ruleset, players, chosen, examples, switches)
    options.check_values(context, chosen)
    slots = allocate(context)
    return Unit(context.config, switches, context.effects, context.module, context.lowerer, slots)


def configure(
    ruleset: Ruleset,
    players: int | None,
    chosen: Mapping[str, object],
    examples: Sequence[Example] = (),
    switches: Switches = DEFAULT,
) -> Context:
    """Enough to ask what an option may be. The values that are chosen are not yet checked."""
    players = options.check_players(ruleset, players)
    config = Configuration(ruleset, players, options.parse(ruleset, chosen), tuple(examples))
    effects = SideEffects(ruleset, examples, assume_all=not switches.fixed_fields)
    return Context(config, switches, effects, Module(config.beginning), _Dispatch())


class _Dispatch:
    """Offers each expression to the optimisations, and lowers it plainly if none takes it."""

    def value(self, scope: Scope, expression: Expression, *, in_place: bool = False) -> Expr:
        switches = scope.context.switches
        found = tables.lookup(scope, expression) if switches.tables else None
        # How much is known of a called `let` depends on its earlier uses, and sets must not.
        if found is None and scope.caller and not (in_place or is_under_way(scope.context)):
            found = shared_lets.value(scope, expression, self.value)
        if found is None:
            found = reductions.value(scope, expression)
        if found is None and switches.shortcuts:
            found = shortcuts.value(scope, expression)
        if found is None and switches.best_first and not switches.instrumented:
            found = best_first.value(scope, expression)
        return found if isinstance(found, Expr) else scalars.lower(scope, expression)

    def each(
        self, scope: Scope, expression: Expression, visit: Visit, *, in_place: bool = False
    ) -> int:
        if found := self._tabulated(scope, expression):
            return each_element(scope, found, expression.span, visit)
        if scope.caller and not (in_place or is_under_way(scope.context)):
            most = shared_lets.elements(scope, expression, self.each, visit)
            if most is not None:
                return most
        if scope.context.switches.hoisting and isinstance(expression, Comprehension):
            expression = hoisting.with_fixed_filters_first(scope.context, expression)
        return lists.iterate(scope, expression, visit)

    def in_memory(self, scope: Scope, expression: Expression) -> ListRef | None:
        return self._tabulated(scope, expression) or lists.in_memory(scope, expression)

    def can(self, scope: Scope, move: str, player: Expr, piece: Expr | None) -> Expr:
        if piece is None:
            return offers.any_action(scope, (move,), player, const(0))
        return offers.piece_can(scope, move, piece)

    def landings(self, scope: Scope, move: str, piece: Expr, span: Span) -> ListRef:
        return offers.landings(scope, move, piece, span)

    def afterwards(self, unit: Unit, move: str) -> tuple[Function, bool]:
        return trials.afterwards(unit, move)

    def constant(self, context: Context, expression: Expression) -> Any:
        return constants.constant(context, expression)

    def tell(
        self, scope: Scope, kind: EventKind, reason: Operand, numbers: Sequence[Operand]
    ) -> None:
        events.tell(scope, kind, reason, numbers)

    def notice(self, scope: Scope, piece: Expr) -> None:
        glimpses.notice(scope, piece)

    def _tabulated(self, scope: Scope, items: Expression) -> ListRef | None:
        switches = scope.context.switches
        if switches.tables and isinstance(found := tables.lookup(scope, items), ListRef):
            return found
        return shortcuts.choice_of_tables(scope, items) if switches.shortcuts else None
