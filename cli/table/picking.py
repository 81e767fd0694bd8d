"""Turns picks of tiles and buttons into an action. It only sorts the legal actions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import frozen

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.choices import Asked, elements
from rulelang.cli.table.hands import HeldCard, cards_to_pick, why_not
from rulelang.cli.table.refusing import as_tapped
from rulelang.cli.table.ticking import Ticking
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State
from rulelang.model import types

_MOST_BUTTONS = 12


@frozen
class Step:
    """A button that is less than an action."""

    does: Literal["tick", "confirm", "begin"]
    ticking: Ticking
    element: int = 0


@frozen
class ChoiceGroup:
    """The actions of a move that agree in their first choice."""

    actions: tuple[Action, ...]


class Picker:
    def __init__(self, state: State, kept: Mapping[str, Sequence[str]] | None = None) -> None:
        """`kept` has the dice of each handful that were not rolled last time. They begin ticked."""
        self.state = state
        self.asked = Asked(state)
        self._kept = kept or {}
        self.cards = cards_to_pick(self.asked)
        self._hold(None)

    def _hold(self, card: HeldCard | None) -> None:
        """Begins anew, with the actions of this card, or else with those that need none."""
        self.card = card
        of_cards = {action for held in self.cards for action in held.actions}
        self._actions = (
            card.actions if card else [a for a in self.state.actions() if a not in of_cards]
        )
        self._least: dict[str, int] = {}
        ways: dict[str | None, dict[str | None, list[Action]]] = defaultdict(dict)
        for action in sorted(self._actions, key=self.asked.cost):
            self._least.setdefault(action.move, self.asked.cost(action))
            ways[self.asked.source(action)].setdefault(self.asked.target(action), []).append(action)
        self._ways = dict(ways)
        """By where the piece stands, and then by where it lands. The cheapest come first."""
        self._landings = {
            origin: {tile: self._surcharge(way[0]) for tile, way in tiles.items() if tile}
            for origin, tiles in ways.items()
        }
        self.origins = set(filter(None, ways))
        alone = len(self.origins) == 1 and not self._landings.get(None)
        self._only_origin = min(self.origins) if alone else None
        self.origin = self._only_origin
        """The tile of the piece that is picked."""
        self.tile: str | None = None
        """Where it is to land, while there is still something to choose."""
        self._confirmed: list[Action] = []
        """Those with the list or the branch that was picked, while more is to be chosen."""
        self._tickings: dict[tuple[Action, str], Ticking] = {}
        self._begun: Ticking | None = None

    @property
    def can_go_back(self) -> bool:
        has_ticks = (ticking := self.ticking()) and ticking.ticked
        return (
            bool(has_ticks or self._confirmed or self.tile or self.card)
            or self.origin != self._only_origin
        )

    @property
    def has_branched(self) -> bool:
        return bool(self._confirmed) and not self._confirmed[0].lists

    def open(self) -> dict[str, int]:
        """The tiles that can be picked now, each with what more it costs to land there."""
        if ticking := self.ticking_tiles():
            return {ticking.elements[number]: 0 for number in sorted(ticking.open())}
        return self._open_ways()

    def dearer_by(self) -> list[str]:
        """The choices that some open tile takes more of, each as `MOVE NAME`."""
        ways = (self._way(self.origin, tile) for tile, more in self.open().items() if more)
        names = (f"{way[0].move} {name}" for way in ways for name in self.asked.priced(way[0]))
        return list(dict.fromkeys(names))

    def offered(self) -> list[Action]:
        """What is chosen by name and not on the board. The first is the cheapest."""
        if self._confirmed or self.tile:
            return self._confirmed or self._way(self.origin, self.tile)
        if self.asked.question and self.asked.question.type == types.PIECE:
            return list(self._actions)
        here = self._way(self.origin, None) + self._way(None, self.origin) if self.origin else []
        # Of `play flip or rest`, Enter alone takes the one that the author names first.
        return here + sorted(self._way(None, None), key=lambda a: a.move != self.asked.wait.first)

    def ticking(self) -> Ticking | None:
        """Of the lists that are offered, the one that is being ticked."""
        found = [entry for entry in self._entries() if isinstance(entry, Ticking)]
        return self._begun if self._begun in found else next(iter(found), None)

    def ticking_tiles(self) -> Ticking | None:
        """Tiles are ticked on the board too, where that can mean nothing else."""
        ticking = self.ticking()
        is_of_tiles = ticking and ticking.type == types.TILE and not ticking.is_roll
        return ticking if is_of_tiles and not self._open_ways() else None

    def buttons(self) -> list[Action | Step | ChoiceGroup | HeldCard]:
        """What is offered, with the actions that differ in a list folded into its elements."""
        ticking, found = self.ticking(), list[Action | Step | ChoiceGroup | HeldCard]()
        if ticking:
            found += [Step("tick", ticking, n) for n in range(len(ticking.elements))]
            found += [Step("confirm", ticking)] * (not ticking.is_roll)
        others = (entry for entry in self._entries() if entry is not ticking)
        found += [Step("begin", e) if isinstance(e, Ticking) else e for e in others]
        return [*found, *self.cards] if self.card or ticking else [*self.cards, *found]

    def plays_at_once(self, card: HeldCard) -> Action | None:
        is_plain = len(card.actions) == 1 and not self.asked.target(card.actions[0])
        return card.actions[0] if is_plain else None

    def press(self, number: int) -> Action | Phrase | None:
        """An action once it is complete, or why this button is closed."""
        buttons = self.buttons()
        if not 0 <= number < len(buttons):
            return say("cannot-be-picked")
        if isinstance(button := buttons[number], Action):
            return button
        if isinstance(button, HeldCard):
            return self._pick_card(button)
        if isinstance(button, ChoiceGroup):
            self._confirmed = list(button.actions)
            return None
        if button.does == "tick":
            return self._tick(button.ticking, button.element)
        if button.does == "confirm":
            return self._confirm(button.ticking)
        self._begun = button.ticking
        return None

    def pick(self, tile: str) -> Action | Phrase | None:
        """An action once it is complete, or why this tile is closed."""
        if (ticking := self.ticking_tiles()) and tile in ticking.elements:
            return self._tick(ticking, ticking.elements.index(tile))
        if tile == self.tile:
            return self._confirm(ticking) if (ticking := self.ticking()) else self.offered()[0]
        self.tile, self._confirmed = None, []
        if only := self._only_turning(tile):
            return only
        way = self._way(self.origin, tile)
        if way and (self.origin or tile not in self.origins):
            if self._is_plain(way):
                return way[0]
            self.tile = tile
        elif tile == self.origin:
            self.origin = self._only_origin
        elif tile in self.origins:
            self.origin = tile
        elif self._way(None, tile):
            self.origin = None
            return self.pick(tile)
        else:
            return self.why_closed(tile)
        return None

    def lift(self, tile: str) -> bool:
        """Begins anew with the piece on this tile, if it can move."""
        self._hold(None)
        self.origin = tile if tile in self.origins else self.origin
        return tile in self.origins

    def bring(self, tile: str) -> Action | Phrase | None:
        """Begins anew with a piece from off the board, even if one that can move stands there."""
        self._hold(self.card)
        if not (way := self._way(None, tile)):
            return self.why_closed(tile)
        if self._is_plain(way):
            return way[0]
        self.tile = tile
        return None

    def back(self) -> None:
        if (ticking := self.ticking()) and ticking.ticked:
            ticking.ticked.pop()
        elif self._confirmed:
            self._confirmed = []
        elif self.tile:
            self.tile = None
        elif self.card:
            self._hold(None)
        else:
            self.origin = self._only_origin

    def aim(self, action: Action) -> None:
        """Picks all of an action but its last step."""
        if self.cards:
            held = (card for card in self.cards if action in card.actions)
            self._hold(next((card for card in held if not self.plays_at_once(card)), None))
        origin, tile = self.asked.source(action), self.asked.target(action)
        self.origin, self.tile, self._confirmed = origin or self._only_origin, None, []
        if not origin and tile in self.origins:
            self.origin = tile
        elif tile and not self._is_plain(self._way(origin, tile)):
            self.tile = tile
        for entry in self._entries():
            if isinstance(entry, ChoiceGroup) and action in entry.actions:
                self._confirmed = list(entry.actions)
        while ticking := self._ticking_of(action):
            self._begun = ticking
            ticking.aim(elements(action.choices[ticking.name]))
            if self._confirm(ticking):
                break

    def _pick_card(self, card: HeldCard) -> Action | Phrase | None:
        if not card.actions:
            return why_not(self.asked, card)
        if action := self.plays_at_once(card):
            return action
        self._hold(None if card is self.card else card)
        return None

    def _only_turning(self, tile: str) -> Action | None:
        """A piece that lies face down, and can do one thing where it is, needs no second pick."""
        own, pieces = self._ways.get(tile, {}), self.state.position.tiles[tile].pieces
        is_plain = list(own) == [None] and len(own[None]) == 1 and not self._way(self.origin, tile)
        return own[None][0] if is_plain and pieces and pieces[-1].face_down else None

    def _open_ways(self) -> dict[str, int]:
        if self.tile or self._confirmed:
            return {}
        landings = self._landings.get(self.origin, {})
        return dict(landings) if self.origin else landings | dict.fromkeys(sorted(self.origins), 0)

    def _ticking_of(self, action: Action) -> Ticking | None:
        lists = (entry for entry in self._entries() if isinstance(entry, Ticking))
        return next((ticking for ticking in lists if action in ticking.actions), None)

    def _entries(self) -> Sequence[Action | Ticking | ChoiceGroup]:
        if branches := self._branches():
            return branches
        moves: dict[object, list[Action]] = defaultdict(list)
        for action in self._bare_first(self.offered()):
            moves[(action.move, action.origin) if action.lists else action].append(action)
        return [entry for alike in moves.values() for entry in self._folded(alike)]

    def _branches(self) -> list[Action | ChoiceGroup]:
        """Bids are many, so their choices are picked one after the other."""
        offered = self.offered() if self.asked.ruleset.secrets and not self._confirmed else []
        if len(offered) <= _MOST_BUTTONS or any(action.lists for action in offered):
            return []
        found: dict[object, list[Action]] = defaultdict(list)
        for action in offered:
            choices = [*action.choices.items()]
            found[(action.move, action.face, choices[0]) if choices[1:] else action].append(action)
        alone = [alike[0] for alike in found.values() if not alike[1:]]
        branches = (ChoiceGroup(tuple(alike)) for alike in found.values() if alike[1:])
        return [*self._bare_first(alone), *branches]

    def _bare_first(self, actions: list[Action]) -> list[Action]:
        """A call must not be out of sight behind the bids."""
        is_mixed = self.asked.ruleset.secrets and not (self.tile or self.card)
        return sorted(actions, key=lambda action: bool(action.choices)) if is_mixed else actions

    def _folded(self, alike: list[Action]) -> Sequence[Action | Ticking]:
        for name in filter(alike[0].lists.__contains__, alike[0].choices):
            if any(action.choices[name] != alike[0].choices[name] for action in alike):
                if (alike[0], name) not in self._tickings:
                    ticking = self._tickings[alike[0], name] = Ticking(self.asked, alike, name)
                    if ticking.handful and not ticking.is_roll:
                        ticking.aim(self._kept.get(ticking.handful, ()))
                return [self._tickings[alike[0], name]]
        return alike

    def _tick(self, ticking: Ticking, element: int) -> Action | Phrase | None:
        if element not in ticking.open():
            return say("cannot-be-ticked")
        ticking.tick(element)
        return next(iter(ticking.complete()), None) if ticking.is_roll else None

    def _confirm(self, ticking: Ticking) -> Action | Phrase | None:
        if len(complete := ticking.complete()) > 1:
            self._confirmed = complete
            return None
        if complete:
            return complete[0]
        first = ticking.actions[0]
        way = "-".join(filter(None, (first.origin, first.tile)))
        text = f"{first.move} {way} {ticking.name}={','.join(ticking.chosen) or 'none'}"
        refusal = self.state.explain(text)
        if refusal and refusal.rule in self.asked.ruleset.rules:
            return as_tapped(self.asked.ruleset, refusal, say("tick-more"))
        return say("tick-more")

    def _way(self, origin: str | None, tile: str | None) -> list[Action]:
        return self._ways.get(origin, {}).get(tile, [])

    def _is_plain(self, way: list[Action]) -> bool:
        """Nothing is spent on a click alone, even if there is no other way to get there."""
        return len(way) == 1 and not self._surcharge(way[0])

    def _surcharge(self, action: Action) -> int:
        return self.asked.cost(action) - self._least[action.move]

    def why_closed(self, tile: str) -> Phrase:
        state = self.state
        if self.asked.question:
            return say("cannot-be-picked")
        of_cards = (action for card in self.cards for action in card.actions)
        if not self.card and any(self.asked.target(action) == tile for action in of_cards):
            return say("card-first")
        if self.card:
            return why_not(self.asked, self.card, tile)
        if not self.origin and any(tile in tiles for tiles in self._landings.values()):
            return say("piece-first")
        is_own = any(piece.owner == state.player for piece in state.position.tiles[tile].pieces)
        texts = [f"{self.origin}-{tile}"] if self.origin else []
        if not texts or is_own:
            texts.append(self.asked.naming(tile))
        refusals = list(filter(None, map(state.explain, texts)))
        ruleset = self.asked.ruleset
        by_rule = next((refusal for refusal in refusals if refusal.rule in ruleset.rules), None)
        needs_piece = any(self._landings.values()) and not self._landings.get(None)
        if needs_piece and not (self.origin or by_rule):
            return say("closed-stuck" if is_own else "closed-pick-a-piece")
        closed = say("closed-tile" if self.origin and needs_piece else "cannot-be-picked")
        return as_tapped(ruleset, by_rule or refusals[0], closed) if refusals else closed
