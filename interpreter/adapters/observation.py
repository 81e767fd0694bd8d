"""A position as one array of fixed length."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from rulelang import limits
from rulelang.interpreter.adapters.seen import coder
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER
from rulelang.interpreter.compiler.ir.pauses import MARKED
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Reader
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE

BOUND = limits.NUMBER


def length(game: Game) -> int:
    if game.ruleset.secrets:
        return len(observe(game.start(), 0))
    return 2 * len(game.players) + prod(_planes(game)) + len(game.stepper.initial)


def observe(state: State, seat: int | None) -> NDArray[np.float32]:
    """Who looks, who acts, the pieces by owner, look and place, and then all that is seen."""
    game, pieces = state.game, np.zeros(_planes(state.game))
    if game.ruleset.secrets:
        seen, code = _seen(state, seat), coder(game.unit)
        located: Iterator[tuple[int, int, int]] = map(code.located, seen.position.pieces)
        cells: Sequence[int] = code.numbers(seen)
    else:
        cells = game.stepper.canonical(state.cells)
        located = _located(state, cells)
    for index in located:
        pieces[index] += 1
    seats, numbers = np.eye(len(game.players) + 1, len(game.players)), np.array(cells, np.int64)
    # Clipped, all the pauses that a call can be waiting at would look the same.
    numbers[(numbers > MARKED) & (numbers < MARKED + BOUND)] -= MARKED
    numbers = np.where(numbers == NO_NUMBER, -1, numbers.clip(-BOUND, BOUND))
    looking, acting = seats[-1 if seat is None else seat], seats[game.players.index(state.player)]
    return np.concatenate([looking, acting, pieces.ravel(), numbers]).astype(np.float32)


def text(state: State, seat: int | None) -> str:
    """The same as a text, for a game with secrets."""
    seen = _seen(state, seat)
    numbers = " ".join(str(int(number)) for number in coder(state.game.unit).numbers(seen))
    return f"{state!r} {'an onlooker' if seat is None else state.game.players[seat]} sees {numbers}"


def _seen(state: State, seat: int | None) -> State:
    return state.seen_by(None if seat is None else state.game.players[seat])


def _located(state: State, cells: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """In an open game, which has no backs."""
    unit = state.game.unit
    if unit.ruleset.faces:
        for owner, look, place in map(coder(unit).located, state.position.pieces):
            yield owner, look - 1, place
        return
    reader = Reader(unit, cells)
    for piece, place in enumerate(cells[unit.slots.place.span]):
        if piece and place != GONE:
            owner, kind = reader.field(OWNER_OF_PIECE, piece), reader.field(KIND_OF_PIECE, piece)
            yield owner, kind - 1, place


def _planes(game: Game) -> tuple[int, int, int]:
    """A rule may give a piece to a colour that nobody plays. With secrets, look 0 is a back."""
    looks = len(game.unit.slots.roster.prints) - (not game.ruleset.secrets)
    return len(game.ruleset.colours) + 1, looks, game.unit.places + 1
