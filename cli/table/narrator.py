"""Tells one step of a game from its events, for the table's log and the rulebook's captions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile, groupby, takewhile
from typing import assert_never

from rulelang.analysis.outline import can_block, only_blocks
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.cards import CardTeller, holder_of, is_among_piles
from rulelang.cli.table.changes import Changes
from rulelang.cli.table.deeds import decided, own_events, played, rolled_now
from rulelang.cli.table.movements import Movements
from rulelang.cli.table.naming import is_card_game, pile_named, spoken_value
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited, ranks
from rulelang.interpreter.runtime.events import UNKNOWN, Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.stepper import Report
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.expressions import PileRef
from rulelang.model.ruleset import Ruleset
from rulelang.model.statements import DealStmt
from rulelang.model.types import Type

_ASIDES = (EventKind.CHANGED, EventKind.ADJUSTED, EventKind.SAID)

Effect = tuple[str, Phrase | None]
"""The rule that explains it, and its sentence. Without one, only the rule can tell it."""


class Narrator:
    def __init__(
        self,
        before: State,
        action: Action | None,
        report: Report,
        after: State,
        *,
        seat: str | None = None,
        is_setup: bool = False,
    ) -> None:
        """Without an action, the step is the start. Later ones `is_setup` until the first turn.

        In a game with secrets, all four are as `seat` was told them.
        """
        self._is_setup = is_setup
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
        self._is_sealed = bool(action and (wait := awaited(before)) and wait.together)
        is_done = action and not (self._is_sealed or before.is_chance)
        self._own = own_events(self._ruleset, action, events) if action and is_done else []
        self._landing = next((e for e in self._own if e.kind == EventKind.LANDED), None)
        """That of the move just chosen. One that waited for a roll is told when it comes."""
        self._movements = Movements(before, events, seat)
        self._cards = CardTeller(before, after, seat)

    def deed(self) -> Phrase:
        """The decision itself."""
        assert self._action
        player = self._before.player
        if self._is_sealed:
            return say("has-chosen", player=player)
        return decided(self._before, player, self._action, self._own, self._events)

    def opening(self) -> list[Phrase]:
        """The roll or the decision, unless there is none to tell."""
        if self._action and self._before.is_chance:
            return rolled_now(self._before, self._action)
        action = self._action
        is_told = not action or self._only_draws(action) or self._says_itself(action)
        return [] if is_told else [self.deed()]

    def speakers(self) -> set[str]:
        """The rules that had words of their own in this step: a `say`, or the text of a card."""
        found = {event.rule for event in self._events if event.kind == EventKind.SAID}
        action, dice = self._action, self._ruleset.dice
        if action and self._before.is_chance and action.move in dice and dice[action.move].cards:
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
        if is_card_game(self._ruleset):
            seen = [*self._news(seen)]
        number = 0
        for _, alike in groupby(seen, key=lambda event: _likeness(self._ruleset, event)):
            events = list(alike)
            event, first, number = events[-1], number, number + len(events)
            if event.kind == EventKind.NO_ACTION:
                yield from self._no_action(event, seen[number:])
            elif event.kind == EventKind.CUT_SHORT:
                yield from self._cut_short(event, seen[:first], beside)
            elif self._answers_a_guess(events):
                yield event.rule, say("it-is", kind=self._ruleset.called(event.value))
            elif event.kind == EventKind.PLAYED:
                own = self._own_of(event)
                yield "", played(self._before, str(event.player), event.value, own, self._events)
            elif event.kind == EventKind.CHANGED:
                yield from ((event.rule, phrase) for phrase in changes.told(events))
            elif event.kind == EventKind.DEALT:
                dealt = self._cards.dealt(events, is_setup=self._is_setup)
                yield from ((event.rule, phrase) for phrase in dealt)
            elif event is self._landing:
                if self._action and (bounce := self._movements.bounce(self._action, event)):
                    yield event.rule, bounce
            elif event.kind == EventKind.LAID and beside and event.name and event.value:
                layout = self._ruleset.called(event.name)
                yield event.rule, say("laid-turned", layout=layout, turns=event.value)
            elif event.kind == EventKind.SKIPPED and _misses(event.player, seen[number:]):
                yield event.rule, None
            elif event.kind == EventKind.AGAIN and self._after.is_over and beside is None:
                continue
            elif event.kind != EventKind.TURN and not self._is_said(event):
                yield event.rule, self._effect(events)

    def _only_draws(self, action: Action) -> bool:
        """Then the deal that follows tells the move."""
        move, wait = self._ruleset.moves.get(action.move), awaited(self._after)
        if not (move and wait and self._after.is_chance) or move.has_piece or move.choices:
            return False
        match move.effect:
            case (DealStmt(tile=PileRef(name=name)),) if not self._is_sealed:
                return wait.rule == move.name and self._ruleset.piles[name].per_player
        return False

    def _says_itself(self, action: Action) -> bool:
        """Whether the move has a `say` of its own about its player, and moves no piece."""
        said = (e.value for e in self._events if (e.kind, e.rule) == (EventKind.SAID, action.move))
        is_about_player = any((types.PLAYER, self._before.player) in s.values for s in said)
        is_plain = not (self._own or self._is_sealed or action.is_hidden)
        return is_card_game(self._ruleset) and is_about_player and is_plain

    def _answers_a_guess(self, events: Sequence[Event]) -> bool:
        """Whether the tile that was just named shows what was hidden there."""
        event, named = events[0], self._action.choices.values() if self._action else ()
        is_kind = event.kind == EventKind.CHANGED and event.name == "kind" and not events[1:]
        return bool(self._ruleset.secrets and is_kind and event.value and event.tile in named)

    def _news(self, events: Sequence[Event]) -> Iterator[Event]:
        """Without what the sentence of an action says already. Card games keep many such notes."""
        action, player = self._action, self._before.player
        told = [event for event in self._own if event is not self._landing]
        for event in events:
            if event.kind == EventKind.PLAYED:
                action, player = event.value, str(event.player)
                told += self._own_of(event)
            if event.kind == EventKind.TURNED and pile_named(self._ruleset, event.tile):
                continue  # A card lies as its pile does.
            if all(event is not other for other in told) and not _is_note(event, action, player):
                yield event

    def _own_of(self, play: Event) -> list[Event]:
        _, *later = dropwhile(lambda event: event is not play, self._events)
        its = takewhile(lambda event: event.kind != EventKind.PLAYED, later)
        return own_events(self._ruleset, play.value, [*its])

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
                is_card = is_among_piles(self._ruleset, event)
                return (self._cards if is_card else self._movements).moved(events)
            case EventKind.TURNED:
                return self._cards.turned(events)
            case EventKind.REVEALED_PIECE:
                return self._cards.shown(events)
            case EventKind.REVEALED_VALUE | EventKind.REVEALED_DIE:
                return self._cards.shown_value(events)
            case EventKind.ENDED:
                return None
            case (
                EventKind.TURN
                | EventKind.NO_ACTION
                | EventKind.CUT_SHORT
                | EventKind.CHANGED
                | EventKind.DEALT
                | EventKind.PLAYED
            ):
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
    words: list[Argument] = []
    for part in ruleset.words.saying(event.value.texts):
        if isinstance(part, str):
            words.append(part)
            continue
        of, value = event.value.values[part.number]
        spoken = _in_a_saying(ruleset, of, value)
        spoken = say("in-form", words=spoken, case=part.form) if part.form else spoken
        # A tile is written as it is typed, even at the beginning of a sentence.
        opens = words == [""] and of.innermost != types.TILE
        words.append(say("first-words", words=spoken) if opens else spoken)
    return say("said", words=words)


def _in_a_saying(ruleset: Ruleset, of: Type, value: object) -> Argument:
    """A piece goes without its tile, which is only known as it is at the end of the step."""
    if value is UNKNOWN:
        return "?"
    return spoken_value(ruleset, of, value, with_tiles=False)


def _misses(player: str | None, events: Sequence[Event]) -> bool:
    return any(event.kind == EventKind.MISSED and event.player == player for event in events)


def _is_note(event: Event, action: Action | None, player: str) -> bool:
    """A variable that only keeps what was just chosen or rolled, or by whom, or is emptied."""
    if event.kind != EventKind.CHANGED or event.piece or event.tile:
        return False
    if event.value is None or event.value == ():
        return True
    if not action or action.is_hidden:
        return False
    if isinstance(event.value, tuple):
        return ",".join(map(str, event.value)) in action.choices.values()
    return event.rule == action.move and str(event.value) in (player, *action.choices.values())


def _likeness(ruleset: Ruleset, event: Event) -> object:
    """Neighbouring events that are alike in this are told together."""
    match event.kind:
        case EventKind.DEALT:
            return event.kind, event.rule
        case EventKind.TURNED:
            return event.kind, event.rule, event.value
        case EventKind.REVEALED_PIECE:
            pile = pile_named(ruleset, event.tile)
            return event.kind, event.rule, holder_of(ruleset, event), pile, event.audience
        case EventKind.REVEALED_VALUE:
            return event.kind, event.name, event.player, event.tile, event.audience
        case EventKind.PUT | EventKind.PUSHED | EventKind.DISCARDED if is_among_piles(
            ruleset, event
        ):
            return event.kind, event.rule, event.tile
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
