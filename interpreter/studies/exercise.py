"""All that `validate` does by playing, shared out among the cores, within one budget of work."""

import threading
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from attrs import Factory, define

from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.bots.selfplay import Tally
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.switches import INSTRUMENTED
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.directions import Setup
from rulelang.interpreter.studies.hunting.budgets import (
    COSTLY_ACTION,
    HuntingBudget,
    budget_for,
    economical,
    for_single_steps,
)
from rulelang.interpreter.studies.hunting.search import Hunt, hunt
from rulelang.interpreter.studies.hunting.settings import setups
from rulelang.interpreter.studies.jobs import Jobs
from rulelang.interpreter.studies.playtest import Playtest, playtest
from rulelang.interpreter.studies.workers import cores

if TYPE_CHECKING:
    from rulelang.interpreter.studies.leaks.search import Findings


@define
class Exercise:
    playtests: list[Playtest] = Factory(list)
    hunts: dict[Setup, list[Hunt]] = Factory(dict)
    failed: tuple[Setup, Game | Diagnostic] | None = None
    """The first setup in which a hunt met a fault, with its game, or why none could be begun."""
    tried_every_setup: bool = False
    leaks: "Findings | None" = None

    @property
    def tally(self) -> Tally:
        total = Tally()
        for played in self.playtests:
            total.add(played.tally)
        return total

    @property
    def all_hunts(self) -> list[Hunt]:
        return [hunt for hunts in self.hunts.values() for hunt in hunts]

    @property
    def searched(self) -> int:
        """How many actions the climbs tried."""
        return sum(hunt.actions for hunt in self.all_hunts)

    @property
    def proofs(self) -> dict[Setup, int]:
        """The setups in which every position was listed and found sound, and how many each has."""
        return {
            setup: hunts[0].positions for setup, hunts in self.hunts.items() if hunts[0].positions
        }

    @property
    def is_proved(self) -> bool:
        return self.tried_every_setup and bool(self.hunts) and len(self.proofs) == len(self.hunts)

    @property
    def is_costly(self) -> bool:
        tally = self.tally
        return tally.effort > COSTLY_ACTION * (tally.steps + tally.games)

    def stepping(self, game: Game) -> Game:
        return for_single_steps(game, self.is_costly)


def exercise(
    games: Mapping[int, Game],
    fixed: Mapping[str, object],
    seed: int,
    progress: Callable[[int], object],
) -> Exercise:
    """`games` has an instrumented one for each number of players. `progress` is told in 100.

    No result depends on timing. The jobs count in a fixed order, up to the first with an error,
    and each kind has games of its own, since what is lowered first can change what comes later.
    """
    first, found = next(iter(games.values())), Exercise()
    ruleset, budget, making = first.ruleset, budget_for(first), threading.Lock()
    game_of = partial(game_for, first, fixed)
    hunted_game = cache(game_of)

    def hunt_in(setup: Setup, number: int, work: int) -> tuple[Game | Diagnostic, Hunt]:
        try:
            with making:
                game = hunted_game(setup)
            return game, hunt(game, mix(seed % 2**63, number), work, jobs.stopped)
        except RulesetError as failure:
            return failure.diagnostics[0], Hunt()

    def look_for_leaks() -> "Findings":
        from rulelang.interpreter.studies.leaks.search import find_leaks  # Most games have none.

        return find_leaks({n: game_of(Setup(n)) for n in games}, seed, jobs.stopped)

    # Only one job can compile at a time, so some must be there to run while others wait.
    with Jobs(cores() + 2 if first.engine.bulk_is_native else 1, progress) as jobs:
        played = [jobs.start(playtest, economical(g), seed, budget.playing) for g in games.values()]
        leaks = jobs.start(look_for_leaks) if ruleset.secrets else None
        hunting = HuntingBudget(hunted_game(Setup(len(first.players))))
        parts, found.tried_every_setup = setups(ruleset, list(games), fixed, hunting.room)
        parts *= 2 if len(parts) == 1 else 1  # A lone one is hunted by two cores.
        shares = enumerate(zip(parts, hunting.shares(parts), strict=True))
        hunts = [jobs.start(hunt_in, setup, number, work) for number, (setup, work) in shares]
        found.playtests = [jobs.result(job) for job in played]
        if any(each.catches for each in found.playtests):
            return found
        found.leaks = jobs.result(leaks) if leaks else None
        for setup, job in zip(parts, hunts, strict=True):
            game, result = jobs.result(job)
            found.hunts.setdefault(setup, []).append(result)
            if result.catches or isinstance(game, Diagnostic):
                found.failed = setup, game
                break
    return found


def game_for(other: Game, fixed: Mapping[str, object], setup: Setup) -> Game:
    options, backend = {**fixed, **dict(setup.varied)}, other.engine.backend
    return economical(Game(other.ruleset, setup.players, options, backend, switches=INSTRUMENTED))
