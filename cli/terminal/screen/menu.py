"""The menu of games, house rules and seats."""

import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import ClassVar

import click
from attrs import evolve
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Button, Footer, Input, Label, OptionList, Select, SelectionList, Static

from rulelang import limits
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.table import opening
from rulelang.cli.table.keeping import autosaves, readable
from rulelang.cli.table.opening import LONGEST_NAME, OPPONENT, Wishes
from rulelang.cli.table.table import Table
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.bot_names import LEVELS
from rulelang.interpreter.runtime.saves import HUMAN
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset
from rulelang.variants.catalogue import Listing, catalogue

_NOBODY = "nobody"
_UNFINISHED_SHOWN = 3


class SeatRow(Horizontal):
    def __init__(self, taken_by: str, name: str) -> None:
        takers = {HUMAN: "Person", OPPONENT: "Computer", _NOBODY: "Nobody"}
        takers.setdefault(taken_by, f"{taken_by} bot")
        self.colour = Label()
        self.taker = Select(
            [(words, key) for key, words in takers.items()],
            value=taken_by,
            allow_blank=False,
            compact=True,
        )
        self.called = Input(name, "name", max_length=LONGEST_NAME, compact=True)
        super().__init__(self.colour, self.taker, self.called)


class MenuScreen(Screen[tuple[Table, list[str]]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next field"),
        Binding("p", "start", "Play"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self._entries: list[tuple[str, Path | list[Listing]]] = _entries()
        self._games = OptionList(*(Text(title) for title, _ in self._entries), id="games")
        self._about = Static(id="about")
        self._variants = SelectionList[str](id="variants")
        self._problem = Static(id="problem")
        people = wishes.seats or (HUMAN, *[OPPONENT] * ((wishes.players or 1) - 1))
        takers = [*people, *[_NOBODY] * limits.PLAYERS]
        names = [*wishes.names, *[""] * limits.PLAYERS]
        self._seats = [SeatRow(takers[n], names[n]) for n in range(limits.PLAYERS)]
        levels = [(f"{level.capitalize()} computer", level) for level in LEVELS]
        dice = [("Dice on screen", "seed"), ("Real dice", "table")]
        self._level = Select(
            levels, value=wishes.level or "normal", allow_blank=False, compact=True
        )
        self._dice = Select(dice, value=wishes.dice or "seed", allow_blank=False, compact=True)

    def compose(self) -> ComposeResult:
        self._games.border_title, self._variants.border_title = "Games", "House rules"
        with Horizontal(id="menu"):
            yield self._games
            with Vertical(id="details"):
                yield self._about
                with VerticalScroll(id="form", can_focus=False):
                    yield self._variants
                    with Vertical(id="seats") as seats:
                        seats.border_title = "Who plays"
                        yield from self._seats
                        yield Horizontal(self._level, self._dice, id="manner")
                yield self._problem
                yield Button("Play", variant="success", compact=True, action="screen.start")
        yield Footer()

    @on(OptionList.OptionHighlighted, "#games")
    def _show_game(self) -> None:
        title, entry = self._entry
        self._variants.clear_options()
        self._problem.update("")
        self.query_one("#form").visible = not isinstance(entry, Path)
        if isinstance(entry, Path):
            self._about.update(Text.assemble((title, "bold"), "\nGo on where you left off."))
            return
        base, *variants = entry
        self._variants.display = bool(variants)
        self._variants.add_options((Text(_own_title(v, base)), v.name) for v in variants)
        self._variants.highlighted = 0 if variants else None
        self._show_ruleset()

    @on(SelectionList.SelectedChanged)
    def _show_ruleset(self) -> None:
        if isinstance(self._entry[1], Path):
            return
        try:
            ruleset = load(self._ruleset)
        except RulesetError as failure:
            self._about.update(Text(self._entry[0], "bold"))
            self._complain(failure)
            return
        self._problem.update("")
        self._about.update(Text.assemble((ruleset.title, "bold"), f"\n{ruleset.stack.about}"))
        self._seat(ruleset)

    @on(OptionList.OptionSelected, "#games")
    def _to_the_button(self) -> None:
        self.query_one(Button).focus()

    def action_start(self) -> None:
        entry = self._entry[1]
        rows = [row for row in self._seats if row.display and row.taker.value != _NOBODY]
        try:
            if isinstance(entry, Path):
                same = Wishes(auto=self._wishes.auto, save=self._wishes.save)
                self.dismiss(opening.resumed_table(entry, same))
                return
            wishes = evolve(
                self._wishes,
                ruleset=self._ruleset,
                players=len(rows),
                seats=tuple(str(row.taker.value) for row in rows),
                names=tuple("".join(filter(str.isprintable, r.called.value)).strip() for r in rows),
                level=str(self._level.value),
                dice=str(self._dice.value),
            )
            self.dismiss((opening.new_table(wishes), []))
        except (RulesetError, click.ClickException) as failure:
            self._complain(failure)

    @property
    def _entry(self) -> tuple[str, Path | list[Listing]]:
        return self._entries[self._games.highlighted or 0]

    @property
    def _ruleset(self) -> str:
        entry = self._entry[1]
        assert not isinstance(entry, Path)
        return "+".join(sorted(self._variants.selected)) or entry[0].name

    def _seat(self, ruleset: Ruleset) -> None:
        owners, counts = symbols(ruleset).owners, ruleset.player_counts
        for number, row in enumerate(self._seats):
            row.display = number < counts[-1]
            if row.display:
                colour = ruleset.colours[number]
                row.colour.update(Text(colour, f"bold {owners[colour].colour}"))
            if number < counts[0] and row.taker.value == _NOBODY:
                row.taker.value = OPPONENT

    def _complain(self, failure: RulesetError | click.ClickException) -> None:
        if isinstance(failure, RulesetError):
            first = failure.diagnostics[0]
            self._problem.update(Text(f"{first.span}: " * bool(first.span) + first.message))
        else:
            self._problem.update(Text(failure.format_message()))


def _entries() -> list[tuple[str, Path | list[Listing]]]:
    """Unfinished games, the user's own files, and then each bundled game with its variants."""
    families: dict[str, list[Listing]] = defaultdict(list)
    for listing in catalogue():
        families[listing.name.partition("/")[0]].append(listing)
    unfinished = islice(
        (kept for kept in readable(autosaves()) if kept[1].actions), _UNFINISHED_SHOWN
    )
    own = [path.name for path in sorted(Path().glob("*.rules")) if path.name.isprintable()]
    return [
        *((f"Resume {save.bundle.name} ({_when(path)})", path) for path, save in unfinished),
        *((name, [Listing(name, name, "")]) for name in own),
        *((family[0].title, family) for family in sorted(families.values(), key=_by_depth)),
    ]


def _when(path: Path) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))


def _by_depth(family: list[Listing]) -> tuple[int, str]:
    """Those with the most house rules first."""
    return -len(family), family[0].title


def _own_title(variant: Listing, base: Listing) -> str:
    title = variant.title.removeprefix(base.title).lstrip(":, ") or variant.name
    return title[0].upper() + title[1:]
