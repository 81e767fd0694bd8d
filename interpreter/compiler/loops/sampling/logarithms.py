"""Natural logarithms as whole numbers, so that every back end weighs a sample alike."""

from math import log

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import WIDE, Expr, between
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NAT = 1024
"""The logarithm of e."""
_TABLE = 512


@memoised
def logarithm(unit: Unit) -> Function:
    code = unit.emitter()
    number, halvings = code.parameter(between(0, WIDE)), code.variable(0)
    table = unit.module.tables.add(round(NAT * log(max(n, 1))) for n in range(_TABLE))
    with code.loop() as small:
        code.leave(small, number < _TABLE)
        code.set(number, number >> 1)
        code.increase(halvings)
    code.return_(table[number] + halvings * table[2])
    return code.function()


def exponential(unit: Unit, code: Builder, random: Expr) -> Expr:
    """From the result of a `mix`, an exponentially distributed number whose mean is `NAT`."""
    return code.call(logarithm(unit), 2**24) - code.call(logarithm(unit), (random >> 39) + 1)
