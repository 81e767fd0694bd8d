"""Plays a game. What can wait is a generator: it yields a `Pending`, and is sent the answer."""

from contextlib import suppress
from fractions import Fraction

from attrs import frozen
from reference.naive.equipment import Equipment
from reference.naive.expressions import afresh, error, used, within_limit
from reference.naive.position import GONE, RESERVE

from rulelang import limits
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import ME
from rulelang.model.parts import Per


@frozen
class Pending:
    player: int
    actions: dict
    """By text, in order: a face, or a candidate."""
    odds: dict | None = None
    refused: tuple = ()


class _TurnEnds(Exception):
    pass


class _GameEnds(Exception):
    pass


def action_text(move, origin, tile, choices):
    words = [move.name, "-".join(filter(None, (origin, tile)))]
    return " ".join(filter(None, words + [f"{name}={value}" for name, value in choices.items()]))


class Referee(Equipment):
    """One game, which `apply` changes. Once it has ended, `question` is None."""

    def __init__(self, ruleset, players, options=(), given=(), budget=limits.STEPS):
        super().__init__(ruleset, players, dict(options), budget)
        self.idle = []
        """The position as each turn since the last action began."""
        self.unpack(given)
        self._game = self._play_game(given)
        self.question = next(self._game, None)

    @property
    def player(self):
        return self.question.player if self.question else self._player_at_end

    def apply(self, text):
        self.rounds, self.idle = 0, []
        try:
            self.question = self._game.send(self.question.actions[text])
        except StopIteration:
            self.question = None

    def ask(self, node, me=None):
        """A hint, an invariant or an expectation."""
        self.rounds = 0
        return self.need(node, {ME: me or self.player})

    def written(self, of, value):
        if of in (types.NUMBER, types.TRUTH):
            return str(value).lower()
        return self.ruleset.names(of)[value - 1]

    def parts_of(self, found):
        """The from, the to and the choices of a candidate, as far as they are settled."""
        names = found.names
        places = [names.get("origin"), names.get("tile")]
        choices = {
            name: self.written(among.type.element, names[name])
            for name, among in found.move.choices
            if name in names
        }
        return *(place and self.written(types.TILE, place) for place in places), choices

    def _play_game(self, given):
        position, self._player_at_end = self.position, 1
        with suppress(_GameEnds):
            with suppress(_TurnEnds):
                yield from self._fire(Trigger.SETUP, {ME: 1})
            while self._begin_turn():
                scope = {ME: position.turn}
                with suppress(_TurnEnds):
                    first, given = given, ()
                    yield from self._run(first, scope)
                    yield from self._fire(Trigger.TURN, scope)
                with suppress(_TurnEnds):
                    yield from self._fire(Trigger.TURN_END, scope)
            position.result = "stalled"

    def _begin_turn(self):
        """False if the turns have come round to the same position with no action in between."""
        position, ruleset = self.position, self.ruleset
        is_again = position.again in position.players
        position.turn = self._still_in(position.again if is_again else position.turn + 1)
        position.again, position.dice, self._player_at_end = None, {}, position.turn
        self.begin([v for v in ruleset.vars.values() if v.per is Per.TURN], {ME: position.turn})
        if (now := position.copy()) in self.idle:
            del self.idle[: self.idle.index(now)]
            return False
        self.idle.append(now)
        if len(self.idle) > limits.IDLE_TURNS:
            rules = ruleset.handlers(Trigger.TURN) + ruleset.handlers(Trigger.TURN_END)
            raise error("endless-loop", rules[0].span)
        return True

    def _still_in(self, player):
        """This player, or the next in order who is still in."""
        return next((p for p in self.position.players if p >= player), self.position.players[0])

    def _end(self, result, winners=()):
        self.position.result, self.position.winners = result, sorted(set(winners))
        raise _GameEnds

    def _fire(self, trigger, scope, move=""):
        for clause in self.ruleset.handlers(trigger, move):
            if self.holds(clause.condition, scope):
                yield from self._run(clause.body, scope)

    def _run(self, block, scope):
        for statement in block:
            match statement:
                case s.LetStmt():
                    scope = scope | {statement.name: self.value(statement.value, scope)}
                case _:
                    yield from self._statement(statement, scope)

    def _statement(self, node, scope):
        position = self.position
        match node:
            case s.AssignStmt(target=target):
                subject = target.subject and self.need(target.subject, scope)
                position.fields[target.field, subject] = self.fitted(
                    target.field, node.value, scope
                )
            case s.IfStmt():
                bodies = (b.body for b in node.branches if self.value(b.condition, scope))
                yield from self._run(next(bodies, node.otherwise), scope)
            case s.ForStmt():
                for element in self.value(node.items, scope):
                    self.tick()
                    yield from self._run(node.body, scope | {node.name: element})
            case s.WhileStmt():
                while self.value(node.condition, scope):
                    self.tick()
                    yield from self._run(node.body, scope)
            case s.AsStmt():
                player = self._seated(self.value(node.player, scope), node.player.span)
                yield from self._run(node.body, scope | {ME: player})
            case s.DoStmt():
                procedure = self.ruleset.procedures[node.procedure]
                given = zip(procedure.parameters, node.args, strict=True)
                inner = afresh(scope, {name: self.value(arg, scope) for (name, _), arg in given})
                yield from self._run(procedure.body, inner)
                yield from self._fire(After(node.procedure), inner)
            case s.RollStmt():
                yield from self._roll(self.ruleset.dice[node.die], self._still_in(scope[ME]))
            case s.PlayStmt():
                yield from self._play(node, scope)
            case s.PutStmt() | s.PushStmt():
                piece, tile = (
                    self.need(node.piece, scope),
                    node.tile and self.need(node.tile, scope),
                )
                names = {"piece": piece, "origin": position.tile_of(piece), "tile": tile}
                position.put(piece, tile or RESERVE)
                if isinstance(node, s.PushStmt):
                    yield from self._fire(Trigger.PUSH, afresh(scope, names))
            case s.DiscardStmt():
                position.put(self.need(node.piece, scope), GONE)
            case s.CollectStmt():
                yield from self._collect(node, scope)
            case s.SpendStmt():
                amount, item = self._amount(node, scope)
                if amount > position.held[scope[ME], item]:
                    raise error("out-of-range", node.span)
                position.held[scope[ME], item] -= amount
            case s.LayStmt():
                self._lay(node, scope)
            case s.AgainStmt():
                position.again = scope[ME]
            case s.EndTurnStmt():
                raise _TurnEnds
            case s.EliminateStmt():
                player = self.need(node.player, scope)
                position.players = [other for other in position.players if other != player]
                if not position.players:
                    self._end("won")
            case s.WinStmt(winners=winners):
                self._end(
                    "won", [self._seated(p, winners.span) for p in self.elements(winners, scope)]
                )
            case s.TieStmt():
                self._end("tied")
            case _:
                raise NotImplementedError(node)

    def _seated(self, player, span):
        if used(player, span, {}) not in self.seats:
            raise error("not-playing", span)
        return player

    def _amount(self, node, scope):
        if (amount := self.need(node.amount, scope)) < 0:
            raise error("out-of-range", node.amount.span)
        return amount, self.need(node.item, scope)

    def _collect(self, node, scope):
        (amount, item), held, me = self._amount(node, scope), self.position.held, scope[ME]
        if (supply := self.supplies[item - 1]) is not None:
            sharing = [me] if self.ruleset.items[item - 1].each else self.seats
            amount = min(amount, supply - sum(held[player, item] for player in sharing))
        held[me, item] = within_limit(held[me, item] + amount, node.span, scope)
        if amount:
            yield from self._fire(Trigger.COLLECT, afresh(scope, {"item": item, "amount": amount}))

    def _lay(self, node, scope):
        """It leaves alone a variable of which no layout speaks."""
        ruleset, layouts = self.ruleset, list(self.ruleset.layouts.values())
        layout = layouts[self.need(node.layout, scope) - 1]
        turns = self.need(node.turned, scope) if node.turned else 0
        sources = ruleset.grid.turned(turns % (6 if ruleset.grid.shape == "hexes" else 4))
        if sources is None:
            raise error("bad-turn", node.span)
        marked = {field for other in layouts for marks in other for field in marks.fields}
        variables = [var for var in ruleset.vars.values() if var.field in marked]
        self.paint([layout[tile - 1] for tile in sources], variables, scope)

    def cards_left(self, deck, player):
        whose = player if deck.each else None
        faces = self.faces[deck.name]
        return {face: n - self.position.drawn[deck.name, whose, face] for face, n in faces.items()}

    def _roll(self, die, player):
        left = {face: n for face, n in self.cards_left(die, player).items() if n}
        faces = {f"{die.name}={self.written(die.type, face)}": face for face in left}
        odds = {text: Fraction(left[face], sum(left.values())) for text, face in faces.items()}
        self.position.dice[die.name] = face = yield Pending(player, faces, odds)
        if die.is_deck:
            whose = player if die.each else None
            self.position.drawn[die.name, whose, face] += 1
            if sum(left.values()) == 1:
                for card in self.faces[die.name]:
                    del self.position.drawn[die.name, whose, card]

    def _play(self, node, scope):
        """Equal texts are one action, which is done in the first way that was found."""
        legal, refused = {}, []
        for found in self.candidates(node.moves, afresh(scope)):
            if found.refused_by:
                refused.append(found)
                continue
            legal.setdefault(action_text(found.move, *self.parts_of(found)), found)
            if len(legal) > limits.ACTIONS:
                raise error("too-large", found.move.span)
        if legal:
            actions = dict(sorted(legal.items(), key=lambda pair: self._rank(pair[1])))
            found = yield Pending(scope[ME], actions, refused=tuple(refused))
            yield from self._carry_out(found.move, found, scope[ME])
        elif scope[ME] in self.position.players:
            yield from self._run(node.otherwise, scope)

    def _rank(self, found):
        order = ["origin", "tile", *dict(found.move.choices)]
        return list(self.ruleset.moves).index(found.move.name), [
            found.names.get(n) or 0 for n in order
        ]

    def _carry_out(self, move, found, me):
        scope = {ME: me} | {name: v for name, v in found.names.items() if not name.startswith("*")}
        yield from self._run(move.effect, scope)
        for here in found.passed:
            yield from self._fire(Trigger.PASSING, scope | here, move.name)
        for here in found.landings:
            scope = scope | here
            if self.position.places[scope["piece"]] != GONE:
                self.position.put(scope["piece"], scope["tile"])
                yield from self._fire(Trigger.LANDING, scope, move.name)
        yield from self._fire(After(move.name), scope, move.name)
