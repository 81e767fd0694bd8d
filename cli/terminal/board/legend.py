"""Says what the signs on a board mean, and what is on one tile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rich.text import Text

from rulelang.cli.drawing.symbols import PLAIN_TILE
from rulelang.cli.table.words import said, some, spoken
from rulelang.cli.terminal.board.drawing import LAST_MOVE, Board
from rulelang.cli.terminal.board.runs import Run
from rulelang.interpreter.runtime.position import Piece, Position
from rulelang.model import types

_MOST_LEADS = 12


def legend(board: Board, position: Position) -> list[Text]:
    """Only what is in sight, so that it stays short."""
    entries = [*_pieces(board, position), *_tiles(board, position), *_items(board, position)]
    entries += [_entry([board.sample(n)], spoken(a.name)) for n, a in enumerate(board.areas)]
    if position.tiles:
        mark = Run("   ", LAST_MOVE, LAST_MOVE) if board.shaded else Run("<>", "")
        entries.append(_entry([mark], "last move"))
    return entries


def flowed(entries: Iterable[Text], width: int, gap: str = "  ") -> list[Text]:
    """Lines that break between entries, unless one is too long."""
    lines: list[Text] = []
    for entry in entries:
        if lines and lines[-1].cell_len + len(gap) + entry.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, entry)
        elif entry.cell_len > width and gap != " ":
            lines += flowed(entry.split(" "), width, " ")
        else:
            lines.append(entry)
    return lines


def described(board: Board, position: Position, name: str) -> str:
    tile, grid = position.tiles[name], board.game.ruleset.grid
    parts = [" ".join(filter(None, (tile.owner, tile.kind and spoken(tile.kind))))]
    parts += _variables(tile.variables)
    parts += [spoken(area.name) for area in board.areas if name in area.tiles]
    if grid.shape == "links" and (near := grid.neighbours[grid.numbers[name] - 1]):
        parts.append(f"linked to {some([grid.names[n - 1] for n in near])}")
    counts: dict[str, int] = defaultdict(int)
    for piece in reversed(tile.pieces):
        notes = ", ".join(_variables(piece.variables))
        counts[
            f"{piece.owner or ''} {spoken(piece.kind)}".strip() + f" ({notes})" * bool(notes)
        ] += 1
    stack = " over ".join(words + f" ×{n}" * (n > 1) for words, n in counts.items())
    return f"{name}: {', '.join(filter(None, (stack, *parts))) or 'empty'}"


def _variables(variables: Mapping[str, object]) -> list[str]:
    return [
        spoken(name) if value is True else f"{spoken(name)} {said(value)}"
        for name, value in variables.items()
        if value is not None and value is not False
    ]


def _pieces(board: Board, position: Position) -> Iterator[Text]:
    kinds: dict[str, dict[str | None, Piece]] = defaultdict(dict)
    for piece in position.pieces:
        if piece.tile:
            kinds[piece.kind].setdefault(piece.owner, piece)
    for kind, pieces in kinds.items():
        yield _entry([board.faces.token(piece) for piece in pieces.values()], spoken(kind))
    mixed = (t.pieces for t in position.tiles.values() if len({p.owner for p in t.pieces}) > 1)
    if stack := next(mixed, None):
        yield _entry(board.faces.stack(stack, 4), "stacked, top first")


def _tiles(board: Board, position: Position) -> Iterator[Text]:
    faces, ruleset = board.faces, board.game.ruleset
    leading = [name for name, var in ruleset.vars.items() if var.type == types.TILE]
    for kind, glyph in faces.symbols.tiles.items():
        tiles = {name: tile for name, tile in position.tiles.items() if tile.kind == kind}
        if glyph != PLAIN_TILE and any(faces.glyph(tile) == glyph for tile in tiles.values()):
            leads = [
                f" {name}→{tile.variables[var]}"
                for name, tile in tiles.items()
                for var in leading
                if tile.variables.get(var)
            ]
            where = "".join(leads) if len(leads) <= _MOST_LEADS else ""
            yield _entry([Run(glyph, faces.kind_colour(kind))], spoken(kind) + where)
    owners = {tile.owner for tile in position.tiles.values()}
    if owner := next((colour for colour in ruleset.colours if colour in owners), None):
        sign = faces.symbols.owners[owner]
        yield _entry([Run(sign.letter.lower(), sign.colour)], f"{owner}'s tile")


def _items(board: Board, position: Position) -> Iterator[Text]:
    """Those that lie on tiles go by the tiles' kind, as in `▲★ gem`."""
    ruleset, glyphs = board.game.ruleset, board.faces.symbols.items
    holding = [name for name, var in ruleset.vars.items() if var.type == types.ITEM]
    lying: dict[str, set[str]] = defaultdict(set)
    for tile in position.tiles.values():
        for item in filter(None, map(tile.variables.get, holding)):
            lying[tile.kind or "item"].add(item)
    for kind, items in lying.items():
        signs = "".join(glyph for item, glyph in glyphs.items() if item in items)
        yield _entry([Run(signs, board.faces.kind_colour(kind))], spoken(kind))
    for item, glyph in glyphs.items():
        held = any(hand[item] for hand in position.items.values())
        if held and not any(item in items for items in lying.values()):
            yield _entry([Run(glyph, "")], spoken(item))


def _entry(runs: Iterable[Run], words: str) -> Text:
    signs = [
        (r.text, f"bold {r.ink}" + (f" on {r.background}" if r.background else "")) for r in runs
    ]
    return Text.assemble(*signs, (f" {words}", "dim"))
