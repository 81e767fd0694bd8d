"""Turns a function that waits for actions into one that returns, and is later called again.

The rules of a game are lowered as one long function, with a `Pause` wherever it needs a roll or
a decision. This pass makes each pause save what is still needed into the *frame*, the last part
of the state, and return. The next call finds its way back: while the register `seeking` holds
the number of a pause, every statement that does not contain that pause is skipped, and every
condition around it is taken as it was.

Only live registers are saved, and the frame is wiped as it is read. So two games that wait at
the same place for the same reasons have equal frames, however they came there.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from weakref import WeakKeyDictionary

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    ANY,
    Expr,
    Memory,
    both,
    const,
    either,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.statements import (
    Block,
    Body,
    Call,
    Copy,
    Fail,
    For,
    Function,
    If,
    Leave,
    Loop,
    Note,
    Pause,
    Return,
    Set,
    Statement,
    bodies,
    walk,
)

Live = frozenset[Expr]
PAUSED = 3
"""What a function returns as it waits, unless it is the outermost."""
MARKED = -(2**40)
"""Functions that never wait together share slots. With this added, the number of a pause is like
nothing else that a frame can hold."""


@frozen
class Frame:
    """What is saved at one pause."""

    registers: Mapping[Expr, int]
    """The slot of each."""
    buffers: Mapping[int, int]
    """The first slot of each, by its start in working memory."""
    live: Live
    """Those of the watched slots that may be read before they are next written."""
    end: int
    is_waiting: Expr
    """Whether a state waits here, or in what is called here."""


def resumable(
    code: Builder,
    body: Body,
    waiting: Expr,
    start: int,
    watched: Iterable[Expr],
    place: Expr,
    *,
    is_called: bool,
) -> dict[int, Frame]:
    """Adds `body` to `code`, resuming at the pause whose number is in the slot `place`.

    The slot `waiting` gets that of the innermost pause. Where no callee waits, the two can be one.
    Frames begin at slot `start`. Register 0 is the action, which each call brings anew.
    """
    splitter = _Splitter(code, waiting, place, start, PAUSED * is_called)
    body = splitter.uncounted(body)
    liveness = _Liveness(frozenset(watched), is_called)
    liveness.before(body, frozenset())
    splitter.live = liveness.at_pauses
    code.add(*splitter.guarded(body))
    return splitter.frames


class _Liveness:
    def __init__(self, watched: Live, is_called: bool) -> None:
        self.at_pauses: dict[int, Live] = {}
        self._watched = watched
        self._after_return = watched if is_called else frozenset()
        self._after_blocks: dict[int, Live] = {}
        self._heads: dict[Statement, Live] = {}
        self._reads: dict[Statement, Live] = {}
        self._read_within = cache(self._watched_by)

    def before(self, body: Body, live: Live) -> Live:
        for statement in reversed(body):
            live = self._through(statement, live) | self._read_by(statement)
        return live

    def _through(self, statement: Statement, live: Live) -> Live:
        match statement:
            case Set(target) | Call(target):
                return live - {target}
            case If(_, body, otherwise):
                return self.before(body, live) | self.before(otherwise, live)
            case Note(_, body):
                return self.before(body, live) | live
            case Block(label, body):
                self._after_blocks[label] = live
                return self.before(body, live)
            case Leave(label):
                return self._after_blocks[label]
            case Return():
                return self._after_return
            case Fail():
                return frozenset()
            case For(counter, _, _, body):
                return self._around(statement, body, live) - {counter}
            case Loop(body):
                return self._around(statement, body, frozenset())
            case Pause(number, needs):
                live = frozenset(x for x in live if x.op != "register" or x.number)
                self.at_pauses[number] = live | self._read_within(needs)
                return self.at_pauses[number]
        return live

    def _around(self, loop: Statement, body: Body, after: Live) -> Live:
        """Starting from what an earlier visit found keeps nested loops from multiplying."""
        head = after | self._heads.get(loop, frozenset())
        own = {loop.counter} if isinstance(loop, For) else set()
        while not (found := self.before(body, head) - own) <= head:
            head |= found
        self._heads[loop] = head
        return head

    def _read_by(self, statement: Statement) -> Live:
        if statement not in self._reads:
            found = set()
            pending = operands_of(statement)
            while pending:
                expr = pending.pop()
                if expr.op == "register" or (expr.op == "load" and expr in self._watched):
                    found.add(expr)
                pending += expr.args
            called = self._read_within((statement.function,)) if isinstance(statement, Call) else ()
            self._reads[statement] = frozenset([*found, *called])
        return self._reads[statement]

    def _watched_by(self, functions: tuple[Function, ...]) -> Live:
        reads = map(_slots_read, functions if self._watched else ())
        return frozenset[Expr]().union(*map(self._watched.intersection, reads))


_read_slots: WeakKeyDictionary[Function, Live] = WeakKeyDictionary()


def _slots_read(function: Function) -> Live:
    """Those of the state that it or a callee names outright."""
    if (known := _read_slots.get(function)) is None:
        statements = list(walk(function.body))
        callees = {s.function for s in statements if isinstance(s, Call)}
        found: set[Expr] = set().union(*map(_slots_read, callees))
        pending = [operand for statement in statements for operand in operands_of(statement)]
        while pending:
            expr = pending.pop()
            if expr.op == "load" and expr.number == Memory.STATE and expr.args[0].is_const:
                found.add(expr)
            else:
                pending += expr.args
        known = _read_slots[function] = frozenset(found)
    return known


def operands_of(statement: Statement) -> list[Expr]:
    match statement:
        case Set(target, value):
            return [*target.args, value]
        case Copy(target, source, count):
            return [*target.args, *source.args, count]
        case If(value) | Return(value) | Fail(_, value):
            return [value]
        case For(_, start, stop):
            return [start, stop]
        case Call(_, _, args):
            return list(args)
    return []


class _Splitter:
    def __init__(self, code: Builder, waiting: Expr, place: Expr, start: int, gives: int) -> None:
        self.frames: dict[int, Frame] = {}
        self.live: dict[int, Live] = {}
        self._code = code
        self._waiting = waiting
        self._start = start
        self._place = place
        self._gives = const(gives)
        self._offset = MARKED * (place != waiting)
        self._seeking = code.variable(
            select(place.eq(0), 0, place - self._offset) if self._offset else place
        )
        self._last: dict[Statement, int] = {}

    def last_pause(self, body: Body) -> int:
        """Pauses are numbered from 1 in the order written. 0 if there is none."""
        for statement in body:
            if statement not in self._last:
                own = statement.number if isinstance(statement, Pause) else 0
                self._last[statement] = max([own, *map(self.last_pause, bodies(statement))])
        return max((self._last[statement] for statement in body), default=0)

    def uncounted(self, body: Body) -> Body:
        """A `For` cannot be entered in the middle, so one with a pause becomes a `Loop`."""
        code = self._code
        with code.capture() as written:
            for statement in body:
                match statement if self.last_pause((statement,)) else None:
                    case For(counter, start, stop, inner):
                        code.set(counter, start)
                        end = stop if stop.is_const else code.variable(stop)
                        with code.loop() as done:
                            code.leave(done, counter.within(self._seeking.range) >= end)
                            code.add(*self.uncounted(inner))
                            code.increase(counter.within(self._seeking.range))
                    case If(condition, inner, otherwise):
                        code.add(If(condition, self.uncounted(inner), self.uncounted(otherwise)))
                    case Loop(inner):
                        code.add(Loop(self.uncounted(inner)))
                    case Block(label, inner):
                        code.add(Block(label, self.uncounted(inner)))
                    case _:
                        code.add(statement)
        return tuple(written)

    def guarded(self, body: Body) -> Body:
        last = self.last_pause(body)
        written: list[Statement] = []
        passed = 0
        for pause, group in groupby(body, lambda statement: self.last_pause((statement,))):
            statements = tuple(group)
            if not pause:
                # After the last pause of a body, the search is over.
                skipped = passed < last
                written += [If(self._seeking.eq(0), statements)] if skipped else statements
            else:
                inner = self._entered(statements[0])
                written += [If(self._seeking <= pause, inner)] if pause < last else inner
                passed = pause
        return tuple(written)

    def _entered(self, statement: Statement) -> Body:
        seeking = self._seeking
        match statement:
            case If(condition, body, otherwise):
                inside = both(seeking.ne(0), seeking <= self.last_pause(body))
                taken = either(inside, both(seeking.eq(0), condition))
                return (If(taken, self.guarded(body), self.guarded(otherwise)),)
            case Loop(body):
                return (Loop(self.guarded(body)),)
            case Block(label, body):
                return (Block(label, self.guarded(body)),)
        assert isinstance(statement, Pause)
        return self._pause(statement)

    def _pause(self, pause: Pause) -> Body:
        live = self.live[pause.number]
        saved = sorted((x for x in live if x.op == "register"), key=lambda x: x.number)
        registers = {register: self._start + n for n, register in enumerate(saved)}
        buffers, end = {}, self._start + len(saved)
        # Each was found at a later use, where a condition may have narrowed its range.
        save: list[Statement] = [Set(_state(slot), x.within(ANY)) for x, slot in registers.items()]
        restore: list[Statement] = [Set(x, _state(slot)) for x, slot in registers.items()]
        for start, size in pause.buffers:
            buffers[start] = end
            save.append(Copy(_state(end), load(Memory.WORK, start), const(size)))
            restore.append(Copy(load(Memory.WORK, start), _state(end), const(size)))
            end += size
        mark = pause.number + self._offset
        is_waiting = self._place.eq(mark)
        self.frames[pause.number] = Frame(registers, buffers, live - set(saved), end, is_waiting)
        with self._code.capture() as wipe, self._code.count(self._start, end) as slot:
            self._code.set(load(Memory.STATE, slot), 0)
        if self._place != self._waiting:
            save.append(Set(self._place, const(mark)))
            wipe.append(Set(self._place, const(0)))
        if not pause.around_call:
            save.append(Set(self._waiting, const(pause.number)))
        save.append(Return(self._gives))
        return (If(self._seeking.eq(0), tuple(save)), *restore, *wipe, Set(self._seeking, const(0)))


def _state(slot: int) -> Expr:
    return load(Memory.STATE, slot)
