"""The one way between a table and a seat: what it sees now, and what it picks."""

from collections import defaultdict
from functools import cached_property

from attrs import evolve, frozen

from rulelang.cli.drawing.faces import BoardFace, TileFace, tile_face
from rulelang.cli.table.backdrop import backdrop
from rulelang.cli.table.holdings import counters, standing
from rulelang.cli.table.legend import description, legend
from rulelang.cli.table.log import Log, by_turns
from rulelang.cli.table.narrator import ending
from rulelang.cli.table.phrases import Phrase, say
from rulelang.cli.table.picking import Picker
from rulelang.cli.table.questions import legal_action, question
from rulelang.cli.table.scene import LOGGED, Advice, Outcome, Passage, Reply, Scene
from rulelang.cli.table.table import Table
from rulelang.interpreter.runtime.actions import Action, IllegalAction
from rulelang.interpreter.runtime.components import layout_in
from rulelang.interpreter.runtime.position import Tile


@frozen
class _SeenTile:
    tile: Tile
    face: TileFace
    description: Phrase


class SeatView:
    """Only plain data goes in and out. A pick raises `RulesetError` if it makes a rule fail.

    No game has secrets yet. When one has, they are to be kept here, and nowhere else.
    """

    def __init__(self, table: Table, seat: str | None, encoding: str = "utf-8") -> None:
        """`seat` is a player, or None for an onlooker. Glyphs are chosen to fit `encoding`."""
        self._table = table
        self._seat = seat
        self._ruleset = table.match.game.ruleset
        self._log = Log(table.match)
        self._seen: dict[str, _SeenTile] = {}
        self._latest: tuple[int, Scene] | None = None
        self._picking: tuple[int, Picker] | None = None
        """Both are kept with the table's revision."""
        self.backdrop = backdrop(table.match.game, table.setting.seats, encoding)

    def scene(self, moment: int = -1) -> Scene:
        """As things stand, or as they stood after so many actions."""
        moment = range(self.last_moment + 1)[moment]
        if moment != self.last_moment:
            return self._scene_at(moment)
        if not self._latest or self._latest[0] != self._table.revision:
            self._latest = self._table.revision, self._scene_at(moment)
        picker = self._picker()
        return evolve(self._latest[1], question=question(picker) if picker else None)

    @property
    def last_moment(self) -> int:
        return len(self._table.match.history) - 1

    def passages(self, since: int) -> list[Passage]:
        """The log from that moment on, for a front end that prints it as it grows."""
        return self._log.passages(since)

    def warnings(self) -> list[tuple[Phrase, ...]]:
        """The failures to save that have not been told yet."""
        saver = self._table.saver
        return saver.warnings() if saver and self._table.may_touch(self._seat) else []

    def pick_tile(self, tile: str) -> Reply | None:
        """A step towards an action, which is played as soon as it is complete."""
        if not (picker := self._picker()):
            return self._not_asked()
        if tile not in self.backdrop.board.placement.spots:
            return Reply(say("cannot-be-picked"), is_refusal=True)
        picked = picker.pick(tile)
        if isinstance(picked, Phrase):
            return Reply(picked, is_refusal=True)
        return self._play(picked) if picked else None

    def go_back(self) -> None:
        if picker := self._picker():
            picker.back()

    def enter(self, text: str) -> Reply | None:
        """Plays an action by its text, which is what a button sends, or by a short form."""
        return self._play(text) if self._table.asks(self._seat) else self._not_asked()

    def answer(self, line: str) -> Reply | None:
        """`enter`, for a seat that was given the numbered list. It also takes `roll`."""
        if not self._table.asks(self._seat):
            return self._not_asked()
        state = self._table.state
        if state.is_chance:
            return self._play(self._table.match.roll() if line.lower() == "roll" else line)
        if line.isascii() and line.isdigit():
            count = len(state.actions())
            if 1 <= int(line) <= count:
                return self._play(state.actions()[int(line) - 1])
            if line not in self.backdrop.board.placement.spots and state.explain(line):
                return Reply(say("no-such-number", typed=line[:20], count=count), is_refusal=True)
        return self._play(line)

    def hint(self) -> Advice | Reply:
        """Picks all but the last step of what a bot would play. That may take seconds."""
        if not (picker := self._picker()):
            return self._not_asked()
        if picker.state.is_chance:
            return Reply(say("no-hint-for-roll"))
        action = self._table.hint()
        picker.aim(action)
        return Advice(legal_action(action), picker.state.actions().index(action) + 1)

    def undo(self) -> Reply:
        self._picking = None
        undone = self._table.may_touch(self._seat) and self._table.undo()
        return Reply(say("taken-back" if undone else "nothing-to-undo"))

    def _play(self, action: Action | str) -> Reply | None:
        try:
            self._table.play(action)
        except IllegalAction as illegal:
            return Reply(say("refusal", text=illegal.refusal.sentence), is_refusal=True)
        return None

    def _not_asked(self) -> Reply:
        return Reply(say("has-ended" if self._table.is_finished else "not-asked"), is_refusal=True)

    def _picker(self) -> Picker | None:
        if not self._table.asks(self._seat):
            return None
        if not self._picking or self._picking[0] != self._table.revision:
            self._picking = self._table.revision, Picker(self._table.state)
        return self._picking[1]

    def _scene_at(self, moment: int) -> Scene:
        state, symbols = self._table.match.history[moment].state, self.backdrop.board.symbols
        seen = {name: self._see(name, tile) for name, tile in state.position.tiles.items()}
        faces = {name: tile.face for name, tile in seen.items()}
        passages = self._log.passages(max(moment + 1 - LOGGED, 0), moment + 1)
        return Scene(
            self.backdrop,
            moment,
            self.last_moment,
            state.player,
            state.is_chance,
            BoardFace(layout_in(state), faces),
            {name: tile.description for name, tile in seen.items()},
            legend(self._ruleset, self.backdrop.board, state.position, faces),
            tuple(standing(state, seat, symbols) for seat in self._table.setting.seats),
            counters(state),
            passages[-1],
            by_turns(passages),
            question=None,
            outcome=_outcome(self._table) if moment == self.last_moment else None,
        )

    def _see(self, name: str, tile: Tile) -> _SeenTile:
        """An action changes few tiles, so the rest keep their faces."""
        seen = self._seen.get(name)
        if not seen or (seen.tile is not tile and seen.tile != tile):
            face = tile_face(self._ruleset, self.backdrop.board.symbols, tile)
            words = description(self._ruleset, name, tile, self._areas.get(name, ()))
            seen = self._seen[name] = _SeenTile(tile, face, words)
        return seen

    @cached_property
    def _areas(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for area, tiles in self.backdrop.board.areas.items():
            for tile in tiles:
                found[tile].append(area)
        return found


class HotSeat:
    """One screen for all the people at a table. It goes to whichever of them is to act."""

    def __init__(self, table: Table, encoding: str = "utf-8") -> None:
        self._table = table
        self._encoding = encoding
        self._seat = next(iter(table.people), None)
        self._views: dict[str | None, SeatView] = {}

    @property
    def view(self) -> SeatView:
        if self._table.state.player in self._table.people:
            self._seat = self._table.state.player
        if self._seat not in self._views:
            self._views[self._seat] = SeatView(self._table, self._seat, self._encoding)
        return self._views[self._seat]


def _outcome(table: Table) -> Outcome | None:
    state, limit = table.state, table.max_turns
    if table.halt == "stuck":
        return Outcome(False, say("result-stuck"), say("end-stuck"))
    if table.halt == "limit":
        return Outcome(False, say("result-limit", count=limit), say("end-limit", count=limit))
    if not state.is_over:
        return None
    if winners := state.winners:
        line = say("result-won", winners=winners, count=len(winners))
        return Outcome(True, line, say("victory", winners=winners, count=len(winners)))
    players = len(table.setting.seats)
    return Outcome(
        False,
        say("result-tie" if state.is_tie else "result-all-lose", count=players),
        ending(state),
    )
