"""What is in the box: enough of everything for any number of players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd

from attrs import frozen

from rulelang.analysis.outline import kinds_assigned
from rulelang.cli.rulebook.packs import Pack, packs
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Piece
from rulelang.model import types
from rulelang.model.expressions import Constant, FieldRef, OptionRef
from rulelang.model.parts import Per
from rulelang.model.ruleset import Die, Kind, Ruleset
from rulelang.model.statements import ChooseStmt
from rulelang.model.traversal import subexpressions

_MOST_ROWS = 100
_SPARES = 2

PieceSide = tuple[str, str | None]
"""The kind and the owner that a piece shows."""


@frozen
class PieceStock:
    sides: tuple[PieceSide, ...]
    """Two for a piece that is turned over when its kind or its owner changes."""
    count: int
    spares: int = 0
    """For a piece of another kind to be changed into."""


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
    count: int = 1
    """How many are rolled at once."""

    @property
    def is_ordinary(self) -> bool:
        return not self.die.is_deck and self.faces == tuple("123456")

    @property
    def is_cube(self) -> bool:
        return not self.die.is_deck and 6 % len(self.faces) == 0


@frozen
class Score:
    """A variable that needs a sheet."""

    name: str
    is_each: bool
    """Whether each player has their own."""
    keys: tuple[str, ...] = ()
    totals: tuple[str, ...] = ()
    """The labels of the rows: one for each key, and one for each figure that is worked out."""
    is_ticked: bool = False
    is_secret: bool = False
    """Whether each player keeps theirs from the others."""


@frozen
class Box:
    pieces: tuple[PieceStock, ...]
    cards: tuple[CardStock, ...]
    chances: tuple[Randomiser, ...]
    scores: tuple[Score, ...]
    seats: tuple[str, ...]
    packs: tuple[Pack, ...]
    is_pencilled: bool
    """Whether every piece is secret, so that each player marks all on a board of their own."""
    has_kit: bool
    """Whether it is to be printed and gathered, and is not just on a screen."""


def box_for(set_up: State, *, has_kit: bool = True) -> Box:
    """`set_up` has the most players. A kit is for fewer too, who may need more of any colour."""
    fullest = set_up.game
    ruleset = fullest.ruleset
    fewer = ruleset.player_counts[:-1] if has_kit and _depends_on_the_seats(fullest) else ()
    games = [*(Game(ruleset, players, backend="python") for players in fewer), fullest]
    pieces, look = dict[tuple[PieceSide, ...], int](), ruleset.look
    picked = _kinds_picked(ruleset)
    for game in games:
        pieces |= {t: max(n, pieces.get(t, 0)) for t, n in _pieces(game, picked).items()}
    kinds = ruleset.piece_kinds
    for kind in (kind.name for kind in kinds if kind.each and kind.count and fewer):
        sets = [sides for sides in pieces if sides[0][0] == kind]
        pieces |= dict.fromkeys(sets, max((pieces[sides] for sides in sets), default=0))
    is_pencilled = (
        bool(kinds and ruleset.grid.names) and not ruleset.piles and all(k.secret for k in kinds)
    )
    printed = () if is_pencilled else tuple(packs(games, set_up.position))
    in_packs = {kind for pack in printed for kind in pack.kinds}
    return Box(
        tuple(
            PieceStock(sides, count, _SPARES * (sides[0][0] in picked))
            for sides, count in pieces.items()
            if sides[0][0] not in in_packs
        ),
        tuple(cards for item in ruleset.items for cards in _cards(games, item)),
        tuple(randomiser(fullest, d) for n, d in ruleset.dice.items() if not look(n).quiet),
        tuple(_scores(fullest)),
        fullest.players,
        printed,
        is_pencilled,
        has_kit,
    )


def _depends_on_the_seats(game: Game) -> bool:
    """It cannot if each piece has one owner for good, and each count is a plain number."""
    ruleset = game.ruleset
    counts = (kind.count for kind in (*ruleset.piece_kinds, *ruleset.items) if kind.count)
    given = (ruleset.options[c.name].default if isinstance(c, OptionRef) else c for c in counts)
    is_shared = any(owner is None for _, owner in components.pieces(game))
    is_plain = all(isinstance(count, Constant) for count in given)
    return is_shared or components.pieces_change_hands(game) or not is_plain


def _kinds_picked(ruleset: Ruleset) -> list[str]:
    """Those that a player may choose for a piece to become. A set for every choice is too many."""
    kinds = ruleset.names(types.PIECE_KIND)
    lists = [among for move in ruleset.moves.values() for _, among in move.choices]
    lists += [s.items for s in ruleset.statements() if isinstance(s, ChooseStmt)]
    offered = (among for among in lists if among.type.element == types.PIECE_KIND)
    named = (e for e in subexpressions(offered) if isinstance(e, Constant))
    picked = {kinds[e.number - 1] for e in named if e.type == types.PIECE_KIND}
    becomes = kinds_assigned(ruleset)
    return [kind for kind in becomes if kind in picked] if len(becomes) > 2 else []


def _pieces(game: Game, picked: Sequence[str]) -> Counter[tuple[PieceSide, ...]]:
    ruleset, found = game.ruleset, Counter[tuple[PieceSide, ...]]()
    reserves = (move.kinds for move in ruleset.moves.values() if move.from_reserve)
    placed = (ruleset.piece_kinds[number - 1] for numbers in reserves for number in numbers)
    placed_as_mine = {kind.name for kind in placed if not kind.each}
    becomes = () if picked else kinds_assigned(ruleset)
    for (kind, owner), count in components.pieces(game).items():
        is_taken = kind in placed_as_mine and not owner
        owners = game.players if is_taken or components.pieces_change_hands(game) else [owner]
        sides = [(k, o) for k in dict.fromkeys([kind, *becomes]) for o in owners]
        for token in [tuple(sides)] if len(sides) == 2 else [(side,) for side in sides]:
            found[token] += count
        found.update({((other, o),): 0 for other in picked for o in owners})
    return found


def _cards(games: Sequence[Game], item: Kind) -> Iterator[CardStock]:
    counts = [components.supplies(game)[item.name] for game in games]
    for owner in _owners(games[-1], each=item.each):
        if None in counts:
            yield CardStock(item.name, owner, None)
        elif any(counts):
            yield CardStock(item.name, owner, max(filter(None, counts)))


def randomiser(game: Game, die: Die) -> Randomiser:
    weights = components.die_faces(game, die.name)
    common = 1 if die.is_deck else gcd(*weights.values())
    faces = tuple(face for face, weight in weights.items() for _ in range(weight // common))
    count = components.handful(game, die.name) or 1
    # Secret dice stay under their player's cup while the others roll.
    each = die.each or (die.secret and not die.is_deck)
    return Randomiser(die, faces, _owners(game, each=each), count)


def _scores(game: Game) -> Iterator[Score]:
    ruleset = game.ruleset
    shown = {
        s.value.field for s in ruleset.shows if isinstance(s.value, FieldRef) and not s.value.key
    }
    worked_out = (show for show in ruleset.shows if not isinstance(show.value, FieldRef))
    totals = tuple(show.label for show in worked_out if show.per is Per.PLAYER)
    for name, var in ruleset.vars.items():
        is_each = var.per is Per.PLAYER
        if (ruleset.look(name).quiet and var.field not in shown) or var.per in (
            Per.TILE,
            Per.PIECE,
        ):
            continue
        if var.keys or (var.most and is_each):
            # A list that each player begins with is one to tick off.
            values = game.start().position.variables[name]
            keys = [*(values[game.players[0]] if is_each else values)]
            is_ticked = not var.keys or var.type == types.TRUTH
            if 0 < len(keys) <= _MOST_ROWS and not any(isinstance(key, Piece) for key in keys):
                rows = tuple(ruleset.called(str(key)) for key in keys)
                yield Score(
                    name, is_each, rows, totals * is_each, is_ticked, var.secret and is_each
                )
        elif is_each and var.type == types.NUMBER:
            yield Score(name, is_each, is_secret=var.secret)


def _owners(game: Game, *, each: bool) -> tuple[str | None, ...]:
    return game.players if each else (None,)
