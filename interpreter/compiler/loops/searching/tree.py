"""The memory of a search, and which methods suit a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    ANY,
    TRUTH,
    Expr,
    Memory,
    Operand,
    between,
    both,
    const,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.loops.greedy import RANDOM
from rulelang.interpreter.compiler.loops.results import Number
from rulelang.interpreter.compiler.loops.rewards import Rewards
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NODES = 2**20
KEYS = 2**14
GROWN = 2**18
DEEPEST = 500
COUNTS = between(0, 2**40)
NUMBERS = between(0, NODES - 1)


class SearchNode(NamedTuple, Generic[Number]):
    """Rewards are sums, for the player who chose the action. Selection reads the first three."""

    value: Number
    doubt: Number
    proof: Number
    """The sure result, or 0."""
    key: Number
    """A hash of the action's text and its player."""
    visits: Number
    reward: Number
    later_visits: Number
    later_reward: Number
    """Of the rounds through the parent in which the action was played at any time."""
    lead: Number
    """The first seat's by the hint, if both follow it to the end of the tree."""
    hinted: Number
    """That as a reward."""
    action: Number
    first_child: Number
    children: Number
    twin: Number
    """The node that first grew at the same position, or 0."""


WIDTH = len(SearchNode._fields)
_HOLDS = {
    "key": between(0, KEYS - 1),
    "first_child": NUMBERS,
    "twin": NUMBERS,
    "lead": ANY,
    "action": ANY,
}


@frozen
class Tree:
    """On the heap. The caller sets the first five, and the haste of the rewards."""

    root: Region
    seed: Expr
    room: Expr
    """The nodes that it may use."""
    guided: Expr
    """Whether playouts are greedy. They are random if random play finishes this game."""
    horizon: Expr
    """The steps after which a playout is judged by the `hint`."""
    rewards: Rewards
    used: Expr
    round: Expr
    """It goes on from search to search, so that `played` is never wiped."""
    played: Region
    """By key, the last round in which the action was played."""
    first_round: Expr
    grown: Region
    """By a hash of a position, a tag that holds only in this search, and its node."""
    root_lead: Expr
    swing_sum: Expr
    swings: Expr
    """Of the actions that changed the lead. Their mean is the scale of the hint."""
    path: Region
    choosers: Region
    rolls: Region
    nodes: Region
    """The root is node 0."""
    heap: int

    def node(self, number: Operand) -> SearchNode[Expr]:
        fields = enumerate(SearchNode._fields)
        at = const(number) * WIDTH
        return SearchNode(*(self.nodes[at + n].within(_HOLDS.get(f, COUNTS)) for n, f in fields))

    @contextmanager
    def each_child(self, code: Builder, parent: Expr) -> Iterator[Expr]:
        first = code.hold(self.node(parent).first_child)
        with code.count(first, first + self.node(parent).children) as child:
            yield child.within(NUMBERS)


@memoised
def layout(unit: Unit) -> Tree:
    heap = Allocator(Memory.HEAP)
    return Tree(
        root=heap.region(game_loop.state_machine(unit).size),
        seed=heap.slot(RANDOM),
        room=heap.slot(between(1, NODES)),
        guided=heap.slot(TRUTH),
        horizon=heap.slot(COUNTS),
        rewards=Rewards.allocate(unit, heap),
        used=heap.slot(between(0, NODES)),
        round=heap.slot(),
        played=heap.region(KEYS),
        first_round=heap.slot(),
        grown=heap.region(2 * GROWN),
        root_lead=heap.slot(),
        swing_sum=heap.slot(between(0, 2**60)),
        swings=heap.slot(COUNTS),
        path=heap.region(DEEPEST + 1, NUMBERS),
        choosers=heap.region(DEEPEST + 1, between(0, unit.players)),
        rolls=heap.region(unit.players + 1),
        nodes=heap.region(NODES * WIDTH),
        heap=heap.size,
    )


def has_chance(unit: Unit) -> bool:
    return any(wait.die for wait in game_loop.state_machine(unit).waits.values())


def only_places(unit: Unit) -> bool:
    """Whether this is a game without chance in which players put pieces down and move none."""
    moves = [move for move in unit.ruleset.moves.values() if move.has_piece]
    return bool(moves) and all(move.from_reserve for move in moves) and not has_chance(unit)


def is_guided(unit: Unit) -> Expr:
    return both(unit.ruleset.hint is not None, layout(unit).guided)


def uses_rave(unit: Unit) -> Expr:
    """What an action is worth after one roll says little of its worth after another."""
    return both(not has_chance(unit), is_guided(unit).eq(0))


def uses_minimax(unit: Unit) -> bool:
    """Where pieces are only placed, a hint swings with every action and misleads the search."""
    is_duel = unit.players == 2 and not has_chance(unit)
    return is_duel and unit.ruleset.hint is not None and not only_places(unit)
