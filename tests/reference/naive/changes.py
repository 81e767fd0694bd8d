"""The statements that change the position at once: none waits, or sets off a rule."""

from reference.naive.equipment import Equipment
from reference.naive.position import GONE, RESERVE, OverBudget, PlayError
from reference.naive.scopes import error, used, within_limit

from rulelang import limits
from rulelang.model import statements as s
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
                address = self.address(node.target, scope)
                position.fields[address] = self.fitted(node.target.field, node.value, scope)
            case s.AdjustStmt():
                position.dice[node.die] = self._adjusted(node, scope)
            case s.PutStmt():
                self.put(node, scope)
            case s.SwapStmt():
                one, other = self.need(node.piece, scope), self.need(node.other, scope)
                here, there = position.tile_of(one), position.tile_of(other)
                if here != there:
                    position.put(one, there or RESERVE)
                    position.put(other, here or RESERVE)
            case s.DiscardStmt():
                position.put(self.need(node.piece, scope), GONE)
            case s.ArrangeStmt():
                self._arrange(node)
            case s.SpendStmt():
                amount, item = self._amount(node, scope)
                if amount > position.held[me, item]:
                    raise error("out-of-range", node.span)
                position.held[me, item] -= amount
            case s.GiveStmt():
                self._hand_over(node, *self._amount(node, scope), me, self.seat(node.player, scope))
            case s.TakeStmt():
                self._hand_over(node, *self._amount(node, scope), self.seat(node.player, scope), me)
            case s.LayStmt():
                self._lay(node, scope)
            case s.AgainStmt():
                position.again = me
            case s.SkipStmt():
                position.skips.update(self._still_playing(node.players, scope))
                if max(position.skips.values(), default=0) > limits.SKIPS:
                    raise error("too-large", node.span)
            case s.EliminateStmt():
                self._leave([self.need(node.player, scope)])
            case s.FinishStmt():
                self._leave(self._ranked(self._still_playing(node.players, scope)))
            case s.WinStmt():
                self._end("won", self._seats(node.winners, scope))
            case s.TieStmt():
                self._end("tied", [])
            case s.SayStmt():
                position.said += ((node, [self.told(value, scope) for value in node.values]),)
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
        return players

    def _leave(self, leaving):
        position = self.position
        position.players = [player for player in position.players if player not in leaving]
        if len(position.players) <= bool(position.ranks):
            self._ranked(position.players)
            self._end("won", [player for player, place in position.ranks.items() if place == 1])

    def _end(self, result, winners):
        self.position.result, self.position.winners = result, winners
        raise GameEnds

    def put(self, node, scope):
        """Gives what `on push` would see."""
        piece, tile = self.need(node.piece, scope), node.tile and self.need(node.tile, scope)
        origin = self.position.tile_of(piece)
        self.position.put(piece, tile or RESERVE)
        return {"piece": piece, "origin": origin, "tile": tile}

    def collect(self, node, scope):
        """Gives what `on collect` would see."""
        (amount, item), held, me = self._amount(node, scope), self.position.held, scope[ME]
        if (supply := self.supplies[item - 1]) is not None:
            sharing = [me] if self.ruleset.items[item - 1].each else self.seats
            amount = min(amount, supply - sum(held[player, item] for player in sharing))
        held[me, item] = within_limit(held[me, item] + amount, node.span, scope)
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

    def _arrange(self, node):
        position, placings, moves = self.position, node.pieces, self.ruleset.moves.values()
        wanted = [{KIND_OF_PIECE: p.kind, OWNER_OF_PIECE: p.owner or None} for p in placings]
        changed = {a.target.field for a in self.ruleset.statements() if isinstance(a, s.AssignStmt)}
        free, chosen = list(position.places), {}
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
            position.put(chosen[n], placing.tile)
        spare = {kind for move in moves if move.from_reserve for kind in move.kinds}
        for piece in free:
            position.put(piece, RESERVE if self.read(KIND_OF_PIECE, piece) in spare else GONE)
