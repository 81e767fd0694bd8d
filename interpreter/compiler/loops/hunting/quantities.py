"""The numbers of a position that are worth pushing up or down, whatever the rules make of them."""

from collections.abc import Iterator
from enum import IntEnum

from attrs import evolve, frozen

from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    Memory,
    between,
    greatest,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.slots import GONE, RESERVE
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.parts import Access, Field, Part, Per

_FEW_NAMES = 8
"""A variable with so few values is also steered to each."""


class Summary(IntEnum):
    SUM = 0
    HIGHEST = 1
    EQUAL = 2
    """How many hold the value."""


@frozen
class Quantity:
    """Of some slots of the state."""

    of: Access
    slots: range
    summary: Summary = Summary.SUM
    value: int = 0
    up: bool = True


@memoised
def quantities_to_push(unit: Unit) -> list[Quantity]:
    found = (quantity for quantity in dict.fromkeys(_quantities(unit)) if quantity.slots)
    return [evolve(quantity, up=up) for quantity in found for up in (True, False)]


def _quantities(unit: Unit) -> Iterator[Quantity]:
    slots, items = unit.slots, len(unit.slots.supplies)
    for field, region in slots.fields.items():
        if isinstance(region, Region):
            yield from _of_field(unit, field, region)
    for item in range(items):
        holders = _slots(slots.held)[item::items][: unit.players]
        yield Quantity(Part.ITEMS, holders)
        yield from (Quantity(Part.ITEMS, holders[n : n + 1]) for n in range(unit.players))
    places, owners = _slots(slots.place), slots.roster.owners
    piles = (n for n, pile in unit.ruleset.pile_places.items() if pile.owner <= unit.players)
    for place in (RESERVE, *[GONE] * (Part.GONE in unit.effects.changing), *piles):
        yield Quantity(Part.PLACES, places[1:], Summary.EQUAL, place)
    if unit.tiles:
        yield Quantity(Part.PLACES, _slots(slots.below)[1:], Summary.EQUAL)
        for owner in set(owners[1:]):
            own = [n for n in range(1, len(owners)) if owners[n] == owner]
            yield Quantity(Part.PLACES, places[own[0] : own[-1] + 1])
    others = {Part.SKIPS: slots.skips, Part.RANKS: slots.ranks, Part.FACING: slots.down}
    yield from (Quantity(part, _slots(region)) for part, region in others.items() if region)


def _of_field(unit: Unit, field: Field, region: Region) -> Iterator[Quantity]:
    of, whole = unit.ruleset.type_of(field).innermost, _slots(region)
    parts = [whole]
    if field.per is Per.PLAYER:
        width = len(whole) // (len(unit.ruleset.colours) + 1)
        parts += [whole[seat * width :][:width] for seat in range(1, unit.players + 1)]
    if of in (types.NUMBER, types.TRUTH):
        yield from (Quantity(field, part) for part in parts)
        if of == types.NUMBER and len(whole) > 1:
            yield Quantity(field, whole, Summary.HIGHEST)
    else:
        values = range(region.holds.hi + 1 if region.holds.size <= _FEW_NAMES else 1)
        yield from (Quantity(field, whole, Summary.EQUAL, value) for value in values)


def _slots(region: Region) -> range:
    return range(region.start, region.span.stop)


@memoised
def read_quantity(unit: Unit) -> Function:
    """Takes the number of a quantity. Gives its value, or the opposite if it is to go up."""
    code, quantities = unit.emitter(), quantities_to_push(unit)
    number = code.parameter(between(0, len(quantities) - 1))
    if quantities:
        rows = (
            (f.slots.start, len(f.slots), f.slots.step, f.summary, f.value, -1 if f.up else 1)
            for f in quantities
        )
        start, count, stride, summary, sought, sign = (
            code.hold(unit.module.tables.add(column)[number]) for column in zip(*rows, strict=True)
        )
        state, found = Region(Memory.STATE, 0, len(unit.slots.initial)), code.variable(0)
        with code.count(0, count) as index:
            value = code.hold(state[start + index * stride])
            counted = select(summary.eq(Summary.EQUAL), value.eq(sought), value)
            with code.when(value.ne(NO_NUMBER)):
                is_highest = summary.eq(Summary.HIGHEST)
                code.set(found, select(is_highest, greatest(found, value), found + counted))
        code.return_(found * sign)
    return code.function()
