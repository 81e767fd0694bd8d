"""Writes what the reference holds as the engine's API gives it."""

from collections import Counter

from attrs import frozen
from reference.naive.changes import UNKNOWN
from reference.naive.position import GONE, nothing

from rulelang.interpreter.runtime.position import Piece, Position, Tile
from rulelang.model import parts, types
from rulelang.model.expressions import ME
from rulelang.model.parts import Per


@frozen
class Names:
    referee: object
    at: object

    def position(self):
        referee, ruleset, at = self.referee, self.referee.ruleset, self.at
        seats = dict(zip(ruleset.colours, referee.seats, strict=False))
        pieces = self._pieces()
        variables = self._variables(Per.GAME) | self._variables(Per.TURN)
        for seat, player in seats.items():
            for name, value in self._variables(Per.PLAYER, player).items():
                variables.setdefault(name, {})[seat] = value
        return Position(
            tuple(ruleset.colours[player - 1] for player in at.players),
            {name: self._tile(tile, pieces) for tile, name in enumerate(ruleset.grid.names, 1)},
            tuple(piece for number, piece in pieces.items() if at.places[number] != GONE),
            {
                seat: {item.name: at.held[player, n] for n, item in enumerate(ruleset.items, 1)}
                for seat, player in seats.items()
            },
            variables,
            {name: self.shown(die) for name, die in ruleset.dice.items()},
            {name: self._deck(die, seats) for name, die in ruleset.dice.items() if die.is_deck},
            {
                pile.name: self._stack(place, pieces)
                for place, pile in ruleset.pile_places.items()
                if pile.owner <= len(seats) or at.stacks.get(place)
            },
        )

    def by_seat(self, numbers):
        return {self.named(types.PLAYER, player): n for player, n in numbers.items() if n}

    def said(self):
        return tuple(self.saying(node, values) for node, values in self.at.said)

    def saying(self, node, values):
        return node.texts, tuple(map(self.named, (value.type for value in node.values), values))

    def figures(self):
        """Those of `show`, by label and subject."""
        referee, found = self.referee, {}
        subjects = {
            Per.TILE: [(types.TILE, tile, {"tile": tile}) for tile in referee.tiles],
            Per.PLAYER: [(types.PLAYER, seat, {ME: seat}) for seat in referee.seats],
            Per.GAME: [(types.NONE, None, {})],
        }
        for show in referee.ruleset.shows:
            for of, subject, names in subjects[show.per]:
                value = referee.told(show.value, {ME: referee.player} | names)
                if value not in (None, UNKNOWN):
                    found[show.label, self.named(of, subject)] = self.named(show.value.type, value)
        return found

    def named(self, of, value):
        if value in (None, UNKNOWN) or of in (types.NUMBER, types.TRUTH):
            return value
        if of.element:
            return tuple(self.named(of.element, element) for element in value)
        return self._piece(value, {}) if of == types.PIECE else self.referee.written(of, value)

    def shown(self, die):
        return self.named(die.result, self.at.dice.get(die.name, nothing(die.result)))

    def _deck(self, deck, seats):
        if deck.each:
            return {seat: self._cards(deck, player) for seat, player in seats.items()}
        return self._cards(deck, None)

    def _cards(self, deck, player):
        left = Counter(self.referee.cards_left(deck, player))
        return tuple(self.named(deck.type, card) for card in left.elements())

    def _variables(self, per, subject=None):
        return {
            name: self.variable(var, subject)
            for name, var in self.referee.ruleset.vars.items()
            if var.per is per
        }

    def variable(self, var, subject):
        values = {
            self.named(var.keys and var.keys.type, key): self.named(
                var.type, self.at.fields[var.field, subject, key]
            )
            for key in self.referee.keys.get(var.field, [None])
        }
        return values if var.keys else values[None]

    def _pieces(self):
        return {p: self._piece(p, self._variables(Per.PIECE, p)) for p in self.at.places}

    def _stack(self, place, pieces):
        return tuple(pieces[p] for p in reversed(self.at.stacks.get(place, ())) if p in pieces)

    def _piece(self, piece, variables):
        ruleset, place = self.referee.ruleset, self.at.place_of(piece)
        name, is_piled = self.named(types.TILE, place), place in ruleset.pile_places
        faces = self.referee.printed[piece][2]
        return Piece(
            self.named(types.PIECE_KIND, self.at.fields[parts.KIND_OF_PIECE, piece, None]),
            self.named(types.PLAYER, self.at.fields[parts.OWNER_OF_PIECE, piece, None]),
            None if is_piled else name,
            variables,
            {face: self.named(ruleset.faces[face], value) for face, value in faces.items()},
            name if is_piled else None,
            piece in self.at.down,
        )

    def _tile(self, tile, pieces):
        return Tile(
            self.named(types.TILE_KIND, self.at.fields[parts.KIND_OF_TILE, tile, None]),
            self.named(types.PLAYER, self.at.fields[parts.OWNER_OF_TILE, tile, None]),
            self._stack(tile, pieces),
            self._variables(Per.TILE, tile),
        )
