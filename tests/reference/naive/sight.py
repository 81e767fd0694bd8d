"""Who sees what in one position. A seat is its number, and 0 is an onlooker."""

from attrs import frozen
from reference.naive.position import GONE

from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE, Per
from rulelang.model.ruleset import Facing


@frozen
class Sight:
    ruleset: object
    at: object
    seat: int

    def is_shown(self, thing):
        """A piece, a variable with its subject, or the name of a die."""
        return self.seat in self.at.shown.get(thing, ())

    def is_secret(self, piece):
        return self.ruleset.piece_kinds[self.at.fields[KIND_OF_PIECE, piece, None] - 1].secret

    def owns(self, piece):
        return self.at.fields[OWNER_OF_PIECE, piece, None] == self.seat

    def sees_into(self, place):
        pile = self.ruleset.pile_places.get(place)
        facing = pile and pile.pile.facing
        return facing is Facing.UP or (facing is Facing.HAND and pile.owner == self.seat)

    def witnesses(self, piece):
        """Whether the seat knows where it is."""
        place = self.at.places[piece]
        if place in self.ruleset.pile_places or not self.is_secret(piece):
            return True
        return self.is_shown(piece) or (self.owns(piece) and place != GONE)

    def sees(self, piece):
        place = self.at.places[piece]
        if self.is_shown(piece):
            return True
        if piece in self.at.down or place == GONE:
            return False
        return self.sees_into(place) if place in self.ruleset.pile_places else self.witnesses(piece)

    def is_quiet(self, name):
        return bool(self.ruleset.secrets) and self.ruleset.look(name).quiet

    def sees_variable(self, var, subject):
        is_own = var.per is Per.PLAYER and subject == self.seat
        may_see = not var.secret or is_own or self.is_shown((var.field, subject))
        return may_see and not self.is_quiet(var.name)

    def sees_die(self, die):
        return (not die.secret or self.is_shown(die.name)) and not self.is_quiet(die.name)
