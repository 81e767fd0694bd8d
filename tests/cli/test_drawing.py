import json
from pathlib import Path
from xml.etree.ElementTree import fromstring, tostring

import pytest
from attrs import asdict

from rulelang.cli.drawing.colours import contrast, ground, ink_on, readable, solid
from rulelang.cli.drawing.faces import BoardFace, PieceFace, TileFace, board_face, layout_faces
from rulelang.cli.drawing.marks import Arrival, Arrow, TileMark
from rulelang.cli.drawing.placement import Placement
from rulelang.cli.drawing.plan import BoardPlan, board_plan
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.markup import tag
from rulelang.cli.drawing.symbols import Owner, Symbols, symbols
from rulelang.interpreter import Game
from rulelang.loading import load
from rulelang.model.looks import COLOUR_NAMES
from rulelang.variants.sources import Disk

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


STYLED = """\
players 2
enum suit: clubs "♣" coloured green, top_hat called "hat"
tile light coloured beige
tile dark coloured "#102030"
piece rock coloured grey
var trump: suit per tile
var seeds quietly: 0..9 per tile
var libs quietly: 0..9 per tile = 4
var seen: truth per tile per suit
show "Seeds" tile.seeds if tile.rank == 1 else none
board squares:
    files called "one", "two", "<3"
    map:
        | . . .
        | . . .
    at @a1: seeds = 7
    at @a2: trump = clubs
    at @b2: dark, trump = top_hat
    at @c2: dark, rock
move wait
rule turns "Wait.":
    on setup: @c2.seen[top_hat] = true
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
        PieceFace("pawn", "red", "", 3),
        PieceFace("pawn", "blue", "", 3),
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


def signs_of(text):
    return symbols(load("top.rules", Disk({Path("top.rules").resolve(): text})))


@pytest.mark.parametrize(
    ("seats", "colours"),
    [
        ("blue, red", ["blue", "red"]),
        ("anna coloured blue, boris", ["blue", "red"]),
        ("anna, boris coloured red", ["blue", "red"]),
        ('anna, boris coloured "#e04040"', ["blue", "#e04040"]),
        ("anna, red, blue", ["green", "red", "blue"]),
        ("red coloured gold, anna", ["gold", "red"]),
        ('синий called "blue", red called "Anna"', ["blue", "red"]),
    ],
)
def test_a_seat_has_its_stated_colour_or_that_of_its_name_or_a_free_one(seats, colours):
    owners = signs_of(f"players 2 of {seats}").owners
    assert [owner.colour for owner in owners.values()] == [*map(solid, colours)]


def test_an_owners_letter_is_that_of_the_name_that_people_see():
    owners = signs_of('players 2 of red called "the fox", blue called "Tom"').owners
    assert [owner.letter for owner in owners.values()] == ["T", "O"]


def test_an_owners_letter_looks_like_no_other_and_not_like_a_three():
    seats = 'players 3 of red called "Cat", blue called "Синий", green called "Зелёный"'
    assert "".join(owner.letter for owner in signs_of(seats).owners.values()) == "CИЕ"


@pytest.mark.parametrize("name", COLOUR_NAMES)
def test_every_colour_can_be_written_on_and_has_a_ground_of_its_own(name):
    for colour in (solid(name), ground(name)):
        assert contrast(ink_on(colour), colour) >= 3
        assert all(contrast(readable(solid(ink), colour), colour) >= 3 for ink in COLOUR_NAMES)
    assert ground(name) not in {ground(other) for other in COLOUR_NAMES if other != name}


def test_looks_and_figures_are_drawn_and_what_is_quiet_is_not(tmp_path):
    (tmp_path / "styled.rules").write_text(STYLED, encoding="utf-8")
    game = Game.load(tmp_path / "styled.rules", backend="python")
    plan = board_plan(game)
    board, painter = board_face(game.start(), plan.symbols), BoardPainter(plan)
    svg = tag("svg", painter.draw(board, painter.geometry.whole))
    inks = {text.text: text.get("fill") for text in svg.iter("text")}
    assert list(inks) == ["7", "0", "♣", "hat", "2", "1", "one", "two", "<3", "●"]
    assert (inks["♣"], board.tiles["c2"].values) == (solid("green"), ("hat",))
    assert contrast(inks["hat"], "#102030") >= 3
    assert {rect.get("fill") for rect in svg.iter("rect")} == {ground("beige"), "#102030"}
    assert solid("grey") in {circle.get("fill") for circle in svg.iter("circle")}
