"""How plainly a moment shows a rule or a move at work."""

from rulelang.analysis.outline import is_an_ending, moves_offered, only_blocks
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.interpreter.runtime.components import awaited
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Ruleset

_ARRANGING = (
    EventKind.PUT,
    EventKind.DISCARDED,
    EventKind.GAINED,
    EventKind.CHANGED,
    EventKind.LAID,
)


def relevance(ruleset: Ruleset, moment: ShownMoment, name: str) -> int:
    """From 0, if the rule or move takes no part, to 5 for a rule's own refusal."""
    events = [e for e in moment.report.events if not ruleset.look(e.name).quiet]
    if moment.action and any(not event.rule for event in moment.events(*_ARRANGING)):
        return 0  # An example's `given` is at work, which is no part of the game.
    if not moment.action and not any(event.rule == name for event in events):
        return 0  # It may only have asked for the first move.
    if moment.is_sealed and not moment.events(EventKind.PLAYED):
        return 0  # Nothing happens until the last player has chosen.
    if name in ruleset.moves:
        return int(name == (moment.refused_by or (moment.action and moment.action.move)))
    if moment.refused_by:
        return 5 * (moment.refused_by == name)
    if is_an_ending(ruleset.rules[name]):
        return 4 * any(e.rule == name for e in moment.events(EventKind.ENDED, EventKind.FINISHED))
    if _asks(ruleset, name, moment):
        return 4
    if name not in moment.report.fired:
        return _as_a_move(ruleset, moment) * (
            name in moment.asked_by and _offers(ruleset, name, moment)
        )
    if any(e.rule == name and e.kind not in (EventKind.NO_ACTION, EventKind.TURN) for e in events):
        return 4
    if only_blocks(ruleset.rules[name]):
        return 3 * bool(moment.events(EventKind.NO_ACTION))
    landings = [e for e in moment.events(EventKind.LANDED) if e.tile in ruleset.grid.numbers]
    is_seen = landings if ruleset.grid.names else not moment.before.is_chance
    return _as_a_move(ruleset, moment) if is_seen else 1


def _asks(ruleset: Ruleset, rule: str, moment: ShownMoment) -> bool:
    """Whether the action takes up what the rule offers, or draws or deals one of its cards."""
    wait, action = awaited(moment.before), moment.action
    if not (wait and action) or wait.rule != rule:
        return False
    if wait.together:
        return True
    if wait.question:
        return wait.question.type != types.TRUTH or action.choices[action.move] == "yes"
    return moment.before.is_chance and (bool(wait.pile) or bool(ruleset.dice[action.move].cards))


def _as_a_move(ruleset: Ruleset, moment: ShownMoment) -> int:
    """A rule that only lets a player move is best shown by a move that nothing else follows."""
    return 2 if any(event.rule in ruleset.rules for event in moment.report.events) else 3


def _offers(ruleset: Ruleset, rule: str, moment: ShownMoment) -> bool:
    moves = moves_offered(ruleset, ruleset.rules[rule])
    return moment.action is not None and moment.action.move in moves
