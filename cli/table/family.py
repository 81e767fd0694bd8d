"""The people who play here: their names from run to run, and their score from game to game."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.autosave import folder
from rulelang.cli.table.opening import is_name
from rulelang.cli.table.table import Table
from rulelang.interpreter.runtime.files import replace_whole

_MOST_NAMES = 12
_MOST_BYTES = 4_096


def remembered() -> tuple[str, ...]:
    """Those of the latest game come first, in the order of their seats."""
    try:
        with _file().open("rb") as file:
            return _tidied(file.read(_MOST_BYTES).decode("utf-8-sig", "replace").splitlines())
    except OSError:
        return ()


def remember(names: Iterable[str]) -> None:
    known = remembered()
    if (latest := _tidied([*names, *known])) != known:
        with contextlib.suppress(OSError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            replace_whole(_file(), "".join(f"{name}\n" for name in latest))


def people_at(table: Table) -> list[str]:
    return [seat.name for seat in table.setting.seats if seat.player in table.people]


def _file() -> Path:
    return folder().with_name("names.txt")


def _tidied(names: Iterable[str]) -> tuple[str, ...]:
    usable = (name for name in map(str.strip, names) if name and is_name(name))
    return tuple(dict.fromkeys(usable))[:_MOST_NAMES]


@frozen
class Evening:
    """The score of the games that the same players have played to the end, one after another.

    Keep the evening as it was before a game until that game is left, and show `after(table)`.
    Then a win that is undone does not count.
    """

    games: int = 0
    wins: tuple[tuple[str, int], ...] = ()
    """By seat, who sits there and how often they have won."""

    def after(self, table: Table) -> "Evening":
        """With this game too, if it is over. Other players begin a new evening."""
        seats, players = table.setting.seats, _players(table)
        earlier = self if dict(self.wins).keys() == set(players) else Evening()
        wins, winners = dict(earlier.wins), table.state.winners if table.is_over else ()
        each = zip(players, seats, strict=True)
        return Evening(
            earlier.games + table.is_over,
            tuple((who, wins.get(who, 0) + (seat.player in winners)) for who, seat in each),
        )

    def score(self, table: Table) -> Phrase | None:
        """That of `after(table)` in words, once it says more than the outcome of this game."""
        now = self.after(table)
        if now.games <= table.is_over:
            return None
        each = zip(table.setting.seats, now.wins, strict=True)
        wins = [say("evening-wins", player=seat.player, count=won) for seat, (_, won) in each]
        return say("evening-score", count=now.games, wins=wins)


def _players(table: Table) -> list[str]:
    """One who has a name of their own may change seats."""
    seats = table.setting.seats
    names = [seat.name for seat in seats]
    return [
        seat.name if seat.name and names.count(seat.name) == 1 else f"{n}\t{seat.taken_by}"
        for n, seat in enumerate(seats)
    ]
