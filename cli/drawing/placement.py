"""What any picture of a game shares: where the tiles lie, and the sign and colour of each thing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from math import isqrt

from attrs import frozen

from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.lowering.statics import constant
from rulelang.interpreter.runtime.game import Game
from rulelang.model import types
from rulelang.model.grid import Grid, file_name
from rulelang.model.ruleset import Kind, Ruleset

Spot = tuple[int, int]
"""Half tiles from the left, since rows of hexes interlock, and whole rows from the top."""

PLAIN_TILE = "·"
_PIECE_GLYPHS = "●◆▲■★♠♥♦"
_NAMED_COLOURS = {
    "red": "#e5484d", "blue": "#3e8bff", "green": "#30a46c", "yellow": "#f0c000",
    "purple": "#a56eff", "orange": "#f7841e", "cyan": "#22c3d6", "pink": "#f078c0",
    "brown": "#ad7f58", "white": "#f0f0f0", "black": "#606070", "grey": "#a0a0a8",
    "gray": "#a0a0a8", "gold": "#d4af37", "silver": "#c0c0c8", "violet": "#8f6bff",
}  # fmt: skip
_SPARE_COLOURS = tuple(_NAMED_COLOURS.values())[:10]


@frozen
class Placement:
    spots: Mapping[str, Spot]
    """By tile, in the order of the tiles' numbers."""
    width: int
    """In half tiles."""
    height: int
    links: tuple[tuple[str, str], ...] = ()
    """What a picture must join up. Squares and hexes have none, since they touch."""
    ranks: tuple[str, ...] = ()
    """Each row's label, from the top. Without these, each tile must show its own name."""
    files: tuple[tuple[str, Spot], ...] = ()
    """Each file's label, and the empty spot just beyond the file's lower end."""


@frozen
class Area:
    name: str
    sentence: str
    tiles: tuple[str, ...]


@frozen
class Owner:
    letter: str
    """No other owner has it, so that colour is never the only sign."""
    colour: str
    """As `#rrggbb`."""
    ink: str
    """Black or white, whichever can be read on the colour."""


@frozen
class Symbols:
    """Each by name. A glyph may be wide, and is the ruleset's own wherever it gives one."""

    owners: Mapping[str, Owner]
    """Unplayed colours too, since they may own tiles."""
    tiles: Mapping[str, str]
    pieces: Mapping[str, str]
    items: Mapping[str, str]


def placement(grid: Grid) -> Placement:
    if not grid.names:
        return Placement({}, 0, 0)
    slant = grid.shape == "hexes"
    cells = grid.cells or (_along_a_line(grid) if grid.shape == "line" else _by_links(grid))
    left = min(2 * x - slant * y for x, y in cells)
    top, bottom = max(y for _, y in cells), min(y for _, y in cells)

    def spot(x: int, y: int) -> Spot:
        return 2 * x - slant * y - left, top - y

    spots = {name: spot(*cell) for name, cell in zip(grid.names, cells, strict=True)}
    size = (max(x for x, _ in spots.values()) + 2, top - bottom + 1)
    if not grid.compass:
        links = tuple((grid.names[a - 1], grid.names[b - 1]) for a, b in sorted(grid.links))
        return Placement(spots, *size, links)
    feet = {x: y if slant else bottom for x, y in sorted(cells, key=lambda c: (c[0], -c[1]))}
    files = tuple((file_name(x), spot(x, y - 1)) for x, y in feet.items())
    return Placement(spots, *size, (), tuple(str(y + 1) for y in range(top, bottom - 1, -1)), files)


def areas(game: Game) -> tuple[Area, ...]:
    """Each `let` that has a sentence, and is a list of tiles that play cannot change."""
    ruleset, found = game.ruleset, []
    for entry in rulebook(ruleset).of_kind("let"):
        let = ruleset.lets[entry.name]
        is_tiles = let.value.type == types.list_of(types.TILE)
        if (
            let.parameters
            or not (entry.sentences and is_tiles)
            or not _is_constant(game, entry.name)
        ):
            continue
        try:
            numbers = constant(game.program, let.value)
        except RulesetError:
            continue  # Play reports it, if a rule ever uses it.
        tiles = tuple(dict.fromkeys(ruleset.grid.names[n - 1] for n in numbers if n))
        if tiles:
            found.append(Area(entry.name, entry.sentences[0].text, tiles))
    return tuple(found)


def symbols(ruleset: Ruleset, encoding: str = "utf-8") -> Symbols:
    """A letter stands in for a glyph that the encoding lacks."""
    names = ruleset.colours
    named = {name: _NAMED_COLOURS.get(name.casefold(), "") for name in names}
    spare = [c for c in _SPARE_COLOURS if c not in named.values()] or list(_SPARE_COLOURS)
    unnamed = [name for name in names if not named[name]]
    colours = named | {name: spare[n % len(spare)] for n, name in enumerate(unnamed)}
    letters = _distinct({name: name.upper() for name in names}, ())
    owners = {name: Owner(letters[name], colours[name], _ink(colours[name])) for name in names}
    tiles = {kind.name: kind.name.lower() for kind in ruleset.tile_kinds}
    tiles |= {kind.name: PLAIN_TILE for kind in ruleset.tile_kinds[:1]}
    elsewhere = {kind.glyph for kind in (*ruleset.tile_kinds, *ruleset.items)}
    shapes = "".join(glyph for glyph in _PIECE_GLYPHS if glyph not in elsewhere)
    pieces = {kind.name: shapes + kind.name.lower() for kind in ruleset.piece_kinds}
    items = {kind.name: kind.name.lower() for kind in ruleset.items}
    return Symbols(
        owners,
        _glyphs(ruleset.tile_kinds, tiles, encoding),
        _glyphs(ruleset.piece_kinds, pieces, encoding),
        _glyphs(ruleset.items, items, encoding),
    )


def _is_constant(game: Game, name: str) -> bool:
    term = game.ruleset.lets[name].value
    on_a_layout = any(read.startswith(("tile", "var")) for read in term.reads)
    laid = on_a_layout and any(step.op == "lay" for step in game.ruleset.steps())
    return not term.free and not laid and game.program.is_fixed(term)


def _along_a_line(grid: Grid) -> Sequence[tuple[int, int]]:
    size = len(grid.names)
    if grid.style == "spiral":
        return _spiral(size)
    if size > 4 and isqrt(size - 1) ** 2 == size - 1:
        # A start before a square board, as in 0..100, waits below the corner.
        return [(0, -1), *_snake(size - 1)]
    return _snake(size)


def _snake(size: int) -> list[tuple[int, int]]:
    width = size if size <= 8 else max(isqrt(size - 1) + 1, 8)
    places = (divmod(n, width) for n in range(size))
    return [(width - 1 - x if y % 2 else x, y) for y, x in places]


def _spiral(size: int) -> list[tuple[int, int]]:
    """Inwards and anticlockwise from the bottom left."""
    width = isqrt(size - 1) + 1
    height = -(-size // width)
    cells, (x, y), (dx, dy) = {(0, 0): None}, (0, 0), (1, 0)
    while len(cells) < size:
        if (x + dx, y + dy) in cells or not (0 <= x + dx < width and 0 <= y + dy < height):
            dx, dy = -dy, dx
        x, y = x + dx, y + dy
        cells[x, y] = None
    return list(cells)


def _by_links(grid: Grid) -> list[tuple[int, int]]:
    """Each column holds the tiles that lie equally far from one end. A mere path is folded."""
    cells: dict[int, tuple[int, int]] = {}
    top = 0
    for start in range(1, len(grid.names) + 1):
        if start in cells:
            continue
        columns = list(_waves(grid, list(_waves(grid, start))[-1][-1]))
        if start in columns[-1]:
            columns.reverse()
        height = max(map(len, columns))
        if height == 1:
            found = {c[0]: (x, y) for c, (x, y) in zip(columns, _snake(len(columns)), strict=True)}
        else:
            found = {
                tile: (x, (height - len(column)) // 2 + y)
                for x, column in enumerate(columns)
                for y, tile in enumerate(column)
            }
        cells |= {tile: (x, top - y) for tile, (x, y) in found.items()}
        top -= max(y for _, y in found.values()) + 1
    return [cells[tile] for tile in sorted(cells)]


def _waves(grid: Grid, start: int) -> Iterator[list[int]]:
    seen, wave = {start}, [start]
    while wave:
        yield wave
        near = (other for tile in wave for other in grid.neighbours[tile - 1])
        wave = [tile for tile in dict.fromkeys(near) if tile not in seen]
        seen.update(wave)


def _glyphs(kinds: Sequence[Kind], wishes: Mapping[str, str], encoding: str) -> dict[str, str]:
    def kept(text: str) -> str:
        return text if text == PLAIN_TILE else text.encode(encoding, "ignore").decode(encoding)

    given = {k.name: k.glyph for k in kinds if k.glyph and kept(k.glyph) == k.glyph}
    made = _distinct({n: kept(w) for n, w in wishes.items() if n not in given}, given.values())
    return {kind.name: given.get(kind.name) or made[kind.name] for kind in kinds}


def _distinct(wishes: Mapping[str, str], taken: Iterable[str]) -> dict[str, str]:
    """For each name, the first character of its wish that is free, or else a number."""
    used, found = {"_", *taken}, {}
    for name, wish in wishes.items():
        free = next((sign for sign in wish if sign not in used), None)
        found[name] = free or next(str(n) for n in count(1) if str(n) not in used)
        used.add(found[name])
    return found


def _ink(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 299 * red + 587 * green + 114 * blue > 150_000 else "#ffffff"
