"""Lets the ways to one position share its children, and what is known of it.

An action names its piece by number, so it fits two equal positions only if the piece is from the
reserve, and both have the same pieces there. Games in which pieces move go without.
"""

from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, binary, both
from rulelang.interpreter.compiler.loops.searching.tree import (
    GROWN,
    NUMBERS,
    SearchNode,
    layout,
    only_places,
)
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.interpreter.compiler.optimising.canonical import canonical


def is_possible(unit: Unit) -> bool:
    """A choice could name a piece on the board too."""
    asks = any(wait.asking for wait in state_machine(unit).waits.values())
    chooses = any(move.choices for move in unit.ruleset.moves.values())
    return only_places(unit) and bool(unit.slots.occupancy) and not (asks or chooses)


def return_if_known(unit: Unit, code: Builder, number: Expr, depth: Expr) -> None:
    """For a node that is about to grow. Only those of one depth share, so no way is a circle."""
    tree, form, kept = layout(unit), canonical(unit), unit.slots.occupancy
    assert kept and kept.reserve
    code.call(form.function)
    digest = code.variable(binary("mix", depth, tree.choosers[depth]))
    for region in (form.result, kept.reserve):
        with code.count(0, region.size) as index:
            code.set(digest, bits.xor(digest, binary("mix", region[index], index + region.start)))
    # Where an entry lies does not depend on earlier searches, so that they change no choice.
    entry = code.hold((digest & (GROWN - 1)) * 2)
    tag = code.hold(binary("mix", digest, tree.first_round))
    with code.when(both(tree.grown[entry].eq(tag), tree.grown[entry + 1].ne(number))):
        node = tree.node(number)
        code.set(node.twin, tree.grown[entry + 1].within(NUMBERS))
        twin = tree.node(code.hold(node.twin))
        code.set(node.first_child, twin.first_child)
        code.set(node.children, twin.children)
        code.set(node.proof, twin.proof)
        code.return_()
    code.set(tree.grown[entry], tag)
    code.set(tree.grown[entry + 1], number)


def credit_twin(unit: Unit, code: Builder, node: SearchNode[Expr], reward: Expr) -> None:
    """The first node of a position keeps the sums for all of them."""
    with code.when(node.twin):
        twin = layout(unit).node(code.hold(node.twin))
        code.increase(twin.visits)
        code.increase(twin.reward, reward)
        code.set(node.visits, twin.visits)
        code.set(node.reward, twin.reward)
