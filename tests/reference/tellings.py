"""What each seat sees and is told, written as the engine's API gives it."""

import re
from collections import Counter

from attrs import evolve, frozen
from reference.naive.moves import Candidate, action_text
from reference.naive.position import nothing
from reference.naive.sight import Sight
from reference.naming import Names

from rulelang.interpreter.runtime.position import HIDDEN, Piece
from rulelang.model import parts, types
from rulelang.model.events import EventKind
from rulelang.model.parts import Per
from rulelang.model.ruleset import Facing
from rulelang.model.statements import ChooseStmt, DealStmt, RollStmt

BACK = Piece("", None, None, {})
_MOVING = (
    EventKind.LANDED, EventKind.CARRIED, EventKind.PUT, EventKind.PUSHED, EventKind.DISCARDED,
    EventKind.DEALT, EventKind.SWAPPED,
)  # fmt: skip
_SUBJECTS = {Per.PLAYER: ("player", types.PLAYER), Per.TILE: ("tile", types.TILE)}


@frozen
class Side:
    """One seat's part of a moment."""

    action: str
    events: tuple
    """Each a mapping of what an `Event` holds, as `facts` gives it."""
    position: object
    actions: tuple
    figures: dict


def looks(piece):
    """What an event must say of a piece. It tells the places apart."""
    return (piece.kind, piece.owner, dict(piece.face)) if isinstance(piece, Piece) else piece


def facts(**members):
    return {name: value for name, value in members.items() if value not in (None, "")}


def _key_by_key(event):
    """That is how a variable with keys is revealed."""
    if not isinstance(values := event.get("value"), dict):
        return [event]
    return [facts(**event | {"key": key, "value": value}) for key, value in values.items()]


def unordered(position, ruleset):
    """A view has no order where one would betray the numbers of pieces."""
    loose = [p.name for p in ruleset.pile_places.values() if p.pile.facing is not Facing.UP]
    piles = {n: Counter(pile) if n in loose else pile for n, pile in position.piles.items()}
    return evolve(position, pieces=Counter(position.pieces), piles=piles)


@frozen
class SeenNames(Names):
    seat: int

    @property
    def sight(self):
        return Sight(self.referee.ruleset, self.at, self.seat)

    def figures(self):
        own = self.named(types.PLAYER, self.seat or None)
        secret = [show.label for show in self.referee.ruleset.shows if show.secret]
        return {k: v for k, v in super().figures().items() if k[0] not in secret or k[1] == own}

    def _pieces(self):
        return {
            p: piece if self.sight.sees(p) else self._back(piece)
            for p, piece in super()._pieces().items()
            if self.sight.witnesses(p)
        }

    def _back(self, piece):
        piece = evolve(piece, kind="", variables={}, face={})
        return piece if piece.tile else evolve(piece, owner=None, face_down=False)

    def named(self, of, value):
        is_unseen = of == types.PIECE and isinstance(value, int) and not self.sight.sees(value)
        return BACK if is_unseen else super().named(of, value)

    def variable(self, var, subject):
        return super().variable(var, subject) if self.sight.sees_variable(var, subject) else HIDDEN

    def shown(self, die):
        """A secret die looks blank until it is rolled or revealed, whatever it was set to."""
        if self.sight.sees_die(die):
            return super().shown(die)
        is_guarded = self.at.shown.get(die.name) or self.sight.is_quiet(die.name)
        return HIDDEN if is_guarded else self.named(die.result, nothing(die.result))

    def _cards(self, deck, player):
        is_hidden = deck.secret or self.sight.is_quiet(deck.name)
        return HIDDEN if is_hidden else super()._cards(deck, player)


class Teller:
    """Tells one seat of the step that the referee has just taken."""

    def __init__(self, referee, seat):
        self.referee, self.ruleset, self.seat = referee, referee.ruleset, seat

    def side(self):
        referee, names = self.referee, self._names(self.referee.position)
        events = (self._event(happening) for happening in referee.position.happened)
        return Side(
            self._action(*referee.last) if referee.last else "",
            tuple(told for event in events if event for told in _key_by_key(event)),
            unordered(names.position(), self.ruleset),
            tuple(referee.offer.actions) if self._may_list(referee.wait) else (),
            names.figures(),
        )

    def _names(self, at):
        return SeenNames(self.referee, at, self.seat)

    def _sight(self, at):
        return Sight(self.ruleset, at, self.seat)

    def _may_list(self, wait):
        match wait and wait.about:
            case DealStmt():
                return False
            case RollStmt(die=name):
                die = self.ruleset.dice[name]
                is_own = wait.player == self.seat and not die.is_deck
                return (is_own or not die.secret) and not self.ruleset.look(name).quiet
        return bool(wait) and wait.player == self.seat

    def _action(self, wait, text, answer, before):
        sight, is_own = self._sight(before), wait.player == self.seat
        hidden = text.partition("=")[0] + "=?"
        match wait.about:
            case DealStmt():
                dealt = self.referee.position.happened[0]
                is_told = sight.sees(answer) or self._sight(dealt.after).sees(answer)
                return re.sub(r"/\d+(st|nd|rd|th)$", "", text) if is_told else hidden
            case RollStmt(die=name):
                is_told = is_own or not self.ruleset.dice[name].secret
                return text if is_told and not sight.is_quiet(name) else hidden
            case ChooseStmt() if wait.about.items.type.element == types.PIECE and not is_own:
                is_blind = not Sight(self.ruleset, before, wait.player).sees(answer)
                is_told = sight.sees(answer) or (is_blind and sight.witnesses(answer))
                return text if is_told else hidden
        if not isinstance(answer, Candidate) or is_own:
            return text
        return "?" if wait.is_together else self._move(answer, before)

    def _move(self, found, before):
        move, sight, piece = found.move, self._sight(before), found.names.get("piece")
        if move.secret or (piece and sight.is_secret(piece) and not sight.owns(piece)):
            return f"{move.name} ?"
        face = found.face and found.face[1]
        if face and not sight.sees(piece) and not sight.sees_into(found.names.get("tile")):
            face = "?"
        return action_text(move, *self.referee.parts_of(found), face)

    def _event(self, happening):
        """None if the seat is told nothing of it."""
        kind, given, names = happening.kind, happening.facts, self._names(happening.after)
        if kind in _MOVING:
            return self._moved(happening)
        told = {
            "kind": kind.name,
            "player": names.named(types.PLAYER, given.get("player")),
            "other": names.named(types.PLAYER, given.get("rival")),
            "name": names.named(types.ITEM, given.get("item"))
            or names.named(types.LAYOUT, given.get("layout")),
            "value": given.get("value"),
        }
        if 0 not in (audience := given.get("audience", [0])):
            told["audience"] = names.named(types.list_of(types.PLAYER), audience)
        more = {}
        if "field" in given:
            more = self._field(happening)
        elif "die" in given:
            more = self._die(happening)
        elif "piece" in given:
            more = self._stayed(happening)
        elif "saying" in given:
            more = {"value": names.saying(*given["saying"])}
        elif "action" in given:
            found, is_own = given["action"], given["player"] == self.seat
            more = {"value": self.referee.text_of(found)}
            more = more if is_own else {"value": self._move(found, happening.after)}
        return None if more is None else facts(**told | more)

    def _piece(self, piece, happening):
        """It is named if the seat saw it before, or sees it after."""
        truth = Names(self.referee, happening.after).named(types.PIECE, piece)
        moments = happening.before, happening.after
        if any(self._sight(at).sees(piece) for at in moments):
            return looks(truth)
        is_on_board = any(self._is_on_board(piece, at) for at in moments)
        return "", truth.owner if is_on_board else None, {}

    def _ends(self, piece, happening):
        """Where it was and where it is, as far as the seat knows. None if it knows neither."""
        ends = happening.before, happening.after
        known = [self._sight(at).witnesses(piece) for at in ends]
        places = (at.place_of(piece) if k else None for at, k in zip(ends, known, strict=True))
        return [p and self.referee.written(types.TILE, p) for p in places] if any(known) else None

    def _moved(self, happening):
        pieces = [happening.facts[role] for role in ("piece", "other") if role in happening.facts]
        if not (known := [piece for piece in pieces if self._ends(piece, happening)]):
            return None
        origin, tile = self._ends(known[0], happening)
        return facts(
            kind=happening.kind.name if known == pieces else EventKind.PUT.name,
            piece=self._piece(known[0], happening),
            origin=origin,
            tile=tile,
            other=self._piece(known[1], happening) if known[1:] else None,
        )

    def _stayed(self, happening):
        piece = happening.facts["piece"]
        ends = self._ends(piece, happening)
        return ends and {"piece": self._piece(piece, happening), "tile": ends[0] or ends[1]}

    def _field(self, happening):
        field, subject, key = (happening.facts.get(name) for name in ("field", "subject", "key"))
        names, before = self._names(happening.after), self._sight(happening.before)
        var = self.ruleset.vars[field.name] if field.is_variable else None
        told, is_seen = {"name": field.name}, not var or names.sight.sees_variable(var, subject)
        if var and before.is_quiet(var.name):
            return None
        if field.per is Per.PIECE:
            is_outside = field == parts.OWNER_OF_PIECE and self._is_on_board(subject, names.at)
            is_seen = names.sight.sees(subject) or is_outside
            if not is_seen and not before.sees(subject):
                return None
            told["piece"] = self._piece(subject, happening)
        elif field.per in _SUBJECTS:
            role, of = _SUBJECTS[field.per]
            told[role] = names.named(of, subject)
        if happening.kind is EventKind.REVEALED_VALUE:
            return told | {"value": names.variable(var, subject)}
        if is_seen:
            value = happening.after.fields[field, subject, key]
            told["key"] = (key is not None and names.named(var.keys.type, key)) or key
            return told | {"value": names.named(self.ruleset.type_of(field), value)}
        return told | {"value": HIDDEN} if not var or before.is_shown((field, subject)) else None

    def _is_on_board(self, piece, at):
        return at.places[piece] in self.referee.tiles and self._sight(at).witnesses(piece)

    def _die(self, happening):
        die, names = self.ruleset.dice[happening.facts["die"]], self._names(happening.after)
        is_dropped = happening.kind is EventKind.ADJUSTED and not names.sight.sees_die(die)
        if is_dropped or names.sight.is_quiet(die.name):
            return None
        return {
            "name": die.name,
            "value": names.shown(die) if names.sight.sees_die(die) else HIDDEN,
        }
