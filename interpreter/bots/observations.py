"""What was seen in a batch of games, beside their results."""

from collections import Counter

from attrs import Factory, astuple, frozen

from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.loops.leads import leads
from rulelang.interpreter.compiler.loops.watching import Watch, notes
from rulelang.interpreter.compiler.lowering.state.happenings import happenings
from rulelang.interpreter.runtime.engine import Run
from rulelang.interpreter.runtime.game import Game


@frozen
class Observations:
    """Whole numbers only, like the tally that holds them."""

    happened: Counter[str] = Factory(Counter)
    squares: Counter[str] = Factory(Counter)
    """By rule and move, of how often it visibly happened in each game."""
    weighed: int = 0
    held_back: Counter[str] = Factory(Counter)
    """In so many games, how often each rule refused a player's choice, or left them with none."""
    led: int = 0
    lead_changes: int = 0
    lead_squares: int = 0
    chances: int = 0
    comebacks: int = 0
    """These five are the first of `Leads`."""

    def __add__(self, other: "Observations") -> "Observations":
        pairs = zip(astuple(self, recurse=False), astuple(other, recurse=False), strict=True)
        return Observations(*(mine + theirs for mine, theirs in pairs))


def prepare(game: Game, run: Run, watch: Watch, weighed: range) -> None:
    """`weighed` begins at 0."""
    if watch.rules:
        kept = notes(game.unit)
        run.work[address(kept.below)], run.work[address(kept.every)] = weighed.stop, weighed.step


def observations(game: Game, run: Run, watch: Watch) -> Observations:
    def read(slot: Expr) -> int:
        return int(run.work[address(slot)])

    def by_name(region: Region) -> Counter[str]:
        return +Counter(dict(zip(game.unit.config.reasons, run.work[region.span], strict=True)))

    if not watch.rules:
        return Observations()
    kept, held_back = notes(game.unit), happenings(game.unit).held_back
    rules = by_name(kept.sums), by_name(kept.squares), read(kept.weighed), by_name(held_back)
    if not watch.leads:
        return Observations(*rules)
    race = leads(game.unit)
    totals = race.games, race.changes, race.squares, race.chances, race.comebacks
    return Observations(*rules, *map(read, totals))
