"""Walks an expression for all lanes at once.

Both sides of every condition are worked out, so each part is told which lanes can come to it. It
must be seen not to fail in those, and what it gives for the others means nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from operator import and_
from typing import Any

from attrs import evolve, field, frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import Expr, const
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.optimising.sets import fixed
from rulelang.interpreter.compiler.optimising.sets.algebra import Algebra, TileSet
from rulelang.interpreter.compiler.optimising.sets.trials import Fuel, Unfit
from rulelang.interpreter.compiler.optimising.sets.values import (
    Atom,
    BoardSets,
    ByLane,
    Cases,
    TopOf,
    Uniform,
    can_be_listed,
    known,
)
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer
from rulelang.model.expressions import Expression
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE, Field, Part
from rulelang.model.types import Type

Elements = Sequence[tuple[TileSet, Cases]]
"""A list. Each element is in it only in the lanes of its set."""


@frozen
class Lanes:
    scope: Scope
    board: BoardSets
    live: TileSet
    """The lanes that can come here."""
    names: Mapping[str, Cases] = field(factory=dict)
    """The locals that differ between lanes. The others are in the scope."""
    is_flat: bool = False
    """Whether it is known that no piece lies on another."""
    is_lifted: bool = False
    """Whether, in each lane, the piece on its own tile is lifted. That needs `is_flat`."""

    @classmethod
    def over(cls, scope: Scope, allowance: int, fuel: Fuel) -> "Lanes":
        kept, sets = scope.slots.occupancy, Algebra(scope.code, scope.unit.tiles, allowance, fuel)
        assert kept
        return cls(scope, BoardSets(scope.unit, sets, kept), sets.all)

    @property
    def sets(self) -> Algebra:
        return self.board.sets

    def always(self, value: Atom | Expr | int) -> Cases:
        return [(self.sets.all, Uniform(const(value)) if isinstance(value, Expr | int) else value)]

    def among(self, lanes: TileSet) -> "Lanes":
        return evolve(self, live=self.live & lanes)

    def bind(self, names: Mapping[str, Cases]) -> "Lanes":
        same = {
            name: cases[0][1].value
            for name, cases in names.items()
            if len(cases) == 1 and isinstance(cases[0][1], Uniform)
        }
        varying = {n: cases for n, cases in {**self.names, **names}.items() if n not in same}
        return evolve(self, scope=self.scope.bind(same), names=varying)

    def truth(self, node: Expression) -> TileSet:
        """The lanes in which a condition holds."""
        if self._is_walked(node) and (found := self._condition(node)):
            return found
        return ~self.equals(self.value(node), 0)

    def equals(self, cases: Cases, value: int) -> TileSet:
        return self.board.equal(cases, self.always(value))

    def required(self, node: Expression) -> Cases:
        cases = self.value(node)
        if node.type != types.TRUTH and (self.live & self.equals(cases, none(node.type))).may:
            raise Unfit
        return cases

    def value(self, node: Expression) -> Cases:
        self.sets.spend()
        if not self.live.may:
            return []
        if isinstance(node, e.Local):
            return self._local(node.name)
        if not self._varies(node):
            return self.always(self._uniform(node))
        if inputs := self._inputs(node):
            return [(lanes, known(values)) for lanes, values in self._in_advance(node, inputs)]
        if found := self._condition(node):
            return [(found, Uniform(const(1))), (~found, Uniform(const(0)))]
        return self._single(node)

    def elements(self, node: Expression) -> Elements:
        self.sets.spend()
        if not self.live.may:
            return []
        if node.type.depth != 1:
            raise Unfit
        if (inputs := self._inputs(node)) is not None:
            return self._lined_up(node, inputs)
        match node:
            case e.LetCall():
                return self._enter(node).elements(node.let.value)
            case e.ListLiteral():
                return [(self.sets.all, self.value(element)) for element in node.elements]
            case e.Concatenation():
                return [element for part in node.parts for element in self.elements(part)]
            case e.Conditional():
                parts = ((lanes, self.among(lanes).elements(x)) for lanes, x in self._ways(node))
                return [(lanes & has, value) for lanes, part in parts for has, value in part]
            case e.Comprehension():
                return self.comprehend(node.clauses, node.element)
            case e.ListCall(builtin=ListBuiltin.STACK) if self.is_flat:
                top = self._top(self.required(node.args[0]))
                return [(~self.equals(top, 0), top)]
        bare, operands = fixed.on_locals(self.scope.unit, node)
        return self._lined_up(bare, {name: self.value(x) for name, x in operands.items()})

    def comprehend(
        self, clauses: Sequence[e.ForClause], element: Expression, source: Elements | None = None
    ) -> Elements:
        """`source` stands for that of the first clause."""
        if not clauses:
            return [(self.sets.all, self.value(element))]
        clause, going, found = clauses[0], self.sets.all, list[tuple[TileSet, Cases]]()
        for lanes, value in self.elements(clause.source) if source is None else source:
            inner, kept = self.bind({clause.name: value}), going & lanes
            if clause.while_:
                holds = inner.among(kept).truth(clause.while_)
                going, kept = going - (lanes - holds), kept & holds
            for test in clause.filters:
                kept &= inner.among(kept).truth(test)
            within = inner.among(kept).comprehend(clauses[1:], element)
            found += [(kept & has, each) for has, each in within]
        return found

    def counted(self, items: Elements, of: Type, *, wanted: bool = True) -> list[TileSet]:
        """For each element, the lanes in which it is there and is neither false nor `none`.

        If not `wanted`, those in which it is there and is one of the two.
        """
        nothings = ((lanes, self.equals(value, none(of))) for lanes, value in items)
        return [lanes - nothing if wanted else lanes & nothing for lanes, nothing in nothings]

    def _varies(self, node: Expression) -> bool:
        needs = dependencies(node)
        sees_lift = self.is_lifted and Part.PLACES in needs.reads
        return sees_lift or not needs.free.isdisjoint(self.names)

    def _is_walked(self, node: Expression) -> bool:
        return bool(self.live.may) and self._varies(node) and not self._inputs(node)

    def _local(self, name: str) -> Cases:
        if name in self.names:
            return self.names[name]
        if not isinstance(self.scope.names[name], Expr):
            raise Unfit
        return self.always(self.scope.scalar(name))

    def _uniform(self, node: Expression) -> Expr:
        """It is worked out whether or not any lane comes to it, so it must be harmless."""
        code = self.scope.code
        before = code.hazards, code.ticks
        value = code.hold(self.scope.value(node))
        if (code.hazards, code.ticks) != before:
            raise Unfit
        return value

    def _inputs(self, node: Expression) -> dict[str, Cases] | None:
        """Its locals, if it can be worked out in advance for all the values that they have."""
        if not fixed.is_fixed(self.scope.unit, node):
            return None
        inputs = {name: self._local(name) for name in sorted(dependencies(node).free)}
        fits = all(can_be_listed(atom) for cases in inputs.values() for _, atom in cases)
        return inputs if fits else None

    def _in_advance(
        self, node: Expression, inputs: Mapping[str, Cases]
    ) -> Iterator[tuple[TileSet, list[Any]]]:
        choices = [list(self.board.listed(cases)) for cases in inputs.values()]
        for chosen in product(*choices):
            self.sets.spend()
            lanes = reduce(and_, (lanes for lanes, _ in chosen), self.sets.all)
            if may := (lanes & self.live).may:
                yield (
                    lanes,
                    fixed.by_lane(self.scope.unit, node, [*inputs], [v for _, v in chosen], may),
                )

    def _lined_up(self, node: Expression, inputs: Mapping[str, Cases]) -> Elements:
        found = []
        for lanes, lists in self._in_advance(node, inputs):
            self.sets.spend(max(len(each or ()) for each in lists))
            for column in fixed.columns(lists, of_tiles=node.type.element == types.TILE):
                has = self.sets.where(value is not None for value in column)
                found.append((lanes & has, self.always(known(column))))
        return found

    def _condition(self, node: Expression) -> TileSet | None:
        match node:
            case e.Not():
                return ~self.truth(node.operand)
            case e.Logic():
                undecided = self.sets.all
                for operand in node.operands:
                    holds = self.among(undecided).truth(operand)
                    undecided = undecided & holds if node.op == "and" else undecided - holds
                return undecided if node.op == "and" else ~undecided
            case e.Equal():
                return self.board.equal(self.value(node.left), self.value(node.right))
            case e.KindTest(field=of) if of == KIND_OF_PIECE:
                kind = self._field(self.value(node.subject), of)
                return self.board.equal(kind, self.required(node.kind))
            case e.Contains():
                sought, items = self.value(node.sought), self.elements(node.items)
                return self.sets.union(has & self.board.equal(sought, x) for has, x in items)
            case e.Reduction(
                reducer=Reducer.ANY, items=e.ListCall(builtin=ListBuiltin.STACK) as on
            ):
                return ~self.equals(self._top(self.required(on.args[0])), 0)
            case e.Reduction(reducer=Reducer.ANY | Reducer.ALL, items=listed):
                wanted = node.reducer is Reducer.ANY
                each = self.counted(self.elements(listed), listed.type.innermost, wanted=wanted)
                return self.sets.union(each) if wanted else ~self.sets.union(each)
            case e.LetCall() if node.type == types.TRUTH:
                return self._enter(node).truth(node.let.value)
        return None

    def _single(self, node: Expression) -> Cases:
        match node:
            case e.LetCall(let=e.Let(name="holder", in_prelude=True)):
                return self._field(self._top(self.value(node.args[0])), OWNER_OF_PIECE)
            case e.LetCall():
                return self._enter(node).value(node.let.value)
            case e.Conditional():
                parts = ((lanes, self.among(lanes).value(x)) for lanes, x in self._ways(node))
                return [(lanes & own, atom) for lanes, part in parts for own, atom in part]
            case e.BuiltinCall(builtin=Builtin.TOP):
                return self._top(self.required(node.args[0]))
            case e.BuiltinCall(builtin=Builtin.TILE_OF):
                return [(lanes, ByLane(_tiles_of(x))) for lanes, x in self.required(node.args[0])]
            case e.FieldRef(field=of, subject=piece) if piece and of in self.board.kept.tiles:
                return self._field(self.required(piece), of)
            case e.Reduction(reducer=Reducer.FIRST):
                return self._first(self.elements(node.items), none(node.type))
            case e.Reduction(reducer=Reducer.COUNT):
                return self._count(node.items)
        bare, operands = fixed.on_locals(self.scope.unit, node)
        inputs = {name: self.value(operand) for name, operand in operands.items()}
        return [(lanes, known(values)) for lanes, values in self._in_advance(bare, inputs)]

    def _enter(self, call: e.LetCall) -> "Lanes":
        if any(arg.type.depth for arg in call.args):
            raise Unfit
        given = zip(call.let.parameters, call.args, strict=True)
        names = {name: self.value(arg) for (name, _), arg in given}
        return evolve(self, scope=self.scope.enter({}), names={}).bind(names)

    def _ways(self, node: e.Conditional) -> Iterator[tuple[TileSet, Expression]]:
        rest = self.sets.all
        for each in node.alternatives:
            holds = self.among(rest).truth(each.condition)
            yield rest & holds, each.value
            rest -= holds
        yield rest, node.otherwise

    def _top(self, tiles: Cases) -> Cases:
        def seen(lane: int, tile: int) -> int:
            return 0 if self.is_lifted and tile == lane else tile

        return [
            (lanes, TopOf(tuple(seen(*each) for each in enumerate(values, 1))))
            for lanes, values in self.board.listed(tiles)
        ]

    def _field(self, pieces: Cases, of: Field) -> Cases:
        def read(piece: Atom) -> Atom:
            if isinstance(piece, Uniform):
                return Uniform(self.scope.code.hold(self.scope.field(of, piece.value)))
            return TopOf(_tiles_of(piece), of)

        return [(lanes, read(piece)) for lanes, piece in pieces]

    def _first(self, items: Elements, nothing: int) -> Cases:
        found, rest = list[tuple[TileSet, Atom]](), self.sets.all
        for has, value in items:
            found += [(rest & has & lanes, atom) for lanes, atom in value]
            rest -= has
        return [case for case in (*found, (rest, Uniform(const(nothing)))) if case[0].may]

    def _count(self, listed: Expression) -> Cases:
        items, exactly, nowhere = self.elements(listed), [self.sets.all], self.sets.none
        is_truths = listed.type.element == types.TRUTH
        for has in self.counted(items, types.TRUTH) if is_truths else [has for has, _ in items]:
            pairs = zip([*exactly, nowhere], [nowhere, *exactly], strict=True)
            exactly = [same - has | fewer & has for same, fewer in pairs]
        return [(lanes, Uniform(const(n))) for n, lanes in enumerate(exactly) if lanes.may]


def _tiles_of(piece: Atom) -> tuple[int, ...]:
    if not isinstance(piece, TopOf):
        raise Unfit
    return piece.tiles
