"""A glimpse is all that one seat sees of one piece, as a number that does not betray which it is.

It is 0 for a piece whose whereabouts the seat does not know.
"""

from typing import NamedTuple

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    between,
    both,
    const,
    greatest,
    select,
)
from rulelang.interpreter.compiler.ir.memory import ConstantTable, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.secrets.hearing import (
    each_listener,
    while_heard,
)
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.stacks import is_unordered
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE


class Glimpse(NamedTuple):
    owner: int
    kind: int
    """0 if only its back is seen."""
    look: int
    """The first that has the same faces."""
    is_down: int
    place: int
    covered: int
    """How many pieces that the seat knows of lie on it."""


@frozen
class Digits:
    """What one of each part of a glimpse counts for. An owner counts for 1."""

    kind: int
    look: int
    known: int
    """Added to each that is not 0. All below it says what the piece is, and all above where."""
    is_down: int
    place: int
    covered: int

    def read(self, glimpse: int) -> Glimpse:
        return Glimpse(
            glimpse % self.kind,
            glimpse % self.look // self.kind,
            glimpse % self.known // self.look,
            glimpse % self.place // self.is_down,
            glimpse % self.covered // self.place,
            glimpse // self.covered,
        )

    def is_seen(self, glimpse: Expr) -> Expr:
        return glimpse % self.known >= self.kind

    def place_of(self, glimpse: Expr) -> Expr:
        return glimpse % self.covered // self.place

    def across(self, before: Expr, after: Expr) -> Expr:
        """Of a piece that has changed: the most that was seen of it, where it is now."""
        what = greatest(before % self.known, after % self.known)
        where = after % self.covered // self.is_down * self.is_down
        return before // self.covered * self.covered + where + self.known + what


@memoised
def digits(unit: Unit) -> Digits:
    ruleset = unit.ruleset
    kind = len(ruleset.colours) + 1
    look = kind * (len(ruleset.piece_kinds) + 1)
    known = look * len(unit.slots.roster.prints)
    return Digits(kind, look, known, 2 * known, 4 * known, 4 * known * (unit.places + 1))


def glimpse(scope: Scope, piece: Expr, seat: Expr) -> Expr:
    return scope.code.call(_glimpse(scope.unit), piece, seat, gives=between(0, WIDE))


def mention(scope: Scope, piece: Expr, seat: Expr) -> Expr:
    """Of a piece that a value holds, or of `none`. Its place would tell which back is meant."""
    code, sizes = scope.code, digits(scope.unit)
    found = code.variable(0, between(0, WIDE))
    with code.when(piece):
        seen = glimpse(scope, piece, seat)
        code.set(found, select(sizes.is_seen(seen), seen % sizes.covered, sizes.known))
    return found


def notice(scope: Scope, piece: Expr) -> None:
    """Keeps what each listener sees of a piece that is about to change."""
    with while_heard(scope), each_listener(scope) as seat:
        scope.code.set(noticed(scope, piece, seat), glimpse(scope, piece, seat))


def noticed(scope: Scope, piece: Expr, seat: Expr) -> Expr:
    return _noticed(scope.unit)[piece * (scope.unit.players + 1) + seat]


@memoised
def all_glimpses(unit: Unit) -> tuple[Function, Region]:
    """A function that takes a seat, and fills the region by piece."""
    scope, found = new_scope(unit), unit.module.work.region(unit.slots.roster.size + 1)
    seat = scope.code.parameter(between(0, unit.players))
    with scope.code.count(1, found.size) as piece:
        scope.code.set(found[piece], glimpse(scope, piece, seat))
    return scope.code.function(), found


@memoised
def _noticed(unit: Unit) -> Region:
    size = (unit.slots.roster.size + 1) * (unit.players + 1)
    return unit.module.work.region(size, between(0, WIDE))


@memoised
def _glimpse(unit: Unit) -> Function:
    scope, slots, sizes = new_scope(unit), unit.slots, digits(unit)
    code = scope.code
    piece = code.parameter(between(0, slots.roster.size))
    seat = code.parameter(between(0, unit.players))
    with code.when(sight.sees(sight.witnesses(scope, piece), seat).eq(0)):
        code.return_(0)
    place = code.hold(greatest(slots.place[piece], 0))
    found = code.variable(place * sizes.place + sizes.known)
    is_seen = code.hold(sight.sees(sight.audience(scope, piece), seat))
    with code.when(is_seen | both(place > 0, place <= unit.tiles)):
        down = slots.down[piece] if slots.down else const(0)
        code.increase(found, down * sizes.is_down + scope.field(OWNER_OF_PIECE, piece))
    with code.when(is_seen):
        kind = scope.field(KIND_OF_PIECE, piece)
        code.increase(found, _likes(unit)[piece] * sizes.look + kind * sizes.kind)
    with code.when(both(place > 0, is_unordered(unit, place).eq(0))):
        above = code.variable(slots.top[place], between(0, slots.roster.size))
        with code.loop() as reached:
            code.leave(reached, above.eq(piece))
            code.increase(found, sight.sees(sight.witnesses(scope, above), seat) * sizes.covered)
            code.set(above, slots.below[above])
    code.return_(found)
    return code.function()


def _likes(unit: Unit) -> ConstantTable:
    """By piece. What kind it was at first is not seen."""
    roster, first = unit.slots.roster, dict[object, int]({(): 0})
    looks = [first.setdefault(printed.faces, n) for n, printed in enumerate(roster.prints)]
    return unit.module.tables.add(looks[look] for look in roster.looks)
