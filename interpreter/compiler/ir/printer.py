"""The IR as text, for people and for tests that show what an optimisation does."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from rulelang.interpreter.compiler.ir import statements as ir
from rulelang.interpreter.compiler.ir.expressions import ANY, NO_NUMBER, Expr, Memory, Range


def printed(*roots: ir.Function, ranges: bool = False) -> str:
    """These functions and all that they call. With `ranges`, each register shows what it holds."""
    names = {function: f"f{n}" for n, function in enumerate(ir.with_callees(roots))}
    printer = _Printer(names, ranges)
    lines: list[str] = []
    for function, name in names.items():
        parameters = ", ".join(f"r{n}" for n in range(function.parameters))
        lines += printer.suite(f"function {name}({parameters})", function.body)
    return "\n".join(lines)


class _Printer:
    def __init__(self, names: Mapping[ir.Function, str], ranges: bool) -> None:
        self._names = names
        self._ranges = ranges

    def suite(self, head: str, body: ir.Body) -> Iterator[str]:
        yield f"{head}:"
        yield from (f"    {line}" for statement in body for line in self._lines(statement))

    def _lines(self, statement: ir.Statement) -> Iterator[str]:
        match statement:
            case ir.Set(target, value):
                yield f"{self._target(target)} = {_text(value)}"
            case ir.Copy(target, source, count):
                yield f"copy {_text(count)} from {_text(source)} to {_text(target)}"
            case ir.If(condition, body, otherwise):
                yield from self.suite(f"if {_text(condition)}", body)
                yield from self.suite("else", otherwise) if otherwise else ()
            case ir.For(counter, start, stop, body):
                head = f"for {self._target(counter)} from {_text(start)} until {_text(stop)}"
                yield from self.suite(head, body)
            case ir.Loop(body):
                yield from self.suite("loop", body)
            case ir.Block(label, body):
                yield from self.suite(f"block {label}", body)
            case ir.Leave(label):
                yield f"leave {label}"
            case ir.Call(target, function, args, on_fault):
                call = f"{self._names[function]}({', '.join(map(_text, args))})"
                caught = "" if on_fault is None else f", or {on_fault} on a fault"
                yield f"{self._target(target)} = {call}{caught}"
            case ir.Return(value):
                yield f"return {_text(value)}"
            case ir.Fail(fault, value):
                yield f"fail #{fault} with {_text(value)}"
            case ir.Note(detail, body):
                yield from self.suite(f"note {detail.name.lower()}", body)
            case ir.Pause(number):
                yield f"pause {number}"
            case _:
                assert_never(statement)

    def _target(self, place: Expr) -> str:
        shown = self._ranges and place.op == "register" and place.range != ANY
        return f"{_text(place)}: {_range(place.range)}" if shown else _text(place)


def _range(known: Range) -> str:
    return f"{known.floor}..{known.hi}" + " or none" * (known.lo == NO_NUMBER != known.floor)


def _text(expr: Expr) -> str:
    args = list(map(_text, expr.args))
    match expr.op:
        case "const":
            return "none" if expr.number == NO_NUMBER else str(expr.number)
        case "register":
            return f"r{expr.number}"
        case "load":
            return f"{Memory(expr.number).name.lower()}[{args[0]}]"
        case "check":
            return f"check#{expr.number}({', '.join(args)})"
        case "assert":
            return f"assert({args[0]}, {_range(expr.range)})"
        case op if op.isalpha() and op not in ("and", "or"):
            return f"{op}({', '.join(args)})"
    bare = (not arg.args or (arg.op.isalpha() and arg.op not in ("and", "or")) for arg in expr.args)
    parts = (text if is_bare else f"({text})" for text, is_bare in zip(args, bare, strict=True))
    return f" {expr.op} ".join(parts)
