"""Paints a board one line at a time, so that a huge board costs only what is on the screen."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from attrs import evolve, field, frozen
from rich.cells import cell_len
from rich.segment import Segment

from rulelang.cli.drawing.colours import WHITE, blend, ink_on, readable
from rulelang.cli.drawing.faces import PieceFace, TileFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.symbols import CROSSINGS
from rulelang.cli.table.scene import Passage
from rulelang.cli.terminal.board.cells import CellRow
from rulelang.cli.terminal.board.crossings import crossing
from rulelang.cli.terminal.board.points import FELT, PointScale, on_point, point_scales, taper
from rulelang.cli.terminal.board.scale import Scale, least_width, scales
from rulelang.cli.terminal.cards.card import CardMark, CardPainter
from rulelang.cli.terminal.runs import (
    DOT,
    FAINT,
    OPEN,
    PRINT,
    SHADES,
    Fitter,
    TextRun,
    against,
    clipped,
    is_card,
    width,
)

LAST_MOVE = "#65529e"
WAY = "#cbbcff"
_ARROWS = ("↖↑↗", "←·→", "↙↓↘")
DEARER = "#256490"
_NAME = "#a4a9b3"
_DARK = "#14261c"
_WOOD, _POINTS = "#5a4630", ("#a39572", "#8a4f3a")
_WIDEST_FACE = 14
_STRUCK = 0.82
_AREA_SHADES = ("#63564a", "#54485c", "#46585a")
_AREA_DOTS = (":", "'", ",")


@frozen
class Highlights:
    last: Collection[str] = ()
    open: Mapping[str, int] = field(factory=dict)
    """The tiles that can be picked, each with how much more it costs."""
    picked: Collection[str] = ()
    cursor: str | None = None
    quiet: bool = False
    """Open tiles get only a dot, where so many are open that a shade would drown the board."""
    arrow: str = ""
    """It stands on the empty tile that is picked, while a direction is being chosen."""
    way: Mapping[str, str] = field(factory=dict)
    """Each tile that the last move passed over, with the one that it went on to."""

    @classmethod
    def after(cls, passage: Passage, cursor: str | None = None) -> "Highlights":
        return cls(passage.last_move, cursor=cursor, way=dict(pairwise(passage.last_way[1:])))


class TextPainter:
    """Without `shaded`, characters stand in for all that backgrounds would show."""

    def __init__(self, plan: BoardPlan, *, shaded: bool) -> None:
        self.plan = plan
        self.shaded = shaded
        self.fitter = Fitter(plan.symbols, shaded=shaded)
        self._cards = CardPainter(plan.symbols, shaded)
        self._spots = plan.placement.spots
        self._taken = set(self._spots.values())
        self._area_of = {tile: n for n, tiles in enumerate(plan.areas.values()) for tile in tiles}
        least = least_width(plan.symbols)
        if plan.shape == "points":
            self.scales = point_scales(plan.placement, least)
        else:
            self.scales = scales(plan.placement, plan.shape, least) if self._spots else []

    def scales_for(self, tiles: Mapping[str, TileFace]) -> list[Scale]:
        """The same, led by those that have room for the whole of each face that is in sight."""
        tops = (tile.stack[-1] for tile in tiles.values() if tile.stack and tile.stack[-1].signs)
        widest = max((width([self.fitter.token(top)]) for top in tops), default=0)
        if widest + 2 <= least_width(self.plan.symbols) or self.plan.shape == "points":
            return self.scales
        least = min(widest, _WIDEST_FACE) + 2
        roomy = scales(self.plan.placement, self.plan.shape, least)
        if self.plan.placement.ranks:
            downs = (3, 2, 1) if self.plan.shape == "squares" else (1,)
            lower = (down for down in downs if down < roomy[-1].down)
            roomy += [
                evolve(roomy[-1], across=least + least % 2, down=down, is_trimmed=False)
                for down in lower
            ]
        return roomy + self.scales

    def line(
        self,
        scale: Scale,
        tiles: Mapping[str, TileFace],
        marks: Highlights,
        number: int,
        layout: str = "",
    ) -> list[Segment]:
        line = CellRow(scale.width + scale.across)
        if isinstance(scale, PointScale):
            self._points(line, scale, tiles, marks, number)
            return line.segments()
        for column, text in scale.lettering.get(number, {}).items():
            line.write(column, TextRun(text, FAINT, bold=False))
        for row in scale.rows_near(number):
            insets = [scale.inset(row, half) for half in (2 * number, 2 * number + 1)]
            if insets == [None, None]:
                continue
            for left, name in scale.rows[row]:
                ground = self._ground(name, tiles[name], layout)
                card = self._lone_card(scale, tiles[name])
                own = (
                    Highlights(marks.last, way=marks.way) if card else marks
                )  # A card bears the others itself.
                shade = _marked(ground, name, own) if self.shaded else None
                for half, inset in enumerate(insets):
                    if inset is not None:
                        line.paint(half, left + inset, left + scale.tile_width - inset, shade)
                if self._is_crossing(tiles[name]):
                    text = crossing(
                        scale, self._taken, self._spots[name], tiles[name].glyph, number
                    )
                    start, ink = (
                        len(text) - len(text.lstrip()),
                        _ink(_DARK, shade) if shade else FAINT,
                    )
                    line.write(left + start, TextRun(text.strip(), ink, bold=False))
                if card:
                    self._lay(line, scale, card, marks, name, number)
                else:
                    self._decorate(line, scale, tiles[name], marks, name, number, shade)
        return line.segments()

    def sample(self, name: str) -> TextRun:
        """How an empty tile of an area looks."""
        area = list(self.plan.areas).index(name)
        if self.shaded:
            return TextRun(f" {_AREA_DOTS[area]} ", FAINT, _AREA_SHADES[area])
        return TextRun(_AREA_DOTS[area], FAINT)

    def _is_crossing(self, tile: TileFace) -> bool:
        return tile.glyph in CROSSINGS and self.plan.shape == "squares"

    def _ground(self, name: str, tile: TileFace, layout: str) -> str:
        x, y = self._spots[name]
        pattern = x % 3 if self.plan.shape == "hexes" else (x // 2 + y) % 2
        shade = SHADES[pattern * (not self._is_crossing(tile))]
        if stated := self.plan.symbols.colours.get(layout):
            shade = blend(shade, stated, 0.3)
        if name in self._area_of:
            shade = blend(shade, _AREA_SHADES[self._area_of[name]], 0.7)
        if self.plan.sides and tile.stack and (owner := tile.stack[-1].owner):
            # The parts of a ship are joined up, however large the tiles are.
            return blend(self.plan.symbols.owners[owner].colour, PRINT, _STRUCK * bool(tile.glyph))
        return self.fitter.tint(tile.kind, tile.owner, shade)

    def _lone_card(self, scale: Scale, tile: TileFace) -> PieceFace | None:
        """All that the tile has to show, if that is nobody's card and there is room to frame it."""
        if scale.down < 3 or scale.is_named or scale.shape != "squares" or len(tile.stack) != 1:
            return None
        (card,) = tile.stack
        is_alone = is_card(card) and card.count == 1 and not (card.owner or tile.figures)
        fits = is_alone and cell_len(self._cards.words(card)) <= scale.across - 4
        return card if fits and not self.fitter.glyph(tile) else None

    def _lay(
        self, line: CellRow, scale: Scale, card: PieceFace, marks: Highlights, name: str, at: int
    ) -> None:
        x, y = self._spots[name]
        mark = CardMark(
            is_open=name in marks.open,
            is_current=name == marks.cursor,
            is_picked=name in marks.picked,
        )
        rows = self._cards.runs(card, mark, 5 if scale.down > 4 else 3, scale.across - 4)
        if 0 <= (row := at - scale.middle(y) + len(rows) // 2) < len(rows):
            line.write(scale.left(x) + 1, *rows[row])

    def _decorate(
        self,
        line: CellRow,
        scale: Scale,
        tile: TileFace,
        marks: Highlights,
        name: str,
        number: int,
        shade: str | None,
    ) -> None:
        x, row = self._spots[name]
        left, room = scale.left(x), scale.tile_width
        is_large = self.shaded and scale.down > 2 and not (scale.is_named or self.plan.sides)
        if is_large and tile.stack:
            (top,) = against(shade, [self.fitter.token(tile.stack[-1])])
            self._disc(line, scale, left, row, number, top, is_round=not is_card(tile.stack[-1]))
        if scale.is_named and number == row * scale.down:
            left, room = self._label(line, scale, tile, name, _ink(_NAME, shade))
        if number != scale.middle(row):
            return
        edges = self._edges(name, marks, has_piece=bool(tile.stack) and not is_large)
        on_card = is_large and bool(tile.stack) and is_card(tile.stack[-1])
        runs = self._content(name, tile, marks, room - 2 * on_card, scale)
        if shade and self.plan.sides and len(runs) == len(tile.stack) == 1 and tile.stack[0].owner:
            runs = [evolve(runs[0], background=None)]
        runs = against(shade, runs)
        if tile.stack and is_large:
            apart = " " * (width(runs) < room - 3)
            runs = [r if r.background else evolve(runs[0], text=apart + r.text) for r in runs]
        elif tile.stack and self.shaded:
            # Where colour is all that tells a tile's kind, a row of pieces must not hide it.
            is_needed = tile.kind in self.plan.symbols.colours and width(runs) > 1
            runs = _padded(runs, room - max(len(edges), 2 * is_needed))
        line.write(left + (room - width(runs)) // 2, *runs)
        if edges and not (scale.is_named and room < 3):
            line.frame(left, left + room - 1, edges, _edge_ink(shade))
        elif (arrow := self._arrow(name, marks)) and all(run.text != arrow for run in runs):
            # Something stands where the arrow would.
            line.frame(left, left + room - 1, f" {arrow}", _ink(WAY, shade))

    def _points(
        self,
        line: CellRow,
        scale: PointScale,
        tiles: Mapping[str, TileFace],
        marks: Highlights,
        number: int,
    ) -> None:
        if self.shaded:
            line.fill(range(scale.width), _WOOD)
            line.fill(range(scale.margin, scale.width - scale.margin), FELT)
        for x in self.plan.placement.bars():
            if self.shaded:
                line.fill(range(scale.left(x), scale.left(x + 2)), _WOOD)
            else:
                line.write(scale.left(x) + scale.across // 2, TextRun("│", FAINT))
        for name in scale.tiles_on(number):
            row, columns, tile = self._spots[name][1], scale.columns[name], tiles[name]
            depth, is_point = scale.lines(row).index(number), self.plan.placement.leaning(row)
            ground = (FELT if depth else _WOOD) if is_point else self._ground(name, tile, "")
            shade = _marked(ground, name, marks) if self.shaded else None
            line.fill(columns, shade)
            if not depth:
                runs = [TextRun(clipped(name, len(columns)), _edge_ink(shade), bold=False)]
            elif is_point:
                own = _POINTS[self.plan.placement.is_dark_point(name)]
                own = _marked(self.fitter.tint(tile.kind, tile.owner, own), name, marks)
                if self.shaded:
                    taper(line, columns, 1 - (depth - 1) / scale.down, shade := own)
                runs = on_point(self.fitter, scale, tile, depth - 1, shade)
            else:
                runs = against(shade, self._content(name, tile, marks, len(columns), scale))
            line.write(columns[0] + (len(columns) - width(runs) + 1) // 2, *runs)
            if depth == 1 and (edges := self._edges(name, marks, has_piece=False)):
                line.frame(columns[0], columns[-1], edges, _edge_ink(shade))
            elif not depth and (arrow := self._arrow(name, marks)):
                line.frame(columns[0], columns[-1], f"{arrow} ", _ink(WAY, shade))

    def _arrow(self, name: str, marks: Highlights) -> str:
        if name not in marks.way:
            return ""
        (x, y), (to_x, to_y) = self._spots[name], self._spots[marks.way[name]]
        return _ARROWS[1 + (to_y > y) - (to_y < y)][1 + (to_x > x) - (to_x < x)]

    def _label(
        self, line: CellRow, scale: Scale, tile: TileFace, name: str, ink: str
    ) -> tuple[int, int]:
        """Writes a tile's name, and gives the column and the room that are left for the rest."""
        left, room = scale.left(self._spots[name][0]), scale.tile_width
        label = clipped(name, room)
        if scale.tile_rows > 1:
            line.write(left + (room - cell_len(label)) // 2, TextRun(label, ink, bold=False))
            return left, room
        needed = width(self.fitter.stack(tile.stack, room))
        needed = needed or sum(cell_len(figure) + 1 for figure in tile.figures[:1])
        taken = max(cell_len(label), 2)
        if taken + needed > room:
            return left, room
        line.write(left + taken - cell_len(label), TextRun(label, ink, bold=False))
        return left + taken + bool(tile.figures), room - taken - bool(tile.figures)

    def _content(
        self, name: str, tile: TileFace, marks: Highlights, room: int, scale: Scale
    ) -> list[TextRun]:
        more = marks.open.get(name)
        note = f"+{more}" if more else ""
        home = self.plan.side_of(name) if self.plan.sides else None
        if home and tile.owner == home:
            tile = evolve(tile, owner=None)
        if tile.stack:
            runs, beside = self.fitter.stack(tile.stack, room, home), self.fitter.beside(tile)
            if home and len(runs) == len(beside) == 1 and width(runs + beside) < room:
                return [_struck(runs[0], beside[0], is_centred=room % 2 == 1)]
            return runs + beside if width(runs + beside) <= room - 1 else runs
        if marks.arrow and name in marks.picked:
            return [TextRun(marks.arrow, OPEN)]
        runs = self.fitter.ground(tile, room - (scale.is_named and not scale.gap))
        if note and width(runs) + len(note) <= room - 2 * (name == marks.cursor):
            return [*runs, TextRun(note, "#bfe3f5", bold=False)]
        if not runs and (arrow := self._arrow(name, marks)) and (more is None or not marks.quiet):
            return [TextRun(arrow, WAY)]
        if runs or self._is_crossing(tile) or (scale.is_named and more is None):
            return runs
        if more is not None:
            return [TextRun("•", OPEN)]
        if name in self._area_of:
            return [TextRun(_AREA_DOTS[self._area_of[name]], FAINT, bold=False)]
        is_painted = self.shaded and tile.kind in self.plan.symbols.colours
        return [] if is_painted and scale.shape == "squares" else [DOT]

    def _edges(self, name: str, marks: Highlights, *, has_piece: bool) -> str:
        if name == marks.cursor:
            return "[]"
        if name in marks.picked:
            return "{}"
        if marks.quiet and self.plan.sides and not has_piece and name in marks.open:
            return ""
        # A small piece hides most of its tile's shade.
        if name in marks.open and ((has_piece and not marks.quiet) or not self.shaded):
            return "()"
        return "<>" if name in marks.last and not self.shaded else ""

    def _disc(
        self,
        line: CellRow,
        scale: Scale,
        left: int,
        row: int,
        number: int,
        run: TextRun,
        *,
        is_round: bool,
    ) -> None:
        for half in (0, 1):
            depth = scale.down - scale.from_middle(row, 2 * number + half)
            if depth > 0:
                inset = 1 + ((depth == 1) + (scale.across > 9)) * is_round
                line.paint(half, left + inset, left + scale.across - inset, run.background)


def _struck(piece: TextRun, sign: TextRun, *, is_centred: bool) -> TextRun:
    """A piece that bears its tile's sign is darker, and stays in line with those beside it."""
    paper = piece.background and blend(piece.background, PRINT, _STRUCK)
    return TextRun(" " * is_centred + piece.text + sign.text, sign.ink, paper)


def _marked(shade: str, name: str, marks: Highlights) -> str:
    if name in marks.open and not marks.quiet:
        shade = blend(shade, DEARER if marks.open[name] else OPEN, 0.75)
    elif name in marks.last:
        shade = blend(shade, LAST_MOVE, 0.75)
    elif name in marks.way:
        shade = blend(shade, LAST_MOVE, 0.4)
    return blend(shade, WHITE, 0.18) if name in (marks.cursor, *marks.picked) else shade


def _ink(ink: str, shade: str | None) -> str:
    return readable(ink, shade) if shade else ink


def _edge_ink(shade: str | None) -> str:
    return ink_on(shade) if shade else WHITE


def _padded(runs: list[TextRun], room: int) -> list[TextRun]:
    """A piece is easier to see with some of its colour on each side."""
    last = max((n for n, run in enumerate(runs) if run.background), default=None)
    spare = room - width(runs)
    if last is None or spare < 1 or (spare == 1 and last):
        return runs
    runs = [evolve(runs[0], text=" " + runs[0].text), *runs[1:]]
    runs[last] = evolve(runs[last], text=runs[last].text + " " * (spare > 1))
    return runs
