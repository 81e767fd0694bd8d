"""The screen on which a game is played."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.looks import lifted
from rulelang.cli.table.scene import Advice, Prompt, Reply, Scene
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.handover import Handover
from rulelang.cli.terminal.screen.pages import Page, Typing, help_text
from rulelang.cli.terminal.screen.panels import SceneScreen
from rulelang.cli.terminal.screen.stops import Stop, Stops
from rulelang.cli.terminal.screen.thinking import Thinker
from rulelang.diagnostics import RulesetError

_REFUSED = "bold #ffb454"
_ADVICE = "#7fd6a2"
_LIFTED = "Have a look at the dice. Then play goes on."
_DEALS_A_PACE = 8
_LOOK = 4
"""So many times as long is a face shown that is about to be hidden again."""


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
        Binding("p", "piles", show=False),
        Binding("r", "rules", "Rules"),
        Binding("question_mark,f1", "help", "Help"),
        Binding("n", "menu", "New game"),
        Binding("q", "app.quit", "Quit"),
    ]

    class Failed(Message):
        """A rule failed, so play cannot go on."""

        def __init__(self, failure: RulesetError) -> None:
            super().__init__()
            self.failure = failure

    def __init__(self, table: Table, *, shaded: bool, pace: float) -> None:
        """`pace` is the seconds for which a move that nobody was asked for is held back."""
        self._seat = HotSeat(table)
        super().__init__(self._seat.view.scene(), shaded=shaded)
        self.is_shared = self._seat.has_curtain
        self._table = table
        self._pace = pace
        self._thinker = Thinker(
            self, table, lambda failure: self.post_message(self.Failed(failure))
        )
        self._cursor: str | None = None
        self._choice: int | None = None
        """The current button. Without one, keys go to the board."""
        self._last_picked: dict[str, str] = {}
        """A tile for each player."""
        self._calm_from = 0.0

    def on_mount(self) -> None:
        for notice in self._table.notices:
            self.notify(Speaker().plain(notice), severity="warning", timeout=15, markup=False)
        self._go_on()

    def on_unmount(self) -> None:
        self._thinker.stop()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_picks)

    def on_board_view_pointed(self, event: BoardView.Pointed) -> None:
        self._cursor = event.tile
        if event.clicked:
            self._pick(event.tile)
        else:
            self._show_picks()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if self._asking and event.number < len(self._asking.buttons):
            if event.final:
                self._press(event.number)
            else:
                self._choice = event.number
                self._show_picks()

    def on_key(self, event: events.Key) -> None:
        """A digit chooses that number, or only goes to it if a longer one begins alike."""
        key, buttons = event.key, self._asking.buttons if self._asking else ()
        if key.isdecimal() or self._is_yes_or_no:
            alike = [n for n, button in enumerate(buttons) if button.key.startswith(key)]
            if ticks := [n for n in alike if buttons[n].does == "tick" and buttons[n].key == key]:
                self._tick_one_more(ticks)
            elif alike:
                event.stop()
                are_twins = {(buttons[n].does, buttons[n].key) for n in alike} == {("card", key)}
                final = (len(alike) == 1 or are_twins) and not self._is_hasty()
                self.on_choices_chosen(Choices.Chosen(alike[0], final=final))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_taken = action == "menu" and (self._is_yes_or_no or bool(self._seat.request))
        is_taken |= action == "hint" and self.handover.display
        return not is_taken and super().check_action(action, parameters)

    def on_handover_answered(self, event: Handover.Answered) -> None:
        if self._is_hasty():
            return
        if self._seat.request:
            self._go_on(self.words(self._seat.consent(event.agrees).sentence, _ADVICE))
        elif self.handover.display:
            self._seat.pass_on()
            self._go_on()
            self._calm_down()

    async def action_menu(self) -> None:
        await self.app.run_action("menu")

    def action_step(self, dx: int, dy: int) -> None:
        if self.handover.display:
            return
        stops, here = self._stops(), self._choice
        there = stops.beside(here, dx, dy) if stops and here is not None else None
        if there is not None:
            self._choice = there
        elif self.board:
            start = self._cursor or next(iter(self.scene.board.tiles))
            self._choice, self._cursor = None, self.board.beside(start, dx, dy)
            self.board.reveal(self._cursor)
        self._show_picks()

    def action_cycle(self, step: int) -> None:
        if found := self._stops():
            stops = found.in_order()
            here = self._cursor if self._choice is None else self._choice
            self._go_to(stops[(stops.index(here) + step) % len(stops) if here in stops else 0])
            self._show_picks()

    def action_pick(self) -> None:
        if self._is_hasty():
            return
        if self._asking and self._choice is not None:
            self._press(self._choice, stay=True)
        elif self._cursor:
            self._pick(self._cursor)

    def action_back(self) -> None:
        if question := self._asking:
            self._cursor = question.tile or question.origin or self._cursor
            self._seat.view.go_back()
            self._ask()

    def action_type(self) -> None:
        if self._asking:
            example = self._asking.actions[0].text
            self.app.push_screen(Typing(example), lambda text: self._enter(text) if text else None)

    def action_hint(self) -> None:
        if self._asking and not self.scene.is_roll:
            self.show_prompt(self.words(say("thinking-of-hint"), _ADVICE))
            self._thinker.start(self._seat.view.hint, self._advise)

    def action_undo(self) -> None:
        self._thinker.stop(then=self._undo)

    def action_help(self) -> None:
        text = help_text(has_board=bool(self.board), has_cards=bool(self.cards))
        self.app.push_screen(Page("How to play", text))

    @property
    def _asking(self) -> Prompt | None:
        return None if self._thinker.is_busy or self.handover.display else self.scene.question

    @property
    def _is_yes_or_no(self) -> bool:
        question = self.scene.question
        return bool(question and {button.key for button in question.buttons} == {"y", "n"})

    def _go_on(self, remark: Text | None = None) -> None:
        """After every change of position."""
        before, were = self.scene, (self._is_yes_or_no, self.handover.display)
        self.show_scene(self._seat.view.scene())
        for warning in self._seat.view.warnings():
            self.notify(Speaker().plain(warning), severity="error", timeout=15, markup=False)
        is_waiting = self._hand_over(remark, before)
        if were != (self._is_yes_or_no, is_waiting):
            self.refresh_bindings()
        if self.scene.question and not is_waiting:
            self._ask(remark)
            return
        self.scene = evolve(self.scene, question=None)
        self._choice = self._cursor = None
        self._show_picks()
        self.show_prompt(remark)
        if not (self.scene.outcome or is_waiting):
            pause = self._pause()
            self._thinker.start(self._table.think, lambda _: self._send(self._table.advance), pause)

    def _pause(self) -> float:
        if self.scene.glimpsed:
            return self._pace * _LOOK
        return self._pace / (
            _DEALS_A_PACE if self.scene.is_deal else 2 if self.scene.is_roll else 1
        )

    def _hand_over(self, remark: Text | None, before: Scene) -> bool:
        """Whether play waits: for a yes to an undo, for the next person, or for a look."""
        request, curtain, scene = self._seat.request, self._seat.curtain, self.scene
        sentence = request.question if request else curtain.sentence if curtain else None
        lead = self.words(sentence, "bold") if sentence else None
        goes_on = self._table.people and not (lead or scene.question or scene.outcome)
        if goes_on and lifted(scene) - lifted(before):
            lead = Text(_LIFTED, "bold")
        self.prompt.display = self.choices.display = not lead
        if not lead:
            self.handover.close()
            return False
        is_down = bool(curtain and curtain.is_down)
        words = Text("\n").join([lead, remark or Text()])
        self.handover.open(words, is_question=bool(request), is_curtain=is_down)
        self._calm_down()
        return True

    def _calm_down(self) -> None:
        self._calm_from = monotonic() + self._pace / 2

    def _is_hasty(self) -> bool:
        """A key that bounces or is held must neither lift a curtain, nor play a card behind it."""
        if is_hasty := monotonic() < self._calm_from:
            self._calm_down()
        return is_hasty

    def _ask(self, remark: Text | None = None) -> None:
        """After every pick. Enter alone always leads on to the cheapest action."""
        self.scene, self._choice = self._seat.view.scene(), None
        self.show_desk(None)
        assert self.scene.question
        question = self.scene.question
        if ready := [
            n for n, b in enumerate(question.buttons) if b.does == "confirm" and b.is_open
        ]:
            self._choice = ready[0] if question.ticked or not question.open else None
        if self._choice is None and question.open.get(self._cursor or "") != 0:
            stops = Stops(question, self.scene.backdrop, self.cards, self.desk)
            self._go_to(stops.first(self._last_picked.get(self.scene.player)))
        self._show_picks()
        self.show_prompt(remark)

    def _pick(self, tile: str) -> None:
        if self.scene.outcome:
            self.show_prompt(
                Text("The game is over. Press u to undo, or n for a new game.", _REFUSED)
            )
        elif self._asking and not self.scene.is_roll:
            self._last_picked[self.scene.player] = tile
            self._send(lambda: self._seat.view.pick_tile(tile), on_board=True)

    def _press(self, number: int, *, stay: bool = False) -> None:
        """With `stay`, the keys remain on a tick while there is another that could follow it."""
        revision = self._table.revision
        self._send(lambda: self._seat.view.press(number))
        if stay and self._table.revision == revision and (stops := self._stops()):
            free = [b for b in stops.question.buttons if b.is_open and not b.is_ticked]
            if number in stops.in_order() and any(b.does in ("tick", "add") for b in free):
                self._choice = number
                self._show_picks()

    def _tick_one_more(self, alike: list[int]) -> None:
        """Once all of these equal elements are ticked that can be, it unticks them."""
        assert self._asking
        buttons = self._asking.buttons
        ticked = [n for n in alike if buttons[n].is_ticked]
        free = [n for n in alike if buttons[n].is_open and n not in ticked]
        for number in free[:1] or ticked or alike[:1]:
            self._press(number)

    def _enter(self, text: str) -> None:
        self._send(lambda: self._seat.view.enter(text))

    def _send(self, pick: Callable[[], Reply | None], *, on_board: bool = False) -> None:
        revision = self._table.revision
        try:
            refusal = pick()
            if self._table.revision != revision:
                self._go_on()
            elif refusal:
                self._refuse(refusal, on_board=on_board)
            else:
                self._ask()
        except RulesetError as failure:
            self.post_message(self.Failed(failure))

    def _refuse(self, refusal: Reply, *, on_board: bool) -> None:
        self.scene = self._seat.view.scene()
        if on_board and self.scene.question:
            self._choice = None if self.scene.question.open else 0
            self._show_picks()
        self.show_prompt(self.words(refusal.sentence, _REFUSED))

    def _undo(self) -> None:
        self._go_on(self.words(self._seat.undo().sentence, _ADVICE))

    def _advise(self, hint: Advice | Reply) -> None:
        self.scene = self._seat.view.scene()
        assert isinstance(hint, Advice) and self.scene.question
        action, offered = hint.action, [button.action for button in self.scene.question.buttons]
        self._cursor = action.tile or action.origin
        self._go_to(offered.index(action) if action in offered else str(action.tile))
        self._show_picks()
        is_named = self._choice is not None and (action.words or not action.tile)
        name = self.scene.question.buttons[self._choice or 0].label if is_named else action.text
        self.show_prompt(self.words(say("hint-selected", action=name), _ADVICE))

    def _stops(self) -> Stops | None:
        question = self._asking
        return Stops(question, self.scene.backdrop, self.cards, self.desk) if question else None

    def _go_to(self, stop: Stop) -> None:
        if isinstance(stop, int):
            self._choice = stop
        elif self.board:
            self._choice, self._cursor = None, stop
            self.board.reveal(stop)

    def _show_picks(self) -> None:
        self.show_picks(self._cursor, self._choice)
