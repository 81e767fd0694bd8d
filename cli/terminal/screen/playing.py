"""The screen on which a game is played."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from rulelang.cli.table.narration import last_move
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.board.drawing import Marks
from rulelang.cli.terminal.board.legend import described
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.pages import Page, Typing, keys_text
from rulelang.cli.terminal.screen.picking import Picker
from rulelang.cli.terminal.screen.prompts import instruction, reminder
from rulelang.cli.terminal.screen.scene import SceneScreen
from rulelang.cli.terminal.screen.thinking import Thinker
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.actions import Action, IllegalAction, Refusal

_REFUSED = "bold #ffb454"
_ADVICE = "#7fd6a2"
_ABOUT = (
    "Pick a piece, and then the tile where it is to land. Green tiles can be picked. Blue ones "
    "take more, such as cards, and say how many. Pick any other tile to learn why it is closed. "
    "The game is saved after every move."
)
_KEYS = (
    ("Click", "Pick a piece, a tile or a choice"),
    ("Arrows", "Move over the board, or along the choices"),
    ("Tab", "Go to the next thing that can be picked"),
    ("Enter", "Pick it"),
    ("Esc", "Put the piece down again"),
    ("0 to 9", "Enter a roll, or a choice that is a number"),
    ("/", "Type an action"),
    ("h", "Show what a bot would play"),
    ("u", "Take back the last thing that a person entered"),
    ("r", "Read the rules in force"),
    ("PgUp PgDn", "Scroll through what happened"),
    ("n", "Choose another game"),
    ("q", "Quit. `rulelang play --resume` goes on from here"),
)


class PlayScreen(SceneScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", show=False),
        Binding("right", "step(1, 0)", show=False),
        Binding("up", "step(0, -1)", show=False),
        Binding("down", "step(0, 1)", show=False),
        Binding("tab", "cycle(1)", "Next"),
        Binding("shift+tab", "cycle(-1)", show=False),
        Binding("enter,space", "pick", "Pick", key_display="enter"),
        Binding("escape,backspace", "back", show=False),
        Binding("slash", "type", show=False),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("r", "rules", "Rules"),
        Binding("question_mark,f1", "help", "Help"),
        Binding("n", "app.menu", "New game"),
        Binding("q", "app.quit", "Quit"),
    ]

    class Failed(Message):
        """A rule failed, so play cannot go on."""

        def __init__(self, failure: RulesetError) -> None:
            super().__init__()
            self.failure = failure

    def __init__(self, table: Table, notes: list[str], *, shaded: bool, pace: float) -> None:
        """`pace` is the seconds for which a move that nobody was asked for is held back."""
        super().__init__(table, shaded=shaded)
        self.picker: Picker | None = None
        """None unless a person is being asked."""
        self._notes = notes
        self._pace = pace
        self._thinker = Thinker(
            self, table, lambda failure: self.post_message(self.Failed(failure))
        )
        self._cursor: str | None = None
        self._choice: int | None = None
        """The current button. Without one, keys go to the board."""

    def on_mount(self) -> None:
        for note in self._notes:
            self.notify(note, severity="warning", timeout=15, markup=False)
        self._go_on()

    def on_unmount(self) -> None:
        self._thinker.stop()

    def on_board_view_pointed(self, event: BoardView.Pointed) -> None:
        self._cursor = event.tile
        if event.clicked:
            self._pick(event.tile)
        else:
            self._show_picks()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if self._asking and event.number < len(self._asking.offered()):
            self._choice = event.number
            if event.final:
                self.action_pick()
            else:
                self._show_picks()

    def on_key(self, event: events.Key) -> None:
        """A digit chooses that number, or only goes to it if a longer one begins alike."""
        if not (self._asking and event.key.isdecimal()):
            return
        values = [" ".join(action.choices.values()) for action in self._asking.offered()]
        if alike := [n for n, value in enumerate(values) if value.startswith(event.key)]:
            self.on_choices_chosen(Choices.Chosen(alike[0], final=len(alike) == 1))

    def action_step(self, dx: int, dy: int) -> None:
        picker = self._asking
        if picker and self._choice is not None and (dx or not picker.open()):
            self._choice = (self._choice + dx + dy) % len(picker.offered())
        elif self.board:
            start = self._cursor or next(iter(self.scene.board.placement.spots))
            self._choice, self._cursor = None, self.board.beside(start, dx, dy)
            self.board.reveal(self._cursor)
        self._show_picks()

    def action_cycle(self, step: int) -> None:
        if stops := self._stops():
            here = self._cursor if self._choice is None else self._choice
            self._go_to(stops[(stops.index(here) + step) % len(stops) if here in stops else 0])
            self._show_picks()

    def action_pick(self) -> None:
        if self._asking and self._choice is not None:
            self._play(self._asking.offered()[self._choice])
        elif self._cursor:
            self._pick(self._cursor)

    def action_back(self) -> None:
        if picker := self._asking:
            self._cursor = picker.tile or picker.origin or self._cursor
            picker.back()
            self._ask()

    def action_type(self) -> None:
        if self._asking:
            example = str(self.table.state.actions()[0])
            self.app.push_screen(Typing(example), lambda text: self._play(text) if text else None)

    def action_hint(self) -> None:
        if self._asking and not self.table.state.is_chance:
            self._say(Text("Thinking about a hint…", _ADVICE))
            self._thinker.start(self.table.hint, self._advise)

    def action_undo(self) -> None:
        self._thinker.stop(then=self._undo)

    def action_help(self) -> None:
        self.app.push_screen(Page("How to play", keys_text(_ABOUT, _KEYS)))

    @property
    def _asking(self) -> Picker | None:
        return None if self._thinker.is_busy else self.picker

    def _go_on(self, remark: Text | None = None) -> None:
        """After every change of position."""
        table = self.table
        self.show_moment(len(table.match.history) - 1)
        for warning in table.keeper.warnings() if table.keeper else ():
            self.notify(warning, severity="error", timeout=15, markup=False)
        self.picker = Picker(table.state) if table.waits_for_person else None
        if self.picker:
            self._ask(remark)
            return
        self._choice = self._cursor = None
        self._show_picks()
        self._say(remark)
        if not table.is_finished:
            pause = self._pace / 2 if table.state.is_chance else self._pace
            self._thinker.start(table.automatic, self._play, pause)

    def _ask(self, remark: Text | None = None) -> None:
        """After every pick. Enter alone always leads on to the cheapest action."""
        assert self.picker
        self._choice = None
        if self.picker.open().get(self._cursor or "") != "":
            self._go_to(self._stops()[0])
        self._show_picks()
        self._say(remark)

    def _pick(self, tile: str) -> None:
        if self.table.is_finished:
            self._say(Text("The game is over. Press u to undo, or n for a new game.", _REFUSED))
        elif self._asking and not self.table.state.is_chance:
            picked = self._guarded(lambda: self.picker and self.picker.pick(tile))
            if isinstance(picked, Action):
                self._play(picked)
            elif isinstance(picked, Refusal):
                self._choice = None if self._asking.open() else 0
                self._show_picks()
                self._say(Text(picked.sentence, _REFUSED))
            else:
                self._ask()

    def _play(self, action: Action | str) -> None:
        now = self.table.match.now
        try:
            self._guarded(lambda: self.table.play(action))
        except IllegalAction as illegal:
            self._say(Text(illegal.refusal.sentence, _REFUSED))
        if self.table.match.now is not now:
            self._guarded(self._go_on)

    def _undo(self) -> None:
        undone = self.table.undo()
        self._go_on(Text("Taken back." if undone else "There is nothing to undo.", _ADVICE))

    def _advise(self, action: Action) -> None:
        assert self.picker
        self.picker.aim(action)
        offered = self.picker.offered()
        self._cursor = action.tile or action.origin
        self._go_to(offered.index(action) if action in offered else str(action.tile))
        self._show_picks()
        self._say(Text(f"Hint: {action}. Enter plays it.", _ADVICE))

    def _guarded(self, work: Callable[[], object]) -> object:
        try:
            return work()
        except RulesetError as failure:
            self.post_message(self.Failed(failure))
            return None

    def _stops(self) -> list[str | int]:
        """What can be picked: the cheapest tiles first, as one reads, and then the buttons."""
        if not (picker := self._asking):
            return []
        spots, tiles = self.scene.board.placement.spots, picker.open()
        order = sorted(tiles, key=lambda tile: (int(tiles[tile] or 0), spots[tile][::-1]))
        return [*order, *range(len(picker.offered()))]

    def _go_to(self, stop: str | int) -> None:
        if isinstance(stop, int):
            self._choice = stop
        elif self.board:
            self._choice, self._cursor = None, stop
            self.board.reveal(stop)

    def _show_picks(self) -> None:
        picker, cursor, table = self.picker, self._cursor, self.table
        picked = frozenset(filter(None, (picker.origin, picker.tile) if picker else ()))
        tiles = picker.open() if picker else {}
        empty = sum(not tile.pieces for tile in table.state.position.tiles.values())
        quiet = bool(picker and not picker.origins) and 2 * len(tiles) > empty
        self.show_marks(Marks(last_move(table.match.history), tiles, picked, cursor, quiet))
        note = described(self.scene.board, table.state.position, cursor) if cursor else ""
        self.choices.show(picker.labels() if picker else [], self._choice, note)

    def _say(self, remark: Text | None) -> None:
        cast, state = self.scene.cast, self.table.state
        if self.picker:
            lead, aside = instruction(cast, self.picker), reminder(self.picker)
        elif self.table.is_finished:
            lead, aside = self.outcome(), "Press n for a new game, u to undo, or q to quit."
        else:
            doing = "rolling" if state.is_chance else "thinking"
            lead, aside = cast.name(state.player) + f" is {doing}…", ""
        self.prompt.update(Text("\n").join([lead, remark or Text(aside, "dim")]), layout=False)
