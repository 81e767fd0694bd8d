"""Tells one step of a game from its events, for the table's log and the rulebook's captions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import assert_never

from attrs import evolve

from rulelang.analysis.outline import only_blocks
from rulelang.cli.table.phrases import Argument, Phrase, named_values, say, value_of
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.stepper import Report
from rulelang.model.events import EventKind

_MOVING = (EventKind.PUT, EventKind.PUSHED, EventKind.DISCARDED)

Effect = tuple[str, Phrase | None]
"""The rule that explains it, and its sentence. Without one, only the rule can tell it."""


class Narrator:
    def __init__(self, before: State, action: Action | None, report: Report, after: State) -> None:
        """Without an action, the step is the setting up."""
        self._before = before
        self._action = action
        self._report = report
        self._after = after
        self._ruleset = after.game.ruleset
        events = report.events
        if action is None:
            # The board shows how things were set up.
            begun = (n for n, e in enumerate(events) if e.kind in (EventKind.TURN, EventKind.ENDED))
            events = events[next(begun, len(events)) :]
        self._events = events
        landings = (e for e in events if e.kind == EventKind.LANDED)
        self._landing = next((e for e in landings if action and e.rule == action.move), None)
        """That of the move just chosen. One that waited for a roll is told when it comes."""

    def deed(self) -> Phrase:
        """The roll or the decision itself."""
        action, landed, player = self._action, self._landing, self._before.player
        assert action
        if self._before.is_chance:
            return rolled(self._before, [action])[0]
        if not (landed and landed.piece):
            return _chosen(player, action)
        chosen = any(value not in ("0", "false") for value in action.choices.values())
        choices = named_values(action.choices) if chosen else []
        told = {"player": player, "kind": self._kind_before(landed), "tile": str(landed.tile)}
        if landed.origin:
            told["origin"] = landed.origin
            return say("moves-with" if choices else "moves", **told, choices=choices)
        return say("puts-with" if choices else "puts", **told, choices=choices)

    def effects(self, beside: str | None = None) -> Iterator[Effect]:
        """`beside` is a rule to illustrate: all of its variables are told, and no other's."""
        number = 0
        for _, alike in groupby(self._events, key=_likeness):
            events = list(alike)
            event, first, number = events[-1], number, number + len(events)
            if event.kind == EventKind.NO_ACTION:
                yield self._obstacle(), _no_action(event, self._events[number:])
            elif event.kind == EventKind.CUT_SHORT:
                yield from self._cut_short(event, self._events[:first], beside)
            elif event.kind == EventKind.CHANGED:
                yield from self._change(events, beside)
            elif event.kind == EventKind.LAID and beside and event.name and event.value:
                yield event.rule, say("laid-turned", layout=event.name, turns=event.value)
            elif event.kind != EventKind.TURN and event is not self._landing:
                yield event.rule, self._effect(events)

    def _effect(self, events: Sequence[Event]) -> Phrase | None:
        event, player = events[-1], str(events[-1].player)
        match event.kind:
            case EventKind.CARRIED:
                return say("carried", tiles=[str(e.tile) for e in events])
            case EventKind.GAINED:
                count = abs(sum(e.value for e in events))
                gain = event.value > 0
                return say(
                    "collects" if gain else "spends", player=player, item=event.name, count=count
                )
            case EventKind.AGAIN:
                return say("another-turn", player=player)
            case EventKind.OUT:
                return say("is-out", player=player)
            case EventKind.LAID:
                return say("laid", layout=event.name) if event.name else say("laid-anew")
            case EventKind.LANDED | EventKind.PUT | EventKind.PUSHED | EventKind.DISCARDED:
                return self._relocation(events)
            case EventKind.ENDED:
                return None
            case EventKind.TURN | EventKind.NO_ACTION | EventKind.CUT_SHORT | EventKind.CHANGED:
                raise AssertionError("`effects` tells these itself.")
            case _:
                assert_never(event.kind)

    def _relocation(self, events: Sequence[Event]) -> Phrase:
        event, count = events[-1], len(events)
        assert event.piece
        tiles = list(dict.fromkeys(e.origin for e in events if e.origin))
        kind = self._kind_before(event)
        if owner := event.piece.owner:
            pieces = say(
                "own-pieces-on" if tiles else "own-pieces",
                owner=owner, kind=kind, tiles=tiles, count=count,
            )  # fmt: skip
        else:
            pieces = say("pieces-on" if tiles else "pieces", kind=kind, tiles=tiles, count=count)
        if event.kind == EventKind.DISCARDED:
            return say("leaves", pieces=pieces, count=count)
        pushed = event.kind == EventKind.PUSHED
        if event.tile:
            return say("pushed" if pushed else "goes", pieces=pieces, count=count, tile=event.tile)
        return say("pushed-off" if pushed else "goes-off", pieces=pieces, count=count)

    def _kind_before(self, event: Event) -> str:
        """An event has a piece as it ends the step, by when it may be of another kind."""
        assert event.piece
        piece = event.piece
        changes = (e for e in self._events if e.kind == EventKind.CHANGED and e.name == "kind")
        if not (event.origin and any(change.piece == piece for change in changes)):
            return piece.kind
        stood = self._before.position.tiles[event.origin].pieces
        kinds = [other.kind for other in stood if other.owner == piece.owner]
        return kinds[-1] if kinds and piece.kind not in kinds else piece.kind

    def _obstacle(self) -> str:
        """A rule that refused a move in this step, unless it may have refused the next player's."""
        rules = self._ruleset.rules
        fired = (rules[name] for name in self._report.fired if name in rules)
        blocks = (r.name for r in fired if only_blocks(r))
        alone = sum(event.kind == EventKind.NO_ACTION for event in self._events) == 1
        return next(blocks, "") if alone and self._after.is_chance else ""

    def _cut_short(
        self, event: Event, earlier: Sequence[Event], beside: str | None
    ) -> Iterator[Effect]:
        """A turn that ends once its player has decided needs no remark, but beside its rule."""
        if any(e.kind == EventKind.TURN for e in earlier):
            yield event.rule, say("misses-turn", player=str(event.player))
        elif event.rule == beside or (self._action and self._before.is_chance and not earlier):
            yield event.rule, say("turn-ends", player=str(event.player))

    def _change(self, events: Sequence[Event], beside: str | None) -> Iterator[Effect]:
        """Mere book-keeping is left out."""
        event, landing = events[-1], self._landing
        var = self._ruleset.vars.get(event.name)
        if var is None:
            if not (landing and not landing.origin and event.piece == landing.piece):
                yield event.rule, _conversion(events)
        elif beside is not None:
            if event.rule == beside and event.value is not None:
                yield event.rule, _flag(events) if isinstance(event.value, bool) else _value(events)
        elif isinstance(event.value, bool):
            if event.value:
                yield event.rule, None
        elif var.per not in ("", "turn") or not self._ruleset.grid.names:
            yield event.rule, _value(events)


def rolled(state: State, rolls: Sequence[Action], *, named: bool = True) -> list[Phrase]:
    """What the player of this state has rolled and drawn, in as few sentences as may be.

    Without `named`, it is not said which of several dice showed a face.
    """
    dice = state.game.ruleset.dice

    def face(roll: Action) -> Phrase:
        shown = roll.choices[roll.move]
        return say("face-of-die" if named and len(dice) > 1 else "face", face=shown, die=roll.move)

    return [
        say("draws" if is_deck else "rolls", player=state.player, faces=[*map(face, alike)])
        for is_deck, alike in groupby(rolls, lambda roll: dice[roll.move].is_deck)
    ]


def forbidden(player: str, action: Action) -> Phrase:
    """An action that a rule refuses. It may be only the beginning of one."""
    choices, origin, tile = named_values(action.choices), action.origin, action.tile
    told: dict[str, Argument] = {"player": player, "move": action.move, "choices": tuple(choices)}
    if not action.move:
        return say("may-not", player=player)
    if origin and tile:
        told |= {"origin": origin, "tile": tile}
        return say("may-not-from-with" if choices else "may-not-from", **told)
    if place := tile or origin:
        return say("may-not-on-with" if choices else "may-not-on", **told, tile=place)
    return say("may-not-move-with" if choices else "may-not-move", **told)


def beginning(state: State) -> Phrase:
    return say("start", count=len(state.game.players))


def ending(state: State) -> Phrase:
    """How a game that is over has ended."""
    if state.winners:
        return say("end-won", winners=state.winners, count=len(state.winners))
    return say("end-tie") if state.is_tie else say("end-all-lose", count=len(state.game.players))


def with_options(options: Mapping[str, object]) -> Phrase:
    each = [say("option-set", name=name, value=value_of(v)) for name, v in options.items()]
    return say("with-options", options=each)


def _chosen(player: str, action: Action) -> Phrase:
    choices, origin, tile = named_values(action.choices), action.origin, action.tile
    told: dict[str, Argument] = {"player": player, "move": action.move, "choices": tuple(choices)}
    if place := say("way", origin=origin, tile=tile) if origin and tile else origin or tile:
        return say("chooses-at-with" if choices else "chooses-at", **told, place=place)
    return say("chooses-with" if choices else "chooses", **told)


def _no_action(event: Event, later: Sequence[Event]) -> Phrase:
    following = next((e.player for e in later if e.kind == EventKind.TURN), event.player)
    passes = following != event.player
    return say("no-move-passes" if passes else "no-move", player=str(event.player))


def _value(events: Sequence[Event]) -> Phrase:
    event = events[-1]
    name, value = event.name, value_of(event.value)
    if event.player:
        return say("own-value-now", player=event.player, name=name, value=value)
    tiles = _places(events)
    return say("value-there-now" if tiles else "value-now", tiles=tiles, name=name, value=value)


def _flag(events: Sequence[Event]) -> Phrase | None:
    event, name, is_set = events[-1], events[-1].name, events[-1].value
    if player := event.player:
        return say("player-is-now" if is_set else "player-is-no-longer", player=player, name=name)
    if not (event.piece or event.tile):
        return None
    things, count = _things(events), len(events)
    return say("is-now" if is_set else "is-no-longer", things=things, count=count, name=name)


def _conversion(events: Sequence[Event]) -> Phrase:
    event, things, count = events[-1], _things(events), len(events)
    if event.name == "kind":
        return say("becomes", things=things, count=count, kind=event.value or "none")
    if event.value:
        return say("becomes-own", things=things, count=count, owner=event.value)
    return say("becomes-nobodys", things=things, count=count)


def _things(events: Sequence[Event]) -> Phrase:
    tiles = _places(events) or say("no-tile")
    return say("any-pieces-on" if events[-1].piece else "tiles", tiles=tiles, count=len(events))


def _likeness(event: Event) -> object:
    """Neighbouring events that are alike in this make one sentence."""
    if event.kind in _MOVING and event.piece:
        return event.kind, event.rule, event.piece.owner, event.tile
    if event.kind in (EventKind.CARRIED, EventKind.CHANGED):
        return evolve(event, piece=None, origin=None, tile=None), event.piece is None
    return event


def _places(events: Sequence[Event]) -> list[str]:
    tiles = (event.piece.tile if event.piece else event.tile for event in events)
    return list(dict.fromkeys(filter(None, tiles)))
