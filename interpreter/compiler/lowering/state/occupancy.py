"""Keeps the bit sets of `Slots.occupancy` true to the stacks. optimising/sets reads them."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.bits import WORD
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import ANY, Expr, Memory, const
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.pauses import operands_of
from rulelang.interpreter.compiler.ir.statements import Call, Statement, walk
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import RESERVE, Slots
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE, Field, Part
from rulelang.model.ruleset import Move, Overshoot, Ruleset

_FIELDS = (OWNER_OF_PIECE, KIND_OF_PIECE)
_MOST_TILES, _MOST_PIECES, _MOST_KINDS = 6 * WORD, 16 * WORD, 32


def is_worth_keeping(context: Context, pieces: int) -> bool:
    """Where moves go by dice or along tracks, the sets would cost more than they save."""
    ruleset, switches = context.ruleset, context.switches
    moves = [move for move in ruleset.moves.values() if move.lands]
    return (
        switches.bit_sets
        and not (switches.instrumented or ruleset.secrets or ruleset.piles)
        and bool(ruleset.grid.compass and moves)
        and context.tiles <= _MOST_TILES
        and 0 < pieces <= _MOST_PIECES
        and len(ruleset.piece_kinds) <= _MOST_KINDS
        and all(is_regular(ruleset, move) for move in moves)
    )


def is_regular(ruleset: Ruleset, move: Move) -> bool:
    """Whether it puts down a piece, leaps, or goes straight for steps that no die decides."""
    if move.movers or move.subsets or not move.kinds or ruleset.carries(move.name):
        return False
    if move.to:
        return True
    is_straight = move.has_heading and not move.straight_if and move.overshoot is Overshoot.BLOCK
    is_rolled = any(Part.DICE in dependencies(steps).reads for steps in move.steps)
    return is_straight and not (is_rolled or move.from_reserve)


def words_for(members: int) -> int:
    return -(-members // WORD)


def packed(flags: Sequence[bool]) -> list[int]:
    """The words of the set of members, from 1, whose flags are set."""
    return split(sum(1 << n for n, flag in enumerate(flags) if flag), words_for(len(flags)))


def split(members: int, words: int) -> list[int]:
    return [bits.signed(members >> WORD * n) for n in range(words)]


def toggle(code: Builder, sets: Region, words: int, which: Expr, member: Expr, by: Expr) -> None:
    """If `by` is 1, puts a member in one of the sets of a region, or takes it out."""
    place = member - 1
    word = sets[which * words + (place >> 6 if words > 1 else 0)]
    code.set(word, bits.xor(word, bits.up(by, place & (WORD - 1) if words > 1 else place)))


@contextmanager
def changing_top(scope: Scope, place: Expr, fields: Sequence[Field] = _FIELDS) -> Iterator[None]:
    """Surrounds code that may change which piece is on top there."""
    kept, code = scope.slots.occupancy, scope.code
    if kept is None or place.hi < 1:
        yield
        return
    tile = code.hold(place).narrowed(1, scope.context.tiles)

    def turn_for(top: Expr) -> None:
        for field in fields:
            which = const(0) if top.is_const else scope.field(field, top)
            toggle(code, kept.tiles[field], kept.words, which, tile, const(1))

    def turn_bits() -> None:
        """The branch is easy to foresee, and spares the next move a wait for the addresses."""
        with code.when(tile.within(place.range) > 0):
            top = code.hold(scope.slots.top[tile])
            piece = top.narrowed(1, top.hi)
            code.if_else(top.eq(0), lambda: turn_for(const(0)), lambda: turn_for(piece))

    turn_bits()
    yield
    turn_bits()


def changing_field(scope: Scope, field: Field, subject: Expr) -> AbstractContextManager[None]:
    if field not in _FIELDS or not scope.slots.occupancy:
        return nullcontext()
    return changing_top(scope, scope.slots.place[subject], [field])


def may_read_sets(slots: Slots, statements: Sequence[Statement]) -> bool:
    """Whether they name a set of tiles, or call anything."""
    if slots.occupancy is None:
        return False
    within = list(walk(tuple(statements)))
    spans = [region.span for region in slots.occupancy.tiles.values()]
    pending = [operand for statement in within for operand in operands_of(statement)]
    while pending:
        expr = pending.pop()
        if expr.op == "load" and expr.number == Memory.STATE:
            at = expr.args[0]
            # An address of which nothing is known is that of a link in a stack.
            if at.range != ANY and any(at.lo < s.stop and s.start <= at.hi for s in spans):
                return True
        pending += expr.args
    return any(isinstance(statement, Call) for statement in within)


def count_relocation(scope: Scope, piece: Expr, origin: Expr, place: Expr) -> None:
    if kept := scope.slots.occupancy:
        scope.code.increase(kept.standing, (place > 0) - (origin > 0))
        if kept.reserve:
            crosses = origin.eq(RESERVE).ne(place.eq(RESERVE))
            toggle(scope.code, kept.reserve, kept.reserve.size, const(0), piece, crosses)
