"""Has the bots' code compiled before they are first asked, while a person looks at the board."""

from contextlib import suppress

from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.policies import decide
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Setting

_LONGEST_OPENING = 200


def rehearse(game: Game, setting: Setting) -> None:
    """A stand-in for each bot glances at the first choice of a game that is thrown away."""
    game.engine.never_wait()
    with suppress(Exception):  # If the real game fails too, that is where it is told.
        match = Match(game, 0)
        for _ in range(_LONGEST_OPENING):
            if not (actions := match.state.actions()):
                return
            if len(actions) > 1 and not match.state.is_chance:
                break
            match.play(match.roll() if match.state.is_chance else actions[0])
        else:
            return
        for bot in sorted({seat.taken_by for seat in setting.seats} - {HUMAN}):
            decide(make_bot(bot, game, setting.level, stopped=lambda: True), match)
