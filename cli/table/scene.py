"""All that shows one match, made once for whichever mode shows it."""

from collections.abc import Sequence

from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.table.narration import Story
from rulelang.cli.table.words import Cast
from rulelang.cli.terminal.board.drawing import Board
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat


class Scene:
    def __init__(
        self, match: Match, seats: Sequence[Seat], *, shaded: bool, encoding: str = "utf-8"
    ) -> None:
        signs = symbols(match.game.ruleset, encoding)
        self.match = match
        self.cast = Cast(seats, signs)
        self.board = Board(match.game, signs, shaded=shaded)
        self.story = Story(match, self.cast)
