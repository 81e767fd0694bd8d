"""Draws one legal action, each as likely as any other, without listing them all.

The actions of a move are had as sets where they can be, and else on a list. `block afterwards` is
asked only of the one that is drawn. If it refuses, that one is struck out, and another is drawn.
"""

from collections.abc import Sequence

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    below,
    between,
    binary,
    const,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects import autoplay
from rulelang.interpreter.compiler.lowering.effects.autoplay import NO_ACTION
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT, encoding
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising.sets.moves import fitting
from rulelang.interpreter.compiler.optimising.sets.trials import FUEL, Fuel, fuel_at_hand
from rulelang.interpreter.compiler.optimising.urn import Urn
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME

RANDOM = between(0, WIDE)
_MOST_SEATS = 4
"""For so many, the moves are written once for each."""


@memoised
def is_listed(unit: Unit, moves: tuple[str, ...]) -> bool:
    """Whether `draw` just takes its action from the list of all."""
    is_judged = any(unit.ruleset.blocks(Trigger.AFTERWARDS, move) for move in moves)
    is_drawn = unit.switches.drawing and autoplay.is_possible(unit)
    return not (is_drawn and (is_judged or unit.slots.occupancy))


@memoised
def auditing(unit: Unit) -> Expr:
    """While a caller sets it, every action is tried, so that one whose effects fail is met."""
    return unit.module.work.slot(TRUTH)


@memoised
def draw(unit: Unit, moves: tuple[str, ...]) -> Function:
    """Takes a player who is in the game, and a random number. Gives an action, or `NO_ACTION`."""
    scope = new_scope(unit)
    code, listed = scope.code, action_list(unit)
    player, random = code.parameter(between(1, unit.players)), code.parameter(RANDOM)
    if is_listed(unit, moves):
        with code.when(offers.any_action(scope, moves, player, const(1))):
            code.return_(listed.actions[below(random, listed.count)])
        code.return_(NO_ACTION)
    elif _goes_by_seat(unit, moves):
        for seat in range(1, unit.players + 1):
            with code.when(player.eq(seat) if seat < unit.players else 1):
                fuel = Fuel(_fuel_a_move(unit) * len(moves) // unit.players)
                _write(scope.bind({ME: const(seat)}), moves, random, fuel)
    else:
        _write(scope.bind({ME: player}), moves, random, Fuel(_fuel_a_move(unit) * len(moves)))
    return code.function()


@memoised
def _fuel_a_move(unit: Unit) -> int:
    """Each draw has its share, so that the order in which they are lowered changes nothing."""
    plays = {tuple(move.name for move in wait.moves) for wait in state_machine(unit).waits.values()}
    return FUEL // max(sum(map(len, plays)), 1)


@memoised
def any_by_sets(unit: Unit, move: str, ahead: bool, plain: Function) -> Function:
    """Stands in for a generator of a move, where that is only to say whether there is an action."""
    scope = evolve(new_scope(unit), ahead=ahead, trial=ahead)
    code = scope.code
    player, _ = code.parameter(between(1, unit.players)), code.parameter()
    seats = map(const, range(1, unit.players + 1)) if _goes_by_seat(unit, (move,)) else [player]
    for me in seats:
        with unit.module.apart(limits.CODE), code.when(1 if me is player else player.eq(me)):
            found, is_sound = fitting(scope.bind({ME: me}), (move,), fuel_at_hand(unit))
            if not found:
                return plain
            sets = [tiles for tiles, _ in found[move].sets]
            is_any = sets[0].algebra.any(*sets) if sets else 0
            with code.when(is_sound):
                code.return_(is_any)
    # Its last argument is no constant, so that fusing.py leaves this call as it is.
    code.return_(code.call(plain, player, code.variable(0, TRUTH)))
    return code.function()


def _goes_by_seat(unit: Unit, moves: Sequence[str]) -> bool:
    """Where each player's pieces go their own way, the other ways can then be left out."""
    lines = (unit.ruleset.moves[name].along for name in moves)
    differs = any(line and ME in dependencies(line).free for line in lines)
    return differs and bool(unit.slots.occupancy) and unit.players <= _MOST_SEATS


@memoised
def _from_lists(unit: Unit, moves: tuple[str, ...]) -> Function:
    scope = new_scope(unit)
    player, random = scope.code.parameter(between(1, unit.players)), scope.code.parameter(RANDOM)
    _write(scope.bind({ME: player}), moves, random, Fuel(0))
    return scope.code.function()


def _write(scope: Scope, moves: tuple[str, ...], random: Expr, fuel: Fuel) -> None:
    with scope.unit.module.apart(limits.CODE):
        _write_draw(scope, moves, random, fuel)


def _write_draw(scope: Scope, moves: tuple[str, ...], random: Expr, fuel: Fuel) -> None:
    unit, code = scope.unit, scope.code
    found, is_sound = fitting(scope, moves, fuel)
    if not is_sound.is_const:
        with code.when(is_sound.eq(0)):
            code.return_(code.call(_from_lists(unit, moves), scope.me, random))
    urn = Urn(scope, [*found.values()], [name for name in moves if name not in found])
    judged = [name for name in moves if unit.ruleset.blocks(Trigger.AFTERWARDS, name)]
    if not judged:
        with code.when(urn.size.eq(0)):
            code.return_(NO_ACTION)
        code.return_(urn.pick(below(random, urn.size)))
        return
    luck, unseen = code.variable(random, RANDOM), code.variable(auditing(unit) * urn.size)
    budget = code.hold(BUDGET)
    with code.loop(limits.ACTIONS):
        with code.when(urn.size.eq(0)):
            code.return_(NO_ACTION)
        code.increase(unseen, -1)
        with code.when(unseen.eq(-1)):  # No action counts twice.
            code.set(BUDGET, budget)
        action = urn.pick(select(unseen < 0, below(luck, urn.size), unseen))
        blame = code.variable(0)
        for name in judged:
            is_of_it = (action >> MOVE_SHIFT).eq(encoding(unit, name).number)
            with code.when(is_of_it if moves[1:] else 1):
                code.set(blame, offers.tried(scope, name, scope.me, action))
        with code.when(unseen < 0):
            with code.when(blame.eq(0)):
                code.return_(action)
            urn.strike_out()
            code.set(luck, binary("mix", luck, 0))
