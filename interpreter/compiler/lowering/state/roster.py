"""Works out which pieces are in the box, what is printed on them, and where they begin."""

from collections import Counter
from collections.abc import Sequence

from rulelang import limits
from rulelang.diagnostics import counted, error
from rulelang.interpreter.compiler.lowering.state.slots import RESERVE, Print, Roster
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model.parts import KIND_OF_PIECE
from rulelang.model.ruleset import Kind


def count_of(context: Context, kind: Kind) -> int | None:
    count: int | None = context.constant(kind.count) if kind.count else None
    if count is not None and count < 0:
        raise error("out-of-range", f"There cannot be fewer than 0 of `{kind.name}`.", kind.span)
    return count


def roster(context: Context) -> Roster:
    """Pieces that the map gives to a colour that nobody plays are left in the box."""
    ruleset = context.ruleset
    standing = [
        (owner, kind, tile)
        for tile, marks in enumerate(next(iter(ruleset.layouts.values()), ()), 1)
        for owner, kind, _ in marks.pieces
        if owner <= context.players
    ]
    on_map = Counter((owner, kind) for owner, kind, _ in standing)
    pieces, looks = list(standing), {Print(0): 0}
    rows: dict[int, list[int]] = {}
    for number, kind in enumerate(ruleset.piece_kinds, 1):
        if kind.faces:
            rows[number] = [looks.setdefault(row, len(looks)) for row in _rows(context, number)]
        else:
            looks[Print(number)] = len(looks)
        count = len(rows[number]) if kind.faces else count_of(context, kind)
        for owner in range(1, context.players + 1) if kind.each else [0]:
            owners = [owner] if kind.each else range(context.players + 1)
            placed = sum(on_map[whose, number] for whose in owners)
            spare = 0 if count is None else count - placed
            if spare < 0:
                message = f"The board needs {placed} of `{kind.name}`, and there are only {count}."
                raise error("bad-board", message, kind.span)
            _check_size(kind, len(pieces) + spare)
            pieces += [(owner, number, _home(context, kind, owner))] * spare
    for number in rows if context.effects.assigned(KIND_OF_PIECE) else ():
        looks[Print(number)] = len(looks)
    printed = _printed(context, pieces, rows, looks)
    order = sorted(range(len(pieces)), key=lambda n: pieces[n][:2])
    numbers = {n: number for number, n in enumerate(order, 1)}
    owners_, kinds, tiles = zip((0, 0, 0), *(pieces[n] for n in order), strict=True)
    piled = (piece for piece, place in enumerate(tiles) if place > context.tiles)
    return Roster(
        owners_,
        kinds,
        tiles,
        (0, *(printed[n] for n in order)),
        (*(numbers[n] for n in range(len(standing))), *piled),
        tuple(looks),
    )


def _printed(
    context: Context,
    pieces: Sequence[tuple[int, int, int]],
    rows: dict[int, list[int]],
    looks: dict[Print, int],
) -> list[int]:
    """The look of each piece. Those of the map take the first rows, in the order of their tiles."""
    kinds, found = context.ruleset.piece_kinds, []
    plain = {printed.kind: look for printed, look in looks.items() if not printed.faces}
    taken: Counter[tuple[int, int]] = Counter()
    for owner, kind, _ in pieces:
        if kind not in rows:
            found.append(plain[kind])
            continue
        pack = (owner if kinds[kind - 1].each else 0, kind)
        if taken[pack] == len(rows[kind]):
            name = kinds[kind - 1].name
            message = f"The board needs more of `{name}` than the {taken[pack]} that there are."
            raise error("bad-board", message, kinds[kind - 1].span)
        found.append(rows[kind][taken[pack]])
        taken[pack] += 1
    return found


def _rows(context: Context, number: int) -> list[Print]:
    """One for each copy."""
    kind = context.ruleset.piece_kinds[number - 1]
    names = [name for name, _ in kind.faces]
    columns = [context.constant(column) for _, column in kind.faces]
    if not columns[0]:
        message = f"These lists are empty, so that there is no `{kind.name}`."
        raise error("out-of-range", message, kind.span)
    copies = count_of(context, kind) or 0
    _check_size(kind, copies * len(columns[0]))
    rows = (
        Print(number, tuple(zip(names, row, strict=True))) for row in zip(*columns, strict=True)
    )
    return [row for row in rows for _ in range(copies)]


def _home(context: Context, kind: Kind, owner: int) -> int:
    places = context.ruleset.pile_places.items() if kind.faces else ()
    return next((number for number, place in places if place.owner in (0, owner)), RESERVE)


def _check_size(kind: Kind, pieces: int) -> None:
    if pieces > limits.PIECES:
        message = f"A game can have at most {counted(limits.PIECES, 'piece')}."
        raise error("too-large", message, kind.span)
