"""Runs effects, up to the next roll or decision.

What is still to do is an agenda: a stack of tasks, each a method and its arguments. A task does
what comes first, and yields the tasks that follow from it, which run only once it has returned.
So a game can be copied at any moment, as looking ahead needs.
"""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from attrs import field, frozen
from reference.naive.changes import Changer, GameEnds
from reference.naive.expressions import without
from reference.naive.position import GONE
from reference.naive.scopes import HALF_MADE, LANDING, LIFTED, ROLLED, afresh, error

from rulelang import limits
from rulelang.model import parts, types
from rulelang.model import statements as s
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import ME


@frozen
class Wait:
    player: int
    scope: dict
    offer: tuple
    """A task that gives the `Offer`."""
    then: tuple
    """A task that lacks its last argument, the answer."""
    is_roll: bool = False


@frozen
class Offer:
    actions: dict
    """The answers by their texts, in order."""
    odds: dict | None = None
    refused: tuple = ()
    """The candidates of a `play` that are not legal."""
    foreseen: dict = field(factory=dict)
    """By text, the rule that looked ahead and refused it."""


def perform(task):
    return task[0](*task[1:])


class Runner(Changer):
    def proceed(self, agenda):
        """Works the agenda off, unless the game ends or there is a `Wait`, which it gives."""
        with suppress(GameEnds):
            while agenda:
                match task := agenda.pop():
                    case Wait():
                        return task
                    case s.EndTurnStmt():
                        agenda[:] = [task for task in agenda if task[0] == self.end_turn]
                    case _:
                        agenda += reversed(list(perform(task) or ()))
        return None

    def end_turn(self, scope):
        return self.fire(Trigger.TURN_END, scope)

    def still_in(self, player):
        """This player, or the next in order who is still in."""
        return next((p for p in self.position.players if p >= player), self.position.players[0])

    def fire(self, trigger, scope, move=""):
        return [(self._clause, clause, scope) for clause in self.ruleset.handlers(trigger, move)]

    def _clause(self, clause, scope):
        if self.holds(clause.condition, scope):
            yield self.run, clause.body, scope

    def run(self, block, scope):
        match block:
            case [s.LetStmt() as let, *rest]:
                yield self.run, rest, scope | {let.name: self.value(let.value, scope)}
            case [first, *rest]:
                yield from self._statement(first, scope)
                yield self.run, rest, scope

    def _statement(self, node, scope):
        me, has_text = scope[ME], isinstance(node, s.RollStmt) and self.ruleset.dice[node.die].cards
        if LANDING in scope and (has_text or isinstance(node, s.MayStmt | s.ChooseStmt)):
            scope = scope | {HALF_MADE: True}
        match node:
            case s.IfStmt():
                bodies = (b.body for b in node.branches if self.value(b.condition, scope))
                yield self.run, next(bodies, node.otherwise), scope
            case s.ForStmt():
                for element in self.value(node.items, scope):
                    yield (self.tick,)
                    yield self._bound, node, scope, element
            case s.WhileStmt():
                if self.value(node.condition, scope):
                    self.tick()
                    yield self.run, node.body, scope
                    yield self._statement, node, scope
            case s.AsStmt():
                yield self.run, node.body, scope | {ME: self.seat(node.player, scope)}
            case s.DoStmt():
                procedure = self.ruleset.procedures[node.procedure]
                given = zip(procedure.parameters, node.args, strict=True)
                inner = afresh(scope, {name: self.value(arg, scope) for (name, _), arg in given})
                yield self.run, procedure.body, inner
                yield from self.fire(After(node.procedure), inner)
            case s.PushStmt():
                yield from self.fire(Trigger.PUSH, afresh(scope, self.put(node, scope)))
            case s.CollectStmt():
                if (got := self.collect(node, scope))["amount"]:
                    yield from self.fire(Trigger.COLLECT, afresh(scope, got))
            case s.RollStmt():
                yield from self._roll(node, scope)
            case s.PlayStmt() | s.MayStmt() if me not in self.position.players:
                pass
            case s.PlayStmt():
                if any(self.legal(moves := self.ruleset.offered(node.moves), afresh(scope))):
                    yield Wait(me, scope, (self._actions, moves, afresh(scope)), (self.carry_out,))
                else:
                    yield self.run, node.otherwise, scope
            case s.MayStmt() if not self.holds(node.condition, scope):
                yield self.run, node.otherwise, scope
            case s.MayStmt():
                blocks = {f"{node.name}=yes": node.body, f"{node.name}=no": node.otherwise}
                yield Wait(me, scope, (Offer, blocks), (lambda block: self.run(block, scope),))
            case s.ChooseStmt():
                if (picks := self._picks(node, scope)) and me in self.position.players:
                    yield Wait(me, scope, (Offer, picks), (self._bound, node, scope))
            case s.EndTurnStmt():
                yield node
            case _:
                self.change(node, scope)

    def _bound(self, node, scope, value):
        return self.run(node.body, scope | {node.name: value})

    def _picks(self, node, scope):
        picks = {}
        for value in self.value(node.items, scope):
            if value is not None:
                words = self._description(node.items.type.element, value)
                text = "/".join(self.written(of, word) for of, word in words if word is not None)
                picks.setdefault(f"{node.name}={text}", ([word or 0 for _, word in words], value))
        return {text: picks[text][1] for text in sorted(picks, key=picks.get)}

    def _description(self, of, value):
        if of != types.PIECE:
            return [(of, value)]
        return [
            (types.PLAYER, self.read(parts.OWNER_OF_PIECE, value)),
            (types.PIECE_KIND, self.read(parts.KIND_OF_PIECE, value)),
            (types.TILE, self.position.tile_of(value)),
        ]

    def cards_left(self, deck, player):
        whose = player if deck.each else None
        faces = self.faces[deck.name]
        return {face: n - self.position.drawn[deck.name, whose, face] for face, n in faces.items()}

    def _roll(self, node, scope):
        die, player = self.ruleset.dice[node.die], self.still_in(scope[ME])
        count, kept = self.value(die.at_once, {}) if die.at_once else 1, []
        if node.count:
            most, count = count, self.need(node.count, scope)
            if not 0 <= count <= most:
                raise error("out-of-range", node.count.span)
        if node.keeping:
            showing = self.position.dice.get(die.name, [])
            rest = without(showing, self.value(node.keeping, scope))
            count, kept = len(rest) if showing else count, without(showing, rest)
        if die.at_once:
            self.position.dice[die.name] = kept
        if not count:
            return
        offer, then = (self._falls, die, player, count), (self._fell, die, player, kept)
        yield Wait(player, scope, offer, then, is_roll=True)
        if die.name not in (rolled := scope.get(ROLLED, ())):
            yield from self.fire(After(die.name), afresh(scope, {ROLLED: (*rolled, die.name)}))
            yield self.run, node.effect, scope

    def _falls(self, die, player, count):
        left = {face: n for face, n in self.cards_left(die, player).items() if n}
        falls, odds = {}, {}
        for fall in combinations_with_replacement(left, count):
            text = f"{die.name}={self.written(types.list_of(die.type), fall)}"
            orders = factorial(count) // prod(map(factorial, Counter(fall).values()))
            falls[text] = fall
            odds[text] = orders * prod(Fraction(left[face], sum(left.values())) for face in fall)
        return Offer(falls, odds)

    def _fell(self, die, player, kept, fall):
        self.position.dice[die.name] = sorted([*kept, *fall]) if die.at_once else fall[0]
        if die.is_deck:
            whose = player if die.each else None
            self.position.drawn[die.name, whose, fall[0]] += 1
            if not any(self.cards_left(die, player).values()):
                for card in self.faces[die.name]:
                    del self.position.drawn[die.name, whose, card]

    def _actions(self, moves, scope):
        """Equal texts are one action, which is done in the first way that was found."""
        legal, refused = {}, []
        for found in self.candidates(moves, scope):
            if found.refused_by:
                refused.append(found)
                continue
            legal.setdefault(self.text_of(found), found)
            if len(legal) > limits.ACTIONS:
                raise error("too-large", found.move.span)
        return Offer(
            dict(sorted(legal.items(), key=lambda pair: self._rank(pair[1]))),
            refused=tuple(refused),
            foreseen={self.text_of(found): found.refused_by for found in refused if found.is_tried},
        )

    def _rank(self, found):
        move, order = found.move, ["origin", "tile", *dict(found.move.choices)]
        return list(self.ruleset.moves).index(move.name), [
            (len(found.names[n]), found.names[n]) if n in move.subsets else found.names.get(n) or 0
            for n in order
        ]

    def scope_of(self, found):
        return {name: value for name, value in found.names.items() if name != LIFTED}

    def carry_out(self, found):
        move, scope = found.move, self.scope_of(found)
        yield self.run, move.effect, scope
        for here in found.passed:
            yield from self.fire(Trigger.PASSING, scope | here, move.name)
        for here in found.landings:
            scope = scope | here
            yield self._arrive, move, scope
        yield from self.fire(After(move.name), scope, move.name)

    def _arrive(self, move, scope):
        if self.position.places[scope["piece"]] != GONE:
            self.position.put(scope["piece"], scope["tile"])
            yield from self.fire(Trigger.LANDING, scope | {LANDING: True}, move.name)
