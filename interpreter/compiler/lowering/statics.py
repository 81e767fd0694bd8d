"""Works out at load whatever play cannot change.

A term that loops, reads nothing that changes, and uses only locals with few possible values
becomes a table. The table is filled by lowering the term as usual and running it, so that its
meaning is still written only once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from rulelang import limits
from rulelang.checking.terms import Term, term
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.backends.machine import Fault
from rulelang.interpreter.compiler.backends.python import PythonCode, TooDeep
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    Expr,
    Memory,
    Operand,
    Range,
    between,
    const,
    load,
)
from rulelang.interpreter.compiler.ir.memory import Table
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering import lists, values
from rulelang.interpreter.compiler.lowering.program import Program, new_work, once, too_deep
from rulelang.interpreter.compiler.lowering.scope import LAYOUT, Scope
from rulelang.interpreter.compiler.lowering.stored import Stored, Value, in_table, shape_of

_MOST_ENTRIES = 5_000
_MOST_STEPS = 100_000
_NO_TABLE = frozenset([
    "let", "local", "range", "ray", "neighbours", "track tiles", "tiles", "seats", "players",
    "pieces", "player pieces", "directions", "orthogonals", "diagonals", "filter", "until",
])  # fmt: skip
"""These are as quick as a table, or stand for another term that may become one."""

Domains = tuple[tuple[str, Range], ...]


def constant(program: Program, term: Term) -> Any:
    """The value of a term that uses nothing: a number, or a list of them."""
    try:
        return _constant(program, term)
    except Fault as fault:
        raise RulesetError(program.failures[fault.number].diagnostic(fault.value)) from None


def option(program: Program, name: str) -> int:
    if name not in program.options:
        program.options[name] = constant(program, program.ruleset.options[name].default)
    return program.options[name]


def looked_up(scope: Scope, term: Term) -> Value | None:
    """The term as a constant or a read of a table, if it can be one."""
    program = scope.program
    if not term.loops or term.op in _NO_TABLE or not program.is_fixed(term):
        return None
    if any(isinstance(scope.names[name], Stored) for name in term.free):
        return None
    keys = {name: scope.scalar(name) for name in sorted(term.free)}
    if any(read.startswith(("tile", "var")) for read in term.reads):
        keys[LAYOUT] = scope.layout
    entries = prod(key.range.size for key in keys.values())
    if entries > (1 if scope.in_advance else _MOST_ENTRIES):
        return None
    table = _table(program, term, tuple((name, key.range) for name, key in keys.items()))
    index = const(0)
    for key in keys.values():
        index = index * key.range.size + (key - key.lo)
    if isinstance(table, Stored):
        return scope.hold(table.element(index))
    return None if table is None else table[index]


@once
def pruned(program: Program, loop: Term) -> Term:
    """A `for` whose first conditions are fixed goes through a table of what passes them."""
    source, body = loop.args
    if body.op != "filter" or not program.is_fixed(source) or program.is_fixed(loop):
        return loop
    condition, rest = body.args
    tests = list(condition.args if condition.op == "and" else [condition])
    fixed = []
    while tests and program.is_fixed(tests[0]):
        fixed.append(tests.pop(0))
    if not fixed or source.type.element is None:
        return loop

    def filtered(tests: list[Term], inner: Term) -> Term:
        test = term("and", condition.type, condition.span, *tests)
        return term("filter", inner.type, body.span, test, inner) if tests else inner

    element = term("local", source.type.element, loop.span, name=loop.name, free=[loop.name])
    kept = filtered(fixed, term("list", source.type, loop.span, element))
    source = term("for", source.type, loop.span, source, kept, name=loop.name)
    return term("for", loop.type, loop.span, source, filtered(tests, rest), name=loop.name)


@once
def _constant(program: Program, term: Term) -> Any:
    if term.op == "literal":
        return term.number
    if term.op == "range" and NO_NUMBER not in (ends := [_constant(program, a) for a in term.args]):
        return range(ends[0], ends[1] + 1)
    return _evaluate(program, term, (), limits.STEPS)[0]


@once
def _table(program: Program, term: Term, domains: Domains) -> Table | Stored | None:
    """None if some entry fails or all take too long. Then play works it out, if it gets there."""
    steps = min(program.allowance, _MOST_STEPS + 20 * program.tiles)
    if steps <= 0:
        return None
    try:
        found = _evaluate(program, term, domains, steps)
    except Fault:
        return None
    if not term.type.depth:
        return program.tables.add(found)
    if len(found) * shape_of(found, term.type.depth).width > limits.LIST:
        return None
    return in_table(program.tables, found, term.type.depth + 1)


def _evaluate(program: Program, term: Term, domains: Domains, steps: int) -> list[Any]:
    """The value for each combination of the locals."""
    code = program.builder()
    names = {name: code.parameter(domain) for name, domain in domains}
    names |= {name: const(domain.lo) for name, domain in domains if domain.size == 1}
    scope = Scope(program, code, new_work(), names, in_advance=True)
    written = code.variable(0, between(0, 4 * limits.STEPS))

    def write(number: Operand) -> None:
        code.set(load(Memory.HEAP, written), number)
        code.increase(written)

    def write_element(value: Value) -> None:
        write(1)
        if isinstance(value, Expr):
            write(value)
        else:
            lists.each_stored(scope, value, term.span, write_element)
            write(0)

    if term.type.depth:
        lists.each_directly(scope, term, write_element)
        write(0)
    else:
        result = values.directly(scope, term)
        if result.is_const and len(code.body) == 1:
            return [result.number] * prod(domain.size for _, domain in domains)
        write(result)
    return _run(scope, domains, steps, term.type.depth)


def _run(scope: Scope, domains: Domains, steps: int, depth: int) -> list[Any]:
    program, function = scope.program, scope.code.function()
    try:
        compiled = PythonCode([function], program.tables.data, Detail.NOTHING)
    except TooDeep:
        raise too_deep(program) from None
    machine = compiled.machine(0, scope.work.size, 0)
    machine.work[0] = steps
    found = []
    try:
        for args in product(*(range(domain.lo, domain.hi + 1) for _, domain in domains)):
            machine.heap = defaultdict(int)
            machine.call(function, *args)
            found.append(_read(iter(machine.heap.values()), depth))
    finally:
        program.allowance -= steps - machine.work[0]
    return found


def _read(numbers: Iterator[int], depth: int) -> Any:
    """A list was written as a 1 before each element, and a 0 at its end."""
    if not depth:
        return int(next(numbers))
    return tuple(_read(numbers, depth - 1) for _ in iter(numbers.__next__, 0))
