"""Where the keys can go while a person is asked: to tiles, by name, and to buttons, by number."""

from attrs import frozen

from rulelang.cli.table.scene import Backdrop, Button, Prompt
from rulelang.cli.terminal.screen.cards import CardTable
from rulelang.cli.terminal.screen.desk import Desk

Stop = str | int

_COMPASS = {"east": (1, 0), "west": (-1, 0), "north": (0, -1), "south": (0, 1)}
_ARROWS = dict(zip(_COMPASS.values(), "→←↑↓", strict=True))


@frozen
class Stops:
    question: Prompt
    backdrop: Backdrop
    cards: CardTable | None
    desk: Desk | None

    def in_order(self) -> list[Stop]:
        """What can be picked: the cheapest tiles first, as one reads, and then the buttons."""
        costs, spots = self.question.open, self.backdrop.board.placement.spots
        return [*sorted(costs, key=lambda tile: (costs[tile], spots[tile][::-1])), *self._buttons()]

    def first(self, last_picked: str | None) -> Stop:
        """On a side of the board, the keys stay near where this player picked last."""
        stops, buttons, plan = self.in_order(), self.question.buttons, self.backdrop.board
        if last_picked and plan.sides:
            (x, y), spots = plan.placement.spots[last_picked], plan.placement.spots
            near = [t for t in self.question.open if plan.side_of(t) == plan.side_of(last_picked)]
            if near:
                return min(near, key=lambda t: abs(spots[t][0] - x) + 3 * abs(spots[t][1] - y))
        numbers = [stop for stop in stops if isinstance(stop, int)]
        if self.backdrop.has_secrets and stops == numbers:
            # An Enter too many should begin a bid, and not call one.
            bids = [n for n in numbers if not (one := buttons[n].action) or one.choices]
            if bids and all(buttons[n].does in ("play", "begin") for n in numbers):
                return bids[0]
        return min(stops, key=lambda stop: isinstance(stop, int) and buttons[stop].is_ticked)

    def beside(self, number: int, dx: int, dy: int) -> int | None:
        """The button to which an arrow leads from this one. None is the board."""
        question = self.question
        for other, button in enumerate(question.buttons if question.tile else ()):
            if _direction(button) == (dx, dy):
                return other
        if dy and question.open:
            return None
        if dy and (card := self._card_towards(number, dy)) is not None:
            return card
        stops = self._buttons(closed_cards=True)
        # Up and down go along a sheet's rows, and from its ends to the button before them.
        on_desk = self.desk.places if self.desk else {}
        rows = [n for n in stops if n in on_desk and question.buttons[n].does == "play"]
        stops = [n for n in stops if n >= rows[0] - 1] if dy and rows else stops
        here = stops.index(number) if number in stops else 0
        return stops[(here + dx + dy) % len(stops)]

    def _buttons(self, *, closed_cards: bool = False) -> list[int]:
        """Cards come first and as they lie, until one is picked."""
        buttons = self.question.buttons
        places = self.cards.places if self.cards else {}
        cards = [n for n in places if n < len(buttons) and buttons[n].does == "card"]
        rest = [n for n, button in enumerate(buttons) if button.is_open and n not in cards]
        is_picked = any(buttons[n].is_ticked for n in cards)
        cards = [n for n in cards if closed_cards or buttons[n].is_open]
        return rest + cards if is_picked else cards + rest

    def _card_towards(self, number: int, dy: int) -> int | None:
        """Up and down go over the rows of cards, and between them and the buttons."""
        if not self.cards:
            return None
        buttons = self.question.buttons
        is_card = buttons[number].does == "card" and number in self.cards.places
        if is_card and (near := self.cards.above_or_below(number, dy)) is not None:
            return near
        return next((n for n in self._buttons() if (buttons[n].does == "card") != is_card), None)


def arrow_of(button: Button) -> str:
    """Empty unless all that the button chooses is a direction."""
    return _ARROWS.get(_direction(button) or (0, 0), "")


def _direction(button: Button) -> tuple[int, int] | None:
    return _COMPASS.get(button.key) if button.does == "play" else None
