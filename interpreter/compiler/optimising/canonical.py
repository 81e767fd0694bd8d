"""One form for all the states that are the same position.

Alike pieces are numbered in the order in which they are met: the reserve, those that something
refers to, the board and the piles, and those that are gone. Dice that no rule will read again are
blanked, and so are gone pieces that nothing refers to. Only equality and `solve` pay for this.
"""

from attrs import frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    between,
    both,
    const,
    either,
    load,
)
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.occupancy import toggle
from rulelang.interpreter.compiler.lowering.state.slots import RESERVE
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising.symmetry import onlooking, symmetry_classes
from rulelang.model import types
from rulelang.model.parts import Part, Per


@frozen
class Canonical:
    function: Function
    result: Region
    """In working memory. It is itself a state that can be played on."""


@memoised
def canonical(unit: Unit) -> Canonical:
    code, slots, game = unit.emitter(), unit.slots, state_machine(unit)
    result = unit.module.work.region(game.size)
    code.copy(result[0], load(Memory.STATE, 0), game.size)
    are_read = any({Part.DICE, Part.LEGALITY} & dependencies(e).reads for e in onlooking(unit))
    for name, die in slots.dice.items() if unit.switches.dead_dice and not are_read else ():
        if die.handful:
            continue
        dead = [slots.waiting.eq(n) for n, names in game.dead_dice.items() if name in names]
        with code.when(either(slots.waiting < 0, *dead)):
            code.set(result[address(die.result)], none(unit.ruleset.dice[name].type))
    if unit.switches.symmetry and len(set(symmetry_classes(unit))) < slots.roster.size:
        _Renumbering(unit, code, result).write()
    return Canonical(code.function(), result)


class _Renumbering:
    def __init__(self, unit: Unit, code: Builder, result: Region) -> None:
        self.unit, self.code, self.result = unit, code, result
        self.slots = unit.slots
        self.pieces = between(0, unit.slots.roster.size)
        self.numbers = unit.module.work.region(unit.slots.roster.size + 1, self.pieces)
        self.taken = unit.module.work.region(unit.slots.roster.size + 1, self.pieces)
        self.name = self._naming()
        self.traits = [(region, False) for region in (self.slots.down, self.slots.shown) if region]
        """The fields of pieces that are in the state, and whether each holds a piece."""
        self.pointers: list[Region] = []
        for field, region in self.slots.fields.items():
            points = unit.ruleset.type_of(field) == types.PIECE
            if isinstance(region, Region) and field.per is Per.PIECE:
                self.traits.append((region, points))
            elif isinstance(region, Region) and points:
                self.pointers.append(region)

    def write(self) -> None:
        code, slots, last = self.code, self.slots, self.unit.slots.roster.size
        with code.count(0, last + 1) as piece:
            code.set(self.numbers[piece], 0)
            code.set(self.taken[piece], 0)
        with code.count(1, last + 1) as piece, code.when(slots.place[piece].eq(RESERVE)):
            self._named(piece)
        for region in self.pointers:
            with code.count(0, region.size) as index:
                code.set(self.result[index + region.start], self._named(region[index]))
        game = state_machine(self.unit)
        for number, saved in game.saved_pieces.items():
            if saved:
                is_there = game.frames[number].is_waiting
                with code.when(is_there), code.count(0, len(saved)) as index:
                    place = self.result[code.hold(self.unit.module.tables.add(saved)[index])]
                    code.set(place, self._named(place))
        with code.count(1, self.unit.places + 1) as tile, code.when(slots.top[tile].ne(0)):
            code.set(self.result[tile + slots.top.start], self._named(slots.top[tile]))
            lower = code.variable(slots.below[slots.top[tile]], self.pieces)
            with code.loop() as bottom:
                code.leave(bottom, lower.eq(0))
                self._named(lower)
                code.set(lower, slots.below[lower])
        forgotten = self.unit.module.work.region(last + 1)
        referred = any(points for _, points in self.traits)
        with code.count(1, last + 1) as piece:
            code.set(forgotten[piece], both(not referred, self.numbers[piece].eq(0)))
            self._named(piece)
        with code.count(1, last + 1) as piece:
            new = code.hold(self.numbers[piece])
            for region, points in [(slots.place, False), (slots.below, True), *self.traits]:
                value = self.numbers[region[piece]] if points else region[piece]
                code.set(self.result[new + region.start], value)
            with code.when(forgotten[piece]):
                for region, _ in self.traits:
                    code.set(self.result[new + region.start], region.holds.hi)
        if slots.occupancy and (waiting := slots.occupancy.reserve):
            anew = Region(Memory.WORK, self.result.start + waiting.start, waiting.size)
            for word in range(anew.size):
                code.set(anew[word], 0)
            with code.count(1, last + 1) as piece:
                is_in = self.result[piece + slots.place.start].eq(RESERVE)
                toggle(code, anew, anew.size, const(0), piece, is_in)

    def _named(self, piece: Expr) -> Expr:
        return self.code.call(self.name, piece, gives=self.pieces)

    def _naming(self) -> Function:
        """Gives a piece its new number: the first of its class that is not taken yet."""
        unit, code, classes = self.unit, self.unit.emitter(), symmetry_classes(self.unit)
        members = sorted(range(len(classes)), key=classes.__getitem__)
        starts = {classes[member]: n for n, member in reversed(list(enumerate(members)))}
        piece = code.parameter(self.pieces)
        with code.when(both(piece.ne(0), self.numbers[piece].eq(0))):
            start = code.hold(unit.module.tables.add([0, *(starts[key] for key in classes)])[piece])
            member = unit.module.tables.add(n + 1 for n in members)[start + self.taken[start]]
            code.set(self.numbers[piece], member)
            code.increase(self.taken[start])
        code.return_(self.numbers[piece])
        return code.function()
