"""The text that each terminal shows for a seat's view, and a person at the full screen."""

import asyncio
import io
import re
import threading
import time
from contextlib import asynccontextmanager
from functools import wraps

from rich.console import Console

from rulelang.cli.table import opening
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.cards.piles import in_words
from rulelang.cli.terminal.lines.listing import NumberedActions
from rulelang.cli.terminal.lines.position import ScenePrinter
from rulelang.cli.terminal.screen.app import PlayApp, TableApp
from rulelang.cli.terminal.screen.panels import SceneScreen


def plain_text(view, width=100):
    """The whole log, the position, the piles in words, and the actions if the seat is asked."""
    out = Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)
    printer, scene = ScenePrinter(out, view.backdrop), view.scene()
    for passage in view.passages(0):
        printer.passage(passage)
    printer.position(scene)
    out.print(in_words(scene))
    if scene.question:
        printer.line(scene.question.heading)
        listing = NumberedActions(scene, width, for_person=True)
        for line in (*listing.in_brief(), *listing.in_full()):
            out.print(line)
    return out.file.getvalue()


def screen_texts(views, size=(80, 24), *, shaded=False):
    """The full screen for each view. Without shades, every mark is a character."""

    async def draw():
        app, texts = TableApp(shaded=shaded), []
        async with app.run_test(size=size) as pilot:
            for view in views:
                await app.push_screen(screen := SceneScreen(view.scene(), shaded=shaded))
                await pilot.pause(0)
                screen.show_picks(None, None)
                screen.show_prompt(None)
                await pilot.pause(0)
                texts.append(on_screen(app))
                await app.pop_screen()
        return texts

    return asyncio.run(draw())


def on_screen(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


def dealt(ruleset, *actions, seats=("human", "human"), seed=1):
    """A table at which these were played, and a person is asked. A number is an action's place."""
    table = opening.new_table(Wishes(ruleset=ruleset, seats=seats, seed=seed, backend="python"))
    for action in (None, *actions):
        if action is not None:
            table.play(table.state.actions()[action] if isinstance(action, int) else action)
        while not (table.waits_for_person or table.is_finished):
            table.advance()
    return table


def hand(table, player):
    """As its owner is shown it."""
    piles = SeatView(table, player).scene().piles
    return [card.face.glyph for p in piles if p.name == f"{player}.hand" for card in p.cards]


def among(cards, text):
    return [card for card in cards if re.search(rf"{card}(?!\d)", text)]


def in_a_loop(test):
    return wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


class Player:
    """Does only what a person can do, and reads only what is on the screen."""

    def __init__(self, pilot, *, rolls=True):
        """One who `rolls` does so whenever they are asked to."""
        self.pilot, self.app, self._rolls = pilot, pilot.app, rolls

    @property
    def table(self):
        return self.app.table

    @property
    def played(self):
        return [str(action) for action in self.table.match.actions]

    def sees(self, widget=None):
        lines = [strip.text for strip in self.app.screen._compositor.render_strips()]
        if widget:
            x, y, width, height = self.app.screen.query_one(widget).region
            lines = [line[x : x + width] for line in lines[y : y + height]]
        return " ".join(" ".join(lines).split())

    async def keys(self):
        """The footer is built anew a moment after its keys have changed."""
        await self.pilot.pause()
        while not (shown := self.sees("Footer")):
            await self.pilot.pause()
        return shown

    async def wait(self):
        await self.pilot.pause(0)
        while any(not worker.is_finished for worker in self.app.workers):
            await self.app.workers.wait_for_complete()
        await self.pilot.pause(0)
        if self._rolls and "space" in self.app.screen.active_bindings:
            action, screen = self._bound("space")
            if action == "roll":
                await self.app.run_action(action, screen)
                await self.wait()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.wait()

    async def click(self, tile):
        board = self.app.screen.board
        assert await self.pilot.click(board, board.place_of(tile))
        await self.wait()

    async def sets_a_bot_thinking(self, key):
        """The bot that answers this key thinks until it is stopped."""
        table, thinking = self.table, threading.Event()

        def until_stopped():
            thinking.set()
            while not table.stopped():
                time.sleep(0.01)
            return table.state.actions()[0]

        table._automatic = until_stopped
        await self.pilot.press(key)
        await asyncio.to_thread(thinking.wait)

    async def by_mouse(self, action):
        screen, now = self.app.screen, self.table.match.now
        for tile in (action.origin != screen.scene.question.origin and action.origin, action.tile):
            if tile:
                await self.click(tile)
        if self.table.match.now is now:
            button = screen.choices.columns()[self._button(action)]
            await self.pilot.click(screen.choices, (button.start + 2, 0))
            await self.wait()

    async def by_keys(self, action):
        screen, now = self.app.screen, self.table.match.now
        spots = screen.scene.backdrop.board.placement.spots
        for tile in (action.origin != screen.scene.question.origin and action.origin, action.tile):
            for _ in range(len(spots) * bool(tile)):
                if screen.board.marks.cursor == tile:
                    await self.press("enter")
                    break
                (x, y), (x2, y2) = spots[screen.board.marks.cursor], spots[tile]
                way = "up" if y2 < y else "down" if y2 > y else "left" if x2 < x else "right"
                await self.app.run_action(*self._bound(way))
        if self.table.match.now is now:
            while screen.choices.current != self._button(action):
                await self.press("tab")
            await self.press("enter")

    def _button(self, action):
        buttons = self.app.screen.scene.question.buttons
        return [button.action and button.action.text for button in buttons].index(str(action))

    def _bound(self, key):
        """The pilot waits long after each key, and a game takes hundreds of arrows."""
        active = self.app.screen.active_bindings[key]
        return active.binding.action, active.node


@asynccontextmanager
async def sitting(ruleset=None, size=(80, 24), *, rolls=True, **asked):
    wishes = Wishes(ruleset=ruleset, **{"seed": 1, "backend": "python"} | asked)
    table = opening.new_table(wishes) if ruleset else None
    async with sitting_at(table, wishes, size, rolls=rolls) as player:
        yield player


@asynccontextmanager
async def sitting_at(table, wishes=None, size=(80, 24), *, shaded=True, rolls=True):
    app = PlayApp(table, wishes or Wishes(), shaded=shaded, pace=0)
    async with app.run_test(size=size) as pilot:
        player = Player(pilot, rolls=rolls)
        await player.wait()
        yield player
