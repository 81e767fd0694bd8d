"""Saved games. The format is public and frozen: docs/playing.md describes it."""

import json
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from attrs import frozen

from rulelang.diagnostics import Diagnostic, RulesetError, error, listing, shortened
from rulelang.interpreter.runtime.actions import IllegalAction
from rulelang.interpreter.runtime.bot_names import LEVELS, check_bot
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.loading import load
from rulelang.variants.sources import Bundle, Disk

FORMAT = "rulelang saved game"
VERSION = 1
HUMAN = "human"
DICE = ("seed", "table")
MOST_BYTES = 100_000_000
_UNTOUCHED = "The file has been left as it is."
_KINDS = {str: "a text", int: "a whole number", bool: "true or false", list: "a list"}

T = TypeVar("T")


@frozen
class Seat:
    player: str
    taken_by: str
    """`human`, or the name of a bot."""
    name: str = ""


@frozen
class Setting:
    """How a game is played, which is no part of its rules."""

    seats: tuple[Seat, ...]
    level: str = "normal"
    dice: str = "seed"
    repeatable: bool = False
    """Whether bots think by count and not by the clock."""


@frozen
class Save:
    bundle: Bundle
    options: Mapping[str, object]
    setting: Setting
    seed: int
    actions: tuple[str, ...]

    @classmethod
    def of(cls, match: Match, setting: Setting) -> "Save":
        options = {name: "none" if v is None else v for name, v in match.game.options.items()}
        return cls(match.game.ruleset.bundle, options, setting, match.seed, match.texts())

    def changed_files(self) -> list[str]:
        """The ruleset's files that are gone from the disk, or no longer say what they said."""
        now = ((self.bundle.on_disk(name), text) for name, text in self.bundle.texts)
        return [name for name, text in now if _text_on_disk(name) != text]


class _Damage(Exception):
    pass


def as_text(save: Save) -> str:
    text = json.dumps(_as_json(save) | {"actions": []}, indent=1, ensure_ascii=False) + "\n"
    if not save.actions:
        return text
    # With `indent`, json encodes item by item in Python, and this list grows with every action.
    actions = json.dumps(save.actions, separators=(",\n  ", ""), ensure_ascii=False)[1:-1]
    return text.replace('\n "actions": []', f'\n "actions": [\n  {actions}\n ]')


def read(path: Path) -> Save:
    """Raises `RulesetError`, like all that follows. Nothing here changes the file."""
    try:
        if path.exists() and not path.is_file():
            raise error("missing-file", f"`{path}` is not a plain file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise error("missing-file", f"There is no file `{path}`.") from None
    except OSError as problem:
        raise error("missing-file", f"`{path}` cannot be read: {problem.strerror}.") from None
    try:
        return _from_json(_document(path, data))
    except _Damage as damage:
        raise _damaged(path, str(damage)) from None


def restore(path: Path, save: Save, backend: str = "auto") -> Match:
    """Plays the saved actions again, under the saved rules. `path` is for messages."""
    players = tuple(seat.player for seat in save.setting.seats)
    try:
        game = Game(load(save.bundle.name, save.bundle), len(players), save.options, backend)
        match = Match(game, save.seed)
    except RulesetError as failure:
        if failure.diagnostics[0].code == "no-native":
            raise
        raise _damaged(path, "its rules do not load", *failure.diagnostics) from None
    if players != game.players:
        raise _damaged(path, f"its seats must be {listing(game.players)}, in that order")
    for number, text in enumerate(save.actions, 1):
        which = f"action {number:,}, `{shortened(text)}`,"
        try:
            played = str(match.play(text).action)
        except IllegalAction as illegal:
            why = illegal.refusal.sentence.removesuffix(".")
            raise _damaged(path, f"{which} is not legal. {why}") from None
        except RulesetError as failure:
            raise _damaged(path, f"{which} makes a rule fail", *failure.diagnostics) from None
        if played != text:
            raise _damaged(path, f"{which} is not written out as `{played}`")
    return match


def _as_json(save: Save) -> dict[str, object]:
    bundle, setting = save.bundle, save.setting
    return {
        "format": FORMAT,
        "version": VERSION,
        "ruleset": bundle.name,
        "options": dict(save.options),
        "seats": [
            {"player": seat.player, "taken_by": seat.taken_by, "name": seat.name}
            for seat in setting.seats
        ],
        "level": setting.level,
        "dice": setting.dice,
        "repeatable": setting.repeatable,
        "seed": save.seed,
        "actions": save.actions,
        "files": [{"name": name, "text": text} for name, text in bundle.texts],
        "references": [
            {"in": referrer, "written": written, "file": name}
            for referrer, written, name in bundle.links
        ],
        **({"folder": bundle.folder} if bundle.folder else {}),
    }


def _document(path: Path, data: bytes) -> dict[str, Any]:
    """The JSON object, once it is known to be a saved game of a version that we can read."""
    if len(data) > MOST_BYTES:
        raise _Damage(f"it is larger than the limit of {MOST_BYTES:,} bytes")
    if not data.strip():
        raise _Damage("it is empty")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as problem:
        place = f"line {problem.lineno}, column {problem.colno}"
        raise _Damage(f"it is cut short, or is not JSON, at {place}") from None
    except UnicodeDecodeError as problem:
        line = data.count(b"\n", 0, problem.start) + 1
        raise _Damage(f"line {line} is not UTF-8 text") from None
    except (ValueError, RecursionError):
        raise _Damage("it holds a number that is too long, or is nested too deeply") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _Damage(f"its `format` is not `{FORMAT}`")
    version = _field(document, "version", int)
    if version > VERSION:
        message = (
            f"`{path}` was saved by a newer rulelang, in format {version}. "
            f"This one reads up to format {VERSION}."
        )
        raise error("newer-save", message, None, f"Upgrade rulelang to open it. {_UNTOUCHED}")
    if version < 1:
        raise _Damage(f"there is no format {version}")
    return document


def _from_json(document: dict[str, Any]) -> Save:
    files = _rows(document, "files", "name", "text")
    links = _rows(document, "references", "in", "written", "file")
    seats = tuple(Seat(*row) for row in _rows(document, "seats", "player", "taken_by", "name"))
    for seat in seats:
        if seat.taken_by != HUMAN and check_bot(seat.taken_by):
            raise _Damage(f"`{shortened(seat.taken_by)}` cannot take a seat")
    level, dice = _one_of(document, "level", LEVELS), _one_of(document, "dice", DICE)
    seed = _field(document, "seed", int)
    if not 0 <= seed < 2**63:
        raise _Damage("`seed` is out of range")
    actions = enumerate(_field(document, "actions", list), 1)
    # The first release ignored this key, so no value of it can make a save damaged.
    folder = given if isinstance(given := document.get("folder"), str) else ""
    return Save(
        Bundle(_field(document, "ruleset", str), files, links, folder * folder.isprintable()),
        _field(document, "options", dict),
        Setting(seats, level, dice, _field(document, "repeatable", bool)),
        seed,
        tuple(_checked(text, str, f"action {number:,}") for number, text in actions),
    )


def _rows(document: dict[str, Any], key: str, *columns: str) -> tuple[Any, ...]:
    """A list of objects whose values are texts."""
    rows = []
    for number, row in enumerate(_field(document, key, list), 1):
        place = f"entry {number} of `{key}`"
        _checked(row, dict, place)
        rows.append(tuple(_field(row, column, str, f" in {place}") for column in columns))
    return tuple(rows)


def _one_of(document: dict[str, Any], key: str, allowed: tuple[str, ...]) -> str:
    value = _field(document, key, str)
    if value not in allowed:
        raise _Damage(f"`{key}` must be {listing([f'`{word}`' for word in allowed], 'or')}")
    return value


def _field(holder: dict[str, Any], key: str, kind: type[T], where: str = "") -> T:
    if key not in holder:
        raise _Damage(f"`{key}` is missing{where}")
    # A file's text has line breaks, and is checked as a ruleset's text always is.
    return _checked(holder[key], kind, f"`{key}`{where}", any_text=key == "text")


def _checked(value: object, kind: type[T], place: str, *, any_text: bool = False) -> T:
    if type(value) is not kind:
        raise _Damage(f"{place} must be {_KINDS.get(kind, 'an object')}")
    signs = value if isinstance(value, str) and not any_text else ""
    if any(unicodedata.category(sign) == "Cc" for sign in signs):
        raise _Damage(f"{place} holds a control character")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise _Damage(f"`{shortened(key)}` is given twice")
        found[key] = value
    return found


def _damaged(path: Path, cause: str, *details: Diagnostic) -> RulesetError:
    message = f"`{path}` cannot be opened as a saved game: {cause}."
    return RulesetError(Diagnostic("damaged-save", message, hint=_UNTOUCHED), *details)


def _text_on_disk(name: str) -> str | None:
    try:
        return Disk().find(name, "", None).text
    except RulesetError:
        return None
