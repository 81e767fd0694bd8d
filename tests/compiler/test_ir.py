"""The printer, the assertions of ranges, and IR that is too deep for Python's own compiler."""

import pytest
from playing import BACKENDS

from rulelang.interpreter.compiler.backends.machine import Fault
from rulelang.interpreter.compiler.backends.python import PythonCode
from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.assertions import with_assertions
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    BROKEN_RANGE,
    NO_NUMBER,
    Memory,
    Range,
    between,
    both,
    check,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.statements import Detail


def runner(function, backend):
    compile = PythonCode
    if backend == "native":
        from rulelang.interpreter.compiler.backends.native import NativeCode as compile
    machine = compile([function], [0], Detail.NOTHING).machine(8, 8, 8)
    return lambda *args: machine.call(function, *args)


def fussy():
    code = Builder()
    code.return_(check(code.parameter(), 1, 5, lambda: 7))
    return code.function()


TOP = -(2**63)
WORDS = [
    (bits.xor, (TOP + 3, 6), TOP + 5),
    (bits.up, (7, 62), TOP + 2**62),
    (bits.down, (TOP, 63), 1),
    (bits.down, (-2, 0), -2),
    (bits.ones, (-1,), 64),
    (bits.lowest, (TOP,), 63),
    (bits.lowest, (0,), 64),
    (bits.width, (-1,), 64),
    (bits.width, (0,), 0),
    (bits.under, (0,), -1),
    (bits.under, (TOP,), 2**63 - 1),
    (bits.under, (0b101000,), 7),
    (bits.nth, (TOP + 0b1010, 2), 63),
    (bits.nth, (TOP + 0b1010, 0), 1),
]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("deposits", [True, False])
def test_words_have_64_bits(backend, deposits, monkeypatch):
    if backend == "native" and not deposits:
        from rulelang.interpreter.compiler.backends import llvm_bits

        monkeypatch.setattr(llvm_bits, "_deposits_quickly", lambda: False)
    code = Builder()
    case, *given = (code.parameter() for _ in range(3))
    for number, (operation, args, _) in enumerate(WORDS):
        with code.when(case.eq(number)):
            code.return_(operation(*given[: len(args)]))
    run = runner(code.function(), backend)
    found = [run(number, *(*args, 0)[:2]) for number, (_, args, _) in enumerate(WORDS)]
    assert found == [expected for _, _, expected in WORDS]


def test_the_printer():
    code, cells = Builder(), Region(Memory.STATE, 2, 4)
    limit = code.parameter(between(0, 4))
    total = code.variable(NO_NUMBER, Range(NO_NUMBER, 9, 0))
    with code.block() as done, code.count(0, limit) as index:
        code.leave(done, both(cells[index] > 3, (index * 2).ne(limit)))
        code.set(total, code.call(fussy(), cells[index], on_fault=0))
    code.return_(total)
    assert printed(code.function(), ranges=True).splitlines() == [
        "function f0(r0):",
        "    r1: 0..9 or none = none",
        "    block 1:",
        "        for r2: 0..3 from 0 until r0:",
        "            if (state[r2 + 2] > 3) and ((r2 * 2) != r0):",
        "                leave 1",
        "            r3 = f1(state[r2 + 2]), or 0 on a fault",
        "            r1: 0..9 or none = r3",
        "    return r1",
        "    return 0",
        "function f1(r0):",
        "    return check#7(r0, 1, 5)",
        "    return 0",
    ]


@pytest.mark.optimised
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_false_range_is_caught_only_with_assertions(backend):
    code = Builder()
    code.return_((code.parameter() - 1).within(Range(NO_NUMBER, 5, 2)))
    trusting, asserting = (
        runner(f(code.function()), backend) for f in (lambda f: f, with_assertions)
    )
    assert [asserting(n + 1) for n in (2, 5, NO_NUMBER)] == [2, 5, NO_NUMBER]
    for outside in (1, 6, NO_NUMBER + 1):
        assert trusting(outside + 1) == outside
        with pytest.raises(Fault) as caught:
            asserting(outside + 1)
        assert (caught.value.number, caught.value.value) == (BROKEN_RANGE, outside)


@pytest.mark.optimised
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_call_can_outlive_a_fault(backend):
    code = Builder()
    code.return_(code.call(fussy(), code.parameter(), on_fault=-1))
    assert list(map(runner(code.function(), backend), [0, 3, 6])) == [-1, 3, -1]


@pytest.mark.optimised
@pytest.mark.parametrize("backend", BACKENDS)
def test_sixty_loops_within_each_other(backend):
    """The argument says which loop the innermost leaves, or with 0 that it returns."""
    code = Builder()
    exit, trail, labels = code.parameter(), code.variable(0), []

    def nest(depth):
        if depth == 60:
            for number, label in enumerate(labels, 1):
                code.leave(label, exit.eq(number))
            code.return_(-1)
            return
        with code.loop() as label, code.when(exit >= 0):
            labels.append(label)
            nest(depth + 1)
            code.leave(label)
        code.increase(trail)

    nest(0)
    code.return_(trail)
    assert list(map(runner(code.function(), backend), range(61))) == [-1, *range(1, 61)]
