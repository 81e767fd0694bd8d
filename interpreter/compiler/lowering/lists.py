"""Lowers the expressions that give a list.

Most lists are never built. `each` writes a loop that hands the elements to whatever uses them,
so a comprehension inside `any` costs no memory and stops early. `stored` is for the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from rulelang import limits
from rulelang.checking.terms import Term
from rulelang.diagnostics import Span, error
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Range,
    between,
    both,
    check,
    const,
    greatest,
    least,
    load,
    negate,
)
from rulelang.interpreter.compiler.ir.statements import Set
from rulelang.interpreter.compiler.lowering import geometry, statics, summaries, values
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.slots import GONE, RESERVE
from rulelang.interpreter.compiler.lowering.stored import Shape, Stored, Value, fitting, in_table
from rulelang.model import types

Visit = Callable[[Value], None]

_MOST_COPIES = 8
"""A short list is unrolled, unless what uses it would be written more often than this."""


def each(scope: Scope, term: Term, visit: Visit) -> int:
    """Writes what `visit` writes for every element. Gives the most elements there can be."""
    found = statics.looked_up(scope, term)
    if isinstance(found, Stored):
        return each_stored(scope, found, term.span, visit)
    return each_directly(scope, term, visit)


def each_single(scope: Scope, term: Term, visit: Callable[[Expr], None]) -> int:
    """`each`, for a list of single values."""

    def single(element: Value) -> None:
        assert isinstance(element, Expr)
        visit(element)

    return each(scope, term, single)


def each_directly(scope: Scope, term: Term, visit: Visit) -> int:
    """`each`, without trying to make a table of the term itself."""
    match term.op:
        case "let":
            return each(*values.inside_let(scope, term), visit)
        case "for":
            return _comprehension(scope, statics.pruned(scope.program, term), visit)
        case "list" | "join" | "choose":
            return _each_of_parts(scope, term, visit)
        case "range":
            lo, hi = (scope.code.hold(values.present(scope, end)) for end in term.args)
            with scope.count(lo, hi + 1, term.span) as number:
                visit(number)
            return max(hi.hi - lo.lo + 1, 0)
        case "ray":
            return _ray(scope, term, visit)
        case "area":
            return _area(scope, term, visit)
        case "tile pieces":
            return _stack(scope, term, visit)
        case "pieces" | "reserve" | "player pieces":
            return _pieces(scope, term, visit)
        case "players" | "winners":
            with scope.count(1, scope.program.players + 1, term.span) as player:
                won = term.op == "winners"
                with scope.code.when(
                    (scope.slots.winners >> player) & 1 if won else scope.is_in(player)
                ):
                    visit(player)
            return scope.program.players
    found = _plain(scope, term)
    assert found
    return each_stored(scope, found, term.span, visit)


def each_stored(scope: Scope, items: Stored, span: Span, visit: Visit) -> int:
    code, known = scope.code, items.known
    if known is not None and _can_unroll(scope, len(known)):
        with _unrolled(scope, len(known)):
            for index in range(len(known)):
                visit(items.element(const(index)))
    elif known and isinstance(known[0], int) and _are_consecutive(known):
        with scope.count(known[0], known[-1] + 1, span) as number:
            visit(number)
    else:
        with scope.count(0, code.hold(items.length), span) as counter:
            visit(items.element(counter))
    return items.shape.most if known is None else len(known)


def stored(scope: Scope, term: Term) -> Stored:
    return at_hand(scope, term) or buffered(scope, term)


def at_hand(scope: Scope, term: Term) -> Stored | None:
    """The list, if it lies in memory already. If it does not, nothing is written."""
    return _aside_unless_found(scope, lambda: statics.looked_up(scope, term) or _plain(scope, term))


def _aside_unless_found(scope: Scope, find: Callable[[], Value | None]) -> Stored | None:
    with scope.code.aside() as needed:
        found = find()
    assert not isinstance(found, Expr)
    if found:
        scope.code.add(*needed)
    return found


def element(scope: Scope, term: Term) -> Value:
    items = stored(scope, term.args[0])
    return items.element(summaries.position(scope, items, term))


def buffered(scope: Scope, term: Term, *, wiped: bool = False) -> Stored:
    """The list in a buffer of its own. One that outlasts a pause must be wiped first."""
    code = scope.code
    elements: list[Shape | Range] = []
    # The buffer is placed once its size is known, which is after the code that fills it.
    at, room, length = code.register(), code.register(), code.variable(0)

    def message(_: int) -> str:
        return f"this list has more than {limits.LIST:,} elements, which is the limit."

    too_long = scope.fault("too-large", message, term.span)
    inner = _inner_shape(scope, term) if term.type.depth > 1 else None

    def append(value: Value) -> None:
        elements.append(value.shape if isinstance(value, Stored) else value.range)
        offset = check(length, 0, room - 1, too_long) * (inner.width if inner else 1)
        _write(scope, at + offset + 1, value, inner, term.span)
        code.increase(length)

    with code.aside() as filling:
        most = _each_in_turn(scope, term, append)
    shape = Shape(min(most, limits.LIST), inner or fitting(elements))
    if shape.width > 10 * limits.LIST:
        raise error("too-large", f"A list can hold at most {limits.LIST:,} values.", term.span)
    buffer = scope.work.region(shape.width)
    code.set(at, buffer.start)
    code.set(room, shape.most)
    if wiped:
        with scope.count(0, shape.width, term.span) as index:
            code.set(buffer[index], 0)
    code.add(*filling)
    code.set(buffer[0], length)
    return Stored(Memory.WORK, const(buffer.start), shape)


def _plain(scope: Scope, term: Term) -> Stored | None:
    """The lists that are in memory by their nature."""
    program = scope.program
    found: Value | None = None
    match term.op:
        case "local":
            found = scope.names[term.name]
        case "let":
            return at_hand(*values.inside_let(scope, term))
        case "element":
            found = scope.hold(element(scope, term))
        case "neighbours" | "track tiles":
            table = (geometry.neighbours if term.op == "neighbours" else geometry.track_tiles)(
                program
            )
            found = scope.hold(table.element(values.present(scope, term.args[0])))
        case "list" if all(arg.op == "literal" for arg in term.args):
            found = in_table(program.tables, [arg.number for arg in term.args], term.type.depth)
        case "choose":
            return _either_table(scope, term)
        case "tiles" | "seats":
            count = program.tiles if term.op == "tiles" else program.players
            found = in_table(program.tables, range(1, count + 1), 1)
        case "directions" | "orthogonals" | "diagonals":
            points = range(1, len(program.ruleset.grid.compass) + 1)
            chosen = {"orthogonals": points[::2], "diagonals": points[1::2]}.get(term.op, points)
            found = in_table(program.tables, chosen, 1)
    assert not isinstance(found, Expr)
    return found


def _either_table(scope: Scope, term: Term) -> Stored | None:
    """A choice between two tables is a choice between two addresses."""
    if term.type.depth > 1 or not all(map(scope.program.is_fixed, term.args[1:])):
        return None
    condition = scope.code.hold(values.value(scope, term.args[0]))
    with scope.code.aside() as first:
        then = at_hand(scope, term.args[1])
    with scope.code.aside() as second:
        otherwise = at_hand(scope, term.args[2])
    if not then or not otherwise or then.memory != otherwise.memory:
        return None
    shape, at = fitting([then.shape, otherwise.shape]), scope.code.register()
    assert isinstance(shape, Shape)
    scope.code.branch(condition, (*first, Set(at, then.at)), (*second, Set(at, otherwise.at)))
    return Stored(then.memory, at, shape)


def _each_of_parts(scope: Scope, term: Term, visit: Visit) -> int:
    copies = len(term.args) - (term.op == "choose")
    if copies > 1 and (found := _aside_unless_found(scope, lambda: _plain(scope, term))):
        return each_stored(scope, found, term.span, visit)
    if copies > 1 and not _can_unroll(scope, copies):
        return each_stored(scope, buffered(scope, term), term.span, visit)
    with _unrolled(scope, copies):
        return _each_in_turn(scope, term, visit)


def _each_in_turn(scope: Scope, term: Term, visit: Visit) -> int:
    """`each`, however often `visit` is then written."""
    if term.op == "list":
        for arg in term.args:
            visit(values.anything(scope, arg))
        return len(term.args)
    if term.op == "join":
        return sum(each(scope, part, visit) for part in term.args)
    if term.op != "choose":
        return each(scope, term, visit)
    condition, counts = values.value(scope, term.args[0]), [0]
    scope.code.either_way(
        condition,
        lambda: counts.append(each(scope.assuming(condition), term.args[1], visit)),
        lambda: counts.append(each(scope.assuming(condition, False), term.args[2], visit)),
    )
    return max(counts)


def _comprehension(scope: Scope, term: Term, visit: Visit) -> int:
    source, body = term.args
    counts = [0]
    with scope.code.block() as stopped:

        def run(inner: Scope, body: Term) -> None:
            if body.op not in ("filter", "until"):
                counts.append(each(inner, body, visit))
                return
            condition = scope.code.hold(test := values.value(inner, body.args[0]))
            if body.op == "until":
                scope.code.leave(stopped, negate(condition))
            if test != const(0):
                with scope.code.when(condition if body.op == "filter" else 1):
                    run(inner.assuming(test), body.args[1])

        most = each(scope, source, lambda value: run(scope.bind({term.name: value}), body))
    return most * max(counts)


def _ray(scope: Scope, term: Term, visit: Visit) -> int:
    program, code = scope.program, scope.code
    start, direction = (code.hold(values.present(scope, arg)) for arg in term.args)
    tile = code.variable(start, program.domain(types.TILE))
    most = geometry.longest_ray(program, direction)
    can_loop = direction.hi > len(program.ruleset.grid.compass)
    with code.loop(most) as ended:
        scope.tick(term.span)
        code.set(tile, geometry.step(program, tile, direction))
        code.leave(ended, negate(both(tile.ne(0), tile.ne(start) if can_loop else 1)))
        visit(tile.narrowed(1, program.tiles))
    return most


def _area(scope: Scope, term: Term, visit: Visit) -> int:
    program, code = scope.program, scope.code
    corners = [code.hold(values.present(scope, arg)) for arg in term.args]
    with scope.count(1, program.tiles + 1, term.span) as tile:
        tests = []
        for axis in (0, 1):
            here, a, b = (geometry.coordinate(program, axis, t) for t in (tile, *corners))
            tests += [least(a, b) <= here, here <= greatest(a, b)]
        with code.when(both(*tests)):
            visit(tile)
    return program.tiles


def _stack(scope: Scope, term: Term, visit: Visit) -> int:
    """From the top down."""
    code, slots, most = scope.code, scope.slots, scope.program.roster.size
    piece = code.variable(slots.top[values.present(scope, term.args[0])], slots.top.holds)
    with code.loop(most) as ended:
        code.leave(ended, piece.eq(0))
        scope.tick(term.span)
        visit(piece.narrowed(1, most))
        code.set(piece, slots.below[piece])
    return most


def _pieces(scope: Scope, term: Term, visit: Visit) -> int:
    program, code = scope.program, scope.code
    owners = program.roster.owners[1:]
    start, stop, most = const(1), const(len(owners) + 1), len(owners)
    owner = code.hold(values.present(scope, term.args[0])) if term.args else None
    if owner is not None and "piece owner" not in program.changing:
        start, stop, most = owned(scope, owner)
        owner = None
    with scope.count(start, stop, term.span) as piece:
        place = scope.slots.place[piece]
        counted = place.eq(RESERVE) if term.op == "reserve" else place.ne(GONE)
        mine = 1 if owner is None else scope.field("piece owner", piece).eq(owner)
        with code.when(both(mine, counted)):
            visit(piece)
    return most


def owned(scope: Scope, owner: Expr) -> tuple[Expr, Expr, int]:
    """The first of the pieces that a player began with, the one after them, and the most."""
    program = scope.program
    counts = [program.roster.owners[1:].count(p) for p in range(len(program.ruleset.colours) + 1)]
    starts = program.tables.add(1 + sum(counts[:player]) for player in range(len(counts) + 1))
    return starts[owner], starts[owner + 1], max(counts[owner.lo : owner.hi + 1])


def _inner_shape(scope: Scope, term: Term) -> Shape:
    shapes: list[Shape | Range] = []
    with scope.code.aside():
        _each_in_turn(
            scope, term, lambda v: shapes.append(v.shape if isinstance(v, Stored) else v.range)
        )
    empty: Shape | Range = between(0, 0)
    for _ in range(term.type.depth - 1):
        empty = Shape(0, empty)
    shape = fitting(shapes or [empty])
    assert isinstance(shape, Shape)
    return shape


def _write(scope: Scope, at: Expr, value: Value, shape: Shape | Range | None, span: Span) -> None:
    if isinstance(value, Expr):
        scope.code.set(load(Memory.WORK, at), value)
        return
    assert isinstance(shape, Shape)
    at, length = scope.code.hold(at), scope.code.hold(check(value.length, 0, shape.most))
    scope.code.set(load(Memory.WORK, at), length)
    if value.shape.most:
        with scope.count(0, length, span) as index:
            _write(scope, at + index * shape.stride + 1, value.element(index), shape.element, span)


def _can_unroll(scope: Scope, copies: int) -> bool:
    return copies <= 1 or (not scope.in_advance and scope.code.copies * copies <= _MOST_COPIES)


@contextmanager
def _unrolled(scope: Scope, copies: int) -> Iterator[None]:
    before = scope.code.copies
    scope.code.copies *= max(copies, 1)
    try:
        yield
    finally:
        scope.code.copies = before


def _are_consecutive(numbers: Sequence[int]) -> bool:
    return all(b == a + 1 for a, b in pairwise(numbers))
