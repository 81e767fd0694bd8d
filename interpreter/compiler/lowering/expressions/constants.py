"""Works an expression out at load, by lowering it as usual and running it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from rulelang import limits
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.backends.machine import Fault
from rulelang.interpreter.compiler.backends.python import PythonCode
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    WIDE,
    Expr,
    Memory,
    Operand,
    Range,
    between,
    const,
    load,
)
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.expressions import lists, scalars
from rulelang.interpreter.compiler.lowering.expressions.buffers import each_element
from rulelang.interpreter.compiler.lowering.state.list_layout import Value
from rulelang.interpreter.compiler.lowering.state.module import new_work
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model.expressions import Constant, Expression, NumberRange

Domains = tuple[tuple[str, Range], ...]
"""Some locals, each with the values that it can have."""
Evaluator = Callable[[Sequence[int], list[int]], Any]
"""Takes the locals, and a list that holds the steps that are left. Raises `Fault`."""


@memoised
def constant(context: Context, node: Expression) -> Any:
    if isinstance(node, Constant):
        return node.number
    if isinstance(node, NumberRange):
        first, last = constant(context, node.first), constant(context, node.last)
        if NO_NUMBER not in (first, last):
            return range(first, last + 1)
    try:
        return evaluate(context, node, (), limits.STEPS)[0]
    except Fault as fault:
        raise RulesetError(context.module.faults[fault.number].diagnostic(fault.value)) from None


def evaluate(context: Context, node: Expression, domains: Domains, steps: int) -> list[Any]:
    """The value for each combination of the locals. Raises `Fault`."""
    work_out, meter = evaluator(context, node, domains), [steps]
    try:
        combinations = product(*(range(domain.lo, domain.hi + 1) for _, domain in domains))
        return [work_out(args, meter) for args in combinations]
    finally:
        context.module.allowance -= steps - meter[0]


def evaluator(context: Context, node: Expression, domains: Domains) -> Evaluator:
    code = context.emitter()
    names = {name: code.parameter(domain) for name, domain in domains}
    names |= {name: const(domain.lo) for name, domain in domains if domain.size == 1}
    scope = Scope(context, code, new_work(), names, in_advance=True)
    written = code.variable(0, between(0, WIDE // 2))

    def write(number: Operand) -> None:
        code.set(load(Memory.HEAP, written), number)
        code.increase(written)

    def write_element(value: Value) -> None:
        write(1)
        if isinstance(value, Expr):
            write(value)
        else:
            each_element(scope, value, node.span, write_element)
            write(0)

    if node.type.depth:
        lists.iterate(scope, node, write_element)
        write(0)
    else:
        result = scalars.lower(scope, node)
        if result.is_const and len(code.body) == 1:
            return lambda *_: result.number
        write(result)
    return _compiled(scope, node.type.depth)


def _compiled(scope: Scope, depth: int) -> Evaluator:
    module, function = scope.context.module, scope.code.function()
    compiled = PythonCode([function], module.tables.data, Detail.NOTHING)
    machine = compiled.machine(0, scope.work.size, 0)

    def work_out(args: Sequence[int], meter: list[int]) -> Any:
        machine.work[0], machine.heap = meter[0], defaultdict(int)
        try:
            machine.call(function, *args)
        except Fault as fault:
            placed = module.fault(module.placed(fault.number, machine.work))
            raise Fault(placed, fault.value) from None
        finally:
            meter[0] = machine.work[0]
        return _read(iter(machine.heap.values()), depth)

    return work_out


def _read(numbers: Iterator[int], depth: int) -> Any:
    """A list was written as a 1 before each element, and a 0 at its end."""
    if not depth:
        return int(next(numbers))
    return tuple(_read(numbers, depth - 1) for _ in iter(numbers.__next__, 0))
