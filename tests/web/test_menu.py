"""The menu's server, spoken to as its page does."""

import json
import os
import re
import secrets
from functools import partial
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener
from xml.etree.ElementTree import fromstring

import pytest
from seats import Seat
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from rulelang.cli.table import family, opening
from rulelang.cli.table.autosave import folder
from rulelang.cli.web import hall as halls
from rulelang.cli.web.guards import COOKIE
from rulelang.cli.web.menu import choosing, forms, gallery, orders
from rulelang.cli.web.menu.orders import Chair, GameOrder
from rulelang.cli.web.menu.pictures import picture
from rulelang.loading import load

pytestmark = pytest.mark.usefixtures("short_shelf")

LUCKY = """game "<b>Lucky</b>"
extends snakes/base
option eager = false "Everybody hurries."
option leader = red
rule lucky "A one rolls again.":
    on turn end if pips == 1 and (eager or me == leader):
        again
"""
ANN, BOT = {"who": "here", "name": "Ann"}, {"who": "bot", "name": ""}


class Browsing:
    def __init__(self, hall, language="en", token=None):
        # The worker outlasts each test's folder.
        hall.call(hall.errands.run, partial(os.chdir, Path.cwd()))
        self.token = token or secrets.token_urlsafe(32)
        self.socket = connect(
            f"ws{hall.address.removeprefix('http')}menu?lang={language}",
            additional_headers={"Cookie": f"{COOKIE}={self.token}"},
            proxy=None,
        ).__enter__()
        self.parts, self.heard, self.asked = {}, [], 0
        self.listen()

    def listen(self):
        self.heard.append(json.loads(self.socket.recv(timeout=120)))
        self.parts |= self.heard[-1].get("parts", {})
        return self.heard[-1]

    def until(self, holds):
        while not holds(self.parts):
            self.listen()
        return self

    def ask(self, do, **fields):
        self.asked += 1
        self.socket.send(json.dumps({"do": do, "n": self.asked, **fields}))
        while self.listen().get("n") != self.asked:
            pass
        return self.heard[-1]

    def conflicts(self):
        """The picture is the last answer."""
        while self.listen()["is"] != "picture":
            pass
        told = (m for m in self.heard if m["is"] == "conflict" and m["n"] == self.asked)
        return {message["rule"]: message["why"] for message in told}

    def game(self, name):
        return next(game for game in self.parts["games"] if game["name"] == name)


def order(game, **more):
    usual = {"rules": [], "options": {}, "seats": [ANN, BOT], "strength": "young", "real": False}
    return {"game": game, **usual, **more}


def get(address):
    try:
        return build_opener(ProxyHandler({})).open(address)
    except HTTPError as refusal:
        return refusal


def seats_of(hall):
    return [(seat.taken_by, seat.name) for seat in hall.rooms[-1].table.setting.seats]


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ("tictactoe", "piece"),
        ("dominoes", "card"),
        ("pig", "die"),
        ("rock_paper_scissors", "die"),
    ],
)
def test_a_picture_shows_a_game_under_way_or_what_it_is_played_with(game, shown):
    drawing = fromstring(picture(load(game).bundle, "en"))
    assert shown in {part.get("class") for part in drawing.iter()}


def test_the_shelf_comes_before_its_pictures_and_in_the_pages_language(server):
    hall = server()
    page = Browsing(hall, "bg")
    assert [game["name"] for game in page.parts["games"]][:2] == ["cave/base", "moles/base"]
    assert page.parts["pictures"] == {}
    assert page.game("cave/base")["title"] == "Пещерата на джуджетата"
    assert (page.game("cave/base")["age"], page.game("cave/base")["players"]) == (5, [2, 4])
    key = page.until(lambda parts: parts["pictures"]).parts["pictures"]["cave/base"]
    answer = get(f"{hall.address}menu/pictures/{key}.svg")
    assert answer.read().startswith(b"<svg")
    assert {"default-src 'none'", "sandbox"} < set(
        answer.headers["content-security-policy"].split("; ")
    )
    rules = {rule["name"]: rule for rule in page.ask("open", game="cave/base")["rules"]}
    assert all(rule["text"] for rule in rules.values())
    assert not re.search("[a-z]", " ".join(rule["title"] + rule["text"] for rule in rules.values()))


def test_pictures_are_kept_and_a_damaged_one_is_drawn_again(server):
    def whole(parts):
        return len(parts["pictures"]) == len(parts["games"])

    keys = Browsing(server()).until(whole).parts["pictures"]
    key = keys["sokoban/base"]
    drawing = gallery.CACHE.read(key.encode())
    [kept] = (file for file in gallery.CACHE._folder().iterdir() if drawing in file.read_bytes())
    sound = kept.read_bytes()
    kept.write_bytes(sound.replace(b"<style>", b"<script>"))
    hall = server()
    page = Browsing(hall)
    assert page.parts["pictures"].keys() == keys.keys() - {"sokoban/base"}
    assert page.until(whole).parts["pictures"] == keys
    assert b"<script" not in get(f"{hall.address}menu/pictures/{key}.svg").read()
    assert kept.read_bytes() == sound


def test_own_files_are_games_and_house_rules_and_a_broken_one_tells_why(server, home, monkeypatch):
    monkeypatch.setattr(choosing, "_POLL_SECONDS", 0.05)
    (home / "lucky.rules").write_text(LUCKY)
    (home / "oops.rules").write_text("players 2\nrool\n")
    os.mkfifo(home / "pipe.rules")
    hall = server(watch=True)
    page = Browsing(hall).until(lambda parts: "lucky.rules" in parts["pictures"])
    own = [game["title"] for game in page.parts["games"] if game["kind"] == "own"]
    assert own == ["<b>Lucky</b>", "oops.rules"]
    assert "oops.rules:2:1" in page.ask("open", game="oops.rules")["details"]
    wanted = order("snakes/base", rules=["lucky.rules", "snakes/bounce"], options={"eager": "yes"})
    form = page.ask("look", order=wanted)
    assert form["rules"][-1]["text"] == "A one rolls again."
    assert form["options"] == [
        {"name": "eager", "text": "Everybody hurries.", "value": "true"},
        {
            "name": "leader",
            "text": "Leader",
            "value": "red",
            "choices": [["red"] * 2, ["blue"] * 2],
        },
    ]
    assert page.ask("start", order=form["order"])["is"] == "started"
    game = hall.rooms[0].table.match.game
    assert game.ruleset.name == "lucky.rules+snakes/bounce" and game.options["eager"]
    assert hall.rooms[0].wishes.watch
    (home / "oops.rules").write_text('game "Mended"\nextends snakes/base\n')
    page.until(lambda _: page.game("oops.rules")["title"] == "Mended")


def test_no_request_names_a_file_that_is_not_offered(server, home, monkeypatch):
    (home / "room" / "below").mkdir(parents=True)
    monkeypatch.chdir(home / "room")
    for path in ("secret.rules", "room/below/secret.rules", "room/..\\secret.rules"):
        (home / path).write_text(LUCKY)
    (home / "room" / "a.rules+b.rules").write_text(LUCKY)
    hall = server()
    names = [
        "../secret.rules", "..\\secret.rules", "below/secret.rules", str(home / "secret.rules"),
        "snakes/base+../secret.rules", "snakes/bounce+snakes/six_again", "a.rules+b.rules",
        "cave/pin", "",
    ]  # fmt: skip
    for name in names:
        page = Browsing(hall)
        assert page.ask("open", game=name)["why"] == "That is no longer on the shelf."
        assert page.ask("look", order=order("snakes/base", rules=[name]))["order"]["rules"] == []
        for wanted in (order(name), order("snakes/base", rules=[name])):
            assert page.ask("start", order=wanted)["why"] == "That is no longer on the shelf."
            query = urlencode({"order": json.dumps(wanted)})
            assert get(f"{hall.address}menu/rules?{query}").status == 404
        assert "Lucky" not in json.dumps(page.heard)
        page.socket.close()
    assert hall.rooms == []
    assert get(f"{hall.address}menu/pictures/..%2F..%2Fsecret.svg").status == 404


@pytest.mark.parametrize(
    "bad",
    [
        {"rules": [["a"]]},
        {"options": {"a": 1}},
        {"seats": []},
        {"seats": [ANN] * 9},
        {"seats": [{"who": "search:999999999", "name": ""}]},
        {"strength": "search:999999999"},
    ],
)
def test_an_order_that_no_page_sends_closes_the_socket(server, bad):
    with pytest.raises(ConnectionClosed, match="1008"):
        Browsing(server()).ask("start", order=order("snakes/base", **bad))


def test_house_rules_that_conflict_are_not_ticked_together_and_it_says_why(server):
    page = Browsing(server())
    both = order("sokoban/base", rules=["sokoban/twins", "sokoban/cellar"], seats=[ANN])
    assert page.ask("look", order=both)["order"]["rules"] == ["sokoban/twins"]
    why = "“The cellar” does not go with “Two boxes”: each has a board of its own."
    assert page.conflicts()["sokoban/cellar"] == why
    assert page.ask("start", order=both)["is"] == "refused"


def test_a_form_fits_the_players_options_and_dice_to_the_ticked_rules(short_shelf):
    cartons = {carton.name: carton for carton in short_shelf("en")}

    def fitted(game, seats=2, **more):
        wanted = GameOrder(game, seats=(Chair("here"),) * seats, real=True, **more)
        return forms.form(cartons[game], wanted, "en")[:2]

    small, _ = fitted("cave/base", 4, rules=("cave/small",), options={"dwarves": "9", "no": "1"})
    assert (len(small.seats), small.options, small.real) == (2, {}, True)
    _, form = fitted("cave/base", rules=("cave/pin",))
    assert [rule["name"] for rule in form["rules"] if rule["isIncluded"]] == ["cave/pairs"]
    assert [(option["value"], option["range"]) for option in form["options"]] == [("2", (1, 4))]
    real = {game: fitted(f"{game}/base")[1]["real"] for game in ("moles", "hex", "crazy_eights")}
    assert real == {"moles": "cards", "hex": None, "crazy_eights": None}


def test_a_game_starts_as_ordered_and_is_the_usual_one_next_time(server):
    hall = server(lan=True)
    page = Browsing(hall)
    seats = [{"who": "there", "name": "<i>Boris"}, {"who": "bot", "name": "Left over"}, ANN]
    wanted = order("snakes/base", rules=["snakes/bounce"], seats=seats, strength="hard", real=True)
    for name in ("x" * 21, "a\nb"):
        refusal = page.ask("start", order=wanted | {"seats": [{"who": "here", "name": name}, BOT]})
        assert refusal["why"] == "A name is plain text of at most 20 letters."
    table = page.ask("start", order=wanted)["table"]
    assert seats_of(hall) == [("human", "<i>Boris"), ("search", ""), ("human", "Ann")]
    setting = hall.rooms[0].table.setting
    assert (setting.level, setting.dice) == ("hard", "table")
    assert Seat(hall.address, table, page.token).held == {
        "red": "open",
        "blue": "bot",
        "green": "here",
    }
    assert family.remembered() == ("<i>Boris", "Ann")
    later = Browsing(server(lan=True))
    assert later.parts["last"] == "snakes/base"
    assert later.ask("open", game="snakes/base")["order"] == wanted
    assert later.ask("open", game="cave/base")["order"] == order(
        "cave/base", seats=seats, strength="hard"
    )
    alone = Browsing(server()).ask("open", game="snakes/base")["order"]
    assert [seat["who"] for seat in alone["seats"]] == ["here", "bot", "here"]


@pytest.mark.parametrize("damage", ["", "7", "[{}]", "[" * 5000, '{"a": 1}'], ids=range(5))
def test_a_damaged_memory_of_orders_holds_none(damage):
    orders.remember(GameOrder("a", seats=(Chair("here"),)))
    assert [one.game for one in orders.remembered()] == ["a"]
    folder().with_name("menu.json").write_text(damage)
    assert orders.remembered() == []


def test_a_puzzle_in_between_does_not_send_the_family_away(short_shelf):
    cave = next(carton for carton in short_shelf("en") if carton.name == "cave/base")
    three = GameOrder("ludo/base", seats=(Chair("here", "Ann"),) * 3)
    puzzle = GameOrder("sokoban/base", seats=(Chair("here", "Boris"),))
    assert orders.usual(cave, [puzzle, three], ()).seats == three.seats


def test_what_the_command_asks_for_is_offered_where_it_fits(server, home):
    asked = {"seats": ("random", "human", "greedy:10"), "names": ("Robo", "Ann"), "level": "easy"}
    hall = server(seed=7, auto=True, options={"dwarves": "3"}, save=object(), **asked)
    page = Browsing(hall)
    assert page.ask("open", game="cave/base")["order"]["options"] == {"dwarves": "3"}
    usual = page.ask("open", game="snakes/base")["order"]
    assert (usual["options"], usual["strength"]) == ({}, "asked")
    page.ask("start", order=usual)
    assert seats_of(hall) == [("random", "Robo"), ("human", "Ann"), ("greedy:10", "")]
    table = hall.rooms[0].table
    assert (table.match.seed, table.setting.level, table.auto) == (7, "easy", True)
    assert table.saver.file is None


def test_games_that_go_on_are_listed_with_no_secret(server, monkeypatch):
    wishes = opening.Wishes(ruleset="snakes/bounce", players=2, names=("Ann",), seed=987654321)
    from_terminal, untouched = opening.new_table(wishes), opening.new_table(wishes)
    from_terminal.advance()
    from_terminal.close()
    untouched.close()
    (folder() / "damaged.json").write_text("{")
    hall = server("tictactoe", seats=("human", "human"), lan=True)
    red = Seat(hall.address, hall.first.name)
    page = Browsing(hall)
    live, old = page.parts["tables"]
    assert (live["name"], live["title"], live["when"]) == (hall.first.name, "Tic-tac-toe", None)
    assert old.pop("when") and old == {
        "name": from_terminal.saver.name,
        "game": "snakes/base",
        "title": "Snakes and Ladders",
        "rules": ["Bouncing back"],
        "players": [{"name": "Ann", "isBot": False}, {"name": "", "isBot": True}],
        "can": "go-on",
    }
    assert live["can"] == "join"
    assert Browsing(hall, token=red.token).parts["tables"][0]["can"] == "go-on"
    red.act("sit", seat="blue", name="")
    monkeypatch.setattr(halls.Hall, "is_at_home", lambda *_: False)
    assert [table["can"] for table in Browsing(hall).parts["tables"]] == ["watch"]


def test_the_rules_can_be_read_before_a_game_begins(server):
    hall = server()
    query = urlencode({"order": json.dumps(order("snakes/base", rules=["snakes/bounce"]))})
    assert (
        "A roll that goes past 100 bounces back."
        in get(f"{hall.address}menu/rules?{query}").read().decode()
    )
    assert get(f"{hall.address}menu/rules?order=[").status == 400
