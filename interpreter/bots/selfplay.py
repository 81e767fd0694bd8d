"""Plays a batch of seeded games between bots. Game n is the same in whichever batch it falls."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product, repeat
from typing import TYPE_CHECKING, cast

from attrs import Factory, define, fields, frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.observations import Observations, observations, prepare
from rulelang.interpreter.bots.policies import Bot, FairBot, Metered, decide, shortened
from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.metering import FULL, METER
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.loops import playouts, random_games
from rulelang.interpreter.compiler.loops.meter import spent
from rulelang.interpreter.compiler.loops.playouts import BOT_STREAM, CALLER, LONGEST_LOG, Progress
from rulelang.interpreter.compiler.loops.samples import Sample
from rulelang.interpreter.compiler.loops.watching import UNWATCHED, Watch
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.optimising import fusing
from rulelang.interpreter.runtime.bot_names import greediness
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.match import Match, with_way
from rulelang.interpreter.runtime.pacing import portions
from rulelang.interpreter.runtime.stepper import Report

if TYPE_CHECKING:
    from rulelang.interpreter.bots.logbook import Logbook

_ASKING, _OFFERING = 30_000, 4_000
"""Asking a bot takes as long as so many steps of the rules, and so many more for each action."""

_TESTED_AT_ONCE = 2_000


@define
class Tally:
    """Whole numbers only, so that the order in which batches are added changes nothing."""

    games: int = 0
    ties: int = 0
    losses: int = 0
    """Games that everybody lost."""
    unfinished: int = 0
    stalled: int = 0
    """Of the unfinished."""
    turn_sum: int = 0
    turn_squares: int = 0
    steps: int = 0
    effort: int = 0
    wins: Counter[str] = Factory(Counter)
    places: Counter[tuple[str, int]] = Factory(Counter)
    """By seat and place."""
    lengths: Counter[int] = Factory(Counter)
    fired: Counter[str] = Factory(Counter)
    legal: Counter[str] = Factory(Counter)
    """Only a play-test counts these two, `steps` and `effort`."""
    seen: Observations = Factory(Observations)

    @property
    def finished(self) -> int:
        return self.games - self.unfinished

    @property
    def won(self) -> int:
        """The games that somebody won."""
        return self.finished - self.ties - self.losses

    def add(self, other: "Tally") -> None:
        for field in fields(Tally):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))


@frozen
class Batch:
    game: Game
    seats: tuple[str, ...]
    seed: int
    numbers: range
    max_turns: int
    count_rules: bool = True
    effort: tuple[int, int] | None = None
    """Makes it a play-test, which holds the invariants, of a game that is instrumented. This is the
    work after which no game begins, and that after which all play stops."""
    compiled_with: tuple[Function, ...] = ()
    """Functions that are needed anyway, and that take little longer to compile in one go."""
    closely: bool = False
    """Whether it follows the lead, counts its work, and weighs refusals even of random players."""
    weighed: range = range(0, 10_000, 50)
    """The games, from 0, in which refusals are weighed. That takes about as long as playing."""

    @property
    def watch(self) -> Watch:
        if self.effort or not self.count_rules:
            return UNWATCHED
        ruleset, has_wishes = self.game.ruleset, any(greediness(s) != 0 for s in self.seats)
        refusals = bool(ruleset.refusals) and (has_wishes or self.closely)
        return Watch(True, refusals, self.closely and bool(ruleset.hint) and len(self.seats) > 1)

    @property
    def places(self) -> range:
        """Those that a seat can take. A game without `finish` has none."""
        return range(1, len(self.seats) + 1 if self.game.unit.slots.ranks else 1)

    def match(self, number: int) -> Match:
        """One of its games, not yet played."""
        return Match(self.game, mix(self.seed % 2**63, number))


def self_play(
    batch: Batch, bots: Sequence[Bot | FairBot], stopped: Callable[[], bool] = lambda: False
) -> Tally:
    """`bots` are those that the batch names. If `stopped` turns true, it gives the tally so far."""
    return played(batch, bots, stopped).tally()


def played(
    batch: Batch, bots: Sequence[Bot | FairBot], stopped: Callable[[], bool] = lambda: False
) -> "BatchPlayer":
    """A rule that fails is reported with the actions that led there."""
    player = BatchPlayer(batch, bots, stopped)
    try:
        player.play()
    except RulesetError:
        replay(batch.match(player.number), bots, batch.max_turns)
        raise
    return player


class BatchPlayer:
    """Random and greedy seats play inside the compiled loop, which stops to ask the other bots.

    That loop sees everything, so of the fair bots only `random` plays there.
    """

    def __init__(
        self,
        batch: Batch,
        bots: Sequence[Bot | FairBot],
        stopped: Callable[[], bool] = lambda: False,
    ) -> None:
        game, unit = batch.game, batch.game.unit
        self._bots = bots
        self._batch = batch
        self._stopped = stopped
        self._asking = 0
        """What Python has done for the bots, in steps of the rules."""
        self._layout = layout = playouts.layout(unit)
        policies = list(map(_policy, batch.seats, bots))
        self._never_asks = CALLER not in policies
        """A call that stops to ask for a decision says nothing of how long a full one takes."""
        self._fair = {n: bot for n, bot in enumerate(bots, 1) if isinstance(bot, FairBot)}
        self._logbooks: dict[int, tuple[int, Logbook]] = {}
        """By seat, with the number of the game that each is of."""
        testing = batch.effort is not None
        self._function = _loop(batch, policies)
        detail = Detail.RULES if testing else Detail.HAPPENINGS
        detail = detail if batch.count_rules else Detail.NOTHING
        heap = layout.testing_heap if testing else layout.heap
        self._run = run = game.engine.bulk([self._function, *batch.compiled_with], detail, heap)
        prepare(game, run, batch.watch, batch.weighed)
        start, self._setup = State(game, game.stepper.initial), Report((), (), 0)
        if not batch.watch.rules:
            start, self._setup = game.begin()
        run.heap[layout.start.span] = array("q", start.cells)
        run.heap[layout.policies.span] = array("q", [0, *policies])
        enough, too_much = batch.effort or (0, 0)
        self._first_reading = run.work[address(METER)] = FULL - too_much if testing else 0
        settings = {
            layout.start_turns: self._setup.turns,
            layout.seed: batch.seed % 2**63,
            layout.game: batch.numbers.start,
            layout.stop: batch.numbers.stop,
            layout.max_turns: min(batch.max_turns, 2**30),
            layout.enough: self._first_reading + enough,
        }
        for slot, value in settings.items():
            run.heap[address(slot)] = value

    @property
    def number(self) -> int:
        """The game that is being played, or that failed."""
        return self._read(self._layout.game)

    @property
    def last_stalled(self) -> int:
        return self._read(self._layout.last_stalled)

    @property
    def turns(self) -> int:
        """Of that game."""
        return playouts.turns_ended(self._batch.game.unit, self._run.work)

    @property
    def trail(self) -> Sequence[int]:
        """The actions of that game, in a play-test or a game with secrets."""
        layout = self._layout
        steps = min(self._read(layout.rolls) + self._read(layout.decisions), LONGEST_LOG + 1)
        return cast(Sequence[int], self._run.heap[layout.trail.start : layout.trail.start + steps])

    def samples(self) -> Iterator[Sample]:
        """Of a play-test."""
        return self._layout.samples.read(self._run.heap)

    @property
    def rule_steps(self) -> int:
        """Of a batch that is compiled with greedy play, and is no play-test."""
        return int(self._run.work[address(spent(self._batch.game.unit))])

    @property
    def work(self) -> int:
        """`rule_steps`, and all that the bots have done outside the loop."""
        thinking = sum(bot.work for bot in self._bots if isinstance(bot, Metered))
        return self.rule_steps + self._asking + thinking

    def play(self) -> None:
        # Each call moves the meter, so a play-test's may not depend on the clock.
        sizes = repeat(_TESTED_AT_ONCE) if self._batch.effort else portions()
        while (
            progress := self._read(self._layout.progress)
        ) != Progress.DONE and not self._stopped():
            if progress == Progress.ASKING:
                self._run.call(self._function, 1, self._ask())
            else:
                self._run.call(self._function, next(sizes) if self._never_asks else 64, 0)

    def tally(self) -> Tally:
        game, layout, heap = self._batch.game, self._layout, self._run.heap
        games = self.number - self._batch.numbers.start
        fired = Counter(dict(zip(game.unit.config.reasons, heap[layout.fired.span], strict=True)))
        fired.update(dict.fromkeys(self._setup.fired, games))
        del fired[""]
        keys = product(game.players, range(len(game.players) + 1))
        places = zip(keys, heap[layout.places.span], strict=True)
        return Tally(
            games,
            ties=self._read(layout.ties),
            losses=self._read(layout.losses),
            unfinished=self._read(layout.unfinished),
            stalled=self._read(layout.stalled),
            turn_sum=self._read(layout.turn_sum),
            turn_squares=self._read(layout.turn_squares),
            steps=self._read(layout.steps),
            effort=self._run.work[address(METER)] - self._first_reading,
            wins=+Counter(dict(zip(game.players, heap[layout.wins.span][1:], strict=True))),
            places=Counter({key: n for key, n in places if n and key[1]}),
            lengths=Counter({turns: n for turns, n in enumerate(heap[layout.lengths.span]) if n}),
            fired=+fired if self._batch.effort else Counter(),
            seen=observations(game, self._run, self._batch.watch),
            legal=+Counter(dict(zip(game.ruleset.moves, heap[layout.legal.span], strict=False))),
        )

    def _read(self, slot: Expr) -> int:
        return int(self._run.heap[address(slot)])

    def _ask(self) -> int:
        game = self._batch.game
        seat = game.stepper.actor(self._run.state)
        stream = mix(mix(self._read(self._layout.seed), self.number), BOT_STREAM)
        random = mix(stream, self._read(self._layout.decisions))
        turns = playouts.turns_ended(game.unit, self._run.work)
        listed, work = action_list(game.unit), self._run.work
        self._asking += _ASKING + _OFFERING * work[address(listed.count)]
        if fair := self._fair.get(seat):
            legal = sorted(work[listed.actions.start :][: work[address(listed.count)]])
            log = self._logbook(seat).log(turns, legal)
            chosen = log.actions[fair.decide(log, shortened(random))]
            return int(legal[list(log.actions.values()).index(chosen)])
        state, bot = State(game, tuple(self._run.state)), cast(Bot, self._bots[seat - 1])
        return state.numbers()[bot.choose(state, random, turns)]

    def _logbook(self, seat: int) -> "Logbook":
        """Caught up with the game that the loop is playing."""
        game = self._batch.game
        if seat not in self._logbooks:
            from rulelang.interpreter.bots.logbook import Logbook  # Most games do without it.

            self._logbooks[seat] = self.number, Logbook(game, game.players[seat - 1])
        number, book = self._logbooks[seat]
        if number != self.number:
            self._logbooks[seat] = self.number, book
            book.begin()
        book.add(self.trail[len(book.steps) :])
        return book


def _loop(batch: Batch, policies: Sequence[int]) -> Function:
    """The one that has least to compile, unless one is to be shared."""
    unit, watch, testing = batch.game.unit, batch.watch, batch.effort is not None
    if batch.compiled_with:
        return playouts.play_games(unit, True, testing, watch, drawing=False)
    if testing or batch.closely:
        return playouts.play_games(unit, True, testing, watch)
    if not any(policies) and fusing.is_fused(unit):
        return random_games.play_at_random(unit, watch)
    if fusing.is_drawn(unit) and all(policy in (CALLER, 100) for policy in policies):
        return playouts.play_games(unit, max(policies) > 0, False, watch, drawing=False)
    return playouts.play_games(unit, max(policies) > 0, False, watch)


def _policy(seat: str, bot: Bot | FairBot) -> int:
    greed = greediness(seat)
    return CALLER if greed is None or (greed and isinstance(bot, FairBot)) else greed


def replay(
    match: Match,
    bots: Sequence[Bot | FairBot],
    max_turns: int,
    stop: Callable[[State], bool] = lambda _: False,
) -> None:
    """Plays a match just as a batch would: to its end, to the limit, or until `stop`."""
    while match.now.turns < max_turns and len(match.history) <= max_turns * playouts.STEPS_A_TURN:
        state, bot = match.state, bots[match.game.players.index(match.state.player)]
        try:
            if not state.actions() or stop(state):
                return
            action = match.roll() if state.is_chance else decide(bot, match)
        except RulesetError as failure:
            raise with_way(failure, match.actions) from None
        match.play(action)
