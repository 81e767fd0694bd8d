"""Runs an `example` on the reference."""

from reference.naive.moves import Candidate
from reference.naive.referee import Referee
from reference.naive.scopes import error
from reference.stories import broken_invariant

from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.patterns import read_pattern
from rulelang.model.ruleset import ExpectLine, PlayLine, RefuseLine
from rulelang.model.statements import ChooseStmt, DealStmt, MayStmt
from rulelang.model.traversal import substatements


def run_example(ruleset, example, budget, kind=Referee):
    """Raises what the engine must report."""
    players = example.players or ruleset.player_counts[0]
    plain = example.options and kind(ruleset, players)
    options = {name: plain.value(value, {}) for name, value in example.options.items()}
    referee = kind(ruleset, players, options, example.given, budget)
    for line in example.script:
        _pass_deals(referee, "" if example.given else getattr(line, "action", ""))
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
    _pass_deals(referee, "")


def _pass_deals(referee, coming):
    """Those of the setup take their first outcome, unless the line that is coming answers them."""
    while referee.in_setup and referee.wait and isinstance(referee.wait.about, DealStmt):
        first = next(iter(referee.offer.actions))
        if first.partition("=")[0] == coming.partition("=")[0].strip():
            return
        referee.apply(first)


def _pattern(referee, text):
    """How a short form is read is no rule of a game, so here the engine's way serves."""
    return read_pattern(text, _names(referee))


def _names(referee):
    """Those that an action can begin with."""
    ruleset = referee.ruleset
    questions = [s.name for s in ruleset.statements() if _asks(s)]
    return {*ruleset.moves, *ruleset.dice, *questions}


def _legal(referee, text):
    actions = referee.offer.actions if referee.offer else {}
    if text in actions:
        return [text]
    pattern = _pattern(referee, text)
    return [full for full in actions if pattern.matches(_action(referee, actions[full], full))]


def _action(referee, found, text=""):
    if not isinstance(found, Candidate):
        name, value = text.split("=")
        return Action(text, name, choices=((name, value),), lists={name} if "," in value else ())
    origin, tile, choices = referee.parts_of(found)
    move, text = found.move, referee.text_of(found)
    return Action(text, move.name, origin, tile, tuple(choices.items()), lists=move.subsets)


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
    for full, rule in referee.offer.foreseen.items() if referee.offer else ():
        if " " not in full and "=" in full and pattern.matches(_action(referee, None, full)):
            rules.add(rule)
    asking = (
        c for c in referee.ruleset.clauses if any(map(_asks, substatements(getattr(c, "body", ()))))
    )
    return rules or {*_names(referee), *(clause.rule for clause in asking)}


def _asks(statement):
    return isinstance(statement, MayStmt | ChooseStmt)
