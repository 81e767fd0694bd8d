"""The sign and the colour of each thing, which every picture of a game shares."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import count

from attrs import frozen

from rulelang.model.ruleset import Kind, Ruleset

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


@cache
def blend(under: str, over: str, share: float) -> str:
    """`under` with this share of `over` mixed in. Both are `#rrggbb`."""
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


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
