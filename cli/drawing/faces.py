"""What each tile shows, as plain data. A view only decides how much of it there is room for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise, product
from typing import Any

from attrs import evolve, frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.cli.drawing.colours import NAMED
from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.symbols import PLAIN_TILE, Symbols
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import HIDDEN, Piece, Tile
from rulelang.model import types
from rulelang.model.expressions import FieldRef
from rulelang.model.parts import KIND_OF_TILE, Part, Per
from rulelang.model.ruleset import Ruleset
from rulelang.model.types import Type

INKS = dict.fromkeys("♥♦", NAMED["red"])
"""The glyphs that everybody expects in a colour."""


@frozen
class PieceFace:
    """Alike pieces that stand directly on each other."""

    kind: str
    owner: str | None
    glyph: str
    """Empty where the owner's letter says all, since players are given only one plain kind."""
    count: int = 1
    signs: tuple[str, ...] = ()
    """What is printed on it, value by value. The glyph is then all of these."""
    brief: str = ""
    """The same as that glyph, with each word cut to what tells it from the others."""
    colour: str = ""
    """That of the first printed value that has one."""
    is_back: bool = False
    """Whether only its back is seen. It then has no kind."""
    face_down: bool = False
    """A piece that lies so is still seen by those to whom it was revealed."""
    captions: tuple[tuple[str, str], ...] = ()
    """For each of the signs, what its face and its value are called."""
    texts: tuple[str, ...] = ()
    """The sentences that are printed on it, which are no signs."""


@frozen
class TileFace:
    kind: str | None
    owner: str | None
    glyph: str
    """That of an item that lies on the tile, or else its kind's. A plain tile has none."""
    values: tuple[str, ...]
    """Further items, then numbers, names and the names of truths, then a glyph that the ruleset
    gave the kind and an item has covered."""
    leads: tuple[str, ...]
    """The tiles that its variables hold."""
    stack: tuple[PieceFace, ...]
    """From the bottom up."""
    figures: tuple[str, ...] = ()
    """Those of the `show` lines."""
    colour: str = ""
    """That of the first item or value on it that has one."""


@frozen
class BoardFace:
    layout: str
    tiles: Mapping[str, TileFace]


def board_face(state: State, symbols: Symbols) -> BoardFace:
    ruleset, figures = state.game.ruleset, tile_figures(state, symbols)
    tiles = state.position.tiles.items()
    faces = {name: tile_face(ruleset, symbols, t, figures.get(name, ())) for name, t in tiles}
    return BoardFace(components.layout_in(state), faces)


def layout_faces(game: Game, symbols: Symbols) -> list[BoardFace]:
    """Each layout that play can lay, without pieces."""
    signs = printed_signs(game)
    figures = tile_figures(game.start(), symbols) if signs else {}

    def face(name: str, tile: Tile) -> TileFace:
        own = tuple(figure for figure in figures.get(name, ()) if figure in signs)
        return tile_face(game.ruleset, symbols, tile, own)

    return [
        BoardFace(layout, {name: face(name, tile) for name, tile in tiles.items()})
        for layout, tiles in components.layouts(game).items()
    ]


def printed_signs(game: Game) -> dict[str, str]:
    """Those of the `show` lines that stay on their tiles all game long, with their words."""
    fixed = {Part.LAYOUT, KIND_OF_TILE} - set(game.unit.effects.changing)
    return {
        sign: show.label[2:]
        for show in game.ruleset.shows
        if show.per is Per.TILE and show.value.type == types.TRUTH
        if (sign := sign_of(show.label)) and dependencies(show.value).reads <= fixed
    }


def tile_figures(state: State, symbols: Symbols) -> Mapping[str, tuple[str, ...]]:
    """What the `show` lines put on each tile. A truth shows its label while it holds."""
    found: dict[str, tuple[str, ...]] = defaultdict(tuple)
    is_shown = any(show.per is Per.TILE for show in state.game.ruleset.shows)
    for figure in components.figures(state) if is_shown else ():
        if figure.per is Per.TILE and figure.subject:
            label = sign_of(figure.label) or figure.label
            found[figure.subject] += tuple(_signs(symbols, label, figure.type, figure.value))
    return dict(found)


def sign_of(label: str) -> str:
    """The sign that a label such as `★ goal` begins with. On a tile it stands for the whole."""
    return label[0] if label[1:2] == " " and not label[0].isalnum() else ""


def tile_face(
    ruleset: Ruleset, symbols: Symbols, tile: Tile, figures: tuple[str, ...] = ()
) -> TileFace:
    held = list(_held(ruleset, tile))
    items = [symbols.items[value] for _, of, value in held if of == types.ITEM]
    leads = tuple(value for _, of, value in held if of == types.TILE)
    values = (
        sign
        for name, of, value in held
        if of not in (types.ITEM, types.TILE, types.PIECE)
        for sign in _signs(symbols, name, of, value)
    )
    named = (value for _, of, value in held if of == types.ITEM or of.name in ruleset.enums)
    colour = next(filter(None, map(symbols.colours.get, named)), "")
    own = symbols.tiles.get(tile.kind or "", PLAIN_TILE)
    is_given = any((k.name, k.glyph) == (tile.kind, own) for k in ruleset.tile_kinds)
    is_crowded_out = figures and own.isalnum() and not is_given
    glyph = items[0] if items else "" if own == PLAIN_TILE or is_crowded_out else own
    covered = [own] if items and is_given else []
    runs = (list(run) for _, run in groupby(tile.pieces, _appearance))
    stack = tuple(seen_face(ruleset, symbols, run[0], len(run)) for run in runs)
    signs = (*items[1:], *values, *covered)
    return TileFace(tile.kind, tile.owner, glyph, signs, leads, stack, figures, colour)


def piece_face(
    ruleset: Ruleset, symbols: Symbols, kind: str, owner: str | None, count: int = 1
) -> PieceFace:
    first, *others = ruleset.piece_kinds
    stands_out = all(first.each and other.glyph and not other.each for other in others)
    is_plain = kind == first.name and not first.glyph and stands_out
    return PieceFace(kind, owner, "" if owner and is_plain else symbols.pieces[kind], count)


def seen_face(ruleset: Ruleset, symbols: Symbols, piece: Piece, count: int = 1) -> PieceFace:
    """Any piece of a position or of a seat's view, wherever it is."""
    if piece.is_hidden:
        return PieceFace("", piece.owner, symbols.back, count, is_back=True, face_down=True)
    shown = {
        name: ruleset.called(name) if value is True else value
        for name, value in piece.face.items()
        if value is not None and value is not False
    }
    small = [name for name in shown if ruleset.look(name).is_small_print]
    texts = tuple(ruleset.called(shown.pop(name)) for name in small)
    values = list(shown.values())
    if not values:
        plain = piece_face(ruleset, symbols, piece.kind, piece.owner, count)
        is_plain = not (piece.face_down or texts)
        return plain if is_plain else evolve(plain, face_down=piece.face_down, texts=texts)
    signs = tuple(symbols.sign(str(value)) for value in values)
    colours = (symbols.colours.get(str(v)) or INKS.get(symbols.sign(str(v))) for v in values)
    return PieceFace(
        piece.kind,
        piece.owner,
        printed(symbols, values),
        count,
        signs,
        _joined(
            [symbols.briefs.get(str(v), sign) for v, sign in zip(values, signs, strict=True)], ""
        ),
        next(filter(None, colours), ""),
        face_down=piece.face_down,
        captions=tuple((ruleset.called(n), symbols.called(str(v))) for n, v in shown.items()),
        texts=texts,
    )


def printed(symbols: Symbols, values: Iterable[object]) -> str:
    """A face in few characters, as in `♥8`, `2:5` or `knight 3`."""
    return _joined([symbols.sign(str(value)) for value in values], " ")


def are_dominoes(pieces: Collection[Piece]) -> bool:
    """Every pair of some numbers, and each only one way round."""
    pairs = {tuple(piece.face.values()) for piece in pieces}
    if any(len(pair) != 2 or any(type(end) is not int for end in pair) for pair in pairs):
        return False
    ends = {end for pair in pairs for end in pair}
    is_as_many = len(ends) > 2 and 2 * len(pairs) == len(ends) * (len(ends) + 1)
    return is_as_many and all((a, b) in pairs or (b, a) in pairs for a, b in product(ends, ends))


def _joined(signs: Sequence[str], space: str) -> str:
    text = "".join(signs[:1])
    for before, sign in pairwise(signs):
        if before[-1:].isdigit() and sign.lstrip("-")[:1].isdigit():
            text += ":"
        elif before[-1:].isalnum() and sign.lstrip("-")[:1].isalnum():
            text += space
        text += sign
    return text


def _appearance(piece: Piece) -> tuple[object, ...]:
    return piece.kind, piece.owner, piece.face, piece.face_down


def _held(ruleset: Ruleset, tile: Tile) -> Iterator[tuple[str, Type, Any]]:
    """Each value that is to be seen in the tile's variables, with the name that it goes by."""
    for name, value in tile.variables.items():
        if not value or value is HIDDEN or ruleset.look(name).quiet or _is_a_figure(ruleset, name):
            continue
        of = ruleset.vars[name].type.innermost
        for key, each in value.items() if isinstance(value, Mapping) else [(name, value)]:
            for one in each if isinstance(each, tuple) else filter(None, [each]):
                if one is not None and one is not HIDDEN:
                    yield ruleset.called(str(key)), of, one


def _is_a_figure(ruleset: Ruleset, name: str) -> bool:
    shown = (show.value for show in ruleset.shows if show.per is Per.TILE)
    return any(isinstance(v, FieldRef) and v.field == ruleset.vars[name].field for v in shown)


def _signs(symbols: Symbols, label: str, of: Type, value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        yield from (sign for one in value for sign in _signs(symbols, label, of.innermost, one))
    elif isinstance(value, Piece):
        kind = symbols.back if value.is_hidden else symbols.pieces[value.kind]
        yield printed(symbols, value.face.values()) or kind
    elif value is True:
        yield label
    elif value is not None and value is not False and value is not HIDDEN:
        yield spoken(str(value)) if of == types.TILE else symbols.sign(str(value))
