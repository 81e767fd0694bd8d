"""The IR as Python source. This back end is always there, and starts fast.

The source holds numbers and made-up names only, never a ruleset's text.
"""

from array import array
from collections.abc import Callable, Sequence
from math import isqrt
from typing import Any, NoReturn, assert_never

from attrs import Factory, define

from rulelang.interpreter.compiler.backends.machine import Fault, zeros
from rulelang.interpreter.compiler.ir.bits import MEANINGS
from rulelang.interpreter.compiler.ir.expressions import BROKEN_RANGE, OPPOSITES, WIDE, Expr, Memory
from rulelang.interpreter.compiler.ir.randomness import mix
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
    Pause,
    Return,
    Set,
    Statement,
    bodies,
    walk,
    with_callees,
)

_MEMORIES = "swxt"
_MOST_LOOPS, _MOST_BLOCKS = 16, 60
"""Python compiles no more than 20 loops or 100 blocks within each other. What lies deeper than
these becomes an inner function, so that this back end has no limit of its own."""
_MOST_NESTED = 8
"""`min` and `max` are quicker as conditions than as calls, but Python limits nested brackets."""
_LARGE_HEAP = 1_000_000
_WIDE = str(WIDE)


class PythonCode:
    def __init__(self, roots: Sequence[Function], tables: list[int], detail: Detail) -> None:
        names = {function: f"f{n}" for n, function in enumerate(with_callees(roots, detail))}
        self.source = "\n".join(
            _PythonWriter(names, detail).function(function) for function in names
        )
        space: dict[str, Any] = {
            "t": tables,
            "fail": _fail,
            "attempt": _attempt,
            "mix": mix,
            "sqrt": isqrt,
            "array": array,
            **MEANINGS,
        }
        exec(compile(self.source, "<rules>", "exec"), space)
        self.functions: dict[Function, Callable[..., int]] = {f: space[names[f]] for f in roots}

    def machine(self, state: int, work: int, heap: int) -> "PythonMachine":
        return PythonMachine(self.functions, state, work, heap)


class PythonMachine:
    def __init__(
        self, functions: dict[Function, Callable[..., int]], state: int, work: int, heap: int
    ) -> None:
        self._functions = functions
        self.state: Any = [0] * state
        self.work: Any = [0] * work
        self.heap: Any = zeros(heap) if heap > _LARGE_HEAP else [0] * heap

    def put(self, state: Sequence[int]) -> None:
        self.state[:] = state

    def call(self, function: Function, *args: int) -> int:
        return int(self._functions[function](self.state, self.work, self.heap, *args))


def _fail(number: int, value: int) -> NoReturn:
    raise Fault(number, int(value))


def _attempt(on_fault: int, function: Callable[..., int], *args: object) -> int:
    try:
        return function(*args)
    except Fault:
        return on_fault


@define
class _OpenLoop:
    ends: frozenset[int]
    """The blocks that end where this loop does."""
    passing: set[int] = Factory(set)
    """The blocks further out that something within it leaves. `j` then holds the label."""


class _PythonWriter:
    def __init__(self, names: dict[Function, str], detail: Detail) -> None:
        self._names = names
        self._detail = detail
        self._lines: list[str] = []
        self._loops: list[_OpenLoop] = []
        self._inner_functions: list[str] = []
        self._shared: set[int] = set()
        """The registers that inner functions set."""
        self._exits: set[int] | None = None
        """Within an inner function, the blocks around it."""

    def function(self, function: Function) -> str:
        parameters = "".join(f", r{n}" for n in range(function.parameters))
        self._body(function.body, " ", frozenset())
        head = f"def {self._names[function]}(s, w, x{parameters}, t=t):"
        shared = (f" r{n} = 0" for n in sorted(self._shared) if n >= function.parameters)
        return "\n".join([head, " j = 0", *shared, *self._inner_functions, *self._lines])

    def _body(self, body: Body, indent: str, ends: frozenset[int]) -> None:
        """`ends` are the blocks that end where this body does."""
        for statement in body:
            self._statement(statement, indent, ends if statement is body[-1] else frozenset())

    def _suite(self, head: str, body: Body, indent: str, ends: frozenset[int]) -> None:
        self._lines.append(indent + head)
        written = len(self._lines)
        self._body(body, indent + " ", ends)
        if len(self._lines) == written:
            self._lines.append(f"{indent} pass")

    def _statement(self, statement: Statement, indent: str, ends: frozenset[int]) -> None:
        is_deep = len(self._loops) >= _MOST_LOOPS or len(indent) >= _MOST_BLOCKS
        if is_deep and bodies(statement):
            self._outline(statement, indent, ends)
            return
        match statement:
            case If():
                self._if(statement, indent, ends)
            case For(counter, start, stop, body):
                head = f"for {_expr(counter)} in range({_expr(start)}, {_expr(stop)}):"
                self._loop(head, body, indent, ends)
            case Loop(body):
                self._loop("while True:", body, indent, ends)
            case Block(label, body) if _leaves_only_last(body, label):
                self._body(body, indent, ends | {label})
            case Block(label, body):
                self._loop("while True:", (*body, Leave(label)), indent, ends | {label})
            case Leave(label):
                if label not in ends:
                    self._leave(label, indent)
            case Note(detail, body):
                self._body(body if detail <= self._detail else (), indent, frozenset())
            case Set() | Copy() | Call() | Return() | Fail():
                self._lines.append(indent + self._simple(statement))
            case Pause():
                raise AssertionError("pauses.py leaves none.")
            case _:
                assert_never(statement)

    def _outline(self, statement: Statement, indent: str, ends: frozenset[int]) -> None:
        """The inner function gives the label that it leaves, or in a list what it returns."""
        within = list(walk((statement,)))
        exits = {s.label for s in within if isinstance(s, Leave)}
        exits -= {s.label for s in within if isinstance(s, Block)}
        targets = [s.target for s in within if isinstance(s, Set | Call)]
        targets += [s.counter for s in within if isinstance(s, For)]
        registers = {target.number for target in targets if target.op == "register"}
        self._shared |= registers
        outer = self._lines, self._loops, self._exits
        self._lines, self._loops, self._exits = [], [], exits
        self._statement(statement, "  ", frozenset())
        name = f"g{len(self._inner_functions)}"
        shared = (f"  nonlocal r{n}" for n in sorted(registers))
        self._inner_functions.append(
            "\n".join([f" def {name}():", *shared, "  j = 0", *self._lines])
        )
        self._lines, self._loops, self._exits = outer
        result = "k[0]" if self._exits is None else "k"
        self._lines += [f"{indent}k = {name}()", f"{indent}if type(k) is list: return {result}"]
        for label in sorted(exits):
            self._suite(f"if k == {label}:", (Leave(label),), indent, ends)

    def _simple(self, statement: Set | Copy | Call | Return | Fail) -> str:
        match statement:
            case Set(target, value):
                return f"{_expr(target)} = {_expr(value)}"
            case Copy(target, source, count):
                a, b = _MEMORIES[target.number], _MEMORIES[source.number]
                places = f"b = {_expr(source.args[0])}; a = {_expr(target.args[0])}"
                copied = f"{b}[b:b + n]"
                copied = f"array('q', {copied})" if target.number == Memory.HEAP else copied
                return f"{places}; n = {_expr(count)}; {a}[a:a + n] = {copied}"
            case Call(target, function, args, on_fault):
                passed = "".join(f", {_expr(arg)}" for arg in args)
                name = self._names[function]
                opening = f"{name}(" if on_fault is None else f"attempt({on_fault}, {name}, "
                return f"{_expr(target)} = {opening}s, w, x{passed})"
            case Return(value):
                return (
                    f"return {_expr(value)}" if self._exits is None else f"return [{_expr(value)}]"
                )
            case Fail(fault, value):
                return f"fail({fault}, {_expr(value)})"

    def _if(self, statement: If, indent: str, ends: frozenset[int]) -> None:
        self._suite(f"if {_test(statement.condition)}:", statement.body, indent, ends)
        rest = statement.otherwise
        while len(rest) == 1 and isinstance(rest[0], If):
            self._suite(f"elif {_test(rest[0].condition)}:", rest[0].body, indent, ends)
            rest = rest[0].otherwise
        if rest:
            self._suite("else:", rest, indent, ends)

    def _loop(self, head: str, body: Body, indent: str, ends: frozenset[int]) -> None:
        self._loops.append(_OpenLoop(ends))
        self._suite(head, body, indent, frozenset())
        if passing := self._loops.pop().passing:
            outer = self._loops[-1]
            outer.passing |= passing - outer.ends
            self._lines.append(f"{indent}if j:")
            if arrived := sorted(passing & outer.ends):
                self._lines.append(f"{indent} if j in {(*arrived,)}: j = 0")
            self._lines.append(f"{indent} break")

    def _leave(self, label: int, indent: str) -> None:
        if self._exits and label in self._exits:
            self._lines.append(f"{indent}return {label}")
            return
        if label not in self._loops[-1].ends:
            self._loops[-1].passing.add(label)
            self._lines.append(f"{indent}j = {label}")
        self._lines.append(f"{indent}break")


def _leaves_only_last(body: Body, label: int) -> bool:
    """Whether a block needs no loop of its own to `break` out of."""
    if any(isinstance(inner, Leave) and inner.label == label for inner in walk(body[:-1])):
        return False
    if body and isinstance(body[-1], If | Block):
        return all(_leaves_only_last(inner, label) for inner in bodies(body[-1]))
    return True


def _test(expr: Expr) -> str:
    """Source that is true when the expression is not 0."""
    if expr.op in ("==", "!=") and expr.args[1].is_const and expr.args[1].number == 0:
        return f"(not {_test(expr.args[0])})" if expr.op == "==" else _test(expr.args[0])
    if expr.op in ("and", "or"):
        return f"({f' {expr.op} '.join(map(_test, expr.args))})"
    return _expr(expr)


def _expr(expr: Expr) -> str:
    op = expr.op
    if op == "const":
        return str(expr.number)
    if op == "register":
        return f"r{expr.number}"
    if op == "select":
        condition, then, otherwise = expr.args
        return f"({_expr(then)} if {_test(condition)} else {_expr(otherwise)})"
    if op in OPPOSITES:
        return f"({_expr(expr.args[0])} {op} {_expr(expr.args[1])})"
    args = list(map(_expr, expr.args))
    if op == "load":
        return f"{_MEMORIES[expr.number]}[{args[0]}]"
    if op == "check":
        value, lo, hi = expr.args
        if value.lo == 0 and lo.is_const and lo.number == 1 and value.hi <= hi.lo:
            return f"({args[0]} or fail({expr.number}, 0))"
        v, top = f"v{expr.depth}", "" if args[2] == _WIDE else f" <= {args[2]}"
        return f"({v} if {args[1]} <= ({v} := {args[0]}){top} else fail({expr.number}, {v}))"
    if op == "assert":
        v, (least, most, floor) = f"v{expr.depth}", expr.range
        inside = f"{floor} <= ({v} := {args[0]}) <= {most} or {v} == {least}"
        return f"({v} if {inside} else fail({BROKEN_RANGE}, {v}))"
    if op in ("min", "max") and expr.depth <= _MOST_NESTED:
        (a, first), (b, second) = (
            _named(args[0], f"v{expr.depth}"),
            _named(args[1], f"u{expr.depth}"),
        )
        return f"({a} if {first} {'<' if op == 'min' else '>'} {second} else {b})"
    if op in ("min", "max", "mix", "sqrt") or (op in MEANINGS and op != "xor"):
        return f"{op}({', '.join(args)})"
    return f"({f' {op} '.replace('xor', '^').join(args)})"


def _named(source: str, name: str) -> tuple[str, str]:
    """How to use a value again, and how to work it out first."""
    return (source, source) if source.isalnum() else (name, f"({name} := {source})")
