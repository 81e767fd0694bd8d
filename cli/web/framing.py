"""What one page is sent. All of it runs in the table's turn."""

from collections.abc import Iterator

from attrs import evolve

from rulelang.cli.table.scene import Advice, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import Json
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.room import Room
from rulelang.cli.web.showing import company
from rulelang.cli.web.showing.board import BoardPresenter
from rulelang.cli.web.showing.panels import PanelPresenter
from rulelang.cli.web.showing.words import page_words, problem, runs
from rulelang.cli.web.sitter import Sitter
from rulelang.diagnostics import RulesetError


class Framer:
    def __init__(self, hall: Hall, room: Room, sitter: Sitter) -> None:
        self._hall = hall
        self._room = room
        self._sitter = sitter
        self._sent: dict[str, object] = {}
        self._presented: SeatView | None = None
        self._presenters: tuple[BoardPresenter | PanelPresenter, ...] = ()
        self._boards: tuple[object, dict[SeatView, BoardPresenter]] = None, {}
        self._noticed = max(room.notices, default=0) if room.table.revision else 0
        """Whoever comes before anything is played is told how the table was set up."""
        self._last = "", 0, 0
        """The table's epoch, its revision and the moment of the last frame."""

    def frame(self) -> Json:
        """The parts of the page that have changed since the last frame, and what is news."""
        view = self._sitter.screen.view
        if view is not self._presented:
            self._presented, self._presenters = view, (self._board(view), PanelPresenter(view))
        scene = view.scene()
        parts, news = dict(self._parts(view, scene)), dict(self._news(view))
        passages = view.passages(self._first_new_moment(scene))
        for presenter in self._presenters:
            parts |= presenter.parts(scene)
            news |= presenter.news(scene, passages)
        changed = {k: part for k, part in parts.items() if self._sent.get(k, ...) != part}
        changed |= dict.fromkeys(self._sent.keys() - parts.keys())
        self._sent = parts
        return {"is": "frame", "at": self._sitter.at, "parts": changed, "news": news}

    def _board(self, view: SeatView) -> BoardPresenter:
        """A shared screen changes its view at each turn, and a whole board is slow to draw."""
        if self._boards[0] is not self._sitter.screen:
            self._boards = self._sitter.screen, {}
        if view not in (boards := self._boards[1]):
            boards[view] = BoardPresenter(view)
        return boards[view]

    def _first_new_moment(self, scene: Scene) -> int:
        """Nothing is news on a page that has just opened, or after an undo."""
        room, (epoch, revision, moment) = self._room, self._last
        self._last = room.epoch, room.table.revision, scene.moment
        goes_on = epoch == room.epoch and room.table.revision - revision == scene.moment - moment
        return 1 + (moment if goes_on else scene.moment)

    def _parts(self, view: SeatView, scene: Scene) -> Iterator[tuple[str, object]]:
        room, table, sitter, speaker = self._room, self._room.table, self._sitter, view.speaker
        curtain, request, failure = sitter.screen.curtain, sitter.screen.request, room.failure
        is_asked = scene.question is not None and sitter.may_touch
        yield "table", {"name": room.name, "title": scene.backdrop.title, "lang": sitter.language}
        yield "words", page_words(sitter.language)
        yield "seats", company.seats(self._hall, room, view, sitter.device)
        yield "join", company.invitation(self._hall, room)
        yield "evening", company.evening(room, view)
        yield "curtain", curtain and company.curtain(curtain, speaker)
        yield "request", request and company.request(request, sitter.seats, speaker)
        yield "advice", sitter.advice and _advised(scene, sitter.advice)
        yield "failure", failure and problem(failure, speaker, discreet=scene.backdrop.has_secrets)
        yield "mistake", room.mistake and problem(_without_way(room.mistake, scene), speaker)
        yield "can", {
            "pick": is_asked,
            "roll": room.roller in sitter.seats or (is_asked and scene.is_roll),
            "hint": is_asked and view.can_be_advised,
            "undo": sitter.may_touch and table.can_undo and not request,
            "rematch": sitter.may_touch and table.is_finished,
        }  # fmt: skip

    def _news(self, view: SeatView) -> Iterator[tuple[str, object]]:
        room, sitter, speaker = self._room, self._sitter, view.speaker
        notices = view.warnings() if sitter.may_touch else []
        notices += [notice for n, notice in room.notices.items() if n > self._noticed]
        self._noticed = max(room.notices, default=0)
        yield "notices", [runs(speaker, notice) for notice in notices]
        if reply := sitter.reply:
            yield "reply", {"runs": runs(speaker, reply.sentence), "isRefusal": reply.is_refusal}
        if sitter.failure:
            yield "failure", problem(sitter.failure, speaker, discreet=view.backdrop.has_secrets)
        sitter.reply = sitter.failure = None


def _without_way(mistake: RulesetError, scene: Scene) -> RulesetError:
    """The actions that led to it are told as the only person saw them, and others may watch."""
    if not scene.backdrop.has_secrets:
        return mistake
    return RulesetError(*(evolve(found, details="") for found in mistake.diagnostics))


def _advised(scene: Scene, advice: Advice) -> Json:
    """The one step that is left to pick."""
    action, buttons = advice.action, scene.question.buttons if scene.question else ()
    button = next((n for n, button in enumerate(buttons) if button.action == action), None)
    return {"origin": action.origin, "tile": action.tile, "button": button}
