"""What one page does at a table. All of it runs in the table's turn."""

from rulelang.cli.languages.phrases import say
from rulelang.cli.table import family
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.opening import LONGEST_NAME, is_name
from rulelang.cli.table.pondering import Pondering
from rulelang.cli.table.scene import Advice, Reply
from rulelang.cli.web.channel import BadMessage, Incoming
from rulelang.cli.web.guards import Device
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.room import Room
from rulelang.diagnostics import RulesetError


class Sitter:
    def __init__(self, hall: Hall, room: Room, device: Device, language: str) -> None:
        self.device = device
        self.language = language
        self.reply: Reply | None = None
        self.failure: RulesetError | None = None
        """Both are for this page alone, and are cleared once they are sent."""
        self._hall = hall
        self._room = room
        self._picks = 0
        self._advice: tuple[str, Advice] | None = None
        if not room.seating.opener and hall.is_at_home(device):
            room.seating.opener = device.digest
            free = [seat for seat in room.table.people if seat not in room.seating.holders]
            room.seat(free[:1] if hall.join_at else free, device.digest)
        self._screen: tuple[int, HotSeat] | None = None

    @property
    def seats(self) -> tuple[str, ...]:
        return self._room.seats_of(self.device.digest)

    @property
    def screen(self) -> HotSeat:
        room = self._room
        if not self._screen or self._screen[0] != room.arrangement:
            screen = HotSeat(room.table, language=self.language, seats=self.seats)
            self._screen = room.arrangement, screen
        return self._screen[1]

    @property
    def may_touch(self) -> bool:
        """A table of bots is left to whoever set it up."""
        is_opener = self.device.digest == self._room.seating.opener
        return bool(self.seats) or (is_opener and not self._room.table.people)

    @property
    def at(self) -> str:
        """What a pick must name, so that it is never taken for the answer to another question."""
        return self._at(self._room.table.revision)

    @property
    def advice(self) -> Advice | None:
        return self._advice[1] if self._advice and self._advice[0] == self.at else None

    def act(self, message: Incoming) -> Pondering | None:
        """A hint is only begun: it gives the job whose answer goes to `advise`."""
        is_about_seats = message.do in ("sit", "leave")
        if not (is_about_seats or self._is_in_time(message)):
            return None
        self._picks += 1
        try:
            if is_about_seats:
                self._change_seats(message)
            elif not self.may_touch:
                self.reply = Reply(say("only-watching"), is_refusal=True)
            elif message.do == "hint" and self.screen.view.can_be_advised:
                self.reply = Reply(say("thinking-of-hint"))
                return self._room.pondering(is_hint=True)
            else:
                self.reply = self._play(message)
        except RulesetError as failure:
            self.failure = failure
        self._room.table.flush()
        return None

    def advise(self, at: str, answer: str | RulesetError) -> None:
        if at != self.at:
            return
        self._picks += 1
        if isinstance(answer, RulesetError):
            self.failure = answer
        elif isinstance(advice := self.screen.view.hint(answer), Advice):
            self._advice = self.at, advice
            self.reply = Reply(say("hint-is-marked"))

    def _at(self, revision: int) -> str:
        return f"{self._room.epoch}.{revision}.{self._room.arrangement}.{self._picks}"

    def _is_in_time(self, message: Incoming) -> bool:
        """Bots and dice may have played on since an undo was tapped. It takes that back too."""
        table = self._room.table
        oldest = table.answered_at if message.do == "undo" else table.revision
        return message.get("at", str) in map(self._at, range(oldest, table.revision + 1))

    def _play(self, message: Incoming) -> Reply | None:
        room, screen = self._room, self.screen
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
            case "roll" if room.roller in self.seats:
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
        reply = self.screen.consent(agrees)
        if reply.is_refusal:
            return reply
        self._room.tell(reply.sentence)
        return None

    def _change_seats(self, message: Incoming) -> None:
        room, own, seat = self._room, self.device.digest, message.get("seat", str)
        holder = room.seating.holders.get(seat)
        if seat not in room.table.people:
            self.reply = Reply(say("seat-is-taken"), is_refusal=True)
        elif message.do == "leave" and holder and (holder == own or own in self._hall.hosts):
            room.seat([seat], None)
            room.tell(say("seat-was-freed", player=seat))
        elif message.do == "leave" or holder not in (None, own):
            self.reply = Reply(say("seat-is-taken"), is_refusal=True)
        elif not is_name(name := message.get("name", str).strip()):
            self.reply = Reply(say("bad-name", count=LONGEST_NAME), is_refusal=True)
        else:
            room.seat([seat], own, name)
            family.remember([name] if name else [])
            if not holder:
                room.tell(say("seat-was-taken", player=seat))
