"""Bounds what trying sets can cost, and drops all that a failed try has written.

Sets are no part of the rules, so nothing here counts against a limit, or breaks one.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from attrs import Factory, define

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised

FUEL = 60_000
"""For all the questions of a game, and again for all its draws."""


class Unfit(Exception):
    """This cannot be done with sets, or would not pay."""


@define
class Fuel:
    """It is counted in statements, or what takes as long as writing one.

    What is remembered costs as much as it did at first. Which moves are sets decides which action a
    number draws, so that must not depend on what else has been lowered.
    """

    left: int
    unfit: set[Hashable] = Factory(set)
    """The questions that have failed. Without it, each level of nested lists doubles the trials."""

    def burn(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Unfit


@memoised
def _tanks(context: Context) -> list[Fuel]:
    """The game's own, and then that of each trial that is under way."""
    return [Fuel(FUEL)]


def fuel_at_hand(context: Context) -> Fuel:
    return _tanks(context)[-1]


def is_under_way(context: Context) -> bool:
    return len(_tanks(context)) > 1


@contextmanager
def trial(scope: Scope, fuel: Fuel, most: int) -> Iterator[None]:
    """It raises `Unfit` in place of any error, and at more than `most` statements."""
    code, tanks, most = scope.code, _tanks(scope.context), min(most, fuel.left)
    fuel.burn(1)
    registers, size, loops = code.registers, code.size, len(code.loops)
    before = code.hazards, code.ticks, code.copies, code.deepest
    tanks.append(fuel)
    try:
        with scope.context.module.apart(most), code.capture() as written:
            yield
    except (Unfit, RulesetError, RecursionError) as failure:
        code.hazards, code.ticks, code.copies, code.deepest = before
        del code.loops[loops:]
        fuel.left -= 0 if isinstance(failure, Unfit) else most
        raise Unfit from None
    finally:
        tanks.pop()
        code.size = size
        fuel.left -= code.registers - registers
    code.add(*written)
