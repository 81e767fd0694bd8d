"""Sets a table up from what was asked for on the command line: a new game, or a saved one."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

import click
from attrs import evolve, field, frozen

from rulelang.cli.table.keeping import Keeper, autosaves, readable, same_file
from rulelang.cli.table.table import MAX_TURNS, Table
from rulelang.diagnostics import counted, error, listing
from rulelang.interpreter.runtime import saves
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
    save: Path | None = None
    backend: str = "auto"


def new_table(wishes: Wishes) -> Table:
    assert wishes.ruleset is not None
    players = len(wishes.seats) or wishes.players
    game = Game.load(
        wishes.ruleset, players=players, options=wishes.options, backend=wishes.backend
    )
    seats = tuple(Seat(name, OPPONENT if n else HUMAN) for n, name in enumerate(game.players))
    setting = _as_wished(Setting(seats, repeatable=wishes.seed is not None), wishes)
    seed = int.from_bytes(os.urandom(4)) if wishes.seed is None else wishes.seed
    table = _table(Match(game, seed), setting, Keeper(wishes.save), wishes)
    table.keep()
    return table


def resumed_table(path: Path, wishes: Wishes) -> tuple[Table, list[str]]:
    """Gives what the players should be told too."""
    save = saves.read(path)
    match = saves.restore(path, save, wishes.backend)
    _check_agrees(match, wishes)
    keeper = Keeper(wishes.save or path, (path, save))
    notes = []
    if changed := save.changed_files():
        notes.append(
            f"{listing(changed)} changed or went missing after this game was saved. "
            "The game goes on under its own rules, as they were saved with it."
        )
    return _table(match, _as_wished(save.setting, wishes), keeper, wishes), notes


def latest_autosave(ruleset: str | None) -> Path:
    paths = autosaves()
    if ruleset:
        paths = [path for path, save in readable(paths) if _is_of(save.bundle.name, ruleset)]
    if not paths:
        which = f" of `{ruleset}`" if ruleset else ""
        hint = "Name a saved game, as in `--resume game.json`."
        raise error("missing-file", f"There is no unfinished game{which} to resume.", None, hint)
    return paths[0]


def check_save_file(path: Path, resumed: Path | None) -> None:
    """Asks before a file is replaced that is not this game's own."""
    if not path.exists():
        if not path.parent.is_dir():
            raise click.BadParameter(f"There is no folder `{path.parent}`.", param_hint="--save")
    elif not path.is_file():
        raise click.BadParameter(f"`{path}` is not a plain file.", param_hint="--save")
    elif path.stat().st_size and not (resumed and same_file(path, resumed)):
        is_game = any(readable([path]))
        what = f"`{path}` already {'holds another saved game' if is_game else 'exists'}."
        if not (sys.stdin and sys.stdin.isatty()):
            advice = "Go on with it by --resume, or choose" if is_game else "Choose"
            raise click.BadParameter(f"{what} {advice} another name.", param_hint="--save")
        click.confirm(f"{what} Replace it?", abort=True, err=True)


def _table(match: Match, setting: Setting, keeper: Keeper, wishes: Wishes) -> Table:
    table = Table(match, setting, keeper, auto=wishes.auto, max_turns=wishes.max_turns)
    if wishes.save:
        try:
            saves.write(wishes.save, Save.of(match, setting))
        except OSError as problem:
            message = f"The game cannot be saved to `{wishes.save}`: {problem.strerror}."
            raise error("cannot-save", message) from None
    return table


def _as_wished(setting: Setting, wishes: Wishes) -> Setting:
    seats = list(setting.seats)
    if len(wishes.names) > len(seats):
        message = f"There are {len(wishes.names)} names for {counted(len(seats), 'player')}."
        raise click.BadParameter(f"{message} Add --players or --seats.", param_hint="--names")
    for number, taken_by in enumerate(wishes.seats):
        seats[number] = evolve(seats[number], taken_by=taken_by)
    for number, name in enumerate(wishes.names):
        seats[number] = evolve(seats[number], name=name)
    level, dice = wishes.level or setting.level, wishes.dice or setting.dice
    return evolve(setting, seats=tuple(seats), level=level, dice=dice)


def _check_agrees(match: Match, wishes: Wishes) -> None:
    """Who plays and how may change in mid-game. The game itself may not."""
    game = match.game
    facts = {
        f"is a game of `{game.ruleset.name}`": not wishes.ruleset
        or _is_of(game.ruleset.name, wishes.ruleset),
        f"has {counted(len(game.players), 'player')}": (len(wishes.seats) or wishes.players)
        in (None, len(game.players)),
        f"has the seed {match.seed}": wishes.seed in (None, match.seed),
        "has other options": all(
            str(game.options.get(name)).lower() == value.lower()
            for name, value in wishes.options.items()
        ),
    }
    for fact, agrees in facts.items():
        if not agrees:
            raise click.UsageError(f"The saved game {fact}, and that cannot be changed.")


def _is_of(saved: str, asked: str) -> bool:
    def parts(name: str) -> list[str]:
        stacked = (part.removesuffix("/base") for part in name.split("+"))
        return [Path(part).name if part.endswith(".rules") else part for part in stacked]

    return parts(saved) == parts(asked)
