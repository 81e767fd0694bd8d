"""Says what the signs on a board mean, and what is on one tile."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from rulelang.cli.drawing.faces import TileFace, piece_face, seen_face, sign_of
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.naming import kind_called, spoken_face
from rulelang.cli.table.scene import LegendEntry
from rulelang.cli.table.signs import Signs, label
from rulelang.interpreter.runtime.components import Figure
from rulelang.interpreter.runtime.position import HIDDEN, Piece, Position, Tile
from rulelang.model import types
from rulelang.model.parts import Per
from rulelang.model.ruleset import Ruleset

_MOST_LEADS = 12


def legend(
    ruleset: Ruleset, plan: BoardPlan, position: Position, faces: Mapping[str, TileFace]
) -> tuple[LegendEntry, ...]:
    """Only what is in sight, so that it stays short."""
    return (
        *_pieces(ruleset, plan, position, faces),
        *_tiles(ruleset, plan, faces),
        *_items(ruleset, plan, position),
        *_figures(ruleset, faces),
        *(LegendEntry("area", _named(ruleset, area), area) for area in plan.areas),
        *[LegendEntry("last-move", say("last-move"))] * bool(faces),
    )


def description(
    signs: Signs, name: str, tile: Tile, areas: Sequence[str], figures: Sequence[Figure]
) -> Phrase:
    """`areas` are those that the tile lies in, and `figures` those that stand on it."""
    ruleset, grid = signs.ruleset, signs.ruleset.grid
    stack = Counter(piece_words(signs, piece) for piece in reversed(tile.pieces))
    alike = [say("times", thing=one, count=n) if n > 1 else one for one, n in stack.items()]
    parts = [say("stack", pieces=alike)] if alike else []
    if tile.kind:
        parts.append(_owned(ruleset, tile.kind, tile.owner))
    elif tile.owner:
        parts.append(_named(ruleset, tile.owner))
    seen = {name: value for name, value in tile.variables.items() if value is not HIDDEN}
    parts += [*signs.variables(seen), *signs.figures(figures)]
    parts += [_named(ruleset, area) for area in areas]
    if grid.shape == "links" and (near := grid.neighbours[grid.numbers[name] - 1]):
        parts.append(say("linked-to", tiles=[grid.names[n - 1] for n in near]))
    return say("tile-holds" if parts else "tile-empty", tile=name, parts=parts)


def _named(ruleset: Ruleset, name: str) -> Phrase:
    return label(ruleset.called(name))


def _owned(ruleset: Ruleset, kind: str, owner: str | None) -> Phrase:
    if not owner:
        return _named(ruleset, kind)
    return say("of-colour", owner=ruleset.called(owner), kind=ruleset.called(kind))


def piece_words(signs: Signs, piece: Piece) -> Phrase:
    ruleset = signs.ruleset
    thing = spoken_face(ruleset, piece) or label(kind_called(ruleset, piece.kind))
    if piece.owner:
        thing = say("of-colour", owner=ruleset.called(piece.owner), kind=thing)
    notes: list[Argument] = [*seen_face(ruleset, signs.symbols, piece).texts]
    notes += [*signs.variables(piece.variables), *[say("face-down")] * piece.face_down]
    return say("thing-with-notes", thing=thing, notes=notes) if notes else thing


def _pieces(
    ruleset: Ruleset, plan: BoardPlan, position: Position, faces: Mapping[str, TileFace]
) -> Iterator[LegendEntry]:
    owners: dict[str, dict[str | None, None]] = defaultdict(dict)
    for piece in position.pieces:
        if piece.tile and not (piece.is_hidden or piece.face):
            owners[piece.kind][piece.owner] = None
    for kind, seen in owners.items():
        pieces = tuple(piece_face(ruleset, plan.symbols, kind, owner) for owner in seen)
        yield LegendEntry("pieces", _named(ruleset, kind), pieces=pieces)
    lying = (piece for face in faces.values() for piece in face.stack)
    if backs := {piece.owner: evolve(piece, count=1) for piece in lying if piece.is_back}:
        yield LegendEntry("pieces", say("face-down"), pieces=tuple(backs.values()))
    mixed = (f.stack for f in faces.values() if len({piece.owner for piece in f.stack}) > 1)
    if stack := next(mixed, None):
        yield LegendEntry("stack", say("stacked"), pieces=stack)


def _tiles(
    ruleset: Ruleset, plan: BoardPlan, faces: Mapping[str, TileFace]
) -> Iterator[LegendEntry]:
    for kind, glyph in plan.symbols.tiles.items():
        alike = {name: face for name, face in faces.items() if face.kind == kind}
        if any(face.glyph == glyph for face in alike.values()):
            leads = [f"{name}→{to}" for name, face in alike.items() for to in face.leads]
            fit = 0 < len(leads) <= _MOST_LEADS
            name = _named(ruleset, kind)
            words = say("kind-leads", kind=name, leads=leads) if fit else name
            yield LegendEntry("tile", words, kind, glyph)
    owners = {face.owner for face in faces.values()}
    if owner := next((colour for colour in plan.symbols.owners if colour in owners), None):
        yield LegendEntry("owner", say("own-tile", owner=ruleset.called(owner)), owner)


def _figures(ruleset: Ruleset, faces: Mapping[str, TileFace]) -> Iterator[LegendEntry]:
    """A truth shows its label, which explains itself, or the sign that this begins with."""
    on_tiles = [show for show in ruleset.shows if show.per is Per.TILE]
    truths = {sign_of(s.label) or s.label: s.label for s in on_tiles if s.value.type == types.TRUTH}
    seen = dict.fromkeys(figure for face in faces.values() for figure in face.figures)
    for sign, words in truths.items():
        if sign in seen and sign != words:
            yield LegendEntry("item", label(words[2:]), glyph=sign)
    shows = [show for show in on_tiles if show.value.type != types.TRUTH]
    if shows and (example := next((figure for figure in seen if figure not in truths), None)):
        names = say("row-with-commas", values=[show.label for show in shows])
        is_number = shows[0].value.type.innermost == types.NUMBER
        yield LegendEntry("item", names, glyph="#" if is_number else example)


def _items(ruleset: Ruleset, plan: BoardPlan, position: Position) -> Iterator[LegendEntry]:
    """Those that lie on tiles go by the tiles' kind, as in `▲★ gem`."""
    glyphs = plan.symbols.items
    shown = (var for name, var in ruleset.vars.items() if not ruleset.look(name).quiet)
    holding = [var.name for var in shown if var.type == types.ITEM and var.is_single]
    lying: dict[str | None, set[str]] = defaultdict(set)
    for tile in position.tiles.values():
        for item in glyphs.keys() & {tile.variables.get(name) for name in holding}:
            lying[tile.kind].add(item)
    for kind, items in lying.items():
        signs = "".join(glyph for item, glyph in glyphs.items() if item in items)
        yield LegendEntry("tile", _named(ruleset, kind) if kind else say("item"), kind or "", signs)
    for item, glyph in glyphs.items():
        held = any(hand[item] for hand in position.items.values())
        if held and not any(item in items for items in lying.values()):
            yield LegendEntry("item", _named(ruleset, item), item, glyph)
