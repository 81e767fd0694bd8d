"""One screen for several people, with a curtain between them if they have secrets."""

from collections.abc import Sequence

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import Curtain, Reply, UndoRequest
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView


class HotSeat:
    """The screen goes to whoever is to act: by itself, or else by `pass_on`."""

    def __init__(
        self,
        table: Table,
        encoding: str = "utf-8",
        language: str = "en",
        seats: Sequence[str] | None = None,
    ) -> None:
        """`seats` are the people at this screen, if not all are."""
        self._seats = table.people if seats is None else seats
        self._table = table
        self._encoding = encoding
        self._language = language
        self.has_curtain = table.needs_curtain(self._seats)
        self._latest = next(iter(self._seats), None)
        """Who had the screen last."""
        self._is_covered = self.has_curtain
        self._views: dict[str | None, SeatView] = {}

    @property
    def view(self) -> SeatView:
        """What belongs on the screen now. Behind the curtain, it is what an onlooker sees."""
        self._follow()
        return self._view_of(None if self._is_covered else self._latest)

    @property
    def curtain(self) -> Curtain | None:
        """While there is one, nobody is asked anything, and play waits for `pass_on`."""
        self._follow()
        player, table = self._wanted(), self._table
        if not self.has_curtain or not player or table.undo_request:
            return None
        if self._is_covered:
            return Curtain(player, say("take-screen", player=player), is_down=True)
        if player == self._latest:
            return None
        sentence = say("look-and-hide", player=str(self._latest), other=player)
        return Curtain(player, sentence, is_down=False)

    @property
    def may_roll(self) -> bool:
        """Whether to wait for a key or a tap before `advance`. No roll is worth a curtain."""
        roller = self._table.roller
        is_at_hand = not self.has_curtain or (roller == self._latest and not self._is_covered)
        return bool(roller) and is_at_hand

    def pass_on(self) -> None:
        """Lets the curtain down, or lifts it for its player."""
        if curtain := self.curtain:
            self._is_covered = not curtain.is_down
            self._latest = curtain.player if curtain.is_down else self._latest

    @property
    def request(self) -> UndoRequest | None:
        """While there is one, a front end asks its question and lets no bot move."""
        return self._view_of(self._answerer()).request() if self._table.undo_request else None

    def undo(self) -> Reply:
        """It may only raise a `request`: of the person whose side is shown, if the screen is
        private, and otherwise of the one whose move would be taken back."""
        self._follow()
        is_private = self.has_curtain and not self._is_covered
        last = self._table.last_person
        asker = last if last in self._seats and not is_private else self._latest
        reply = self._view_of(asker).undo()
        self._follow()
        return reply

    def consent(self, agrees: bool) -> Reply:
        """The answer of the person whom the `request` asks."""
        return self._view_of(self._answerer()).consent(agrees)

    def _answerer(self) -> str | None:
        """If nobody at this screen is asked, the one who asked, who may think better of it."""
        asker, missing = self._table.undo_request or (None, ())
        return next((seat for seat in (*missing, asker) if seat in self._seats), None)

    def _view_of(self, seat: str | None) -> SeatView:
        if seat not in self._views:
            self._views[seat] = SeatView(self._table, seat, self._encoding, self._language)
        return self._views[seat]

    def _wanted(self) -> str | None:
        """Whoever has the screen enters a bot's real dice."""
        table = self._table
        if not table.waits_for_person:
            return None
        if table.state.player not in table.people:
            return self._latest
        return table.state.player if table.state.player in self._seats else None

    def _follow(self) -> None:
        table = self._table
        if not self.has_curtain:
            self._latest = table.state.player if table.state.player in self._seats else self._latest
        elif table.is_finished or table.undo_request:
            self._is_covered = True
        elif not self._is_covered and self._wanted() not in (None, self._latest):
            self._is_covered = not self._has_news()

    def _has_news(self) -> bool:
        """Whether the person who acted last has since seen something that the others have not."""
        since = self._table.last_entered
        (before, *own), (_, *public) = (
            self._view_of(seat).passages(since) for seat in (self._latest, None)
        )
        # The very first sentence is their own decision.
        return any(
            not set(mine.sentences[number == 0 :]).issubset(everybodys.sentences)
            or mine.last_move not in (before.last_move, everybodys.last_move)
            for number, (mine, everybodys) in enumerate(zip(own, public, strict=True))
        )
