"""The tiles that a piece steps on in a journey. The rules' own move generation finds the steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulelang.analysis.dependencies import dependencies
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.moves import wayfinding
from rulelang.interpreter.compiler.lowering.moves.encoding import encoding, most_steps
from rulelang.interpreter.compiler.lowering.state.sight import hides_pieces
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, SeenState, State
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.grid import Grid
from rulelang.model.parts import OWNER_OF_PIECE, Access, Part, Per
from rulelang.model.ruleset import PathKind

MOST_STEPS = 200
_MOST_TRIES = 2_000
"""To find a way that does not cross itself."""

_Step = tuple[int, int]


def has_ways(game: Game) -> bool:
    """Whether any journey can be longer than a step."""
    return any(most_steps(game.unit, name) > 1 for name in game.ruleset.moves)


def way_of(state: State, action: Action) -> tuple[str, ...]:
    """With both ends, and before any `carry`.

    It is empty if the action is no legal journey, if the way is too long to show, or if the state
    is as a seat sees it and the way could tell a secret.
    """
    game = state.game
    move = game.ruleset.moves.get(action.move)
    if not (move and move.steps) or action.is_hidden:
        return ()
    if isinstance(state, SeenState):
        if not _is_public(game.unit, move.name):
            return ()
        state = State(game, state.cells)
    if (number := state.numbers().get(action)) is None:
        return ()
    fields, grid = encoding(game.unit, move.name).read(number), game.ruleset.grid
    try:
        function = wayfinding.wayfinder(game.unit, move.name)
        run = game.engine.new([function], Detail.NOTHING, 0, native=False)
        heap = run.machine.heap = defaultdict(int)
        run.put(state.cells)
        end = run.call(function, game.stepper.actor(state.cells), fields["piece"], number)
    except RulesetError:
        return ()  # Telling cannot stop play.
    records = [heap[n] for n in range(wayfinding.FIRST, end)]
    if heap[wayfinding.IS_STRAIGHT]:
        way = [fields["origin"], *records, fields["tile"]] if end else []
    else:
        steps = _steps_until(records, fields["tile"], heap[wayfinding.FEWEST])
        way = _Ways(
            grid, steps, fields["tile"], may_turn_back=move.path is PathKind.FREE
        ).plainest()
    return tuple(grid.names[tile - 1] for tile in way) if len(way) <= MOST_STEPS + 1 else ()


def _steps_until(records: Sequence[int], goal: int, fewest: int) -> list[list[_Step]]:
    """By the steps before them, as far as the journey's first chance to end on the goal."""
    steps: list[list[_Step]] = [[] for _ in range(MOST_STEPS)]
    arrivals = []
    for taken, tile, onward in zip(records[::3], records[1::3], records[2::3], strict=True):
        if taken < MOST_STEPS:
            steps[taken].append((tile, onward))
            arrivals += [taken + 1] * (onward == goal and taken + 1 >= fewest)
    return steps[: min(arrivals, default=0)]


class _Ways:
    """Chooses among the ways of a winding or free journey, as a person would take it."""

    def __init__(
        self, grid: Grid, steps: Sequence[Sequence[_Step]], goal: int, *, may_turn_back: bool
    ) -> None:
        self._grid, self._goal, self._may_turn_back = grid, goal, may_turn_back
        self._bends: list[dict[int, dict[int, int]]] = [defaultdict(dict) for _ in steps]
        """For each step that leads to the goal, the fewest bends that are still to come."""
        for taken in reversed(range(len(steps))):
            for tile, onward in steps[taken]:
                if taken + 1 == len(steps):
                    ahead = [0] * (onward == goal)
                else:
                    ahead = [bends for bends, _ in self._onward(taken + 1, tile, onward)]
                if ahead:
                    self._bends[taken][tile][onward] = min(ahead)

    def plainest(self) -> list[int]:
        """It crosses itself only if no other is soon found, and bends as little as may be."""
        origins = [tile for first in self._bends[:1] for tile, onward in first.items() if onward]
        pending, tries = [origins] if origins else [], _MOST_TRIES
        while pending and (tries := tries - 1):
            if len(way := pending.pop()) > len(self._bends):
                return way
            is_last = len(way) == len(self._bends)
            fresh = (t for t in self._next(way) if is_last or t not in (*way, self._goal))
            pending += reversed([[*way, tile] for tile in fresh])
        way = origins
        while way and len(way) <= len(self._bends):
            way = [*way, min(self._next(way), key=way.count)]
        return way

    def _next(self, way: Sequence[int]) -> list[int]:
        before = way[-2] if way[1:] else 0
        return [tile for _, tile in sorted(self._onward(len(way) - 1, before, way[-1]))]

    def _onward(self, taken: int, before: int, tile: int) -> Iterator[tuple[int, int]]:
        """Each tile that can come next, after the bends that it would take from here."""
        for onward, bends in self._bends[taken][tile].items():
            if onward != before or self._may_turn_back:
                yield bends + self._bend(before, tile, onward), onward

    def _bend(self, before: int, tile: int, onward: int) -> int:
        if onward == before:
            return 3
        if not (before and self._grid.cells):
            return 0
        places = (self._grid.cells[n - 1] for n in (before, tile, onward))
        return any(a + c != 2 * b for a, b, c in zip(*places, strict=True))


@memoised
def _is_public(unit: Unit, name: str) -> bool:
    """Whether all that settles the ways of a move is in everybody's sight, in every position."""
    ruleset, move = unit.ruleset, unit.ruleset.moves[name]
    lines = [*move.steps, move.along, move.straight_if]
    lines += (clause.condition for clause in ruleset.blocks(Trigger.PASSING, name))
    # A rule that knows the heading picks one of two ways that end on one tile.
    ahead = [clause.condition for clause in ruleset.blocks(Trigger.AFTERWARDS, name)]
    judges = list(filter(None, (*ruleset.judging(name), *ahead)))
    if any("heading" in dependencies(line).free for line in judges):
        lines += judges
    reads = {read for line in lines if line for read in dependencies(line).reads}
    return not any(_may_be_unseen(unit, read) for read in reads)


def _may_be_unseen(unit: Unit, read: Access) -> bool:
    ruleset = unit.ruleset
    has_backs = hides_pieces(ruleset) or bool(unit.slots.down)
    if read in (Part.PLACES, OWNER_OF_PIECE):
        return any(kind.secret for kind in ruleset.piece_kinds)
    if read is Part.DICE:
        return any(die.secret or ruleset.look(die.name).quiet for die in ruleset.dice.values())
    if isinstance(read, Part):
        # `pieces` lists them by their numbers, which tell one back from another.
        return read in (Part.LEGALITY, Part.SHOWN) or (read is Part.GONE and has_backs)
    if read.is_variable and ruleset.vars[read.name].secret:
        return True
    holds_pieces = read.is_variable and ruleset.type_of(read).innermost == types.PIECE
    return has_backs and (read.per is Per.PIECE or holds_pieces)
