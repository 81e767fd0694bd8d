"""What a node is worth, and which child a round goes on to."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    absolute,
    binary,
    both,
    const,
    either,
    greatest,
    least,
    negate,
    select,
    sqrt,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.results import ONE, worth
from rulelang.interpreter.compiler.loops.searching.tree import (
    COUNTS,
    NODES,
    NUMBERS,
    SearchNode,
    has_chance,
    is_guided,
    layout,
    uses_minimax,
    uses_rave,
)
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_FINE = 2**28
"""Shares of a roll are counted in so many parts, far more than any weight."""
_DOUBT = 2**12
"""The doubt of a node after one visit. It falls with the root of the visits."""
_LATER_WEIGHT = 500
"""However many they are, an action's later plays count for no more than so many visits."""
_MOST_LATER = 2**12
"""At so many later plays their sums are halved, so that no product of them overflows."""


@memoised
def appraise(unit: Unit) -> Function:
    """Takes a node and who chose it, and sets its value and its doubt."""
    code, tree = unit.emitter(), layout(unit)
    node, chooser = tree.node(code.parameter(NUMBERS)), code.parameter(tree.choosers.holds)
    with code.when(node.proof):
        code.set(node.value, worth(unit, node.proof, chooser))
        code.set(node.doubt, 0)
        code.return_()

    if uses_minimax(unit):
        gain = code.hold((node.lead - tree.root_lead) * side(chooser))
        usual = tree.swing_sum // greatest(tree.swings, 1) + 1
        code.set(node.hinted, gain * (ONE // 2) // (absolute(gain) + usual) + ONE // 2)
    # With RAVE an action has a value before its first visit. Without, that visit comes first.
    tried = code.hold(node.visits + uses_rave(unit))
    doubt = sqrt(const(_DOUBT**2) // greatest(tried, 1))
    code.set(node.doubt, select(tried.eq(0), _DOUBT << 4, doubt))
    mean = select(uses_rave(unit), _with_later_plays(node), node.reward // greatest(tried, 1))
    _set_value(unit, code, node, mean)
    return code.function()


def credit_later_plays(unit: Unit, code: Builder, parent: Expr, reward: Expr) -> None:
    """Of the children whose actions were played in this round."""
    tree = layout(unit)
    now = code.hold(tree.round)
    with tree.each_child(code, parent) as number:
        node = tree.node(number)
        # To do the sums for all is quicker than a branch that goes either way.
        was_played = code.hold(tree.played[node.key].eq(now))
        code.increase(node.later_visits, was_played)
        code.increase(node.later_reward, was_played * reward)
        with code.when(node.later_visits.eq(_MOST_LATER)):
            for total in (node.later_visits, node.later_reward):
                code.set(total, total >> 1)
        with code.when(node.proof.eq(0)):
            _set_value(unit, code, node, _with_later_plays(node))


def _with_later_plays(node: SearchNode[Expr]) -> Expr:
    """They begin as a win and a loss, and n of them weigh n * most / (n + most) visits."""
    later = node.later_visits + 2
    own = later + _LATER_WEIGHT
    total = node.reward * own + (node.later_reward + ONE) * _LATER_WEIGHT
    return total // (node.visits * own + later * _LATER_WEIGHT)


def _set_value(unit: Unit, code: Builder, node: SearchNode[Expr], mean: Expr) -> None:
    code.set(node.value, (mean * 5 + node.hinted * 3) >> 3 if uses_minimax(unit) else mean)


@memoised
def choose_child(unit: Unit) -> Function:
    """Takes a node and who chooses there, or 0 for chance."""
    code, tree = unit.emitter(), layout(unit)
    parent, chooser = code.parameter(NUMBERS), code.parameter(tree.choosers.holds)
    best = code.variable(-WIDE)
    with code.when(both(has_chance(unit), chooser.eq(0))):
        choice, luck = code.variable(0), code.hold(tree.seed + tree.rolls[unit.slots.actor])
        with tree.each_child(code, parent) as number:
            child = tree.node(number)
            weight = greatest(child.action & (2**WEIGHT_BITS - 1), 1)
            noise = binary("mix", luck, number - tree.node(parent).first_child) & 15
            due = code.hold(noise - (child.visits * 2 + 1) * _FINE // weight)
            with code.when(due > best):
                code.set(best, due)
                code.set(choice, number)
        code.return_(choice)
    visits = code.hold(tree.node(parent).visits + 1)
    # Later plays tell of the actions that are not tried, so that there is less need to try them.
    daring = select(uses_rave(unit), 5, select(is_guided(unit), 12, 16))
    # The eighth root is near the usual root of a logarithm, and needs only whole numbers.
    spread = code.hold(sqrt(sqrt(sqrt(least(visits, 2**20) << 32) << 16) << 16) * daring >> 5)
    # Greedy playouts are costly, so the actions that the hint likes least are tried last.
    width = code.variable(select(is_guided(unit), sqrt(visits * 2) + 2, NODES))
    with code.block() as enough, tree.each_child(code, parent) as number:
        child = tree.node(number)
        hope = child.value + child.doubt * spread // _DOUBT
        # One number for both needs no branch, which would often be mispredicted.
        code.set(best, greatest(best, hope * NODES + (NODES - 1 - number)))
        code.set(width, width - child.proof.eq(0))
        code.leave(enough, width.eq(0))
    code.return_(NODES - 1 - (best & (NODES - 1)))
    return code.function()


@memoised
def prove(unit: Unit) -> Function:
    """A decision is proven by one winning child or by all, and a roll by all being the same."""
    code, tree = unit.emitter(), layout(unit)
    parent, chooser = code.parameter(NUMBERS), code.parameter(tree.choosers.holds)
    best = code.variable(tree.node(tree.node(parent).first_child).proof, COUNTS)
    is_open = code.variable(0, TRUTH)
    with tree.each_child(code, parent) as child:
        proof = code.hold(tree.node(child).proof)
        code.set(is_open, either(is_open, proof.eq(0), both(chooser.eq(0), proof.ne(best))))
        with code.when(
            both(chooser.ne(0), worth(unit, proof, chooser) > worth(unit, best, chooser))
        ):
            code.set(best, proof)
    with code.when(
        either(negate(is_open), both(chooser.ne(0), worth(unit, best, chooser).eq(ONE)))
    ):
        code.set(tree.node(parent).proof, best)
    return code.function()


def follow_lead(unit: Unit, code: Builder, parent: Expr, chooser: Expr) -> Expr:
    """Gives a node the best lead of its unproven children. The result is whether that is new."""
    tree, sign = layout(unit), code.hold(side(chooser))
    best, lead = code.variable(-WIDE), tree.node(parent).lead
    with tree.each_child(code, parent) as number, code.when(tree.node(number).proof.eq(0)):
        code.set(best, greatest(best, tree.node(number).lead * sign))
    is_new = code.hold(both(best.ne(-WIDE), lead.ne(best * sign)))
    with code.when(is_new):
        code.set(lead, best * sign)
    return is_new


def side(chooser: Expr) -> Expr:
    """Turns the first seat's lead into the chooser's, and back."""
    return select(chooser.eq(1), 1, -1)
