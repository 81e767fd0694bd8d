"""Pictures of what lies off the board: hands and piles, and what each player keeps secret."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from xml.etree.ElementTree import Element

from attrs import evolve, frozen

from rulelang.cli.drawing.faces import PieceFace, seen_face
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.cards import Shape
from rulelang.cli.drawing.svg.markup import Content, picture, tag
from rulelang.cli.drawing.svg.piles import CardMark, draw_pile
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook import dice
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.cli.rulebook.packs import likeness
from rulelang.cli.table.naming import pile_owner
from rulelang.interpreter.runtime.position import Piece, Position
from rulelang.model.events import EventKind
from rulelang.model.parts import Per
from rulelang.model.ruleset import Facing, PilePlace, Ruleset

_SCALE = 0.08
"""Millimetres to a unit of a card."""
_MOST_PILES = 6
_MOST_VALUES = 8

Held = tuple[str, str | None]
"""A variable, and whose it is."""


@frozen
class SpreadPainter:
    ruleset: Ruleset
    symbols: Symbols
    shape: Shape
    speaker: Speaker

    def whole(self, position: Position) -> Element:
        """As large as for a chapter of its own. The players' own empty piles are left out."""
        places = (p for p in self._places(position) if position.piles[p.name] or not p.owner)
        piles = (self._pile(place, position, {}, 1.4 * _SCALE) for place in places)
        return tag("div.spread", piles)

    def at(self, moment: ShownMoment, *, is_brief: bool = False) -> Element | None:
        """The piles that matter before the action, and after it too if any has changed.

        One that `is_brief` has only what the action leaves.
        """
        before, after = moment.before.position, moment.after.position
        places, values = self._concerned(moment), self._values_concerned(moment)
        if moment.action is None or all(
            before.piles[p.name] == after.piles[p.name] for p in places
        ):
            shown = after if moment.before.is_chance or not moment.action else before
            refused = moment.action.piece if moment.action and moment.refused_by else None
            return self._row(places, values, shown, shown, refused)
        last = self._row(places, values, after, before)
        first = self._row(places, values, before, after), tag("span.then", "↓")
        return last if is_brief else tag("div.above", first, last)

    def touched(self, moment: ShownMoment) -> list[PilePlace]:
        names = {name for event in moment.report.events for name in (event.origin, event.tile)}
        if action := moment.action:
            names |= {action.origin, action.tile, action.piece.pile if action.piece else None}
        return [place for place in self._places(moment.before.position) if place.name in names]

    def _places(self, position: Position) -> list[PilePlace]:
        return [
            place for place in self.ruleset.pile_places.values() if place.name in position.piles
        ]

    def _concerned(self, moment: ShownMoment) -> list[PilePlace]:
        """Those that the action touches, then the player's hand and what all can see."""
        touched, before = self.touched(moment), moment.before.position
        if moment.action is None:
            return [p for p in self._places(before) if moment.after.position.piles[p.name]]
        if self.ruleset.grid.names and not touched:
            return []
        seat = self.ruleset.colours.index(moment.before.player) + 1

        def matters(place: PilePlace) -> bool:
            if place.pile.facing is Facing.HAND:
                return place.owner == seat
            is_shared = not place.owner or moment.after.is_over
            return is_shared and place.pile.facing is Facing.UP and bool(before.piles[place.name])

        places = self._places(before)
        chosen = [*dict.fromkeys([*touched, *filter(matters, places)])][:_MOST_PILES]
        return sorted(chosen, key=places.index)

    def _values_concerned(self, moment: ShownMoment) -> list[Held]:
        """Secret variables. Beside a board or piles, only those that change or are shown."""
        ruleset, events = self.ruleset, moment.events(EventKind.CHANGED, EventKind.REVEALED_VALUE)
        touched = {(event.name, event.player) for event in events}
        holders = {Per.PLAYER: moment.after.game.players, Per.GAME: (None,)}
        found = (
            (name, seat)
            for name, var in ruleset.vars.items()
            if var.secret and not ruleset.look(name).quiet
            for seat in holders.get(var.per, ())
        )
        return [
            held for held in found if held in touched or not (ruleset.piles or ruleset.grid.names)
        ]

    def _row(
        self,
        places: Sequence[PilePlace],
        values: Sequence[Held],
        shown: Position,
        other: Position,
        refused: Piece | None = None,
    ) -> Element | None:
        """It raises the cards that are not in the same pile in the `other` position."""
        piles = (
            self._pile(p, shown, _marks(shown.piles[p.name], other.piles[p.name], refused))
            for p in places
        )
        row = tag("div.spread", piles, (self._value(shown, *held) for held in values))
        return row if len(row) else None

    def _pile(
        self,
        place: PilePlace,
        position: Position,
        marks: Mapping[int, CardMark],
        scale: float = _SCALE,
    ) -> Element:
        pieces, facing = position.piles[place.name], place.pile.facing
        faces = [self._face(piece, is_seen=facing is not Facing.DOWN) for piece in pieces]
        marks = {} if facing is Facing.DOWN else marks
        corner, size, drawing = draw_pile(self.symbols, faces, facing, self.shape, marks)
        name = self._name(pile_owner(self.ruleset, place.name), place.pile.name)
        return _named(name, picture(corner, size, size.real * scale, name, drawing))

    def _face(self, piece: Piece, *, is_seen: bool) -> PieceFace:
        shown = piece if is_seen else evolve(piece, kind="", owner=None)
        return seen_face(self.ruleset, self.symbols, shown)

    def _value(self, position: Position, name: str, seat: str | None) -> Element | None:
        var, held = self.ruleset.vars[name], position.variables[name]
        held = held[seat] if seat else held
        values = held.values() if var.keys else held if var.most else [held]
        plain = [str(value) for value in values if type(value) in (int, str)][:_MOST_VALUES]
        handfuls = [die.type for die in self.ruleset.dice.values() if die.at_once]
        chips = [self._chip(value, is_die=var.type.element in handfuls) for value in plain]
        return _named(self._name(seat, name), tag("span.tokens", chips)) if chips else None

    def _chip(self, value: str, *, is_die: bool) -> Element:
        drawing = dice.chip(self.symbols, value, is_die=is_die)
        return picture(-50 - 50j, 100 + 100j, 6, self.symbols.called(value), drawing)

    def _name(self, owner: str | None, name: str) -> str:
        called = self.symbols.called(name)
        if owner is None:
            return capital(called)
        return self.speaker.plain(say("book-track", owner=owner, track=called))


def _named(name: str, drawing: Content) -> Element:
    return tag("div.heap", drawing, tag("span", name))


def _marks(
    pieces: Sequence[Piece], others: Collection[Piece], refused: Piece | None
) -> dict[int, CardMark]:
    if refused and refused in pieces:
        return {pieces.index(refused): "closed"}
    staying, marks = Counter(map(likeness, others)), dict[int, CardMark]()
    for number, piece in enumerate(pieces):
        staying[likeness(piece)] -= 1
        if staying[likeness(piece)] < 0:
            marks[number] = "notable"
    return marks
