"""Pictures of what lies off the board: hands and piles, and what each player keeps secret."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from attrs import evolve, frozen

from rulelang.cli.drawing.faces import PieceFace, seen_face
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.cards import Shape
from rulelang.cli.drawing.svg.markup import Content, picture, tag
from rulelang.cli.drawing.svg.piles import CardMark, draw_pile
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import dice
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.cli.rulebook.wording import words
from rulelang.cli.table.phrases import say
from rulelang.interpreter.runtime.position import HIDDEN, Piece, Position
from rulelang.model.parts import Per
from rulelang.model.ruleset import Facing, PilePlace, Ruleset

_SCALE = 0.08
"""Millimetres to a unit of a card."""
_MOST_PILES = 6
_MOST_VALUES = 8


@frozen
class SpreadPainter:
    ruleset: Ruleset
    symbols: Symbols
    shape: Shape

    def whole(self, position: Position) -> Element:
        """Every pile, as large as for a chapter of its own."""
        piles = (self._pile(place, position, {}, 1.4 * _SCALE) for place in self._places(position))
        return tag("div.spread", piles)

    def at(self, moment: ShownMoment, *, is_brief: bool = False) -> Element | None:
        """The piles that matter before the action, and after it too if any has changed.

        One that `is_brief` has only what the action leaves.
        """
        before, after = moment.before.position, moment.after.position
        if moment.action is None:
            return self._row([p for p in self._places(after) if after.piles[p.name]], after, after)
        places = self._concerned(moment)
        if all(before.piles[place.name] == after.piles[place.name] for place in places):
            shown = after if moment.before.is_chance else before
            refused = moment.action.piece if moment.refused_by else None
            return self._row(places, shown, shown, refused)
        last = self._row(places, after, before)
        first = self._row(places, before, after), tag("span.then", "↓")
        return last if is_brief else tag("div.above", first, last)

    def touched(self, moment: ShownMoment) -> list[PilePlace]:
        names = {name for event in moment.report.events for name in (event.origin, event.tile)}
        if action := moment.action:
            names |= {action.origin, action.tile, action.piece.pile if action.piece else None}
        return [place for place in self._places(moment.before.position) if place.name in names]

    def _places(self, position: Position) -> list[PilePlace]:
        return [
            place
            for place in self.ruleset.pile_places.values()
            if place.name in position.piles and not self.ruleset.look(place.pile.name).quiet
        ]

    def _concerned(self, moment: ShownMoment) -> list[PilePlace]:
        """Those that the action touches, then the player's hand and what all can see."""
        touched, before = self.touched(moment), moment.before.position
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

    def _row(
        self,
        places: Sequence[PilePlace],
        shown: Position,
        other: Position,
        refused: Piece | None = None,
    ) -> Element | None:
        """It rings the cards that are not in the same pile in the `other` position."""
        things = [
            self._pile(
                place, shown, _marks(shown.piles[place.name], other.piles[place.name], refused)
            )
            for place in places
        ]
        things += self._secret_values(shown)
        return tag("div.spread", things) if things else None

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
        owner = self.ruleset.colours[place.owner - 1] if place.owner else None
        name = self._name(owner, place.pile.name)
        return _named(name, picture(corner, size, size.real * scale, name, drawing))

    def _face(self, piece: Piece, *, is_seen: bool) -> PieceFace:
        shown = piece if is_seen else evolve(piece, kind="", owner=None)
        return seen_face(self.ruleset, self.symbols, shown)

    def _secret_values(self, position: Position) -> Iterator[Element]:
        for name, var in self.ruleset.vars.items():
            if not var.secret or var.per is not Per.PLAYER or var.keys:
                continue
            for seat, held in position.variables[name].items():
                values = held if isinstance(held, tuple) else (held,)
                plain = [v for v in values if v not in (None, HIDDEN) and type(v) in (int, str)]
                if plain and not self.ruleset.look(name).quiet:
                    are_dice = var.most is not None and any(
                        die.secret and die.type == var.type.innermost
                        for die in self.ruleset.dice.values()
                    )
                    chips = (self._chip(str(v), is_die=are_dice) for v in plain[:_MOST_VALUES])
                    yield _named(self._name(seat, name), tag("span.tokens", chips))

    def _chip(self, value: str, *, is_die: bool) -> Element:
        drawing = dice.chip(self.symbols, value, is_die=is_die)
        return picture(-50 - 50j, 100 + 100j, 6, self.symbols.called(value), drawing)

    def _name(self, owner: str | None, name: str) -> str:
        called = self.symbols.called(name)
        if owner is None:
            return capital(called)
        return words(say("book-track", owner=owner, track=called), symbols=self.symbols)


def _named(name: str, drawing: Content) -> Element:
    return tag("div.heap", drawing, tag("span", name))


def _marks(
    pieces: Sequence[Piece], others: Collection[Piece], refused: Piece | None
) -> dict[int, CardMark]:
    if refused and refused in pieces:
        return {pieces.index(refused): "closed"}
    staying, marks = Counter(others), dict[int, CardMark]()
    for number, piece in enumerate(pieces):
        staying[piece] -= 1
        if staying[piece] < 0:
            marks[number] = "notable"
    return marks
