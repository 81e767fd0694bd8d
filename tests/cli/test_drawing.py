import json
from xml.etree.ElementTree import fromstring, tostring

import pytest
from attrs import asdict

from rulelang.cli.drawing.faces import BoardFace, PieceFace, TileFace, board_face, layout_faces
from rulelang.cli.drawing.marks import Arrival, Arrow, TileMark
from rulelang.cli.drawing.placement import Placement
from rulelang.cli.drawing.plan import BoardPlan, board_plan
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.markup import tag
from rulelang.cli.drawing.symbols import Owner, Symbols
from rulelang.interpreter import Game

MARKED = """\
players 2
tile field
tile well "W"
tile chest
item coin "$"
piece pawn: 3 each
piece rock "#": 1 shared
var loot: item per tile
var toll: 0..9 per tile
var is_wet: truth per tile
var exit: tile per tile
board links:
    link @a, @b, @c, @d, @e, @f
    at @b: well, owner = red
    at @c: chest, loot = coin
    at @d: well, loot = coin, toll = 3
    at @e: is_wet = true, exit = @a
move wait
rule start "All stand on f.":
    on setup:
        for p in pieces: put p on @f
rule turns "Wait.":
    on turn: play wait
"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    path = tmp_path_factory.mktemp("drawing") / "marked.rules"
    path.write_text(MARKED, encoding="utf-8")
    game = Game.load(path, backend="python")
    return board_face(game.start(), board_plan(game).symbols).tiles


@pytest.mark.parametrize(
    ("tile", "face"),
    [
        ("a", TileFace("field", None, "", (), (), ())),
        ("b", TileFace("well", "red", "W", (), (), ())),
        ("c", TileFace("chest", None, "$", (), (), ())),
        ("d", TileFace("well", None, "$", ("3", "W"), (), ())),
        ("e", TileFace("field", None, "", ("is wet",), ("a",), ())),
    ],
)
def test_what_a_tile_shows(marked, tile, face):
    assert marked[tile] == face


def test_alike_pieces_are_shown_once_with_their_number(marked):
    assert marked["f"].stack == (
        PieceFace("rock", None, "#"),
        PieceFace("pawn", "red", "●", 3),
        PieceFace("pawn", "blue", "●", 3),
    )


@pytest.mark.parametrize("name", ["cave/small", "moles", "ur", "snakes", "pig"])
def test_all_that_is_drawn_from_can_be_sent_as_json(name):
    game = Game.load(name, backend="python")
    plan = board_plan(game)
    boards = [board_face(game.start(), plan.symbols), *layout_faces(game, plan.symbols)]
    sent = json.loads(json.dumps([asdict(value) for value in (plan, *boards)]))
    assert list(sent[0]["placement"]["spots"]) == list(game.ruleset.grid.names)
    assert all(board["tiles"].keys() == sent[0]["placement"]["spots"].keys() for board in sent[1:])


def test_a_board_is_drawn_without_a_game():
    placement = Placement({"a": (0, 0), "b": (2, 0)}, 4, 1, (("a", "b"),))
    symbols = Symbols({"red": Owner("R", "#ff0000", "#ffffff")}, {"pit": "<"}, {"pawn": "●"}, {})
    painter = BoardPainter(BoardPlan("links", placement, symbols, (), {}, ("",)))
    pawns = PieceFace("pawn", "red", "", 2)
    tiles = {
        "a": TileFace(None, None, "", (), (), (pawns,)),
        "b": TileFace("pit", None, "<", ("7",), (), ()),
    }
    marks = [Arrow("refused", ("a", "b")), TileMark("closed", "b"), Arrival("b", pawns)]
    drawn = painter.draw(BoardFace("", tiles), painter.geometry.whole, marks)
    svg = fromstring(tostring(tag("svg", drawn)))
    assert [text.text for text in svg.iter("text")] == ["< 7", "a", "b", "R", "2", "R"]
    styles = [element.get("class") for element in svg]
    assert styles[-4:] == ["arrow refused", "arrow cross", None, "ring"]
