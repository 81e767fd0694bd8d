"""A position as one array of fixed length."""

import numpy as np
from numpy.typing import NDArray

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Reader
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE

BOUND = limits.NUMBER


def length(game: Game) -> int:
    owners, kinds, places = _planes(game)
    return 2 * len(game.players) + owners * kinds * places + len(game.stepper.initial)


def observe(state: State, seat: int) -> NDArray[np.float32]:
    """Who looks, who acts, the pieces by owner, kind and place, and then the whole state."""
    game, cells = state.game, state.game.stepper.canonical(state.cells)
    reader, pieces = Reader(game.unit, cells), np.zeros(_planes(game))
    for piece, place in enumerate(cells[game.unit.slots.place.span]):
        if piece and place != GONE:
            owner, kind = reader.field(OWNER_OF_PIECE, piece), reader.field(KIND_OF_PIECE, piece)
            pieces[owner, kind - 1, place] += 1
    seats, numbers = np.eye(len(game.players)), np.array(cells)
    numbers = np.where(numbers == NO_NUMBER, -1, numbers.clip(-BOUND, BOUND))
    parts = [seats[seat], seats[game.stepper.actor(cells) - 1], pieces.ravel(), numbers]
    return np.concatenate(parts).astype(np.float32)


def _planes(game: Game) -> tuple[int, int, int]:
    """A rule may give a piece to a colour that nobody plays."""
    return len(game.ruleset.colours) + 1, len(game.ruleset.piece_kinds), game.unit.tiles + 1
