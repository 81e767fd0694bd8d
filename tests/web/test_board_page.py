"""The board under a mouse, a finger and the keys."""

from pathlib import Path

import pytest
from browsing import LAPTOP, PHONE

CIRCUS = str(Path(__file__).with_name("circus.rules"))
PEOPLE = {"seats": ("human", "human"), "seed": 1}
# Notes how each animation of a flying thing goes, and ends it at once.
WATCH_FLIGHTS = """() => {
  window.flights = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    if (!this.matches(".board-flier")) return animate.call(this, frames, options);
    flights.push({ text: this.textContent, stops: frames.map((frame) => frame.transform) });
    return animate.call(this, frames, 0);
  };
}"""


@pytest.fixture
def circus(server, visit):
    def open_(**settings):
        return visit(server(CIRCUS, **PEOPLE).address, **settings).ready("[data-open]")

    return open_


def tile(visitor, name):
    return visitor.page.locator(f"[data-tile='{name}']")


def middle(visitor, name):
    box = tile(visitor, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def width(visitor, name):
    return tile(visitor, name).bounding_box()["width"]


def words(visitor, name):
    return tile(visitor.ready(), name).get_attribute("aria-label")


def press(visitor, label):
    visitor.page.locator("[data-button]", has_text=label).click()
    visitor.ready()


def test_a_mouse_drags_a_piece_and_sees_what_is_closed_or_dearer(circus):
    visitor = circus(**LAPTOP)
    page = visitor.page
    visitor.click("[data-tile=a2]")
    assert page.locator("#reply").inner_text()
    sign = page.locator(".is-refused").bounding_box()
    assert sign["y"] + sign["height"] / 2 == pytest.approx(middle(visitor, "a2")[1], abs=2)

    press(visitor, "find")
    assert page.locator(".is-refused").count() == 0
    assert page.locator(".price-figure").all_text_contents() == ["+1"] * 3
    assert words(visitor, "a4") == "a4: floor, costs more +1, can be picked"

    tile(visitor, "a1").drag_to(tile(visitor, "c3"), steps=3)
    assert words(visitor, "c3") == "c3: red clown, floor, picked"
    assert page.locator(".board-flier").count() == 0

    tile(visitor, "j6").hover()
    page.locator(".board-tip", has_text="j6: blue clown").wait_for()


def test_the_keys_alone_go_over_hexes_and_play(server, visit):
    visitor = visit(server("hex", **PEOPLE).address, **LAPTOP).ready("[data-open]")
    page = visitor.page

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
            visitor.ready()
        return page.evaluate("document.activeElement.dataset.tile")

    assert page.locator("#board [tabindex='0']").count() == 1
    page.locator("#board [tabindex='0']").focus()
    assert after("ArrowRight", "ArrowRight") == "c1"
    assert after("ArrowUp", "ArrowUp") == "d3"
    after("Enter")
    assert words(visitor, "d3").startswith("d3: red stone")
    assert [after(), after("ArrowDown")] == ["d4", "c3"]
    assert after("Shift+ArrowRight") == "e3"
    assert page.locator("#board [tabindex='0']").count() == 1


def test_a_finger_may_miss_only_where_nothing_else_is_near(circus):
    visitor = circus(**PHONE)

    def tap_beside(name):
        x, y = middle(visitor, name)
        visitor.page.touchscreen.tap(x + width(visitor, name) / 2 + 3, y)

    tap_beside("c3")
    assert "clown" in words(visitor, "c3")
    press(visitor, "find")
    # With a star to spend, both c5 and c6 are open.
    tap_beside("c5")
    assert visitor.ready().page.locator(".is-refused").count() == 1


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_piece_walks_over_each_tile_unless_motion_is_reduced(circus, motion):
    visitor = circus(quick=False, reduced_motion=motion, **LAPTOP)
    visitor.page.evaluate(WATCH_FLIGHTS)
    visitor.click("[data-tile=c1]")
    flights = visitor.page.evaluate("flights")
    assert visitor.page.locator(".by-walk, .by-carry").count() == 2
    if motion == "reduce":
        assert flights == []
        return
    lefts = [float(stop.removeprefix("translate(").split("px")[0]) for stop in flights[0]["stops"]]
    # It rests on a tile for several stops.
    rests = sorted({left + 100 for left in lefts if lefts.count(left) > 2})
    assert rests == pytest.approx([middle(visitor, name)[0] for name in ("b1", "c1")], abs=1)


def test_on_a_phone_the_sea_that_is_asked_about_is_the_large_one(server, visit):
    visitor = visit(server("battleship", seats=("human", "random")).address, **PHONE)
    visitor.ready("[data-tile][data-open]")
    assert visitor.page.locator(".board-heading").all_text_contents() == ["Red · you", "Blue"]
    assert width(visitor, "a1") > 1.5 * width(visitor, "l1")
    visitor.page.touchscreen.tap(*middle(visitor, "p5"))
    assert width(visitor, "l1") > 1.5 * width(visitor, "a1")
    assert visitor.ready().page.locator(".is-refused").count() == 0


def test_a_finger_first_zooms_a_board_that_is_too_fine_for_it(server, visit, home):
    rows = "\n".join(["        | " + ". " * 30] * 30)
    (home / "field.rules").write_text(
        'game "Field"\nplayers 2\npiece stone: 2 each\n'
        f"board squares:\n    map:\n{rows}\n"
        "move place:\n    piece stone from reserve\n    to tiles\n"
        'rule turns "Put a stone.":\n    on turn: play place\n'
    )
    visitor = visit(server("field.rules", **PEOPLE).address, **PHONE).ready("[data-open]")
    visitor.page.touchscreen.tap(*middle(visitor, "m9"))
    assert width(visitor, "m9") > 40
    assert "stone" not in words(visitor, "m9")
    visitor.page.touchscreen.tap(*middle(visitor, "n9"))
    assert "red stone" in words(visitor, "n9")


def test_a_tap_on_the_only_piece_makes_the_only_move(server, visit):
    hall = server("orchard", dice="table", **PEOPLE)
    child = visit(hall.address, **PHONE).click("[data-typed=pear]").click("[data-tile=pear]")
    child.click("[data-typed=basket]").click("[data-tile=plum]").click("[data-tile=plum]")
    assert [*map(str, hall.first.table.match.actions[1:])] == ["pick pear-basket", "face=basket"]
