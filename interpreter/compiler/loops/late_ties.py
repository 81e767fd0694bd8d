"""Gathers the best actions without a branch, since no processor can guess which is better."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, between, greatest, select
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit


class BestActions:
    def __init__(self, unit: Unit, code: Builder, best: Expr) -> None:
        self._code, self._best = code, best
        self._tied = unit.module.work.region(action_list(unit).actions.size)
        self._count = code.variable(0, between(0, self._tied.size))

    def offer(self, action: Expr, worth: Expr) -> None:
        code, best, count = self._code, self._best, self._count
        code.set(count, select(worth > best, 0, count))
        code.set(self._tied[count.narrowed(0, self._tied.size - 1)], action)
        code.increase(count, worth >= best)
        code.set(best, greatest(best, worth))

    @contextmanager
    def each(self) -> Iterator[Expr]:
        with self._code.count(0, self._count) as index:
            yield self._code.hold(self._tied[index])
