"""What a page is sent of the board."""

import json
import random
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from rulelang.cli.table import opening
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.showing.board import BoardPresenter

CIRCUS = str(Path(__file__).with_name("circus.rules"))


class Screen:
    """The board's side of a page, at a table of people."""

    def __init__(self, ruleset, seat="red", players=2):
        wishes = opening.Wishes(ruleset=ruleset, seats=("human",) * players, seed=1)
        self.table = opening.new_table(wishes)
        self.view = SeatView(self.table, seat)
        self.presenter = BoardPresenter(self.view)
        self.moment = self.view.last_moment
        self.frame()

    def frame(self):
        scene = self.view.scene()
        self.parts = json.loads(json.dumps(self.presenter.parts(scene)))
        passages, self.moment = self.view.passages(self.moment + 1), scene.moment
        self.news = json.loads(json.dumps(self.presenter.news(scene, passages)))
        return self

    def play(self, *texts):
        for text in texts:
            self.table.play(text)
        return self.frame()

    @property
    def tiles(self):
        names = [tile[0] for tile in self.parts["board"]["tiles"]]
        batches = (part for key, part in self.parts.items() if key.removeprefix("tiles").isdigit())
        return dict(zip(names, (tile for batch in batches for tile in batch), strict=True))

    @property
    def beats(self):
        return [[(m["kind"], *m["way"]) for m in beat] for beat in self.news["motions"]]


def texts(markup):
    return [text.text for text in fromstring(f"<g>{markup}</g>").iter("text")]


@pytest.mark.parametrize(
    ("action", "beats"),
    [
        ("walk a1-c1 boost=0", [[("walk", "a1", "b1", "c1")], [("carry", "c1", "h5")]]),
        ("shove", [[("push", "j6", "j1")]]),
        ("trade", [[("swap", "a1", "j6"), ("swap", "j6", "a1")]]),
        ("catch", [[("capture", "j6", "")]]),
        ("charm", [[("flip", "j6")]]),
        ("invite", [[("enter", "", "f4")]]),
        ("find", [[("gain", "", "red")]]),
        ("flood", []),
    ],
)
def test_each_thing_that_can_happen_is_sent_as_what_it_is(action, beats):
    screen = Screen(CIRCUS).play(action)
    assert screen.beats == beats
    assert screen.news["isRelaid"] == (action == "flood")


@pytest.mark.parametrize("ruleset", ["backgammon", "ludo", "reversi", "draughts", "goose/swap"])
def test_the_motions_leave_every_piece_where_the_next_drawing_has_it(ruleset):
    screen, chance, moved = Screen(ruleset, seat=None), random.Random(1), 0
    while screen.moment < 60 and not screen.table.is_finished:
        stacks = {name: tile["stack"] for name, tile in screen.tiles.items()}
        screen.play(chance.choice(screen.table.state.actions()))
        for beat in screen.news["motions"]:
            stacks |= {m["way"][0]: m["leaves"] for m in beat if m["leaves"]}
            stacks |= {m["way"][-1]: m["lands"] for m in beat if m["lands"]}
            moved += len(beat)
        assert stacks == {name: tile["stack"] for name, tile in screen.tiles.items()}
    assert moved > 5


def test_a_move_sends_only_the_batches_that_it_changed():
    screen = Screen(CIRCUS)
    before, after = screen.parts, screen.play("walk a1-a3 boost=0").parts
    changed = {key for key in after if after[key] != before[key]}
    assert changed == {"tiles0", "tiles1", "picks", "trail"}
    assert after["trail"] == [{"kind": "walk", "way": ["a1", "a2", "a3"], "colour": "#e5484d"}]


def test_a_piece_slides_along_a_ladder():
    screen = Screen("snakes").play("pips=1")
    screen.play(*screen.table.state.actions())
    assert screen.beats == [[("walk", "0", "1")], [("slide", "1", "38")]]


def test_seeds_are_shown_in_the_order_of_their_sowing():
    screen = Screen("kalah").play("sow pit=1", "sow pit=11")
    screen.play("sow pit=2").play("sow pit=12")
    assert screen.news["changes"] == ["12", "left", "1", "2", "3", "4"]


def test_a_pawn_comes_out_of_its_yard_even_to_a_start_on_which_another_stands():
    screen = Screen("ludo").play("pips=6", "enter a7", "pips=6")
    assert screen.parts["picks"]["open"] == {"a7": 0, ":red": 0}
    assert screen.view.drag("", "b7").is_refusal
    assert screen.view.drag("", "a7") is None
    assert screen.frame().beats == [[("enter", ":red", "a7")]]
    assert screen.tiles[":red"]["words"] == "red: 2 waiting off the board"


def test_cards_that_are_no_pair_stay_in_sight_until_the_next_is_turned():
    screen = Screen("memory")
    while screen.table.state.is_chance:
        screen.table.advance()
    lying = {name: t.pieces[0].face for name, t in screen.table.state.position.tiles.items()}
    other, third, *_ = (name for name in lying if lying[name] != lying["a1"])
    screen.play("flip a1").play(f"flip {other}")
    assert screen.beats == [[("flip", other)]]
    assert all(texts(screen.tiles[name]["stack"]["svg"]) for name in ("a1", other))
    screen.play(f"flip {third}")
    assert screen.beats == [[("flip", "a1"), ("flip", other), ("flip", third)]]
    assert [bool(texts(motion["svg"])) for motion in screen.news["motions"][0]] == [0, 0, 1]


def test_a_rival_is_sent_nothing_of_where_a_ship_is_hidden():
    here, there = (
        Screen("battleship", seat="blue").play(f"place {tile} way=east") for tile in ("a1", "c7")
    )
    assert (here.parts, here.news) == (there.parts, there.news)
    assert [pane["heading"] for pane in here.parts["board"]["panes"]] == ["Red", "Blue"]


def test_the_sides_of_hex_differ_in_more_than_colour():
    tiles = Screen("hex").tiles
    grounds = (fromstring(f"<g>{tiles[name]['ground']}</g>") for name in ("d1", "a4", "a1", "d4"))
    assert len({tuple(path.get("d") for path in g.iter("path")) for g in grounds}) == 4


def test_plain_discs_bear_the_picture_of_their_tile():
    tiles = Screen("orchard").tiles
    assert "🍐" in tiles["pear"]["stack"]["svg"] and "🍐" not in tiles["pear"]["ground"]


def test_a_printed_sign_has_its_words_on_a_numbered_board():
    tiles = Screen("goose").tiles
    assert ">well<" in tiles["31"]["ground"] and ">prison<" in tiles["52"]["ground"]
