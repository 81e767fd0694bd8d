"""Twins are two games that give a seat the same log. This finds them, and plays them again."""

from array import array
from collections.abc import Iterator, Sequence

from attrs import frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.metering import FULL, METER
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.loops import twins as loop
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, spent
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, State

Steps = Sequence[tuple[Action, Action]]
"""What is played in the first game and in the second, side by side."""

_MOST_WORK_EACH = 5_000
_STEPS_AT_ONCE = 200


@frozen
class Twins:
    seat: str | None
    """None for an onlooker."""
    steps: tuple[tuple[Action, Action], ...]
    first: State
    second: State

    @property
    def games(self) -> tuple[list[Action], list[Action]]:
        return [first for first, _ in self.steps], [second for _, second in self.steps]


@frozen
class Sighting:
    """Twins as the search holds them, with the engine's numbers for actions."""

    seat: str | None
    numbers: tuple[tuple[int, int], ...]
    first: State
    second: State

    def twins(self) -> Twins:
        game, steps = self.first.game, []
        states = [game.start()] * 2
        for numbers in self.numbers:
            steps.append((states[0].numbered(numbers[0]), states[1].numbered(numbers[1])))
            states = list(map(State.apply, states, steps[-1]))
        return Twins(self.seat, tuple(steps), self.first, self.second)


class TwinSearch:
    def __init__(self, game: Game, seed: int) -> None:
        self._game = game
        self._function, self._pair = loop.play_twins(game.unit), loop.layout(game.unit)
        self._run = game.engine.bulk([self._function], Detail.EVENTS, self._pair.heap)
        self._run.heap[self._pair.start.span] = array("q", game.start().cells)
        self._write(self._pair.seed, seed % 2**63)
        self._write(self._pair.enough, 2**62)

    @property
    def pairs(self) -> int:
        """How many have been begun."""
        return self._read(self._pair.games)

    @property
    def is_apart(self) -> bool:
        """Whether the two games have had different actions."""
        return bool(self._read(self._pair.is_apart))

    def now(self) -> Sighting:
        pair, heap = self._pair, self._run.heap
        both, length = (pair.first, pair.second), self._read(pair.length)
        first, second = (State(self._game, tuple(heap[twin.state.span])) for twin in both)
        played = (heap[twin.played.start : twin.played.start + length] for twin in both)
        seat = (None, *self._game.players)[self._read(pair.seat)]
        return Sighting(seat, tuple(zip(*played, strict=True)), first, second)

    def play(self, steps: int) -> bool:
        """Stops early, and gives true, at twins in which the seat may see a difference."""
        try:
            return bool(self._run.call(self._function, steps))
        except RulesetError:
            # To find the rules that fail is the play-test's job.
            self._write(self._pair.first.count, 0)
            return False

    def suspects(self, effort: int, greed: int) -> Iterator[Sighting]:
        """`effort` is about a number of actions, and `greed` is in 100."""
        meter, work = address(spent(self._game.unit)), address(METER)
        # Where the game is instrumented, this holds costly actions to about the same time.
        self._run.work[work] = FULL - effort * _MOST_WORK_EACH
        enough = self._run.work[meter] + effort * ACTION_STEPS
        self._write(self._pair.enough, enough)
        self._write(self._pair.greed, greed)
        while self._run.work[meter] < enough and self._run.work[work] <= FULL:
            if self.play(_STEPS_AT_ONCE):
                yield self.now()

    def _read(self, slot: Expr) -> int:
        return int(self._run.heap[address(slot)])

    def _write(self, slot: Expr, value: int) -> None:
        self._run.heap[address(slot)] = value


class Replayer:
    """Remembers each step, since the games that it is given differ little."""

    def __init__(self, game: Game, seat: str | None) -> None:
        self.effort = 0
        """How many steps it has had to work out."""
        self._seat = seat
        self._start = game.start()
        self._known: dict[tuple[tuple[int, ...], Action], tuple[State, int] | None] = {}

    def twins(self, steps: Steps) -> Twins:
        """Of the steps, those that are legal in both games and that the seat cannot tell apart."""
        first, second, kept = self._start, self._start, []
        for step in steps:
            one = self._after(first, step[0])
            other = self._after(second, step[1]) if one else None
            if one and other and one[1] == other[1]:
                first, second = one[0], other[0]
                kept.append(step)
        return Twins(self._seat, tuple(kept), first, second)

    def _after(self, state: State, action: Action) -> tuple[State, int] | None:
        key = state.cells, action
        if key not in self._known:
            self.effort += 1
            try:
                self._known[key] = self._heard(state, state.numbers()[action])
            except (KeyError, RulesetError):
                self._known[key] = None
        return self._known[key]

    def _heard(self, state: State, number: int) -> tuple[State, int]:
        game = state.game
        run = game.engine.shared([loop.heard(game.unit)], Detail.EVENTS)
        run.put(state.cells)
        digest = run.call(loop.heard(game.unit), number, game.seat_number(self._seat))
        return State(game, tuple(run.state)), digest
