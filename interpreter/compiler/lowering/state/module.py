"""What the lowered functions of one game share: tables, working memory and faults."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from rulelang import limits
from rulelang.diagnostics import Diagnostic, RulesetError, Span, error
from rulelang.interpreter.compiler.ir.assertions import with_assertions
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import BROKEN_RANGE, OUT_OF_BOUNDS, Expr, Memory
from rulelang.interpreter.compiler.ir.memory import Allocator, Tables
from rulelang.interpreter.compiler.ir.metering import OUT_OF_WORK, with_meter
from rulelang.interpreter.compiler.ir.statements import Function, Statement
from rulelang.interpreter.compiler.lowering.state.faults import CallSite, FaultSite
from rulelang.interpreter.compiler.switches import Switches
from rulelang.model.expressions import Expression

EXHAUSTED = "out-of-work"
"""The code of the error that a full meter gives. Whoever set the meter catches it."""
_INTERNAL_FAULTS = {
    OUT_OF_BOUNDS: lambda _: "The interpreter left its memory.",
    BROKEN_RANGE: lambda value: f"The compiler trusted a range that {value} is not in.",
}
_TINY = 25
_USE = 100
"""In the size of a function, a use of a `let` or a `do` counts as so many statements."""


class TooMuchCode(RulesetError):
    """The rules as a whole are past the limit, however any part of them is written."""


class Module:
    def __init__(self, beginning: Span) -> None:
        self.tables = Tables()
        self.work = new_work()
        self.faults = [FaultSite("internal", said, None) for said in _INTERNAL_FAULTS.values()]
        self.faults.insert(OUT_OF_WORK, FaultSite(EXHAUSTED, lambda _: "", None))
        self.fallible: set[Expression] = set()
        """The expressions whose code can fail, by some other fault than a limit."""
        self.memo: dict[Hashable, object] = {}
        self.allowance = limits.STEPS
        """The steps that may still be spent on working values out in advance."""
        self._beginning = beginning
        self._size = 0
        self._uses: list[CallSite] = []

    def fault(self, site: FaultSite) -> int:
        self.faults.append(site)
        return len(self.faults) - 1

    def use(self, use: CallSite) -> int:
        self._uses.append(use)
        return len(self._uses) - 1

    def placed(self, fault: int, work: Sequence[int]) -> FaultSite:
        """The fault that has just been met, by a machine with this working memory."""
        site = self.faults[fault]
        while site.use:
            site = site.at(self._uses[work[site.use]])
        return site

    def grow(self, due: int = 0) -> None:
        self._size += 1
        self.check_size(self._size + due)

    def check_size(self, size: int) -> None:
        if size > limits.CODE:
            message = (
                "With every `let` and `do` written out where it is used, these rules are larger "
                f"than the limit of {limits.CODE:,} statements."
            )
            raise TooMuchCode(Diagnostic("too-large", message, self._beginning))

    @contextmanager
    def apart(self, most: int) -> Iterator[None]:
        """For code that is no part of the rules. It has a limit of its own, and uses up none."""
        before, self._size = self._size, limits.CODE - most
        try:
            yield
        finally:
            self._size = before

    def check_state_size(self, size: int) -> None:
        if size > limits.STATE:
            message = (
                f"A position of this game is larger than the limit of {limits.STATE:,} numbers."
            )
            raise error("too-large", message, self._beginning)

    def too_deep(self) -> RulesetError:
        message = (
            "With every `let` and `do` written out where it is used, these rules are nested too "
            "deeply within each other."
        )
        return error("too-deep", message, self._beginning)


class Emitter(Builder):
    """Builds one function of a module, and keeps count of what the lowering must know of it."""

    def __init__(self, module: Module, switches: Switches, *, stays_apart: bool) -> None:
        super().__init__()
        self.stays_apart = stays_apart
        """Whether LLVM must not inline it, unless it turns out tiny."""
        self.copies = 1
        """How often the code is being written, since loops around it are unrolled."""
        self.most_copies = 8
        """A short list is unrolled, unless what uses it would be written more often than this."""
        self.hazards = 0
        """How many ways to fail have been written, limits apart."""
        self.ticks = 0
        """At how many places it counts steps against the budget."""
        self.size = 0
        """Its statements and uses, with those of each `let`, `do` and rule that it calls."""
        self.deepest = 0
        """The most of the ruleset's loops that lie within each other, likewise."""
        self.loops: list[tuple[str, ...]] = []
        """The ruleset's loops around this code, each with the `let`s and `do`s that it is in."""
        self.meanings: dict[Expr, Hashable] = {}
        """What some registers that a loop fills stand for, so that a test of one holds for all."""
        self._module = module
        self._switches = switches

    def add(self, *statements: Statement) -> None:
        self._module.grow()
        self.size += 1
        super().add(*statements)

    def use(self, due: int = 0) -> None:
        """Of a `let` or a `do`, which stands for so many more."""
        self._module.grow(due)
        self.size += _USE

    def calls(self, callee: "Emitter") -> None:
        """Calls that keep doubling would take for ever to run, so they count as if written out."""
        self.hazards += bool(callee.hazards)
        self.ticks += bool(callee.ticks)
        self.deepest = max(self.deepest, len(self.loops) + callee.deepest)
        self.size += callee.size
        self._module.check_size(self.size // _USE)

    def function(self) -> Function:
        function, is_apart = super().function(), self.stays_apart and self.size > _TINY
        return self.finished(evolve(function, stays_apart=True) if is_apart else function)

    def finished(self, function: Function) -> Function:
        function = with_assertions(function) if self._switches.check_ranges else function
        return with_meter(function) if self._switches.instrumented else function


def new_work() -> Allocator:
    """Working memory. Its first slot is the budget of steps, and its second the meter."""
    work = Allocator(Memory.WORK)
    work.region(2)
    return work
