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
from reference.naive.scopes import FACE, HALF_MADE, LANDING, LIFTED, ROLLED, afresh, error

from rulelang import limits
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.events import After, EventKind, Trigger
from rulelang.model.expressions import ME
from rulelang.model.parts import Per

_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


@frozen
class Wait:
    player: int
    scope: dict
    offer: tuple
    """A task that gives the `Offer`."""
    then: tuple
    """A task that lacks its last argument, the answer."""
    is_roll: bool = False
    about: object = None
    """The statement that waits."""

    @property
    def is_together(self):
        return isinstance(self.about, s.PlayStmt) and self.about.together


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
                pushed = self.put(node, scope, EventKind.PUSHED)
                yield from self.fire(Trigger.PUSH, afresh(scope, pushed))
            case s.CollectStmt():
                if (got := self.collect(node, scope))["amount"]:
                    yield from self.fire(Trigger.COLLECT, afresh(scope, got))
            case s.RollStmt():
                yield from self._roll(node, scope)
            case s.DealStmt():
                if (amount := self.need(node.amount, scope)) < 0:
                    raise error("out-of-range", node.amount.span)
                if (pile := self.need(node.pile, scope)) in self.tiles:
                    raise error("wrong-type", node.pile.span)
                yield self._deal, node, scope, amount, pile, self.need(node.tile, scope)
            case s.PlayStmt() if node.together:
                yield self._ask_all, node, scope, {}
            case s.PlayStmt() | s.MayStmt() if me not in self.position.players:
                pass
            case s.PlayStmt():
                yield self._decision(node, scope, (self.carry_out,)) or (self._pass, node, scope)
            case s.MayStmt() if not self.holds(node.condition, scope):
                yield self.run, node.otherwise, scope
            case s.MayStmt():
                blocks = {f"{node.name}=yes": node.body, f"{node.name}=no": node.otherwise}
                yield Wait(me, scope, (Offer, blocks), (lambda block: self.run(block, scope),))
            case s.ChooseStmt():
                if (picks := self._picks(node, scope)) and me in self.position.players:
                    yield Wait(me, scope, (Offer, picks), (self._bound, node, scope), about=node)
            case s.EndTurnStmt():
                self.note(EventKind.CUT_SHORT, player=me)
                yield node
            case _:
                self.change(node, scope)

    def _decision(self, node, scope, then):
        """None if `me` has no action."""
        if any(self.legal(moves := self.ruleset.offered(node.moves), afresh(scope))):
            return Wait(scope[ME], scope, (self._actions, moves, afresh(scope)), then, about=node)
        return None

    def _pass(self, node, scope):
        self.note(EventKind.NO_ACTION, player=scope[ME])
        return self.run(node.otherwise, scope)

    def _ask_all(self, node, scope, chosen):
        if waiting := [player for player in self.position.players if player not in chosen]:
            then = (lambda found: self._ask_all(node, scope, chosen | {waiting[0]: found}),)
            yield self._decision(node, scope | {ME: waiting[0]}, then) or (*then, None)
        else:
            for player, found in chosen.items():
                yield self._act_on, node, scope | {ME: player}, found

    def _act_on(self, node, scope, found):
        """Carries out one of the decisions that were made together."""
        if scope[ME] not in self.position.players:
            return ()
        if not found:
            return self._pass(node, scope)
        self.note(EventKind.PLAYED, player=scope[ME], action=found)
        return self.carry_out(self._land(found, is_judged=False) if found.move.lands else found)

    def _deal(self, node, scope, amount, pile, place):
        if amount and self.stack(pile, {}):
            offer, then = (self._dealable, pile), (self._dealt, node, place)
            yield Wait(self.still_in(scope[ME]), scope, offer, then, is_roll=True, about=node)
            yield self._deal, node, scope, amount - 1, pile, place

    def _dealable(self, pile):
        """Pieces that look alike, but differ in kind or in a variable, are counted off."""
        pieces, alike, outcomes = self.stack(pile, {})[::-1], {}, {}
        for piece in pieces:
            fields = self.position.fields.items()
            hidden = {(f, key): v for (f, p, key), v in fields if f.per is Per.PIECE and p == piece}
            groups = alike.setdefault(self.face_of(piece, with_owner=True), {})
            groups.setdefault(repr(sorted(map(repr, hidden.items()))), []).append(piece)
        name = self.ruleset.pile_places[pile].pile.name
        for (_, text), groups in sorted(alike.items()):
            for n, copies in enumerate(groups.values(), 1):
                ending = "th" if 10 < n % 100 < 14 else _ENDINGS.get(n % 10, "th")
                outcomes[f"{name}={text}" + f"/{n}{ending}" * (n > 1)] = copies
        odds = {text: Fraction(len(copies), len(pieces)) for text, copies in outcomes.items()}
        return Offer({text: copies[0] for text, copies in outcomes.items()}, odds)

    def _dealt(self, node, place, piece):
        with self.event(EventKind.DEALT, piece=piece):
            if node.face_down:
                self.position.down |= {piece}
                self.position.shown.pop(piece, None)
            self.relocate(piece, place)

    def _bound(self, node, scope, value):
        return self.run(node.body, scope | {node.name: value})

    def _picks(self, node, scope):
        picks = {}
        for value in self.value(node.items, scope):
            if value is not None:
                order, text = self._description(node.items.type.element, value, scope[ME])
                picks.setdefault(f"{node.name}={text}", (order, value))
        return {text: picks[text][1] for text in sorted(picks, key=picks.get)}

    def _description(self, of, value, me):
        """Where it stands in the list, and its text. A piece is named as far as `me` sees it."""
        if of != types.PIECE:
            return value, self.written(of, value)
        sight, place = self.sight(me), self.position.place_of(value)
        order, face = self.face_of(value, with_owner=True)
        if not sight.sees(value):
            place = place if sight.witnesses(value) else None
            owner = order[0] if place in self.tiles else 0
            order, face = (owner, 0, 0), owner and self.written(types.PLAYER, owner)
        words = [face, place and self.written(types.TILE, place)]
        return (*order, place or 0), "/".join(filter(None, words)) or "hidden"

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
        elif die.at_once:
            self.position.shown.pop(die.name, None)
        if die.at_once:
            self.position.dice[die.name] = kept
        if not count:
            return
        offer, then = (self._falls, die, player, count), (self._fell, die, player, kept)
        yield Wait(player, scope, offer, then, is_roll=True, about=node)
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
        if die.secret:
            self.position.shown[die.name] = {player}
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
        return (
            list(self.ruleset.moves).index(move.name),
            found.face or (),
            [
                (len(found.names[n]), found.names[n])
                if n in move.subsets
                else found.names.get(n) or 0
                for n in order
            ],
        )

    def scope_of(self, found):
        return {name: value for name, value in found.names.items() if name not in (LIFTED, FACE)}

    def carry_out(self, found):
        move, scope = found.move, self.scope_of(found)
        yield self.run, move.effect, scope
        for here in found.passed:
            yield from self.fire(Trigger.PASSING, scope | here, move.name)
        for n, here in enumerate(found.landings):
            scope = scope | here
            yield self._arrive, move, scope, EventKind.CARRIED if n else EventKind.LANDED
        yield from self.fire(After(move.name), scope, move.name)

    def _arrive(self, move, scope, kind):
        if self.position.places[scope["piece"]] != GONE:
            self.send(scope["piece"], scope["tile"], kind)
            yield from self.fire(Trigger.LANDING, scope | {LANDING: True}, move.name)
