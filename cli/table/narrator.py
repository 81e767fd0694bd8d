"""Tells one step of a game from its events, for the table's log and the rulebook's captions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import assert_never

from rulelang.analysis.outline import can_block, only_blocks
from rulelang.cli.table.changes import Changes
from rulelang.cli.table.deeds import decided, refused, rolled, rolled_now
from rulelang.cli.table.movements import Movements
from rulelang.cli.table.naming import spoken_value
from rulelang.cli.table.phrases import Argument, Phrase, say
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited, ranks
from rulelang.interpreter.runtime.events import UNKNOWN, Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.stepper import Report
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Ruleset
from rulelang.model.types import Type

__all__ = ["Narrator", "beginning", "ending", "refused", "rolled", "with_settings"]

_ASIDES = (EventKind.CHANGED, EventKind.ADJUSTED, EventKind.SAID)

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
            setup = [*takewhile(lambda e: e.kind not in (EventKind.TURN, EventKind.ENDED), events)]
            events = (*(e for e in setup if e.kind == EventKind.SAID), *events[len(setup) :])
        self._events = events
        landings = (e for e in events if e.kind == EventKind.LANDED)
        self._landing = next((e for e in landings if action and e.rule == action.move), None)
        """That of the move just chosen. One that waited for a roll is told when it comes."""
        self._movements = Movements(before, events)

    def deed(self) -> Phrase:
        """The decision itself."""
        assert self._action
        return decided(self._before, self._action, self._landing, self._events)

    def opening(self) -> list[Phrase]:
        """The roll or the decision, unless there is none to tell."""
        if self._action and self._before.is_chance:
            return rolled_now(self._before, self._action)
        return [self.deed()] if self._action else []

    def speakers(self) -> set[str]:
        """The rules that had words of their own in this step: a `say`, or the text of a card."""
        found = {event.rule for event in self._events if event.kind == EventKind.SAID}
        action, dice = self._action, self._ruleset.dice
        if action and self._before.is_chance and dice[action.move].cards:
            wait = awaited(self._before)
            assert wait
            found.add(wait.rule)
        return found

    def effects(self, beside: str | None = None) -> Iterator[Effect]:
        """All that players can see of the step.

        `beside` is a rule to illustrate: its variables are told unless it speaks for itself, and
        no other's.
        """
        has_spoken = beside in self.speakers()
        changes = Changes(
            self._before, self._movements, self._landing, "" if has_spoken else beside
        )
        seen = [event for event in self._events if changes.is_seen(event)]
        number = 0
        for _, alike in groupby(seen, key=_likeness):
            events = list(alike)
            event, first, number = events[-1], number, number + len(events)
            if event.kind == EventKind.NO_ACTION:
                yield from self._no_action(event, seen[number:])
            elif event.kind == EventKind.CUT_SHORT:
                yield from self._cut_short(event, seen[:first], beside)
            elif event.kind == EventKind.CHANGED:
                yield from ((event.rule, phrase) for phrase in changes.told(events))
            elif event is self._landing:
                if bounce := self._movements.bounce(event):
                    yield event.rule, bounce
            elif event.kind == EventKind.LAID and beside and event.name and event.value:
                layout = self._ruleset.called(event.name)
                yield event.rule, say("laid-turned", layout=layout, turns=event.value)
            elif event.kind == EventKind.SKIPPED and _misses(event.player, seen[number:]):
                yield event.rule, None
            elif event.kind != EventKind.TURN and not self._is_said(event):
                yield event.rule, self._effect(events)

    def _is_said(self, event: Event) -> bool:
        """Whether it lays a layout that a `say` of this step names."""
        said = (e.value.values for e in self._events if e.kind == EventKind.SAID)
        return event.kind == EventKind.LAID and any((types.LAYOUT, event.name) in v for v in said)

    def _effect(self, events: Sequence[Event]) -> Phrase | None:
        event, player, called = events[-1], str(events[-1].player), self._ruleset.called
        match event.kind:
            case EventKind.SAID:
                return _said(self._ruleset, event)
            case EventKind.GAINED:
                count = abs(sum(e.value for e in events))
                return say(
                    "collects" if event.value > 0 else "spends",
                    player=player, item=called(event.name), count=count,
                )  # fmt: skip
            case EventKind.GIVEN:
                count = abs(sum(e.value for e in events))
                return say(
                    "gives" if event.value > 0 else "takes",
                    player=player, other=str(event.other), item=called(event.name), count=count,
                )  # fmt: skip
            case EventKind.ADJUSTED:
                face = spoken_value(self._ruleset, self._ruleset.dice[event.name].type, event.value)
                return say("counts-as", die=called(event.name), face=face)
            case EventKind.AGAIN:
                return say("another-turn", player=player)
            case EventKind.SKIPPED:
                return say("will-miss-turns", player=player, count=len(events))
            case EventKind.MISSED:
                return say("misses-turn", player=player)
            case EventKind.OUT:
                return say("is-out", player=player)
            case EventKind.FINISHED:
                players = [str(e.player) for e in events]
                return say("finishes", players=players, count=len(players), place=event.value)
            case EventKind.LAID:
                return say("laid", layout=called(event.name)) if event.name else say("laid-anew")
            case EventKind.CARRIED:
                return self._movements.carried(events)
            case EventKind.SWAPPED:
                return self._movements.swapped(event)
            case EventKind.LANDED | EventKind.PUT | EventKind.PUSHED | EventKind.DISCARDED:
                return self._movements.moved(events)
            case EventKind.ENDED:
                return None
            case EventKind.TURN | EventKind.NO_ACTION | EventKind.CUT_SHORT | EventKind.CHANGED:
                raise AssertionError("`effects` tells these itself.")
            case _:
                assert_never(event.kind)

    def _no_action(self, event: Event, later: Sequence[Event]) -> Iterator[Effect]:
        """It needs no remark if the turn moves a piece after all, or if a rule says why."""
        rules = self._ruleset.rules
        for e in takewhile(lambda e: e.kind != EventKind.TURN, later):
            explains = e.kind == EventKind.SAID and e.rule in rules and can_block(rules[e.rule])
            if e.kind == EventKind.PUT or explains:
                return
        following = next((e.player for e in later if e.kind == EventKind.TURN), event.player)
        passes = following != event.player
        remark = say("no-move-passes" if passes else "no-move", player=str(event.player))
        yield self._obstacle(), remark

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
        only_rolled = all(e.kind in _ASIDES for e in earlier)
        if any(e.kind == EventKind.TURN for e in earlier):
            yield event.rule, say("misses-turn", player=str(event.player))
        elif event.rule == beside or (self._action and self._before.is_chance and only_rolled):
            yield event.rule, say("turn-ends", player=str(event.player))


def beginning(state: State) -> Phrase:
    return say("start", count=len(state.game.players))


def ending(state: State) -> Phrase:
    """How a game that is over has ended."""
    winners, places = state.winners, ranks(state)
    others = (player for player in state.places if player not in winners)
    behind = [say("seats", players=[*equal]) for _, equal in groupby(others, places.get)]
    if winners:
        return say(
            "end-won-ahead" if behind else "end-won",
            winners=winners, count=len(winners), behind=behind,
        )  # fmt: skip
    return say("end-tie") if state.is_tie else say("end-all-lose", count=len(state.game.players))


def with_settings(ruleset: Ruleset, options: Mapping[str, object]) -> Phrase:
    each = [
        say(
            "option-set",
            name=ruleset.called(name),
            value=spoken_value(ruleset, ruleset.options[name].default.type, value),
        )
        for name, value in options.items()
    ]
    return say("with-options", options=each)


def _said(ruleset: Ruleset, event: Event) -> Phrase:
    first, *texts = event.value.texts
    words: list[Argument] = [first]
    for (of, value), text in zip(event.value.values, texts, strict=True):
        spoken = _in_a_saying(ruleset, of, value)
        # A tile is written as it is typed, even at the beginning of a sentence.
        opens = words == [""] and of.innermost != types.TILE
        words += [say("first-words", words=spoken) if opens else spoken, text]
    return say("said", words=words)


def _in_a_saying(ruleset: Ruleset, of: Type, value: object) -> Argument:
    """A piece goes without its tile, which is only known as it is at the end of the step."""
    if value is UNKNOWN:
        return "?"
    return spoken_value(ruleset, of, value, with_tiles=False)


def _misses(player: str | None, events: Sequence[Event]) -> bool:
    return any(event.kind == EventKind.MISSED and event.player == player for event in events)


def _likeness(event: Event) -> object:
    """Neighbouring events that are alike in this are told together."""
    match event.kind:
        case EventKind.PUT | EventKind.PUSHED | EventKind.DISCARDED if event.piece:
            return event.kind, event.rule, event.piece.owner, event.tile
        case EventKind.CARRIED:
            return event.kind, event.rule, event.piece
        case EventKind.CHANGED:
            return event.kind, event.rule, event.name, event.player, event.piece is None
        case EventKind.ADJUSTED:
            return event.kind, event.rule, event.name
        case EventKind.FINISHED:
            return event.kind, event.value
    return event
