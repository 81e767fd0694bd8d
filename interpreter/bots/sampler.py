"""Keeps a guessed game in step with one seat's log, between one decision and the next."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import frozen

from rulelang.interpreter.compiler.backends.machine import release
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.loops.meter import spent
from rulelang.interpreter.compiler.loops.sampling import layout, pool, tree
from rulelang.interpreter.compiler.loops.sampling.following import follow, hurry
from rulelang.interpreter.compiler.loops.sampling.layout import Guess, LogRow
from rulelang.interpreter.compiler.loops.sampling.search import ROOT_SAMPLES, think
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.moves.encoding import (
    FACE,
    LABEL_SHIFT,
    MOVE_SHIFT,
    numbered,
)
from rulelang.interpreter.compiler.lowering.secrets.actions import DEALT
from rulelang.interpreter.compiler.lowering.state import labels
from rulelang.interpreter.runtime.engine import Run
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.logs import LogStep, SeatLog
from rulelang.interpreter.runtime.pacing import portions


@frozen
class Care:
    """How far apart the samples of one decision are taken."""

    settling: int
    apart: int
    """The changes that are tried before the first sample, and between one and the next."""
    effort: int
    """In steps of the rules. Once it is spent, a few samples will do."""


THOROUGH = Care(160, 32, 2**60)
QUICK = Care(48, 16, 600_000)
"""That effort takes about half a millisecond in native code."""
_LONG_GAME = 1_000
"""In steps."""


def machine(game: Game, heap: int) -> Run:
    """All that play the rules with a seat listening share one compilation."""
    unit = game.unit
    functions = [follow(unit), hurry(unit), think(unit), state_machine(unit).advance]
    return game.engine.bulk(functions, Detail.EVENTS, heap)


class Sampler:
    """What it keeps is only a cache: it is what following the same log afresh would give."""

    def __init__(self, game: Game, seat: str | None) -> None:
        unit = game.unit
        self._game = game
        self._layout = layout.layout(unit)
        self.run = machine(game, tree.layout(unit).heap)
        self.run.heap[address(self._layout.seat)] = game.seat_number(seat)
        self._write(self._layout.kept.checkpoints, 0, *game.start().cells)
        self._steps: tuple[LogStep, ...] | None = None
        """Those on the heap, or None if that must be made anew."""

    @property
    def fits(self) -> bool:
        """Whether the guessed game tells just what the log does, as far as that is followed."""
        return not self.run.heap[address(self._layout.kept.cost)]

    def follow(self, log: SeatLog, pause: float, stopped: Callable[[], bool]) -> None:
        """Takes a log of up to `LONGEST_LOG`. It asks `stopped` about every `pause` seconds."""
        known, self._steps = self._steps, None
        if known is None or log.steps[: len(known)] != known:
            known = ()
            self._begin()
        for number in range(len(known), len(log.steps)):
            self._add(number, log.steps[number])
        self.run.heap[address(self._layout.length)] = len(log.steps)
        for size in portions(4, pause):
            if self.run.call(follow(self._game.unit), size):
                self._release(self._layout.best, log)
                break
            if stopped():
                break
        self._steps = log.steps

    @contextmanager
    def sampling(self, log: SeatLog, random: int, care: Care) -> Iterator[None]:
        """Within, `think` draws samples for the log last followed. That leaves no trace."""
        heap, laid_out, samples = self.run.heap, self._layout, pool.layout(self._game.unit)
        rows, kept = len(log.steps) + 1, laid_out.kept
        parts = {
            laid_out.progress: laid_out.progress.size,
            kept.totals: kept.totals.size,
            kept.guesses: rows * len(Guess),
            kept.checkpoints: (len(log.steps) // laid_out.stride + 1) * laid_out.state_size,
        }
        saved = {part: bytes(heap[part.start : part.start + n]) for part, n in parts.items()}
        known, self._steps = self._steps, None
        self.run.call(hurry(self._game.unit))
        settings = {
            laid_out.seed: random,
            samples.offer: pool.fingerprint(list(log.actions.values())),
            samples.wanted: ROOT_SAMPLES,
            samples.enough: self.run.work[address(spent(self._game.unit))] + care.effort,
            samples.owed: care.settling,
            samples.apart: care.apart,
            samples.attempts: 0,
            samples.drawn: 0,
        }
        for slot, value in settings.items():
            heap[address(slot)] = value
        yield
        for part, size in parts.items():
            heap[part.start : part.start + size] = array("q", saved[part])
        heap[address(laid_out.indexed)] = 0
        self._release(laid_out.trial, log)
        self._steps = known

    def _release(self, spare: layout.Candidate, log: SeatLog) -> None:
        """In a long game, these would be most of the memory that a waiting seat holds."""
        if len(log.steps) > _LONG_GAME:
            release(self.run.heap, spare.checkpoints.start, spare.checkpoints.size)

    def _begin(self) -> None:
        laid_out = self._layout
        self._write(laid_out.progress, 0, *[0] * laid_out.progress.size)
        self._write(laid_out.kept.totals, 0, 0, 0, layout.NEVER, 0)

    def _add(self, number: int, step: LogStep) -> None:
        log, row = self._layout.log, number * len(LogRow)
        first = self.run.heap[log.start + row + LogRow.MARKS]
        marks = step.marks[: layout.MOST_MARKS - first]
        turn = step.actor * 2 + step.is_chance
        self._write(log, row, turn, step.number, step.mask, step.digest, self._shown(step))
        self._write(log, row + len(LogRow) + LogRow.MARKS, first + len(marks))
        self._write(self._layout.marks, first, *marks)

    def _shown(self, step: LogStep) -> int:
        if step.is_chance or not step.mask:
            return step.number if step.mask == DEALT else 0
        unit = self._game.unit
        face = numbered(unit, step.number >> MOVE_SHIFT).fields.get(FACE)
        label = step.number >> face.shift & face.mask if face else 0
        # A text leaves the owner out if that can only be the mover.
        owned = step.actor * len(unit.slots.roster.prints) + label
        is_owned = label and label not in labels.at_first(unit) and owned in labels.at_first(unit)
        return (owned if is_owned else label) << LABEL_SHIFT

    def _write(self, region: Region, offset: int, *numbers: int) -> None:
        start = region.start + offset
        self.run.heap[start : start + len(numbers)] = array("q", numbers)
