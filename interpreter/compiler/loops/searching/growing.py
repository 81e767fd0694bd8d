"""Adds a node's children, each of which is played once to see what it does."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    absolute,
    between,
    binary,
    both,
    const,
    either,
    greatest,
    negate,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import greedy
from rulelang.interpreter.compiler.loops.results import ONE, result, worth
from rulelang.interpreter.compiler.loops.searching import transposing
from rulelang.interpreter.compiler.loops.searching.tree import (
    DEEPEST,
    KEYS,
    NUMBERS,
    SearchNode,
    is_guided,
    layout,
    only_places,
    uses_minimax,
    uses_rave,
)
from rulelang.interpreter.compiler.loops.searching.valuing import appraise, prove, side
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.actions import written_mask
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_ENOUGH_SWINGS = 2**12


def is_ripe(unit: Unit, node: SearchNode[Expr]) -> Expr:
    """A leaf grows at its second visit, and ever later once half the room is used."""
    sixteenths = layout(unit).used * 16 // layout(unit).room
    return node.visits >= const(1) << greatest(sixteenths - 7, 0)


def key(unit: Unit, code: Builder, action: Expr, seat: Expr) -> Expr:
    return binary("mix", action & code.call(written_mask(unit), action), seat) & (KEYS - 1)


@memoised
def expand(unit: Unit) -> Function:
    """Takes a node and its depth. It stays a leaf if there is no room, or if an action wins."""
    code, tree, listed = unit.emitter(), layout(unit), action_list(unit)
    number, depth = code.parameter(NUMBERS), code.parameter(between(0, DEEPEST))
    if transposing.is_possible(unit):
        with code.when(depth > 0):
            transposing.return_if_known(unit, code, number, depth)
    count = code.call(game_loop.list_actions(unit), gives=listed.count.range)
    node, first = tree.node(number), code.hold(tree.used)
    with code.when(first + count > tree.room):
        code.return_()
    with code.count(0, count) as index:
        child = tree.node((first + index).within(NUMBERS))
        for field in child:
            code.set(field, listed.actions[index] if field is child.action else 0)
    me, is_decision = code.hold(unit.slots.actor), code.hold(negate(game_loop.is_chance(unit)))
    with code.when(is_decision):
        _try_each(unit, code, number, first, me)
    code.increase(tree.used, count)
    code.set(node.first_child, first)
    code.set(node.children, count)
    with code.when(is_decision):
        with tree.each_child(code, number) as each:
            with code.when(uses_rave(unit)):
                code.set(tree.node(each).key, key(unit, code, tree.node(each).action, me))
            code.call(appraise(unit), each, me)
        code.call(prove(unit), number, me)
    return code.function()


def _try_each(unit: Unit, code: Builder, parent: Expr, first: Expr, me: Expr) -> None:
    """Puts the children in the order of their greedy scores, or else in a random one."""
    tree, listed = layout(unit), action_list(unit)
    scores = unit.module.work.region(listed.actions.size)
    added = code.variable(0, listed.count.range)
    with greedy.each_successor(unit, code) as action:
        proof, lead = code.hold(result(unit)), code.variable(0)
        with code.when(both(proof.ne(0), parent.ne(0), worth(unit, proof, me).eq(ONE))):
            code.set(tree.node(parent).proof, proof)
            code.return_()
        score = code.variable(binary("mix", tree.seed + parent, action) & 63)
        with code.when(either(is_guided(unit), not only_places(unit))):
            own = code.call(greedy.outlook(unit), me)
            code.increase(score, own * 64)
            if uses_minimax(unit):
                rival = code.call(greedy.score(unit), 3 - me)
                code.set(lead, (own - rival) * side(me))
                swing = code.hold(absolute(lead - tree.node(parent).lead))
                with code.when(both(swing.ne(0), proof.eq(0), tree.swings < _ENOUGH_SWINGS)):
                    code.increase(tree.swing_sum, swing)
                    code.increase(tree.swings)
        gap = code.variable(added, added.range)
        here, before = (tree.node((first + n).within(NUMBERS)) for n in (gap, gap - 1))
        with code.loop() as placed:
            code.leave(placed, either(gap.eq(0), scores[gap - 1] >= score))
            code.set(scores[gap], scores[gap - 1])
            code.set(here.action, before.action)
            code.set(here.proof, before.proof)
            code.set(here.lead, before.lead)
            code.increase(gap, -1)
        code.set(scores[gap], score)
        code.set(here.action, action)
        code.set(here.proof, proof)
        code.set(here.lead, lead)
        code.increase(added)
