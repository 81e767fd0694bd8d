"""What stands around the board: as it is sent, and as a browser shows it."""

import random
import re
from pathlib import Path

from browsing import PHONE
from seats import words

from rulelang.cli import web
from rulelang.cli.languages.catalogues import parts
from rulelang.cli.table.opening import Wishes, new_table
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.showing.chains import chain
from rulelang.cli.web.showing.panels import PanelPresenter

LONG_NAMES = ("Александрина-Виктори", "Wolfgang Wilhelm III", "<b>Maximilianus</b>", "W" * 20)
BIG_HAND = """extends crazy_eights
rule more after dealing "Red takes more.":
    on setup: deal 18 from stock to red.hand
"""
FAULTY = """game "Odd"
players 1
var n: 0..1
move split:
    do: n = 1 // n
move stop:
    do: win me
rule go "Split or stop.":
    on turn: play split or stop
"""


class Page:
    """What red's page is sent."""

    def __init__(self, ruleset, *actions, seed=1, dice=None, players=2):
        wishes = Wishes(
            ruleset=ruleset, seats=("human",) * players, seed=seed, dice=dice, backend="python"
        )
        self.table = new_table(wishes)
        while not self.table.waits_for_person:
            self.table.advance()
        self.view = SeatView(self.table, "red")
        self.presenter = PanelPresenter(self.view)
        self.play(*actions)

    def play(self, *actions):
        since = self.view.last_moment + 1
        for action in actions:
            self.table.play(action)
        scene = self.view.scene()
        self.parts = self.presenter.parts(scene)
        self.news = self.presenter.news(scene, self.view.passages(since))
        return self

    @property
    def spots(self):
        return {words(one["runs"]): one["spot"] for one in self.parts["question"]["buttons"]}


def test_the_script_and_the_catalogue_have_the_same_words():
    folder = Path(web.__file__).with_name("page")
    script = "".join(path.read_text(encoding="utf-8") for path in folder.glob("table/*.js"))
    worded = {key for key, source in parts("en")["page"].items() if "$" not in source}
    assert set(re.findall(r'"(page-[a-z-]+)"', script)) == worded


def test_a_player_has_a_place_for_each_item_of_their_own_and_a_count_of_the_rest():
    page = Page("cave", "pips=3", "walk f7-d8", dice="table")
    red, blue = (
        [(i["glyph"], i["count"], i["share"]) for i in p["items"]] for p in page.parts["players"]
    )
    assert blue == [(glyph, 0, 1) for glyph in "▲★♥●"]
    assert red == [*blue, ("♣", 1, 0)]


def test_a_card_is_news_with_its_text_though_its_turn_is_over():
    page = Page("cave/event_cards", "pips=3", "walk f7-e9", dice="table").play("event=cave_in")
    assert page.parts["dice"] == []
    assert [roll["text"] for roll in page.news["rolls"]] == ["Go back to your start."]


def test_a_button_lies_on_the_die_that_it_rolls_or_the_pile_that_it_draws_from():
    assert Page("pig").spots == {"roll": ("pips", ""), "hold": None}
    assert Page("crazy_eights").spots["draw"] == ("stock", "")


def test_a_hand_with_nothing_to_lay_still_tells_why():
    pages = (Page("crazy_eights", seed=seed) for seed in range(100))
    view = next(page.view for page in pages if list(page.spots) == ["draw"])
    assert "must follow the suit" in view.speaker.plain(view.why_held("red.hand", 0).sentence)
    unseen = (("blue.hand", 0), ("red.hand", 99), ("red.hand", -1), ("nowhere", 0))
    assert {view.why_held(*card).sentence.key for card in unseen} == {"cannot-be-picked"}


def test_a_stock_lies_face_down_though_all_know_what_is_in_it():
    page = Page(str(Path(__file__).parents[1] / "cli/play/games/high_low.rules"), players=1)
    stock = page.parts["piles"][0]
    assert [card["isBack"] for card in stock["cards"]] == [True] * 3
    assert len(stock["under"]) == stock["count"]


def test_cups_are_news_only_as_they_are_lifted():
    page = Page("liars_dice")
    assert not page.play("bid many=1 face=2").news["isLifted"]
    assert page.play("call").news["isLifted"]
    assert [len(cup["faces"]) for cup in page.parts["dice"] if cup["owner"]] == [5, 5]
    assert not page.play(str(page.table.state.actions()[0])).news["isLifted"]


def test_the_log_does_not_do_the_remembering():
    page = Page("memory")
    for _ in range(12):
        page.play(str(page.table.state.actions()[0]))
    assert len(page.view.scene().log) > 3 >= len(page.parts["log"]["turns"])


def test_a_die_that_names_a_tile_shows_its_picture():
    page = Page("orchard", dice="table")
    buttons = page.parts["question"]["buttons"]
    assert {words(one["runs"]): one["emblem"] for one in buttons} == dict(
        zip(["apple", "pear", "plum", "cherry", "basket", "raven"], "🍎🍐🟣🍒🧺🐦", strict=True)
    )
    assert page.play("face=pear").news["rolls"][0]["faces"][0]["sign"] == "🍐"


def test_dominoes_lie_end_to_end_with_the_open_ends_outside():
    for seed in range(2):
        page, chance = Page("dominoes", seed=seed, players=4), random.Random(seed)
        while actions := page.table.state.actions():
            page.play(str(chance.choice(actions)))
            (line,) = (pile for pile in page.parts["piles"] if pile["name"] == "line")
            halves = [
                int(half)
                for card in line["cards"]
                for half in card["label"].split(":")[:: -1 if card["isTurned"] else 1]
            ]
            assert (line["lies"], len(halves)) == ("chain", 2 * line["count"])
            assert halves[1:-1:2] == halves[2::2]
            assert {halves[0], halves[-1]} == set(page.table.state.position.variables["ends"])


def test_dominoes_make_no_chain_that_could_be_wrong():
    either_end = [("1", "2"), ("2", "3"), ("1", "3")]
    assert chain(either_end, [("3", "3")]) == ((2, True), (0, False), (1, False))
    assert chain(either_end, []) is chain([("1", "2"), ("3", "4")], []) is None


def out_of_sight(page, selector):
    """Those whose middle is off the screen, or under something else."""
    return page.locator(selector).evaluate_all(
        """(nodes) => nodes.length ? nodes.filter((node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return !node.contains(document.elementFromPoint(x + width / 2, y + height / 3));
        }).map((node) => node.ariaLabel ?? node.id) : ["there is none"]"""
    )


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def test_keys_alone_play_the_cave_and_all_is_in_sight_with_four_long_names(server, visit):
    hall = server("cave", seats=("human",) * 4, names=LONG_NAMES, seed=3)
    visitor = visit(hall.address, locale="ru", **PHONE)
    page = visitor.ready("[data-do=roll]").page
    assert page.locator(".player-name").all_text_contents() == list(LONG_NAMES)
    for width, height in ((360, 640), (640, 360), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert out_of_sight(page, ".plate, .items, .tool, [data-do=roll], #board") == []
        assert page.evaluate("document.documentElement.scrollHeight") == height
    page.keyboard.press("Space")
    visitor.ready("[data-tile][data-open]").page.keyboard.press("Enter")
    visitor.ready(".plate:nth-child(2)[aria-current]")
    assert page.evaluate("document.activeElement.dataset.do") == "roll"
    assert LONG_NAMES[0] in page.text_content("#told")
    # The key of U, in a Russian layout.
    page.dispatch_event("body", "keydown", {"key": "г", "code": "KeyU"})
    visitor.ready(".plate:nth-child(1)[aria-current]")


def test_each_of_25_cards_can_be_tapped_on_a_phone_and_a_closed_one_tells_why(server, visit, home):
    (home / "big.rules").write_text(BIG_HAND, encoding="utf-8")
    visitor = visit(server("big.rules", seats=("human", "human"), seed=3).address, **PHONE)
    page = visitor.click("[data-do=pass]").page
    assert page.locator("#hand [data-button]").count() == 25
    assert out_of_sight(page, "[data-button], .pile-place, .counters") == []
    visitor.click("#hand [data-button]:not([data-open])")
    assert "must follow the suit" in page.text_content("#reply")


def test_the_curtain_leaves_no_card_in_the_page_and_no_hasty_key_lifts_it(server, visit):
    visitor = visit(server("crazy_eights", seats=("human", "human"), seed=3).address)
    page = visitor.click("[data-do=pass]").page
    page.keyboard.press("p")
    hand = page.locator("#hand [data-button]").evaluate_all("(all) => all.map((a) => a.ariaLabel)")
    held = [card.split()[0] for card in hand]
    assert all(card in page.locator("#leaf").inner_html() for card in held)
    page.keyboard.press("Escape")
    stop_the_clock(page)
    visitor.click('[aria-label="♠4"]').ready("#curtain[open]")
    assert [card for card in held if card in page.content()] == ["♠4"]
    assert "♠4" in page.inner_text("#curtain")
    for key in ("Enter", "Escape", "Escape", "Enter", "Enter"):
        page.keyboard.press(key)
        page.clock.run_for(300)
    visitor.ready("#curtain[open] [aria-disabled]")
    page.click("#curtain [data-do=more]")
    page.click("[data-do=seats]")
    assert page.locator("[data-leave]:visible").count() == 2
    page.click("[data-key=close]")
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    visitor.ready("#hand [data-open]").page.keyboard.press("Enter")
    assert page.get_attribute("body", "data-state") == "ready"
    assert page.locator("#hand [data-button]").count() == 7


def test_a_roll_that_ends_the_turn_stays_in_sight_without_motion_too(server, visit):
    hall = server("pig", seats=("human", "human"), dice="table")
    visitor = visit(hall.address, quick=False, reduced_motion="reduce")
    page = visitor.click("#desk [data-for]").page
    stop_the_clock(page)
    page.keyboard.press("1")
    page.wait_for_selector('#desk [data-pips="1"]')
    assert page.get_attribute("body", "data-state") == "busy"
    page.clock.run_for(1000)
    assert (
        visitor.ready(".plate:nth-child(2)[aria-current]").page.locator("[data-pips]").count() == 0
    )


def test_a_rule_that_fails_is_shown_and_the_game_can_go_on_to_a_rematch(server, visit):
    Path("odd.rules").write_text(FAULTY, encoding="utf-8")
    visitor = visit(server("odd.rules", seats=("human",)).address)
    assert "odd.rules:5" in visitor.click('[data-button="0"]').page.text_content("#failure")
    visitor.click("[data-do=close]").click('[data-button="1"]')
    assert visitor.page.text_content("#outcome h2") == "Red wins!"
    visitor.click("[data-do=rematch]").ready('[data-button="1"]')
