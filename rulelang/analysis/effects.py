"""What the statements of a ruleset can change, and which of them can wait for an action."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter

from rulelang.analysis.dependencies import dependencies, is_constant
from rulelang.model import types
from rulelang.model.builtins import PROPERTIES
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import Expression, NoneValue
from rulelang.model.parts import Access, Field, Part, Per
from rulelang.model.ruleset import Example, Move, OnClause, Ruleset, Var
from rulelang.model.statements import (
    AssignStmt,
    DealStmt,
    DiscardStmt,
    DoStmt,
    PlayStmt,
    PushStmt,
    PutStmt,
    Stmt,
    Stmts,
)
from rulelang.model.traversal import subexpressions, substatements

_ALWAYS_CHANGING = (Part.PLACES, Part.OUTCOME, Part.DICE, Part.ITEMS, Part.LEGALITY)
"""Only a state holds these, so they are never known in advance."""


def writes(statement: Stmt) -> tuple[Access, ...]:
    """Apart from the statements within it, and the rules that it sets off."""
    own = statement.about.writes
    if isinstance(statement, DealStmt) and statement.face_down:
        return (*own, Part.FACING)
    return (*own, statement.target.field) if isinstance(statement, AssignStmt) else own


class SideEffects:
    def __init__(
        self, ruleset: Ruleset, examples: Sequence[Example] = (), *, assume_all: bool = False
    ) -> None:
        """`examples` are those whose `given` blocks can run too."""
        self._ruleset = ruleset
        self._waits: dict[tuple[Trigger | After, str], bool] = {}
        self.may_wait = cache(self._may_wait)
        given = substatements(statement for example in examples for statement in example.given)
        self.statements = (*ruleset.statements(), *given)
        self._assigned: dict[Field, list[Expression]] = {}
        for statement in self.statements:
            if isinstance(statement, AssignStmt):
                self._assigned.setdefault(statement.target.field, []).append(statement.value)
        self.changing = frozenset(self._changing(assume_all))

    def assigned(self, field: Field) -> Sequence[Expression]:
        """Each value that some statement gives it."""
        return self._assigned.get(field, ())

    @property
    def refills_reserve(self) -> bool:
        """Whether any statement may put a piece in the reserve. One that is new is taken to."""
        return any(
            s.tile is None
            if isinstance(s, PutStmt | PushStmt)
            else Part.PLACES in writes(s) and not isinstance(s, PlayStmt | DiscardStmt | DealStmt)
            for s in self.statements
        )

    def is_fixed(self, expression: Expression) -> bool:
        """Whether its value depends only on its locals, and on which layout lies on the board."""
        return dependencies(expression).reads & self.changing <= {Part.LAYOUT}

    def can_be_none(self, number: Var) -> bool:
        """A number variable can, only if some line gives it the word `none`."""
        given = subexpressions([*self.assigned(number.field), number.initial])
        nones = (e for e in given if isinstance(e, NoneValue) and e.type == types.NUMBER)
        return not number.most and any(nones)

    def _may_wait(self, block: Stmts) -> bool:
        return any(map(self._waits_itself, substatements(block)))

    def procedure_may_wait(self, name: str) -> bool:
        return self.may_wait(self._ruleset.procedures[name].body)

    def move_may_wait(self, move: Move) -> bool:
        triggers = (Trigger.PASSING, Trigger.LANDING, After(move.name))
        return self.may_wait(move.effect) or any(
            self.rules_may_wait(t, move.name) for t in triggers
        )

    def rules_may_wait(self, trigger: Trigger | After, move: str = "") -> bool:
        if (trigger, move) not in self._waits:
            self._waits[trigger, move] = self.any_may_wait(self._ruleset.handlers(trigger, move))
        return self._waits[trigger, move]

    def any_may_wait(self, clauses: Iterable[OnClause]) -> bool:
        return any(map(self.may_wait, map(attrgetter("body"), clauses)))

    def _waits_itself(self, statement: Stmt) -> bool:
        if isinstance(statement, DoStmt):
            name = statement.procedure
            return self.procedure_may_wait(name) or self.rules_may_wait(After(name))
        about = statement.about
        return about.waits or (about.sets_off is not None and self.rules_may_wait(about.sets_off))

    def _changing(self, assume_all: bool) -> Iterator[Access]:
        yield from _ALWAYS_CHANGING
        if assume_all:
            yield from PROPERTIES
            yield from (Part.GONE, Part.PLAYERS, Part.RANKS, Part.SKIPS)
        for statement in self.statements:
            yield from writes(statement)
        for var in self._ruleset.vars.values():
            is_computed = var.initial and not is_constant(var.initial)
            if assume_all or var.per is not Per.TILE or is_computed or not var.is_single:
                yield var.field
