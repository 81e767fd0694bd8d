"""What one page does at a table, and what it is sent. All of it runs in the table's turn."""

from collections.abc import Iterable

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table import family
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.opening import LONGEST_NAME, is_name
from rulelang.cli.table.pondering import Pondering
from rulelang.cli.table.scene import Advice, Reply, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import BadMessage, Incoming, Json
from rulelang.cli.web.guards import Device
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.room import Room
from rulelang.cli.web.showing import company
from rulelang.cli.web.showing.board import BoardPresenter
from rulelang.cli.web.showing.panels import PanelPresenter
from rulelang.cli.web.showing.words import page_words, problem, runs
from rulelang.diagnostics import RulesetError


class Sitter:
    def __init__(self, hall: Hall, room: Room, device: Device, language: str) -> None:
        self._hall = hall
        self._room = room
        self._device = device
        self._language = language
        self._picks = 0
        self._sent: dict[str, object] = {}
        self._reply: Reply | None = None
        self._failure: RulesetError | None = None
        self._noticed = 0 if room.table.revision == 0 else max(room.notices, default=0)
        self._last: tuple[str, int, int] | None = None
        """The table, its revision and the moment of the last frame."""
        if not room.seating.opener and hall.is_at_home(device):
            room.seating.opener = device.digest
            free = [seat for seat in room.table.people if seat not in room.seating.holders]
            room.seat(free[:1] if hall.join_at else free, device.digest)
        self._arrange()

    @property
    def at(self) -> str:
        """What a pick must name, so that it is never taken for the answer to another question."""
        return f"{self._room.position}.{self._room.arrangement}.{self._picks}"

    def act(self, message: Incoming) -> Pondering | None:
        """A hint is only begun: it gives the job whose answer goes to `advise`."""
        self._follow()
        is_about_seats = message.do in ("sit", "leave")
        if not is_about_seats and message.get("at", str) != self.at:
            return None
        self._picks += 1
        try:
            if is_about_seats:
                self._change_seats(message)
            elif not self._may_touch():
                self._reply = Reply(say("only-watching"), is_refusal=True)
            elif message.do == "hint" and self._screen.view.can_be_advised:
                self._reply = Reply(say("thinking-of-hint"))
                return Pondering.of(self._room.table, is_hint=True)
            else:
                self._reply = self._play(message)
        except RulesetError as failure:
            self._failure = failure
        self._room.table.flush()
        return None

    def advise(self, at: str, answer: str | RulesetError) -> None:
        if at != self.at:
            return
        self._picks += 1
        if isinstance(answer, RulesetError):
            self._failure = answer
        elif isinstance(advice := self._screen.view.hint(answer), Advice):
            self._advice = advice, self.at
            self._reply = Reply(say("hint-is-marked"))

    def frame(self) -> Json:
        """The parts of the page that have changed since the last frame, and what is news."""
        self._follow()
        view = self._screen.view
        if view is not self._presented:
            self._presented, self._presenters = view, (BoardPresenter(view), PanelPresenter(view))
        scene = view.scene()
        parts, news = dict(self._own_parts(view, scene)), dict(self._own_news(view))
        passages = view.passages(self._first_new_moment(scene))
        for presenter in self._presenters:
            parts |= presenter.parts(scene)
            news |= presenter.news(scene, passages)
        changed = {k: part for k, part in parts.items() if self._sent.get(k, ...) != part}
        changed |= dict.fromkeys(self._sent.keys() - parts.keys())
        self._sent = parts
        return {"is": "frame", "at": self.at, "parts": changed, "news": news}

    def _follow(self) -> None:
        if self._arrangement != self._room.arrangement:
            self._arrange()

    def _arrange(self) -> None:
        room = self._room
        self._arrangement = room.arrangement
        self._seats = room.seats_of(self._device.digest)
        self._screen = HotSeat(room.table, language=self._language, seats=self._seats)
        self._presented: SeatView | None = None
        self._advice: tuple[Advice, str] | None = None

    def _may_touch(self) -> bool:
        is_opener = self._device.digest == self._room.seating.opener
        return bool(self._seats) or (is_opener and not self._room.table.people)

    def _play(self, message: Incoming) -> Reply | None:
        room, screen = self._room, self._screen
        match message.do:
            case "tile":
                return screen.view.pick_tile(message.get("tile", str))
            case "drag":
                return screen.view.drag(message.get("from", str), message.get("to", str))
            case "press":
                return screen.view.press(message.get("button", int))
            case "card":
                return screen.view.why_held(message.get("pile", str), message.get("number", int))
            case "back":
                screen.view.go_back()
            case "hint":
                return Reply(say("no-hint-now"), is_refusal=True)
            case "undo":
                return screen.undo()
            case "consent":
                return self._consent(agrees=message.get("agrees", bool))
            case "pass":
                screen.pass_on()
            case "roll" if room.roller in self._seats:
                room.table.advance()
            case "roll":
                return screen.view.roll()
            case "rematch" if room.table.is_finished:
                room.rematch()
            case "rematch":
                return Reply(say("not-over-yet"), is_refusal=True)
            case _:
                raise BadMessage("There is no such thing to do.")
        return None

    def _consent(self, *, agrees: bool) -> Reply | None:
        """All are told how it came out."""
        reply = self._screen.consent(agrees)
        if reply.is_refusal:
            return reply
        self._room.tell(reply.sentence)
        return None

    def _change_seats(self, message: Incoming) -> None:
        room, own, seat = self._room, self._device.digest, message.get("seat", str)
        holder = room.seating.holders.get(seat)
        if seat not in room.table.people:
            self._reply = Reply(say("seat-is-taken"), is_refusal=True)
        elif message.do == "leave" and holder and (holder == own or own in self._hall.hosts):
            room.seat([seat], None)
            room.tell(say("seat-was-freed", player=seat))
        elif message.do == "leave" or holder not in (None, own):
            self._reply = Reply(say("seat-is-taken"), is_refusal=True)
        elif not is_name(name := message.get("name", str).strip()):
            self._reply = Reply(say("bad-name", count=LONGEST_NAME), is_refusal=True)
        else:
            room.seat([seat], own, name)
            family.remember([name] if name else [])
            if not holder:
                room.tell(say("seat-was-taken", player=seat))

    def _first_new_moment(self, scene: Scene) -> int:
        """Nothing is news on a page that has just opened, or after an undo."""
        table = self._room.table
        last, self._last = self._last, (self._room.epoch, table.revision, scene.moment)
        goes_on = last and last[0] == self._room.epoch
        if last and goes_on and table.revision - last[1] == scene.moment - last[2]:
            return last[2] + 1
        return scene.moment + 1

    def _own_parts(self, view: SeatView, scene: Scene) -> Iterable[tuple[str, object]]:
        room, table, speaker = self._room, self._room.table, view.speaker
        curtain, request = self._screen.curtain, self._screen.request
        is_asked = scene.question is not None and self._may_touch()
        advice = self._advice[0] if self._advice and self._advice[1] == self.at else None
        failure = room.failure[1] if room.failure and room.failure[0] == room.position else None
        yield "table", {"name": room.name, "title": scene.backdrop.title, "lang": self._language}
        yield "words", page_words(self._language)
        yield "seats", company.seats(self._hall, room, view, self._device)
        yield "join", company.invitation(self._hall, room)
        yield "evening", company.evening(room, view)
        yield "curtain", curtain and company.curtain(curtain, speaker)
        yield "request", request and company.request(request, self._seats, speaker)
        yield "advice", advice and _advised(scene, advice)
        yield "failure", failure and problem(failure, speaker, discreet=scene.backdrop.has_secrets)
        yield "mistake", room.mistake and problem(room.mistake, speaker)
        yield "can", {
            "pick": is_asked,
            "roll": room.roller in self._seats or (is_asked and scene.is_roll),
            "hint": is_asked and view.can_be_advised,
            "undo": self._may_touch() and table.can_undo and not request,
            "rematch": self._may_touch() and table.is_finished,
        }  # fmt: skip
        yield "roller", room.roller

    def _own_news(self, view: SeatView) -> Iterable[tuple[str, object]]:
        room, speaker = self._room, view.speaker
        notices: list[tuple[Phrase, ...]] = view.warnings() if self._may_touch() else []
        notices += [notice for n, notice in room.notices.items() if n > self._noticed]
        self._noticed = max(room.notices, default=0)
        yield "notices", [runs(speaker, notice) for notice in notices]
        if reply := self._reply:
            yield "reply", {"runs": runs(speaker, reply.sentence), "isRefusal": reply.is_refusal}
        if self._failure:
            yield "failure", problem(self._failure, speaker, discreet=view.backdrop.has_secrets)
        self._reply = self._failure = None


def _advised(scene: Scene, advice: Advice) -> Json:
    """The one step that is left to pick."""
    action, buttons = advice.action, scene.question.buttons if scene.question else ()
    button = next((n for n, button in enumerate(buttons) if button.action == action), None)
    return {"origin": action.origin, "tile": action.tile, "button": button}
