"""What the lowering knows at one place in a ruleset."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain

from attrs import define, evolve, field, setters

from rulelang import limits
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Span, listing, one_line
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    Operand,
    between,
    check,
    const,
    least,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, ConstantTable, Region
from rulelang.interpreter.compiler.lowering.state.configuration import NUMBERS, none
from rulelang.interpreter.compiler.lowering.state.faults import BORROWED, FaultSite
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.module import Emitter
from rulelang.interpreter.compiler.lowering.state.slots import Slots
from rulelang.interpreter.compiler.lowering.state.unit import Context, Unit, Visit
from rulelang.model import types
from rulelang.model.expressions import ME, Expression, why_none
from rulelang.model.parts import OWNER_OF_TILE, Field, Per
from rulelang.model.statements import Description

LAYOUT = "*layout"
"""A local that stands in for the state's layout while a table is worked out."""
REASON, HAPPENING = "*reason", "*happening"
"""Locals that hold the rule and its site, in a `do` that many rules call."""
LENT = -1
"""There, in place of that site."""
INHERITED = (ME, LAYOUT, REASON, HAPPENING)
"""The locals that a `let`, a `do` or a rule takes from its caller."""
BUDGET = load(Memory.WORK, 0, between(0, WIDE))
CALL_STEPS = 100
"""What looking for an action, or trying one, counts as, besides its own loops."""
FREE_ROUNDS = 1_000
"""Code that cannot run more often than this does not count its steps."""
DEEPEST = 20
"""A deeper expression is put in a register, since Python limits brackets within brackets."""


# It never changes, but is made so often that `frozen` would cost too much.
@define(eq=False, slots=False, on_setattr=setters.NO_OP)
class Scope:
    context: Context
    code: Emitter
    work: Allocator
    names: Mapping[str, Value] = field(factory=dict)
    unequal: frozenset[tuple[Hashable, int]] = frozenset()
    """What an enclosing condition has shown a value not to be. Mostly that is `none`."""
    rule: str = ""
    happening: int = 0
    """The site in happenings.py of the rule that is running, or 0."""
    statement: Description | None = None
    """Of the statement that is being lowered."""
    inlined: tuple[str, ...] = ()
    """The `let`s and `do`s that are being written out."""
    site: Span | None = None
    """Within the prelude, the place in the author's own file that uses it."""
    caller: Span | None = None
    """Within a `let`, where the rule uses it."""
    while_loop: tuple[str, Span] | None = None
    """The enclosing `while` and its rule, which are named if the steps run out."""
    use: int = 0
    """In a function of calling.py, the slot that tells where it was called."""
    in_advance: bool = False
    """Whether this code is run once, at load, to fill a table."""
    initialising: tuple[Field, Region] | None = None
    """A variable whose first value reads itself, and which of its subjects have theirs."""
    rolling: frozenset[str] = frozenset()
    """The dice whose `on roll` rules are running."""
    landing: bool = False
    """Whether `on landing` rules are running."""
    halfway: bool = False
    """Whether a `may`, a `choose` or a card has come up in those, where no invariant is judged."""
    ahead: bool = False
    """Whether `can`, `landings` and `play` leave out the rules that look ahead."""
    trial: bool = False
    """Whether this runs on a copy of the position, and so reports nothing and never waits."""

    def _with(self, **changes: object) -> "Scope":
        """`evolve`, in a fifth of the time."""
        twin = object.__new__(Scope)
        twin.__dict__ = self.__dict__ | changes
        return twin

    @property
    def unit(self) -> Unit:
        assert isinstance(self.context, Unit), "This was taken to read no state."
        return self.context

    @property
    def slots(self) -> Slots:
        return self.unit.slots

    @property
    def me(self) -> Expr:
        return self.scalar(ME)

    @property
    def reason(self) -> Expr:
        """The number of its rule."""
        numbers = self.context.config.reason_numbers
        return self.scalar(REASON) if self.rule == BORROWED else const(numbers[self.rule])

    @property
    def happening_site(self) -> Expr:
        return self.scalar(HAPPENING) if self.happening == LENT else const(self.happening)

    def value(self, expression: Expression) -> Expr:
        """If the result is not `safe`, the caller must see that it is evaluated."""
        hazards = self.code.hazards
        result = self.context.lowerer.value(self, expression)
        if self.code.hazards > hazards:
            self.context.module.fallible.add(expression)
        return self._narrowed(self.code.hold(result) if result.depth > DEEPEST else result)

    def required(self, expression: Expression) -> Expr:
        """A value that is used, and so must not be `none`."""
        value = self.value(expression)
        return self.not_none(value, expression.type, expression.span, why_none(expression))

    def in_order(self, *operands: Callable[[], Expr]) -> list[Expr]:
        """Lowers operands so that the first to fail is the first that is written."""
        done: list[Expr] = []
        for lower in operands:
            with self.code.capture() as needed:
                value = lower()
            if needed or not value.safe:
                done = [earlier if earlier.safe else self.code.hold(earlier) for earlier in done]
                self.code.add(*needed)
            done.append(value)
        return done

    def all_required(self, expressions: Iterable[Expression]) -> list[Expr]:
        return self.in_order(*(partial(self.required, operand) for operand in expressions))

    def each(self, items: Expression, visit: Visit) -> int:
        """Writes what `visit` writes for every element. Gives the most elements there can be."""
        return self.context.lowerer.each(self, items, visit)

    def each_single(self, items: Expression, visit: Callable[[Expr], None]) -> int:
        """`each`, for a list of single values."""

        def single(element: Value) -> None:
            assert isinstance(element, Expr)
            visit(element)

        return self.each(items, single)

    def in_memory(self, items: Expression) -> ListRef | None:
        """The list, if it lies in memory already. If it does not, nothing is written."""
        with self.code.capture() as needed:
            found = self.context.lowerer.in_memory(self, items)
        if found:
            self.code.add(*needed)
        return found

    def scalar(self, name: str) -> Expr:
        value = self.names[name]
        assert isinstance(value, Expr)
        return self._narrowed(value)

    def bind(self, names: Mapping[str, Value]) -> "Scope":
        """Values are held as they are now, since effects may change what they were read from."""
        return self._with(names={**self.names, **{n: self.hold(v) for n, v in names.items()}})

    def without(self, names: Iterable[str]) -> "Scope":
        gone = set(names)
        return self._with(names={n: v for n, v in self.names.items() if n not in gone})

    def enter(self, names: Mapping[str, Value], rule: str | None = None) -> "Scope":
        """The scope of a `let`, a `do` or a rule, which sees none of the caller's locals."""
        kept = {name: self.names[name] for name in INHERITED if name in self.names}
        return self._with(names=kept, rule=self.rule if rule is None else rule).bind(names)

    def hold(self, value: Value) -> Value:
        if isinstance(value, ListRef):
            return evolve(value, at=self.code.hold(value.at))
        return self.code.hold(value)

    def assuming(self, condition: Expr, holds: bool = True) -> "Scope":
        facts = _unequal(condition, holds) if self.context.switches.narrowing else ()
        found = {(self.code.meanings.get(value, value), number) for value, number in facts}
        return self._with(unequal=self.unequal | found) if found else self

    def field(self, field: Field, subject: Operand = 0) -> Expr:
        if field.per is Per.TILE and self.context.ruleset.piles and not field.is_variable:
            return self._of_tile_or_pile(field, const(subject))
        return self._stored(field, subject)

    def _of_tile_or_pile(self, field: Field, place: Expr) -> Expr:
        """A pile has no kind, and its owner is whose it is."""
        tiles, piles = self.context.tiles, self.context.ruleset.pile_places.values()
        if place.hi <= tiles:
            return self._stored(field, place)
        place = self.code.hold(place)
        owners = self.context.module.tables.add([*[0] * (tiles + 1), *(p.owner for p in piles)])
        of_pile = owners[place] if field == OWNER_OF_TILE else 0
        return select(place > tiles, of_pile, self._stored(field, least(place, tiles)))

    def _stored(self, field: Field, subject: Operand) -> Expr:
        stored = self.slots.fields[field]
        if isinstance(stored, ConstantTable) and field.per is Per.TILE:
            return stored[self.layout * (self.context.tiles + 1) + subject]
        return stored[subject]

    @property
    def layout(self) -> Expr:
        return self.scalar(LAYOUT) if LAYOUT in self.names else self.slots.layout

    def is_in(self, player: Expr) -> Expr:
        """Whether a seated player has not been eliminated."""
        return const(1) if self.slots.out.is_const else ((self.slots.out >> player) & 1).eq(0)

    def fault(
        self, code: str, message: Callable[[int], str], span: Span, hint: str = ""
    ) -> Callable[[], int]:
        """For `check`, which numbers a fault only if it can happen."""

        def number() -> int:
            self.code.hazards += code != "too-large"
            place = self.site or span
            site = FaultSite(code, message, place, self.rule, hint, self.caller, self.use)
            return self.context.module.fault(site)

        return number

    def past_limit(self, subject: str, limit: int, things: str, span: Span) -> Callable[[], int]:
        message = f"{subject} more than {limit:,} {things}, which is the limit."
        return self.fault("too-large", lambda _: message, span)

    def not_none(self, value: Expr, of: types.Type, span: Span, why: str = "") -> Expr:
        if of == types.TRUTH or value.lo > none(of):
            return value

        def message(_: int) -> str:
            if self.site:
                return "this is given `none`, which it cannot use."
            return f"`{one_line(span.text)}` is `none` here."

        fault = self.fault(
            "none-used", message, span, f"{why} Test it first with `!= none`.".lstrip()
        )
        lowest = max(value.range.floor, -limits.NUMBER) if of == types.NUMBER else 1
        return check(value, lowest, max(value.hi, lowest), fault)

    def not_overflowing(self, number: Expr, span: Span) -> Expr:
        message = f"this number is beyond ±{limits.NUMBER:,}, which is the limit."
        return check(
            number, NUMBERS.lo, NUMBERS.hi, self.fault("overflow", lambda _: message, span)
        )

    def tick(self, span: Span, steps: int = 1, what: str = "working this out") -> None:
        """Counts one round of a loop against the budget, if there can be many."""
        is_short = self.code.rounds * steps <= FREE_ROUNDS and not self.in_advance
        if is_short and self.context.switches.free_loops:
            return
        self.code.ticks += 1
        rule, place = self.while_loop or (self.rule, self.site or span)
        what = "this loop" if self.while_loop else what
        message = f"{what} goes past the budget of {limits.STEPS:,} steps between two actions."
        hint = "Check that something in it soon makes its condition false." * bool(self.while_loop)
        site = FaultSite("too-large", lambda _: message, place, rule, hint, use=self.use)
        self.code.set(
            BUDGET, check(BUDGET - steps, 0, WIDE, lambda: self.context.module.fault(site))
        )

    @contextmanager
    def count(self, start: Operand, stop: Operand, span: Span) -> Iterator[Expr]:
        """A loop of the compiler's own, which counts against the budget."""
        with self.code.count(start, stop) as counter:
            self.tick(span)
            yield counter

    @contextmanager
    def for_range(self, start: Operand, stop: Operand, span: Span) -> Iterator[Expr]:
        """`count`, for a loop that the ruleset asks for."""
        with (
            self.count(start, stop, span) as counter,
            nullcontext() if counter.is_const else self._nested(span),
        ):
            yield counter

    @contextmanager
    def loop(self, rounds: int, span: Span) -> Iterator[int]:
        """A loop that the ruleset asks for, which goes on until it is left by the label given."""
        with self.code.loop(rounds) as label, self._nested(span):
            yield label

    @contextmanager
    def _nested(self, span: Span) -> Iterator[None]:
        loops = self.code.loops
        loops.append(self.inlined)
        self.code.deepest = max(self.code.deepest, len(loops))
        if len(loops) > limits.LOOPS:
            names = [f"`{name}`" for name in dict.fromkeys(chain.from_iterable(loops))]
            written_out = f", with {listing(names)} written out" if names else ""
            message = (
                f"Here more than {limits.LOOPS} loops lie within each other{written_out}. "
                "That is the limit."
            )
            labels = (Label(self.caller, "used here"),) if self.caller else ()
            hint = "Work an inner part out beforehand, and keep it with `let` or in a variable."
            raise RulesetError(Diagnostic("too-deep", message, self.site or span, hint, labels))
        yield
        loops.pop()

    def _narrowed(self, value: Expr) -> Expr:
        if self.unequal and (self.code.meanings.get(value, value), value.lo) in self.unequal:
            return value.narrowed(value.lo + 1, WIDE)
        return value


def new_scope(unit: Unit) -> Scope:
    """The scope of a new function."""
    return Scope(unit, unit.emitter(), unit.module.work)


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
