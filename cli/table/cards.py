"""Tells what becomes of cards: deals, moves between piles, and what is turned or shown."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulelang.cli.languages.english import is_plural
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.naming import (
    in_board_order,
    kind_called,
    pile_named,
    pile_owner,
    spoken_face,
    spoken_place,
    spoken_value,
    with_choices,
)
from rulelang.interpreter.runtime.components import awaited
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import HIDDEN, Piece
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Facing, Ruleset

_MOST_NAMED = 14
"""A hand of thirteen is read out. A whole pack is counted."""
_MOST_TILES = 4


def awaits_deal(state: State) -> bool:
    return bool(state.is_chance and (wait := awaited(state)) and wait.pile)


def is_among_piles(ruleset: Ruleset, event: Event) -> bool:
    return any(pile_named(ruleset, place) for place in (event.origin, event.tile))


class CardTeller:
    def __init__(self, before: State, after: State, seat: str | None) -> None:
        """`seat` is who listens. What is dealt to them alone is told with `you`."""
        self._before = before
        self._after = after
        self._seat = seat
        self._ruleset = before.game.ruleset

    def laid(self, player: str, landing: Event, choices: Sequence[Phrase]) -> Phrase:
        """A player's own move from a pile or to one."""
        ruleset, cards = self._ruleset, self._cards([landing])
        origin, tile = (spoken_place(ruleset, p or "") for p in (landing.origin, landing.tile))
        giver, taker = (pile_owner(ruleset, p) for p in (landing.origin, landing.tile))
        goal = pile_named(ruleset, landing.tile)
        if taker == player and giver != player and landing.origin:
            source = say("seat", player=giver) if giver else origin
            deed = say("takes-card", player=player, cards=cards, origin=source)
        elif taker and taker != player and giver == player:
            deed = say("gives-card", player=player, cards=cards, other=taker)
        elif giver != player and landing.origin:
            deed = say("moves-card", player=player, cards=cards, origin=origin, tile=tile)
        elif goal and goal.pile.facing is Facing.UP and self._is_the_only_goal(goal.pile.name):
            deed = say("lays", player=player, cards=cards)
        elif goal and goal.pile.facing is not Facing.UP:
            deed = say("puts-into", player=player, cards=cards, tile=tile)
        else:
            deed = say("lays-on", player=player, cards=cards, tile=tile)
        return with_choices(deed, choices)

    def dealt(self, events: Sequence[Event], *, is_setup: bool) -> Iterator[Phrase]:
        """A sentence for each pile, but one for all who are dealt as many unseen."""
        ruleset, by_place = self._ruleset, defaultdict(list)
        for event in events:
            by_place[event.tile if pile_named(ruleset, event.tile) else None].append(event)
        unseen: dict[Phrase, list[str]] = defaultdict(list)
        for place, own in by_place.items():
            owner = pile_owner(ruleset, place)
            givers = {pile_owner(ruleset, event.origin) for event in own}
            if owner and _are_hidden(own) and givers <= {None, owner}:
                unseen[self._cards(own)].append(owner)
        for place, own in by_place.items():
            owner, cards = pile_owner(ruleset, place), self._cards(own, in_order=not place)
            is_drawn = not is_setup and len(by_place) == 1 and owner == self._before.player
            giver, *others = {pile_owner(ruleset, event.origin) for event in own}
            pile = pile_named(ruleset, place)
            if not (owner and pile):
                yield self._dealt_out(own)
            elif giver and giver != owner and not others:
                yield say("draws-from", player=owner, cards=cards, other=giver)
            elif giver and not others and pile.pile.facing is Facing.UP:
                yield say("turns-over", player=owner, cards=cards)
            elif is_drawn:
                yield say("draws-cards", player=owner, cards=cards)
            elif owner == self._seat and ruleset.secrets and not _are_hidden(own):
                yield say("you-are-dealt", cards=cards)
            elif (players := unseen[cards] if owner in unseen[cards] else [owner])[0] == owner:
                yield say("is-dealt", players=players, count=len(players), cards=cards)

    def moved(self, events: Sequence[Event]) -> Phrase:
        """Pieces that a rule sends to one place, from a pile or to one."""
        ruleset, event, count = self._ruleset, events[-1], len(events)
        cards, tile = self._cards(events), spoken_place(ruleset, event.tile or "")
        giver, taker = pile_owner(ruleset, event.origin), pile_owner(ruleset, event.tile)
        is_one_source = len({e.origin for e in events}) == 1
        if not event.tile:
            is_gone = event.kind == EventKind.DISCARDED
            return say("cards-leave" if is_gone else "cards-put-away", cards=cards, count=count)
        if taker and giver and giver != taker and is_one_source:
            return say("gets-from", player=taker, cards=cards, other=giver)
        if taker and any(pile_owner(ruleset, e.origin) != taker for e in events):
            return say("gets", player=taker, cards=cards)
        source, goal = pile_named(ruleset, event.origin), pile_named(ruleset, event.tile)
        if not (goal and goal.pile.facing is Facing.DOWN):
            return say("cards-go", cards=cards, count=count, tile=tile)
        # A top card often stays behind.
        if source and is_one_source and count > 1 >= len(self._after.position.piles[source.name]):
            many = 1 + is_plural(ruleset.called(source.pile.name))
            return say("goes-back", cards=spoken_place(ruleset, source.name), count=many, tile=tile)
        return say("goes-into", cards=cards, count=count, tile=tile)

    def turned_by(self, player: str, event: Event) -> Phrase:
        """The move whose whole point is to turn a piece up."""
        place = spoken_place(self._ruleset, event.tile or "")
        return say("turns-up", player=player, tile=place, cards=self._cards([event]))

    def turned(self, events: Sequence[Event]) -> Phrase:
        kind = kind_called(self._ruleset, "")
        places, count = self._places(events), len(events)
        which = say("pieces-on" if places else "pieces", kind=kind, tiles=places, count=count)
        if events[-1].value or _are_hidden(events):
            return say("turned-down" if events[-1].value else "turned", which=which, count=count)
        return say("turned-up", which=which, count=count, cards=self._cards(events, in_order=True))

    def shown(self, events: Sequence[Event]) -> Phrase:
        """Pieces of one holder that are revealed to one audience."""
        ruleset, event, places = self._ruleset, events[-1], self._places(events)
        holder, audience = holder_of(ruleset, event), event.audience
        # The parts of one ship are named once.
        pile = pile_named(ruleset, event.tile)
        is_one = not pile and _are_alike(events) and not (_are_hidden(events) or _has_face(event))
        cards = self._cards(events[:1] if is_one else events, in_order=not pile)
        if places and not pile_owner(ruleset, event.tile):
            cards = say("value-in" if pile else "value-on", value=cards, tiles=places)
        return say("deed", deed=_showing(holder, audience, cards, cards))

    def shown_value(self, events: Sequence[Event]) -> Phrase:
        """A secret variable, key by key, or a secret die."""
        ruleset, event = self._ruleset, events[-1]
        var = ruleset.vars[event.name] if event.kind == EventKind.REVEALED_VALUE else None
        of, name = (var or ruleset.dice[event.name]).type, ruleset.called(event.name)
        values: list[Argument] = [spoken_value(ruleset, of, e.value) for e in events]
        if var and var.keys and event.key is not None:
            keys = (spoken_value(ruleset, var.keys.type, e.key) for e in events)
            values = [say("keyed", key=k, value=v) for k, v in zip(keys, values, strict=True)]
        what = say("the-piece-on" if event.tile else "the-piece", kind=name, tile=event.tile or "")
        deed = _showing(event.player, event.audience, say("their", name=name), what)
        return say("deed" if event.value is HIDDEN else "deed-showing", deed=deed, values=values)

    def _dealt_out(self, events: Sequence[Event]) -> Phrase:
        """To a pile that is nobody's, or to the board."""
        cards, places = self._cards(events, in_order=True), self._places(events)
        count, is_hidden = len(events), _are_hidden(events)
        if not places:
            return say("dealt-unseen", cards=cards, count=count)
        if len(places) > _MOST_TILES:
            places = [say("the-board")]
        pile = pile_named(self._ruleset, events[-1].tile)
        if pile and pile.pile.facing is Facing.UP:
            return say("turned-up-on", cards=cards, count=count, tiles=places)
        is_down = is_hidden or pile or all(e.piece and e.piece.face_down for e in events)
        return say("dealt-down" if is_down else "dealt-to", cards=cards, count=count, tiles=places)

    def _places(self, events: Sequence[Event]) -> list[Argument]:
        places = [event.tile for event in events if event.tile]
        places = (
            in_board_order(self._ruleset, places)
            if _are_alike(events)
            else [*dict.fromkeys(places)]
        )
        return [spoken_place(self._ruleset, place) for place in places]

    def _cards(self, events: Sequence[Event], *, in_order: bool = False) -> Phrase:
        """As in `the ♥8`, `♣2 and ♥8`, `a card` or `5 cards`."""
        ruleset, pieces = self._ruleset, [event.piece for event in events if event.piece]
        pieces = pieces if in_order else sorted(pieces, key=self._rank)
        faces = [spoken_face(ruleset, p) if len(pieces) <= _MOST_NAMED else None for p in pieces]
        named, first = [face for face in faces if face], pieces[0]
        if len(pieces) == 1 and named:
            return say("the-piece", kind=named[0])
        if len(set(faces)) == 1 and named and all(isinstance(v, str) for v in first.face.values()):
            kind = kind_called(ruleset, first.kind)
            return say("alike-cards", count=len(pieces), face=named[0], kind=kind)
        rest = Counter(
            kind_called(ruleset, piece.kind)
            for piece, face in zip(pieces, faces, strict=True)
            if not face
        )
        counted = (
            say("a-piece", kind=kind) if count == 1 else say("some-pieces", kind=kind, count=count)
            for kind, count in rest.items()
        )
        return say("list", values=[*named, *counted])

    def _rank(self, piece: Piece) -> tuple[str, list[int]]:
        """The order in which a hand is held."""
        faces, names = self._ruleset.faces, self._ruleset.names
        return piece.kind, [
            names(faces[name]).index(value) if isinstance(value, str) else int(value or 0)
            for name, value in piece.face.items()
        ]

    def _is_the_only_goal(self, pile: str) -> bool:
        """Then it goes without saying where a card is laid."""
        moves = [move for move in self._ruleset.moves.values() if move.from_pile]
        return bool(moves) and all(move.to_pile and move.to_pile.name == pile for move in moves)


def holder_of(ruleset: Ruleset, event: Event) -> str | None:
    """Whose pile the event's piece is in, or else whose piece it is."""
    return pile_owner(ruleset, event.tile) or (event.piece.owner if event.piece else None)


def _showing(holder: str | None, audience: Sequence[str] | None, own: Phrase, it: Phrase) -> Phrase:
    """What is shown is called `own` where its holder shows it, and otherwise `it`."""
    others = [player for player in audience or () if player != holder]
    if holder and (others or audience is None):
        return say("shows-to" if others else "shows", player=holder, what=own, players=others)
    if not audience:
        return say("all-see" if audience is None else "nobody-sees", what=it)
    return say("looks-at", players=audience, count=len(audience), what=it)


def _are_alike(events: Sequence[Event]) -> bool:
    return len({(e.piece.kind, *e.piece.face.values()) for e in events if e.piece}) == 1


def _has_face(event: Event) -> bool:
    return bool(event.piece and event.piece.face)


def _are_hidden(events: Sequence[Event]) -> bool:
    return all(event.piece and event.piece.is_hidden for event in events)
