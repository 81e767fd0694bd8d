"""What `play` offers, and so what `can` and `landings` answer.

A move with `block afterwards` first lists its actions apart, and then tries each of them.
"""

from collections.abc import Iterable
from math import prod

from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Memory,
    between,
    both,
    const,
    either,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.encoding import encoding
from rulelang.interpreter.compiler.lowering.moves.legal_actions import (
    ActionList,
    LegalActions,
    action_list,
    append,
)
from rulelang.interpreter.compiler.lowering.state.event_log import mark_fired
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape
from rulelang.interpreter.compiler.lowering.state.repeats import repeats
from rulelang.interpreter.compiler.lowering.state.scope import CALL_STEPS, Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import Trigger
from rulelang.model.parts import OWNER_OF_PIECE

_CELLS_A_STEP = 20
"""Copying so many numbers of a position counts as one step."""


@frozen
class Candidates:
    """The actions of one move, on a list of their own."""

    function: Function
    """Takes the player, the piece if it is for one, and whether to go on past the first that is
    legal. Gives whether any is."""
    can_fail: bool
    found: ActionList
    blames: Region
    """For each, the rule that refuses it afterwards, or 0."""


def any_action(scope: Scope, names: tuple[str, ...], player: Expr, listing: Expr) -> Expr:
    """Whether a player has an action of these moves. If `listing`, all go on the action list."""
    if not repeats(scope.unit).calls_offer(names):
        return _any_action(scope, names, player, listing)
    function, can_fail = _any_of_many(scope.unit, names, _is_ahead(scope))
    scope.code.hazards += can_fail
    return scope.code.call(function, player, listing, gives=TRUTH)


@memoised
def _any_of_many(unit: Unit, names: tuple[str, ...], ahead: bool) -> tuple[Function, bool]:
    scope = evolve(new_scope(unit), ahead=ahead)
    code, players = scope.code, between(1, len(unit.ruleset.colours))
    code.return_(_any_action(scope, names, code.parameter(players), code.parameter(TRUTH)))
    return code.function(), bool(code.hazards)


def _any_action(scope: Scope, names: tuple[str, ...], player: Expr, listing: Expr) -> Expr:
    unit, code = scope.unit, scope.code
    found = code.variable(0, TRUTH)
    with code.when(listing):
        code.set(action_list(unit).count, 0)
    seated = player.narrowed(1, unit.players)
    with code.when(both(player <= unit.players, scope.is_in(player))):
        for move in unit.ruleset.offered(names):
            generate, can_fail = _generator(unit, move.name, _is_ahead(scope))
            code.hazards += can_fail
            with code.when(either(listing, found.eq(0))):
                code.set(found, code.call(generate, seated, listing).ne(0))
    return found


@memoised
def generators(unit: Unit, names: tuple[str, ...]) -> tuple[Function, ...]:
    return tuple(_generator(unit, move.name, False)[0] for move in unit.ruleset.offered(names))


def piece_can(scope: Scope, name: str, piece: Expr) -> Expr:
    code, found = scope.code, scope.code.variable(0, TRUTH)
    for move in scope.context.ruleset.offered((name,)):
        with code.when(found.eq(0)):
            code.set(found, _ask_for_piece(scope, move.name, piece, 0) if move.has_piece else 0)
    return found


def landings(scope: Scope, name: str, piece: Expr, span: Span) -> ListRef:
    unit, code = scope.unit, scope.code
    marks, tiles, latest = (
        scope.work.region(size) for size in (unit.places + 1, unit.places + 1, 1)
    )
    code.increase(latest[0])
    for move in unit.ruleset.offered((name,)):
        if move.lands:
            some, layout = (
                candidates(unit, move.name, _is_ahead(scope), True),
                encoding(unit, move.name),
            )
            with (
                code.when(_ask_for_piece(scope, move.name, piece, 1)),
                scope.count(0, some.found.count, span) as index,
                code.when(some.blames[index].eq(0)),
            ):
                code.set(marks[layout.unpack(some.found.actions[index])["tile"]], latest[0])
    count = code.variable(0, between(0, unit.places))
    with scope.count(1, unit.places + 1, span) as tile, code.when(marks[tile].eq(latest[0])):
        code.increase(count)
        code.set(tiles[count], tile)
    code.set(tiles[0], count)
    return ListRef(Memory.WORK, const(tiles.start), ListShape(unit.places, between(1, unit.places)))


def _ask_for_piece(scope: Scope, move: str, piece: Expr, listing: int) -> Expr:
    unit, code = scope.unit, scope.code
    some, found = candidates(unit, move, _is_ahead(scope), True), code.variable(0, TRUTH)
    owner = const(0) if unit.ruleset.moves[move].movers else scope.field(OWNER_OF_PIECE, piece)
    player = code.hold(select(owner.eq(0), scope.me, owner))
    code.hazards += some.can_fail
    with code.when(both(player <= unit.players, scope.is_in(player))):
        code.set(found, code.call(some.function, player.narrowed(1, unit.players), piece, listing))
    return found


def _is_ahead(scope: Scope) -> bool:
    """Without any `block afterwards` there is nothing to leave out, and one function serves."""
    return scope.ahead and _judges_afterwards(scope.unit)


@memoised
def _judges_afterwards(unit: Unit) -> bool:
    return any(unit.ruleset.blocks(Trigger.AFTERWARDS, move) for move in unit.ruleset.moves)


@memoised
def _generator(unit: Unit, move: str, ahead: bool) -> tuple[Function, bool]:
    """A function, and whether it can fail.

    It takes the player and whether to list, and gives 0 if no action is found, or on the list.
    """
    listed = action_list(unit)
    if ahead or not unit.ruleset.blocks(Trigger.AFTERWARDS, move):
        generator = LegalActions(unit, move, listed, ahead=ahead)
        plain_generators(unit)[function := generator.function()] = move, ahead
        return function, bool(generator.code.hazards)
    scope, some = evolve(new_scope(unit), rule=move), candidates(unit, move, False, False)
    code = scope.code
    player, listing = code.parameter(between(1, unit.players)), code.parameter(TRUTH)
    found = code.call(some.function, player, listing)
    with code.when(listing):
        with code.count(0, some.found.count) as index, code.when(some.blames[index].eq(0)):
            span = unit.ruleset.moves[move].span
            append(scope, listed, listed.count, some.found.actions[index], span)
        code.return_(listed.count)
    code.return_(found)
    return code.function(), some.can_fail


@memoised
def plain_generators(unit: Unit) -> dict[Function, tuple[str, bool]]:
    """Those that try nothing out, each with its move and its `ahead`."""
    return {}


@memoised
def _untried(
    unit: Unit, move: str, ahead: bool, one_piece: bool
) -> tuple[Function, bool, ActionList]:
    """A generator without `block afterwards`, whether it can fail, and a list of its own."""
    work, layout = unit.module.work, encoding(unit, move)
    room = min(prod(layout.fields[name].holds.size for name in layout.written), limits.ACTIONS)
    found = ActionList(work.slot(between(0, room)), work.region(room), const(0))
    generator = LegalActions(unit, move, found, ahead=ahead, one_piece=one_piece)
    return generator.function(), bool(generator.code.hazards), found


def list_untried(scope: Scope, moves: Iterable[str]) -> None:
    """Fills the action list as if there were no `block afterwards`."""
    unit, code, listed = scope.unit, scope.code, action_list(scope.unit)
    code.set(listed.count, 0)
    for move in moves:
        if not unit.ruleset.blocks(Trigger.AFTERWARDS, move):
            code.call(_generator(unit, move, False)[0], scope.me, 1)
            continue
        generate, _, found = _untried(unit, move, False, False)
        code.set(found.count, 0)
        code.call(generate, scope.me, 1)
        with code.count(0, found.count) as index:  # A later `can` may overwrite that list.
            append(scope, listed, listed.count, found.actions[index], unit.ruleset.moves[move].span)


def tried(scope: Scope, move: str, player: Expr, action: Expr) -> Expr:
    """The rule that refuses an action afterwards, or 0."""
    unit = scope.unit
    first = unit.ruleset.blocks(Trigger.AFTERWARDS, move)[0]
    steps = CALL_STEPS + len(unit.slots.initial) // _CELLS_A_STEP
    evolve(scope, rule=first.rule).tick(first.span, steps, "looking ahead")
    judge = unit.lowerer.afterwards(unit, move)[0]
    return scope.code.call(judge, player, action, gives=between(0, len(unit.config.reasons) - 1))


@memoised
def candidates(unit: Unit, move: str, ahead: bool, one_piece: bool) -> Candidates:
    scope, (generate, can_fail, found) = new_scope(unit), _untried(unit, move, ahead, one_piece)
    code = scope.code
    blames = scope.work.region(found.actions.size, between(0, len(unit.config.reasons) - 1))
    player, *rest = (code.parameter() for _ in range(generate.parameters))
    code.set(found.count, 0)
    if ahead or not unit.ruleset.blocks(Trigger.AFTERWARDS, move):
        code.return_(code.call(generate, player, *rest).ne(0))
        return Candidates(code.function(), can_fail, found, blames)
    _, judging_can_fail = unit.lowerer.afterwards(unit, move)
    code.call(generate, player, *rest[:-1], 1)
    is_any = code.variable(0, TRUTH)
    with code.block() as enough, code.count(0, found.count) as index:
        blame = tried(scope, move, player, found.actions[index])
        code.set(blames[index], blame)
        mark_fired(scope, blame)
        code.set(is_any, either(is_any, blame.eq(0)))
        code.leave(enough, both(is_any, rest[-1].eq(0)))
    code.return_(is_any)
    return Candidates(code.function(), can_fail or judging_can_fail, found, blames)
