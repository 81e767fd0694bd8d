"""Runs the examples of a ruleset."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from attrs import define, evolve, field

from rulelang.diagnostics import Diagnostic, Label, RulesetError, error
from rulelang.interpreter.compiler.driver import compile_unit
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.actions import Action, IllegalAction
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Reader
from rulelang.interpreter.runtime.stepper import Report
from rulelang.model import types
from rulelang.model.expressions import Constant, Equal, Expression, Logic, NoneValue, Not, Ordering
from rulelang.model.ruleset import Example, ExpectLine, PlayLine, RefuseLine, Ruleset
from rulelang.model.traversal import operands

_MOST_DEALS = 2_000


@define
class ExampleStep:
    """One `play` or `refuse` of an example, as a rulebook might draw it."""

    before: State
    text: str
    refused_by: str = ""
    action: Action | None = None
    after: State | None = None
    report: Report | None = None


@define
class Trial:
    example: Example
    steps: list[ExampleStep] = field(factory=list)
    fired: set[str] = field(factory=set)
    """The rules that fired and the moves that were legal."""
    state: State | None = None
    problem: Diagnostic | None = None


def run_examples(
    ruleset: Ruleset, examples: Sequence[Example], backend: str = "python"
) -> Iterator[Trial]:
    """Examples with the same players and options share one compiled game."""
    games: dict[object, Game] = {}
    for number, example in enumerate(examples, 1):
        trial = Trial(example)
        try:
            options = _options(ruleset, example)
            key = (example.players, *sorted(options.items()))
            if key not in games:
                games[key] = Game(ruleset, example.players, options, backend, examples)
            _run(trial, games[key], number)
        except RulesetError as failure:
            trial.problem = _in_example(ruleset, example, failure.diagnostics[0])
        yield trial


def _in_example(ruleset: Ruleset, example: Example, problem: Diagnostic) -> Diagnostic:
    if problem.span is None:
        return evolve(problem, span=example.span)
    named = re.findall(r"\w+", problem.span.text)
    for seats in ruleset.player_counts:
        colour = ruleset.colours[seats - 1]
        if seats > (example.players or ruleset.player_counts[0]) and colour in named:
            hint = f"Nobody plays {colour} in this example. Begin it with `players {seats}`."
            problem = evolve(problem, hint=hint)
    if problem.code == "example-failed":
        return problem
    return evolve(problem, labels=(*problem.labels, Label(example.span, "in this example")))


def _options(ruleset: Ruleset, example: Example) -> dict[str, str]:
    if not example.options:
        return {}
    unit = compile_unit(ruleset, example.players, {})
    return {n: unit.config.text(t.type, unit.constant(t)) for n, t in example.options.items()}


def _run(trial: Trial, game: Game, number: int) -> None:
    cells = list(game.stepper.initial)
    cells[address(game.unit.slots.example)] = number
    first, report = game.stepper.narrate(tuple(cells), 0)
    state = _arrive(trial, State(game, first), report)
    for line in trial.example.script:
        state = _past_deals(trial, state, "" if isinstance(line, ExpectLine) else line.action)
        match line:
            case PlayLine():
                state = _play(trial, state, line)
            case RefuseLine():
                _refuse(trial, state, line)
            case ExpectLine(condition=claim):
                if not game.stepper.ask(state.cells, claim, ""):
                    hint = _values(state, claim)
                    raise error("example-failed", "This is not true here.", claim.span, hint)
            case _:
                assert_never(line)
    _past_deals(trial, state, "")


def _past_deals(trial: Trial, state: State, coming: str) -> State:
    """A deal of the setup takes its first outcome, unless the line that is coming answers it.

    After a `given`, the lines are about the first turn, and so answer none.
    """
    game, example = state.game, trial.example
    answered = "" if example.given else coming.partition("=")[0].strip()
    for _ in range(_MOST_DEALS + 1):
        awaited, in_setup = components.awaited(state), state.cells[address(game.unit.slots.example)]
        if not (in_setup and awaited and awaited.pile) or awaited.die == answered:
            return state if state is trial.state else _arrive(trial, state, Report((), (), 0))
        cells, report = game.stepper.narrate(state.cells, game.stepper.roll(state.cells, 0))
        state = State(game, cells)
        trial.fired.update(report.fired)
    message = f"The setup has not ended after {_MOST_DEALS:,} deals that took their first outcome."
    raise error("example-failed", message, example.span, "Answer its deals with `play` lines.")


def _arrive(trial: Trial, state: State, report: Report) -> State:
    trial.state = state
    trial.fired.update(report.fired, (action.move for action in state.actions()))
    return state


def _play(trial: Trial, state: State, line: PlayLine) -> State:
    try:
        action = state.resolve(line.action)
    except IllegalAction as illegal:
        refusal = illegal.refusal
        by = f" by `{refusal.rule}`" if refusal.rule in state.game.ruleset.rules else ""
        message = f"`{line.action}` is refused{by}: {refusal.sentence}"
        raise error("example-failed", message, line.span, _waiting(state)) from None
    after, report = state.step(action)
    trial.steps.append(ExampleStep(state, str(action), "", action, after, report))
    _arrive(trial, after, report)
    if after.actions() and (broken := after.game.stepper.broken_invariant(after.cells)):
        name, condition = broken
        sentence = after.game.ruleset.invariants[name].sentence
        message = f"After `{action}`, the invariant `{name}` is broken: {sentence}"
        labels = (Label(condition.span, "this is false"),)
        raise RulesetError(Diagnostic("example-failed", message, line.span, "", labels))
    return after


def _refuse(trial: Trial, state: State, line: RefuseLine) -> None:
    text, rule = line.action, line.rule
    refusal = state.explain(text)
    if refusal is None:
        raise error("example-failed", f"`{text}` is allowed here.", line.span)
    # While a roll is due, the die refuses every move. No rule is at fault, so the move will do too.
    is_too_soon = (
        state.is_chance and text.split()[:1] == [rule] and rule in state.game.ruleset.moves
    )
    if refusal.rule != rule and not is_too_soon:
        message = f"`{text}` is refused by `{refusal.rule}`, not by `{rule}`: {refusal.sentence}"
        raise error("example-failed", message, line.span, _waiting(state))
    trial.steps.append(ExampleStep(state, text, rule))
    trial.fired.add(rule)


def _waiting(state: State) -> str:
    actions = [f"`{action}`" for action in state.actions()]
    shown = ", ".join(actions[:4]) + (", …" if len(actions) > 4 else "")
    return f"The game waits for {state.player}: {shown}" if actions else ""


def _values(state: State, claim: Expression) -> str:
    """What the sides of a false comparison really are."""
    stepper, reader = state.game.stepper, Reader(state.game.unit, state.cells)
    if isinstance(claim, Logic) and claim.op == "and":
        false = (part for part in claim.operands if not stepper.ask(state.cells, part, ""))
        return _values(state, next(false))
    claim = claim.operand if isinstance(claim, Not) else claim
    facts = []
    for side in operands(claim) if isinstance(claim, Equal | Ordering) else ():
        if not isinstance(side, Constant | NoneValue) and side.type != types.PIECE:
            try:
                value = reader.unit.config.text(side.type, stepper.ask(state.cells, side, ""))
            except RulesetError:
                value = "none"
            facts.append(f"`{side.span.text}` is {value}.")
    return " ".join(facts)
