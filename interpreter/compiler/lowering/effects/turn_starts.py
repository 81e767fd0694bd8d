"""Lets a greedy bot stop at the end of the turn, if the start of the next cannot change its score.

What is spared is mostly the search for an action of the next player.
"""

from collections.abc import Iterator

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import statements as s
from rulelang.model.events import After, Trigger
from rulelang.model.parts import Field, Part, Per
from rulelang.model.ruleset import Ruleset
from rulelang.model.traversal import substatements

LAST_TURN = -(2**40)
"""If the count of turns is set to this, `advance` begins no other after it."""
_HARMLESS = (
    s.LetStmt | s.IfStmt | s.ForStmt | s.WhileStmt | s.AsStmt | s.DoStmt | s.SayStmt | s.EndTurnStmt
    | s.RollStmt | s.PlayStmt | s.ChooseStmt | s.MayStmt
)  # fmt: skip
"""Until the game next waits, these change nothing but the dice."""
_OF_THE_TURN = frozenset({Part.DICE, Part.LEGALITY, Part.NEXT_TURN, Part.SKIPS})


@memoised
def can_be_spared(unit: Unit) -> bool:
    ruleset, switches = unit.ruleset, unit.switches
    if not switches.short_looks or switches.instrumented or ruleset.secrets or unit.config.examples:
        return False
    reads = dependencies(ruleset.hint).reads if ruleset.hint else frozenset()
    if reads & _OF_THE_TURN or any(isinstance(x, Field) and x.per is Per.TURN for x in reads):
        return False
    return all(
        isinstance(each, _HARMLESS)
        or (isinstance(each, s.AssignStmt) and each.target.field not in reads)
        for each in _of_a_turn(ruleset)
    )


def _of_a_turn(ruleset: Ruleset) -> Iterator[s.Stmt]:
    """Apart from those that only an action or a roll sets off."""
    clauses = (*ruleset.handlers(Trigger.TURN), *ruleset.handlers(Trigger.TURN_END))
    blocks, done = [clause.body for clause in clauses], set()
    while blocks:
        for statement in substatements(blocks.pop()):
            yield statement
            if isinstance(statement, s.DoStmt) and (name := statement.procedure) not in done:
                done.add(name)
                blocks.append(ruleset.procedures[name].body)
                blocks += (clause.body for clause in ruleset.handlers(After(name)))
