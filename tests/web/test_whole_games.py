"""Every bundled ruleset opens in the page, and three are played through it to the end."""

import re
from pathlib import Path

import pytest
from browsing import LAPTOP, PHONE
from playing import FULLEST, game_of

from rulelang.cli.table import opening
from rulelang.cli.table.autosave import autosaves
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.match import Match
from rulelang.variants.sources import bundled

ROLL, BUTTON, TILE = "[data-do=roll]", "[data-button][data-open]", "[data-tile][data-open]"
CARD = f"{BUTTON}[data-does=card]:not([aria-pressed=true])"
BASES = [name for name in bundled() if name.endswith("/base")]
VARIANTS = [name for name in bundled() if name not in BASES]


def play_to_the_end(red, game):
    """Red taps what a greedy bot would, which reads the autosave. Gives the finished save."""
    page, match = red.page, None
    while not red.ready(f"{ROLL}, {BUTTON}, {TILE}, #outcome") or not autosaves(finished=True):
        if page.locator(ROLL).count():
            red.click(ROLL)
            continue
        save = saves.read(autosaves()[0])
        match = match or Match(game, save.seed)
        for text in save.actions[len(match.actions) :]:
            match.play(text)
        action = GreedyBot().choose(match.state, match.random())
        if page.locator(TILE).count() and action.tile:
            if not page.locator(f"{TILE}[data-tile='{action.tile}']").count():
                red.click(f"[data-tile='{action.origin}']")
            red.click(f"{TILE}[data-tile='{action.tile}']")
        if not autosaves(finished=True) and saves.read(autosaves()[0]) == save:
            red.click(CARD if page.locator(CARD).count() else BUTTON)
    return saves.read(autosaves(finished=True)[0])


@pytest.mark.parametrize(
    ("name", "seed", "screen"),
    [("cave", 1, PHONE), ("moles", 1, LAPTOP), ("crazy_eights", 1, PHONE)],
    ids=["cave", "moles", "crazy_eights"],
)
def test_a_game_is_played_to_its_end(server, visit, name, seed, screen):
    hall = server(
        name, seats=("human", "random"), names=("Ann", "Bot"), seed=seed, backend="python"
    )
    red = visit(hall.address, **screen)
    save = play_to_the_end(red, game_of(f"{name}/base"))
    (winner,) = hall.first.table.state.winners
    red.ready(f"#outcome:has-text('{'Ann' if winner == 'red' else 'Bot'} wins')")
    red.click("[data-do=rematch]").ready(f"{ROLL}, {BUTTON}, {TILE}")
    assert saves.read(autosaves()[0]).setting == save.setting


@pytest.mark.parametrize(
    "names", [BASES[::2], BASES[1::2], pytest.param(VARIANTS, marks=pytest.mark.thorough)]
)
def test_every_bundled_ruleset_opens_on_a_phone(server, visit, shared_games, names):
    hall = server()
    person = visit(hall.address + "page/favicon.svg", **PHONE)
    for name in names:
        table = opening.new_table(opening.Wishes(ruleset=name, seats=("human",) * FULLEST[name]))
        game = table.match.game
        hall.call(hall.set_up, table)
        person.page.goto(hall.address)
        person.ready(f"{ROLL}, {BUTTON}, {TILE}, [data-do=pass]")
        assert game.title in person.page.title(), name
        tiles = person.page.locator("[data-tile]").count()
        assert tiles == len(game.ruleset.grid.names), name
        assert person.page.evaluate("document.documentElement.scrollWidth") <= 360, name
        assert person.errors == [], name


def test_a_rulesets_text_and_a_name_stay_text(server, visit, home):
    odd = "<img src=x onerror=alert(1)>&amp;]]></svg>"
    (home / "odd.rules").write_text(
        f'game "{odd}"\nextends tictactoe/base\nabout "{odd}"\ntile odd "<" called "{odd}"\n'
        f'show "{odd}" 1\nrule shut "{odd}":\n    block landing if tile == @b2\n'
        f'    on setup: @a3.kind = odd\n    on landing: say "{odd}"\n',
        encoding="utf-8",
    )
    name = "<b>{$x}</b>\"'"
    red = visit(server("odd.rules", seats=("human", "human"), names=(name,)).address)
    red.click("[data-tile=b2]")
    assert odd in red.page.inner_text("#reply")
    red.click("[data-tile=a1]")
    assert all(text in red.page.text_content("#log") for text in (odd, name))
    red.click("[data-do=rules]")
    book = red.page.frame_locator("iframe")
    assert odd in book.locator("h1").inner_text() and odd in red.page.title()
    assert red.page.locator("img[onerror]").count() == book.locator("img").count() == 0


@pytest.mark.thorough
def test_the_commands_of_the_manual_open_a_page(command, visit):
    manual = (Path(__file__).parents[2] / "docs" / "browser.md").read_text("utf-8")
    lines = re.findall(r"(?m)^rulelang play (.*)", manual)
    for line, shown in zip(lines, ("[data-game]", ROLL, "[data-sit=blue]"), strict=True):
        _, address = command(*line.split(), "--port", "0")
        assert visit(address).ready(shown).errors == []
