"""Looks at single positions for what does as the manual says, and yet is seldom meant."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy

from rulelang.analysis.traps.leaps import may_stand_still
from rulelang.diagnostics import Diagnostic, RulesetError, Span, listing, shortened
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.loops.every_way import every_way
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.effects.saying import sayings
from rulelang.interpreter.compiler.lowering.moves.encoding import encoding
from rulelang.interpreter.compiler.lowering.moves.questions import Asking
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.actions import decision
from rulelang.interpreter.runtime.events import UNKNOWN, Saying
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Piece, Reader
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.studies.examples import Trial
from rulelang.model import types
from rulelang.model.parts import Per
from rulelang.model.ruleset import Facing, Move, Ruleset

_FACES = "Faces tell pieces apart in an action: `piece card: one for each value in 1..5`."
_BLIND = (
    "The player does not see them, and always gets the same one. To take one by chance, write "
    "`deal from … to …`."
)
_TEST_FIRST = "Often something in it is `none`. Test for that first, as in `A if C else none`."
_EFFORT = 20_000_000
"""Figures are looked at until so many numbers of positions have been loaded for them."""


class Surprises:
    """Each line is warned of once, by the first position that shows it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._leaps = may_stand_still(ruleset)
        self._found: dict[tuple[str, Span], Diagnostic] = {}
        self._effort = 0

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self._found.values())

    def follow(self, trial: Trial) -> None:
        for state in filter(None, (*(step.before for step in trial.steps), trial.state)):
            self.look_at(state)
        for step in trial.steps:
            if step.report:
                self._listen(step.before.game, step.report)

    def begin(self, game: Game) -> None:
        self.look_at(game.start())
        self.play(State(game, game.stepper.initial), 0)

    def play(self, state: State, action: int) -> None:
        """Listens to what is said after an action."""
        if any(line.values for line in sayings(state.game.unit)):
            with suppress(RulesetError):
                self._listen(state.game, state.game.stepper.narrate(state.cells, action)[1])

    def look_at(self, state: State) -> None:
        wait = state.game.stepper.wait(state.cells)
        # A rule that fails here is reported by whatever played up to this position.
        with suppress(RulesetError):
            for move in wait.moves if wait else ():
                if move in self._leaps and self._is_new("standing-still", move.span):
                    self._standing_still(state, move)
                if move.has_piece and self._is_new("alike-actions", move.span):
                    self._alike_actions(state, move)
            if wait and wait.asking and wait.asking.question.type == types.PIECE:
                self._alike_answers(state, wait.asking)
        if state.game.ruleset.shows and self._effort < _EFFORT:
            self._figures(state)

    def _standing_still(self, state: State, move: Move) -> None:
        for number in _ways(state, move):
            action = decision(state.game.unit, number)
            if action.origin and action.origin == action.tile and action in state.numbers():
                message = f"`{move.name}` may land where it began, as in `{action}`."
                hint = (
                    "A piece is lifted before it leaps, so its own tile looks empty. Add "
                    f"`block landing by {move.name} if tile == origin` to a rule. If it may stay, "
                    "write `to [origin] + …`."
                )
                self._warn("standing-still", message, move.span, hint)

    def _alike_actions(self, state: State, move: Move) -> None:
        unit, pieces = state.game.unit, _candidates(state, move)
        if not _differing((piece.tile or piece.pile, piece) for piece in pieces.values()):
            return
        layout = encoding(unit, move.name)
        made = ((decision(unit, n), pieces[layout.read(n)["piece"]]) for n in _ways(state, move))
        if found := _differing((str(a), piece) for a, piece in made if a in state.numbers()):
            _, first, other = found
            if first.kind != other.kind:
                way = "Otherwise give each kind a move, or add `with which in [piece.kind]`."
            else:
                name = _differences(first, other)[0]
                way = f"If `{name}` can change, add `with which in [piece.{name}]`."
            seen = state.seen_by(state.player).reader()
            if not any(seen.piece(n).is_hidden for n, piece in pieces.items() if piece is first):
                self._warn("alike-actions", _merged(*found), move.span, f"{_FACES} {way}")
            elif _lies_in_a_hand(state, first):
                self._warn("alike-actions", _merged(*found), move.span, _BLIND)

    def _alike_answers(self, state: State, asked: Asking) -> None:
        unit, cells, name = state.game.unit, state.cells, asked.question.name
        frame = state_machine(unit).frames[state.game.stepper.waiting(cells)]
        start, reader = frame.buffers[asked.options.at.number], Reader(unit, cells)
        seen = state.seen_by(state.player).reader()

        def look(number: int) -> tuple[object, ...]:
            piece = seen.piece(number)
            return piece.owner, piece.kind, *piece.face.values(), piece.tile, piece.pile

        chosen = {str(action): asked.layout.read(n)[name] for action, n in state.numbers().items()}
        texts = {look(number): text for text, number in chosen.items()}
        offered = [n for n in cells[start + 1 : start + 1 + cells[start]] if look(n) in texts]
        if found := _differing((texts[look(n)], reader.piece(n)) for n in offered):
            value = _differences(*found[1:])[0]
            hint = f"{_FACES} Otherwise, `choose` its `{value}` instead."
            hint = _BLIND if seen.piece(chosen[found[0]]).is_hidden else hint
            self._warn("alike-actions", _merged(*found), asked.layout.move.span, hint)

    def _figures(self, state: State) -> None:
        failures: list[Diagnostic] = []
        components.figures(state, failures)
        tiles = (
            sum(show.per is Per.TILE for show in state.game.ruleset.shows) * state.game.unit.tiles
        )
        self._effort += (tiles + 1) * len(state.cells)
        for failure in failures:
            if failure.span:
                message = f"A figure of `show` is left out, since it fails. {failure.message}"
                self._warn("failed-value", message, failure.span, failure.hint or _TEST_FIRST)

    def _listen(self, game: Game, report: Report) -> None:
        for said in (event.value for event in report.events if isinstance(event.value, Saying)):
            # Two lines may have equal texts, but never the same tuple of them.
            line = next(line for line in sayings(game.unit) if line.texts is said.texts)
            for written, (_, value) in zip(line.values, said.values, strict=True):
                if value is UNKNOWN:
                    text = shortened(written.span.text)
                    message = f"`{text}` cannot always be worked out, and is then said as `?`."
                    self._warn("failed-value", message, written.span, _TEST_FIRST)

    def _is_new(self, code: str, span: Span) -> bool:
        return (code, span) not in self._found

    def _warn(self, code: str, message: str, span: Span, hint: str) -> None:
        warning = Diagnostic(code, message, span, hint, severity="warning")
        self._found.setdefault((code, span), warning)


def _ways(state: State, move: Move) -> list[int]:
    game = state.game
    function = every_way(game.unit, move.name)
    run = game.engine.new([function], Detail.NOTHING, 0, native=False)
    run.machine.heap = found = dict[int, int]()
    run.put(state.cells)
    run.call(function, game.stepper.actor(state.cells))
    return list(found.values())


def _candidates(state: State, move: Move) -> dict[int, Piece]:
    """By number, all the pieces that its `piece` line might offer, each an object of its own."""
    pieces = Reader(state.game.unit, state.cells).pieces()
    kinds = [state.game.ruleset.piece_kinds[kind - 1].name for kind in move.kinds]

    def fits(piece: Piece) -> bool:
        is_there = not piece.pile and (piece.tile is None) == move.from_reserve
        return is_there and piece.kind in kinds and piece.owner in (None, state.player)

    return {n: copy(piece) for n, piece in pieces.items() if move.movers or fits(piece)}


def _lies_in_a_hand(state: State, piece: Piece) -> bool:
    """Anywhere else the topmost is taken, as one would expect."""
    places = state.game.ruleset.pile_places.values()
    return any(place.name == piece.pile and place.pile.facing is not Facing.UP for place in places)


def _differing(pieces: Iterable[tuple[str | None, Piece]]) -> tuple[str, Piece, Piece] | None:
    """Two that differ and yet go by one name, after that name."""
    firsts: dict[str | None, Piece] = {}
    for name, piece in pieces:
        if _differences(firsts.setdefault(name, piece), piece):
            return name or "", firsts[name], piece
    return None


def _differences(a: Piece, b: Piece) -> list[str]:
    ours, theirs = ({"kind": p.kind, "owner": p.owner, **p.face, **p.variables} for p in (a, b))
    return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]


def _merged(text: str, a: Piece, b: Piece) -> str:
    names = listing([f"`{name}`" for name in _differences(a, b)])
    return f"Pieces that differ in {names} give the one action `{text}`, so nobody can pick one."
