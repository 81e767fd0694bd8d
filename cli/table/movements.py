"""Tells how the rules moved pieces in one step."""

from collections.abc import Sequence
from itertools import takewhile

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.naming import kind_called, spoken_face, spoken_piece, spoken_place
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import Piece
from rulelang.interpreter.runtime.ways import way_of
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Overshoot


class Movements:
    def __init__(self, before: State, events: Sequence[Event], seat: str | None = None) -> None:
        self._seat = seat
        self._before = before
        self._events = events
        self._ruleset = before.game.ruleset

    def mover(self, landing: Event) -> Phrase:
        """The piece that a player moves, as the object of a sentence."""
        if face := landing.piece and spoken_face(self._ruleset, landing.piece):
            return say("the-piece", kind=face)
        kind = self.kind_before(landing)
        called = kind_called(self._ruleset, kind)
        return say("the-piece" if self._is_lone(kind) else "a-piece", kind=called)

    def moved(self, events: Sequence[Event]) -> Phrase:
        """Pieces of one owner that went to one place."""
        event, count = events[-1], len(events)
        pieces = self.pieces(events, [e.origin for e in events])
        if event.kind == EventKind.DISCARDED:
            return say("leaves", pieces=pieces, count=count)
        pushed = event.kind == EventKind.PUSHED
        if event.tile:
            return say("pushed" if pushed else "goes", pieces=pieces, count=count, tile=event.tile)
        if self._may_be_hiding(event):
            return say("slips-away", pieces=pieces, count=count)
        return say("pushed-off" if pushed else "goes-off", pieces=pieces, count=count)

    def carried(self, events: Sequence[Event]) -> Phrase:
        piece = self.pieces(events[:1], [])
        if not (tiles := [spoken_place(self._ruleset, e.tile) for e in events if e.tile]):
            return say("slips-away", pieces=piece, count=1)
        return say("carried", piece=piece, tiles=tiles)

    def bounce(self, action: Action, landing: Event) -> Phrase | None:
        """Of the move just chosen, unless `round_trip` has told it."""
        if landing.origin == landing.tile or not (end := self._turning_point(action)):
            return None
        return say("bounces", piece=self.pieces([landing], []), tile=end)

    def round_trip(self, action: Action, landing: Event) -> Phrase:
        """A journey that ends where it began."""
        piece, tile = self.pieces([landing], []), str(landing.tile)
        if end := self._turning_point(action):
            return say("bounces-home", piece=piece, end=end, tile=tile)
        return say("comes-round", piece=piece, tile=tile)

    def _turning_point(self, action: Action) -> str | None:
        if self._ruleset.moves[action.move].overshoot is not Overshoot.BOUNCE:
            return None
        way = way_of(self._before, action)
        return next((way[n] for n in range(1, len(way) - 1) if way[n - 1] == way[n + 1]), None)

    def swapped(self, event: Event) -> Phrase:
        other = event.other
        assert isinstance(other, Piece)
        return say(
            "swapped",
            piece=self.pieces([event], [event.origin]),
            other=spoken_piece(self._ruleset, other, event.tile),
        )

    def pieces(
        self, events: Sequence[Event], places: Sequence[str | None], *, owned: bool = True
    ) -> Phrase:
        """The events' pieces, as the subject of a sentence."""
        kinds = {self.kind_before(event) for event in events}
        owners = {event.piece.owner for event in events if event.piece}
        tiles = [spoken_place(self._ruleset, place) for place in dict.fromkeys(places) if place]
        count, first, one_kind = len(events), events[0].piece, min(kinds) * (len(kinds) == 1)
        kind = kind_called(self._ruleset, one_kind) if len(kinds) == 1 else say("any-kind")
        if count == 1 and first:
            kind = spoken_face(self._ruleset, first) or kind
        if owned and len(owners) == 1 and (owner := owners.pop()):
            return say(
                "own-pieces-on" if tiles else "own-pieces",
                owner=owner, kind=kind, tiles=tiles, count=count,
            )  # fmt: skip
        placed = tiles and not self._is_lone(one_kind)
        return say("pieces-on" if placed else "pieces", kind=kind, tiles=tiles, count=count)

    def kind_before(self, event: Event) -> str:
        """An event has a piece as it ends the step, by when it may be of another kind."""
        assert event.piece
        piece = event.piece
        own = [e for e in self._events if e.piece == piece]
        if not any(e.kind == EventKind.CHANGED and e.name == "kind" for e in own):
            return piece.kind
        origins = (e.origin for e in own if e.kind != EventKind.CHANGED)
        if self._ruleset.secrets and (earlier := self._arrival(event)):
            return earlier.kind
        origin = next(origins, piece.tile)
        if not origin or origin not in self._before.position.tiles:
            return piece.kind
        stood = self._before.position.tiles[origin].pieces
        kinds = [other.kind for other in stood if other.owner == piece.owner]
        kinds = kinds or [other.kind for other in stood]
        return kinds[-1] if kinds else piece.kind

    def _arrival(self, event: Event) -> Piece | None:
        """With secrets, an event has a piece as it was then, so an earlier one tells its kind."""
        earlier = takewhile(lambda other: other is not event, self._events)
        there = (e.piece for e in earlier if e.tile and event.piece and e.tile == event.piece.tile)
        return [None, *filter(None, there)][-1]

    def _may_be_hiding(self, event: Event) -> bool:
        """Another's secret piece that goes to no tile may as well be on one."""
        kinds = (kind.name for kind in self._ruleset.piece_kinds if kind.secret)
        return bool(event.piece and event.piece.owner != self._seat and event.piece.kind in kinds)

    def _is_lone(self, kind: str) -> bool:
        """Whether the game has one such piece, which is nobody's."""
        counts = components.pieces(self._before.game)
        return {owner: n for (its, owner), n in counts.items() if its == kind} == {None: 1}
