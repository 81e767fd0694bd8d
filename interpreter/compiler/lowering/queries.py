"""Functions that only look at a position: the hint, invariants and expectations."""

from attrs import evolve

from rulelang.checking.terms import ME, Term
from rulelang.interpreter.compiler.ir.expressions import between
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering import values
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.scope import Scope, new_scope, with_budget


@once
def question(program: Program, term: Term, name: str) -> Function:
    """Takes the player who is `me`, and gives the value."""
    scope = _asking(program, name)
    scope.code.give(values.present(with_budget(scope), term))
    return scope.code.function()


@once
def hint(program: Program) -> Function:
    """Takes the player. Without a `hint`, every position scores 0."""
    if program.ruleset.hint:
        return question(program, program.ruleset.hint, "hint")
    return _asking(program, "hint").code.function()


@once
def broken_invariant(program: Program) -> Function:
    """Gives the number of the first condition of an `always` that is false, from 1, or 0."""
    scope = new_scope(program).bind({ME: program.slots.actor})
    for number, (name, condition) in enumerate(conditions(program), 1):
        holds = values.value(with_budget(evolve(scope, rule=name)), condition)
        with scope.code.when(holds.eq(0)):
            scope.code.give(number)
    return scope.code.function()


def conditions(program: Program) -> list[tuple[str, Term]]:
    invariants = program.ruleset.invariants.values()
    return [(invariant.name, term) for invariant in invariants for term in invariant.conditions]


def _asking(program: Program, name: str) -> Scope:
    scope = evolve(new_scope(program), rule=name)
    return scope.bind({ME: scope.code.parameter(between(1, program.players))})
