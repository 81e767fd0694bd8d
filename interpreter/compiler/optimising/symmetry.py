"""Which pieces can swap numbers without any rule noticing."""

from itertools import groupby

from rulelang.analysis.symmetry import kinds_told_apart
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.state import labels
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE, Per


def onlooking(unit: Unit) -> list[Expression]:
    """What is no rule, and yet must not tell equal states apart."""
    found = (*(condition for _, condition in queries.conditions(unit)), unit.ruleset.hint)
    return list(filter(None, found)) if unit.switches.instrumented else []


@memoised
def symmetry_classes(unit: Unit) -> list[tuple[int, int, int, int]]:
    """For each piece, a key that it shares with those that it can swap numbers with."""
    roster, changing = unit.slots.roster, unit.effects.changing
    fallible, watching = state_machine(unit).fallible, onlooking(unit)
    if watching:
        queries.broken_invariant(unit), queries.hint(unit)  # Lowering shows what in them can fail.
        fallible = frozenset(unit.module.fallible)
    apart = kinds_told_apart(unit.ruleset, unit.effects, fallible, watching)
    reasons = (_reserve_tells, _are_listed, _looks_tell)
    everyone = (apart and KIND_OF_PIECE in changing) or any(tells(unit) for tells in reasons)
    return [
        (
            0 if OWNER_OF_PIECE in changing else roster.owners[piece],
            0 if KIND_OF_PIECE in changing else roster.kinds[piece],
            roster.looks[piece] if unit.ruleset.faces else 0,
            piece if everyone or roster.kinds[piece] in apart else 0,
        )
        for piece in range(1, roster.size + 1)
    ]


def _are_listed(unit: Unit) -> bool:
    """Renumbering does not reach into variables that are lists or have keys."""
    return any(
        not var.is_single and (var.per is Per.PIECE or var.type.innermost == types.PIECE)
        for var in unit.ruleset.vars.values()
    )


def _looks_tell(unit: Unit) -> bool:
    """Unless the pieces of a class are a run of numbers, their order among others can be seen."""
    if not unit.ruleset.faces:
        return False
    runs = [label for label, _ in groupby(labels.at_first(unit))]
    can_change = not unit.effects.changing.isdisjoint({KIND_OF_PIECE, OWNER_OF_PIECE})
    return can_change or len(runs) > len(set(runs))


def _reserve_tells(unit: Unit) -> bool:
    """Of the pieces in the reserve, that with the lowest number moves.

    Renumbering keeps their order within a class. That is not enough if pieces differ and can come
    back, or if a move takes from several classes whose numbers are interleaved.
    """
    changing = unit.effects.changing
    takers = [move for move in unit.ruleset.moves.values() if move.from_reserve or move.movers]
    is_interleaved = OWNER_OF_PIECE in changing and KIND_OF_PIECE not in changing
    is_mixed = len(unit.ruleset.piece_kinds) > 1 and any(len(move.kinds) != 1 for move in takers)
    return (is_interleaved and is_mixed) or bool(
        takers and _pieces_differ(unit) and unit.effects.refills_reserve
    )


def _pieces_differ(unit: Unit) -> bool:
    """Whether a position can say more of a piece than its class and its place."""
    return (
        not unit.effects.changing.isdisjoint({KIND_OF_PIECE, OWNER_OF_PIECE})
        or bool(unit.slots.down or unit.slots.shown)
        or any(
            var.per is Per.PIECE or var.type == types.PIECE for var in unit.ruleset.vars.values()
        )
        or any(state_machine(unit).saved_pieces.values())
    )
