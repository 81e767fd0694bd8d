"""What one seat sees of a game with secrets, as numbers. Nothing here reads the true position."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import HIDDEN, Piece, Position, Reader, faces
from rulelang.model import types
from rulelang.model.parts import Per
from rulelang.model.ruleset import Var
from rulelang.model.types import Type


class Coder:
    """A value takes as many numbers whatever it is, and also if it is hidden."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._numbers: dict[Type, dict[str, int]] = {}
        kinds = ("", *unit.config.names(types.PIECE_KIND))
        printed = list(enumerate(zip(unit.slots.roster.prints, faces(unit), strict=True)))
        self._looks = {(kinds[p.kind], *face.items()): look for look, (p, face) in printed}
        self._of_any_kind = {tuple(face.items()): look for look, (_, face) in reversed(printed)}
        self._vars = {per: [v for v in unit.ruleset.vars.values() if v.per is per] for per in Per}

    def located(self, piece: Piece) -> tuple[int, int, int]:
        """Its owner, look and place. The look of a hidden piece is 0."""
        face = tuple(piece.face.items())
        look = self._looks.get((piece.kind, *face), self._of_any_kind[face])
        place = self._number(types.TILE, piece.tile or piece.pile)
        return self._number(types.PLAYER, piece.owner), look, place

    def numbers(self, seen: State) -> list[int]:
        """`seen` is a state as one seat sees it."""
        view = seen.position
        parts = (self._progress(seen), self._pieces(view), self._board(view), self._rest(view))
        return [number for part in parts for number in part]

    def _progress(self, seen: State) -> Iterator[int]:
        ruleset, awaited = self._unit.ruleset, components.awaited(seen)
        yield from (seen.is_chance, seen.is_over, seen.is_tie)
        sources = ["", *ruleset.dice, *ruleset.names(types.TILE)[self._unit.tiles :]]
        yield self._unit.config.reason_numbers.get(awaited.rule, 0) if awaited else 0
        yield sources.index(awaited.pile or awaited.die) if awaited else 0
        yield awaited.due if awaited else 0
        yield from (bool(awaited and move in awaited.moves) for move in ruleset.moves)
        ranks, skips = components.ranks(seen), components.skips(seen)
        for seat in seen.game.players:
            yield from (seat in seen.position.players, seat in seen.winners)
            yield from (ranks.get(seat, 0), skips.get(seat, 0))

    def _pieces(self, view: Position) -> Iterator[int]:
        """Place by place and from the bottom up, and then blanks for those that are not there."""
        stacks = [*(tile.pieces for tile in view.tiles.values()), *view.piles.values()]
        waiting = (piece for piece in view.pieces if not piece.tile and not piece.pile)
        known = [*waiting, *(piece for stack in stacks for piece in stack)]
        for piece in [*known, *[None] * (self._unit.slots.roster.size - len(known))]:
            yield from self._single(types.PIECE, piece)
            for var in self._vars[Per.PIECE]:
                yield from self._variable(
                    var, piece.variables.get(var.name, HIDDEN) if piece else HIDDEN
                )

    def _board(self, view: Position) -> Iterator[int]:
        for tile in view.tiles.values():
            yield self._number(types.TILE_KIND, tile.kind)
            yield self._number(types.PLAYER, tile.owner)
            for var in self._vars[Per.TILE]:
                yield from self._variable(var, tile.variables[var.name])

    def _rest(self, view: Position) -> Iterator[int]:
        unit, seats = self._unit, list(view.items)
        for seat in seats:
            yield from view.items[seat].values()
            for var in self._vars[Per.PLAYER]:
                yield from self._variable(var, view.variables[var.name][seat])
        for var in (*self._vars[Per.GAME], *self._vars[Per.TURN]):
            yield from self._variable(var, view.variables[var.name])
        for name, die in unit.ruleset.dice.items():
            some, shown = unit.slots.dice[name].handful, view.dice[name]
            yield shown is HIDDEN
            yield from self._value(die.type, some.shown.shape.most if some else None, shown)
            if die.is_deck:
                yield from self._deck(name, view.decks[name], seats if die.each else [])

    def _deck(self, name: str, left: Any, seats: list[str]) -> Iterator[int]:
        unit, of = self._unit, self._unit.ruleset.dice[name].type
        cards = [Reader(unit, ()).value(of, face) for face in unit.slots.dice[name].faces]
        decks = [left[seat] for seat in seats] or [left]
        yield HIDDEN in decks
        for deck in decks:
            counts = Counter(() if deck is HIDDEN else deck)
            yield from (counts[card] for card in cards)

    def _variable(self, var: Var, value: Any) -> Iterator[int]:
        layout = self._unit.slots.var_layouts.get(var.field)
        yield value is HIDDEN
        blanks = [HIDDEN] * (layout.keys.size if layout and layout.keys else 1)
        values = value.values() if isinstance(value, Mapping) else [value]
        for each in blanks if value is HIDDEN else values:
            yield from self._value(var.type, layout.most if layout else None, each)

    def _value(self, of: Type, most: int | None, value: Any) -> Iterator[int]:
        if most is None:
            yield from self._single(of, None if value is HIDDEN else value)
            return
        elements = () if value is HIDDEN else value
        yield len(elements)
        for element in (*elements, *[None] * (most - len(elements))):
            yield from self._single(of.innermost, element)

    def _single(self, of: Type, value: Any) -> tuple[int, ...]:
        if of == types.NUMBER:
            return value is None, value or 0
        if of != types.PIECE:
            return (bool(value) if of == types.TRUTH else self._number(of, value),)
        if value is None:
            return (0,) * 6
        return 1, *self.located(value), self._number(types.PIECE_KIND, value.kind), value.face_down

    def _number(self, of: Type, name: str | None) -> int:
        if of not in self._numbers:
            names = list(enumerate(self._unit.config.names(of), 1))
            self._numbers[of] = {text: number for number, text in reversed(names)}
        return self._numbers[of][name] if name else 0


@memoised
def coder(unit: Unit) -> Coder:
    return Coder(unit)
