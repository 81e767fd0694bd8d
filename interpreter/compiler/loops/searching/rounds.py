"""A round goes down the tree, plays on from its leaf, and credits the way back up."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Memory,
    between,
    both,
    either,
    load,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, charge, metered
from rulelang.interpreter.compiler.loops.results import result
from rulelang.interpreter.compiler.loops.searching import growing, transposing, valuing
from rulelang.interpreter.compiler.loops.searching.playing_on import play_on
from rulelang.interpreter.compiler.loops.searching.tree import (
    COUNTS,
    DEEPEST,
    NUMBERS,
    layout,
    uses_minimax,
    uses_rave,
)
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised


@memoised
def search(unit: Unit) -> Function:
    """Takes the number of rounds to add, and whether to begin with a new tree.

    It stops early if the root's result is proven.
    """
    code, tree = unit.emitter(), layout(unit)
    rounds, is_new, state = code.parameter(COUNTS), code.parameter(TRUTH), load(Memory.STATE, 0)
    with code.when(is_new):
        code.copy(state, tree.root[0], tree.root.size)
        _begin(unit, code)
    with code.block() as solved, code.count(0, rounds):
        code.leave(solved, tree.node(0).proof)
        code.increase(tree.round)
        code.copy(state, tree.root[0], tree.root.size)
        depth = _descend(unit, code)
        _judge_leaf(unit, code, depth)
        _back_up(unit, code, depth)
    return code.function()


def _begin(unit: Unit, code: Builder) -> None:
    tree = layout(unit)
    rewards = tree.rewards
    for slot in (*tree.node(0), tree.swing_sum, tree.swings, rewards.lead_sum, rewards.leads):
        code.set(slot, 0)
    code.set(tree.used, 1)
    code.set(tree.first_round, tree.round)
    rewards.begin(unit, code)
    if uses_minimax(unit):
        code.set(tree.root_lead, rewards.scores[1] - rewards.scores[2])
        code.set(tree.node(0).lead, tree.root_lead)


def _descend(unit: Unit, code: Builder) -> Expr:
    """Gives the depth of the leaf."""
    tree, slots = layout(unit), unit.slots
    with code.count(0, tree.rolls.size) as seat:
        code.set(tree.rolls[seat], 0)
    number, depth = code.variable(0, NUMBERS), code.variable(0, between(0, DEEPEST))
    node = tree.node(number)
    code.set(action_list(unit).eager, 0)
    with code.loop() as leaf:
        code.leave(leaf, either(slots.waiting < 0, node.proof, depth.eq(DEEPEST)))
        with code.when(node.children.eq(0)):
            code.leave(leaf, both(depth > 0, negate(growing.is_ripe(unit, node))))
            code.call(growing.expand(unit), number, depth)
            code.leave(leaf, either(node.children.eq(0), node.proof))
        chooser = code.hold(select(game_loop.is_chance(unit), 0, slots.actor))
        code.increase(tree.rolls[slots.actor], chooser.eq(0))
        code.set(number, code.call(valuing.choose_child(unit), number, chooser))
        code.increase(depth)
        code.set(tree.path[depth], number)
        code.set(tree.choosers[depth], chooser)
        metered(unit, code, game_loop.state_machine(unit).advance, node.action)
    return depth


def _judge_leaf(unit: Unit, code: Builder, depth: Expr) -> None:
    """Sets each player's reward."""
    tree, slots = layout(unit), unit.slots
    leaf = tree.node(code.hold(tree.path[depth]))
    with code.when(both(slots.waiting < 0, leaf.proof.eq(0))):
        code.set(leaf.proof, result(unit))
    proof, steps = code.variable(leaf.proof, COUNTS), code.variable(depth, COUNTS)
    with code.when(both(proof.eq(0), slots.waiting > 0)):
        code.set(steps, play_on(unit, code, depth))
        code.set(proof, result(unit))
    charge(unit, code, (steps + 1) * (ACTION_STEPS // 2))
    tree.rewards.judge(unit, code, proof, steps)


def _back_up(unit: Unit, code: Builder, depth: Expr) -> None:
    tree, has_new_lead = layout(unit), code.variable(1, TRUTH)
    code.increase(tree.node(0).visits)
    with code.count(0, depth) as climbed:
        level = code.hold(depth - climbed)
        number, parent = code.hold(tree.path[level]), code.hold(tree.path[level - 1])
        node, chooser = tree.node(number), code.hold(tree.choosers[level])
        reward = code.hold(tree.rewards.by_seat[chooser])
        code.increase(node.visits)
        code.increase(node.reward, reward)
        if transposing.is_possible(unit):
            transposing.credit_twin(unit, code, node, reward)
        with code.when(node.proof):
            code.call(valuing.prove(unit), parent, chooser)
        if uses_minimax(unit):
            with code.when(either(has_new_lead, node.proof)):
                code.set(has_new_lead, valuing.follow_lead(unit, code, parent, chooser))
        with code.when(uses_rave(unit)):
            code.set(tree.played[node.key], tree.round)
            valuing.credit_later_plays(unit, code, parent, reward)
        code.call(valuing.appraise(unit), number, chooser)
