"""Information-set Monte Carlo tree search, with nodes for every seat.

It first scores the root's actions by the hint in some samples, which is all that a greedy choice
needs. Each round then plays one sample. A seat follows its nodes until it meets a new one, and
from there on plays at random: a greedy playout would see every secret of the sample. The n-th
round through each of the root's actions has the same sample and the same luck.
"""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Operand,
    below,
    binary,
    both,
    const,
    either,
    least,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import standing
from rulelang.interpreter.compiler.loops.meter import spent
from rulelang.interpreter.compiler.loops.results import ONE, result
from rulelang.interpreter.compiler.loops.sampling import pool
from rulelang.interpreter.compiler.loops.sampling import tree as nodes
from rulelang.interpreter.compiler.loops.sampling.following import wander
from rulelang.interpreter.compiler.loops.sampling.replay import FAULT
from rulelang.interpreter.compiler.loops.sampling.tree import DEEPEST, ROOT, Edge, TreeNode, edge_of
from rulelang.interpreter.compiler.loops.sorting import sort_actions
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

ROOT_SAMPLES = 32
_FEWEST_SAMPLES = 4
"""In how many the hint is asked at the root, and at least in how many where they are costly."""
_WEIGHINGS = 12
"""In how many samples the hint is asked at a node below the root."""
_REUSE = 6
"""After the first samples, each serves an action for so many rounds."""


@memoised
def think(unit: Unit) -> Function:
    """Takes how many changes, samples and rounds to add at most. Gives whether it has finished."""
    code, samples, tree = unit.emitter(), pool.layout(unit), nodes.layout(unit)
    with code.count(0, code.parameter()), code.block() as done:
        with code.when(samples.owed > 0):
            code.increase(samples.owed, -1)
            code.call(wander(unit))
            code.leave(done)
        with code.when(samples.attempts < samples.wanted):
            with code.when(samples.attempts.eq(0)):
                nodes.clear(unit, code)
            code.call(_sample(unit), on_fault=FAULT)
            with code.when(both(samples.attempts >= _FEWEST_SAMPLES, spent(unit) > samples.enough)):
                code.set(samples.wanted, samples.attempts)
            code.set(samples.owed, (samples.attempts < samples.wanted) * samples.apart)
            code.leave(done)
        with code.when(either(tree.used.eq(ROOT), tree.at(ROOT, TreeNode.VISITS) >= tree.rounds)):
            code.return_(1)
        _round(unit, code, done)
    return code.function()


@memoised
def _sample(unit: Unit) -> Function:
    code, tree = unit.emitter(), nodes.layout(unit)
    with code.when(both(code.call(pool.draw(unit)), pool.layout(unit).attempts <= ROOT_SAMPLES)):
        code.call(nodes.weigh(unit), code.call(nodes.find(unit)))
        with code.when(tree.is_modest):
            code.increase(tree.standing, standing(unit, code))
    return code.function()


def _round(unit: Unit, code: Builder, put_off: int) -> None:
    """It is put off if it needs a new sample."""
    tree, samples = nodes.layout(unit), pool.layout(unit)
    random = binary("mix", tree.seed, -1 - tree.at(ROOT, TreeNode.VISITS))
    index = code.call(nodes.select_action(unit), ROOT, random)
    turn = code.hold(tree.at(edge_of(const(ROOT), index), Edge.VISITS))
    number = code.hold(least(turn, ROOT_SAMPLES + (turn - ROOT_SAMPLES) // _REUSE))
    with code.when(both(number >= samples.attempts, samples.drawn < samples.room)):
        code.increase(samples.wanted)
        code.set(samples.owed, samples.apart)
        code.leave(put_off)
    pool.take(unit, code, number)
    code.set(tree.depth, 0)
    _note(unit, code, ROOT, index)
    luck = binary("mix", tree.seed, turn)
    has_failed = code.hold(code.call(_play(unit), index, luck, on_fault=FAULT).eq(FAULT))
    with code.count(0, tree.depth) as level:
        seat, node, edge = (code.hold(tree.path[level * 3 + n]) for n in range(3))
        reward = code.hold(select(has_failed, ONE // 2, tree.rewards.by_seat[seat]))
        code.increase(tree.at(node, TreeNode.VISITS))
        code.increase(tree.at(node, TreeNode.REWARD), reward)
        code.increase(tree.at(edge, Edge.VISITS))
        code.increase(tree.at(edge, Edge.REWARD), reward)
        code.increase(tree.at(edge, Edge.SQUARES), reward * reward // ONE)


def _note(unit: Unit, code: Builder, node: Operand, index: Expr) -> None:
    tree = nodes.layout(unit)
    for offset, value in enumerate((unit.slots.actor, node, edge_of(const(node), index))):
        code.set(tree.path[tree.depth * 3 + offset], value)
    code.increase(tree.depth)


@memoised
def _play(unit: Unit) -> Function:
    """Takes the index of the root's action and a seed. Plays on, and sets the rewards."""
    code, tree, listed = unit.emitter(), nodes.layout(unit), action_list(unit)
    first, luck = code.parameter(), code.parameter()
    tree.rewards.begin(unit, code)
    pool.listen_to_all(unit, code, eager=True)
    code.call(game_loop.list_actions(unit))
    code.call(sort_actions(unit))
    action, steps = code.variable(listed.actions[first]), code.variable(0, tree.rewards.haste.range)
    with code.loop() as ended:
        code.call(game_loop.state_machine(unit).advance, action)
        code.increase(steps)
        code.leave(ended, either(unit.slots.waiting < 0, steps >= tree.horizon))
        random = code.hold(binary("mix", luck, steps))
        code.if_else(
            game_loop.is_chance(unit),
            lambda: code.set(action, code.call(game_loop.roll(unit), random)),
            lambda: _decide(unit, code, action, random),
        )
    tree.rewards.judge(unit, code, code.hold(result(unit)), steps)
    return code.function()


def _decide(unit: Unit, code: Builder, action: Expr, random: Expr) -> None:
    """Those who still follow their nodes are those who listen."""
    tree, listed, listeners = nodes.layout(unit), action_list(unit), hearing(unit).listeners
    me = code.hold(const(1) << unit.slots.actor)
    code.set(action, listed.actions[below(random, listed.count)])
    with code.when(both(listed.count > 1, (listeners & me).ne(0), tree.depth < DEEPEST)):
        node = code.call(nodes.find(unit))
        is_new = code.hold(either(node.eq(0), tree.at(node, TreeNode.VISITS).eq(0)))
        with code.when(node.ne(0)):
            # The action is chosen before the hint is asked, which knows this sample's secrets.
            index = code.call(nodes.select_action(unit), node, random)
            code.set(action, listed.actions[index])
            _note(unit, code, node, index)
            with code.when(both(is_new.eq(0), tree.at(node, TreeNode.WEIGHED) < _WEIGHINGS)):
                code.call(nodes.weigh(unit), node)
        code.set(listeners, listeners - is_new * me)
