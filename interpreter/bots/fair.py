"""The bots of games with secrets. Each is given its seat's log and a number, and nothing else."""

from collections.abc import Callable
from math import log as logarithm
from math import sqrt
from time import perf_counter

from attrs import frozen

from rulelang.interpreter.bots.easy import modestly
from rulelang.interpreter.bots.policies import is_careful
from rulelang.interpreter.bots.sampler import QUICK, THOROUGH, Sampler
from rulelang.interpreter.bots.search import playout_profile
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.randomness import below, mix
from rulelang.interpreter.compiler.loops.meter import spent
from rulelang.interpreter.compiler.loops.playouts import LONGEST_LOG
from rulelang.interpreter.compiler.loops.results import ONE
from rulelang.interpreter.compiler.loops.sampling import pool
from rulelang.interpreter.compiler.loops.sampling import tree as nodes
from rulelang.interpreter.compiler.loops.sampling.search import think
from rulelang.interpreter.compiler.loops.sampling.tree import ROOT, Edge, TreeNode
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.logs import SeatLog
from rulelang.interpreter.runtime.pacing import portions

_FOLLOWING = 0.85
"""The most of its time that a bot spends on finding a first game that fits."""


@frozen
class _Tried:
    """One of the root's actions. The last four are those of `Edge`."""

    action: Action
    lot: int
    """It settles ties."""
    visits: int
    reward: int
    squares: int
    hint: int

    @property
    def mean(self) -> float:
        return self.reward / ONE / max(self.visits, 1)

    @property
    def scatter(self) -> float:
        """The sum of the squares of its rewards' distances from their mean."""
        return max(self.squares / ONE - self.mean**2 * self.visits, 0)


class SamplingBot:
    """It decides by samples in `care` of 100 decisions, and at random in the others.

    With no `rounds` it is greedy, and takes the action whose mean hint is best. If it
    `is_easy`, it makes its other decisions `modestly`, by those means.
    """

    def __init__(
        self,
        game: Game,
        *,
        care: int = 100,
        is_easy: bool = False,
        rounds: int | None = None,
        seconds: float = float("inf"),
        stopped: Callable[[], bool] = lambda: False,
    ) -> None:
        self._game = game
        self._care = care
        self._is_easy = is_easy
        self._rounds = 2**40 if rounds is None else rounds
        self._seconds = seconds
        self._stopped = stopped
        self._samplers: dict[str | None, Sampler] = {}
        self.sampled = 0
        self.fallbacks = 0
        """The decisions that needed samples, and those of them for which none fitted the log."""

    @property
    def work(self) -> int:
        """Of finding samples and asking the hint. The rounds of a search are not counted."""
        meter = address(spent(self._game.unit))
        return sum(sampler.run.work[meter] for sampler in self._samplers.values())

    def decide(self, log: SeatLog, random: int) -> Action:
        """Where no sample fits, it uses the nearest that it has, or else plays at random."""
        actions = list(log.actions)
        anything = actions[below(random, len(actions))]
        is_modest = not is_careful(random, self._care)
        if len(actions) == 1 or (is_modest and not self._is_easy):
            return anything
        can_follow = len(log.steps) <= LONGEST_LOG
        options, fits = self._think(log, random, is_modest) if can_follow else ([], False)
        self.sampled += 1
        self.fallbacks += not fits
        if not options:
            return anything
        return self._modestly(log, options, random) if is_modest else _best(options).action

    def _modestly(self, log: SeatLog, options: list[_Tried], random: int) -> Action:
        heap, tree = self._sampler(log.seat).run.heap, nodes.layout(self._game.unit)
        samples = max(heap[tree.cells.start + ROOT + TreeNode.WEIGHED], 1)
        means = {option.action: option.hint / samples for option in options}
        return modestly(means, heap[address(tree.standing)] / samples, random)

    def _sampler(self, seat: str | None) -> Sampler:
        """Compiled at the first real decision, so that a game starts at once."""
        if seat not in self._samplers:
            sampler, unit = Sampler(self._game, seat), self._game.unit
            if self._rounds:
                usual, tree = playout_profile(self._game), nodes.layout(unit)
                horizon = 2 * unit.players + 2 if usual.guided else 4 * usual.steps + 20
                sampler.run.heap[address(tree.rounds)] = self._rounds
                sampler.run.heap[address(tree.horizon)] = horizon
                sampler.run.heap[address(tree.rewards.haste)] = ONE // (16 * usual.steps)
            self._samplers[seat] = sampler
        return self._samplers[seat]

    def _think(self, log: SeatLog, random: int, is_modest: bool) -> tuple[list[_Tried], bool]:
        """Gives too whether the samples fitted the log."""
        sampler = self._sampler(log.seat)
        began, pause = perf_counter(), min(self._seconds / 40, 0.05)

        def stopped(share: float = 1) -> bool:
            return perf_counter() > began + share * self._seconds or self._stopped()

        sampler.follow(log, pause, lambda: stopped(_FOLLOWING))
        run, unit = sampler.run, self._game.unit
        tree, samples = nodes.layout(unit), pool.layout(unit)
        run.heap[address(tree.seed)] = mix(random, 1)
        run.heap[address(tree.is_modest)] = is_modest
        run.heap[address(tree.rewards.lead_sum)] = run.heap[address(tree.rewards.leads)] = 0
        with sampler.sampling(log, mix(random, 2), THOROUGH if self._rounds else QUICK):
            fits = sampler.fits
            for size in portions(1, pause):
                if run.call(think(unit), size) or stopped():
                    break
            if not run.heap[address(samples.attempts)]:
                run.heap[address(samples.owed)] = 0
                run.call(think(unit), 1)
        if run.heap[address(tree.used)] == ROOT:
            return [], False
        edges = run.heap[tree.cells.start + ROOT + len(TreeNode) :]
        return [
            _Tried(action, mix(random, -1 - n), *edges[n * len(Edge) :][: Edge.PRIOR])
            for n, action in enumerate(log.actions)
        ], fits


def _best(options: list[_Tried]) -> _Tried:
    """The hint's choice stands, unless the most tried action beats it by more than luck would."""
    hinted = max(options, key=lambda o: (o.hint, o.visits, o.reward, o.lot))
    tried = max(options, key=lambda o: (o.visits, o.reward, o.lot))
    if not hinted.visits:
        return hinted
    variance = (hinted.scatter + tried.scatter) / (hinted.visits + tried.visits)
    # The best of n equal actions comes out ahead by about so many standard errors.
    errors = sqrt(2 * logarithm(sum(option.visits > 0 for option in options)))
    doubt = errors * sqrt(variance * (1 / hinted.visits + 1 / tried.visits))
    return tried if tried.mean - hinted.mean > doubt else hinted
