"""The `search` bot: sets the tree search up for a game, runs it, and reads its answer."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from time import perf_counter

from attrs import evolve, frozen

from rulelang.interpreter.bots.policies import EpsilonGreedyBot, GreedyBot
from rulelang.interpreter.bots.selfplay import Batch, Tally, self_play
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.loops import results, search
from rulelang.interpreter.compiler.loops.playouts import play_games
from rulelang.interpreter.compiler.loops.results import ONE
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.engine import Run
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.pacing import portions

_TRIAL_GAMES = 8
_TRIAL_TURNS = 300
_PATIENCE = 3
"""After this many times the usual length, the bot stops holding out and follows the hint."""


@frozen
class PlayoutProfile:
    """What a few trial games show about how to search this game."""

    guided: bool
    turns: int
    """The usual length of a playout."""
    hint_finishes: bool


@lru_cache(maxsize=8)
def playout_profile(game: Game) -> PlayoutProfile:
    def trial(greed: int, limit: int) -> Tally:
        seats = (f"greedy:{greed}",) * len(game.players)
        batch = Batch(game, seats, 0, range(_TRIAL_GAMES), limit, count_rules=False)
        batch = evolve(batch, compiled_with=(search.search(game.unit),))
        return self_play(batch, [EpsilonGreedyBot(greed)] * len(seats))

    def length(tally: Tally) -> int | None:
        return tally.turn_sum // tally.finished + 1 if tally.finished > tally.unfinished else None

    greedy = length(trial(100, _TRIAL_TURNS * len(game.players))) if game.ruleset.hint else None
    aimless = trial(0, 2 * (greedy or _TRIAL_TURNS))
    # Random games that are mostly tied say as little of a position as those that never end.
    random = None if greedy and aimless.ties > aimless.finished / 2 else length(aimless)
    guided = random is None and greedy is not None
    return PlayoutProfile(
        guided, (greedy if guided else random) or _TRIAL_TURNS // 4, greedy is not None
    )


class SearchBot:
    def __init__(
        self,
        game: Game,
        *,
        rounds: int | None = None,
        seconds: float = float("inf"),
        stopped: Callable[[], bool] = lambda: False,
    ) -> None:
        self._game = game
        self._rounds = 2**40 if rounds is None else rounds
        self._seconds = seconds
        self._stopped = stopped
        self._compiled: Run | None = None

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        if len(state.actions()) == 1:
            return state.actions()[0]
        usual = playout_profile(self._game)
        late = usual.hint_finishes and turns > _PATIENCE * usual.turns
        self._think(state, random)
        ranked = self._ranked(self._game.players.index(state.player) + 1)
        if not ranked or (
            late and (ranked[0][0] < ONE // 2 or turns > 2 * _PATIENCE * usual.turns)
        ):
            return GreedyBot().choose(state, random)
        return state.numbered(ranked[0][1])

    @property
    def _run(self) -> Run:
        """Compiled at the first real decision, so that a game starts at once."""
        # Not a `cached_property`, whose lock on Python 3.11 a fork could copy while it is held.
        self._compiled = self._compiled or self._compile()
        return self._compiled

    def _compile(self) -> Run:
        unit, usual = self._game.unit, playout_profile(self._game)
        tree = search.layout(unit)
        run = self._game.engine.bulk([play_games(unit, True, False), search.search(unit)], heap=tree.heap)
        steps = usual.turns * (2 if unit.ruleset.dice else 1)
        run.heap[address(tree.guided)] = usual.guided
        run.heap[address(tree.horizon)] = 2 * unit.players + 2 if usual.guided else 4 * steps + 20
        run.heap[address(tree.haste)] = ONE // (16 * steps)
        return run

    def _think(self, state: State, random: int) -> None:
        run, unit = self._run, self._game.unit
        tree = search.layout(unit)
        root = tree.nodes.start
        deadline = perf_counter() + self._seconds
        run.heap[tree.root.span] = array("q", state.cells)
        run.heap[root : root + len(search.FIELDS)] = array("q", [0] * len(search.FIELDS))
        run.heap[address(tree.used)] = 1
        run.heap[address(tree.lead_sum)] = run.heap[address(tree.leads)] = 0
        run.heap[address(tree.seed)] = random >> 1
        left = self._rounds
        for size in portions(1, min(self._seconds / 40, 0.05)):
            run.call(search.search(unit), min(size, left))
            left -= size
            if (
                left <= 0
                or run.heap[root + search.PROOF]
                or perf_counter() > deadline
                or self._stopped()
            ):
                return

    def _ranked(self, seat: int) -> list[tuple[int, int]]:
        """The root's actions, best first, each with its worth to this seat."""
        heap, root = self._run.heap, search.layout(self._game.unit).nodes.start
        first, width = heap[root + search.CHILDREN], len(search.FIELDS)
        rated, places = [], []
        for child in range(first, first + heap[root + search.COUNT]):
            action, _, _, visits, reward, proof = heap[root + child * width :][:width]
            if proof:
                worth = results.worth(self._game.unit, proof, seat)
            else:
                worth = reward // max(visits, 1)
            sure = (proof and worth == ONE) - (proof and worth == 0)
            rated.append(((sure, 0 if sure > 0 else visits, -child), worth, action))
            if proof and self._game.unit.slots.ranks:
                places.append((worth, action))
        ranked = [(worth, action) for _, worth, action in sorted(rated, reverse=True)]
        # A sure place needs no more visits, so it cannot be judged by them.
        return [sure for sure in sorted(places, reverse=True) if sure[0] >= ranked[0][0]] + ranked
