"""The IR in LLVM's own language.

Every function takes the three memories and its arguments. After a fault it returns `FAULT`, with
the fault's number and value in the two numbers just before the working memory.
"""

from collections.abc import Callable, Sequence
from typing import assert_never

from rulelang.interpreter.compiler.backends import llvm_bits
from rulelang.interpreter.compiler.ir.expressions import ANY, BROKEN_RANGE, Expr, Memory
from rulelang.interpreter.compiler.ir.randomness import GAMMA, ROUNDS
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
    walk,
    with_callees,
)

FAULT = -(2**63)
_MEMORIES = ("%s", "%w", "%x", "@t")
_POINTERS = "ptr noalias %s, ptr noalias %w, ptr noalias %x"
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "<<": "shl", ">>": "ashr", "&": "and", "|": "or"}
_COMPARISONS = {"<": "slt", "<=": "sle", ">": "sgt", ">=": "sge", "==": "eq", "!=": "ne"}
_DECLARATIONS = """
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare double @llvm.sqrt.f64(double)
!0 = !{!"branch_weights", i32 1000000, i32 1}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.full"}
"""
_MOST_INLINED = 1_500
"""Lines of LLVM. A longer function gains nothing by being inlined, and takes long to compile so."""
_MOST_ROUNDS, _MOST_UNROLLED = 8, 500
"""Of a loop that LLVM writes out, and its lines once it is."""
_SMALL = 2**31
"""Nothing below this overflows in one operation."""


def llvm_text(roots: Sequence[Function], tables: list[int], detail: Detail) -> str:
    """The roots are named `f0` onwards, and nothing else is exported."""
    names = {function: f"f{n}" for n, function in enumerate(with_callees(roots, detail))}
    numbers = ", ".join(f"i32 {number}" for number in tables)
    parts = [f"@t = internal constant [{len(tables)} x i32] [{numbers}]", _DECLARATIONS]
    parts.append(llvm_bits.definitions())
    parts += [_LlvmWriter(names, detail).function(f, exported=f in roots) for f in names]
    return "\n".join(parts)


def _is_short(loop: For, lines: int) -> bool:
    rounds = loop.stop.number - loop.start.number
    if not (loop.start.is_const and loop.stop.is_const and rounds <= _MOST_ROUNDS):
        return False
    is_flat = not any(isinstance(statement, For | Loop | Call) for statement in walk(loop.body))
    return is_flat and rounds * lines <= _MOST_UNROLLED


def _is_small(expr: Expr) -> bool:
    return expr.lo > -_SMALL and expr.hi < _SMALL - 1


def _promise(load: Expr, width: str) -> str:
    """What a table or the state holds. Working memory begins as zeros, whatever it is to hold."""
    is_kept = load.op == "load" and load.number in (Memory.STATE, Memory.TABLES)
    ends = f"{width} {load.lo}, {width} {load.hi + 1}"
    return f", !range !{{{ends}}}" if is_kept and _is_small(load) else ""


class _LlvmWriter:
    def __init__(self, names: dict[Function, str], detail: Detail) -> None:
        self._names = names
        self._detail = detail
        self._lines: list[str] = []
        self._variables: set[str] = set()
        self._count = 0

    def function(self, function: Function, *, exported: bool) -> str:
        numbers = range(function.parameters)
        for n in numbers:
            self._store(f"%p{n}", self._variable(f"r{n}"))
        self._body(function.body)
        parameters = "".join(f", i64 %p{n}" for n in numbers)
        linkage = "" if exported else "internal "
        is_apart = function.stays_apart or len(self._lines) > _MOST_INLINED
        traits = "nounwind noinline" if is_apart else "nounwind"
        head = f"define {linkage}i64 @{self._names[function]}({_POINTERS}{parameters}) {traits} {{"
        variables = (f"{name} = alloca i64" for name in sorted(self._variables))
        return "\n".join([head, *variables, *self._lines, "unreachable", "}"])

    def _body(self, body: Body) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, statement: Statement) -> None:
        match statement:
            case Set(target, value):
                number = self._value(value)
                self._store(number, self._place(target))
            case Copy(target, source, count):
                self._copy(target, source, count)
            case If(condition, body, otherwise):
                self._branch(condition, lambda: self._body(body), lambda: self._body(otherwise))
            case For():
                self._for(statement)
            case Loop(body):
                head = self._enter(self._label())
                self._body(body)
                self._end(f"br label %{head}")
            case Block(label, body):
                self._body(body)
                self._enter(f"after{label}")
            case Leave(label):
                self._end(f"br label %after{label}")
            case Call():
                self._call(statement)
            case Return(value):
                self._end(f"ret i64 {self._value(value)}")
            case Fail(fault, value):
                self._unless("false", fault, self._value(value))
            case Note(detail, body):
                self._body(body if detail <= self._detail else ())
            case Pause():
                raise AssertionError("pauses.py leaves none.")
            case _:
                assert_never(statement)

    def _call(self, call: Call) -> None:
        passed = "".join(f", i64 {self._value(arg)}" for arg in call.args)
        result = self._op(f"call i64 @{self._names[call.function]}(ptr %s, ptr %w, ptr %x{passed})")
        fine = self._op(f"icmp ne i64 {result}, {FAULT}")
        if call.on_fault is None:
            self._unless(fine, None, "")
        else:
            result = self._op(f"select i1 {fine}, i64 {result}, i64 {call.on_fault}")
        self._store(result, self._place(call.target))

    def _copy(self, target: Expr, source: Expr, count: Expr) -> None:
        origin, place, length = self._place(source), self._place(target), self._value(count)
        size = self._op(f"mul i64 {length}, 8")
        assert source.number != Memory.TABLES, "The numbers of a table are narrower."
        places = f"ptr align 8 {place}, ptr align 8 {origin}"
        self._lines.append(f"call void @llvm.memcpy.p0.p0.i64({places}, i64 {size}, i1 0)")

    def _for(self, loop: For) -> None:
        start, stop = self._value(loop.start), self._value(loop.stop)
        counter, body, after = self._place(loop.counter), self._label(), self._label()
        self._store(start, counter)
        head = self._enter(self._label())
        current = self._op(f"load i64, ptr {counter}")
        more = self._op(f"icmp slt i64 {current}, {stop}")
        self._lines += [f"br i1 {more}, label %{body}, label %{after}", f"{body}:"]
        before = len(self._lines)
        self._body(loop.body)
        tag = ", !llvm.loop !1" * _is_short(loop, len(self._lines) - before)
        self._store(self._op(f"add nsw i64 {current}, 1"), counter)
        self._lines += [f"br label %{head}{tag}", f"{after}:"]

    def _branch(self, test: Expr, then: Callable[[], None], otherwise: Callable[[], None]) -> None:
        yes, no, after = self._label(), self._label(), self._label()
        self._jump(test, yes, no)
        for label, write in ((yes, then), (no, otherwise)):
            self._lines.append(f"{label}:")
            write()
            self._lines.append(f"br label %{after}")
        self._lines.append(f"{after}:")

    def _jump(self, test: Expr, yes: str, no: str) -> None:
        if test.op not in ("and", "or"):
            bit = self._op(f"icmp ne i64 {self._value(test)}, 0")
            self._lines.append(f"br i1 {bit}, label %{yes}, label %{no}")
            return
        for arg in test.args[:-1]:
            onward = self._label()
            self._jump(arg, *((onward, no) if test.op == "and" else (yes, onward)))
            self._lines.append(f"{onward}:")
        self._jump(test.args[-1], yes, no)

    def _unless(self, fine: str, fault: int | None, value: str) -> None:
        """Return `FAULT` unless all is fine. With no `fault`, a callee has recorded it."""
        good, bad = self._label(), self._label()
        self._lines += [f"br i1 {fine}, label %{good}, label %{bad}, !prof !0", f"{bad}:"]
        if fault is not None:
            self._store(str(fault), self._op("getelementptr i64, ptr %w, i64 -2"))
            self._store(value, self._op("getelementptr i64, ptr %w, i64 -1"))
        self._lines += [f"ret i64 {FAULT}", f"{good}:"]

    def _place(self, expr: Expr) -> str:
        if expr.op == "register":
            return self._variable(f"r{expr.number}")
        width = "i32" if expr.number == Memory.TABLES else "i64"
        index = self._value(expr.args[0])
        return self._op(f"getelementptr {width}, ptr {_MEMORIES[expr.number]}, i64 {index}")

    def _value(self, expr: Expr) -> str:
        match expr.op:
            case "const":
                return str(expr.number)
            case "load" if expr.number == Memory.TABLES:
                number = self._op(f"load i32, ptr {self._place(expr)}{_promise(expr, 'i32')}")
                return self._op(f"sext i32 {number} to i64")
            case "register" | "load":
                return self._op(f"load i64, ptr {self._place(expr)}{_promise(expr, 'i64')}")
            case "and" | "or":
                return self._select(expr, lambda: "1", lambda: "0")
            case "select":
                test, then, otherwise = expr.args
                return self._select(test, lambda: self._value(then), lambda: self._value(otherwise))
            case "check":
                value, lo, hi = map(self._value, expr.args)
                self._unless(self._between(lo, value, hi), expr.number, value)
                return value
            case "assert":
                value, (least, most, floor) = self._value(expr.args[0].within(ANY)), expr.range
                is_least = self._op(f"icmp eq i64 {value}, {least}")
                inside = self._between(str(floor), value, str(most))
                self._unless(self._op(f"or i1 {is_least}, {inside}"), BROKEN_RANGE, value)
                return value
            case op if op in llvm_bits.INSTRUCTIONS:
                return self._op(llvm_bits.INSTRUCTIONS[op].format(*map(self._value, expr.args)))
            case "sqrt":
                real = self._op(f"sitofp i64 {self._value(expr.args[0])} to double")
                root = self._op(f"call double @llvm.sqrt.f64(double {real})")
                return self._op(f"fptosi double {root} to i64")
        return self._binary(expr, *map(self._value, expr.args))

    def _between(self, lo: str, value: str, hi: str) -> str:
        over = self._op(f"icmp sle i64 {lo}, {value}")
        return self._op(f"and i1 {over}, {self._op(f'icmp sle i64 {value}, {hi}')}")

    def _select(self, test: Expr, then: Callable[[], str], otherwise: Callable[[], str]) -> str:
        result = self._variable(self._label())
        self._branch(
            test, lambda: self._store(then(), result), lambda: self._store(otherwise(), result)
        )
        return self._op(f"load i64, ptr {result}")

    def _binary(self, expr: Expr, a: str, b: str) -> str:
        op = expr.op
        if op in ("+", "-", "*") and all(map(_is_small, expr.args)):
            return self._op(f"{_ARITHMETIC[op]} nsw i64 {a}, {b}")
        if op in _ARITHMETIC:
            return self._op(f"{_ARITHMETIC[op]} i64 {a}, {b}")
        if op in _COMPARISONS:
            return self._op(f"zext i1 {self._op(f'icmp {_COMPARISONS[op]} i64 {a}, {b}')} to i64")
        if op in ("min", "max"):
            return self._op(f"call i64 @llvm.s{op}.i64(i64 {a}, i64 {b})")
        if op == "mix":
            return self._mix(a, b)
        if min(arg.lo for arg in expr.args) >= 0:
            return self._op(f"{'udiv' if op == '//' else 'urem'} i64 {a}, {b}")
        return self._floored(op, a, b)

    def _floored(self, op: str, a: str, b: str) -> str:
        """LLVM rounds a division towards zero, and Python rounds it down."""
        rest = self._op(f"srem i64 {a}, {b}")
        inexact = self._op(f"icmp ne i64 {rest}, 0")
        negative = self._op(f"icmp slt i64 {self._op(f'xor i64 {rest}, {b}')}, 0")
        off = self._op(f"zext i1 {self._op(f'and i1 {inexact}, {negative}')} to i64")
        if op == "//":
            return self._op(f"sub i64 {self._op(f'sdiv i64 {a}, {b}')}, {off}")
        return self._op(f"add i64 {rest}, {self._op(f'mul i64 {off}, {b}')}")

    def _mix(self, seed: str, counter: str) -> str:
        steps = self._op(f"mul i64 {self._op(f'add i64 {counter}, 1')}, {GAMMA}")
        bits = self._op(f"add i64 {seed}, {steps}")
        for shift, factor in ROUNDS:
            folded = self._op(f"xor i64 {bits}, {self._op(f'lshr i64 {bits}, {shift}')}")
            bits = self._op(f"mul i64 {folded}, {factor}")
        return self._op(f"lshr i64 {bits}, 1")

    def _op(self, instruction: str) -> str:
        self._count += 1
        self._lines.append(f"%v{self._count} = {instruction}")
        return f"%v{self._count}"

    def _store(self, value: str, place: str) -> None:
        self._lines.append(f"store i64 {value}, ptr {place}")

    def _variable(self, name: str) -> str:
        self._variables.add(f"%{name}")
        return f"%{name}"

    def _label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def _enter(self, label: str) -> str:
        self._lines += [f"br label %{label}", f"{label}:"]
        return label

    def _end(self, terminator: str) -> None:
        self._lines += [terminator, f"{self._label()}:"]
