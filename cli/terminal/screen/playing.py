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
from rulelang.cli.table.family import Evening
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.remembering import lifted
from rulelang.cli.table.scene import Advice, Button, Prompt, Reply, Scene
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.handover import Handover
from rulelang.cli.terminal.screen.keys import shown
from rulelang.cli.terminal.screen.pages import Page, Typing, help_text
from rulelang.cli.terminal.screen.panels import SceneScreen
from rulelang.cli.terminal.screen.stops import Stop, Stops
from rulelang.cli.terminal.screen.thinking import Thinker
from rulelang.diagnostics import RulesetError

_REFUSED = "bold #ffb454"
_ADVICE = "#7fd6a2"
_DEALS_A_PACE = 8
_TUMBLES_A_PACE = 4
_READ = 15
"""Letters a second."""
_LOOK = 4
"""So many times as long is a face shown that is about to be hidden again."""


class PlayScreen(SceneScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", show=False),
        Binding("right", "step(1, 0)", show=False),
        Binding("up", "step(0, -1)", show=False),
        Binding("down", "step(0, 1)", show=False),
        shown("tab", "cycle(1)", say("key-next")),
        Binding("shift+tab", "cycle(-1)", show=False),
        shown("space,enter", "roll", say("key-roll"), say("letter-space")),
        shown("enter,space", "pick", say("key-pick"), say("letter-enter")),
        shown("m", "rematch", say("key-rematch")),
        Binding("escape,backspace", "back", show=False),
        Binding("slash", "type", show=False),
        shown("h", "hint", say("key-hint")),
        shown("u", "undo", say("key-undo")),
        Binding("p", "piles", show=False),
        shown("r", "rules", say("key-rules")),
        shown("question_mark,f1", "help", say("key-help")),
        shown("n", "menu", say("key-menu")),
        shown("q", "app.quit", say("key-quit")),
    ]

    class Failed(Message):
        """A rule failed, so play cannot go on."""

        def __init__(self, failure: RulesetError) -> None:
            super().__init__()
            self.failure = failure

    def __init__(
        self, table: Table, evening: Evening, language: str, *, shaded: bool, pace: float
    ) -> None:
        """`pace` is the seconds for which a move that nobody was asked for is held back."""
        self._seat = HotSeat(table, language=language)
        self._evening = evening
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
        self._mode: tuple[bool, ...] = ()
        """What decides which keys the footer shows."""

    def on_mount(self) -> None:
        for notice in self._table.notices:
            words = self.speaker.plain(notice)
            self.notify(words, severity="warning", timeout=2 + len(words) / _READ, markup=False)
        self._go_on()
        self.call_after_refresh(self._table.warm_up)

    def interrupt(self, then: Callable[[], None]) -> None:
        """Calls `then` as soon as no bot is thinking. Play stands still until `resume`."""
        self._thinker.stop(then)

    def resume(self) -> None:
        self._go_on()

    def on_unmount(self) -> None:
        self._thinker.stop()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_picks)

    def on_board_view_pointed(self, event: BoardView.Pointed) -> None:
        self._cursor = event.tile
        if self.awaits_roll and event.clicked:
            self.action_roll()
        elif event.clicked:
            self._pick(event.tile)
        else:
            self._show_picks()

    def on_thrown_dice_clicked(self) -> None:
        self.action_roll()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if self.awaits_roll:
            self.action_roll()
        elif self._asking and event.number < len(self._asking.buttons):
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
        is_idle = self.awaits_roll or bool(self.scene.outcome)
        is_taken |= action in ("hint", "cycle", "pick") and is_idle
        is_taken |= action == "roll" and not self.awaits_roll
        is_taken |= action == "rematch" and not self.scene.outcome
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
        await self._leave("menu")

    async def action_rematch(self) -> None:
        await self._leave("rematch")

    def action_roll(self) -> None:
        """The die is blank for a moment, so that the same number twice is seen as a new roll."""
        if self.awaits_roll and not self._is_hasty():
            self.awaits_roll = False
            self._calm_down()
            self.throw.blank()
            self._show_picks()
            self._advance(self._pace / _TUMBLES_A_PACE)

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
            example = self.speaker.plain(say("type-action", example=self._asking.actions[0].text))
            self.app.push_screen(Typing(example), lambda text: self._enter(text) if text else None)

    def action_hint(self) -> None:
        if self._asking and not self.scene.is_roll:
            self.show_prompt(self.words(say("thinking-of-hint"), _ADVICE))
            self._thinker.start(self._seat.view.hint, self._advise)

    def action_undo(self) -> None:
        self._thinker.stop(then=self._undo)

    def action_help(self) -> None:
        text = help_text(self.scene.backdrop, has_board=bool(self.board))
        self.app.push_screen(Page(self.speaker, say("title-help"), text))

    @property
    def _asking(self) -> Prompt | None:
        return None if self._thinker.is_busy or self.handover.display else self.scene.question

    @property
    def _is_yes_or_no(self) -> bool:
        question = self.scene.question
        return bool(question and {button.key for button in question.buttons} == {"y", "n"})

    async def _leave(self, action: str) -> None:
        """A key that is pressed twice must not leave the next screen too."""
        if self.app.screen is self:
            await self.app.run_action(action)

    def _go_on(self, remark: Text | None = None) -> None:
        """After every change of position."""
        before, self.score = self.scene, self._evening.score(self._table)
        self.show_scene(self._seat.view.scene())
        for warning in self._seat.view.warnings():
            self.notify(self.speaker.plain(warning), severity="error", timeout=15, markup=False)
        is_waiting = self._hand_over(remark, before)
        self.awaits_roll = self._seat.may_roll and not is_waiting
        self.show_throw()
        mode = (self._is_yes_or_no, is_waiting, self.awaits_roll, bool(self.scene.outcome))
        if mode != self._mode:
            self._mode = mode
            self.refresh_bindings()
        if self.scene.question and not is_waiting:
            self._ask(remark)
            return
        self.scene = evolve(self.scene, question=None)
        self._choice = self._cursor = None
        self._show_picks()
        self.show_prompt(remark)
        if self.awaits_roll:
            self._ask_to_roll(remark)
        elif not (self.scene.outcome or is_waiting):
            self._advance(self._pause())

    def _ask_to_roll(self, remark: Text | None) -> None:
        player, last = self.scene.player, self.scene.passage
        lead = self.words(
            say("your-draw" if self._table.is_draw else "your-roll", player=player), "bold"
        )
        under = remark or self.words(last.sentences if last.roll else ())
        self.prompt.update(Text("\n").join([lead, under]), layout=False)

    def _advance(self, pause: float) -> None:
        self._thinker.start(self._table.think, lambda _: self._send(self._table.advance), pause)

    def _pause(self) -> float:
        if self.scene.glimpsed:
            return self._pace * _LOOK
        last = self.scene.passage
        if last.roll and self.scene.is_roll and last.player in self._table.people:
            # A person's roll that led to no question must be seen before the next one.
            return self._pace * (2 if last.ends_turn else 1)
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
            lead = self.words(say("look-at-dice"), "bold")
        self.asking.display = self.choices.display = not lead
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
        """A key that bounces or is held must not lift a curtain, nor move after one or a roll."""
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
            self.show_prompt(self.words((say("has-ended"), say("keys-at-end")), _REFUSED))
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
        if self.awaits_roll:
            label = say("key-draw" if self._table.is_draw else "key-roll")
            self.choices.show([Button("play", label)], self.speaker, 0, "")
