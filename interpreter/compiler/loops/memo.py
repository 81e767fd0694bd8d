"""Remembers what positions were worth. Many ways to keep some dice lead to the same handful."""

from collections.abc import Callable

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, load
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.unit import Unit

_ROOM = 300_000
_MOST_ENTRIES = 2_003


def remembered(unit: Unit, code: Builder, work_out: Callable[[], Expr]) -> Expr:
    """The value must depend on the position alone. That is compared whole, so this is exact."""
    state = Region(Memory.STATE, 0, game_loop.state_machine(unit).size)
    width = state.size + 1
    entries = min(_ROOM // width, _MOST_ENTRIES)
    handfuls = [die.handful.shown for die in unit.slots.dice.values() if die.handful]
    if not (handfuls and entries and any(move.subsets for move in unit.ruleset.moves.values())):
        return work_out()
    table, key = unit.module.work.region(entries * width), code.variable(0, between(0, entries - 1))
    for shown in handfuls:
        with code.count(0, shown.shape.width) as index:
            code.set(key, (key * 37 + load(Memory.STATE, shown.at + index)) % entries)
    entry, value = code.hold(key * width), code.register()
    with code.block() as known:
        with code.block() as differs:
            with code.count(0, state.size) as index:
                code.leave(differs, table[entry + index].ne(state[index]))
            code.set(value, table[entry + state.size])
            code.leave(known)
        code.set(value, work_out())
        code.copy(table[entry], state[0], state.size)
        code.set(table[entry + state.size], value)
    return value
