"""Works out expressions, from left to right, and lists only as far as they are needed.

A scope is a dictionary of locals. It also holds `me`, the pieces that are lifted, and within the
prelude the place in the author's file that an error is to name.
"""

import operator
from abc import ABC, abstractmethod

from reference.naive import geometry
from reference.naive.position import GONE, RESERVE, OverBudget, PlainPosition, PlayError

from rulelang import limits
from rulelang.model import expressions as e
from rulelang.model import parts, types
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer

LIFTED, SITE = "*lifted", "*site"
_OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def afresh(scope, names=()):
    """The scope of a `let`, a `do`, a move or a rule, which sees none of the caller's locals."""
    return {name: scope[name] for name in (e.ME, LIFTED, SITE) if name in scope} | dict(names)


def nothing(of):
    """A truth cannot be `none`."""
    return False if of == types.TRUTH else None


def error(code, span, scope=None):
    return PlayError((code, (scope or {}).get(SITE, span)))


def used(value, span, scope):
    if value is None:
        raise error("none-used", span, scope)
    return value


def within_limit(number, span, scope):
    if abs(number) > limits.NUMBER:
        raise error("overflow", span, scope)
    return number


class Evaluator(ABC):
    def __init__(self, ruleset, players, options, budget):
        self.ruleset = ruleset
        self.seats = list(range(1, players + 1))
        self.tiles = list(range(1, len(ruleset.grid.names) + 1))
        self.options = options
        self.position = PlainPosition([*self.seats], turn=players)
        self.budget = budget
        self.rounds = 0

    @abstractmethod
    def can(self, move, scope):
        """Whether `me` has an action of this move."""

    def tick(self):
        self.rounds += 1
        if self.rounds > self.budget:
            raise OverBudget

    def read(self, field, subject):
        return self.position.fields[field, subject]

    def stack(self, tile, scope):
        return [p for p in self.position.stacks.get(tile, ()) if p not in scope.get(LIFTED, ())]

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
                return self.read(node.field, node.subject and self.need(node.subject, scope))
            case e.BuiltinCall():
                return self._builtin(node.builtin, scope, *[self.need(a, scope) for a in node.args])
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
                return self.can(node.move, afresh(scope, {e.ME: self.need(node.player, scope)}))
        raise NotImplementedError(node)

    def elements(self, node, scope):
        """The elements of a list, each worked out when it is asked for."""
        match node:
            case e.Local():
                yield from scope[node.name]
            case e.ListCall():
                args = [self.need(arg, scope) for arg in node.args]
                yield from self._list_builtin(node.builtin, scope, *args)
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
            case _:
                raise NotImplementedError(node)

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

    def _builtin(self, builtin, scope, *args):
        ruleset, position = self.ruleset, self.position
        match builtin, *args:
            case Builtin.TOP, tile:
                return next(iter(self.stack(tile, scope)), None)
            case Builtin.TILE_OF, piece:
                return position.tile_of(piece)
            case Builtin.ABOVE | Builtin.BELOW, piece:
                stack = [None, *self.stack(position.tile_of(piece), scope), None]
                offset = -1 if builtin is Builtin.ABOVE else 1
                return stack[stack.index(piece) + offset] if piece in stack else None
            case Builtin.STEP, tile, direction:
                return geometry.step(ruleset, tile, direction)
            case Builtin.STEP, tile, direction, steps:
                way = direction if steps > 0 else geometry.opposite(ruleset, direction)
                while tile and steps:
                    self.tick()
                    tile, steps = geometry.step(ruleset, tile, way), abs(steps) - 1
                return tile
            case Builtin.OPPOSITE, direction:
                return geometry.opposite(ruleset, direction)
            case Builtin.DISTANCE, a, b:
                return geometry.distance(ruleset.grid, a, b)
            case Builtin.FILE, tile:
                return ruleset.grid.cells[tile - 1][0] + 1
            case Builtin.RANK, tile:
                return ruleset.grid.cells[tile - 1][1] + 1
            case Builtin.HELD, player, item:
                return position.held[player, item]
            case Builtin.ABS, number:
                return abs(number)
            case (Builtin.OVER,):
                return position.result in ("won", "tied")
        raise NotImplementedError(builtin)

    def _list_builtin(self, builtin, scope, *args):
        ruleset, places = self.ruleset, self.position.places
        compass = list(enumerate(ruleset.grid.compass.values(), 1))
        match builtin, *args:
            case (ListBuiltin.TILES,):
                return self.tiles
            case ListBuiltin.STACK, tile:
                return self.stack(tile, scope)
            case (ListBuiltin.PIECES,):
                return [piece for piece in places if places[piece] != GONE]
            case (ListBuiltin.RESERVE,):
                return [piece for piece in places if places[piece] == RESERVE]
            case ListBuiltin.OWN_PIECES, player:
                there = self._list_builtin(ListBuiltin.PIECES, scope)
                return [p for p in there if self.read(parts.OWNER_OF_PIECE, p) == player]
            case (ListBuiltin.SEATS,):
                return self.seats
            case (ListBuiltin.PLAYERS,):
                return self.position.players
            case (ListBuiltin.WINNERS,):
                return self.position.winners
            case (ListBuiltin.DIRECTIONS,):
                return [point for point, _ in compass]
            case (ListBuiltin.ORTHOGONALS,):
                return [point for point, offsets in compass if not all(offsets)]
            case (ListBuiltin.DIAGONALS,):
                return [point for point, offsets in compass if all(offsets)]
            case ListBuiltin.RAY, tile, direction:
                return geometry.ray(ruleset, tile, direction)
            case ListBuiltin.NEIGHBOURS, tile:
                return ruleset.grid.neighbours[tile - 1]
            case ListBuiltin.AREA, a, b:
                return geometry.area(ruleset.grid, a, b)
            case ListBuiltin.TRACK_TILES, track:
                return geometry.track_tiles(ruleset, track)[0]
        raise NotImplementedError(builtin)
