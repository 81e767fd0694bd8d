"""`Game` and `State`, which are all that a person, a bot or an adapter sees of the rules."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NoReturn

from rulelang.interpreter.compiler.driver import compile_unit
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.lowering.effects.runner import DEAL
from rulelang.interpreter.compiler.lowering.state.slots import STALLED, TIED
from rulelang.interpreter.compiler.switches import DEFAULT, Switches
from rulelang.interpreter.runtime import actions as texts
from rulelang.interpreter.runtime.actions import Action, IllegalAction, Refusal
from rulelang.interpreter.runtime.engine import Engine
from rulelang.interpreter.runtime.patterns import Pattern, fold, read_pattern, with_tiles_mended
from rulelang.interpreter.runtime.position import Position, Reader
from rulelang.interpreter.runtime.reasons import because
from rulelang.interpreter.runtime.stepper import Cells, Report, Stepper
from rulelang.loading import load
from rulelang.model.ruleset import Example, Ruleset
from rulelang.variants.sources import Bundle


class Game:
    """A ruleset with its players and options fixed. Make one with `Game.load`."""

    def __init__(
        self,
        ruleset: Ruleset,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        backend: str = "auto",
        examples: Sequence[Example] = (),
        switches: Switches = DEFAULT,
    ) -> None:
        self.ruleset = ruleset
        self.unit = compile_unit(ruleset, players, options or {}, examples, switches)
        self.engine = Engine(self.unit, backend)
        self.stepper = Stepper(self.engine)
        self.players: tuple[str, ...] = ruleset.colours[: self.unit.players]
        reader = Reader(self.unit, ())
        self.options: Mapping[str, Any] = MappingProxyType({
            name: reader.value(option.default.type, self.unit.option(name))
            for name, option in ruleset.options.items()
        })  # fmt: skip
        self._recipe = (ruleset.bundle, len(self.players), tuple(self.options.items()))

    @classmethod
    def load(
        cls,
        ruleset: str | os.PathLike[str],
        *,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        backend: str = "auto",
    ) -> "Game":
        """Load a bundled ruleset, a `.rules` file, or a stack `a+b`. Raises `RulesetError`."""
        return cls(load(os.fspath(ruleset)), players, options, backend)

    @property
    def title(self) -> str:
        return self.ruleset.title

    def on(self, backend: str, *, hasty: bool = False) -> "Game":
        """The same game on another back end, without lowering it again."""
        twin = object.__new__(Game)
        vars(twin).update(vars(self))
        twin.engine = Engine(self.unit, backend, hasty=hasty)
        twin.stepper = Stepper(twin.engine)
        return twin

    def in_language(self, language: str) -> "Game":
        """The same compiled game, whose `ruleset` has the words of that language."""
        from rulelang.translating.applying import translated  # Only a table needs it.

        ruleset = translated(self.ruleset, language)
        if ruleset is self.ruleset:
            return self
        twin = object.__new__(Game)
        vars(twin).update(vars(self), ruleset=ruleset)
        return twin

    def seat_number(self, seat: str | None) -> int:
        """From 1 on, or 0 for an onlooker."""
        if seat is not None and seat not in self.players:
            raise ValueError(f"The seat must be one of {', '.join(self.players)}, not {seat!r}.")
        return self.players.index(seat) + 1 if seat else 0

    def start(self) -> "State":
        """The game once it is set up, waiting for its first roll or decision."""
        return State(self, self.stepper.advance(self.stepper.initial, 0))

    def begin(self) -> tuple["State", Report]:
        """`start`, with a report of what happened."""
        cells, report = self.stepper.narrate(self.stepper.initial, 0)
        return State(self, cells), report

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and self._recipe == other._recipe)

    def __hash__(self) -> int:
        return hash((self.ruleset.name, self.players))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (*self._recipe, self.engine.backend, self.engine.hasty)

    def __deepcopy__(self, _: object) -> "Game":
        return self

    def __repr__(self) -> str:
        return f"<Game {self.ruleset.name} for {', '.join(self.players)}>"


@lru_cache(maxsize=8)
def _restored(
    bundle: Bundle,
    players: int,
    options: tuple[tuple[str, Any], ...],
    backend: str,
    hasty: bool = False,
) -> Game:
    """Kept, so that a worker that is sent many batches compiles once."""
    return Game(load(bundle.name, bundle), players, dict(options)).on(backend, hasty=hasty)


class State:
    """One position, with whose turn it is and what the game waits for. It never changes."""

    __slots__ = ("_found", "cells", "game")
    game: Game
    cells: Cells
    _found: dict[str, Any]

    def __init__(self, game: Game, cells: Cells) -> None:
        for name, value in (("game", game), ("cells", cells), ("_found", {})):
            object.__setattr__(self, name, value)

    @property
    def player(self) -> str:
        return self.game.players[self.game.stepper.actor(self.cells) - 1]

    @property
    def is_chance(self) -> bool:
        wait = self.game.stepper.wait(self.cells)
        return bool(wait and wait.die)

    @property
    def is_over(self) -> bool:
        return STALLED < self.game.stepper.waiting(self.cells) < 0

    @property
    def is_stalled(self) -> bool:
        return self.game.stepper.waiting(self.cells) == STALLED

    @property
    def is_tie(self) -> bool:
        return self.game.stepper.waiting(self.cells) == TIED

    @property
    def winners(self) -> tuple[str, ...]:
        return Reader(self.game.unit, self.cells).players_in(self.game.unit.slots.winners)

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(Reader(self.game.unit, self.cells).ranks())

    @property
    def position(self) -> Position:
        if "position" not in self._found:
            self._found["position"] = self.reader().position()
        position: Position = self._found["position"]
        return position

    def view(self, seat: str | None) -> Position:
        """The position as a seat sees it, or with None, as an onlooker does."""
        return self.seen_by(seat).position

    def seen_by(self, seat: str | None) -> "State":
        number = self.game.seat_number(seat)
        if not self.game.ruleset.secrets:
            return self
        seen: State = self._found.setdefault(f"seat {number}", SeenState(self, number))
        return seen

    def within(self, game: Game) -> "State":
        """The same state, of the same game `in_language`."""
        twin = State(game, self.cells)
        twin._found.update((k, self._found[k]) for k in ("numbers", "position") if k in self._found)
        return twin

    def reader(self) -> Reader:
        return Reader(self.game.unit, self.cells)

    def actions(self) -> tuple[Action, ...]:
        return tuple(self.numbers())

    def apply(self, action: Action | str) -> "State":
        """The next state. Raises `IllegalAction`."""
        number = self.numbers()[self.resolve(action)]
        return State(self.game, self.game.stepper.advance(self.cells, number))

    def explain(self, text: Action | str) -> Refusal | None:
        """None if the action is legal, and otherwise why it is not."""
        try:
            self.resolve(text)
        except IllegalAction as illegal:
            return illegal.refusal
        return None

    def numbers(self) -> Mapping[Action, int]:
        """The legal actions in order, each with the number that the engine knows it by."""
        if "numbers" not in self._found:
            unit, wait = self.game.unit, self.game.stepper.wait(self.cells)
            numbers = sorted(self.game.stepper.unsorted_actions(self.cells)) if wait else []
            if wait and wait.die == DEAL:
                listed = texts.deals(unit, self.cells[address(unit.slots.dealing)], numbers)
            elif wait and wait.die:
                listed = texts.outcomes(unit, wait.die, numbers)
            else:
                listed = [texts.decision(unit, number) for number in numbers]
            self._found["numbers"] = dict(zip(listed, numbers, strict=True))
        found: dict[Action, int] = self._found["numbers"]
        return found

    def numbered(self, number: int) -> Action:
        return next(action for action, known in self.numbers().items() if known == number)

    def resolve(self, action: Action | str) -> Action:
        """The legal action that this action, text or short form means. Raises `IllegalAction`."""
        if isinstance(action, Action) and action in self.numbers():
            return action
        # A refusal quotes the text, so that must be safe to print.
        text = "".join(c if c.isprintable() else "\ufffd" for c in " ".join(str(action).split()))
        legal, ruleset = self.actions(), self.game.ruleset
        if exact := [other for other in legal if str(other) == text]:
            return exact[0]
        names = (*ruleset.moves, *ruleset.dice, *{other.move for other in legal})
        readings = [text, with_tiles_mended(text, ruleset.grid.numbers)]
        if ruleset.faces:
            from rulelang.interpreter.runtime.face_words import with_faces_mended

            readings.append(with_faces_mended(self.game.unit, readings[-1]))
        for meant in dict.fromkeys(readings):
            pattern = read_pattern(meant, names)
            if matches := pattern.among(legal) if pattern else []:
                break
        if len(matches) == 1 and not isinstance(action, Action):
            if matches[0].face and (refusal := self._refused_as_written(meant, matches[0])):
                raise IllegalAction(refusal)
            return matches[0]
        raise IllegalAction(self._refusal(text, pattern, matches))

    def step(self, action: Action | str) -> tuple["State", Report]:
        """`apply`, with a report of what happened."""
        cells, report = self.game.stepper.narrate(self.cells, self.numbers()[self.resolve(action)])
        return State(self.game, cells), report

    def _refused_as_written(self, text: str, reading: Action) -> Refusal | None:
        """A face is read loosely, but `2/5` is not `5/2` if the player has both."""
        wait = self.game.stepper.wait(self.cells)
        if not (wait and any(move.name == reading.move for move in wait.moves)):
            return None
        from rulelang.interpreter.runtime import refusals

        return refusals.as_written(self.game.engine, self.cells, wait, text, reading)

    def _refusal(self, text: str, pattern: Pattern | None, matches: list[Action]) -> Refusal:
        from rulelang.interpreter.runtime import refusals  # Most games begin without it.

        wait = self.game.stepper.wait(self.cells)
        text = text[:80]
        if wait is None:
            names = [n for n in self.game.ruleset.moves if pattern and fold(n) == pattern.move]
            ended = because("why-stalled" if self.is_stalled else "why-over")
            return Refusal.of("".join(names[:1]), ended)
        if wait.die and (unseen := refusals.not_drawn(self.game.unit, self.cells, wait, text)):
            return unseen
        if len(matches) > 1:
            return refusals.ambiguous(text, wait.rule if wait.asking else matches[0].move, matches)
        if wait.die:
            return refusals.not_an_outcome(text, wait.die, self.actions())
        engine, legal = self.game.engine, self.actions()
        if refusal := pattern and refusals.by_looking_ahead(engine, self.cells, wait, pattern):
            return refusal
        if wait.asking:
            return refusals.not_an_answer(text, wait.rule, legal)
        return refusals.not_a_decision(engine, self.cells, wait, text, pattern, legal)

    def _key(self) -> Cells:
        if "key" not in self._found:
            self._found["key"] = self.game.stepper.canonical(self.cells)
        key: Cells = self._found["key"]
        return key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.game == other.game and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A state cannot be changed. `apply` gives the next one.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A state cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self.game, self.cells)

    def __repr__(self) -> str:
        doing = (
            "over" if self.is_over else f"{self.player} to {'roll' if self.is_chance else 'act'}"
        )
        return f"<State of {self.game.ruleset.name}: {'stalled' if self.is_stalled else doing}>"


class SeenState(State):
    """A state of a game with secrets, for one seat to look at. It cannot be played on."""

    __slots__ = ("seat",)
    seat: int

    def __init__(self, state: State, seat: int) -> None:
        super().__init__(state.game, state.cells)
        object.__setattr__(self, "seat", seat)

    @property
    def is_own(self) -> bool:
        return self.seat == self.game.stepper.actor(self.cells)

    def seen_by(self, seat: str | None) -> State:
        assert self.game.seat_number(seat) == self.seat, "One seat cannot look as another."
        return self

    def within(self, game: Game) -> State:
        twin = SeenState(State(game, self.cells), self.seat)
        twin._found.update(self._found)
        return twin

    def reader(self) -> Reader:
        if "reader" not in self._found:
            self._found["reader"] = self.game.stepper.reader(self.cells, self.seat)
        reader: Reader = self._found["reader"]
        return reader

    def numbers(self) -> Mapping[Action, int]:
        return super().numbers() if self._knows_actions() else {}

    def resolve(self, action: Action | str) -> Action:
        if self.game.stepper.wait(self.cells) and not self._knows_actions():
            raise IllegalAction(Refusal.of("", because("why-not-asked")))
        return super().resolve(action)

    def apply(self, action: Action | str) -> NoReturn:
        raise TypeError("What a seat sees cannot be played on.")

    step = apply

    def _knows_actions(self) -> bool:
        """The outcomes of a deal or of an unseen deck would tell what is left in it."""
        wait, ruleset = self.game.stepper.wait(self.cells), self.game.ruleset
        if wait is None or not wait.die:
            return self.is_own
        die = ruleset.dice.get(wait.die)
        if die is None or ruleset.look(die.name).quiet:
            return False
        return not die.secret or (self.is_own and not die.is_deck)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("What a seat sees cannot be stored.")
