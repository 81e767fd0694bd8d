"""What the lowering knows at one place in a ruleset."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from attrs import evolve, field, frozen

from rulelang import limits
from rulelang.checking.terms import ME
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    WIDE,
    Expr,
    Memory,
    Operand,
    between,
    check,
    const,
    load,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Table
from rulelang.interpreter.compiler.lowering.program import Failure, Program
from rulelang.interpreter.compiler.lowering.slots import Slots
from rulelang.interpreter.compiler.lowering.stored import Stored, Value
from rulelang.model import types

LAYOUT = "*layout"
"""A local that stands in for the state's layout while a table is worked out."""
BUDGET = load(Memory.WORK, 0, between(0, WIDE))
_WHY_NONE = {
    "piece tile": "A piece in the reserve is on no tile, and `pieces` includes those.",
    "piece owner": "A shared piece is nobody's.",
    "tile top": "The tile is empty.",
    "step": "The step leaves the board or the track.",
    "die": "It has not been rolled or drawn in this turn.",
    "index": "The list does not hold that.",
} | dict.fromkeys(("first", "min", "max"), "The list is empty.")
_FREE_ROUNDS = 1_000
"""Code that cannot run more often than this does not count its steps."""


@frozen
class Scope:
    program: Program
    code: Builder
    work: Allocator
    names: Mapping[str, Value] = field(factory=dict)
    unequal: frozenset[tuple[Expr, int]] = frozenset()
    """What an enclosing condition has shown a value not to be. Mostly that is `none`."""
    rule: str = ""
    site: Span | None = None
    """Within the prelude, the place in the author's own file that uses it."""
    caller: Span | None = None
    """Within a `let`, where the rule uses it."""
    loop: tuple[str, Span] | None = None
    """The enclosing `while`, which is to blame if the steps run out."""
    in_advance: bool = False
    """Whether this code is run once, at load, to fill a table."""

    @property
    def slots(self) -> Slots:
        return self.program.slots

    @property
    def me(self) -> Expr:
        return self.scalar(ME)

    def scalar(self, name: str) -> Expr:
        value = self.names[name]
        assert isinstance(value, Expr)
        return self.refined(value)

    def bind(self, names: Mapping[str, Value]) -> "Scope":
        """Values are held as they are now, since effects may change what they were read from."""
        return evolve(self, names={**self.names, **{n: self.hold(v) for n, v in names.items()}})

    def afresh(self, names: Mapping[str, Value], rule: str | None = None) -> "Scope":
        """The scope of a `let`, a `do` or a rule, which sees none of the caller's locals."""
        kept = {name: self.names[name] for name in (ME, LAYOUT) if name in self.names}
        return evolve(self, names=kept, rule=self.rule if rule is None else rule).bind(names)

    def hold(self, value: Value) -> Value:
        if isinstance(value, Stored):
            return evolve(value, at=self.code.hold(value.at))
        return self.code.hold(value)

    def assuming(self, condition: Expr, holds: bool = True) -> "Scope":
        found = set(_unequal(condition, holds))
        return evolve(self, unequal=self.unequal | found) if found else self

    def refined(self, value: Expr) -> Expr:
        if self.unequal and (value, value.lo) in self.unequal:
            return value.narrowed(value.lo + 1, WIDE)
        return value

    def field(self, name: str, subject: Operand = 0) -> Expr:
        """A kind, an owner or a variable."""
        stored = self.slots.fields[name]
        if isinstance(stored, Table) and not name.startswith("piece"):
            return stored[self.layout * (self.program.tiles + 1) + subject]
        return stored[subject]

    @property
    def layout(self) -> Expr:
        if "layout" not in self.program.changing:
            return const(0)
        return self.scalar(LAYOUT) if LAYOUT in self.names else self.slots.layout

    def is_in(self, player: Expr) -> Expr:
        """Whether a seated player has not been eliminated."""
        if "players" not in self.program.changing:
            return const(1)
        return ((self.slots.out >> player) & 1).eq(0)

    def fault(
        self, code: str, message: Callable[[int], str], span: Span, hint: str = ""
    ) -> Callable[[], int]:
        """For `check`, which numbers a fault only if it can happen."""
        failure = Failure(code, message, self.site or span, self.rule, hint, self.caller)
        return lambda: self.program.failure(failure)

    def require(self, value: Expr, of: types.Type, span: Span, op: str = "") -> Expr:
        """The value, which must not be `none`."""
        if of == types.TRUTH or value.lo > (NO_NUMBER if of == types.NUMBER else 0):
            return value
        text = " ".join(span.text.split())
        subject = (
            "this is given `none`, which it cannot use" if self.site else f"`{text}` is `none` here"
        )
        hint = f"{_WHY_NONE.get(op, '')} Test it first with `!= none`.".lstrip()
        fault = self.fault("none-used", lambda _: f"{subject}.", span, hint)
        lowest = max(value.range.floor, -limits.NUMBER) if of == types.NUMBER else 1
        return check(value, lowest, max(value.hi, lowest), fault)

    def tick(self, span: Span, steps: int = 1) -> None:
        """Counts one round of a loop against the budget, if there can be many."""
        if self.code.rounds * steps <= _FREE_ROUNDS and not self.in_advance:
            return
        rule, place = self.loop or (self.rule, self.site or span)
        what = "this loop goes on" if self.loop else "working this out goes on"
        message = f"{what} for more than {limits.STEPS:,} steps without reaching an action."
        hint = "Check that something in it makes its condition false." if self.loop else ""
        failure = Failure("endless-loop", lambda _: message, place, rule, hint)
        left = check(BUDGET - steps, 0, WIDE, lambda: self.program.failure(failure))
        self.code.set(BUDGET, left)

    @contextmanager
    def count(self, start: Operand, stop: Operand, span: Span) -> Iterator[Expr]:
        with self.code.count(start, stop) as counter:
            self.tick(span)
            yield counter


def new_scope(program: Program) -> Scope:
    """The scope of a new function."""
    return Scope(program, program.builder(), program.work)


def with_budget(scope: Scope) -> Scope:
    """For a function that is called from outside the rules, and so starts counting anew."""
    scope.code.set(BUDGET, limits.STEPS)
    return scope


def _unequal(condition: Expr, holds: bool) -> Iterable[tuple[Expr, int]]:
    if condition.op == ("and" if holds else "or"):
        for part in condition.args:
            yield from _unequal(part, holds)
    elif condition.op == ("!=" if holds else "==") and condition.args[1].is_const:
        yield condition.args[0], condition.args[1].number
    elif holds and condition.op in ("register", "load"):
        yield condition, 0
