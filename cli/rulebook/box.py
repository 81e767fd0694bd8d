"""What is in the box: enough of everything for any number of players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd

from attrs import frozen

from rulelang.analysis.outline import kinds_assigned
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.game import Game
from rulelang.model import types
from rulelang.model.ruleset import Die, Kind, Ruleset

PieceSide = tuple[str, str | None]
"""The kind and the owner that a piece shows."""


@frozen
class PieceStock:
    sides: tuple[PieceSide, ...]
    """Two for a piece that is turned over when its kind or its owner changes."""
    count: int


@frozen
class CardStock:
    item: str
    owner: str | None
    count: int | None
    """None if the supply is endless."""


@frozen
class Randomiser:
    die: Die
    faces: tuple[str, ...]
    """Each as often as it comes up."""
    owners: tuple[str | None, ...]
    """Who has one. None stands for the table."""

    @property
    def is_ordinary(self) -> bool:
        return not self.die.is_deck and self.faces == tuple("123456")

    @property
    def is_cube(self) -> bool:
        return not self.die.is_deck and 6 % len(self.faces) == 0


@frozen
class Box:
    pieces: tuple[PieceStock, ...]
    cards: tuple[CardStock, ...]
    chances: tuple[Randomiser, ...]
    scores: tuple[str, ...]
    """The numbers that are kept for each player."""
    seats: tuple[str, ...]


def box_for(ruleset: Ruleset) -> Box:
    """Fewer players may each need more, so every count of players is asked."""
    games = [Game(ruleset, players, backend="python") for players in ruleset.player_counts]
    pieces = Counter[tuple[PieceSide, ...]]()
    for game in games:
        pieces |= _pieces(game)
    return Box(
        tuple(PieceStock(sides, count) for sides, count in pieces.items()),
        tuple(cards for item in ruleset.items for cards in _cards(games, item)),
        tuple(randomiser(games[-1], die) for die in ruleset.dice.values()),
        tuple(n for n, v in ruleset.vars.items() if (v.per, v.type) == ("player", types.NUMBER)),
        ruleset.colours[: ruleset.player_counts[-1]],
    )


def _pieces(game: Game) -> Counter[tuple[PieceSide, ...]]:
    ruleset, found = game.ruleset, Counter[tuple[PieceSide, ...]]()
    reserves = (move.kinds for move in ruleset.moves.values() if move.from_reserve)
    placed = (ruleset.piece_kinds[number - 1] for numbers in reserves for number in numbers)
    placed_as_mine = {kind.name for kind in placed if not kind.each}
    becomes = kinds_assigned(ruleset)
    for (kind, owner), count in components.pieces(game).items():
        is_taken = kind in placed_as_mine and not owner
        owners = game.players if is_taken or components.pieces_change_hands(game) else [owner]
        sides = [(k, o) for k in dict.fromkeys([kind, *becomes]) for o in owners]
        for token in [tuple(sides)] if len(sides) == 2 else [(side,) for side in sides]:
            found[token] += count
    return found


def _cards(games: Sequence[Game], item: Kind) -> Iterator[CardStock]:
    supplies = [(components.supplies(g)[item.name], _owners(g, each=item.each)) for g in games]
    for owner in _owners(games[-1], each=item.each):
        counts = [count for count, owners in supplies if owner in owners]
        if None in counts:
            yield CardStock(item.name, owner, None)
        elif any(counts):
            yield CardStock(item.name, owner, max(filter(None, counts)))


def randomiser(game: Game, die: Die) -> Randomiser:
    weights = components.die_faces(game, die.name)
    common = 1 if die.is_deck else gcd(*weights.values())
    faces = tuple(face for face, weight in weights.items() for _ in range(weight // common))
    return Randomiser(die, faces, _owners(game, each=die.each))


def _owners(game: Game, *, each: bool) -> tuple[str | None, ...]:
    return game.players if each else (None,)
