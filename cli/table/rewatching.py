"""Takes up each save of a ruleset, and keeps the game as far as it is still legal."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import evolve, frozen

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.autosave import Saver, folder, readable
from rulelang.cli.table.opening import OPPONENT, Wishes
from rulelang.cli.table.refusing import as_typed
from rulelang.cli.table.secrecy import discreetly, why_no_real_dice
from rulelang.cli.table.table import Table
from rulelang.cli.watching import WatchedDisk
from rulelang.diagnostics import RulesetError, error
from rulelang.interpreter.runtime.files import Claim
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.position import value_text
from rulelang.interpreter.runtime.saves import HUMAN, Save, Seat, Setting
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset
from rulelang.variants.sources import Family


@frozen
class _SetAside:
    """A game that new rules have cut short."""

    save: Save
    path: Path
    answered: tuple[str, ...]
    """What was left of it, as far as a person's last answer."""


class Rewatcher:
    """It follows one game from table to table. A rematch needs a new one."""

    def __init__(self, table: Table, wishes: Wishes | None = None) -> None:
        """Of `wishes`, it needs the ruleset's name and the options, if they were given."""
        self._first, self._asked = table.match.game, wishes.options if wishes else {}
        self._setting = table.setting
        bundle = self._first.ruleset.bundle
        self._name = (wishes and wishes.ruleset) or "+".join(map(bundle.on_disk, bundle.parts))
        self._options: Mapping[str, object] | None = None
        self._aside: _SetAside | None = None
        self._disk = WatchedDisk()
        self._is_behind = True
        """A game that is resumed has the rules that it was saved with."""
        with contextlib.suppress(RulesetError):
            self._is_behind = Family(self._name, self._disk, []).bundle != bundle

    @property
    def has_files(self) -> bool:
        return bool(self._disk.paths)

    @property
    def greeting(self) -> Phrase:
        """What is watched, for the start of play."""
        if paths := self._disk.paths:
            return say("watching", files=[str(path) for path in paths])
        return say("nothing-to-watch", name=self._name)

    def has_changed(self) -> bool:
        """Ask every `POLL_SECONDS`. It stays true until `take_up` has been tried."""
        return self._is_behind or self._disk.has_changed()

    def take_up(self, table: Table) -> Table:
        """The table under the rules as they are now. No bot may be thinking at the old one.

        Raises `RulesetError`, and then the old table goes on. Otherwise it gives up its `Saver`.
        """
        self._disk, self._is_behind = WatchedDisk(), False
        notes: list[Phrase] = []
        game = self._game(load(self._name, self._disk), notes)
        setting = self._seated(game, table.setting, notes)
        aside = self._aside if self._aside and self._aside.answered == _answered(table) else None
        texts = aside.save.actions if aside else table.match.texts()
        match = Match(game, table.match.seed)
        with discreetly(match, [s.player for s in setting.seats if s.taken_by == HUMAN]):
            _replay(match, texts)
        kept = len(match.history) - 1
        new = Table(match, setting, table.saver, auto=table.auto, max_turns=table.max_turns)
        new.revision = table.revision + 1
        if kept == len(texts):
            lead = [say("watch-back" if aside else "watch-kept")]
            self._aside = None
        else:
            save = aside.save if aside else Save.of(table.match, table.setting)
            path = aside.path if aside else _put_aside(save, finished=table.is_finished)
            self._aside = _SetAside(save, path, _answered(new))
            lead = [say("watch-cut", count=kept, total=len(texts)), *_why(table, new, texts[kept])]
            notes.append(say("watch-set-aside", path=str(path)))
        notes += _translation_faults(game.ruleset)
        new.notices.append((say("watch-taken-up"), *lead, *notes))
        table.saver = None
        new.save()
        if aside and not self._aside and new.saver and not new.saver.is_behind:
            _throw_away(aside)
        return new

    def _game(self, ruleset: Ruleset, notes: list[Phrase]) -> Game:
        """With as many players as at first, and their options, as far as the rules allow."""
        players = min(ruleset.player_counts, key=lambda n: abs(n - len(self._first.players)))
        backend, options = self._first.engine.backend, self._chosen()
        with contextlib.suppress(RulesetError):
            return Game(ruleset, players, options, backend)
        game, allowed = Game(ruleset, players, {}, backend), dict[str, object]()
        for name, value in options.items():
            try:
                game = Game(ruleset, players, allowed | {name: value}, backend)
                allowed[name] = value
            except RulesetError:
                notes.append(say("watch-option-dropped", name=name, value=value_text(value)))
        return game

    def _chosen(self) -> Mapping[str, object]:
        """A save has every option, but those left at their default must follow the file."""
        if self._options is None:
            first, usual = self._first, {}
            with contextlib.suppress(RulesetError):
                usual = dict(Game(first.ruleset, len(first.players)).options)
            self._options = {
                name: value
                for name, value in first.options.items()
                if name in self._asked or (name, value) not in usual.items()
            }
        return self._options

    def _seated(self, game: Game, now: Setting, notes: list[Phrase]) -> Setting:
        """Whoever loses their seat gets it back when there is room again."""
        known = (*now.seats, *self._setting.seats[len(now.seats) :])
        spare = [*known, *[Seat("", OPPONENT)] * len(game.players)]
        seats = [evolve(seat, player=p) for p, seat in zip(game.players, spare, strict=False)]
        if len(seats) != len(now.seats):
            notes.append(say("watch-players", count=len(seats)))
        dice = self._setting.dice
        if dice == "table" and why_no_real_dice(game.ruleset):
            dice = "seed"
            notes.append(say("watch-no-real-dice"))
        return evolve(now, seats=tuple(seats), dice=dice)


def _answered(table: Table) -> tuple[str, ...]:
    """What bots and dice have done since then can be done again, so it is no loss."""
    return table.match.texts()[: table.last_entered + 1] if table.can_undo else ()


def _replay(match: Match, texts: Sequence[str]) -> None:
    """As far as each is legal as it stands, and not only as the short form of another."""
    for text in texts:
        action = next((one for one in match.state.actions() if str(one) == text), None)
        if not action:
            return
        match.play(action)


def _why(old: Table, new: Table, text: str) -> list[Phrase]:
    if new.is_over:
        return [say("watch-ends-sooner")]
    if old.match.game.ruleset.secrets or new.match.game.ruleset.secrets:
        return [say("watch-next-illegal")]
    refusal = new.state.explain(text)
    why = [as_typed(new.match.game.ruleset, refusal)] if refusal else []
    return [say("watch-illegal", action=text), *why]


def _translation_faults(ruleset: Ruleset) -> list[Phrase]:
    """They stop no game, but the author must learn why a text is not shown."""
    from rulelang.translating.reviewing import review

    faults = [fault for fault in review(ruleset) if fault.code != "missing-translation"]
    return [say("watch-translation", fault=str(fault)) for fault in faults[:1]]


def _put_aside(save: Save, *, finished: bool) -> Path:
    """As an autosave of its own. Without one, the game must not be cut short."""
    with contextlib.closing(Saver()) as saver:
        saver.save(save, finished=finished)
        if saver.safe_in:
            return saver.safe_in
    message = "The new rules would cut the game short, and no copy of it can be saved."
    raise error("cannot-save", message, None, f"Check that `{folder()}` can be written to.")


def _throw_away(aside: _SetAside) -> None:
    """Unless somebody has gone on with it."""
    with contextlib.suppress(OSError), Claim(aside.path) as claim:
        if (aside.path, aside.save) in readable([aside.path]):
            claim.remove()
