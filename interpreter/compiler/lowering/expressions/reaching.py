"""Lowers `reach`, as a search by breadth whose queue is the list that it gives."""

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, both, const
from rulelang.interpreter.compiler.lowering.state import piles
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.expressions import HERE, Reach


def reach(scope: Scope, node: Reach) -> ListRef:
    code, most = scope.code, max(scope.context.tiles, 1)
    tiles, start = between(1, most), code.hold(scope.required(node.start))
    found, marks, latest = (
        scope.work.region(most + 1, tiles),
        scope.work.region(most + 1),
        scope.work.slot(),
    )
    # A tile is marked with the number of the search, so that no mark is ever wiped.
    code.increase(latest)
    stamp, count, done = (
        code.hold(latest),
        code.variable(0, between(0, most)),
        code.variable(0, between(0, most)),
    )

    def add(tile: Expr) -> None:
        tile = code.hold(piles.on_board(scope, tile, node.span))
        with code.when(both(tile.ne(0), marks[tile].ne(stamp))):
            code.set(marks[tile], stamp)
            code.increase(count)
            code.set(found[count], tile)

    add(start)
    with scope.loop(most, node.span) as ended:
        code.leave(ended, done >= count)
        scope.tick(node.span)
        code.increase(done)
        scope.bind({HERE: found[done]}).each_single(node.onward, add)
    code.set(found[0], count)
    return ListRef(Memory.WORK, const(found.start), ListShape(most, tiles, 1))
