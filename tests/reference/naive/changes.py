"""The statements that change the position at once: none waits, or sets off a rule."""

from reference.naive.equipment import Equipment
from reference.naive.position import GONE, RESERVE, OverBudget, PlayError
from reference.naive.scopes import error, used, within_limit

from rulelang import limits
from rulelang.model import statements as s
from rulelang.model.events import EventKind
from rulelang.model.expressions import ME
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE
from rulelang.model.types import NUMBER

UNKNOWN = "?"


class GameEnds(Exception):
    pass


class Changer(Equipment):
    def change(self, node, scope):
        position, me = self.position, scope[ME]
        match node:
            case s.AssignStmt():
                field, subject, key = address = self.address(node.target, scope)
                value = self.fitted(field, node.value, scope)
                with self.event(EventKind.CHANGED, field=field, subject=subject, key=key):
                    position.fields[address] = value
                    position.shown.pop((field, subject), None)
            case s.AdjustStmt():
                position.dice[node.die] = self._adjusted(node, scope)
                self.note(EventKind.ADJUSTED, die=node.die)
            case s.PutStmt():
                self.put(node, scope, EventKind.PUT)
            case s.TurnStmt():
                self.turn(self.need(node.piece, scope), down=node.face_down)
            case s.RevealStmt():
                self._reveal(node, scope)
            case s.SwapStmt():
                one, other = self.need(node.piece, scope), self.need(node.other, scope)
                here, there = position.place_of(one), position.place_of(other)
                if here != there:
                    with self.event(EventKind.SWAPPED, piece=one, other=other):
                        self.relocate(one, there or RESERVE)
                        self.relocate(other, here or RESERVE)
            case s.DiscardStmt():
                self.send(self.need(node.piece, scope), GONE, EventKind.DISCARDED)
            case s.ArrangeStmt():
                self._arrange(node)
            case s.SpendStmt():
                amount, item = self._amount(node, scope)
                if amount > position.held[me, item]:
                    raise error("out-of-range", node.span)
                position.held[me, item] -= amount
                if amount:
                    self.note(EventKind.GAINED, player=me, item=item, value=-amount)
            case s.GiveStmt():
                self._hand_over(node, *self._amount(node, scope), me, self.seat(node.player, scope))
            case s.TakeStmt():
                self._hand_over(node, *self._amount(node, scope), self.seat(node.player, scope), me)
            case s.LayStmt():
                self._lay(node, scope)
            case s.AgainStmt():
                position.again = me
                self.note(EventKind.AGAIN, player=me)
            case s.SkipStmt():
                for player in self._still_playing(node.players, scope):
                    position.skips[player] += 1
                    self.note(EventKind.SKIPPED, player=player)
                if max(position.skips.values(), default=0) > limits.SKIPS:
                    raise error("too-large", node.span)
            case s.EliminateStmt():
                if (player := self.need(node.player, scope)) in position.players:
                    self.note(EventKind.OUT, player=player)
                self._leave([player])
            case s.FinishStmt():
                self._leave(self._ranked(self._still_playing(node.players, scope)))
            case s.WinStmt():
                self._end("won", self._seats(node.winners, scope))
            case s.TieStmt():
                self._end("tied", [])
            case s.SayStmt():
                position.said += ((node, [self.told(value, scope) for value in node.values]),)
                self.note(EventKind.SAID, saying=position.said[-1])
            case _:
                raise NotImplementedError(node)

    def told(self, node, scope):
        """A value for `say` or `show`, which cannot fail, and costs nothing."""
        rounds, self.rounds = self.rounds, 0
        try:
            return self.value(node, scope)
        except (PlayError, OverBudget):
            return UNKNOWN
        finally:
            self.rounds = rounds

    def _adjusted(self, node, scope):
        value = self.need(node.value, scope)
        if node.value.type == NUMBER:
            ends = [-limits.ADJUSTED, limits.ADJUSTED, *self.faces[node.die]]
            if not min(ends) <= value <= max(ends):
                raise error("out-of-range", node.value.span)
        return value

    def seat(self, node, scope):
        return self._seated(self.value(node, scope), node.span)

    def _seats(self, node, scope):
        return sorted({self._seated(player, node.span) for player in self.elements(node, scope)})

    def _seated(self, player, span):
        if used(player, span, {}) not in self.seats:
            raise error("not-playing", span)
        return player

    def _still_playing(self, node, scope):
        return [player for player in self._seats(node, scope) if player in self.position.players]

    def _ranked(self, players):
        self.position.ranks |= dict.fromkeys(players, len(self.position.ranks) + 1)
        for player in players:
            self.note(EventKind.FINISHED, player=player, value=self.position.ranks[player])
        return players

    def _leave(self, leaving):
        position = self.position
        position.players = [player for player in position.players if player not in leaving]
        if len(position.players) <= bool(position.ranks):
            self._ranked(position.players)
            self._end("won", [player for player, place in position.ranks.items() if place == 1])

    def _end(self, result, winners):
        self.position.result, self.position.winners = result, winners
        self.note(EventKind.ENDED)
        raise GameEnds

    def send(self, piece, place, kind):
        with self.event(kind, piece=piece):
            self.relocate(piece, place)

    def turn(self, piece, *, down):
        position = self.position
        with self.event(EventKind.TURNED, piece=piece, value=int(down)):
            position.down = position.down | {piece} if down else position.down - {piece}
            if down:
                position.shown.pop(piece, None)

    def _reveal(self, node, scope):
        if node.pieces:
            pieces = [piece for piece in self.value(node.pieces, scope) if piece is not None]
            things = [(piece, EventKind.REVEALED_PIECE, {"piece": piece}) for piece in pieces]
        elif node.variable:
            field, subject = node.variable.field, node.variable.subject
            subject = subject and self.on_board(subject, scope, node.variable)
            facts = {"field": field, "subject": subject}
            things = [((field, subject), EventKind.REVEALED_VALUE, facts)]
        else:
            things = [(node.die, EventKind.REVEALED_DIE, {"die": node.die})]
        seats = self._seats(node.players, scope) if node.players else [0, *self.seats]
        for thing, kind, facts in things if seats else ():
            with self.event(kind, audience=seats, **facts):
                self.position.shown[thing] = {*self.position.shown.get(thing, ()), *seats}

    def put(self, node, scope, kind):
        """Gives what `on push` would see."""
        piece, tile = self.need(node.piece, scope), node.tile and self.need(node.tile, scope)
        origin = self.position.place_of(piece)
        self.send(piece, tile or RESERVE, kind)
        return {"piece": piece, "origin": origin, "tile": tile}

    def collect(self, node, scope):
        """Gives what `on collect` would see."""
        (amount, item), held, me = self._amount(node, scope), self.position.held, scope[ME]
        if (supply := self.supplies[item - 1]) is not None:
            sharing = [me] if self.ruleset.items[item - 1].each else self.seats
            amount = min(amount, supply - sum(held[player, item] for player in sharing))
        held[me, item] = within_limit(held[me, item] + amount, node.span, scope)
        if amount:
            self.note(EventKind.GAINED, player=me, item=item, value=amount)
        return {"item": item, "amount": amount}

    def _amount(self, node, scope):
        if (amount := self.need(node.amount, scope)) < 0:
            raise error("out-of-range", node.amount.span)
        return amount, self.need(node.item, scope)

    def _hand_over(self, node, amount, item, giver, taker):
        held = self.position.held
        amount = min(amount, held[giver, item])
        if self.ruleset.items[item - 1].each:
            amount = min(amount, self.supplies[item - 1] - held[taker, item])
        held[giver, item] -= amount
        held[taker, item] = within_limit(held[taker, item] + amount, node.span, {})
        if amount and giver != taker:
            is_given = isinstance(node, s.GiveStmt)
            me, other, amount = (giver, taker, amount) if is_given else (taker, giver, -amount)
            self.note(EventKind.GIVEN, player=me, item=item, value=amount, rival=other)

    def _lay(self, node, scope):
        """It leaves alone a variable of which no layout speaks."""
        ruleset, layouts = self.ruleset, list(self.ruleset.layouts.values())
        layout = layouts[(number := self.need(node.layout, scope)) - 1]
        turns = self.need(node.turned, scope) if node.turned else 0
        sources = ruleset.grid.turned(turns := turns % (6 if ruleset.grid.shape == "hexes" else 4))
        if sources is None:
            raise error("bad-turn", node.span)
        marked = {field for other in layouts for marks in other for field in marks.fields}
        variables = [var for var in ruleset.vars.values() if var.field in marked]
        self.paint([layout[tile - 1] for tile in sources], variables, scope)
        self.note(EventKind.LAID, layout=number, value=turns)

    def _arrange(self, node):
        position, placings, moves = self.position, node.pieces, self.ruleset.moves.values()
        wanted = [{KIND_OF_PIECE: p.kind, OWNER_OF_PIECE: p.owner or None} for p in placings]
        changed = {a.target.field for a in self.ruleset.statements() if isinstance(a, s.AssignStmt)}
        free = [p for p, place in position.places.items() if place not in self.ruleset.pile_places]
        chosen = {}
        for may_differ in (set(), changed & {KIND_OF_PIECE}, changed):
            for n, fields in enumerate(wanted):
                fixed = fields.keys() - may_differ
                fitting = (p for p in free if all(self.read(f, p) == fields[f] for f in fixed))
                if n not in chosen and (piece := next(fitting, None)):
                    chosen[n] = piece
                    free.remove(piece)
        for n, placing in enumerate(placings):
            if n not in chosen:
                raise error("out-of-range", node.span)
            position.fields |= {(field, chosen[n], None): v for field, v in wanted[n].items()}
            self.relocate(chosen[n], placing.tile)
        spare = {kind for move in moves if move.from_reserve for kind in move.kinds}
        for piece in free:
            self.relocate(piece, RESERVE if self.read(KIND_OF_PIECE, piece) in spare else GONE)
