"""How much work `validate` may do, and how the hunts share theirs."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from rulelang.interpreter.compiler.ir.statements import Detail, Function, walk, with_callees
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.directions import Setup
from rulelang.interpreter.studies.hunting.ground import climbing

MILLION = 10**6
COSTLY_ACTION = 3 * MILLION // 2
"""With more work than this for each action, few are played, and one in Python is slow."""
_OTHER_STATEMENTS = 500
"""What a hunt compiles beside its climbs."""
_HUGE = 20_000
"""Statements."""


@frozen
class Budget:
    """In the meter's units, of which native code does some six thousand million a second."""

    playing: int
    """For each number of players."""
    hunting: int
    """For all the setups together, and for compiling them. A search for leaks takes a quarter."""
    shortening: int
    each_statement: int
    """What compiling one counts as."""
    most_setups: int


BUDGETS = {
    True: Budget(2_500 * MILLION, 55_000 * MILLION, 6_000 * MILLION, MILLION, 24),
    False: Budget(24 * MILLION, 150 * MILLION, 30 * MILLION, 4_000, 8),
}
"""By whether the back end is native."""


def budget_for(game: Game) -> Budget:
    return BUDGETS[game.engine.bulk_is_native]


def economical(game: Game) -> Game:
    """To optimise the code of a huge game would take longer than all its play."""
    is_huge = _statements(state_machine(game.unit).advance) > _HUGE
    return game.on(game.engine.backend, hasty=True) if is_huge else game


def for_single_steps(game: Game, is_costly: bool) -> Game:
    """They are played in Python, unless that takes too long."""
    return game.on("native") if is_costly and game.engine.bulk_is_native else game


def _statements(root: Function) -> int:
    functions = with_callees([root], Detail.RULES)
    return sum(1 for function in functions for _ in walk(function.body, Detail.RULES))


class HuntingBudget:
    """`game` is one that will be hunted. All are taken to compile in about the same time."""

    def __init__(self, game: Game) -> None:
        budget = budget_for(game)
        statements = _statements(climbing(game.unit)[1].function) + _OTHER_STATEMENTS
        self._compiling = statements * budget.each_statement
        self._whole = budget.hunting * (3 if game.ruleset.secrets else 4) // 4
        self.room = min(self._whole * 3 // 5 // self._compiling, budget.most_setups)
        """For setups."""

    def shares(self, hunts: Sequence[Setup]) -> list[int]:
        """The options that most people play with get at least half."""
        work = max(self._whole - self._compiling * len(set(hunts)), self._whole // 4)
        varied = Counter(bool(setup.varied) for setup in hunts)
        if varied[True] < varied[False]:
            return [work // len(hunts)] * len(hunts)
        return [work // 2 // varied[bool(setup.varied)] for setup in hunts]
