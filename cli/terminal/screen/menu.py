"""The menu of games, house rules and seats."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.suggester import SuggestFromList
from textual.widgets import Button, Input, Label, OptionList, Select, SelectionList, Static

from rulelang import limits
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table import family, lobby, opening
from rulelang.cli.table.lobby import LEVELS, PERSON, NewGame, Preview, UnfinishedGame
from rulelang.cli.table.opening import LONGEST_NAME, OPPONENT, BadWish, Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.screen.keys import WordedScreen, shown
from rulelang.cli.terminal.styling import legible
from rulelang.diagnostics import RulesetError

_NOBODY = "nobody"
_LEVELS = {"easy": say("level-easy"), "normal": say("level-normal"), "hard": say("level-hard")}


class SeatRow(Horizontal):
    def __init__(self, speaker: Speaker, taken_by: str, name: str, known: Sequence[str]) -> None:
        takers = {PERSON: say("taker-person"), OPPONENT: say("taker-computer")}
        takers[_NOBODY] = say("taker-nobody")
        takers.setdefault(taken_by, say("taker-bot", bot=taken_by))
        self.taken_by = taken_by
        self.colour = Label()
        self.taker = _select(speaker, takers, taken_by)
        self.called = Input(
            name,
            speaker.plain(say("name-of-taker")),
            suggester=SuggestFromList(known, case_sensitive=False),
            max_length=LONGEST_NAME,
            compact=True,
        )
        super().__init__(self.colour, self.taker, self.called)


class MenuScreen(WordedScreen[Table]):
    BINDINGS: ClassVar[list[BindingType]] = [
        shown("tab", "app.focus_next", say("key-next-field")),
        shown("p", "start", say("key-play")),
        shown("q", "app.quit", say("key-quit")),
    ]

    def __init__(self, wishes: Wishes, finished: str = "") -> None:
        """It opens at the game of the ruleset that has just been `finished`."""
        super().__init__(speaker := Speaker(wishes.language))
        self._wishes = wishes
        self._entries = lobby.games(wishes.language)
        self._games = OptionList(*(Text(entry.title) for entry in self._entries), id="games")
        self._games.highlighted = lobby.place_of(self._entries, finished)
        self._about = Static(id="about")
        self._variants = SelectionList[str](id="variants")
        self._fewest_players = 1
        self._problem = Static(id="problem")
        people = wishes.seats or (PERSON, *[OPPONENT] * ((wishes.players or 1) - 1))
        takers = [*people, *[_NOBODY] * limits.PLAYERS]
        self._known = family.remembered()
        known = iter(self._known)
        usual = [next(known, "") if taker == PERSON else "" for taker in people]
        names = [*(wishes.names or usual), *[""] * limits.PLAYERS]
        self._seats = [
            SeatRow(speaker, takers[n], names[n], self._known) for n in range(limits.PLAYERS)
        ]
        levels = {level: _LEVELS[level] for level in LEVELS}
        dice = {"seed": say("dice-on-screen"), "table": say("dice-real")}
        self._level = _select(speaker, levels, wishes.level or "normal")
        self._dice = _select(speaker, dice, wishes.dice or "seed")

    def compose(self) -> ComposeResult:
        plain = self.speaker.plain
        self._games.border_title = plain(say("title-games"))
        self._variants.border_title = plain(say("title-house-rules"))
        with Horizontal(id="menu"):
            yield self._games
            with Vertical(id="details"):
                yield self._about
                with VerticalScroll(id="form", can_focus=False):
                    yield self._variants
                    with Vertical(id="seats") as seats:
                        seats.border_title = plain(say("title-seats"))
                        yield from self._seats
                        yield Horizontal(self._level, self._dice, id="manner")
                yield self._problem
                play = plain(say("key-play"))
                yield Button(play, variant="success", compact=True, action="screen.start")
        yield self.footer()

    @on(OptionList.OptionHighlighted, "#games")
    def _show_game(self) -> None:
        entry = self._entry
        self._variants.clear_options()
        self._problem.update("")
        self.query_one("#form").visible = isinstance(entry, NewGame)
        if isinstance(entry, UnfinishedGame):
            about = self.speaker.plain(say("go-on-with-it"))
            self._about.update(Text.assemble((entry.title, "bold"), "\n", about))
            return
        self._variants.display = bool(entry.variants)
        self._variants.add_options((Text(title), name) for title, name in entry.variants)
        self._variants.highlighted = 0 if entry.variants else None
        self._show_ruleset()

    @on(SelectionList.SelectionToggled)
    def _toggle(self, event: SelectionList.SelectionToggled[str]) -> None:
        entry, variant, ticked = self._entry, event.selection.value, self._variants.selected
        if isinstance(entry, UnfinishedGame):
            return
        if variant in ticked and (why := lobby.conflict(entry, ticked, variant)):
            self._variants.deselect(variant)
            self._say(why)
        else:
            self._show_ruleset()

    def _show_ruleset(self) -> None:
        try:
            preview = lobby.preview(self._ruleset, self._wishes.language)
        except RulesetError as failure:
            self._about.update(Text(self._entry.title, "bold"))
            self._complain(failure)
            return
        self._problem.update("")
        facts = (f"{self.speaker.plain(preview.facts)}\n", "dim")
        self._about.update(Text.assemble((preview.title, "bold"), "\n", facts, preview.about))
        self._seat(preview)

    @on(Select.Changed, "SeatRow Select")
    def _name_the_taker(self) -> None:
        """A person who sits down gets the next of the family's names, and takes it away again."""
        for row in self._seats:
            if row.taken_by == row.taker.value:
                continue
            was_person, row.taken_by = row.taken_by == PERSON, str(row.taker.value)
            taken = {other.called.value for other in self._seats}
            if row.taken_by == PERSON and not row.called.value:
                row.called.value = next((name for name in self._known if name not in taken), "")
            elif was_person and row.called.value in self._known:
                row.called.value = ""

    @on(OptionList.OptionSelected, "#games")
    def _to_the_button(self) -> None:
        self.query_one(Button).focus()

    def action_start(self) -> None:
        entry = self._entry
        rows = [row for row in self._seats if row.display and row.taker.value != _NOBODY]
        try:
            if isinstance(entry, UnfinishedGame):
                same = evolve(self._wishes.lasting(), save=self._wishes.save)
                self.dismiss(opening.resumed_table(entry.path, same))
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
            self.dismiss(opening.new_table(wishes))
        except (RulesetError, BadWish) as failure:
            self._complain(failure)

    @property
    def _entry(self) -> UnfinishedGame | NewGame:
        return self._entries[self._games.highlighted or 0]

    @property
    def _ruleset(self) -> str:
        entry = self._entry
        assert isinstance(entry, NewGame)
        return lobby.stacked(entry, self._variants.selected)

    def _seat(self, preview: Preview) -> None:
        self._fewest_players = preview.fewest_players
        for number, row in enumerate(self._seats):
            row.display = number < len(preview.colours)
            if row.display:
                name, colour = preview.colours[number]
                row.colour.update(Text(name, f"bold {legible(colour)}"))
            if number < preview.fewest_players and row.taker.value == _NOBODY:
                row.taker.value = OPPONENT

    def _complain(self, failure: RulesetError | BadWish) -> None:
        if isinstance(failure, BadWish):
            is_dice = failure.option == "--dice"
            self._say(say("no-real-dice") if is_dice else say("label", text=str(failure)))
        elif (first := failure.diagnostics[0]).code == "wrong-players" and not first.span:
            self._say(say("too-few-players", count=self._fewest_players))
        else:
            self._problem.update(Text(f"{first.span}: " * bool(first.span) + first.message))

    def _say(self, problem: Phrase) -> None:
        self._problem.update(Text(self.speaker.plain(problem)))


def _select(speaker: Speaker, options: Mapping[str, Phrase], value: str) -> Select[str]:
    worded = [(Text(speaker.plain(words)), key) for key, words in options.items()]
    return Select(worded, value=value, allow_blank=False, compact=True)
