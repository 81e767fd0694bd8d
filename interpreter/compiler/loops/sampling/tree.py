"""The nodes of a search over samples. Each stands for all that a deciding seat cannot tell apart.

A node is found by what its seat has been told and may do, so it has the same actions in every
sample. They are tried by the PUCT rule, with a prior from their mean hint over earlier visits.
"""

from enum import IntEnum

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    Operand,
    binary,
    greatest,
    least,
    select,
    sqrt,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import greedy
from rulelang.interpreter.compiler.loops.results import ONE
from rulelang.interpreter.compiler.loops.rewards import Rewards
from rulelang.interpreter.compiler.loops.sampling import pool
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

ROOT = 1
DEEPEST = 200
_ROOM = 2**22
_BUCKETS = 2**14
_GRADES = 256


class TreeNode(IntEnum):
    KEY = 0
    NEXT = 1
    """In the same bucket, or 0."""
    COUNT = 2
    VISITS = 3
    REWARD = 4
    WEIGHED = 5
    """In how many samples its actions have been scored by the hint."""


class Edge(IntEnum):
    """One for each action follows the node, in sorted order."""

    VISITS = 0
    REWARD = 1
    SQUARES = 2
    HINT = 3
    """These three are sums."""
    PRIOR = 4


@frozen
class SampledTree:
    """The caller sets the first three and the haste of the rewards."""

    seed: Expr
    rounds: Expr
    horizon: Expr
    """The steps from the root after which a game is judged by the `hint`."""
    rewards: Rewards
    is_modest: Expr
    standing: Expr
    """If that is set, each sample that is weighed at the root adds its own score to this."""
    used: Expr
    depth: Expr
    path: Region
    """For each decision of a round, its seat, its node and its edge."""
    buckets: Region
    cells: Region
    heap: int

    def at(self, place: Operand, field: TreeNode | Edge) -> Expr:
        return self.cells[place + field]


def edge_of(node: Expr, index: Expr) -> Expr:
    return node + len(TreeNode) + index * len(Edge)


@memoised
def layout(unit: Unit) -> SampledTree:
    heap = Allocator(Memory.HEAP)
    heap.region(pool.layout(unit).heap)
    return SampledTree(
        seed=heap.slot(greedy.RANDOM),
        rounds=heap.slot(),
        horizon=heap.slot(),
        rewards=Rewards.allocate(unit, heap),
        is_modest=heap.slot(),
        standing=heap.slot(),
        used=heap.slot(),
        depth=heap.slot(),
        path=heap.region(3 * DEEPEST),
        buckets=heap.region(_BUCKETS),
        cells=heap.region(_ROOM),
        heap=heap.size,
    )


def clear(unit: Unit, code: Builder) -> None:
    tree = layout(unit)
    code.set(tree.used, ROOT)
    code.set(tree.standing, 0)
    with code.count(0, _BUCKETS) as bucket:
        code.set(tree.buckets[bucket], 0)


@memoised
def find(unit: Unit) -> Function:
    """Gives the node of the present decision, which may be new, or 0 if there is no room."""
    code, tree, actor = unit.emitter(), layout(unit), unit.slots.actor
    told = binary("mix", hearing(unit).digests[actor], actor)
    key = code.hold(binary("mix", told, code.call(pool.offered(unit))))
    bucket, count = tree.buckets[key % _BUCKETS], code.hold(action_list(unit).count)
    node = code.variable(bucket)
    with code.loop() as missing:
        code.leave(missing, node.eq(0))
        with code.when(tree.at(node, TreeNode.KEY).eq(key)):
            code.return_(select(tree.at(node, TreeNode.COUNT).eq(count), node, 0))
        code.set(node, tree.at(node, TreeNode.NEXT))
    code.set(node, tree.used)
    with code.when(edge_of(node, count) > _ROOM):
        code.return_(0)
    code.set(tree.used, edge_of(node, count))
    with code.count(node, tree.used) as cell:
        code.set(tree.cells[cell], 0)
    with code.count(0, count) as index:
        code.set(tree.at(edge_of(node, index), Edge.PRIOR), code.hold(ONE) // count + 1)
    for field, value in ((TreeNode.KEY, key), (TreeNode.NEXT, bucket), (TreeNode.COUNT, count)):
        code.set(tree.at(node, field), value)
    code.set(bucket, node)
    code.return_(node)
    return code.function()


@memoised
def weigh(unit: Unit) -> Function:
    """Takes the present decision's node, and adds what the hint says of each action here.

    Half of the prior is spread evenly, and half goes by the cube of the lead on the worst action.
    """
    code, tree, listed = unit.emitter(), layout(unit), action_list(unit)
    node, heard = code.parameter(), hearing(unit)
    me, count, listeners = map(code.hold, (unit.slots.actor, listed.count, heard.listeners))
    scores, done = unit.module.work.region(listed.actions.size), code.variable(0)
    code.set(heard.listeners, 0)
    code.set(listed.eager, 0)
    with greedy.each_successor(unit, code):
        code.set(scores[done], code.call(greedy.outlook(unit), me))
        code.increase(done)
    code.set(heard.listeners, listeners)
    code.set(listed.eager, 1)
    code.increase(tree.at(node, TreeNode.WEIGHED))
    lowest, highest, total = code.variable(WIDE), code.variable(-WIDE), code.variable(0)
    with code.count(0, count) as index:
        hint = tree.at(edge_of(node, index), Edge.HINT)
        code.increase(hint, scores[index])
        code.set(lowest, least(lowest, hint))
        code.set(highest, greatest(highest, hint))
    with code.count(0, count) as index:
        lead = tree.at(edge_of(node, index), Edge.HINT) - lowest
        grade = code.hold(lead * _GRADES // (highest - lowest + 1) + 1)
        code.set(scores[index], grade * grade * grade)
        code.increase(total, scores[index])
    with code.count(0, count) as index:
        prior = (scores[index] * ONE // total + code.hold(ONE) // count) // 2 + 1
        code.set(tree.at(edge_of(node, index), Edge.PRIOR), prior)
    return code.function()


@memoised
def select_action(unit: Unit) -> Function:
    """Takes a node and a random number for ties. Gives the index of an action."""
    code, tree = unit.emitter(), layout(unit)
    node, random = code.parameter(), code.parameter(greedy.RANDOM)
    visits = code.hold(tree.at(node, TreeNode.VISITS))
    usual = code.hold((tree.at(node, TreeNode.REWARD) + ONE // 2) // (visits + 1))
    daring = code.hold(sqrt(least(visits + 1, 2**32) << 16) * 3 // 2)
    choice, best = code.variable(0), code.variable(-WIDE)
    with code.count(0, tree.at(node, TreeNode.COUNT)) as index:
        edge = code.hold(edge_of(node, index))
        hope = tree.at(edge, Edge.REWARD) + usual + (tree.at(edge, Edge.PRIOR) * daring >> 8)
        worth = hope // (tree.at(edge, Edge.VISITS) + 1)
        value = code.hold(worth * 1024 + (binary("mix", random, index) & 1023))
        with code.when(value > best):
            code.set(best, value)
            code.set(choice, index)
    code.return_(choice)
    return code.function()
