"""One form for all the states that are the same position.

Alike pieces are numbered in the order in which they are met: first those that something refers
to, then those on the board, then the rest by what they are like. Dice that no rule will read
again are blanked. Only equality and `solve` pay for this.
"""

from attrs import frozen

from rulelang.checking import types
from rulelang.interpreter.ir.builder import Builder
from rulelang.interpreter.ir.expressions import Expr, Memory, between, binary, both, either, load
from rulelang.interpreter.ir.memory import Region, address
from rulelang.interpreter.ir.statements import Function
from rulelang.interpreter.lowering.program import Program, none, once
from rulelang.interpreter.lowering.slots import GONE
from rulelang.interpreter.lowering.turns import course


@frozen
class Canonical:
    function: Function
    result: Region
    """In working memory. It is itself a state that can be played on."""


@once
def canonical(program: Program) -> Canonical:
    code, slots, game = program.builder(), program.slots, course(program)
    result = program.work.region(game.size)
    code.copy(result[0], load(Memory.STATE, 0), game.size)
    for name, die in slots.dice.items():
        dead = [slots.waiting.eq(n) for n, names in game.dead_dice.items() if name in names]
        with code.when(either(slots.waiting < 0, *dead)):
            code.set(result[address(die.result)], none(program.ruleset.dice[name].type))
    if len(set(_sorts(program))) < program.roster.size:
        _Renumbering(program, code, result).write()
    return Canonical(code.function(), result)


def _sorts(program: Program) -> list[tuple[int, int]]:
    """For each piece, what can never change about it. Only pieces of one sort can swap numbers."""
    roster, changing = program.roster, program.changing
    return [
        (0 if "piece owner" in changing else owner, 0 if "piece kind" in changing else kind)
        for owner, kind in zip(roster.owners[1:], roster.kinds[1:], strict=True)
    ]


class _Renumbering:
    def __init__(self, program: Program, code: Builder, result: Region) -> None:
        self.program, self.code, self.result = program, code, result
        self.slots = program.slots
        self.pieces = between(0, program.roster.size)
        self.numbers = program.work.region(program.roster.size + 1, self.pieces)
        self.taken = program.work.region(program.roster.size + 1, self.pieces)
        self.name = self._naming()
        self.traits: list[tuple[Region, bool]] = []
        """The fields of pieces that are in the state, and whether each holds a piece."""
        self.pointers: list[Region] = []
        for name, region in self.slots.fields.items():
            var = program.ruleset.vars.get(name[4:]) if name.startswith("var ") else None
            points = var is not None and var.type == types.PIECE
            if isinstance(region, Region) and (var.per == "piece" if var else "piece" in name):
                self.traits.append((region, points))
            elif isinstance(region, Region) and points:
                self.pointers.append(region)

    def write(self) -> None:
        code, slots, last = self.code, self.slots, self.program.roster.size
        with code.count(0, last + 1) as piece:
            code.set(self.numbers[piece], 0)
            code.set(self.taken[piece], 0)
        for region in self.pointers:
            with code.count(0, region.size) as index:
                code.set(self.result[index + region.start], self._named(region[index]))
        for number, saved in course(self.program).saved_pieces.items():
            if saved:
                with code.when(slots.waiting.eq(number)), code.count(0, len(saved)) as index:
                    place = self.result[code.hold(self.program.tables.add(saved)[index])]
                    code.set(place, self._named(place))
        with code.count(1, self.program.tiles + 1) as tile, code.when(slots.top[tile].ne(0)):
            code.set(self.result[tile + slots.top.start], self._named(slots.top[tile]))
            lower = code.variable(slots.below[slots.top[tile]], self.pieces)
            with code.loop() as bottom:
                code.leave(bottom, lower.eq(0))
                self._named(lower)
                code.set(lower, slots.below[lower])
        forgotten = self._name_the_rest()
        with code.count(1, last + 1) as piece:
            new = code.hold(self.numbers[piece])
            for region, points in [(slots.place, False), (slots.below, True), *self.traits]:
                value = self.numbers[region[piece]] if points else region[piece]
                code.set(self.result[new + region.start], value)
            with code.when(forgotten[piece]):
                for region, _ in self.traits:
                    code.set(self.result[new + region.start], region.holds.hi)

    def _named(self, piece: Expr) -> Expr:
        return self.code.call(self.name, piece, gives=self.pieces)

    def _naming(self) -> Function:
        """Gives a piece its new number: the first of its sort that is not taken yet."""
        program, code, sorts = self.program, self.program.builder(), _sorts(self.program)
        members = sorted(range(len(sorts)), key=sorts.__getitem__)
        starts = {sorts[member]: n for n, member in reversed(list(enumerate(members)))}
        piece = code.parameter(self.pieces)
        with code.when(both(piece.ne(0), self.numbers[piece].eq(0))):
            start = code.hold(program.tables.add([0, *(starts[sort] for sort in sorts)])[piece])
            member = program.tables.add(n + 1 for n in members)[start + self.taken[start]]
            code.set(self.numbers[piece], member)
            code.increase(self.taken[start])
        code.give(self.numbers[piece])
        return code.function()

    def _name_the_rest(self) -> Region:
        """Sorts the pieces off the board by a hash of their traits.

        Gives which are gone with nothing referring to them, so that their traits do not matter.
        """
        code, work, last = self.code, self.program.work, self.program.roster.size
        order, keys = work.region(last + 1, self.pieces), work.region(last + 1)
        forgotten, count = work.region(last + 1), code.variable(0, self.pieces)
        referred = any(points for _, points in self.traits)
        with code.count(1, last + 1) as piece:
            unnamed = self.numbers[piece].eq(0)
            code.set(
                forgotten[piece], both(not referred, unnamed, self.slots.place[piece].eq(GONE))
            )
            with code.when(unnamed):
                key = code.variable(self.slots.place[piece])
                with code.when(forgotten[piece].eq(0)):
                    for region, points in self.traits:
                        trait = self.numbers[region[piece]] if points else region[piece]
                        code.set(key, binary("mix", key, trait))
                gap = code.variable(count, self.pieces)
                with code.loop() as placed:
                    code.leave(placed, either(gap.eq(0), keys[gap - 1] <= key))
                    code.set(keys[gap], keys[gap - 1])
                    code.set(order[gap], order[gap - 1])
                    code.increase(gap, -1)
                code.set(keys[gap], key)
                code.set(order[gap], piece)
                code.increase(count)
        with code.count(0, count) as index:
            self._named(order[index])
        return forgotten
