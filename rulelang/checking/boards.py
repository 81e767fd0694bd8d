"""Checks what is on a board: its legend, maps, `at` lines and tracks."""

from rulelang import limits
from rulelang.checking.legend import NOTHING, Legend, over, too_many_pieces
from rulelang.checking.names import Names
from rulelang.diagnostics import Label
from rulelang.model.ruleset import Marks, Track
from rulelang.syntax.tree import Line
from rulelang.variants.stacking import flatten, part_key

_ONCE = {
    "key": "a key",
    "map": "a map",
    "files": "names for its files",
    "ranks": "names for its ranks",
}


def check_layouts(names: Names, legend: Legend) -> dict[str, tuple[Marks, ...]]:
    board = next(names.declared("board"), None)
    if board is None:
        return {"map": ()}
    lines = list(flatten(board.body))
    _report_doubles(names, [line for line in lines if line.verb in _ONCE])
    grid = names.grid
    layouts = {
        line.name.text if line.words else "map": legend.paint(line)
        for line in lines
        if line.verb in ("map", "layout") and grid.compass
    } or {"map": [legend.plain] * len(grid.names)}
    marked: dict[int, Marks] = {}
    placed = 0
    for line in lines:
        if line.verb == "at":
            marks, tiles = legend.entry(line), _tiles(names, line)
            placed += len(marks.pieces) * len(tiles)
            # Those of colours that nobody plays are left out later, and do not count.
            if placed > limits.PIECES * limits.PLAYERS:
                too_many_pieces(names, line.span)
                break
            for tile in tiles:
                marked[tile] = over(marked.get(tile, NOTHING), marks)
    for layout in layouts.values():
        for tile, marks in marked.items():
            layout[tile - 1] = over(layout[tile - 1], marks)
    return {name: tuple(layout) for name, layout in layouts.items()}


def check_tracks(names: Names) -> tuple[Track, ...]:
    tracks = []
    for line in names.declared("track"):
        whose = line.part("whose")
        player = whose and names.find(whose.name, "player")
        tiles: dict[int, Line] = {}
        for run in line.all("run"):
            for tile in names.run(run.words, run.span):
                if tiles.setdefault(tile, run) is not run:
                    message = f"`@{names.grid.names[tile - 1]}` is on this track twice."
                    hint = "A track passes a tile once. End it with `loop` to close it."
                    label = Label(tiles[tile].span, "first here")
                    names.report.add("bad-run", message, run.span, hint, label)
                    break
        owner = player.number if player else 0
        tracks.append(Track(line.name.text, owner, tuple(tiles), bool(line.part("loop"))))
        if len(tracks) == limits.TRACKS + 1:
            message = f"A game can have at most {limits.TRACKS} tracks."
            names.report.add("too-large", message, line.span)
    return tuple(tracks)


def _tiles(names: Names, line: Line) -> list[int]:
    return [tile for run in line.all("run") for tile in names.run(run.words, run.span)]


def _report_doubles(names: Names, lines: list[Line]) -> None:
    seen: dict[str, Line] = {}
    for line in lines:
        first = seen.setdefault(part_key(line), line)
        if first is not line:
            what = f"a key `{line.name.text}`" if line.verb == "key" else _ONCE[line.verb]
            label = Label(first.span, "first here")
            names.report.add(
                "duplicate-line", f"This board has {what} already.", line.span, "", label
            )
