"""Says what the signs on a board mean, and what is on one tile."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rulelang.cli.drawing.faces import TileFace, piece_face
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.table.phrases import Phrase, say, value_of
from rulelang.cli.table.scene import LegendEntry
from rulelang.interpreter.runtime.position import Piece, Position, Tile
from rulelang.model import types
from rulelang.model.ruleset import Ruleset

_MOST_LEADS = 12


def legend(
    ruleset: Ruleset, plan: BoardPlan, position: Position, faces: Mapping[str, TileFace]
) -> tuple[LegendEntry, ...]:
    """Only what is in sight, so that it stays short."""
    return (
        *_pieces(ruleset, plan, position, faces),
        *_tiles(plan, faces),
        *_items(ruleset, plan, position),
        *(LegendEntry("area", say("name", name=area), area) for area in plan.areas),
        *[LegendEntry("last-move", say("last-move"))] * bool(faces),
    )


def description(ruleset: Ruleset, name: str, tile: Tile, areas: Sequence[str]) -> Phrase:
    """`areas` are those that the tile lies in."""
    grid = ruleset.grid
    stack = Counter(map(_piece, reversed(tile.pieces)))
    alike = [say("times", thing=one, count=n) if n > 1 else one for one, n in stack.items()]
    parts = [say("stack", pieces=alike)] if alike else []
    if tile.kind:
        parts.append(_owned(tile.kind, tile.owner))
    elif tile.owner:
        parts.append(say("name", name=tile.owner))
    parts += _variables(tile.variables)
    parts += [say("name", name=area) for area in areas]
    if grid.shape == "links" and (near := grid.neighbours[grid.numbers[name] - 1]):
        parts.append(say("linked-to", tiles=[grid.names[n - 1] for n in near]))
    return say("tile-holds" if parts else "tile-empty", tile=name, parts=parts)


def _owned(kind: str, owner: str | None) -> Phrase:
    return say("of-colour", owner=owner, kind=kind) if owner else say("name", name=kind)


def _piece(piece: Piece) -> Phrase:
    thing, notes = _owned(piece.kind, piece.owner), _variables(piece.variables)
    return say("thing-with-notes", thing=thing, notes=notes) if notes else thing


def _variables(variables: Mapping[str, object]) -> list[Phrase]:
    return [
        say("name" if value is True else "named-value", name=name, value=value_of(value))
        for name, value in variables.items()
        if value is not None and value is not False
    ]


def _pieces(
    ruleset: Ruleset, plan: BoardPlan, position: Position, faces: Mapping[str, TileFace]
) -> Iterator[LegendEntry]:
    owners: dict[str, dict[str | None, None]] = defaultdict(dict)
    for piece in position.pieces:
        if piece.tile:
            owners[piece.kind][piece.owner] = None
    for kind, seen in owners.items():
        pieces = tuple(piece_face(ruleset, plan.symbols, kind, owner) for owner in seen)
        yield LegendEntry("pieces", say("name", name=kind), pieces=pieces)
    mixed = (f.stack for f in faces.values() if len({piece.owner for piece in f.stack}) > 1)
    if stack := next(mixed, None):
        yield LegendEntry("stack", say("stacked"), pieces=stack)


def _tiles(plan: BoardPlan, faces: Mapping[str, TileFace]) -> Iterator[LegendEntry]:
    for kind, glyph in plan.symbols.tiles.items():
        alike = {name: face for name, face in faces.items() if face.kind == kind}
        if any(face.glyph == glyph for face in alike.values()):
            leads = [f"{name}→{to}" for name, face in alike.items() for to in face.leads]
            fit = 0 < len(leads) <= _MOST_LEADS
            label = say("kind-leads", kind=kind, leads=leads) if fit else say("name", name=kind)
            yield LegendEntry("tile", label, kind, glyph)
    owners = {face.owner for face in faces.values()}
    if owner := next((colour for colour in plan.symbols.owners if colour in owners), None):
        yield LegendEntry("owner", say("own-tile", owner=owner), owner)


def _items(ruleset: Ruleset, plan: BoardPlan, position: Position) -> Iterator[LegendEntry]:
    """Those that lie on tiles go by the tiles' kind, as in `▲★ gem`."""
    glyphs = plan.symbols.items
    holding = [name for name, var in ruleset.vars.items() if var.type == types.ITEM]
    lying: dict[str | None, set[str]] = defaultdict(set)
    for tile in position.tiles.values():
        for item in filter(None, map(tile.variables.get, holding)):
            lying[tile.kind].add(item)
    for kind, items in lying.items():
        signs = "".join(glyph for item, glyph in glyphs.items() if item in items)
        yield LegendEntry(
            "tile", say("name", name=kind) if kind else say("item"), kind or "", signs
        )
    for item, glyph in glyphs.items():
        held = any(hand[item] for hand in position.items.values())
        if held and not any(item in items for items in lying.values()):
            yield LegendEntry("item", say("name", name=item), glyph=glyph)
