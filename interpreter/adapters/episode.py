"""A game in progress as both adapters see it: numbered actions, an end, and rewards."""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import index

from attrs import field, frozen

from rulelang.interpreter.adapters.numbering import Numbering
from rulelang.interpreter.runtime import components, transcripts
from rulelang.interpreter.runtime.actions import Action, IllegalAction, Refusal
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.moment import Moment
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.runtime.witness import as_seen

MAX_STEPS = 5_000
_NO_REPORT = Report((), (), 0)


@frozen(slots=False, eq=False)
class Episode:
    numbering: Numbering
    state: State
    steps_left: int
    """Rolls count too, since a game can go on for ever without a decision."""
    before: "Episode | None" = field(default=None, repr=False)
    number: int = 0
    """In a game with secrets, the episode that this one followed, and by which action."""
    _lines: dict[str | None, str] = field(factory=dict, init=False)

    @classmethod
    def begin(cls, game: Game, max_steps: int) -> "Episode":
        if index(max_steps) < 1:
            raise ValueError(f"`max_steps` must be at least 1, not {max_steps}.")
        return cls(Numbering(game), game.start(), max_steps)

    @property
    def is_truncated(self) -> bool:
        return not self.state.is_over and (self.state.is_stalled or not self.steps_left)

    @property
    def is_finished(self) -> bool:
        return self.state.is_over or self.is_truncated

    @cached_property
    def legal(self) -> dict[int, Action]:
        return {} if self.is_finished else self.numbering.legal(self.state)

    @property
    def rewards(self) -> list[float]:
        players = self.state.game.players
        return [self.reward(name) if self.is_finished else 0.0 for name in players]

    def reward(self, seat: str) -> float:
        """As things stand. Places lie evenly between a win and a loss."""
        state, ranks = self.state, components.ranks(self.state)
        if seat in state.winners:
            return 1.0
        if seat in ranks:
            ahead = {*state.winners, *(other for other in ranks if ranks[other] < ranks[seat])}
            return 1 - 2 * len(ahead) / max(len(state.game.players) - 1, 1)
        return -1.0 if state.is_over and not state.is_tie else 0.0

    def after(self, number: int) -> "Episode":
        """Raises `IllegalAction`, or `ValueError` for a number that is no action at all."""
        if number not in self.legal:
            text = self.numbering.text(number, roll=self.state.is_chance)
            refusal = None if self.is_truncated else self.state.explain(text)
            raise IllegalAction(refusal or Refusal("", f"`{text}` cannot be played now."))
        state = self.state.apply(self.legal[number])
        way = (self, number) if state.game.ruleset.secrets else (None, 0)
        return Episode(self.numbering, state, self.steps_left - 1, *way)

    def log(self, seat: str | None) -> str:
        """All that a seat has been told in a game with secrets, with a line for each step."""
        return "\n".join([seat or "an onlooker", *(each._line(seat) for each in self._so_far())])

    def _so_far(self) -> list["Episode"]:
        found = [self]
        while before := found[-1].before:
            found.append(before)
        return found[::-1]

    def _line(self, seat: str | None) -> str:
        if seat not in self._lines:
            before = self.before
            moment = Moment(self.state, before.legal[self.number] if before else None, _NO_REPORT)
            self._lines[seat] = transcripts.line(
                as_seen(before.state if before else None, moment, seat)
            )
        return self._lines[seat]

    def __deepcopy__(self, _: object) -> "Episode":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        first, *rest = self._so_far()
        return _restored, (first.state, first.steps_left, [each.number for each in rest])


def _restored(state: State, steps_left: int, numbers: Sequence[int] = ()) -> Episode:
    return reduce(Episode.after, numbers, Episode(Numbering(state.game), state, steps_left))
