"""The ways in which other programs failed with secrets and browsers."""

import json
import re
from importlib import resources
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from rulelang.cli.drawing.svg.markup import stylesheet
from rulelang.cli.rulebook.page import table_page
from rulelang.cli.table.autosave import autosaves
from rulelang.interpreter.runtime import saves

ZOO = str(Path(__file__).with_name("zoo.rules"))
SEED = 987654321
CARD = "#hand [data-button][data-open]"


class Recorder:
    """All that a browser is sent, from before it opens its first page."""

    def __init__(self, context):
        self.frames, self.responses = [], {}
        context.on("requestfinished", self._keep)
        context.on("page", lambda page: page.on("websocket", self._listen))

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    def _keep(self, request):
        response = request.response()
        body = "" if 300 <= response.status < 400 else response.text()
        self.responses[request.url] = body, json.dumps(response.all_headers())

    @property
    def text(self):
        """Unescaped, and with the headers. The bodies are files, which are the same for all."""
        frames = (json.dumps(json.loads(frame), ensure_ascii=False) for frame in self.frames)
        return "\n".join([*frames, *(headers for _, headers in self.responses.values())])


@pytest.fixture
def two(visit):
    """Red's browser, which records, and blue's, each in its seat."""

    def seat(address):
        red = visit(address, recorder=Recorder).ready()
        blue = visit(address).click("[data-sit=blue]")
        red.page.wait_for_selector("dialog.seats", state="hidden")
        return red, blue

    return seat


@pytest.fixture
def zoo(server, two):
    hall = server(ZOO, seats=("human", "human"), seed=SEED, lan=True)
    return hall, *two(hall.address)


def choose(visitor, move):
    visitor.ready(CARD).page.locator("#question [data-button]", has_text=move).click()
    return visitor.ready()


def beasts(hall, pile):
    return {card.face["beast"] for card in hall.first.table.state.position.piles[pile]}


def saved():
    return saves.read(autosaves()[0]).actions


def test_a_page_is_sent_nothing_that_its_seat_may_not_know(zoo):
    hall, red, blue = zoo
    red.click("#hand [data-button]:not([data-open])").ready("#reply:has-text('alphabet')")
    red.click("[data-do=hint]").ready("[data-advised]")
    red.click(CARD)
    blue.click("#hand [data-button]:not([data-open])").click("[data-do=hint]").ready(
        "[data-advised]"
    )
    choose(blue, "draw")
    red.page.reload()
    red.click("[data-do=rules]").page.frame_locator("iframe").locator("h1").wait_for()
    red.page.keyboard.press("Escape")

    sent, hidden = red.recorder.text, beasts(hall, "blue.hand") | beasts(hall, "stock")
    assert len(hidden) == 9 and all(beast in sent for beast in beasts(hall, "red.hand"))
    assert [word for word in (*hidden, str(SEED)) if word in sent] == []
    page = resources.files("rulelang.cli.web") / "page"
    for url, (body, _) in red.recorder.responses.items():
        assert url.startswith(hall.address)
        match urlsplit(url).path.split("/")[1:]:
            case ["page", "drawing.css"]:
                assert body == stylesheet()
            case ["page", *path]:
                assert body == page.joinpath(*path).read_text("utf-8")
            case ["table", _, "rules"]:
                assert body == table_page(hall.first.table.match.game, "en")
            case _:
                assert body in ("", (page / "table.html").read_text("utf-8"))

    for player in (red, blue, red):
        player.click(CARD)
    red.ready("#outcome")
    assert all(word in red.recorder.text for word in (*beasts(hall, "blue.hand"), str(SEED)))


def test_an_error_tells_no_secret(server, two, home):
    (home / "slip.rules").write_text(
        f'extends "{Path(ZOO).as_posix()}"\nvar last: 0..1\nrule slip "It fails.":\n'
        "    on lay: last = 7000 + index(beast, first(blue.hand).beast)\n",
        encoding="utf-8",
    )
    hall = server("slip.rules", seats=("human", "human"), seed=SEED, lan=True)
    red, _ = two(hall.address)
    red.click(CARD).ready("#failure:has-text('slip.rules:4')")
    sent = red.recorder.text
    assert [beast for beast in beasts(hall, "blue.hand") if beast in sent] == []
    assert set(re.findall(r"\b7,?0[01]\d\b", sent)) == {"7000"}


def test_nothing_is_dealt_again_and_an_undo_needs_consent(zoo):
    hall, red, blue = zoo
    choose(red, "draw")
    blue.ready(CARD)
    drawn, hand = saved(), beasts(hall, "red.hand")
    red.page.reload()
    red.click("[data-do=undo]")
    blue.click("[data-do=refuse]")
    assert saved() == drawn
    red.click("[data-do=undo]:not([aria-disabled=true])")
    blue.click("[data-do=agree]")
    assert saved() == drawn[:-2]
    choose(red, "draw")
    blue.ready(CARD)
    assert (saved(), beasts(hall, "red.hand")) == (drawn, hand)


def test_a_double_click_or_two_tabs_make_one_move(server, visit, home):
    (home / "count.rules").write_text(
        'game "Count"\nplayers 2\nmove step\nmove stop\nrule go "Step until you stop.":\n'
        "    on turn: play step or stop\n    on step: again\n",
        encoding="utf-8",
    )
    hall = server("count.rules", seats=("human", "human"), lan=True)
    red = visit(hall.address, recorder=Recorder).ready()
    blue = visit(hall.address).click("[data-sit=blue]")
    step = red.ready("[data-button]").page.locator("[data-button]", has_text="step")
    step.dblclick()
    assert red.ready() and saved() == ("step",)
    # A slower hand, whose second click comes after the answer to its first.
    for count in (1, 2):
        red.page.mouse.down(click_count=count)
        red.page.mouse.up(click_count=count)
        red.ready()
    assert saved() == ("step",) * 2

    # A second tab, whose taps are held up on their way until the first has moved.
    tab, held = red.context.new_page(), []

    def hold(route):
        line = route.connect_to_server()
        route.on_message(
            lambda sent: held.append((line, sent)) if "press" in sent else line.send(sent)
        )

    tab.route_web_socket("**", hold)
    tab.goto(hall.address)
    tab.locator("body[data-state=ready] [data-button]", has_text="step").click()
    red.page.bring_to_front()
    step.click()
    red.ready()
    ((line, sent),) = held
    line.send(sent)
    tab.wait_for_selector("body[data-state=ready]")
    assert saved() == ("step",) * 3
    assert blue.ready().page.locator("[data-button]").count() == 0


def test_a_taken_seat_can_only_be_watched(zoo, visit):
    hall, red, _ = zoo
    stranger = visit(hall.address, recorder=Recorder).ready("dialog.seats[open]")
    assert stranger.page.locator("[data-sit], [data-leave], [data-button]").count() == 0
    before = saved()
    tries = [{"do": "sit", "seat": "red", "name": name} for name in ("", "red", "blue")]
    tries += [{"do": do, "seat": "red", "button": 0} for do in ("leave", "press", "undo", "hint")]
    for message in tries:
        assert stranger.page.evaluate(SEND, message)["reply"]["isRefusal"]
    assert saved() == before and len(set(hall.first.seating.holders.values())) == 2
    cards = beasts(hall, "red.hand") | beasts(hall, "blue.hand")
    assert [card for card in cards if card in stranger.recorder.text] == []
    red.click(CARD)
    stranger.ready(f"#log:has-text('{min(beasts(hall, 'discards'))}')")


SEND = """message => new Promise(answer => {
    const socket = new WebSocket(location.href.replace("http", "ws"));
    socket.onmessage = ({data}) => {
        const {n, at, acts, news} = JSON.parse(data);
        if (n === 1) socket.send(JSON.stringify({...message, at}));
        if (acts) answer(news), socket.close();
    };
})"""


def test_play_goes_on_after_a_reload_a_sleep_and_a_killed_server(command, visit):
    process, address = command(ZOO, "--seats", "human,human", "--port", "0")
    red = visit(address, recorder=Recorder).click("[data-do=pass]")
    red.click("[data-do=more]").click("[data-do=seats]")
    red.click("[data-leave=blue]").page.keyboard.press("Escape")
    blue = visit(address).click("[data-sit=blue]")
    red.page.reload()
    red.click(CARD)

    # A phone's browser freezes a page that is out of sight, and its line is cut.
    asleep = red.context.new_cdp_session(red.page)
    red.context.set_offline(True)
    asleep.send("Page.setWebLifecycleState", {"state": "frozen"})
    blue.click(CARD)
    asleep.send("Page.setWebLifecycleState", {"state": "active"})
    red.context.set_offline(False)
    red.click(CARD)

    process.kill()
    process.wait()
    assert [text.split()[0] for text in saved()[6:]] == ["lay"] * 3
    blue.page.wait_for_selector("#lost")
    command("--port", str(urlsplit(address).port))
    blue.click(CARD)
    red.click(CARD).ready("#outcome:has-text('red wins')")
    assert len(autosaves(finished=True)) == 1 and not autosaves()
