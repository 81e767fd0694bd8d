"""The actions from which one is drawn. They are counted through the sets, and then the list."""

from collections.abc import Sequence

from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.bits import WORD, WordTable
from rulelang.interpreter.compiler.ir.expressions import Expr, between, const, select
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.optimising.sets.moves import ActionSets

_COUNTS = between(0, 2**30)


class Urn:
    """Making one writes the code that fills it. The action list means nothing afterwards."""

    def __init__(self, scope: Scope, by_sets: Sequence[ActionSets], listed: Sequence[str]) -> None:
        self._scope, self._by_sets, code = scope, by_sets, scope.code
        words: list[Expr] = []
        self._firsts: list[int] = []
        self._lanes: list[int] = []
        self._ends: list[int] = []
        """By word, what it stands for, and by move, where its words end."""
        for move in by_sets:
            for tiles, first in move.sets:
                for n, word in enumerate(tiles.algebra.words(tiles)):
                    if word != const(0):
                        words.append(word)
                        self._firsts.append(first)
                        self._lanes.append(n * WORD)
            self._ends.append(len(words))
        self._words = scope.work.region(len(words))
        self._before = scope.work.region(len(words), _COUNTS)
        self._in_sets = code.variable(0, _COUNTS)
        for n, word in enumerate(words):
            code.set(self._words[n], word)
            code.set(self._before[n], self._in_sets)
            code.increase(self._in_sets, bits.ones(word))
        self._list = action_list(scope.unit) if listed else None
        self.size = code.variable(self._in_sets, _COUNTS)
        if self._list:
            offers.list_untried(scope, listed)
            code.increase(self.size, self._list.count)
        self._number, self._place = code.register(_COUNTS), code.variable(0, between(0, WORD - 1))
        self._word = code.variable(0, between(0, len(words) - 1))

    def pick(self, number: Expr) -> Expr:
        """The action with so many before it."""
        code, action = self._scope.code, self._scope.code.register()
        code.set(self._number, number)

        def from_list() -> None:
            index = self._number - self._in_sets
            code.set(action, self._list.actions[index] if self._list else 0)

        code.if_else(self._is_in_sets, lambda: code.set(action, self._from_sets()), from_list)
        return action

    def strike_out(self) -> None:
        """The one that was picked last."""
        code, word = self._scope.code, self._word

        def from_sets() -> None:
            code.set(self._words[word], bits.xor(self._words[word], bits.up(1, self._place)))
            with code.count(word + 1, len(self._firsts)) as later:
                code.increase(self._before[later], -1)
            code.increase(self._in_sets, -1)

        def from_list() -> None:
            if self._list:
                actions, last = self._list.actions, self.size - self._in_sets
                code.set(actions[self._number - self._in_sets], actions[last])

        code.increase(self.size, -1)
        code.if_else(self._is_in_sets, from_sets, from_list)

    @property
    def _is_in_sets(self) -> Expr:
        if self._firsts and self._list:
            return self._number < self._in_sets
        return const(bool(self._firsts))

    def _from_sets(self) -> Expr:
        scope, word, number = self._scope, self._word, self._number
        code, tables = scope.code, scope.unit.module.tables
        code.set(word, 0)
        for n in range(1, len(self._firsts)):
            code.increase(word, self._before[n] <= number)
        code.set(self._place, bits.nth(self._words[word], number - self._before[word]))
        lane = code.hold(
            (tables.add(self._lanes)[word] + self._place).narrowed(0, scope.unit.tiles - 1)
        )
        first, action = code.hold(WordTable.of(tables, self._firsts)[word]), code.variable(0)
        for move, end in reversed(list(zip(self._by_sets, self._ends, strict=True))):
            code.set(action, select(word < end, move.action(scope, first, lane), action))
        return action
