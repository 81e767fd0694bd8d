"""The games that are going on, or can go on. Nothing is told of how one stands."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from attrs import frozen

from rulelang.cli.table.autosave import autosaves
from rulelang.cli.web.channel import Json
from rulelang.cli.web.guards import Device
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.menu.shelf import Carton, bases
from rulelang.cli.web.seating import read_seating
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime import saves
from rulelang.translating.applying import words_of
from rulelang.variants.catalogue import listing

_MOST_READ, _MOST_SHOWN = 60, 12


@frozen
class _Cover:
    """All that the menu may know of a save."""

    titles: Mapping[str, str]
    """Of the files that were asked for, by their names."""
    bases: tuple[str, ...]
    seats: tuple[saves.Seat, ...]
    has_begun: bool


def tables(
    hall: Hall, device: Device, shelf: Mapping[str, Carton], live: set[str], language: str
) -> list[Json]:
    """It reads files, so it is for a thread. The tables that are `live` come first."""

    def found() -> Iterator[Json]:
        for path in sorted(autosaves(), key=lambda path: path.stem not in live)[:_MOST_READ]:
            # Another process may finish the game, and so move its file.
            with suppress(OSError):
                stamp, name = path.stat(), path.stem
                cover = _cover(path, stamp.st_mtime_ns, stamp.st_size)
                if cover and (cover.has_begun or name in live) and hall.may_open(name, device):
                    yield {
                        "name": name,
                        **_titles(cover, shelf, language),
                        "players": [_player(seat) for seat in cover.seats],
                        "when": None if name in live else int(stamp.st_mtime),
                        "can": _way_in(name, cover, device),
                    }

    return list(islice(found(), _MOST_SHOWN))


@lru_cache(maxsize=2 * _MOST_READ)
def _cover(path: Path, *_stamp: int) -> _Cover | None:
    try:
        save = saves.read(path)
        tops = [listing(save.bundle.find(part, "", None)) for part in save.bundle.parts]
    except RulesetError:
        return None
    titles = {top.name: top.title for top in tops}
    return _Cover(titles, tuple(bases(save.bundle)), save.setting.seats, bool(save.actions))


def _titles(cover: _Cover, shelf: Mapping[str, Carton], language: str) -> Json:
    """`game` is the one on the shelf whose picture will do."""
    titles = {name: words_of([name], language).text(title) for name, title in cover.titles.items()}
    carton = next((shelf[name] for name in (*cover.bases, *titles) if name in shelf), None)
    if not carton:
        return {"game": None, "title": " + ".join(titles.values()), "rules": []}
    short = {name: title for title, name in carton.game.variants}
    rules = [short.get(name, title) for name, title in titles.items() if name != carton.name]
    return {"game": carton.name, "title": carton.game.title, "rules": rules}


def _player(seat: saves.Seat) -> Json:
    return {"name": seat.name, "isBot": seat.taken_by != saves.HUMAN}


def _way_in(name: str, cover: _Cover, device: Device) -> str:
    seating = read_seating(name)
    people = [seat.player for seat in cover.seats if seat.taken_by == saves.HUMAN]
    if not seating.opener or seating.seats_of(device.digest, people):
        return "go-on"
    return "watch" if seating.holders.keys() >= set(people) else "join"
