"""A moment of play, as a picture in the rulebook shows it."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.patterns import read_pattern
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.studies.examples import ExampleStep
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
                faces = (str(f).lower() if isinstance(f, bool) else str(f) for f in lying[name])
                yield evolve(roll, choices=((name, ",".join(faces)),))
            else:
                yield roll


def opening(game: Game) -> ShownMoment:
    """The setting up, as far as the first turn or decision."""
    state, report = game.begin()
    moment = ShownMoment(state, state, None, report)
    for _ in range(_MOST_OPENING_ROLLS):
        if moment.events(EventKind.TURN) or not moment.after.is_chance:
            break
        state, report = moment.after.step(moment.after.actions()[0])
        moment = evolve(moment, after=state, report=report)
    return moment


def moments_of(steps: Iterable[ExampleStep], title: str) -> Iterator[ShownMoment]:
    rolls: tuple[Action, ...] = ()
    fired: tuple[str, ...] = ()
    for step in steps:
        if step.action and step.before.is_chance:
            rolls += (step.action,)
        action = step.action or _as_action(step.before, step.text)
        after, report = step.after or step.before, step.report or _NOTHING
        moment = ShownMoment(
            step.before, after, action, report, step.refused_by, rolls, title, fired
        )
        yield moment
        fired = report.fired if step.report else fired
        if moment.events(EventKind.TURN, EventKind.ENDED):
            rolls = ()


def _as_action(state: State, text: str) -> Action:
    """A refused text, as far as it names a move and tiles."""
    ruleset = state.game.ruleset
    pattern = read_pattern(text, ruleset.moves)
    if pattern is None:
        return Action(text, "")
    tiles = {name.casefold(): name for name in ruleset.grid.names}
    move = next((name for name in ruleset.moves if name.casefold() == pattern.move), "")
    way = [tiles[word] for word in (pattern.origin, pattern.tile, *pattern.words) if word in tiles]
    origin, tile = (None, None, *way)[-2:]
    return Action(text, move, origin, tile, pattern.choices)
