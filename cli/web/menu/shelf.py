"""What is on offer: the bundled games, and the user's own files in the current folder.

A message from a page only ever picks one of these by its name.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from attrs import evolve, frozen

from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table import lobby
from rulelang.cli.table.lobby import NewGame
from rulelang.cli.web.showing.words import problem
from rulelang.diagnostics import RulesetError
from rulelang.loading import load
from rulelang.translating.applying import comes_translated, translated, words_of
from rulelang.variants.catalogue import catalogue, players_of
from rulelang.variants.sources import SUFFIX, Bundle, Disk, bundled

_MOST_FILES = 60


@frozen
class Carton:
    """A game, as it stands on the shelf."""

    game: NewGame
    bundle: Bundle | None = None
    """A file has none while it is being read, or if it is broken."""
    about: str = ""
    age: int | None = None
    minutes: tuple[int, int] | None = None
    players: tuple[int, int] | None = None
    mistake: str = ""

    @property
    def name(self) -> str:
        return self.game.ruleset


@cache
def bundled_cartons(language: str) -> tuple[Carton, ...]:
    """Those for the youngest come first."""
    listings, found = {listing.name: listing for listing in catalogue()}, []
    for game in lobby.bundled_games(language):
        listing = listings[name := game.ruleset]
        bundle = Bundle(name, ((name, Disk().find(name, "", None).text),), (("", name, name),))
        about = words_of([name], language).text(listing.about)
        found.append(Carton(game, bundle, about, listing.age, listing.minutes, players_of(name)))
    return tuple(sorted(found, key=lambda one: one.age or 0))


def own_files() -> dict[str, object]:
    """Each name, with something that changes when the file or its translation is saved."""
    stamps = {}
    with suppress(OSError), os.scandir() as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.endswith((SUFFIX, ".toml")) and entry.is_file():
                    stamps[entry.name] = entry.stat().st_mtime_ns, entry.stat().st_size
    return dict.fromkeys(lobby.own_files()[:_MOST_FILES], stamps)


def unread(file: str) -> Carton:
    return Carton(NewGame(file, file))


def read(file: str, language: str) -> Carton:
    """This may be slow, so it is an errand."""
    try:
        ruleset = translated(load(file), language)
    except RulesetError as failure:
        return broken(file, failure, language)
    stack, counts = ruleset.stack, ruleset.player_counts
    facts = stack.about, stack.age, stack.minutes, (counts[0], counts[-1])
    return Carton(NewGame(ruleset.title, file), ruleset.bundle, *facts)


def broken(file: str, failure: RulesetError, language: str) -> Carton:
    return evolve(unread(file), mistake=problem(failure, Speaker(language)))


def shelved(games: Iterable[Carton], own: list[Carton]) -> dict[str, Carton]:
    """A file that extends one bundled game is among that game's house rules too."""
    found = {}
    for carton in games:
        files = (file for file in own if set(bases(file.bundle)) == {carton.name})
        more = tuple((file.game.title, file.name) for file in files)
        game = evolve(carton.game, variants=carton.game.variants + more)
        found[carton.name] = evolve(carton, game=game)
    first = {name: carton for name, carton in found.items() if is_featured(name)}
    return first | {file.name: file for file in own} | found


def is_featured(name: str) -> bool:
    """A bundled game whose rules come in other languages too stands at the front."""
    return any(comes_translated(name, language) for language in LANGUAGES)


def bases(bundle: Bundle | None) -> Iterator[str]:
    """The bundled games that a ruleset rests on."""
    names = (name for name, _ in bundle.texts) if bundle else ()
    return (name for name in names if name in bundled() and name.endswith("/base"))
