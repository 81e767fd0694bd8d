"""The menu and the seats' dialog, in a browser."""

import re
from pathlib import Path

import pytest
from browsing import LAPTOP, PHONE

import rulelang.cli.web
from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.catalogues import parts

pytestmark = pytest.mark.usefixtures("short_shelf")

PAGE = Path(rulelang.cli.web.__file__).with_name("page")


def key(name):
    return f'[data-key="{name}"]'


def test_the_scripts_have_a_word_for_every_key_and_a_name_for_every_language():
    files = [*PAGE.glob("menu/*.js"), PAGE / "menu.js", PAGE / "seats.js"]
    scripts = "".join(path.read_text("utf-8") for path in files)
    asked = set(re.findall(r'"((?:menu|seats)-[a-z-]+)"', scripts))
    assert asked - set(parts("en")["menu"]) == set()
    names = re.search(r"NAMES = {(.*)}", (PAGE / "languages.js").read_text("utf-8"))[1]
    assert tuple(re.findall(r"(\w+):", names)) == LANGUAGES


def test_a_game_is_set_up_by_keyboard_and_outlasts_a_reload(server, visit):
    hall = server()
    visitor = visit(f"{hall.address}menu", **LAPTOP).ready("[data-game]")
    page = visitor.page

    def press(control, keys):
        page.focus(control)
        page.keyboard.press(keys)

    def focused():
        return page.evaluate("document.activeElement.dataset.key")

    press(key("snakes/base"), "Enter")
    visitor.ready(".chair")
    press(key("count-2"), "ArrowRight")
    visitor.ready(key("who-2-bot"))
    assert focused() == "count-3"
    page.focus(key("name-0"))
    page.keyboard.type("<b>Ann")
    press(key("rule-snakes/bounce"), "Space")
    visitor.ready()
    assert focused() == "rule-snakes/bounce"
    page.reload()
    visitor.ready(".chair")
    assert page.input_value(key("name-0")) == "<b>Ann"
    assert page.is_checked(key("rule-snakes/bounce"))
    page.keyboard.press("Escape")
    page.wait_for_selector("#shelf:not([hidden])")
    assert focused() == "snakes/base"
    page.go_forward()
    visitor.ready("#setup:not([hidden]) .chair")
    press(key("play"), "Enter")
    page.wait_for_url("**/table/*")
    table = hall.rooms[0].table
    assert table.match.game.ruleset.name == "snakes/bounce"
    assert [seat.name for seat in table.setting.seats] == ["<b>Ann", "", ""]
    page.goto(f"{hall.address}menu")
    visitor.click(key("again")).ready(".chair")
    assert page.input_value(key("name-0")) == "<b>Ann"
    page.goto(f"{hall.address}menu#cave/base")
    page.fill(key("option-dwarves"), "9")
    page.keyboard.press("Tab")
    page.wait_for_selector(f'{key("option-dwarves")}[value="4"]')
    assert focused() == "option-dwarves+"


def test_a_phone_chooses_its_language_and_is_told_of_a_conflict(server, visit):
    visitor = visit(f"{server().address}menu", **PHONE).click(key("lang-ru"))
    page = visitor.ready('[lang=ru][aria-pressed="true"]').page
    page.wait_for_selector("html[lang=ru]")
    assert page.inner_text("h1") == "Во что поиграем?"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    visitor.click(key("sokoban/base")).click(key("rule-sokoban/twins"))
    assert "Два ящика" in page.inner_text(f".closed:has({key('rule-sokoban/cellar')}) .why")
    page.click(key("rule-sokoban/cellar"), force=True)
    assert not page.is_checked(key("rule-sokoban/cellar"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_seats_are_taken_given_up_and_freed(server, visit):
    hall = server("tictactoe", seats=("human", "human"), lan=True)
    host = visit(f"{hall.address}host/{hall.host_key}", **LAPTOP).ready(".seats[open] .invitation")
    address = host.page.inner_text(".seats .address")
    phone = visit(address, **PHONE).ready(".seats[open] [data-sit=blue]")
    phone.page.fill(key("name-blue"), "<i>Boris")
    phone.click("[data-sit=blue]").ready(".seats:not([open])")
    host.ready(".seats:not([open])")
    assert hall.first.table.setting.seats[1].name == "<i>Boris"

    watcher = visit(address, **PHONE).ready(".seats[open]")
    assert watcher.page.inner_text(".seats h2") == "You are watching"
    assert watcher.page.inner_text(".seats li:last-child b") == "<i>Boris"
    assert watcher.page.locator(".seats [data-leave], .seats [data-sit]").count() == 0

    phone.context.close()
    host.ready(".seats [data-held=away]").click("[data-do=more]").click("dialog [data-do=seats]")
    host.click("[data-leave=blue]").click("[data-sit=blue]").ready(".seats:not([open])")
    assert len(set(hall.first.seating.holders.values())) == 1
