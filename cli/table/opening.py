"""Sets a table up from what was asked for: a new game, or a saved one."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from attrs import evolve, field, frozen

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.autosave import (
    Saver,
    autosave_at,
    autosaves,
    claim_twin,
    readable,
    same_file,
)
from rulelang.cli.table.secrecy import why_no_real_dice
from rulelang.cli.table.table import MAX_TURNS, Table
from rulelang.diagnostics import RulesetError, counted, error
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import Claim, FileInUse
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Save, Seat, Setting

OPPONENT = "search"
LONGEST_NAME = 20


@frozen(kw_only=True)
class Wishes:
    """What was not asked for is None or empty."""

    ruleset: str | None = None
    seats: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    players: int | None = None
    options: Mapping[str, str] = field(factory=dict)
    level: str | None = None
    dice: str | None = None
    seed: int | None = None
    auto: bool = False
    max_turns: int = MAX_TURNS
    save: Claim | None = None
    backend: str = "auto"
    watch: bool = False
    language: str = "en"

    def lasting(self) -> "Wishes":
        """Those that hold for every game of one run, whoever plays it."""
        return Wishes(
            auto=self.auto,
            max_turns=self.max_turns,
            backend=self.backend,
            watch=self.watch,
            language=self.language,
        )


class BadWish(Exception):
    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


def new_table(wishes: Wishes) -> Table:
    assert wishes.ruleset is not None
    players = len(wishes.seats) or wishes.players
    game = Game.load(
        wishes.ruleset, players=players, options=wishes.options, backend=wishes.backend
    )
    seats = tuple(Seat(name, OPPONENT if n else HUMAN) for n, name in enumerate(game.players))
    setting = _as_wished(Setting(seats, repeatable=wishes.seed is not None), wishes)
    _check_dice(game, setting)
    seed = _fresh_seed(game) if wishes.seed is None else wishes.seed
    table = _table(Match(game, seed), setting, Saver(wishes.save), wishes)
    table.save()
    return table


def rematch(table: Table, wishes: Wishes) -> Table:
    """The same game and players, with a new seed. The old table is closed, and keeps its files."""
    game = table.match.game
    match = Match(game, _fresh_seed(game))
    table.close()
    new = _table(match, table.setting, Saver(), evolve(wishes, save=None))
    new.save()
    return new


def same_players(table: Table, wishes: Wishes) -> Wishes:
    """For another game. The seed, the options and the file belong to the one that was left."""
    return evolve(
        wishes.lasting(),
        seats=tuple(seat.taken_by for seat in table.setting.seats),
        names=tuple(seat.name for seat in table.setting.seats),
        level=table.setting.level,
    )


def resumed_table(path: Path, wishes: Wishes) -> Table:
    saves.read(path)  # No lock is made beside what is no saved game.
    if own_name := autosave_at(path):
        path = own_name
        if wishes.save and same_file(wishes.save.path, path):
            wishes.save.release()
            wishes = evolve(wishes, save=None)
    with ExitStack() as on_failure:
        source = _claim_source(path, wishes.save)
        if source and source is not wishes.save:
            on_failure.enter_context(source)
        save = saves.read(path)
        match = saves.restore(path, save, wishes.backend)
        _check_agrees(match, wishes)
        setting = _as_wished(save.setting, wishes)
        _check_dice(match.game, setting)
        saver = _saver(save, source, wishes.save)
        on_failure.callback(saver.close)
        table = _table(match, setting, saver, wishes)
        on_failure.pop_all()
    if not wishes.watch and (changed := save.changed_files()):
        table.notices.append((say("files-changed", files=changed), say("own-rules")))
    if not source:
        table.notices.append((say("goes-on-as-copy", path=str(path)),))
    return table


def latest_autosave(ruleset: str | None) -> Path:
    paths = autosaves()
    if ruleset:
        paths = [path for path, save in readable(paths) if _is_of(save.bundle.name, ruleset)]
    if not paths:
        which = f" of `{ruleset}`" if ruleset else ""
        hint = "Name a saved game, as in `--resume game.json`."
        raise error("missing-file", f"There is no unfinished game{which} to resume.", None, hint)
    return paths[0]


def in_use(path: Path, hint: str) -> RulesetError:
    return error("cannot-save", f"`{path}` is in use by a game that is still open.", None, hint)


def is_name(text: str) -> bool:
    return text.isprintable() and len(text) <= LONGEST_NAME


def _fresh_seed(game: Game) -> int:
    # Somebody could try every short seed until one deals the hand that they hold.
    return int.from_bytes(os.urandom(7 if game.ruleset.secrets else 4))


def _claim_source(path: Path, file: Claim | None) -> Claim | None:
    """None if another game has it, and this one can go on as a copy in `file`."""
    try:
        return file if file and same_file(file.path, path) else Claim(path)
    except FileInUse:
        if file:
            return None
        hint = "Quit that game first, or go on with a copy by adding `--save copy.json`."
        raise in_use(path, hint) from None


def _saver(save: Save, source: Claim | None, file: Claim | None) -> Saver:
    if source is None:
        return Saver(file)
    if autosave_at(source.path):
        return Saver(file, source)
    if file and file is not source:
        source.release()
    return Saver(file or source, claim_twin(save))


def _table(match: Match, setting: Setting, saver: Saver, wishes: Wishes) -> Table:
    table = Table(match, setting, saver, auto=wishes.auto, max_turns=wishes.max_turns)
    if wishes.save:
        try:
            wishes.save.write(saves.as_text(Save.of(match, setting)))
        except OSError as problem:
            message = f"The game cannot be saved to `{wishes.save.path}`: {problem.strerror}."
            raise error("cannot-save", message) from None
    return table


def _as_wished(setting: Setting, wishes: Wishes) -> Setting:
    seats = list(setting.seats)
    if len(wishes.names) > len(seats):
        message = f"There are {len(wishes.names)} names for {counted(len(seats), 'player')}."
        people = ",".join([HUMAN] * len(wishes.names))
        raise BadWish(f"{message} Say who sits where, as in `--seats {people}`.", "--names")
    for number, taken_by in enumerate(wishes.seats):
        seats[number] = evolve(seats[number], taken_by=taken_by)
    for number, name in enumerate(wishes.names):
        seats[number] = evolve(seats[number], name=name)
    level, dice = wishes.level or setting.level, wishes.dice or setting.dice
    return evolve(setting, seats=tuple(seats), level=level, dice=dice)


def _check_dice(game: Game, setting: Setting) -> None:
    if setting.dice == "table" and (reason := why_no_real_dice(game.ruleset)):
        raise BadWish(f"{game.title} cannot be played with real dice or cards: {reason}.", "--dice")


def _check_agrees(match: Match, wishes: Wishes) -> None:
    """Who plays and how may change in mid-game. The game itself may not."""
    game = match.game
    seed = "another seed" if game.ruleset.secrets else f"the seed {match.seed}"
    facts = {
        f"is a game of `{game.ruleset.name}`": not wishes.ruleset
        or _is_of(game.ruleset.name, wishes.ruleset),
        f"has {counted(len(game.players), 'player')}": (len(wishes.seats) or wishes.players)
        in (None, len(game.players)),
        f"has {seed}": wishes.seed in (None, match.seed),
        "has other options": all(
            str(game.options.get(name)).lower() == value.lower()
            for name, value in wishes.options.items()
        ),
    }
    for fact, agrees in facts.items():
        if not agrees:
            raise BadWish(f"The saved game {fact}, and that cannot be changed.")


def _is_of(saved: str, asked: str) -> bool:
    def parts(name: str) -> list[str]:
        stacked = (part.removesuffix("/base") for part in name.split("+"))
        return [Path(part).name if part.endswith(".rules") else part for part in stacked]

    return parts(saved) == parts(asked)
