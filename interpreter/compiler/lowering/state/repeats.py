"""Which `let`s, `do`s, rules and moves would be written out so often that a call is cheaper.

Sizes are in nodes of the model. They are read off the ruleset alone, so the choice does not depend
on which function is lowered first.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model import expressions as e
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import Expression
from rulelang.model.parts import Part
from rulelang.model.ruleset import BlockClause, CarryClause, Move, OnClause, RequireClause
from rulelang.model.traversal import blocks, operands, subexpressions, substatements

Clauses = tuple[BlockClause | OnClause, ...]
Parts = tuple[tuple[Clauses, bool], ...]
"""Some clauses, cut into stretches, and whether each is called."""

_WASTE = 1_000
"""The nodes that the further copies of one thing may add up to."""
_SMALL = 30
"""So few nodes cost little more than their call, in any number of copies."""
_LONG = 1_000
"""LLVM's time grows faster than a function does, so a longer stretch of rules is cut up."""
_CALL, _STATEMENT, _MOVE = 5, 5, 50


@memoised
def repeats(context: Context) -> "Repeats":
    return Repeats(context)


class Repeats:
    def __init__(self, context: Context) -> None:
        ruleset, self._switches = context.ruleset, context.switches
        self._ruleset, self._effects = ruleset, context.effects
        self._is_crowded = context.is_crowded
        self._order = {name: number for number, name in enumerate(ruleset.rules)}
        self._uses = Counter(self._each_use())
        self._sizes: dict[object, int] = {}
        self.parts = cache(self._parts)
        self._clause_size, self._copies = cache(self._of_clause), cache(self._copies_of)
        self.expressions: set[Expression] = set()
        self.lists: set[Expression] = set()
        """The single values that are called, and the lists that are if that proves safe."""
        for let in ruleset.lets.values() if self._switches.shared_lets else ():
            self._of_let(let)
        chosen = [x.items for x in context.effects.statements if isinstance(x, s.ChooseStmt)]
        for move in ruleset.moves.values():
            chosen += (*dict(move.choices).values(), *move.steps)
        numbers = subexpressions(x for x in chosen if x.type.innermost == types.NUMBER)
        self.needs_exact_numbers = any(isinstance(x, e.LetCall | e.Local) for x in numbers)
        """Whether the range of a `let` or a local may decide how many actions there can be."""
        self.passages: dict[s.Stmt, s.Stmts] = {}
        """By their first statement. A `do` that waits is written once for each rule, so what lies
        between its pauses is called."""
        for name in ruleset.procedures if self._switches.shared_procedures else ():
            if self._effects.procedure_may_wait(name):
                self._find_passages(ruleset.procedures[name].body, self._uses["do", name])

    def calls_procedure(self, name: str) -> bool:
        size = self._of_block(self._ruleset.procedures[name].body)
        return self._switches.shared_procedures and self._pays(size, self._uses["do", name])

    def calls_move(self, move: Move) -> bool:
        """Of one that can wait. The others are always called."""
        is_repeated = self._pays(self._of_move(move), self._uses["play", move.name])
        return self._is_crowded or (self._switches.shared_moves and is_repeated)

    def calls_offer(self, names: tuple[str, ...]) -> bool:
        """Of the choice between the moves of one `play`."""
        size = self._of_offer(names)
        return self._switches.shared_moves and self._pays(size, self._uses["offer", names])

    def inner_parts(self, clauses: Clauses) -> Parts:
        """Within the function of a stretch. Moves with nearly the same rules share its halves."""
        is_short = self._size(clauses) <= _LONG // 4 and not self._switches.always_calling
        return ((clauses, False),) if is_short else self._halved(clauses)

    def _find_passages(self, block: s.Stmts, copies: int) -> None:
        def stays(statement: s.Stmt) -> bool:
            return isinstance(statement, s.LetStmt) or self._effects.may_wait((statement,))

        for does_stay, group in groupby(block, stays):
            some = tuple(group)
            if does_stay:
                for inner in (inner for statement in some for inner in blocks(statement)):
                    self._find_passages(inner, copies)
            elif self._pays(self._of_block(some), copies):
                self.passages[some[0]] = some

    def _parts(self, clauses: Clauses) -> Parts:
        if not clauses or not self._switches.shared_rules:
            return ((clauses, False),)
        size, copies = self._size(clauses), list(map(self._copies, clauses))
        if size > _LONG or self._pays(size, min(copies)):
            return ((clauses, True),)
        return self._halved(clauses) if self._pays(size, max(copies)) else ((clauses, False),)

    def _halved(self, clauses: Clauses) -> Parts:
        """The cut goes by the rules' own numbers, so it is the same whichever others are there."""
        first, last = sorted(self._order[clauses[end].rule] for end in (0, -1))
        shift = max((first ^ last).bit_length() - 1, 0)
        cut = bisect_left(clauses, last >> shift << shift, key=lambda c: self._order[c.rule])
        if not 0 < cut < len(clauses):
            return ((clauses, False),)
        return self.parts(clauses[:cut]) + self.parts(clauses[cut:])

    def _pays(self, size: int, copies: int) -> bool:
        return self._switches.always_calling or (size > _SMALL and size * (copies - 1) > _WASTE)

    def _copies_of(self, clause: BlockClause | OnClause) -> int:
        return len(clause.moves) or self._uses[clause.trigger]

    def _each_use(self) -> Iterator[object]:
        ruleset = self._ruleset
        roots = [ruleset.hint, *(let.value for let in ruleset.lets.values())]
        roots += (var.initial for var in ruleset.vars.values())
        roots += (x for invariant in ruleset.invariants.values() for x in invariant.conditions)
        roots += (x for move in ruleset.moves.values() for x in move.expressions)
        roots += (clause.condition for clause in ruleset.clauses)
        roots += (c.value for c in ruleset.clauses if isinstance(c, CarryClause | RequireClause))
        offers: Counter[tuple[str, ...]] = Counter()
        for statement in self._effects.statements:
            roots += operands(statement)
            yield _trigger(statement)
            if isinstance(statement, s.DoStmt):
                yield "do", statement.procedure
            elif isinstance(statement, s.PlayStmt):
                offers[statement.moves] += 1
        for names, count in offers.items():
            yield from [("offer", names)] * count
            yield from [("play", move.name) for move in ruleset.offered(names)] * count
        for node in subexpressions(roots):
            if isinstance(node, e.LetCall | e.Can):
                yield node.let if isinstance(node, e.LetCall) else ("offer", (node.move,))

    def _of_let(self, let: e.Let) -> int:
        """A list may have to be worked out lazily, in its use. So large parts of it are called."""
        if let not in self._sizes:
            value, is_wanted = let.value, self._switches.shared_lets and not let.in_prelude
            size = self._of_value(value, is_repeated=is_wanted and bool(value.type.depth))
            if is_wanted and self._pays(size, self._uses[let]):
                if not value.type.depth:
                    self.expressions.add(value)
                    size = _CALL
                elif value.type.depth == 1 and Part.LEGALITY not in dependencies(value).reads:
                    self.lists.add(value)
            self._sizes[let] = size
        return self._sizes[let]

    def _of_value(self, root: Expression, *, is_repeated: bool = False) -> int:
        sizes: dict[Expression, int] = {}
        for node in reversed(list(subexpressions([root]))):
            size = 1 + sum(sizes[operand] for operand in operands(node))
            size += self._of_let(node.let) if isinstance(node, e.LetCall) else 0
            if is_repeated and size > _WASTE and not node.type.depth:
                self.expressions.add(node)
                size = _CALL
            sizes[node] = size
        return sizes[root]

    def _of_block(self, block: s.Stmts) -> int:
        if block not in self._sizes:
            self._sizes[block] = 0  # A roll does not set off the rule that it is in.
            self._sizes[block] = sum(map(self._of_statement, substatements(block)))
        return self._sizes[block]

    def _of_statement(self, statement: s.Stmt) -> int:
        size = _STATEMENT + sum(map(self._of_value, operands(statement)))
        if isinstance(statement, s.DoStmt):
            name, body = statement.procedure, self._ruleset.procedures[statement.procedure].body
            size += 0 if self.calls_procedure(name) else self._of_block(body)
        elif isinstance(statement, s.PlayStmt):
            size += 0 if self.calls_offer(statement.moves) else self._of_offer(statement.moves)
        trigger = _trigger(statement)
        return size + (self._of_rules(trigger) if trigger else 0)

    def _of_offer(self, names: tuple[str, ...]) -> int:
        if names not in self._sizes:
            moves = self._ruleset.offered(names)
            waiting = filter(self._effects.move_may_wait, moves)
            written = sum(self._of_move(move) for move in waiting if not self.calls_move(move))
            self._sizes[names] = _CALL * len(moves) + written
        return self._sizes[names]

    def _of_move(self, move: Move) -> int:
        if move.name not in self._sizes:
            triggers = Trigger.PASSING, Trigger.LANDING, After(move.name)
            rules = sum(self._of_rules(trigger, move.name) for trigger in triggers)
            self._sizes[move.name] = _MOVE + self._of_block(move.effect) + rules
        return self._sizes[move.name]

    def _of_rules(self, trigger: Trigger | After, move: str = "") -> int:
        parts = self.parts(tuple(self._ruleset.handlers(trigger, move)))
        return sum(_CALL if is_called else self._size(part) for part, is_called in parts)

    def _size(self, clauses: Iterable[BlockClause | OnClause]) -> int:
        return sum(map(self._clause_size, clauses))

    def _of_clause(self, clause: BlockClause | OnClause) -> int:
        size = _STATEMENT + (self._of_value(clause.condition) if clause.condition else 0)
        return size + (self._of_block(clause.body) if isinstance(clause, OnClause) else 0)


def _trigger(statement: s.Stmt) -> Trigger | After | None:
    if isinstance(statement, s.DoStmt):
        return After(statement.procedure)
    return After(statement.die) if isinstance(statement, s.RollStmt) else statement.about.sets_off
