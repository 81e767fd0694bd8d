"""Runs an `example` on the reference."""

from reference.naive.moves import action_text
from reference.naive.referee import Referee
from reference.naive.scopes import error
from reference.stories import broken_invariant

from rulelang.interpreter.runtime.actions import Action, read_pattern
from rulelang.model.ruleset import ExpectLine, PlayLine, RefuseLine


def run_example(ruleset, example, budget):
    """Raises what the engine must report."""
    players = example.players or ruleset.player_counts[0]
    plain = example.options and Referee(ruleset, players)
    options = {name: plain.value(value, {}) for name, value in example.options.items()}
    referee = Referee(ruleset, players, options, example.given, budget)
    for line in example.script:
        match line:
            case PlayLine() if len(meant := _legal(referee, line.action)) == 1:
                referee.apply(*meant)
                if referee.offer and broken_invariant(referee):
                    raise error("example-failed", line.span)
            case RefuseLine() if line.rule in _refusers(referee, line.action):
                pass
            case ExpectLine() if not referee.ask(line.condition):
                raise error("example-failed", line.condition.span)
            case PlayLine() | RefuseLine():
                raise error("example-failed", line.span)


def _pattern(referee, text):
    """How a short form is read is no rule of a game, so here the engine's way serves."""
    return read_pattern(text, (*referee.ruleset.moves, *referee.ruleset.dice))


def _legal(referee, text):
    actions = referee.offer.actions if referee.offer else {}
    if text in actions:
        return [text]
    pattern = _pattern(referee, text)
    if referee.offer and referee.offer.odds:
        rolls = {full: tuple(full.split("=")) for full in actions}
        return [
            t for t, roll in rolls.items() if pattern.matches(Action(t, roll[0], choices=(roll,)))
        ]
    return [full for full, found in actions.items() if pattern.matches(_action(referee, found))]


def _action(referee, found):
    origin, tile, choices = referee.parts_of(found)
    text = action_text(found.move, origin, tile, choices)
    return Action(text, found.move.name, origin, tile, tuple(choices.items()))


def _refusers(referee, text):
    """The rules that refuse something that the text may mean, or else its move or die."""
    if len(_legal(referee, text)) == 1:
        return set()
    pattern, rules = _pattern(referee, text), set()
    for found in referee.offer.refused if referee.offer else ():
        action = _action(referee, found)
        begins = (
            pattern.move in ("", action.move)
            and (not action.origin or pattern.origin in ("", action.origin))
            and all(action.choices.get(name, value) == value for name, value in pattern.choices)
        )
        if pattern.matches(action) if action.tile else begins:
            rules.add(found.refused_by)
    return rules or {*referee.ruleset.moves, *referee.ruleset.dice}
