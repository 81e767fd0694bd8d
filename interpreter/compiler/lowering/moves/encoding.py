"""An action as one number. Sorting the numbers sorts by move, face, from, to and choices."""

from collections.abc import Mapping
from math import prod

import attrs
from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import error
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Range,
    between,
    check,
    const,
    union,
)
from rulelang.interpreter.compiler.lowering.moves.subsets import Subsets
from rulelang.interpreter.compiler.lowering.state import labels
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME
from rulelang.model.parts import KIND_OF_PIECE
from rulelang.model.ruleset import Move

MOVE_SHIFT = 63 - limits.MOVES.bit_length()
"""The move's number stands above this many bits of its fields."""
WEIGHT_BITS = limits.FALLS.bit_length()
"""A chance action is the number of its face or outcome, above this many bits of its weight."""
VARIANT_BITS = limits.PIECES.bit_length()
LABEL_SHIFT = WEIGHT_BITS + VARIANT_BITS
"""The outcome of a deal is the label of its piece, above these bits of its variant and weight."""
STEPS = "*steps"
SET_OUT = "*set out"
"""For a move whose way has effects: how far it goes, and in which direction it starts."""
FACE = "*face"
"""The label of the piece that moves, or 0 if the text has none."""
NUMBER_OF = "*number of "
"""Before the name of an `among` choice, which is a list: the number that stands for it."""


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
    """`FACE`, `origin`, `tile` and the choices, which make its text, then what playing needs."""
    written: tuple[str, ...]
    """The names of those that make its text."""
    subsets: Mapping[str, Subsets] = attrs.field(factory=dict)

    def values(self, scope: Scope) -> dict[str, Expr]:
        """The fields that are settled in a scope."""
        names = {name: NUMBER_OF + name if name in self.subsets else name for name in self.fields}
        found = {name: scope.scalar(local) for name, local in names.items() if local in scope.names}
        if FACE in self.fields and "piece" in found:
            with_owner = bool(self.move.movers)
            face = labels.of_mover(scope, found["piece"], found["origin"], with_owner=with_owner)
            found[FACE] = scope.code.hold(face)
        return found

    def names(self, scope: Scope, action: Expr) -> dict[str, Value]:
        """What the rules about an action see."""
        found: dict[str, Value] = {"heading": const(0), **(fields := self.unpack(action))}
        return found | {name: of.unpack(scope, fields[name]) for name, of in self.subsets.items()}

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
    ways = unit.config.domain(types.DIRECTION)
    ranges = (
        {FACE: labels.labels(unit, with_owner=bool(move.movers))} if _has_face(unit, move) else {}
    )
    if move.has_piece:
        ranges["origin"] = between(0, 0 if move.from_reserve else last_origin(unit, move))
    if move.lands:
        ranges["tile"] = between(1, unit.places if move.to else unit.tiles)
    choices, subsets, steps = _bounds(unit, name)
    ends = {"origin": move.from_pile, "tile": move.to_pile}
    left_out = {end: ranges.pop(end) for end, pile in ends.items() if pile}
    ranges |= choices
    written = tuple(ranges)
    ranges |= left_out
    if move.has_piece:
        ranges["piece"] = between(1, unit.slots.roster.size)
    if move.has_heading:
        ranges["heading"] = ways
    if ruleset.handlers(Trigger.PASSING, name):
        ranges |= {SET_OUT: ways, STEPS: between(0, min(steps, limits.LIST))}
    number = ruleset.move_numbers[name]
    return evolve(_laid_out(move, number, ranges, written), subsets=subsets)


def last_origin(unit: Unit, move: Move) -> int:
    """Only `piece in` takes a piece out of a pile, and no journey begins there."""
    return unit.places if move.movers and not move.steps else unit.tiles


def _has_face(unit: Unit, move: Move) -> bool:
    ruleset = unit.ruleset
    if move.movers:
        return bool(ruleset.faces or ruleset.piles)
    if move.kinds and unit.effects.assigned(KIND_OF_PIECE):
        return bool(ruleset.faces)
    return any(ruleset.piece_kinds[kind - 1].faces for kind in move.kinds)


def encodings(unit: Unit) -> list[Encoding]:
    """By number: each move, and then each place where a `may` or `choose` waits."""
    return [*(encoding(unit, name) for name in unit.ruleset.moves), *_questions(unit)]


def numbered(unit: Unit, number: int) -> Encoding:
    moves = list(unit.ruleset.moves)
    return (
        encoding(unit, moves[number]) if moves[number:] else _questions(unit)[number - len(moves)]
    )


def new_question(unit: Unit, move: Move, ranges: Mapping[str, Range], written: int) -> Encoding:
    """`move` stands for the question. The first so many fields are `written`."""
    known = _questions(unit)
    number = len(unit.ruleset.moves) + len(known)
    known.append(_laid_out(move, number, ranges, tuple(ranges)[:written]))
    return known[-1]


@memoised
def _questions(unit: Unit) -> list[Encoding]:
    return []


def _laid_out(
    move: Move, number: int, ranges: Mapping[str, Range], written: tuple[str, ...]
) -> Encoding:
    fields, shift = {}, 0
    for key, holds in reversed(list(ranges.items())):
        fields[key] = BitField(shift, holds)
        shift += fields[key].mask.bit_length()
    if number >= limits.MOVES:
        message = (
            f"A game can have at most {limits.MOVES:,} moves, each `may` and `choose` included."
        )
        raise error("too-large", message, move.span)
    if (
        prod(ranges[key].size for key in written if key != "origin") > limits.CHOICES
        or shift > MOVE_SHIFT
    ):
        message = (
            f"The tiles and choices of `{move.name}` make more than {limits.CHOICES:,} "
            "combinations, which is the limit."
        )
        hint = "A choice counts every value that it could ever have, so narrow its range."
        raise error("too-large", message, move.span, hint)
    return Encoding(move, number, dict(reversed(fields.items())), written)


def most_steps(unit: Unit, move: str) -> int:
    return _bounds(unit, move)[2]


@memoised
def _bounds(unit: Unit, move_name: str) -> tuple[dict[str, Range], dict[str, Subsets], int]:
    """The range of each choice, and the most steps, from lowering them on trial."""
    scope, move = evolve(new_scope(unit), ahead=True), unit.ruleset.moves[move_name]

    def unknown(scope: Scope, name: str, holds: Range) -> Scope:
        return scope.bind({name: scope.code.register(holds)})

    scope = unknown(scope, ME, between(1, unit.players))
    scope = unknown(scope, "piece", between(1, unit.slots.roster.size))
    scope = unknown(scope, "origin", between(0, last_origin(unit, move)))
    choices, subsets = {}, {}
    for name, among in move.choices:
        seen: list[Expr] = []
        most = scope.each_single(among, seen.append)
        holds = union(value.range for value in seen)
        choices[name] = between(holds.floor, holds.hi)
        if name in move.subsets:
            subsets[name] = Subsets(choices[name], min(most, limits.AMONG))
            shape = ListShape(subsets[name].most, choices[name])
            scope = scope.bind({name: ListRef(Memory.WORK, scope.code.register(), shape)})
            choices[name] = between(0, subsets[name].size - 1)
        else:
            scope = unknown(scope, name, choices[name])
    return choices, subsets, scope.value(move.steps[-1]).hi if move.steps else 0
