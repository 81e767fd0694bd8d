"""The sign and the colour of each thing, which every picture of a game shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle, pairwise, takewhile
from operator import eq

from attrs import evolve, field, frozen

from rulelang.cli.drawing.colours import NAMED, are_alike, ground, ink_on, solid
from rulelang.cli.drawing.names import spoken
from rulelang.diagnostics import latin
from rulelang.model.parts import OWNER_OF_TILE
from rulelang.model.ruleset import Kind, Ruleset

PLAIN_TILE = "·"
CROSSINGS = ("┼", "╋")
"""A tile with such a glyph is drawn as lines that run to its neighbours, the second with a dot."""
TEXTURES = ("░", "▒", "▓")
"""They stand in for a tile's colour where there is none."""
_PIECE_GLYPHS = "●◆▲■★♠♥♦"
_BACKS = "▒#%?"
_LIKE_A_THREE = "\N{CYRILLIC CAPITAL LETTER ZE}"
_SPARE_COLOURS = tuple(NAMED.values())[:10]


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
    values: Mapping[str, str] = field(factory=dict)
    """Of those values of enums that have a glyph."""
    names: Mapping[str, str] = field(factory=dict)
    """Of what is `called` something."""
    colours: Mapping[str, str] = field(factory=dict)
    """Of what is `coloured`."""
    back: str = _BACKS[0]
    """Stands for a piece whose face is not seen."""
    briefs: Mapping[str, str] = field(factory=dict)
    """Of each named value that a face can have: its glyph, or letters that tell it apart."""

    def called(self, name: str) -> str:
        return self.names.get(name) or spoken(name)

    def sign(self, name: str) -> str:
        """The shortest way to show a value."""
        return self.items.get(name) or self.values.get(name) or self.called(name)

    def is_texture(self, kind: str | None, glyph: str) -> bool:
        """Whether a tile's glyph says no more than its colour does."""
        return glyph in TEXTURES and kind in self.colours and glyph == self.tiles.get(kind or "")


def symbols(ruleset: Ruleset, encoding: str = "utf-8") -> Symbols:
    """A letter stands in for a glyph that the encoding lacks."""
    looks, grounds = ruleset.looks, {*(kind.name for kind in ruleset.tile_kinds), *ruleset.layouts}
    colours = {
        name: (ground if name in grounds else solid)(look.colour)
        for name, look in looks.items()
        if look.colour
    }

    def letters(kind: Kind) -> str:
        return "".join(filter(str.isalnum, ruleset.called(kind.name).lower()))

    textures = "".join(TEXTURES)
    tiles = {k.name: textures * (k.name in colours) + letters(k) for k in ruleset.tile_kinds}
    tiles |= {kind.name: PLAIN_TILE for kind in ruleset.tile_kinds[:1]}
    elsewhere = {kind.glyph for kind in (*ruleset.tile_kinds, *ruleset.items)}
    shapes = "".join(glyph for glyph in _PIECE_GLYPHS if glyph not in elsewhere)
    pieces = {kind.name: shapes + letters(kind) for kind in ruleset.piece_kinds}
    items = {kind.name: letters(kind) for kind in ruleset.items}
    found = Symbols(
        _owners(ruleset),
        _glyphs(ruleset.tile_kinds, tiles, encoding) | dict.fromkeys(_boxes(ruleset), PLAIN_TILE),
        _glyphs(ruleset.piece_kinds, pieces, encoding),
        _glyphs(ruleset.items, items, encoding),
        {n: v.glyph for n, v in looks.items() if v.glyph and _kept(v.glyph, encoding) == v.glyph},
        {name: look.called for name, look in looks.items() if look.called},
        colours,
    )
    taken = {*found.tiles.values(), *found.pieces.values(), *found.values.values()}
    back = next((sign for sign in _kept(_BACKS, encoding) if sign not in taken), "?")
    return evolve(found, back=back, briefs=dict(_briefs(ruleset, found)))


def _briefs(ruleset: Ruleset, symbols: Symbols) -> Iterator[tuple[str, str]]:
    for of in set(ruleset.faces.values()):
        signs = {name: symbols.sign(name) for name in ruleset.names(of)}
        words = sorted(set(signs.values()))
        shared = dict.fromkeys(words, 0)
        for word, later in pairwise(words):
            shared[later] = sum(takewhile(bool, map(eq, word, later)))
            shared[word] = max(shared[word], shared[later])
        for name, sign in signs.items():
            is_word = name not in symbols.values and name not in symbols.items
            yield name, sign[: shared[sign] + 1] if is_word else sign


def _boxes(ruleset: Ruleset) -> list[str]:
    """The kinds that only tiles between the points have. Their names tell them apart."""
    grid = ruleset.grid
    if grid.style != "points":
        return []
    rows, marks = [y for _, y in grid.cells], next(iter(ruleset.layouts.values()))
    kinds = {tile.kind for tile in marks}
    kinds -= {tile.kind for tile, y in zip(marks, rows, strict=True) if y in (min(rows), max(rows))}
    return [k.name for n, k in enumerate(ruleset.tile_kinds, 1) if n in kinds and not k.glyph]


def _owners(ruleset: Ruleset) -> dict[str, Owner]:
    seats = ruleset.colours
    own = {seat: _own_colour(ruleset, seat) for seat in seats}
    taken = list(filter(None, own.values()))
    # Some named colours are near each other, but they can be told apart side by side.
    mixed = [colour for colour in taken if colour not in _SPARE_COLOURS]
    free = [c for c in _SPARE_COLOURS if c not in taken and not any(are_alike(c, m) for m in mixed)]
    spare = cycle(free or _SPARE_COLOURS)
    colours = {seat: own[seat] or next(spare) for seat in seats}
    names = {seat: ruleset.called(seat).upper().replace(_LIKE_A_THREE, "") for seat in seats}
    wishes = {seat: "".join(filter(str.isalnum, name)) for seat, name in names.items()}
    letters = _distinct(wishes, _letters_on_tiles(ruleset))
    return {seat: Owner(letters[seat], colours[seat], ink_on(colours[seat])) for seat in seats}


def _letters_on_tiles(ruleset: Ruleset) -> set[str]:
    """No owner gets one. Where tiles have owners, these show by their small letters."""
    given = {kind.glyph for kind in (*ruleset.tile_kinds, *ruleset.items)}
    marks = (marks for layout in ruleset.layouts.values() for marks in layout)
    return {*map(str.upper, given)} if any(OWNER_OF_TILE in m.fields for m in marks) else given


def _own_colour(ruleset: Ruleset, seat: str) -> str:
    """The one that is stated, or else the one that the seat is named after, if any."""
    named = (NAMED.get(name.casefold(), "") for name in (ruleset.original.called(seat), seat))
    return solid(ruleset.look(seat).colour) or next(filter(None, named), "")


def _kept(text: str, encoding: str) -> str:
    return text if text == PLAIN_TILE else text.encode(encoding, "ignore").decode(encoding)


def _glyphs(kinds: Sequence[Kind], wishes: Mapping[str, str], encoding: str) -> dict[str, str]:
    given = {k.name: k.glyph for k in kinds if k.glyph and _kept(k.glyph, encoding) == k.glyph}
    unmet = {name: _kept(wish, encoding) for name, wish in wishes.items() if name not in given}
    made = _distinct(unmet, given.values())
    return {kind.name: given.get(kind.name) or made[kind.name] for kind in kinds}


def _distinct(wishes: Mapping[str, str], taken: Iterable[str]) -> dict[str, str]:
    """For each name, the first character of its wish that is free, or else a number.

    A Cyrillic letter is not free if a Latin one that looks like it is taken, nor the other way.
    """
    used, found = set(map(latin, taken)), {}
    for name, wish in wishes.items():
        free = next((sign for sign in wish if latin(sign) not in used), None)
        found[name] = free or next(str(n) for n in count(1) if str(n) not in used)
        used.add(latin(found[name]))
    return found
