"""Reads a position as one seat sees it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rulelang.interpreter.compiler.lowering.secrets.glimpses import digits
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.interpreter.runtime.position import HIDDEN, NOTHING, Piece, Reader, faces
from rulelang.model import types
from rulelang.model.parts import Field, Per

BACK = Piece("", None, None, NOTHING)
"""An unseen piece that a value holds."""


def glimpsed(reader: Reader, glimpse: int, variables: Mapping[str, Any] = NOTHING) -> Piece:
    seen = digits(reader.unit).read(glimpse)
    place, is_piled = reader.value(types.TILE, seen.place), seen.place > reader.unit.tiles
    return Piece(
        reader.value(types.PIECE_KIND, seen.kind) or "",
        reader.value(types.PLAYER, seen.owner),
        None if is_piled else place,
        variables,
        faces(reader.unit)[seen.look],
        place if is_piled else None,
        bool(seen.is_down),
    )


class SeatReader(Reader):
    """`glimpses` are by piece. `seen` says, by subject, whether a variable or a die is seen."""

    def __init__(
        self,
        unit: Unit,
        cells: Sequence[int],
        glimpses: Sequence[int],
        seen: Mapping[Field | str, tuple[bool, ...]],
    ) -> None:
        super().__init__(unit, cells)
        self._glimpses, self._seen, self._digits = glimpses, seen, digits(unit)

    def piece(self, number: int, *, plain: bool = False) -> Piece:
        glimpse = self._glimpses[number]
        if not self._digits.read(glimpse).kind:
            return BACK if plain else glimpsed(self, glimpse)
        variables = {} if plain else self._variables(Per.PIECE, number)
        return glimpsed(self, glimpse, MappingProxyType(variables))

    def pieces(self, *, plain: bool = False) -> dict[int, Piece]:
        places = enumerate(self.cells[self.slots.place.span])
        known = self._in_order([n for n, place in places if n and place != GONE])
        return {number: self.piece(number, plain=plain) for number in known}

    def stack(self, place: int) -> list[int]:
        return self._in_order(super().stack(place))

    def variable(self, field: Field, subject: int = 0, key: int | None = None) -> Any:
        if field in self._seen and not self._seen[field][subject]:
            return HIDDEN
        return super().variable(field, subject, key)

    def showing(self, name: str) -> Any:
        if self._seen[name][0]:
            return super().showing(name)
        ruleset, shown = self.unit.ruleset, self.slots.shown_dice.get(name)
        if shown is None or self.slot(shown) or ruleset.look(name).quiet:
            return HIDDEN
        die = ruleset.dice[name]
        return () if die.at_once else False if die.type == types.TRUTH else None

    def _deck(self, name: str) -> Any:
        ruleset = self.unit.ruleset
        deck = ruleset.dice[name]
        if not deck.secret and not ruleset.look(name).quiet:
            return super()._deck(name)
        return MappingProxyType(dict.fromkeys(self.seats, HIDDEN)) if deck.each else HIDDEN

    def _bare_board_key(self) -> tuple[object, ...]:
        of_tiles = (
            seen for f, seen in self._seen.items() if isinstance(f, Field) and f.per is Per.TILE
        )
        return (*super()._bare_board_key(), *of_tiles)

    def _in_order(self, pieces: list[int]) -> list[int]:
        """Those that are known of, by nothing but what is seen of them."""

        def rank(number: int) -> tuple[object, ...]:
            seen = self._digits.read(self._glimpses[number])
            variables = repr(self._variables(Per.PIECE, number)) if seen.kind else ""
            return seen.place, -seen.covered, seen.owner, seen.kind, seen.look, variables

        return sorted((number for number in pieces if self._glimpses[number]), key=rank)
