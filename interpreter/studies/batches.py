"""Plays a batch of seeded games between bots. Game n is the same in whichever batch it falls."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence

from attrs import Factory, define, frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots import Bot, make_bot
from rulelang.interpreter.game import Game, State
from rulelang.interpreter.ir.expressions import Expr
from rulelang.interpreter.ir.memory import address
from rulelang.interpreter.ir.randomness import mix
from rulelang.interpreter.ir.statements import Detail
from rulelang.interpreter.loops import playouts
from rulelang.interpreter.loops.playouts import BOT_STREAM, Policy, Progress
from rulelang.interpreter.match import Match, with_way
from rulelang.interpreter.pacing import portions

_POLICIES = {"random": Policy.RANDOM, "greedy": Policy.GREEDY}


@define
class Tally:
    """Whole numbers only, so that the order in which batches are added changes nothing."""

    games: int = 0
    ties: int = 0
    losses: int = 0
    """Games that everybody lost."""
    unfinished: int = 0
    turn_sum: int = 0
    turn_squares: int = 0
    wins: Counter[str] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)
    fired: Counter[str] = Factory(Counter)

    def add(self, other: "Tally") -> None:
        for name in self.__attrs_attrs__:
            setattr(self, name.name, getattr(self, name.name) + getattr(other, name.name))


@frozen
class Batch:
    game: Game
    seats: tuple[str, ...]
    seed: int
    numbers: range
    max_turns: int
    count_rules: bool = True


def play_batch(batch: Batch, stopped: Callable[[], bool] = lambda: False) -> Tally:
    """If `stopped` turns true, the tally is of the games so far."""
    game, program = batch.game, batch.game.program
    kept, function = playouts.layout(program), playouts.play_games(program, "greedy" in batch.seats)
    run = game.engine.bulk(
        [function], Detail.RULES if batch.count_rules else Detail.NOTHING, kept.heap
    )
    start, report = game.begin()
    policies = [0, *(_POLICIES.get(seat, Policy.CALLER) for seat in batch.seats)]
    run.heap[kept.start.span] = array("q", start.cells)
    run.heap[kept.policies.span] = array("q", policies)
    for slot, value in [
        (kept.start_turns, report.turns), (kept.seed, batch.seed % 2**63), (kept.max_turns, batch.max_turns),
        (kept.game, batch.numbers.start), (kept.stop, batch.numbers.stop),
    ]:  # fmt: skip
        run.heap[address(slot)] = value

    def read(slot: Expr) -> int:
        return int(run.heap[address(slot)])

    bots = [make_bot(seat, game, stopped=stopped) for seat in batch.seats]
    sizes, action = portions(), 0
    try:
        while read(kept.progress) != Progress.DONE and not stopped():
            if read(kept.progress) == Progress.ASKING:
                state = State(game, tuple(run.state))
                random = mix(
                    mix(game_seed(batch.seed, read(kept.game)), BOT_STREAM), read(kept.decisions)
                )
                bot = bots[game.players.index(state.player)]
                action = state.numbers()[
                    bot.choose(state, random, playouts.turns_ended(program, run.work))
                ]
            run.call(function, next(sizes), action)
    except RulesetError:
        replay(Match(game, game_seed(batch.seed, read(kept.game))), bots, batch.max_turns)
        raise
    games = read(kept.game) - batch.numbers.start
    fired = Counter(dict(zip(program.reasons, run.heap[kept.fired.span], strict=True)))
    fired.update(dict.fromkeys(report.fired, games))
    del fired[""]
    return Tally(
        games,
        *map(read, (kept.ties, kept.losses, kept.unfinished, kept.turn_sum, kept.turn_squares)),
        +Counter(dict(zip(game.players, run.heap[kept.wins.span][1:], strict=True))),
        Counter({turns: n for turns, n in enumerate(run.heap[kept.lengths.span]) if n}),
        +fired if batch.count_rules else Counter(),
    )


def game_seed(seed: int, number: int) -> int:
    """The seed with which `play` gives game `number` of a study."""
    return mix(seed % 2**63, number)


def replay(match: Match, bots: Sequence[Bot], max_turns: int) -> None:
    """Plays a match to its end or the limit, just as a batch would."""
    while match.state.actions() and match.now.turns < max_turns:
        if len(match.history) > max_turns * playouts.STEPS_A_TURN:
            return
        state = match.state
        try:
            bot = bots[match.game.players.index(state.player)]
            action = (
                match.roll()
                if state.is_chance
                else bot.choose(state, match.random(), match.now.turns)
            )
        except RulesetError as failure:
            raise with_way(failure, match.actions) from None
        match.play(action)
