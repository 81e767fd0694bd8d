"""What a game is played with, by the ruleset's own names, for those who draw it or print it."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.compiler.lowering.moves.questions import Question as Question
from rulelang.interpreter.runtime.game import Game, SeenState, State
from rulelang.interpreter.runtime.position import Piece, Reader, Tile
from rulelang.model import types
from rulelang.model.parts import OWNER_OF_PIECE, OWNER_OF_TILE, Part, Per
from rulelang.model.ruleset import Marks
from rulelang.model.types import Type


@frozen
class Awaited:
    rule: str
    """The rule or move that asks for the roll or the decision."""
    moves: tuple[str, ...]
    """Those on offer, legal or not. A roll or a question has none."""
    die: str = ""
    question: Question | None = None
    due: int = 0
    """How many dice of a handful are to be rolled."""
    pile: str = ""
    """That of a deal, as in `stock` or `red.deck`. `die` is then its name without a player."""
    together: bool = False
    first: str = ""
    """The move that the `play` names first."""


@frozen
class Figure:
    label: str
    per: Per
    subject: str | None
    """The seat or the tile."""
    type: Type
    value: Any


def pieces(game: Game) -> Mapping[tuple[str, str | None], int]:
    """How many there are at the start, by kind and owner."""
    roster, read = game.unit.slots.roster, Reader(game.unit, ()).value
    return Counter(
        (read(types.PIECE_KIND, kind), read(types.PLAYER, owner))
        for kind, owner in zip(roster.kinds[1:], roster.owners[1:], strict=True)
    )


def starting_pieces(game: Game) -> tuple[Piece, ...]:
    """As they lie before the setup, in the order in which they are declared."""
    return tuple(Reader(game.unit, game.stepper.initial).pieces(plain=True).values())


def pieces_change_hands(game: Game) -> bool:
    return OWNER_OF_PIECE in game.unit.effects.changing


def can_lose_pieces(game: Game) -> bool:
    return pieces_change_hands(game) or Part.GONE in game.unit.effects.changing


def supplies(game: Game) -> Mapping[str, int | None]:
    """How many there are of each item, or None if there is no end to them."""
    return dict(zip(game.ruleset.names(types.ITEM), game.unit.slots.supplies, strict=True))


def die_faces(game: Game, name: str) -> Mapping[str, int]:
    """The faces of a die or deck as actions write them, each with how often it is there."""
    chance, of = game.unit.slots.dice[name], game.ruleset.dice[name].type
    faces = (game.unit.config.text(of, face) for face in chance.faces)
    return dict(zip(faces, chance.weights, strict=True))


def areas(game: Game) -> dict[str, tuple[str, ...]]:
    """Each `let` that has a sentence, and is a list of tiles that play cannot change."""
    return {
        entry.name: tiles
        for entry in rulebook(game.ruleset).of_kind("let")
        if entry.sentences and (tiles := _fixed_tiles(game, entry.name))
    }


def layouts(game: Game) -> Mapping[str, Mapping[str, Tile]]:
    """Each layout that play can lay, as it is drawn in the ruleset and without its pieces."""
    drawn = list(game.ruleset.layouts.items())
    found = {}
    for name, layout in drawn if Part.LAYOUT in game.unit.effects.changing else drawn[:1]:
        tiles = {marks: _painted(game, marks) for marks in set(layout)}
        found[name] = dict(
            zip(game.ruleset.grid.names, map(tiles.__getitem__, layout), strict=True)
        )
    return found


def rotations(game: Game) -> int:
    """In how many positions the board can lie."""
    return game.unit.slots.rotations


def layout_in(state: State) -> str:
    """The name of the layout that lies on the board."""
    unit = state.game.unit
    number = Reader(unit, state.cells).slot(unit.slots.layout) // unit.slots.rotations
    return list(state.game.ruleset.layouts)[number]


def awaited(state: State) -> Awaited | None:
    """What the game waits for, unless it is over or has stalled."""
    wait = state.game.stepper.wait(state.cells)
    if wait is None:
        return None
    if isinstance(state, SeenState) and not (state.is_own or wait.die):
        return Awaited("", ())
    if pile := Reader(state.game.unit, state.cells).slot(state.game.unit.slots.dealing):
        place = state.game.ruleset.pile_places[pile]
        return Awaited(wait.rule, (), place.pile.name, pile=place.name)
    some = state.game.unit.slots.dice[wait.die].handful if wait.die else None
    asked = wait.asking.question if wait.asking else None
    return Awaited(
        wait.rule,
        tuple(move.name for move in wait.moves),
        wait.die,
        asked and evolve(asked, sentence=state.game.ruleset.words.text(asked.sentence)),
        Reader(state.game.unit, state.cells).slot(some.due) if some else 0,
        together=wait.together,
        first=wait.named[0] if wait.named else "",
    )


def handful(game: Game, name: str) -> int | None:
    """How many of a die are rolled at once."""
    some = game.unit.slots.dice[name].handful
    return some.shown.shape.most if some else None


def ranks(state: State) -> Mapping[str, int]:
    """The place of each who has finished, from the first on."""
    return Reader(state.game.unit, state.cells).ranks()


def skips(state: State) -> Mapping[str, int]:
    """How many turns each has yet to miss, if any."""
    return Reader(state.game.unit, state.cells).by_seat(state.game.unit.slots.skips)


def figures(state: State, failures: list[Diagnostic] | None = None) -> tuple[Figure, ...]:
    """Of the `show` lines. One that is `none` is left out, and so is one that fails."""
    game, found = state.game, []
    reader, actor = state.reader(), game.stepper.actor(state.cells)
    for show, worded in zip(game.unit.ruleset.shows, game.ruleset.shows, strict=True):
        subjects = {Per.PLAYER: game.players, Per.TILE: game.ruleset.grid.names}.get(
            show.per, [None]
        )
        for number, subject in enumerate(subjects, 1):
            me, tile = (number, 1) if show.per is Per.PLAYER else (actor, number)
            if show.secret and isinstance(state, SeenState):
                if not state.seat or (show.per is Per.PLAYER and me != state.seat):
                    continue
                me = state.seat
            try:
                values = reader.listed(
                    show.value.type, game.stepper.figure(state.cells, show, me, tile), 0
                )
            except RulesetError as failure:
                (failures if failures is not None else []).extend(failure.diagnostics)
                if failure.diagnostics[0].code in ("too-large", "too-deep"):
                    break
                continue
            if (value := values if show.value.type.depth else values[0]) is not None:
                found.append(Figure(worded.label, show.per, subject, show.value.type, value))
    return tuple(found)


def _fixed_tiles(game: Game, name: str) -> tuple[str, ...]:
    let = game.ruleset.lets[name]
    needs, effects = dependencies(let.value), game.unit.effects
    if let.parameters or let.value.type != types.list_of(types.TILE) or needs.free:
        return ()
    if not needs.reads.isdisjoint(effects.changing):
        return ()
    try:
        numbers = game.unit.constant(let.value)
    except RulesetError:
        return ()  # Play reports it, if a rule ever uses it.
    names = game.ruleset.grid.names
    return tuple(dict.fromkeys(names[n - 1] for n in numbers if 0 < n <= len(names)))


def _painted(game: Game, marks: Marks) -> Tile:
    read = Reader(game.unit, ()).value
    fields = {field: game.unit.constant(value) for field, value in marks.fields.items()}
    owner = read(types.PLAYER, fields.pop(OWNER_OF_TILE, 0))
    variables = {field.name: read(game.ruleset.type_of(field), n) for field, n in fields.items()}
    return Tile(read(types.TILE_KIND, marks.kind), owner, (), variables)
