"""An action as one number. Sorting the numbers sorts by move, from, to and choices."""

from collections.abc import Mapping
from math import prod

from attrs import frozen

from rulelang import limits
from rulelang.diagnostics import error
from rulelang.interpreter.compiler.ir.expressions import Expr, Range, between, check, const, union
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME
from rulelang.model.ruleset import Move

MOVE_SHIFT = 63 - limits.MOVES.bit_length()
"""The move's number stands above this many bits of its fields."""
WEIGHT_BITS = limits.FACES.bit_length()
"""A chance action is the number of its face, above this many bits of its weight."""
STEPS = "*steps"
SET_OUT = "*set out"
"""For a move whose way has effects: how far it goes, and in which direction it starts."""


@frozen
class BitField:
    shift: int
    holds: Range

    @property
    def mask(self) -> int:
        return (1 << (self.holds.size - 1).bit_length()) - 1


@frozen
class Encoding:
    move: Move
    number: int
    fields: Mapping[str, BitField]
    """`origin`, `tile` and the choices, which make its text, then what else playing needs."""
    written: tuple[str, ...]
    """The names of those that make its text."""

    def pack(self, known: Mapping[str, Expr]) -> Expr:
        action = const(self.number << MOVE_SHIFT)
        for name, field in self.fields.items():
            if name in known:
                value = check(known[name], field.holds.lo, field.holds.hi)
                action = ((value - field.holds.lo) << field.shift) + action
        return action

    def unpack(self, action: Expr) -> dict[str, Expr]:
        return {
            name: (((action >> field.shift) & field.mask) + field.holds.lo).within(field.holds)
            for name, field in self.fields.items()
        }

    def read(self, action: int) -> dict[str, int]:
        return {
            name: (action >> field.shift & field.mask) + field.holds.lo
            for name, field in self.fields.items()
        }


@memoised
def encoding(unit: Unit, name: str) -> Encoding:
    ruleset, move = unit.ruleset, unit.ruleset.moves[name]
    tiles, ways = unit.config.domain(types.TILE), unit.config.domain(types.DIRECTION)
    ranges = {"origin": between(0, 0) if move.from_reserve else tiles} if move.has_piece else {}
    if move.lands:
        ranges["tile"] = between(1, unit.tiles)
    choices, steps = _bounds(unit, name)
    ranges |= choices
    written = tuple(ranges)
    if move.has_piece:
        ranges["piece"] = between(1, unit.slots.roster.size)
    if move.has_heading:
        ranges["heading"] = ways
    if ruleset.handlers(Trigger.PASSING, name):
        ranges |= {SET_OUT: ways, STEPS: between(0, min(steps, limits.LIST))}
    fields, shift = {}, 0
    for key, holds in reversed(ranges.items()):
        fields[key] = BitField(shift, holds)
        shift += fields[key].mask.bit_length()
    combinations = prod(ranges[key].size for key in written if key != "origin")
    number = list(ruleset.moves).index(name)
    if number >= limits.MOVES:
        raise error("too-large", f"A game can have at most {limits.MOVES:,} moves.", move.span)
    if combinations > limits.CHOICES or shift > MOVE_SHIFT:
        message = (
            f"The tiles and choices of `{name}` make more than {limits.CHOICES:,} combinations, "
            "which is the limit."
        )
        hint = "A `with` line counts every value that it could ever have, so narrow its range."
        raise error("too-large", message, move.span, hint)
    return Encoding(move, number, dict(reversed(fields.items())), written)


def most_steps(unit: Unit, move: str) -> int:
    return _bounds(unit, move)[1]


@memoised
def _bounds(unit: Unit, move_name: str) -> tuple[dict[str, Range], int]:
    """The range of each choice, and the most steps, from lowering them on trial."""
    scope, move = new_scope(unit), unit.ruleset.moves[move_name]

    def unknown(scope: Scope, name: str, holds: Range) -> Scope:
        return scope.bind({name: scope.code.register(holds)})

    scope = unknown(scope, ME, between(1, unit.players))
    scope = unknown(scope, "piece", between(1, unit.slots.roster.size))
    scope = unknown(scope, "origin", unit.config.domain(types.TILE))
    choices = {}
    for name, among in move.choices:
        seen: list[Expr] = []
        scope.each_single(among, seen.append)
        holds = union(value.range for value in seen)
        choices[name] = between(holds.floor, holds.hi)
        scope = unknown(scope, name, choices[name])
    return choices, scope.value(move.steps[-1]).hi if move.steps else 0
