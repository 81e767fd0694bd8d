"""Writes a function of the IR, one statement after another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulelang.interpreter.compiler.ir.expressions import (
    ANY,
    FOLDING,
    Expr,
    Memory,
    Operand,
    Range,
    between,
    const,
    negate,
)
from rulelang.interpreter.compiler.ir.statements import (
    Block,
    Body,
    Call,
    Copy,
    Detail,
    Fail,
    For,
    Function,
    If,
    Leave,
    Loop,
    Note,
    Return,
    Set,
    Statement,
)


class Builder:
    def __init__(self) -> None:
        self.body: list[Statement] = []
        self.rounds = 1
        """How often the code that is being written can run in one call."""
        self._parameters = 0
        self.registers = 0
        self._labels = 0
        self._left: set[int] = set()

    def function(self) -> Function:
        return Function(self._parameters, (*self.body, Return(const(0))))

    def parameter(self, holds: Range = ANY) -> Expr:
        assert self._parameters == self.registers, "Parameters come first."
        self._parameters += 1
        return self.register(holds)

    def register(self, holds: Range = ANY) -> Expr:
        self.registers += 1
        return Expr("register", (), self.registers - 1, holds)

    def variable(self, first: Operand, holds: Range = ANY) -> Expr:
        """A register that will be set again, always to something in `holds`."""
        register = self.register(holds)
        self.set(register, first)
        return register

    def hold(self, value: Operand) -> Expr:
        """The value as it is now, cheap to use again."""
        value = const(value)
        return value if value.op in ("const", "register") else self.variable(value, value.range)

    def add(self, *statements: Statement) -> None:
        self.body += statements

    def set(self, target: Expr, value: Operand) -> None:
        is_slot = target.op == "load" and target.number != Memory.TABLES
        assert is_slot or target.op == "register", "This was taken never to change."
        self.add(Set(target, const(value)))

    def increase(self, target: Expr, amount: Operand = 1) -> None:
        self.set(target, target + amount)

    def copy(self, target: Expr, source: Expr, count: Operand) -> None:
        self.add(Copy(target, source, const(count)))

    def call(
        self, function: Function, *args: Operand, gives: Range = ANY, on_fault: int | None = None
    ) -> Expr:
        assert len(args) == function.parameters
        result = self.register(gives)
        self.add(Call(result, function, tuple(map(const, args)), on_fault))
        return result

    def return_(self, value: Operand = 0) -> None:
        self.add(Return(const(value)))

    def fail(self, fault: int, value: Operand = 0) -> None:
        self.add(Fail(fault, const(value)))

    def leave(self, label: int, condition: Operand = 1) -> None:
        with self.when(condition):
            self._left.add(label)
            self.add(Leave(label))

    def branch(self, condition: Expr, body: Body, otherwise: Body = ()) -> None:
        if condition.is_const:
            self.add(*(body if condition.number else otherwise))
        elif body or not condition.safe:
            self.add(If(condition, body, otherwise))
        elif otherwise:
            self.add(If(negate(condition), otherwise))

    @contextmanager
    def capture(self, rounds: int = 1) -> Iterator[list[Statement]]:
        """Collects what is written within, and does not add it."""
        outer, self.body = (self.body, self.rounds), []
        self.rounds *= max(rounds, 1)
        try:
            yield self.body
        finally:
            self.body, self.rounds = outer

    @contextmanager
    def when(self, condition: Operand) -> Iterator[None]:
        with self.capture() as body:
            yield
        self.branch(const(condition), tuple(body))

    def if_else(
        self, condition: Expr, then: Callable[[], object], otherwise: Callable[[], object]
    ) -> None:
        if condition.is_const:
            (then if condition.number else otherwise)()
            return
        with self.capture() as first:
            then()
        with self.capture() as second:
            otherwise()
        self.branch(condition, tuple(first), tuple(second))

    @contextmanager
    def block(self) -> Iterator[int]:
        """Gives the label to `leave` it by."""
        self._labels += 1
        label = self._labels
        with self.capture() as body:
            yield label
        self.add(*([Block(label, tuple(body))] if label in self._left else body))

    @contextmanager
    def loop(self, rounds: int = 1) -> Iterator[int]:
        """Repeats until it is left by the label that it gives."""
        with self.block() as label:
            with self.capture(rounds) as body:
                yield label
            self.add(Loop(tuple(body)))

    @contextmanager
    def count(self, start: Operand, stop: Operand) -> Iterator[Expr]:
        start, stop = const(start), const(stop)
        if start.is_const and stop.is_const and stop.number == start.number + 1:
            yield start
            return
        counter = self.register(between(start.lo, stop.hi - 1))
        with self.capture(stop.hi - start.lo) as body:
            yield counter
        if start.lo < stop.hi or not (start.safe and stop.safe and FOLDING.get()):
            self.add(For(counter, start, stop, tuple(body)))

    @contextmanager
    def note(self, detail: Detail) -> Iterator[None]:
        with self.capture() as body:
            yield
        self.add(Note(detail, tuple(body)))
