"""The text that each terminal table shows for a seat's view."""

import asyncio
import io

from rich.console import Console

from rulelang.cli.terminal.cards.piles import in_words
from rulelang.cli.terminal.lines.listing import NumberedActions
from rulelang.cli.terminal.lines.position import ScenePrinter
from rulelang.cli.terminal.screen.app import TableApp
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
