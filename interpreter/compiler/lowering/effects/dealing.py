"""Lowers `deal`: a chance step for each piece, whose outcomes are the different pieces of a pile.

An outcome is numbered by its label, and then by its variant. Pieces with one label are of one
variant unless their kinds or variables differ. So no number tells which copy is meant.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    Memory,
    Range,
    below,
    between,
    check,
    const,
    load,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects.runner import DEAL, Runner
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.moves.encoding import LABEL_SHIFT, WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state import labels, piles
from rulelang.interpreter.compiler.lowering.state.event_log import emit
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.stacks import relocate
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind
from rulelang.model.expressions import PileRef
from rulelang.model.parts import KIND_OF_PIECE, Per
from rulelang.model.ruleset import Facing, Pile
from rulelang.model.statements import DealStmt


@frozen
class Dealer:
    """Each function works on the pile in `Slots.dealing`, which is not empty."""

    list_outcomes: Function
    pick: Function
    """Takes a random number. The outcomes lie side by side, each as wide as its weight."""
    piece: Function
    """Takes an outcome, and gives the one of its pieces that is nearest the bottom."""


def deal(runner: Runner, scope: Scope, node: DealStmt) -> None:
    code, slots = scope.code, scope.slots
    fault = scope.fault("out-of-range", lambda n: f"this deals {n} pieces.", node.amount.span)
    amount = code.hold(check(scope.required(node.amount), 0, limits.NUMBER, fault))
    pile = code.hold(piles.off_board(scope, scope.required(node.pile), node.pile.span))
    place = code.hold(scope.required(node.tile))
    with code.block() as empty, scope.for_range(0, amount, node.span):
        code.leave(empty, slots.top[pile].eq(0))
        if runner.ends_trial(scope):
            return
        code.set(slots.dealing, pile)
        runner.pause(scope, Wait(DEAL, (), scope.rule))
        piece = code.call(dealer(scope.unit).piece, runner.action, gives=_pieces(scope.unit))
        code.set(slots.dealing, 0)
        origin = relocate(scope, piece, place, face_down=node.face_down)
        emit(scope, EventKind.DEALT, piece, origin, place)


@memoised
def dealer(unit: Unit) -> Dealer:
    return _by_runs(unit) if unit.switches.fixed_deals and _runs_will_do(unit) else _by_groups(unit)


def sources(unit: Unit) -> list[Pile]:
    """The piles that a deal may draw from."""
    named = [s.pile for s in unit.effects.statements if isinstance(s, DealStmt)]
    return [
        pile
        for pile in unit.ruleset.piles.values()
        if any(not isinstance(source, PileRef) or source.name == pile.name for source in named)
    ]


def every_outcome(unit: Unit) -> Iterator[int]:
    """All that a deal could ever have, in order and without their weights."""
    roster, copies = unit.slots.roster, Counter(labels.at_first(unit)[1:])
    if not labels.are_fixed(unit):
        alike, any_kind = Counter(roster.looks), unit.effects.assigned(KIND_OF_PIECE)
        for label in range(labels.labels(unit).size):
            look = labels.owner_and_look(unit, label)[1]
            is_open = any_kind and not roster.prints[look].faces
            copies[label] = (roster.size if is_open else alike[look]) * bool(look)
    varies = _has_variants(unit)
    for label, count in sorted(copies.items()):
        for variant in range(count if varies else min(count, 1)):
            yield (label << LABEL_SHIFT) + (variant << WEIGHT_BITS)


def _has_variants(unit: Unit) -> bool:
    return bool(_traits(unit)) and (not labels.are_fixed(unit) or _most_copies(unit) > 1)


def _pieces(unit: Unit) -> Range:
    return between(1, unit.slots.roster.size)


def _most_copies(unit: Unit) -> int:
    return max(Counter(labels.at_first(unit)).values())


def _traits(unit: Unit) -> list[Region]:
    """What can differ between pieces with one label."""
    fields = [var.field for var in unit.ruleset.vars.values() if var.per is Per.PIECE]
    fields += [KIND_OF_PIECE] if unit.ruleset.faces and unit.effects.assigned(KIND_OF_PIECE) else []
    return [stored for stored in map(unit.slots.fields.get, fields) if isinstance(stored, Region)]


def _runs_will_do(unit: Unit) -> bool:
    """Whether labels never change, and the lowest number with a label is always taken."""
    is_sorted = _most_copies(unit) == 1 or all(
        pile.facing is not Facing.UP for pile in sources(unit)
    )
    return labels.are_fixed(unit) and is_sorted and not _has_variants(unit)


def _by_runs(unit: Unit) -> Dealer:
    """With the pieces sorted by label, an outcome is a run of them. No chain is followed."""
    tables, slots, listed = unit.module.tables, unit.slots, action_list(unit)
    label_of, size = labels.at_first(unit), slots.roster.size
    copies, every_label = Counter(label_of[1:]), labels.labels(unit)
    in_order = sorted(range(1, size + 1), key=label_of.__getitem__)
    starts = tables.add(accumulate((copies[n] for n in range(every_label.size)), initial=0))

    def nth(index: Expr) -> Expr:
        return index + 1 if in_order == sorted(in_order) else tables.add(in_order)[index]

    def weight(scope: Scope, pile: Expr, start: Expr, stop: Expr) -> Expr:
        count = scope.code.variable(0, between(0, size))
        with scope.code.count(start, stop) as index:
            scope.code.increase(count, slots.place[nth(index)].eq(pile))
        return count

    listing = new_scope(unit)
    code, pile = listing.code, listing.code.hold(slots.dealing)
    code.set(listed.count, 0)
    with code.count(1, every_label.size) as label:
        count = weight(listing, pile, starts[label], starts[label + 1])
        with code.when(count > 0):
            code.set(listed.actions[listed.count], (label << LABEL_SHIFT) + count)
            code.increase(listed.count)

    picking = new_scope(unit)
    code, random = picking.code, picking.code.parameter(between(0, WIDE))
    pile = code.hold(slots.dealing)
    ahead = code.variable(below(random, weight(picking, pile, const(0), const(size))))
    with code.count(0, size) as index:
        code.set(ahead, ahead - slots.place[nth(index)].eq(pile))
        with code.when(ahead < 0):
            label = code.hold(tables.add(label_of)[nth(index)])
            count = weight(picking, pile, starts[label], starts[label + 1])
            code.return_((label << LABEL_SHIFT) + count)

    code = unit.emitter()
    label = code.hold((code.parameter() >> LABEL_SHIFT).within(every_label))
    with (
        code.count(starts[label], starts[label + 1]) as index,
        code.when(slots.place[nth(index)].eq(slots.dealing)),
    ):
        code.return_(nth(index))
    return Dealer(listing.code.function(), picking.code.function(), code.function())


def _by_groups(unit: Unit) -> Dealer:
    work, listed, size = unit.module.work, action_list(unit), unit.slots.roster.size
    outcomes, taken = work.region(size + 1), work.region(size + 1, _pieces(unit))
    group, some = _grouping(unit, outcomes, taken), between(0, size)

    listing = unit.emitter()
    listing.set(listed.count, listing.call(group, gives=some))
    listing.copy(listed.actions[0], outcomes[0], listed.count)

    picking = new_scope(unit)
    code, random = picking.code, picking.code.parameter(between(0, WIDE))
    count, total = with_budget(picking).code.call(group, gives=some), code.variable(0, some)
    with code.count(0, count) as index:
        code.increase(total, outcomes[index] & (2**WEIGHT_BITS - 1))
    ahead = code.variable(below(random, total))
    with code.count(0, count) as index:
        code.set(ahead, ahead - (outcomes[index] & (2**WEIGHT_BITS - 1)))
        with code.when(ahead < 0):
            code.return_(outcomes[index])

    code = unit.emitter()
    action = code.parameter()
    with (
        code.count(0, code.call(group, gives=some)) as index,
        code.when((outcomes[index] >> WEIGHT_BITS).eq(action >> WEIGHT_BITS)),
    ):
        code.return_(taken[index])
    return Dealer(listing.function(), picking.code.function(), code.function())


def _grouping(unit: Unit, outcomes: Region, taken: Region) -> Function:
    """Writes the outcomes in order, each with the piece that it takes, and gives how many."""
    scope, slots, work = new_scope(unit), unit.slots, unit.module.work
    code, size, span = scope.code, slots.roster.size, unit.config.beginning
    some = between(0, size)
    # The first pieces of the variants of a label are a chain, from `first` along `following`.
    first, following = work.region(labels.labels(unit).size, some), work.region(size + 1, some)
    weights, pile = work.region(size + 1, some), work.region(size + 1, _pieces(unit))
    with code.count(0, first.size) as label:
        code.set(first[label], 0)
    piece, height = code.variable(slots.top[slots.dealing], some), code.variable(0, some)
    with code.loop() as bottom:
        code.leave(bottom, piece.eq(0))
        code.set(pile[height], piece)
        code.increase(height)
        code.set(piece, slots.below[piece])
    with code.count(0, height) as index:
        piece = code.hold(pile[height - 1 - index])
        address = code.variable(labels.label(scope, piece) + first.start)
        link = load(Memory.WORK, address, some)
        with code.loop(size) as found:
            with code.when(link.eq(0)):
                code.set(link, piece)
                code.set(following[piece], 0)
                code.set(weights[piece], 0)
                code.leave(found)
            code.leave(found, _are_alike(scope, piece, code.hold(link)))
            scope.tick(span, what="telling the pieces of a pile apart")
            code.set(address, link + following.start)
        code.increase(weights[link])
    count = code.variable(0, some)
    with code.count(1, first.size) as label:
        piece, outcome = code.variable(first[label], some), code.variable(label << LABEL_SHIFT)
        with code.loop() as last:
            code.leave(last, piece.eq(0))
            code.set(outcomes[count], outcome + weights[piece])
            code.set(taken[count], piece)
            code.increase(count)
            code.increase(outcome, 2**WEIGHT_BITS)
            code.set(piece, following[piece])
    code.return_(count)
    return code.function()


def _are_alike(scope: Scope, piece: Expr, other: Expr) -> Expr:
    code, same = scope.code, scope.code.variable(1, TRUTH)
    for region in _traits(scope.unit):
        width = region.size // (scope.slots.roster.size + 1)
        with code.count(0, width) as offset:
            code.set(same, same & region[piece * width + offset].eq(region[other * width + offset]))
    return same
