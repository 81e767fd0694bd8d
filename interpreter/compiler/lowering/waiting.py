"""Which effects may wait for an action. What is in use around those must be saved."""

from collections.abc import Sequence

from rulelang.checking.terms import Step, every_step
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.model.ruleset import Move


def may_pause(program: Program, steps: Sequence[Step]) -> bool:
    return any(
        step.op in ("roll", "play")
        or (step.op in ("push", "collect") and event_may_pause(program, step.op, ""))
        or (step.op == "do" and _procedure_may_pause(program, step.name))
        for step in every_step(steps)
    )


def move_may_pause(program: Program, move: Move) -> bool:
    events = ("passing", "landing", f"after {move.name}")
    return may_pause(program, move.effect) or any(
        event_may_pause(program, e, move.name) for e in events
    )


@once
def event_may_pause(program: Program, event: str, move: str) -> bool:
    return any(may_pause(program, c.body) for c in program.ruleset.clauses("on", event, move))


@once
def _procedure_may_pause(program: Program, name: str) -> bool:
    body = program.ruleset.procedures[name].body
    return may_pause(program, body) or event_may_pause(program, f"after {name}", "")
