"""Monte Carlo tree search for any number of players, with chance, and with proofs of results.

Each round goes down the tree from the root, plays on from where the tree ends, and credits every
decision on the way with what its own player got. Where random play decides the game, it plays to
the end at random. Where it does not, it plays a round greedily and asks the hint. A roll in the
tree takes its outcomes in turn, in proportion to their odds. The n-th round through each of the
root's actions meets the same rolls after that, so that the actions are compared under the same
luck.
"""

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    Memory,
    Operand,
    below,
    between,
    binary,
    both,
    either,
    greatest,
    least,
    load,
    negate,
    select,
    sqrt,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import greedy
from rulelang.interpreter.compiler.loops.greedy import RANDOM
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, charge, metered
from rulelang.interpreter.compiler.loops.results import ONE, result, worth
from rulelang.interpreter.compiler.loops.rewards import Rewards
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NODES = 2_000_000
ACTION, CHILDREN, COUNT, VISITS, REWARD, PROOF = FIELDS = range(6)
"""`REWARD` is a sum, for the player who chose the node. `PROOF` is 0, or the sure result."""
_DEEPEST = 500
_FINE = 2**28
"""Shares of a roll are counted in so many parts, far more than any weight."""
_COUNTS = between(0, 2**40)


@frozen
class Tree:
    """On the heap. The caller sets the first six, and wipes the root, which is node 0."""

    root: Region
    used: Expr
    seed: Expr
    guided: Expr
    """Whether playouts are greedy. They are random if random play finishes this game."""
    horizon: Expr
    """The steps after which a playout is judged by the `hint`."""
    rewards: Rewards
    path: Region
    choosers: Region
    rolls: Region
    nodes: Region
    heap: int

    def field(self, node: Operand, field: int) -> Expr:
        place = self.nodes[node * len(FIELDS) + field]
        return place if field == ACTION else place.within(_COUNTS)


@memoised
def layout(unit: Unit) -> Tree:
    heap = Allocator(Memory.HEAP)
    return Tree(
        root=heap.region(game_loop.state_machine(unit).size),
        used=heap.slot(_COUNTS),
        seed=heap.slot(RANDOM),
        guided=heap.slot(TRUTH),
        horizon=heap.slot(_COUNTS),
        rewards=Rewards.allocate(unit, heap),
        path=heap.region(_DEEPEST + 1, between(0, NODES - 1)),
        choosers=heap.region(_DEEPEST + 1, between(0, unit.players)),
        rolls=heap.region(unit.players + 1),
        nodes=heap.region(NODES * len(FIELDS)),
        heap=heap.size,
    )


@memoised
def search(unit: Unit) -> Function:
    """Takes the number of rounds to add. It stops early if the root's result is proven."""
    code, tree, slots = unit.emitter(), layout(unit), unit.slots
    rounds = code.parameter(_COUNTS)
    code.copy(load(Memory.STATE, 0), tree.root[0], tree.root.size)
    tree.rewards.begin(unit, code)
    with code.block() as solved, code.count(0, rounds):
        code.leave(solved, tree.field(0, PROOF))
        code.copy(load(Memory.STATE, 0), tree.root[0], tree.root.size)
        with code.count(0, tree.rolls.size) as seat:
            code.set(tree.rolls[seat], 0)
        node, depth = code.variable(0, tree.path.holds), code.variable(0, between(0, _DEEPEST))
        code.set(action_list(unit).eager, 0)
        with code.loop() as leaf:
            unseen = both(depth > 0, tree.field(node, VISITS).eq(0))
            code.leave(
                leaf, either(slots.waiting < 0, tree.field(node, PROOF), unseen, depth.eq(_DEEPEST))
            )
            with code.when(tree.field(node, COUNT).eq(0)):
                code.call(_expand(unit), node)
                code.leave(leaf, either(tree.field(node, COUNT).eq(0), tree.field(node, PROOF)))
            chooser = code.hold(select(game_loop.is_chance(unit), 0, slots.actor))
            code.increase(tree.rolls[slots.actor], chooser.eq(0))
            code.set(node, code.call(_select(unit), node, chooser))
            code.increase(depth)
            code.set(tree.path[depth], node)
            code.set(tree.choosers[depth], chooser)
            metered(unit, code, game_loop.state_machine(unit).advance, tree.field(node, ACTION))
        _judge_leaf(unit, code, node, depth)
        _back_up(unit, code, depth)
    return code.function()


@memoised
def _expand(unit: Unit) -> Function:
    """Adds a node's children, those of a decision in the order of their greedy scores."""
    code, tree, listed = unit.emitter(), layout(unit), action_list(unit)
    node = code.parameter(tree.path.holds)
    count, first = (
        code.call(game_loop.list_actions(unit), gives=listed.count.range),
        code.hold(tree.used),
    )
    with code.when(first + count > NODES):
        code.return_()
    code.increase(tree.used, count)
    code.set(tree.field(node, CHILDREN), first)
    code.set(tree.field(node, COUNT), count)
    with code.count(0, count) as index:
        for field in FIELDS:
            code.set(
                tree.field(first + index, field), listed.actions[index] if field == ACTION else 0
            )
    with code.when(game_loop.is_chance(unit)):
        code.return_()
    me, added = code.hold(unit.slots.actor), code.variable(0, listed.count.range)
    scores = unit.module.work.region(listed.actions.size)
    with greedy.each_successor(unit, code) as action:
        proof = code.hold(result(unit))
        noise = binary("mix", tree.seed + node, action) & 63
        score = code.hold(code.call(greedy.outlook(unit), me) * 64 + noise)
        gap = code.variable(added, added.range)
        with code.loop() as placed:
            code.leave(placed, either(gap.eq(0), scores[gap - 1] >= score))
            code.set(scores[gap], scores[gap - 1])
            for field in (ACTION, PROOF):
                code.set(tree.field(first + gap, field), tree.field(first + gap - 1, field))
            code.increase(gap, -1)
        code.set(scores[gap], score)
        code.set(tree.field(first + gap, ACTION), action)
        code.set(tree.field(first + gap, PROOF), proof)
        code.increase(added)
    code.call(_prove(unit), node, me)
    return code.function()


@memoised
def _select(unit: Unit) -> Function:
    """Takes a node and who chooses there, or 0 for chance. Gives a child."""
    code, tree = unit.emitter(), layout(unit)
    node, chooser = code.parameter(tree.path.holds), code.parameter(tree.choosers.holds)
    first, count = code.hold(tree.field(node, CHILDREN)), code.hold(tree.field(node, COUNT))
    choice, best = code.variable(first), code.variable(-WIDE)

    def consider(child: Expr, value: Expr) -> None:
        value = code.hold(value)
        with code.when(value > best):
            code.set(best, value)
            code.set(choice, child)

    with code.when(chooser.eq(0)):
        with code.count(first, first + count) as child:
            weight = greatest(tree.field(child, ACTION) & (2**WEIGHT_BITS - 1), 1)
            share = (tree.field(child, VISITS) * 2 + 1) * _FINE // weight
            consider(
                child,
                (binary("mix", tree.seed + tree.rolls[unit.slots.actor], child - first) & 15)
                - share,
            )
        code.return_(choice)
    visits = code.hold(tree.field(node, VISITS) + 1)
    daring = select(tree.guided, 3, 4)
    # The eighth root is near the usual root of a logarithm, and needs only whole numbers.
    spread = code.hold(sqrt(sqrt(sqrt(least(visits, 2**20) << 32) << 16) << 16) * daring >> 3)
    # Greedy playouts are costly, so the actions that the hint likes least are tried last.
    width = code.variable(select(tree.guided, sqrt(visits * 2) + 2, count))
    with code.block() as enough, code.count(first, first + count) as child:
        proof, seen = code.hold(tree.field(child, PROOF)), code.hold(tree.field(child, VISITS))

        def unproven() -> None:
            with code.when(seen.eq(0)):
                code.return_(child)
            tried = seen.narrowed(1, 2**32)
            consider(child, tree.field(child, REWARD) // tried + (spread << 8) // sqrt(tried << 16))
            code.increase(width, -1)
            code.leave(enough, width.eq(0))

        code.if_else(proof.eq(0), unproven, lambda: consider(child, worth(unit, proof, chooser)))
    code.return_(choice)
    return code.function()


@memoised
def _prove(unit: Unit) -> Function:
    """A decision is proven by one winning child or by all, and a roll by all being the same."""
    code, tree = unit.emitter(), layout(unit)
    node, chooser = code.parameter(tree.path.holds), code.parameter(tree.choosers.holds)
    first = code.hold(tree.field(node, CHILDREN))
    best, is_open = code.variable(tree.field(first, PROOF), _COUNTS), code.variable(0, TRUTH)
    with code.count(first, first + tree.field(node, COUNT)) as child:
        proof = code.hold(tree.field(child, PROOF))
        code.set(is_open, either(is_open, proof.eq(0), both(chooser.eq(0), proof.ne(best))))
        with code.when(
            both(chooser.ne(0), worth(unit, proof, chooser) > worth(unit, best, chooser))
        ):
            code.set(best, proof)
    with code.when(
        either(negate(is_open), both(chooser.ne(0), worth(unit, best, chooser).eq(ONE)))
    ):
        code.set(tree.field(node, PROOF), best)
    return code.function()


def _judge_leaf(unit: Unit, code: Builder, node: Expr, depth: Expr) -> None:
    """Sets each player's reward."""
    tree, slots, listed = layout(unit), unit.slots, action_list(unit)
    with code.when(slots.waiting < 0):
        code.set(tree.field(node, PROOF), result(unit))
    proof, steps = code.variable(tree.field(node, PROOF), _COUNTS), code.variable(depth, _COUNTS)
    with code.when(proof.eq(0)):
        luck = code.hold(binary("mix", tree.seed, tree.field(tree.path[1], VISITS)))
        with code.when(both(slots.waiting > 0, game_loop.is_chance(unit).eq(0))):
            code.call(game_loop.list_actions(unit))
        code.set(listed.eager, 1)
        with code.block() as ended, code.count(0, tree.horizon):
            code.leave(ended, slots.waiting < 0)
            action = _next_action(unit, code, luck, steps)
            metered(unit, code, game_loop.state_machine(unit).advance, action)
            code.increase(steps)
        code.set(proof, result(unit))
    charge(unit, code, (steps + 1) * (ACTION_STEPS // 2))
    tree.rewards.judge(unit, code, proof, steps)


def _next_action(unit: Unit, code: Builder, luck: Expr, steps: Expr) -> Expr:
    tree, listed, action = layout(unit), action_list(unit), code.register()
    rolls = tree.rolls[unit.slots.actor]

    def roll() -> None:
        random = binary("mix", luck, rolls * 8 + unit.slots.actor)
        code.set(action, code.call(game_loop.roll(unit), random))
        code.increase(rolls)

    def decide() -> None:
        random = code.hold(binary("mix", luck, -1 - steps))
        code.set(action, listed.actions[below(random, listed.count)])
        if unit.ruleset.hint:
            # One step in 32 is random, or a greedy player with no dice could go round for ever.
            with code.when(both(tree.guided, (random & 31).ne(0))):
                code.set(action, code.call(greedy.choose_greedily(unit), random))

    code.if_else(game_loop.is_chance(unit), roll, decide)
    return action


def _back_up(unit: Unit, code: Builder, depth: Expr) -> None:
    tree = layout(unit)
    code.increase(tree.field(0, VISITS))
    with code.count(0, depth) as climbed:
        level = code.hold(depth - climbed)
        node, chooser = code.hold(tree.path[level]), code.hold(tree.choosers[level])
        code.increase(tree.field(node, VISITS))
        code.increase(tree.field(node, REWARD), tree.rewards.by_seat[chooser])
        with code.when(tree.field(node, PROOF)):
            code.call(_prove(unit), tree.path[level - 1], chooser)
