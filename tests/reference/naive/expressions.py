"""Works out expressions, from left to right, and lists only as far as they are needed."""

import operator
from abc import ABC, abstractmethod

from reference.naive import geometry
from reference.naive.builtins import Table
from reference.naive.position import nothing
from reference.naive.scopes import SITE, afresh, error, used, within_limit

from rulelang import limits
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer
from rulelang.model.parts import KIND_OF_TILE, OWNER_OF_PIECE, OWNER_OF_TILE

_OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def without(items, removed):
    left = list(items)
    for element in removed:
        if element in left:
            left.remove(element)
    return left


class Evaluator(Table, ABC):
    @abstractmethod
    def legal(self, moves, scope, piece=None):
        """The ways in which `me` may make these moves, each found when it is asked for."""

    def holds(self, condition, scope):
        return condition is None or self.value(condition, scope)

    def need(self, node, scope):
        """A value that is used, and so must not be `none`."""
        return used(self.value(node, scope), node.span, scope)

    def value(self, node, scope):
        """A single value, or a whole list."""
        if node.type.element:
            return self._whole(node, scope)
        match node:
            case e.Local():
                return scope[node.name]
            case e.Constant():
                if node.type == types.TRUTH:
                    return bool(node.number)
                return node.number if node.type == types.NUMBER else node.number or None
            case e.NoneValue():
                return None
            case e.FieldRef():
                return self._field(node, scope)
            case e.BuiltinCall():
                return self.builtin(node.builtin, scope, *self._arguments(node, scope))
            case e.PileRef():
                owner = self.need(node.owner, scope) if node.owner else 0
                places = self.ruleset.pile_places.items()
                return next(n for n, p in places if (p.pile.name, p.owner) == (node.name, owner))
            case e.Equal():
                return self.value(node.left, scope) == self.value(node.right, scope)
            case e.Not():
                return not self.value(node.operand, scope)
            case e.Logic():
                values = (self.value(operand, scope) for operand in node.operands)
                return all(values) if node.op == "and" else any(values)
            case e.Arithmetic():
                return self._arithmetic(node, scope)
            case e.Ordering():
                return _OPERATORS[node.op](
                    self.need(node.left, scope), self.need(node.right, scope)
                )
            case e.Conditional():
                return self.value(self._chosen(node, scope), scope)
            case e.LetCall():
                return self.value(node.let.value, self._inside(node, scope))
            case e.Reduction():
                return self._reduce(node, scope)
            case e.KindTest():
                subject, kind = self.value(node.subject, scope), self.need(node.kind, scope)
                return subject is not None and self.read(node.field, subject) == kind
            case e.Contains():
                return self.value(node.sought, scope) in self.elements(node.items, scope)
            case e.IndexOf():
                sought, items = self.value(node.sought, scope), self.elements(node.items, scope)
                return next((n for n, item in enumerate(items) if item == sought), None)
            case e.Subscript():
                return self._element(node, scope)
            case e.DieResult():
                return self.position.dice.get(node.name, nothing(node.type))
            case e.OptionRef():
                if node.name in self.options:
                    return self.options[node.name]
                return self.value(self.ruleset.options[node.name].default, {})
            case e.TrackRef():
                owner = node.owner and self.need(node.owner, scope)
                return geometry.track_direction(self.ruleset, node.name, owner)
            case e.Can():
                return any(self._asked(node, scope))
        raise NotImplementedError(node)

    def elements(self, node, scope):
        """The elements of a list, each worked out when it is asked for."""
        match node:
            case e.Local():
                yield from scope[node.name]
            case e.ListCall():
                yield from self.list_builtin(node.builtin, scope, *self._arguments(node, scope))
            case e.ListLiteral():
                yield from (self.value(element, scope) for element in node.elements)
            case e.Comprehension():
                for inner in self._rounds(node.clauses, scope):
                    yield self.value(node.element, inner)
            case e.NumberRange():
                for number in range(self.need(node.first, scope), self.need(node.last, scope) + 1):
                    self.tick()
                    yield number
            case e.Concatenation():
                for part in node.parts:
                    yield from self.elements(part, scope)
            case e.Conditional():
                yield from self.elements(self._chosen(node, scope), scope)
            case e.LetCall():
                yield from self.elements(node.let.value, self._inside(node, scope))
            case e.Subscript():
                yield from self._element(node, scope)
            case e.FieldRef():
                yield from self.read(*self.address(node, scope))
            case e.DieResult():
                yield from self.position.dice.get(node.name, [])
            case e.Difference():
                yield from without(self.value(node.items, scope), self.value(node.removed, scope))
            case e.Reach():
                yield from self._reach(node, scope)
            case e.Landings():
                yield from sorted({found.names["tile"] for found in self._asked(node, scope)})
            case _:
                raise NotImplementedError(node)

    def on_board(self, node, scope, within=None):
        """A value that is used, and must not be a pile."""
        value = self.need(node, scope)
        if node.type in (types.TILE, types.PILE) and value not in self.tiles:
            raise error("wrong-type", (within or node).span, scope)
        return value

    def _arguments(self, call, scope):
        get = self.need if call.builtin in (Builtin.TOP, ListBuiltin.STACK) else self.on_board
        return [get(arg, scope) for arg in call.args]

    def _field(self, node, scope):
        if node.field in (KIND_OF_TILE, OWNER_OF_TILE):
            return self.read(node.field, self.need(node.subject, scope))
        return self.read(*self.address(node, scope))

    def address(self, node, scope):
        """Where in the position a variable, a kind or an owner is."""
        subject = node.subject and self.on_board(node.subject, scope, node)
        key = node.key and self.need(node.key, scope)
        if node.key and key not in self.keys[node.field]:
            raise error("bad-index", node.span, scope)
        return node.field, subject, key

    def _asked(self, node, scope):
        """What `can` or `landings` asks about."""
        player, piece = self.need(node.player, scope), node.piece and self.need(node.piece, scope)
        if piece and not self.ruleset.moves[node.move].movers:
            player = self.read(OWNER_OF_PIECE, piece) or player
        moves = [
            move
            for move in self.ruleset.offered((node.move,))
            if not piece or (move.lands if isinstance(node, e.Landings) else move.has_piece)
        ]
        return self.legal(moves, afresh(scope, {e.ME: player}), piece)

    def _reach(self, node, scope):
        reached = [self.on_board(node.start, scope, node)]
        for here in reached:
            for tile in self.elements(node.onward, scope | {e.HERE: here}):
                self.tick()
                if tile is not None and tile not in reached:
                    reached.append(tile)
        return reached

    def _whole(self, node, scope):
        found = []
        for element in self.elements(node, scope):
            if len(found) == limits.LIST:
                raise error("too-large", node.span, scope)
            found.append(element)
        return found

    def _rounds(self, clauses, scope):
        if not clauses:
            yield scope
            return
        clause, *rest = clauses
        for element in self.elements(clause.source, scope):
            self.tick()
            inner = scope | {clause.name: element}
            if not self.holds(clause.while_, inner):
                break
            if all(self.value(test, inner) for test in clause.filters):
                yield from self._rounds(rest, inner)

    def _chosen(self, node, scope):
        for alternative in node.alternatives:
            if self.value(alternative.condition, scope):
                return alternative.value
        return node.otherwise

    def _inside(self, call, scope):
        given = zip(call.let.parameters, call.args, strict=True)
        inner = afresh(scope, {name: self.value(arg, scope) for (name, _), arg in given})
        return {SITE: call.span} | inner if call.let.in_prelude else inner

    def _element(self, node, scope):
        items, index = self.value(node.items, scope), self.need(node.index, scope)
        if not -len(items) <= index < len(items):
            raise error("bad-index", node.span, scope)
        return items[index]

    def _arithmetic(self, node, scope):
        number = self.need(node.first, scope)
        for operation in node.rest:
            operand = self.need(operation.operand, scope)
            if operation.op in ("//", "%") and operand == 0:
                raise error("division-by-zero", operation.span, scope)
            number = within_limit(_OPERATORS[operation.op](number, operand), operation.span, scope)
        return number

    def _reduce(self, node, scope):
        items, of = self.elements(node.items, scope), node.items.type.element
        truths = (bool(x) if of == types.TRUTH or of.element else x is not None for x in items)
        numbers = (used(x, node.items.span, scope) for x in items)
        match node.reducer:
            case Reducer.ANY:
                return any(truths)
            case Reducer.ALL:
                return all(truths)
            case Reducer.COUNT:
                return sum(truths) if of == types.TRUTH else len(list(items))
            case Reducer.SUM:
                return within_limit(sum(numbers), node.span, scope)
            case Reducer.MIN:
                return min(numbers, default=None)
            case Reducer.MAX:
                return max(numbers, default=None)
            case Reducer.FIRST:
                return next(items, nothing(of))
        raise NotImplementedError(node.reducer)
