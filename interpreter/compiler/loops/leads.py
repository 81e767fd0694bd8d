"""Follows who leads a game: after each round, the seats whose `hint` is highest.

Partners whose hints are equal lead together. Nobody leads while all are level.
"""

from attrs import fields, frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    both,
    const,
    either,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import greedy
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_REMEMBERED = 2**14
"""A game of more than twice as many rounds is left out of the comebacks."""


@frozen
class Leads:
    games: Expr
    """The finished games in which somebody led at some time."""
    changes: Expr
    squares: Expr
    """The sum of the changes in finished games, and that of each game's square."""
    chances: Expr
    comebacks: Expr
    """The games that somebody led half way and somebody won, and those that no such leader won."""
    turn: Expr
    turns: Expr
    """Whose turn it was at the last step, and how many had ended."""
    leaders: Expr
    """A bit for each seat that has had or shared the lead ever since it last changed."""
    changed: Expr
    rounds: Expr
    history: Region
    """By round. These six are of the game being played."""


@memoised
def leads(unit: Unit) -> Leads:
    work = unit.module.work
    slots = {field.name: work.slot() for field in fields(Leads)[:-1]}
    return Leads(**slots, history=work.region(_REMEMBERED))


def begin(unit: Unit, code: Builder) -> None:
    kept = leads(unit)
    for slot in (kept.leaders, kept.changed, kept.rounds):
        code.set(slot, 0)
    code.set(kept.turn, unit.slots.turn)
    code.set(kept.turns, event_log(unit).turns)


def after_step(unit: Unit, code: Builder) -> None:
    """A round is over when the turn has gone round the table, so that all have had their go."""
    kept, slots, turns = leads(unit), unit.slots, event_log(unit).turns
    has_wrapped = either(slots.turn < kept.turn, turns - kept.turns >= unit.players)
    with code.when(both(slots.waiting > 0, turns > kept.turns, has_wrapped)):
        state = load(Memory.STATE, 0)
        saved = unit.module.work.region(game_loop.state_machine(unit).size)
        code.copy(saved[0], state, saved.size)
        top = code.call(_ahead(unit), on_fault=0)
        code.copy(state, saved[0], saved.size)
        with code.when(kept.rounds < _REMEMBERED):
            code.set(kept.history[kept.rounds], top)
        code.increase(kept.rounds)
        _lead(unit, code, top)
    code.set(kept.turn, slots.turn)
    code.set(kept.turns, turns)


def finish(unit: Unit, code: Builder) -> None:
    """Of a game that is over. To win it from behind is one more change."""
    kept, winners = leads(unit), unit.slots.winners
    code.increase(kept.games, kept.leaders.ne(0))
    _lead(unit, code, winners)
    code.increase(kept.changes, kept.changed)
    code.increase(kept.squares, kept.changed * kept.changed)
    with code.when(both(winners.ne(0), kept.rounds > 0, kept.rounds < 2 * _REMEMBERED)):
        ahead = code.hold(kept.history[(kept.rounds - 1) // 2])
        code.increase(kept.chances, ahead.ne(0))
        code.increase(kept.comebacks, both(ahead.ne(0), (ahead & winners).eq(0)))


def _lead(unit: Unit, code: Builder, top: Expr) -> None:
    """To draw level with a leader is not yet to take the lead."""
    kept = leads(unit)
    with code.when(top.ne(0)):
        still = code.hold(kept.leaders & top)
        code.increase(kept.changed, both(kept.leaders.ne(0), still.eq(0)))
        code.set(kept.leaders, select(still.ne(0), still, top))


def _ahead(unit: Unit) -> Function:
    """Gives a bit for each seat that leads. Places and being out count before the hint."""
    code = unit.emitter()
    best, top = code.variable(-WIDE), code.variable(0)
    with code.count(1, unit.players + 1) as seat:
        score = code.call(greedy.score(unit), seat)
        with code.when(score >= best):
            code.set(top, select(score > best, 0, top) | const(1) << seat)
            code.set(best, score)
    code.return_(select(top.eq(2 ** (unit.players + 1) - 2), 0, top))
    return code.function()
