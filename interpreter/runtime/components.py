"""What a game is played with, by the ruleset's own names, for those who draw it or print it."""

from collections import Counter
from collections.abc import Mapping

from attrs import frozen

from rulelang import limits
from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.lowering.statics import constant
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Reader, Tile
from rulelang.model import types
from rulelang.model.ruleset import Marks


@frozen
class Area:
    name: str
    sentence: str
    tiles: tuple[str, ...]


@frozen
class Awaited:
    rule: str
    """The rule or move that asks for the roll or the decision."""
    moves: tuple[str, ...]
    """Those on offer, legal or not. A roll has none."""


def pieces(game: Game) -> Mapping[tuple[str, str | None], int]:
    """How many there are at the start, by kind and owner."""
    roster, read = game.program.roster, Reader(game.program, ()).value
    return Counter(
        (read(types.PIECE_KIND, kind), read(types.PLAYER, owner))
        for kind, owner in zip(roster.kinds[1:], roster.owners[1:], strict=True)
    )


def pieces_change_hands(game: Game) -> bool:
    return "piece owner" in game.program.changing


def can_lose_pieces(game: Game) -> bool:
    return pieces_change_hands(game) or "gone" in game.program.changing


def supplies(game: Game) -> Mapping[str, int | None]:
    """How many there are of each item, or None if there is no end to them."""
    counts = zip(game.ruleset.items, game.program.slots.limits, strict=True)
    return {item.name: count if count < limits.NUMBER else None for item, count in counts}


def die_faces(game: Game, name: str) -> Mapping[str, int]:
    """The faces of a die or deck as actions write them, each with how often it is there."""
    chance, of = game.program.slots.dice[name], game.ruleset.dice[name].type
    faces = (game.program.text(of, face) for face in chance.faces)
    return dict(zip(faces, chance.weights, strict=True))


def areas(game: Game) -> tuple[Area, ...]:
    """Each `let` that has a sentence, and is a list of tiles that play cannot change."""
    return tuple(
        Area(entry.name, entry.sentences[0].text, tiles)
        for entry in rulebook(game.ruleset).of_kind("let")
        if entry.sentences and (tiles := _fixed_tiles(game, entry.name))
    )


def layouts(game: Game) -> Mapping[str, Mapping[str, Tile]]:
    """Each layout that play can lay, as it is drawn in the ruleset and without its pieces."""
    drawn = list(game.ruleset.layouts.items())
    found = {}
    for name, layout in drawn if "layout" in game.program.changing else drawn[:1]:
        tiles = {marks: _painted(game, marks) for marks in set(layout)}
        found[name] = dict(
            zip(game.ruleset.grid.names, map(tiles.__getitem__, layout), strict=True)
        )
    return found


def rotations(game: Game) -> int:
    """In how many positions the board can lie."""
    return game.program.slots.turns


def layout_in(state: State) -> str:
    """The name of the layout that lies on the board."""
    program = state.game.program
    number = Reader(program, state.cells).slot(program.slots.layout) // program.slots.turns
    return list(state.game.ruleset.layouts)[number]


def awaited(state: State) -> Awaited | None:
    """What the game waits for, unless it is over or has stalled."""
    wait = state.game.stepper.wait(state.cells)
    return Awaited(wait.rule, tuple(move.name for move in wait.moves)) if wait else None


def _fixed_tiles(game: Game, name: str) -> tuple[str, ...]:
    let = game.ruleset.lets[name]
    if let.parameters or let.value.type != types.list_of(types.TILE) or let.value.free:
        return ()
    on_a_layout = any(read.startswith(("tile", "var")) for read in let.value.reads)
    if (on_a_layout and "layout" in game.program.changing) or not game.program.is_fixed(let.value):
        return ()
    try:
        numbers = constant(game.program, let.value)
    except RulesetError:
        return ()  # Play reports it, if a rule ever uses it.
    return tuple(dict.fromkeys(game.ruleset.grid.names[n - 1] for n in numbers if n))


def _painted(game: Game, marks: Marks) -> Tile:
    read = Reader(game.program, ()).value
    fields = {field: constant(game.program, value) for field, value in marks.fields.items()}
    owner = read(types.PLAYER, fields.pop("tile owner", 0))
    numbers = {field.removeprefix("var "): number for field, number in fields.items()}
    variables = {name: read(game.ruleset.vars[name].type, n) for name, n in numbers.items()}
    return Tile(read(types.TILE_KIND, marks.kind), owner, (), variables)
