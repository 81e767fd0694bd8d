"""Tells an event to each listener, with what that seat does not see left out."""

from collections.abc import Sequence

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Operand,
    between,
    both,
    const,
    either,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.expressions import variables
from rulelang.interpreter.compiler.lowering.expressions.multisets import cell
from rulelang.interpreter.compiler.lowering.secrets import actions, values
from rulelang.interpreter.compiler.lowering.secrets.glimpses import digits, glimpse, noticed
from rulelang.interpreter.compiler.lowering.secrets.hearing import (
    UNSEEN,
    each_listener,
    hear,
    hearing,
)
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.event_log import FAILURE, VALUE, write
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.events import EventKind, Payload
from rulelang.model.parts import OWNER_OF_PIECE, Field, Per
from rulelang.model.types import Type


def tell(scope: Scope, kind: EventKind, reason: Operand, numbers: Sequence[Operand]) -> None:
    is_about_one = kind.payload[:1] in ((Payload.FIELD,), (Payload.DIE,))
    about = const(numbers[0]).number if is_about_one else 0
    scope.code.call(_teller(scope.unit, kind, about), reason, *numbers)


def tell_element(scope: Scope, number: int, of: Type, element: Expr) -> None:
    """Of one of the values of a `say`."""
    code = scope.code
    element = code.hold(element)
    with code.when(hearing(scope.unit).listeners.eq(0)):
        write(scope, VALUE, number, element)
    with each_listener(scope) as seat:
        hear(scope, seat, VALUE, number, values.as_told(scope, of, element, seat))


def tell_failure(scope: Scope, number: int, digests: Region) -> None:
    """The elements that were told before it failed are taken back, by the `digests` from then."""
    ears = hearing(scope.unit)
    scope.code.copy(ears.digests[0], digests[0], digests.size)
    with scope.code.when(ears.listeners.eq(0)):
        write(scope, FAILURE, number)
    with each_listener(scope) as seat:
        hear(scope, seat, FAILURE, number)


def saved_digests(scope: Scope) -> Region:
    digests = hearing(scope.unit).digests
    saved = scope.work.region(digests.size)
    scope.code.copy(saved[0], digests[0], digests.size)
    return saved


@memoised
def _teller(unit: Unit, kind: EventKind, about: int) -> Function:
    """`about` is the number of the field or the die, if the event has one."""
    scope = new_scope(unit)
    code = scope.code
    reason, *numbers = (code.parameter() for _ in range(1 + len(kind.payload)))
    with code.when(hearing(unit).listeners.eq(0)):
        write(scope, kind, reason, *numbers)
    with each_listener(scope) as seat:
        _Telling(scope, seat, kind, reason).masked(about, numbers)
    return code.function()


class _Telling:
    """Of one event to one seat."""

    def __init__(self, scope: Scope, seat: Expr, kind: EventKind, reason: Expr) -> None:
        self.scope, self.code, self.seat = scope, scope.code, seat
        self.kind, self.reason = kind, reason
        self.sizes = digits(scope.unit)

    def masked(self, about: int, numbers: list[Expr]) -> None:
        match self.kind.payload:
            case (Payload.FIELD, *_):
                self._value(about, *numbers[1:])
            case (Payload.DIE, *_):
                self._die(about, *numbers[1:])
            case (Payload.PIECE, Payload.ORIGIN, _, _):
                self._swapped(numbers[0], numbers[3])
            case (Payload.PIECE, Payload.ORIGIN, _):
                self._moved(self.kind, *self._change(numbers[0]))
            case (Payload.PIECE, _, _):
                self._in_place(*numbers)
            case (_, Payload.ACTION):
                player, action = numbers
                mask = actions.told_bits(self.scope, action, player, self.seat)
                self._hear(player, action & mask, mask)
            case _:
                self._hear(*numbers)

    def _hear(self, *numbers: Operand) -> None:
        hear(self.scope, self.seat, self.kind, self.reason, *numbers)

    def _piece(self, number: Expr) -> Expr:
        return number.within(between(0, self.scope.slots.roster.size))

    def _change(self, number: Expr) -> tuple[Expr, Expr]:
        """Glimpses from before and after."""
        piece = self._piece(number)
        before = self.code.hold(noticed(self.scope, piece, self.seat))
        is_gone = self.kind is EventKind.DISCARDED
        return before, const(0) if is_gone else glimpse(self.scope, piece, self.seat)

    def _moved(self, kind: EventKind, before: Expr, after: Expr) -> None:
        sizes = self.sizes
        with self.code.when(before | after):
            piece = self.code.hold(sizes.across(before, after))
            way = sizes.place_of(before), sizes.place_of(after)
            hear(self.scope, self.seat, kind, self.reason, piece, *way)
            if kind is EventKind.DEALT:
                with self.code.when(sizes.is_seen(piece)):
                    self.code.set(hearing(self.scope.unit).masks[self.seat], actions.DEALT)

    def _swapped(self, piece: Expr, other: Expr) -> None:
        sizes, first, second = self.sizes, self._change(piece), self._change(other)

        def together() -> None:
            origin = sizes.place_of(select(first[0].ne(0), first[0], second[1]))
            tile = sizes.place_of(select(first[1].ne(0), first[1], second[0]))
            self._hear(sizes.across(*first), origin, tile, sizes.across(*second))

        def singly() -> None:
            self._moved(EventKind.PUT, *first)
            self._moved(EventKind.PUT, *second)

        known = both(*((before | after).ne(0) for before, after in (first, second)))
        self.code.if_else(known, together, singly)

    def _in_place(self, piece: Expr, _: Expr, number: Expr) -> None:
        """It is turned or revealed."""
        after = glimpse(self.scope, self._piece(piece), self.seat)
        before = after
        if self.kind is EventKind.TURNED:
            before = self.code.hold(noticed(self.scope, self._piece(piece), self.seat))
        with self.code.when(before | after):
            last = select(after.ne(0), after, before)
            self._hear(self.sizes.across(before, after), self.sizes.place_of(last), number)

    def _value(self, number: int, subject: Expr, key: Expr, value: Expr, *rest: Expr) -> None:
        scope, code, seat = self.scope, self.code, self.seat
        field = list(scope.slots.fields)[number]
        some = values.subjects(scope.unit, field)
        most = len(scope.unit.ruleset.colours) if field.per is Per.PLAYER else some.stop - 1
        subject = subject.within(between(0, most))
        if field.per is Per.PIECE and not field.is_variable:
            self._remade(number, field, subject, value)
            return
        is_told = sight.sees(values.audience(scope, field, subject), seat)
        is_seen = is_told
        if self.kind is EventKind.CHANGED:
            is_seen = sight.sees(values.keepers(scope, field, subject), seat)
        elif field.per is not Per.PIECE:
            is_told = const(1)
        with code.when(is_told):
            whose = glimpse(scope, subject, seat) if field.per is Per.PIECE else subject

            def in_full() -> None:
                of = scope.unit.ruleset.type_of(field)
                held = variables.place(scope, field, subject, key) if of.depth else value
                self._hear(number, whose, key, self._contents(of, held), *rest)

            code.if_else(is_seen, in_full, lambda: self._unseen(number, field, whose, key, rest))

    def _unseen(
        self, number: int, field: Field, whose: Expr, key: Expr, rest: Sequence[Expr]
    ) -> None:
        """A variable is revealed key by key, and that is told once."""
        layout = self.scope.slots.var_layouts.get(field)
        with self.code.when(key.eq(layout.keys.lo) if rest and layout and layout.keys else 1):
            self._hear(number, whose, UNSEEN, UNSEEN, *rest)

    def _remade(self, number: int, field: Field, piece: Expr, value: Expr) -> None:
        """Its kind or its owner has changed."""
        before, after = self._change(piece)
        known = self.code.hold(self.sizes.across(before, after))
        is_seen = self.sizes.is_seen(known)
        with self.code.when(either(is_seen, before.ne(after))):
            shown = value if field == OWNER_OF_PIECE else select(is_seen, value, UNSEEN)
            self._hear(number, select(after.ne(0), after, before), 0, shown)

    def _die(self, number: int, value: Expr, *rest: Expr) -> None:
        name, die = list(self.scope.unit.ruleset.dice.items())[number]
        handful = self.scope.slots.dice[name].handful
        self.code.if_else(
            sight.sees(values.die_audience(self.scope, name), self.seat),
            lambda: self._hear(
                number, self._contents(die.type, handful.shown if handful else value), *rest
            ),
            lambda: self._hear(number, UNSEEN, *rest) if rest else None,
        )

    def _contents(self, of: Type, held: Value) -> Expr:
        """The elements of a list are told before the event, which then has its length."""
        scope = self.scope
        if not isinstance(held, ListRef):
            is_piece = of == types.PIECE
            return values.as_told(scope, of, self._piece(held) if is_piece else held, self.seat)
        with self.code.count(0, held.length) as index:
            hear(
                scope, self.seat, VALUE, 0, values.as_told(scope, of, cell(held, index), self.seat)
            )
        return held.length
