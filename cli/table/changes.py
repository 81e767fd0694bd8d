"""Tells what one step did to variables, and to the kinds and owners of pieces and tiles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulelang.cli.languages.english import is_a_count, is_plural
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.movements import Movements
from rulelang.cli.table.naming import is_card_game, spoken_piece, spoken_value
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import HIDDEN
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.parts import Per
from rulelang.model.ruleset import Var


class Changes:
    def __init__(
        self, before: State, movements: Movements, landing: Event | None, beside: str | None
    ) -> None:
        """`landing` is that of the move just chosen, and `beside` a rule to illustrate.

        If `beside` is empty, no variable is told.
        """
        self._before = before
        self._ruleset = before.game.ruleset
        self._movements = movements
        self._landing = landing
        self._beside = beside
        self._written: set[object] = set()
        self._is_same_turn = True

    def is_seen(self, event: Event) -> bool:
        """False of mere book-keeping. Ask it of every event, in order."""
        self._is_same_turn &= event.kind != EventKind.TURN
        if event.kind == EventKind.GIVEN:
            return bool(event.value)
        if event.kind in (EventKind.ADJUSTED, EventKind.CHANGED) and event.value is HIDDEN:
            return False
        if event.kind == EventKind.ADJUSTED:
            return not self._ruleset.look(event.name).quiet
        if event.kind != EventKind.CHANGED:
            return True
        if (var := self._ruleset.vars.get(event.name)) is None:
            return self._is_conversion(event)
        if self._ruleset.look(var.name).quiet:
            return False
        if self._beside is not None:
            return bool(self._beside) and event.rule == self._beside and event.value is not None
        if var.type == types.TRUTH and not var.keys:
            return bool(event.value) and self._is_news(var, event)
        # Beside a board, the game's own counters are shown but not told.
        is_counter = var.per in (Per.GAME, Per.TURN) and bool(self._ruleset.grid.names)
        return not is_counter and self._is_news(var, event)

    def told(self, events: Sequence[Event]) -> Iterator[Phrase | None]:
        """Of changes to one variable or property. None stands for the sentence of their rule."""
        var = self._ruleset.vars.get(events[-1].name)
        latest = {_place(event): event for event in events}
        by_value = defaultdict(list)
        for event in latest.values():
            by_value[event.value].append(event)
        groups = list(by_value.values())
        if var is None:
            yield from map(self._conversion, groups)
        elif var.type == types.TRUTH:
            yield from (self._marks(var, g) if var.keys else self._flag(g) for g in groups)
        elif var.keys:
            yield from (self._keyed(var, event) for event in latest.values())
        elif len(groups) > 1:
            each = [say("value-on", value=self._value(var, g), tiles=_where(g)) for g in groups]
            yield say("values-now", name=self._ruleset.called(var.name), values=each)
        else:
            yield self._plain(var, groups[0])

    def _is_conversion(self, event: Event) -> bool:
        landing = self._landing
        if landing and not landing.origin and event.piece == landing.piece:
            return False
        if event.piece and event.name == "kind":
            return bool(self._movements.kind_before(event) != event.value)
        return True

    def _is_news(self, var: Var, event: Event) -> bool:
        """False if the variable is known to have had this value already."""
        place = var.name, event.player, _place(event)
        is_first = place not in self._written
        self._written.add(place)
        if not is_first or event.piece or (var.per is Per.TURN and not self._is_same_turn):
            return True
        position = self._before.position
        old = (position.tiles[event.tile] if event.tile else position).variables[var.name]
        if event.player:
            if event.player not in old:
                return False  # Nobody plays that colour.
            old = old[event.player]
        return old is HIDDEN or bool(event.value != (old[event.key] if var.keys else old))

    def _value(self, var: Var, events: Sequence[Event]) -> Argument:
        return spoken_value(self._ruleset, var.type, events[-1].value)

    def _plain(self, var: Var, events: Sequence[Event]) -> Phrase:
        name, value = self._ruleset.called(var.name), self._value(var, events)
        player = events[-1].player
        if is_card_game(self._ruleset) and not (events[-1].piece or events[-1].tile):
            told: dict[str, Argument] = {"player": player or "", "name": name, "value": value}
            if var.type.element and is_plural(name):
                return say("own-list-now" if player else "list-now", **told)
            if var.type == types.NUMBER and is_a_count(name):
                return say("own-count-now" if player else "count-now", **told)
        if player:
            return say("own-value-now", player=player, name=name, value=value)
        held = (event.piece for event in events if event.piece and event.piece.pile)
        tiles: list[Argument] = [*_tiles(events)]
        tiles += (spoken_piece(self._ruleset, piece, piece.pile) for piece in held)
        return say("value-there-now" if tiles else "value-now", tiles=tiles, name=name, value=value)

    def _keyed(self, var: Var, event: Event) -> Phrase:
        assert var.keys
        told = {
            "name": self._ruleset.called(var.name),
            "key": spoken_value(self._ruleset, var.keys.type, event.key),
            "value": self._value(var, [event]),
        }
        if event.player:
            return say("own-keyed-now", player=event.player, **told)
        tiles = _tiles([event])
        return say("keyed-there-now" if tiles else "keyed-now", tiles=tiles, **told)

    def _marks(self, var: Var, events: Sequence[Event]) -> Phrase:
        """A truth for each key, such as the boxes that are filled."""
        assert var.keys
        event, name = events[-1], self._ruleset.called(var.name)
        keys = [*dict.fromkeys(spoken_value(self._ruleset, var.keys.type, e.key) for e in events)]
        things, tiles = say("keys", keys=keys), _tiles(events)
        if event.player:
            things = say("own-keys", player=event.player, keys=keys)
        elif tiles:
            things = say("keys-on", keys=keys, tiles=tiles)
        is_set = event.value
        return say(
            "is-now" if is_set else "is-no-longer", things=things, count=len(keys), name=name
        )

    def _flag(self, events: Sequence[Event]) -> Phrase | None:
        """A truth's name seldom makes a sentence, so in play its rule speaks for it."""
        event, name, is_set = events[-1], self._ruleset.called(events[-1].name), events[-1].value
        if self._beside is None or not (event.player or event.piece or event.tile):
            return None
        if player := event.player:
            return say(
                "player-is-now" if is_set else "player-is-no-longer", player=player, name=name
            )
        things, count = self._things(events), len(events)
        return say("is-now" if is_set else "is-no-longer", things=things, count=count, name=name)

    def _conversion(self, events: Sequence[Event]) -> Phrase:
        event, things, count = events[-1], self._things(events), len(events)
        if event.name == "kind":
            kind = self._ruleset.called(event.value or "none")
            return say("becomes", things=things, count=count, kind=kind)
        if event.value:
            return say("becomes-own", things=things, count=count, owner=event.value)
        return say("becomes-nobodys", things=things, count=count)

    def _things(self, events: Sequence[Event]) -> Phrase:
        if events[-1].piece:
            return self._movements.pieces(events, _tiles(events), owned=events[-1].name != "owner")
        return say("tiles", tiles=_where(events), count=len(events))


def _place(event: Event) -> object:
    return event.piece, event.tile, event.key


def _tiles(events: Sequence[Event]) -> list[str]:
    tiles = (event.piece.tile if event.piece else event.tile for event in events)
    return list(dict.fromkeys(filter(None, tiles)))


def _where(events: Sequence[Event]) -> list[str] | Phrase:
    return _tiles(events) or say("no-tile")
