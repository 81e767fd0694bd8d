"""Takes several steps in one direction by one look at a table."""

from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import ConstantTable
from rulelang.interpreter.compiler.lowering.state.geometry import onward_tiles, opposites
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised

_MOST_JUMPS = 8_000


def steps(context: Context, tile: Expr, direction: Expr, count: Expr) -> Expr | None:
    """Where so many steps lead, or 0. None if the table would be large. It evaluates each once."""
    if not context.switches.jump_tables or context.switches.instrumented:
        return None
    if count.range.size * direction.range.size * (context.tiles + 1) > _MOST_JUMPS:
        return None
    if max(-count.lo, count.hi) > _MOST_JUMPS // (context.tiles + 1):
        return None
    table = _jumps(context, direction.lo, direction.hi, count.lo, count.hi)
    row = (direction - direction.lo) * count.range.size + (count - count.lo)
    return table[row * (context.tiles + 1) + tile]


@memoised
def _jumps(context: Context, lo: int, hi: int, fewest: int, most: int) -> ConstantTable:
    table: list[int] = []
    for direction in range(lo, hi + 1):
        reached = {0: list(range(context.tiles + 1))}
        for count in (*range(1, most + 1), *range(-1, fewest - 1, -1)):
            row = onward_tiles(context, direction if count > 0 else opposites(context)[direction])
            reached[count] = [row[tile] for tile in reached[count - 1 if count > 0 else count + 1]]
        table += (tile for count in range(fewest, most + 1) for tile in reached[count])
    return context.module.tables.add(table)
