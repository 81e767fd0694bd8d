"""A read-only view of a position, by the names that the ruleset uses."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from attrs import evolve, field, frozen

from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.parts import (
    KIND_OF_PIECE,
    KIND_OF_TILE,
    OWNER_OF_PIECE,
    OWNER_OF_TILE,
    Field,
    Per,
)
from rulelang.model.types import Type


class Hidden(Enum):
    HIDDEN = auto()

    def __repr__(self) -> str:
        return "HIDDEN"

    __str__ = __repr__


HIDDEN = Hidden.HIDDEN
"""Stands for a value that a seat does not see."""
NOTHING: Mapping[str, Any] = MappingProxyType({})


def value_text(value: object) -> str:
    """A number, a truth, a name or None, as an action and `--set` write it."""
    return str(value).lower() if isinstance(value, bool | None) else str(value)


@frozen(repr=False)
class Piece:
    kind: str
    """Empty if it is hidden."""
    owner: str | None
    tile: str | None
    """None while it is in the reserve or a pile."""
    variables: Mapping[str, Any] = field(hash=False)
    face: Mapping[str, Any] = field(hash=False, default=NOTHING)
    pile: str | None = None
    """As in `stock` or `red.hand`."""
    face_down: bool = False
    """Whether it has been turned or dealt so. A pile that is face down does not count."""

    @property
    def is_hidden(self) -> bool:
        """In a seat's view: only its back is seen."""
        return not self.kind

    def __repr__(self) -> str:
        """What has to do with cards is left out unless it is so."""
        always = ("kind", "owner", "tile", "variables")
        names = (*always, *(name for name in ("face", "pile", "face_down") if getattr(self, name)))
        return f"Piece({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


@frozen
class Tile:
    kind: str | None
    owner: str | None
    pieces: tuple[Piece, ...]
    """From the bottom up."""
    variables: Mapping[str, Any] = field(hash=False)


@frozen
class Position:
    """A value is an int, a bool, a name, a `Piece` without its variables, or None.

    A list is a tuple of those, and a variable that is `per` an enum or a range is a mapping.
    """

    players: tuple[str, ...]
    """Those who are still in."""
    tiles: Mapping[str, Tile]
    pieces: tuple[Piece, ...]
    """All but those that are gone."""
    items: Mapping[str, Mapping[str, int]]
    """By player, then by item."""
    variables: Mapping[str, Any]
    """One that is `per player` is a mapping by player."""
    dice: Mapping[str, Any]
    """What each die or deck shows in this turn."""
    decks: Mapping[str, Any]
    """The cards left in each deck, as a mapping by player if each has one."""
    piles: Mapping[str, tuple[Piece, ...]] = NOTHING
    """From the bottom up, by names such as `stock` and `red.hand`."""


class Reader:
    """Reads the slots of one state."""

    def __init__(self, unit: Unit, cells: Sequence[int]) -> None:
        self.unit = unit
        self.slots = unit.slots
        self.cells = cells
        self.seats = unit.ruleset.colours[: unit.players]
        self._plain_piece = _plain_pieces(unit)

    def slot(self, place: Expr) -> int:
        return place.number if place.is_const else self.cells[address(place)]

    def field(self, field: Field, subject: int = 0) -> int:
        stored = self.slots.fields[field]
        if isinstance(stored, Region):
            return self.cells[stored.start + subject]
        layout = 0 if field.per is Per.PIECE else self.slot(self.slots.layout)
        return stored.values[layout * (self.unit.tiles + 1) + subject]

    def value(self, of: Type, number: int) -> Any:
        if names := self.unit.config.names(of):
            return names[number - 1] if number else None
        if of == types.TRUTH:
            return bool(number)
        if number == none(of):
            return None
        return self.piece(number, plain=True) if of == types.PIECE else int(number)

    def variable(self, field: Field, subject: int = 0, key: int | None = None) -> Any:
        """Without a key, that of one with keys is a mapping by key."""
        layout, stored = self.slots.var_layouts.get(field), self.slots.fields[field]
        of = self.unit.ruleset.type_of(field)
        if layout is None:
            return self.value(of, self.field(field, subject))
        if layout.keys and key is None:
            keys = range(layout.keys.lo, layout.keys.hi + 1)
            return MappingProxyType(
                {self.key(field, n): self.variable(field, subject, n) for n in keys}
            )
        at = stored.start + layout.offset(subject, key or 0)
        return self.listed(of, self.cells, at) if layout.most else self.value(of, self.cells[at])

    def key(self, field: Field, number: int) -> Any:
        keys = self.unit.ruleset.vars[field.name].keys if field.is_variable else None
        return self.value(keys.type, number) if keys else None

    def listed(self, of: Type, memory: Sequence[int], at: int) -> tuple[Any, ...]:
        return tuple(self.value(of.innermost, n) for n in memory[at + 1 : at + 1 + memory[at]])

    def by_seat(self, region: Region | None) -> dict[str, int]:
        """Those that are not 0."""
        counts = self.cells[region.span][1:] if region else ()
        return {seat: int(count) for seat, count in zip(self.seats, counts, strict=False) if count}

    def ranks(self) -> dict[str, int]:
        """From the first place on."""
        return dict(sorted(self.by_seat(self.slots.ranks).items(), key=lambda pair: pair[1]))

    def players_in(self, bits: Expr, *, set: bool = True) -> tuple[str, ...]:
        mask = self.slot(bits)
        return tuple(seat for n, seat in enumerate(self.seats, 1) if bool(mask >> n & 1) == set)

    def piece(self, number: int, *, plain: bool = False) -> Piece:
        slots = self.slots
        piece = self._plain_piece(
            self.field(KIND_OF_PIECE, number),
            self.field(OWNER_OF_PIECE, number),
            max(self.cells[slots.place.start + number], 0),
            slots.roster.looks[number] if self.unit.ruleset.faces else None,
            bool(slots.down and self.cells[slots.down.start + number]),
        )
        variables = None if plain else self._variables(Per.PIECE, number)
        return evolve(piece, variables=MappingProxyType(variables)) if variables else piece

    def stack(self, place: int) -> list[int]:
        """The pieces on a tile or pile, from the bottom up."""
        found, piece = [], self.cells[self.slots.top.start + place]
        while piece:
            found.append(piece)
            piece = self.cells[self.slots.below.start + piece]
        return found[::-1]

    def pieces(self, *, plain: bool = False) -> dict[int, Piece]:
        places = enumerate(self.cells[self.slots.place.span])
        return {n: self.piece(n, plain=plain) for n, place in places if n and place != GONE}

    def items(self) -> dict[str, dict[str, int]]:
        held, kinds = iter(self.cells[self.slots.held.span]), self.unit.ruleset.items
        return {seat: {item.name: int(next(held)) for item in kinds} for seat in self.seats}

    def position(self) -> Position:
        ruleset, slots = self.unit.ruleset, self.slots
        pieces, items = self.pieces(), self.items()
        by_seat = {seat: self._variables(Per.PLAYER, n) for n, seat in enumerate(self.seats, 1)}
        variables = self._variables(Per.GAME, 0) | self._variables(Per.TURN, 0)
        for name in by_seat[self.seats[0]]:
            variables[name] = MappingProxyType({seat: by_seat[seat][name] for seat in self.seats})
        dice = {name: self.showing(name) for name in ruleset.dice}
        piles = {
            place.name: tuple(pieces[piece] for piece in self.stack(number))
            for number, place in ruleset.pile_places.items()
            if place.owner <= len(self.seats) or self.cells[slots.top.start + number]
        }
        return Position(
            self.players_in(slots.out, set=False),
            MappingProxyType(self._tiles(pieces)),
            tuple(pieces.values()),
            MappingProxyType({seat: MappingProxyType(hand) for seat, hand in items.items()}),
            MappingProxyType(variables),
            MappingProxyType(dice),
            MappingProxyType({n: self._deck(n) for n, die in ruleset.dice.items() if die.is_deck}),
            MappingProxyType(piles),
        )

    def showing(self, name: str) -> Any:
        die, of = self.slots.dice[name], self.unit.ruleset.dice[name].type
        if die.handful:
            return self.listed(of, self.cells, die.handful.shown.at.number)
        return self.value(of, self.slot(die.result))

    def _tiles(self, pieces: Mapping[int, Piece]) -> dict[str, Tile]:
        """Most positions differ only in their pieces, so the bare board is kept for the next."""
        names = self.unit.ruleset.grid.names
        key, kept = self._bare_board_key(), _last_board(self.unit)
        variables = self.unit.ruleset.vars.values()
        # A piece that a tile's variable holds may have moved, though its number is the same.
        shows_pieces = any(
            var.per is Per.TILE and var.type.innermost == types.PIECE for var in variables
        )
        if (bare := kept.get(key)) is None or shows_pieces:
            kept.clear()
            bare = kept[key] = {name: self._bare_tile(n) for n, name in enumerate(names, 1)}
        tiles = dict(bare)
        for number, top in enumerate(self.cells[self.slots.top.span][1 : len(names) + 1], 1):
            if top:
                name, stack = names[number - 1], map(pieces.__getitem__, self.stack(number))
                tile = bare[name]
                tiles[name] = Tile(tile.kind, tile.owner, tuple(stack), tile.variables)
        return tiles

    def _bare_board_key(self) -> tuple[object, ...]:
        painted = (
            self.cells[f.span]
            for n, f in self.slots.fields.items()
            if n.per is Per.TILE and isinstance(f, Region)
        )
        return (self.slot(self.slots.layout), *map(tuple, painted))

    def _bare_tile(self, number: int) -> Tile:
        return Tile(
            self.value(types.TILE_KIND, self.field(KIND_OF_TILE, number)),
            self.value(types.PLAYER, self.field(OWNER_OF_TILE, number)),
            (),
            MappingProxyType(self._variables(Per.TILE, number)),
        )

    def _variables(self, per: Per, subject: int) -> dict[str, Any]:
        return {
            name: self.variable(var.field, subject)
            for name, var in self.unit.ruleset.vars.items()
            if var.per is per
        }

    def _deck(self, name: str) -> Any:
        deck, die = self.slots.dice[name], self.unit.ruleset.dice[name]
        assert deck.drawn
        drawn = iter(self.cells[deck.drawn.span])
        piles = [
            tuple(
                self.value(die.type, face)
                for face, weight in zip(deck.faces, deck.weights, strict=True)
                for _ in range(weight - next(drawn))
            )
            for _ in (self.seats if die.each else [None])
        ]
        return MappingProxyType(dict(zip(self.seats, piles, strict=True))) if die.each else piles[0]


@memoised
def faces(unit: Unit) -> list[Mapping[str, Any]]:
    """By look."""
    read, of = Reader(unit, ()).value, unit.ruleset.faces
    return [
        MappingProxyType({name: read(of[name], value) for name, value in printed.faces})
        for printed in unit.slots.roster.prints
    ]


@memoised
def _plain_pieces(unit: Unit) -> Callable[[int, int, int, int | None, bool], Piece]:
    """Most pieces are as they were in the last position."""

    @lru_cache(maxsize=2048)
    def piece(kind: int, owner: int, place: int, look: int | None, is_down: bool) -> Piece:
        read = Reader(unit, ()).value
        name, is_piled = read(types.TILE, place), place > unit.tiles
        return Piece(
            read(types.PIECE_KIND, kind),
            read(types.PLAYER, owner),
            None if is_piled else name,
            NOTHING,
            NOTHING if look is None else faces(unit)[look],
            name if is_piled else None,
            is_down,
        )

    return piece


@memoised
def _last_board(unit: Unit) -> dict[object, dict[str, Tile]]:
    return {}
