"""Finds what a search can steer towards: each way to go wrong, and each block, clause and move."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import assert_never

from rulelang.analysis.approaches import (
    Among,
    Approach,
    Goal,
    Holds,
    Named,
    Purpose,
    Stored,
    is_none,
    pruned,
)
from rulelang.analysis.effects import SideEffects, writes
from rulelang.diagnostics import Span
from rulelang.model import expressions as e
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import ME, Expression
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE, Access, Per
from rulelang.model.ruleset import (
    BlockClause,
    CarryClause,
    Clause,
    Move,
    OnClause,
    RequireClause,
    Ruleset,
)
from rulelang.model.traversal import operands, subexpressions

_MOST_ALIKE = 3
"""A `let` or a `do` gives goals for so many of the places where it is used."""


def goals(ruleset: Ruleset, risks: Collection[tuple[str, Span]]) -> list[Goal]:
    """`risks` are the code and the place of each error that can happen for all that is known."""
    finder = _GoalFinder(ruleset, risks)
    for invariant in ruleset.invariants.values():
        for condition in invariant.conditions:
            finder.add(Purpose.INVARIANT, condition.span, (Holds(condition, False),))
            finder.expression((), condition)
    for move in ruleset.moves.values():
        finder.move(move)
    waiting = list(ruleset.clauses)
    while waiting:
        clause = next(filter(finder.knows_cause, waiting), waiting[0])
        waiting.remove(clause)
        finder.clause(clause)
    for var in ruleset.vars.values():
        if var.per is Per.TURN and var.initial:
            finder.stored((), var.name, var.initial)
            finder.expression((), var.initial)
    finder.in_hint = True
    finder.expression((), ruleset.hint)
    return finder.found


class _GoalFinder:
    def __init__(self, ruleset: Ruleset, risks: Collection[tuple[str, Span]]) -> None:
        self.found: list[Goal] = []
        self.in_hint = False
        self._ruleset = ruleset
        self._setup_waits = SideEffects(ruleset).rules_may_wait(Trigger.SETUP)
        self._risks = frozenset(risks)
        self._risky_spans = {span for _, span in risks}
        self._risky_lets: dict[e.Let, bool] = {}
        self._entered = Counter[object]()
        self._causes: dict[Trigger | After, Approach] = {}
        """For a trigger that a statement sets off, the way to the first such statement."""

    def add(self, purpose: Purpose, span: Span, way: Approach, *changed: Access) -> None:
        steps = pruned([step for step in way if not isinstance(step, Span)])
        sites = tuple(step for step in way if isinstance(step, Span))
        if steps or sites:
            self.found.append(Goal(purpose, span, steps, sites, frozenset(changed), self.in_hint))

    def move(self, move: Move) -> None:
        way = self._moving(move)
        for line in move.expressions:
            self.expression(way, line)
        way = (*self._making(move), move.span)
        self.add(Purpose.PLACE, move.span, way)
        self._statements(way, move.effect)

    def clause(self, clause: Clause) -> None:
        if (
            isinstance(clause, OnClause)
            and clause.trigger is Trigger.SETUP
            and not self._setup_waits
        ):
            return
        way = self._occasion(clause) + (clause.span,) * isinstance(clause, OnClause)
        self.expression(way, clause.condition)
        way += (Holds(clause.condition),) if clause.condition else ()
        match clause:
            case OnClause():
                self._block(way, clause.body)
            case BlockClause():
                self.add(Purpose.PLACE, clause.span, way)
            case CarryClause() | RequireClause():
                self.add(Purpose.PLACE, clause.span, way)
                if ("endless-loop", clause.span) in self._risks:
                    self.add(Purpose.LOOP, clause.span, (*way, clause.value.span))
                self.expression(way, clause.value)
            case _:
                assert_never(clause)

    def knows_cause(self, clause: Clause) -> bool:
        """False while the way to what sets it off is yet to be found."""
        trigger = clause.trigger if isinstance(clause, OnClause) else None
        is_call = isinstance(trigger, After) and trigger.name in self._ruleset.procedures
        return trigger in self._causes or not (
            is_call or trigger in (Trigger.PUSH, Trigger.COLLECT)
        )

    def _occasion(self, clause: Clause) -> Approach:
        if isinstance(clause, OnClause) and clause.trigger in self._causes:
            return self._causes[clause.trigger]
        if not clause.moves:
            return ()
        move = self._ruleset.moves[clause.moves[0]]
        return self._making(move) if isinstance(clause, OnClause) else self._moving(move)

    def _making(self, move: Move) -> Approach:
        blocks = self._ruleset.blocks(Trigger.MOVE, move.name)
        return (*self._moving(move), *(Holds(b.condition, False) for b in blocks if b.condition))

    def _moving(self, move: Move) -> Approach:
        """The piece is taken to land where it stands."""
        way = _standing(move.movers or self._of_kinds(move)) if move.has_piece else ()
        single = (choice for choice in move.choices if choice[0] not in move.subsets)
        whole = tuple(choice for choice in move.choices if choice[0] in move.subsets)
        return (*way, *(Among(*choice, matters=False) for choice in single), Named(whole))

    def _of_kinds(self, move: Move) -> Expression:
        span, of = move.span, types.list_of(types.PIECE)
        piece, me = e.Local(types.PIECE, span, "piece"), e.Local(types.PLAYER, span, ME)
        if all(self._ruleset.piece_kinds[kind - 1].each for kind in move.kinds):
            pieces = e.ListCall(of, span, ListBuiltin.OWN_PIECES, (me,))
        else:
            pieces = e.ListCall(of, span, ListBuiltin.PIECES, ())
        kinds = (e.Constant(types.PIECE_KIND, span, kind) for kind in move.kinds)
        tests = tuple(e.KindTest(types.TRUTH, span, KIND_OF_PIECE, piece, kind) for kind in kinds)
        fits = e.Logic(types.TRUTH, span, "or", tests)
        return e.Comprehension(
            of, span, (e.ForClause("piece", span, pieces, None, (fits,)),), piece
        )

    def _block(self, way: Approach, block: s.Stmts) -> Approach:
        if block:
            way += (block[0].span,)
            self.add(Purpose.PLACE, block[0].span, way, *(p for x in block for p in writes(x)))
        return self._statements(way, block)

    def _statements(self, way: Approach, block: s.Stmts) -> Approach:
        """Gives the way to their end."""
        for statement in block:
            if not isinstance(statement, s.IfStmt | s.SayStmt):
                for operand in operands(statement):
                    self.expression(way, operand)
            if isinstance(statement, s.SpendStmt) and statement.span in self._risky_spans:
                self.add(Purpose.RANGE, statement.span, (*way, _overspending(statement)))
            if isinstance(statement, s.PutStmt | s.PushStmt) and statement.tile:
                for crowded in _crowding(statement.piece, statement.tile):
                    self.add(Purpose.FAILURE, statement.span, (*way, *crowded))
            if isinstance(statement, s.LetStmt):
                way += (Named(((statement.name, statement.value),)),)
            self._within(way, statement)
            if isinstance(statement, s.AssignStmt) and statement.target.field.is_variable:
                way += (Stored(statement.target, statement.value),) * (
                    not statement.value.type.depth
                )
        return way

    def _within(self, way: Approach, node: s.Stmt) -> None:
        match node:
            case s.IfStmt():
                for branch in node.branches:
                    self.expression(way, branch.condition)
                    self._block((*way, Holds(branch.condition)), branch.body)
                    way += (Holds(branch.condition, False),)
                self._block(way, node.otherwise)
            case s.ForStmt() | s.ChooseStmt():
                self._block((*way, Among(node.name, node.items)), node.body)
            case s.WhileStmt():
                inside = (statement.span for statement in node.body[:1])
                self.add(Purpose.LOOP, node.span, (*way, Holds(node.condition), *inside))
                self._block((*way, Holds(node.condition)), node.body)
            case s.MayStmt():
                self._block((*way, Holds(node.condition)) if node.condition else way, node.body)
                self._statements(way, node.otherwise)
            case s.AsStmt():
                self._statements((*way, Named(((ME, node.player),))), node.body)
            case s.DoStmt() if self._may_enter(node.procedure):
                procedure = self._ruleset.procedures[node.procedure]
                way = self._block(
                    (*way, _entering(procedure.parameters, node.args)), procedure.body
                )
                self._causes.setdefault(After(node.procedure), way)
            case s.PushStmt():
                names = [("piece", node.piece), ("origin", _tile_of(node.piece))]
                names += [("tile", node.tile)] if node.tile else []
                self._causes.setdefault(Trigger.PUSH, (*way, Named(tuple(names), hides=True)))
            case s.CollectStmt():
                given = Named((("item", node.item), ("amount", node.amount)), hides=True)
                self._causes.setdefault(Trigger.COLLECT, (*way, given))
            case s.RollStmt():
                self._statements(way, node.effect)
            case s.PlayStmt():
                self._statements(way, node.otherwise)
            case s.AssignStmt() if node.target.field.is_variable:
                self.stored(way, node.target.field.name, node.value)

    def stored(self, way: Approach, name: str, value: Expression) -> None:
        var = self._ruleset.vars[name]
        if ("out-of-range", value.span) in self._risks:
            for beyond in _beyond(value, var.bounds, var.most):
                self.add(Purpose.RANGE, value.span, (*way, *beyond), var.field)
        # Whatever uses the variable later cannot tell how it might come to be true, or `none`.
        if value.type == types.TRUTH and not isinstance(value, e.Constant):
            self.add(Purpose.FAILURE, value.span, (*way, Holds(value)), var.field)
        if isinstance(value, e.Reduction) and value.reducer in _OF_NOTHING:
            self.add(Purpose.FAILURE, value.span, (*way, Holds(is_none(value))), var.field)

    def expression(self, way: Approach, node: Expression | None) -> None:
        if node is None:
            return
        if ("none-used", node.span) in self._risks:
            given = node.args if isinstance(node, e.LetCall) and node.let.in_prelude else (node,)
            for value in (v for v in given if v.type != types.TRUTH and not v.type.depth):
                if not _is_ruled_out(way, value):
                    self.add(Purpose.FAILURE, node.span, (*way, Holds(is_none(value))))
        match node:
            case e.Logic():
                for operand in node.operands:
                    self.expression(way, operand)
                    way += (Holds(operand, node.op == "and"),)
            case e.Conditional():
                for alternative in node.alternatives:
                    self.expression(way, alternative.condition)
                    self.expression((*way, Holds(alternative.condition)), alternative.value)
                    way += (Holds(alternative.condition, False),)
                self.expression(way, node.otherwise)
            case e.Comprehension():
                self._comprehension(way, node)
            case _:
                for operand in operands(node):
                    self.expression(way, operand)
                self._failing(way, node)

    def _comprehension(self, way: Approach, node: e.Comprehension) -> None:
        for clause in node.clauses:
            self.expression(way, clause.source)
            way += (Among(clause.name, clause.source),)
            for test in filter(None, (clause.while_, *clause.filters)):
                self.expression(way, test)
                way += (Holds(test),)
        self.expression(way, node.element)

    def _failing(self, way: Approach, node: Expression) -> None:
        match node:
            case e.LetCall() if self._is_risky(node.let) and self._may_enter(node.let):
                self.expression((*way, _entering(node.let.parameters, node.args)), node.let.value)
            case e.Arithmetic():
                for step in (x for x in node.rest if ("division-by-zero", x.span) in self._risks):
                    zero = e.Equal(types.TRUTH, step.span, step.operand, _number(step.span, 0))
                    self.add(Purpose.FAILURE, step.span, (*way, Holds(zero)))
            case e.Subscript() if ("bad-index", node.span) in self._risks:
                length = e.Reduction(types.NUMBER, node.span, Reducer.COUNT, node.items)
                size = e.BuiltinCall(types.NUMBER, node.span, Builtin.ABS, (node.index,))
                self.add(Purpose.RANGE, node.span, (*way, Holds(_more(length, size), False)))
            case e.FieldRef() if node.key and (keys := self._ruleset.vars[node.field.name].keys):
                for span in {node.span, node.key.span} & self._risky_spans:
                    for beyond in _beyond(node.key, keys.bounds, None):
                        self.add(Purpose.RANGE, span, (*way, *beyond))

    def _may_enter(self, what: object) -> bool:
        self._entered[what] += 1
        return self._entered[what] <= _MOST_ALIKE

    def _is_risky(self, let: e.Let) -> bool:
        if let not in self._risky_lets:
            self._risky_lets[let] = any(map(let.value.span.holds, self._risky_spans)) or any(
                isinstance(node, e.LetCall) and self._is_risky(node.let)
                for node in subexpressions([let.value])
            )
        return self._risky_lets[let]


_OF_NOTHING = (Reducer.FIRST, Reducer.MIN, Reducer.MAX)
"""These give `none` for an empty list."""


def _overspending(node: s.SpendStmt) -> Holds:
    me = e.Local(types.PLAYER, node.span, ME)
    return Holds(
        _more(node.amount, e.BuiltinCall(types.NUMBER, node.span, Builtin.HELD, (me, node.item)))
    )


def _is_ruled_out(way: Approach, value: Expression) -> bool:
    """Whether a condition on the way says, in the same words, that the value is not `none`."""
    pending = [(step.condition, step.wanted) for step in way if isinstance(step, Holds)]
    while pending:
        match pending.pop():
            case e.Not(operand=inner), wanted:
                pending.append((inner, not wanted))
            case e.Logic(op=op, operands=parts), wanted if (op == "and") == wanted:
                pending += ((part, wanted) for part in parts)
            case e.Equal(left=left, right=e.NoneValue()), False if (
                left.span.text == value.span.text
            ):
                return True
    return False


def _crowding(piece: Expression, tile: Expression) -> Iterator[Approach]:
    """Few games let pieces share a tile, and few house rules remember that."""
    span, other = tile.span, e.Local(types.PIECE, tile.span, "*other")
    owners = (e.FieldRef(types.PLAYER, span, OWNER_OF_PIECE, each) for each in (piece, other))
    pieces = Among(other.name, e.ListCall(types.list_of(types.PIECE), span, ListBuiltin.PIECES, ()))
    is_there = Holds(e.Equal(types.TRUTH, span, _tile_of(other), tile))
    for sides in ((piece, other), tuple(owners)) if tile.type == types.TILE else ():
        yield pieces, Holds(e.Equal(types.TRUTH, span, *sides), False), is_there


def _standing(pieces: Expression) -> Approach:
    tile = _tile_of(e.Local(types.PIECE, pieces.span, "piece"))
    return Among("piece", pieces, matters=False), Named((("tile", tile), ("origin", tile)))


def _tile_of(piece: Expression) -> Expression:
    return e.BuiltinCall(types.TILE, piece.span, Builtin.TILE_OF, (piece,))


def _entering(parameters: e.Parameters, args: Sequence[Expression]) -> Named:
    return Named(tuple(zip((name for name, _ in parameters), args, strict=True)), hides=True)


def _beyond(
    value: Expression, bounds: Sequence[Expression], most: Expression | None
) -> Iterator[Approach]:
    """Each way for a number or a list not to fit."""
    way: Approach = ()
    if most:
        yield (Holds(_more(e.Reduction(types.NUMBER, value.span, Reducer.COUNT, value), most)),)
        way, value = (Among("*held", value),), e.Local(types.NUMBER, value.span, "*held")
    if bounds:
        yield (*way, Holds(_more(value, bounds[-1])))
        yield (*way, Holds(_more(bounds[0], value)))


def _more(a: Expression, b: Expression) -> Expression:
    return e.Ordering(types.TRUTH, a.span, ">", a, b)


def _number(span: Span, number: int) -> Expression:
    return e.Constant(types.NUMBER, span, number)
