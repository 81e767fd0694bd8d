"""A moment of play, as a picture in the rulebook shows it."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import evolve, frozen

from rulelang.cli.table.cards import awaits_deal
from rulelang.cli.table.hands import face_text
from rulelang.cli.table.naming import pile_owner
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.patterns import fold, has_parts, read_pattern
from rulelang.interpreter.runtime.position import value_text
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.runtime.ways import way_of
from rulelang.interpreter.studies.examples import ExampleStep
from rulelang.model import types
from rulelang.model.events import EventKind

_MOST_OPENING_ROLLS = 500
_NOTHING = Report((), (), 0)


@frozen(eq=False)
class ShownMoment:
    before: State
    after: State
    action: Action | None = None
    """What was played or refused. The setting up has none."""
    report: Report = _NOTHING
    refused_by: str = ""
    rolls: tuple[Action, ...] = ()
    """Those of this turn so far."""
    title: str = ""
    """The sentence of its example."""
    asked_by: tuple[str, ...] = ()
    """The rules that fired just before it, of which one asked for the action."""

    @property
    def is_sealed(self) -> bool:
        """Whether the action is chosen together with those of the other players."""
        wait = awaited(self.before) if self.action and not self.refused_by else None
        return bool(wait and wait.together)

    @cached_property
    def way(self) -> tuple[str, ...]:
        """The tiles that a piece steps on, if the action is a journey."""
        return way_of(self.before, self.action) if self.action and not self.refused_by else ()

    def events(self, *kinds: EventKind) -> list[Event]:
        return [event for event in self.report.events if event.kind in kinds]

    def shown_rolls(self) -> Iterator[Action]:
        """A handful counts as rolled once, to what it shows now."""
        ruleset, is_roll = self.before.game.ruleset, self.before.is_chance
        is_known = not (is_roll and self.events(EventKind.TURN, EventKind.ENDED))
        lying = (self.after if is_roll else self.before).position.dice
        latest = {roll.move: place for place, roll in enumerate(self.rolls)}
        for place, roll in enumerate(self.rolls):
            name, is_handful = roll.move, ruleset.dice[roll.move].at_once
            if ruleset.look(name).quiet or (is_handful and place != latest[name]):
                continue
            if is_handful and is_known and lying[name]:
                faces = map(value_text, lying[name])
                yield evolve(roll, choices=((name, ",".join(faces)),))
            else:
                yield roll


def opening(game: Game) -> ShownMoment:
    """The setting up, as far as the first turn or decision. What is dealt or hidden is mixed."""
    state, report = game.begin()
    moment, shuffle = ShownMoment(state, state, None, report), random.Random(0)
    for _ in range(_MOST_OPENING_ROLLS):
        if moment.events(EventKind.TURN) or not moment.after.is_chance:
            break
        is_deal, outcomes = awaits_deal(moment.after), moment.after.actions()
        is_mixed = is_deal or game.ruleset.secrets
        state, report = moment.after.step(shuffle.choice(outcomes) if is_mixed else outcomes[0])
        moment = (
            _prolonged(moment, state, report)
            if is_deal
            else evolve(moment, after=state, report=report)
        )
    return moment


def moments_of(steps: Iterable[ExampleStep], title: str) -> Iterator[ShownMoment]:
    """The cards that an action has dealt are part of its moment."""
    going_on = None
    for moment in _single_steps(steps, title):
        if going_on and moment.before is going_on.after and not moment.refused_by:
            moment = _prolonged(going_on, moment.after, moment.report)
        elif going_on:
            yield going_on
        is_whole = moment.events(EventKind.TURN) or not awaits_deal(moment.after)
        going_on = None if is_whole or moment.refused_by else moment
        if not going_on:
            yield moment
    if going_on:
        yield going_on


def _prolonged(moment: ShownMoment, after: State, more: Report) -> ShownMoment:
    first = moment.report
    fired = tuple(dict.fromkeys(first.fired + more.fired))
    report = Report(first.events + more.events, fired, first.turns + more.turns)
    return evolve(moment, after=after, report=report)


def _single_steps(steps: Iterable[ExampleStep], title: str) -> Iterator[ShownMoment]:
    rolls: tuple[Action, ...] = ()
    fired: tuple[str, ...] = ()
    roller = ""
    for step in steps:
        if step.action and step.before.is_chance and not awaits_deal(step.before):
            rolls = (*(rolls if roller == step.before.player else ()), step.action)
            roller = step.before.player
        action = step.action or _as_action(step.before, step.text)
        after, report = step.after or step.before, step.report or _NOTHING
        own = rolls if roller == step.before.player else ()
        moment = ShownMoment(step.before, after, action, report, step.refused_by, own, title, fired)
        yield moment
        fired = report.fired if step.report else fired
        if moment.events(EventKind.TURN, EventKind.ENDED):
            rolls = ()


def _as_action(state: State, text: str) -> Action:
    """A refused text, as far as it names a move, tiles and a card."""
    ruleset = state.game.ruleset
    pattern = read_pattern(text, ruleset.moves)
    if pattern is None:
        return Action(text, "")
    tiles = {name.casefold(): name for name in ruleset.names(types.TILE)}
    move = next((name for name in ruleset.moves if name.casefold() == pattern.move), "")
    way = [tiles[word] for word in (pattern.origin, pattern.tile, *pattern.words) if word in tiles]
    origin, tile = (None, None, *way)[-2:]
    parts = [part for word in pattern.words if word not in tiles for part in word.split("/")]
    named = [
        piece
        for piece in (state.position.pieces if parts else ())
        if piece.pile
        and has_parts(
            [fold(piece.owner), fold(piece.kind), *fold(face_text(ruleset, piece)).split("/")],
            parts,
        )
    ]
    card = max(named, key=lambda p: pile_owner(ruleset, p.pile) == state.player, default=None)
    face = face_text(ruleset, card) if card else None
    return Action(text, move, origin, tile, pattern.choices, face=face, piece=card)
