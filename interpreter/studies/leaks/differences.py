"""What a seat can see to differ between twins, and which line of the ruleset is to blame."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from attrs import frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Span, shortened
from rulelang.interpreter.runtime import components, refusals
from rulelang.interpreter.runtime.actions import Action, Refusal, decision
from rulelang.interpreter.runtime.components import Figure
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import Piece, value_text
from rulelang.model.events import Trigger
from rulelang.model.looks import Show
from rulelang.model.ruleset import BlockClause, Move, RequireClause, Rule

CODE = "leak"
_MOST_ASKED = 8
"""So many actions are explained at one position."""
_JUDGED = (
    Trigger.MOVE, Trigger.LEAVING, None, Trigger.PASSING, Trigger.LANDING, Trigger.AFTERWARDS,
)  # fmt: skip
"""In the order in which they refuse an action. None stands for the move's own lines."""
_RULE_HINT = (
    "A player could learn the secret by trying. `reveal` it to them first, or allow the action "
    "and let a rule with `on` say what comes of it."
)
_OFFER_HINT = (
    "A player could learn the secret from what is offered. `reveal` it to them first, or offer "
    "the same whatever is hidden, and let the effects say what comes of each choice."
)
_SHOW_HINT = (
    "Everybody sees a `show`. If it is a player's own secret, write `secret show`. Otherwise "
    "`reveal` what it reads, or leave that out."
)
_SECRET_SHOW_HINT = "It may read only what its player knows. `reveal` the rest, or leave it out."


@frozen
class Giveaway:
    problem: Diagnostic
    seen: tuple[str, str]
    """What the seat gets in each game, as a sentence."""


@frozen
class _Culprit:
    order: tuple[int, int]
    words: str
    span: Span
    hint: str


def differences(seat: str | None, first: State, second: State) -> Iterator[Giveaway]:
    """It compares only what the seat is really given, so each is a leak if the logs are equal."""
    with suppress(RulesetError):
        yield from _of_figures(seat, first, second)
        if first.player == seat and first.actions() and not first.is_chance:
            if first.actions() != second.actions():
                yield from _of_actions(first, second)
            else:
                yield from _of_refusals(first, second)


def _of_actions(first: State, second: State) -> Iterator[Giveaway]:
    for allows, refuses in ((first, second), (second, first)):
        lacking = (action for action in allows.actions() if action not in refuses.numbers())
        for action in islice(lacking, _MOST_ASKED):
            refusal = refuses.explain(action)
            assert refusal
            culprit = _culprit(refuses, action.move, refusal)
            what = f"whether {first.player} may play `{action}`"
            seen = _verdict(action, None), _verdict(action, refusal)
            yield Giveaway(
                _problem(culprit, what, first.player), seen if allows is first else seen[::-1]
            )


def _of_refusals(first: State, second: State) -> Iterator[Giveaway]:
    ours, theirs = _refusable(first), _refusable(second)
    odd = [*(found for found in ours if found not in theirs), *(f for f in theirs if f not in ours)]
    for move, text in islice(dict.fromkeys(found[:2] for found in odd), _MOST_ASKED):
        one, other = first.explain(text), second.explain(text)
        if one and other and one != other:
            culprits = _culprit(first, move, one), _culprit(second, move, other)
            blamed, rest = sorted(culprits, key=lambda culprit: culprit.order)
            what = f"why {first.player} may not play `{text}`"
            label = Label(rest.span, "In the other game, this refuses it.")
            labels = (label,) if rest.span != blamed.span else ()
            seen = _verdict(text, one), _verdict(text, other)
            yield Giveaway(_problem(blamed, what, first.player, labels), seen)


def _refusable(state: State) -> dict[tuple[str, str, object], None]:
    """A move, a text to try, and what the rules found of it. Whole actions come first."""
    engine, wait = state.game.engine, state.game.stepper.wait(state.cells)
    assert wait
    found: list[tuple[Action, object]] = [
        (decision(engine.unit, number), rule)
        for number, rule in refusals.refused_ahead(engine, state.cells, wait)
    ]
    for move in wait.moves:
        traced = refusals.findings(engine, state.cells, move)
        found += [(each.action, (each.finding, each.numbers)) for each in traced]
    found.sort(key=lambda each: (each[0].tile is None, -len(str(each[0])), str(each[0])))
    return dict.fromkeys((action.move, str(action), why) for action, why in found)


def _verdict(action: Action | str, refusal: Refusal | None) -> str:
    return f"`{action}` is refused: {refusal.sentence}" if refusal else f"`{action}` is legal."


def _culprit(state: State, move: str, refusal: Refusal) -> _Culprit:
    ruleset, wait = state.game.ruleset, state.game.stepper.wait(state.cells)
    rule = ruleset.rules.get(refusal.rule)
    if rule and rule.sentence == refusal.sentence:
        return _rule(rule, move, list(ruleset.rules).index(rule.name))
    if wait and wait.asking:
        return _offer("choice", wait.asking.layout.move)
    return _offer("move", ruleset.moves[move])


def _rule(rule: Rule, move: str, place: int) -> _Culprit:
    blocks = [c for c in rule.clauses if isinstance(c, BlockClause) and move in c.moves]
    spans = [clause.condition.span if clause.condition else clause.span for clause in blocks]
    spans += [clause.span for clause in rule.clauses if isinstance(clause, RequireClause)]
    stage = min((_JUDGED.index(clause.trigger) for clause in blocks), default=len(_JUDGED))
    span = spans[0] if len(spans) == 1 else rule.span
    return _Culprit((stage, place), f"The rule `{rule.name}`", span, _RULE_HINT)


def _offer(noun: str, move: Move) -> _Culprit:
    lines = [line.span for line in move.expressions if dependencies(line).reads]
    span = lines[0] if len(lines) == 1 else move.span
    return _Culprit((_JUDGED.index(None), 0), f"The {noun} `{move.name}`", span, _OFFER_HINT)


def _problem(
    culprit: _Culprit, what: str, seat: str | None, labels: tuple[Label, ...] = ()
) -> Diagnostic:
    message = f"{culprit.words} leaks: {what} depends on what {seat or 'an onlooker'} cannot know."
    return Diagnostic(CODE, message, culprit.span, culprit.hint, labels)


def _of_figures(seat: str | None, first: State, second: State) -> Iterator[Giveaway]:
    ours, theirs = (components.figures(state.seen_by(seat)) for state in (first, second))
    for show in first.game.ruleset.shows if ours != theirs else ():
        one, other = _by_subject(show, ours), _by_subject(show, theirs)
        for subject in [s for s in one | other if one.get(s) != other.get(s)][:1]:
            hint = _SECRET_SHOW_HINT if show.secret else _SHOW_HINT
            words = f'The `show` of "{shortened(show.label)}"'
            name = f'"{shortened(show.label)}"' + f" of {subject}" * bool(subject)
            seen = _shown(name, one.get(subject)), _shown(name, other.get(subject))
            yield Giveaway(
                _problem(_Culprit((0, 0), words, show.span, hint), "its figure", seat), seen
            )


def _by_subject(show: Show, figures: tuple[Figure, ...]) -> dict[str | None, object]:
    return {f.subject: f.value for f in figures if (f.label, f.per) == (show.label, show.per)}


def _shown(name: str, value: object) -> str:
    return f"{name} is not shown." if value is None else f"{name} is shown as {_text(value)}."


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, Piece):
        return "/".join(map(str, value.face.values())) or value.kind or "?"
    return value_text(value)
