"""Turns picks of tiles into an action. It only sorts the legal actions, and judges nothing."""

from collections.abc import Sequence

from rulelang.cli.table.words import choices_of, said, spoken
from rulelang.interpreter.actions import Action, Refusal
from rulelang.interpreter.game import State


class Picker:
    def __init__(self, state: State) -> None:
        self.state = state
        self._actions = state.actions()
        self.origins = {action.origin for action in self._actions if action.origin}
        self._placing = any(action.tile and not action.origin for action in self._actions)
        alone = len(self.origins) == 1 and not self._placing
        self._only_origin = min(self.origins) if alone else None
        self.origin = self._only_origin
        """The tile of the piece that is picked."""
        self.tile: str | None = None
        """Where it is to land, while there is still something to choose."""
        self._cheapest: dict[str, Action] = {}
        for action in sorted(self._actions, key=_cost):
            self._cheapest.setdefault(action.move, action)

    @property
    def can_go_back(self) -> bool:
        return bool(self.tile) or self.origin != self._only_origin

    def open(self) -> dict[str, str]:
        """The tiles that can be picked now, each with what more it costs to land there."""
        if self.tile:
            return {}
        found = {} if self.origin else dict.fromkeys(self.origins, "")
        for action in sorted(self._actions, key=_cost):
            if action.tile and action.origin == self.origin:
                found.setdefault(action.tile, self._surcharge(action))
        return found

    def offered(self) -> list[Action]:
        """What is chosen by name and not on the board. The first is the cheapest."""
        if self.tile:
            return self._landing_on(self.tile)
        here = [a for a in self._actions if self.origin and _only_tile(a) == self.origin]
        return here + [a for a in self._actions if not (a.origin or a.tile)]

    def labels(self) -> list[str]:
        """One for each action that is offered."""
        offered = self.offered()
        if self.state.is_chance:
            return [said(action.choices[action.move]) for action in offered]
        if self.tile and len({action.move for action in offered}) == 1:
            return [choices_of(action) for action in offered]
        return [f"{spoken(action.move)} {choices_of(action)}".strip() for action in offered]

    def pick(self, tile: str) -> Action | Refusal | None:
        """An action once it is complete, or why this tile is closed."""
        if tile == self.tile:
            return self.offered()[0]
        self.tile = None
        landings = self._landing_on(tile)
        if landings and (self.origin or tile not in self.origins):
            if len(landings) == 1 and not self._surcharge(landings[0]):
                return landings[0]
            self.tile = tile
        elif tile == self.origin:
            self.back()
        elif tile in self.origins:
            self.origin = tile
        elif self.origin and any(_only_tile(action) == tile for action in self._actions):
            self.origin = None
            return self.pick(tile)
        else:
            return self._refusal(tile)
        return None

    def back(self) -> None:
        if self.tile:
            self.tile = None
        else:
            self.origin = self._only_origin

    def aim(self, action: Action) -> None:
        """Picks all of an action but its last step."""
        self.origin, self.tile = action.origin or self._only_origin, None
        if action.tile and not action.origin and action.tile in self.origins:
            self.origin = action.tile
        elif action.tile and (len(self._landing_on(action.tile)) > 1 or self._surcharge(action)):
            self.tile = action.tile

    def _landing_on(self, tile: str) -> list[Action]:
        ways = (a for a in self._actions if a.tile == tile and a.origin == self.origin)
        return sorted(ways, key=_cost)

    def _surcharge(self, action: Action) -> str:
        more = _cost(action) - _cost(self._cheapest[action.move])
        return f"+{more}" if more else ""

    def _refusal(self, tile: str) -> Refusal:
        state = self.state
        if not self.origin and any(action.tile == tile for action in self._actions):
            return Refusal("", "First pick the piece that is to go there.")
        texts = [f"{self.origin}-{tile}"] if self.origin else []
        if not texts or any(p.owner == state.player for p in state.position.tiles[tile].pieces):
            texts.append(tile)
        refusals = list(filter(None, map(state.explain, texts)))
        by_rule = (r for r in refusals if r.rule in state.game.ruleset.rules)
        return next(by_rule, refusals[0] if refusals else Refusal("", "That cannot be picked."))


def _only_tile(action: Action) -> str | None:
    """Of a piece that stays where it is, or of one that comes from the reserve."""
    return None if action.origin and action.tile else action.origin or action.tile


def _cost(action: Action) -> int:
    """No ruleset says what a choice costs, so a greater number is taken to cost more."""
    values: Sequence[str] = list(action.choices.values()) if action.tile else []
    return sum(abs(int(value)) for value in values if value.removeprefix("-").isdecimal())
