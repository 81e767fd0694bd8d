"""The `search` bot: sets the tree search up for a game, runs it, and reads its answer."""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import sqrt
from threading import get_ident
from time import perf_counter
from weakref import WeakValueDictionary

from attrs import evolve, frozen

from rulelang.interpreter.bots.policies import EpsilonGreedyBot, GreedyBot
from rulelang.interpreter.bots.selfplay import Batch, BatchPlayer, played
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.loops import results
from rulelang.interpreter.compiler.loops.meter import spent
from rulelang.interpreter.compiler.loops.playouts import play_games
from rulelang.interpreter.compiler.loops.results import ONE
from rulelang.interpreter.compiler.loops.searching.rounds import search
from rulelang.interpreter.compiler.loops.searching.tree import (
    WIDTH,
    SearchNode,
    layout,
    only_places,
)
from rulelang.interpreter.compiler.loops.watching import UNWATCHED
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.engine import Run
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.pacing import portions

_TRIAL_GAMES = 8
_TRIAL_TURNS = 300
_COSTLY_GAME = 400_000
"""In steps of the rules. That takes about a millisecond."""
_SHORT_GAME = 3
"""In turns for each player."""
_NOISE = ONE * 2 // 5
"""Two standard deviations of one round's reward by the hint."""
_PATIENCE = 3
"""After this many times the usual length, the bot stops holding out and follows the hint."""
_ROOM_BY_ROUNDS, _ROOM_BY_CLOCK = 30_000_000, 96_000_000
"""The bytes of a tree. A study, which counts rounds, has one for each job."""


@frozen
class PlayoutProfile:
    """What a few trial games show about how to search this game."""

    guided: bool
    turns: int
    steps: int
    """The usual length of a playout, and that with its rolls."""
    hint_finishes: bool


@frozen
class _Option:
    """One of the root's actions."""

    action: int
    visits: int
    worth: int
    is_proven: bool

    @property
    def standing(self) -> tuple[int, int]:
        """A sure win comes first and a sure loss last. The others go by their visits."""
        sure = self.is_proven * ((self.worth == ONE) - (self.worth == 0))
        return sure, 0 if sure > 0 else self.visits


@lru_cache(maxsize=8)
def playout_profile(game: Game) -> PlayoutProfile:
    def trial(greed: int, limit: int) -> BatchPlayer:
        seats = (f"greedy:{greed}",) * len(game.players)
        batch = Batch(game, seats, 0, range(_TRIAL_GAMES), limit, count_rules=False)
        if not game.ruleset.secrets:
            batch = evolve(batch, compiled_with=(search(game.unit),))
        return played(batch, [EpsilonGreedyBot(greed)] * len(seats))

    def length(games: BatchPlayer) -> int | None:
        tally = games.tally()
        return tally.turn_sum // tally.finished + 1 if tally.finished > tally.unfinished else None

    greedy = length(trial(100, _TRIAL_TURNS * len(game.players))) if game.ruleset.hint else None
    filled = game.unit.tiles if _fills_up(game) else 0
    aimless = trial(0, 2 * max(greedy or _TRIAL_TURNS, min(filled, _TRIAL_TURNS)))
    random = None if greedy and _says_little(game, aimless, greedy) else length(aimless)
    guided = random is None and greedy is not None
    turns = (greedy if guided else random) or _TRIAL_TURNS // 4
    has_chance = game.ruleset.dice or game.ruleset.piles
    return PlayoutProfile(guided, turns, turns * (2 if has_chance else 1), greedy is not None)


def _says_little(game: Game, aimless: BatchPlayer, turns: int) -> bool:
    """Of random games: they are mostly tied, too costly to play many, or lost in the luck."""
    tally = aimless.tally()
    is_costly = aimless.rule_steps > _COSTLY_GAME * tally.games and not _fills_up(game)
    is_lucky = _rolls_handfuls(game) and turns > _SHORT_GAME * len(game.players)
    return tally.ties > tally.finished / 2 or is_costly or is_lucky


def _fills_up(game: Game) -> bool:
    """Then a random game ends with the board, and costs less than to try every tile for a round."""
    return only_places(game.unit) and not game.ruleset.secrets


def _rolls_handfuls(game: Game) -> bool:
    return any(die.at_once for die in game.ruleset.dice.values())


_MACHINES: WeakValueDictionary[tuple[Game, int], Run] = WeakValueDictionary()


def _machine(game: Game) -> Run:
    """No tree outlasts its decision, so all the bots of a thread use the memory of one."""
    if run := _MACHINES.get((game, get_ident())):
        return run
    unit, usual = game.unit, playout_profile(game)
    tree, steps = layout(unit), usual.steps
    trials = play_games(unit, True, False, UNWATCHED, drawing=False)
    run = game.engine.bulk([trials, search(unit)], heap=tree.heap)
    run.heap[address(tree.guided)] = usual.guided
    run.heap[address(tree.horizon)] = 2 * unit.players + 2 if usual.guided else 4 * steps + 20
    run.heap[address(tree.rewards.haste)] = ONE // (16 * steps)
    _MACHINES[game, get_ident()] = run
    return run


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
        self._room = (_ROOM_BY_CLOCK if rounds is None else _ROOM_BY_ROUNDS) // (8 * WIDTH)
        self._stopped = stopped
        self._run: Run
        """Compiled at the first real decision, so that a game starts at once."""
        self.work = 0
        # What an older bot has left in memory would save this one some of its counted work.
        _MACHINES.pop((game, get_ident()), None)

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        if len(state.actions()) == 1:
            return state.actions()[0]
        usual, self._run = playout_profile(self._game), _machine(self._game)
        late = usual.hint_finishes and turns > _PATIENCE * usual.turns
        self._think(state, random)
        options = list(self._options(self._game.players.index(state.player) + 1))
        best = self._best(options) if options else None
        if not best or (late and (best.worth < ONE // 2 or turns > 2 * _PATIENCE * usual.turns)):
            return GreedyBot().choose(state, random)
        return state.numbered(best.action)

    def _think(self, state: State, random: int) -> None:
        run, unit = self._run, self._game.unit
        tree, meter = layout(unit), address(spent(unit))
        deadline, left = perf_counter() + self._seconds, self._rounds
        run.heap[tree.root.span] = array("q", state.cells)
        run.heap[address(tree.seed)] = random >> 1
        run.heap[address(tree.room)] = self._room
        for size in portions(1, min(self._seconds / 40, 0.05)):
            run.work[meter] = 0
            run.call(search(unit), min(size, left), left == self._rounds)
            self.work += run.work[meter]
            left -= size
            if left <= 0 or self._node(0).proof or perf_counter() > deadline or self._stopped():
                return

    def _best(self, options: list[_Option]) -> _Option:
        best, hinted = max(options, key=lambda o: o.standing), options[0]
        if _rolls_handfuls(self._game) and playout_profile(self._game).guided:
            # So many outcomes cannot all be met. The hint's choice stands unless it is beaten.
            doubt = _NOISE * sqrt(1 / max(best.visits, 1) + 1 / max(hinted.visits, 1))
            if not (best.is_proven or hinted.is_proven) and best.worth - hinted.worth < doubt:
                best = hinted
        if self._game.unit.slots.ranks:
            # A sure place needs no more visits, so it cannot be judged by them.
            return max([*(o for o in options if o.is_proven), best], key=lambda o: o.worth)
        return best

    def _options(self, seat: int) -> Iterator[_Option]:
        """In the order of their greedy scores."""
        root, unit = self._node(0), self._game.unit
        for child in map(self._node, range(root.first_child, root.first_child + root.children)):
            mean = child.reward // max(child.visits, 1)
            worth = results.worth(unit, child.proof, seat) if child.proof else mean
            yield _Option(child.action, child.visits, worth, bool(child.proof))

    def _node(self, number: int) -> SearchNode[int]:
        start = layout(self._game.unit).nodes.start + number * WIDTH
        return SearchNode(*self._run.heap[start : start + WIDTH])
