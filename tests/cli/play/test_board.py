import pytest
from in_english import plain
from rich.cells import cell_len
from rich.color import ColorSystem

from rulelang.cli.drawing.colours import contrast
from rulelang.cli.drawing.placement import placement
from rulelang.cli.drawing.plan import board_plan
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.board.painting import Highlights, TextPainter
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.components import areas
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting
from rulelang.variants.sources import bundled

GAMES = [*(name for name in bundled() if name.endswith("/base")), "forest.rules", "web.rules"]


def played(name, *actions):
    match = Match(Game.load(name), 1)
    for action in actions:
        match.play(action)
    return match


def view_of(match):
    seats = tuple(Seat(player, "human") for player in match.game.players)
    return SeatView(Table(match, Setting(seats)), None, sees_all=True)


def drawn(board, scale, scene):
    lines = (board.line(scale, scene.board.tiles, Highlights(), n) for n in range(scale.height))
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("name", GAMES)
def test_at_every_scale_each_tile_has_its_own_place_and_shows_its_top_piece(name):
    match = played(name)
    while len(match.history) < 30 and not match.state.is_over and name != "web.rules":
        actions = match.state.actions()
        match.play(
            match.roll() if match.state.is_chance else actions[match.random() % len(actions)]
        )
    signs, position = symbols(match.game.ruleset), match.state.position
    scene = view_of(match).scene()
    board = TextPainter(scene.backdrop.board, shaded=True)
    assert bool(board.scales) == bool(position.tiles)
    for scale in board.scales:
        lines = drawn(board, scale, scene)
        assert max(cell_len(line.rstrip()) for line in lines) <= scale.width
        for tile_name, tile in position.tiles.items():
            x, y = scale.centre(tile_name)
            assert scale.tile_at(x, y) == tile_name
            if tile.pieces and (owner := tile.pieces[-1].owner):
                own = (
                    sign
                    for n, sign in enumerate(lines[y])
                    if scale.tile_at(cell_len(lines[y][:n]), y) == tile_name
                )
                # On its owner's side of the board, the name over that side says whose it is.
                plan, kind = scene.backdrop.board, tile.pieces[-1].kind
                is_home = plan.sides and plan.side_of(tile_name) == owner
                assert (signs.pieces[kind] if is_home else signs.owners[owner].letter) in own


@pytest.mark.parametrize("name", ["moles", "goose", "snakes", "cave"])
def test_tiles_that_touch_are_drawn_side_by_side(name):
    grid = Game.load(name).ruleset.grid
    spots = list(placement(grid).spots.values())
    for (x, y), near in zip(spots, grid.neighbours, strict=True):
        apart = {(abs(spots[n - 1][0] - x), abs(spots[n - 1][1] - y)) for n in near}
        assert apart and apart <= {(2, 0), (0, 1), (1, 1)}


def test_the_areas_are_the_constant_lists_of_tiles_that_have_a_sentence():
    ((name, tiles),) = areas(Game.load("cave")).items()
    assert (name, len(tiles)) == ("inner", 36) and "d4" in tiles
    assert areas(Game.load("moles")) == {}


def test_players_whose_names_begin_alike_get_different_letters_and_colours():
    cat, dog = symbols(Game.load("forest.rules").ruleset).owners.values()
    assert (cat.letter, dog.letter) == ("К", "У") and cat.colour != dog.colour


def test_what_is_marked_stands_out_in_256_colours():
    match = played("cave")
    scene = view_of(match).scene()
    board = TextPainter(scene.backdrop.board, shaded=True)
    scale = board.scales[-2]
    x, y = scale.centre("c7")

    def shade(marks):
        line = board.line(scale, scene.board.tiles, marks, y)
        style = [segment.style for segment in line for _ in segment.text][x]
        return style.bgcolor.downgrade(ColorSystem.EIGHT_BIT).number

    marked = [
        Highlights(),
        Highlights(last={"c7"}),
        Highlights(open={"c7": 0}),
        Highlights(open={"c7": 1}),
    ]
    assert len(set(map(shade, marked))) == 4


def test_a_pinned_piece_and_the_inner_part_can_be_seen_without_colour():
    match = played("cave/pin", "pips=2", "f7-h7", "pips=2", "g6-h7")
    scene = view_of(match).scene()
    board = TextPainter(scene.backdrop.board, shaded=False)
    rows = drawn(board, board.scales[-2], scene)
    assert rows[5].split() == ["7", "·", "·", "·", ":", ":", "R⌂", "g⌂", "BR", ":", "·", "↻", "·"]
    assert plain(scene.descriptions["h7"]).startswith("h7: blue dwarf over red dwarf")


@pytest.mark.parametrize(
    ("name", "actions", "told"),
    [
        ("reversi", ["c4"], "red puts a disc on c4. The disc on d4 becomes red's."),
        ("sokoban", ["b2"], "The box is pushed to c2."),
        ("pig", ["roll", "4", "hold"], "red's score is now 4."),
        ("pig", ["roll", "1"], "red's turn ends. A roll adds"),
        ("snakes", ["1", "1"], "to 1. Up the ladder! red's counter is carried to 38."),
        ("draughts", ["c3-d4", "f6-e5", "d4-f6"], "blue's man on e5 leaves the game."),
        ("lucky.rules", ["1", "f10 boost=2"], "to f10. red spends 2 clover cards."),
    ],
)
def test_what_happened_is_told_in_sentences(name, actions, told):
    assert told in " ".join(map(plain, view_of(played(name, *actions)).scene().log))


def test_the_log_forgets_what_was_undone():
    match = played("tictactoe", "a1", "b1")
    view = view_of(match)
    view.passages(0)
    match.rewind(1)
    match.play("c3")
    assert [plain(passage.sentences) for passage in view.passages(1)] == [
        "red puts a mark on a1.",
        "blue puts a mark on c3.",
    ]


POINTS = """\
players 2 of white, black
piece checker
board links points:
    map:
        | 5 6 -   7 8
        | - - bar - -
        | 4 3 -   2 1
    at @5: white checker, white checker
    at @bar: white checker, black checker, black checker
    at @1: black checker, black checker, black checker, black checker, black checker
"""

LINES = """\
players 2 of white, black
tile point "┼"
piece stone
board squares:
    files called "x", "y", "far right"
    ranks called "低", "2", "3"
    map:
        | . . -
        | . . .
        | . . .
    at @c1: black stone
"""

STAR = """\
players 2
tile cell
tile camp coloured red
board hexes:
    map:
        |    .
        | . . . .
        |  . . .
        | . . . .
        |    .
    at @b1: camp
"""


def at_rest(text, folder, *, shaded=False):
    (folder / "own.rules").write_text(
        text + 'move wait\nrule turns "Wait.":\n    on turn: play wait\n', encoding="utf-8"
    )
    game = Game.load(folder / "own.rules", backend="python")
    return TextPainter(board_plan(game), shaded=shaded), view_of(Match(game, 1)).scene()


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        (
            POINTS,
            [
                "   5  6  │  7  8",
                "   W  ·  │  ·  ·",
                "   W  ·  │  ·  ·",
                "   ·  ·  │  ·  ·",
                "        bar",
                "        B2W",
                "   ·  ·  │  ·  B5",
                "   ·  ·  │  ·  B",
                "   ·  ·  │  ·  B",
                "   4  3  │  2  1",
            ],
        ),
        (
            LINES,
            [
                " 3  ┌──┐",
                " 2  ├──┼──┐",
                "低  └──┴──B",
                "    x  y f…",
            ],
        ),
        (
            STAR,
            [
                "      5  ·",
                "4  ·   ·   ·   ·",
                "  3  ·   ·   ·   e",
                "2  ·   ·   ·   ·",
                "  1  a   ░   c   d",
                "           b",
            ],
        ),
    ],
    ids=["points", "lines", "star"],
)
def test_a_board_without_colour(text, picture, tmp_path):
    board, scene = at_rest(text, tmp_path)
    assert [line.rstrip() for line in drawn(board, board.scales[-1], scene)] == picture


@pytest.mark.parametrize("colour", ["white", "black", "red", '"#30343b"'])
def test_all_that_is_written_on_a_coloured_tile_can_be_read(colour, tmp_path):
    text = (
        LINES.replace('"┼"', f'"x" coloured {colour}')
        + "    at @a1: white stone, owner = black\n    at @b2: owner = white\n"
    )
    board, scene = at_rest(text, tmp_path, shaded=True)
    scale, marks = board.scales[-2], Highlights(last={"a2"}, open={"b1": 0, "b3": 1}, cursor="c2")
    lines = (board.line(scale, scene.board.tiles, marks, n) for n in range(scale.height))
    styles = [s.style for line in lines for s in line if s.text.strip() and s.style.bgcolor]
    assert len(styles) > 8
    assert min(contrast(style.color.name, style.bgcolor.name) for style in styles) >= 2.2


ONE_ROW = """\
players 2
piece man "馬"
board links points:
    map:
        | a b
    at @a: 9 red man
"""


@pytest.mark.parametrize("text", [POINTS, ONE_ROW], ids=["three rows", "one row"])
def test_any_board_of_points_keeps_to_its_size_and_each_tile_can_be_clicked(text, tmp_path):
    board, scene = at_rest(text, tmp_path, shaded=True)
    for scale in board.scales:
        assert {cell_len(line) for line in drawn(board, scale, scene)} == {scale.width}
        assert [scale.tile_at(*scale.centre(t)) for t in scene.board.tiles] == [*scene.board.tiles]
