"""The games that can be chosen, for a front end's menu."""

import contextlib
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from attrs import evolve, frozen

from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.autosave import autosaves, readable
from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.runtime import bot_names, saves
from rulelang.loading import load
from rulelang.translating.applying import translated, words_of
from rulelang.variants.catalogue import Listing, catalogue
from rulelang.variants.sources import SUFFIX

PERSON = saves.HUMAN
LEVELS = bot_names.LEVELS
_UNFINISHED_SHOWN = 3


@frozen
class UnfinishedGame:
    title: str
    path: Path


@frozen
class NewGame:
    title: str
    ruleset: str
    variants: tuple[tuple[str, str], ...] = ()
    """The title and the name of each."""


@frozen
class Preview:
    title: str
    about: str
    facts: Phrase
    fewest_players: int
    colours: tuple[tuple[str, str], ...]
    """The name and the `#rrggbb` of each seat that can be taken."""


def games(language: str = "en") -> list[UnfinishedGame | NewGame]:
    """Unfinished games, the user's own files, and then each bundled game with its variants."""
    own = [NewGame(name, name) for name in own_files()]
    unfinished = islice(_unfinished(Speaker(language)), _UNFINISHED_SHOWN)
    return [*unfinished, *own, *bundled_games(language)]


def bundled_games(language: str) -> list[NewGame]:
    families: dict[str, list[Listing]] = defaultdict(list)
    for listing in catalogue():
        listing = evolve(listing, title=words_of([listing.name], language).text(listing.title))
        families[listing.name.partition("/")[0]].append(listing)
    return [
        NewGame(base.title, base.name, tuple((_own_title(v, base), v.name) for v in variants))
        for base, *variants in sorted(families.values(), key=_most_variants_first)
    ]


def own_files() -> list[str]:
    """Those in this folder, unless the loader would take a name for a path or for a stack."""
    files = (path.name for path in Path().glob(f"*{SUFFIX}") if os.path.isfile(path))  # noqa: PTH113
    plain = (name for name in files if name.isprintable() and "\\" not in name)
    return sorted(name for name in plain if f"{SUFFIX}+" not in name.lower())


def place_of(entries: Sequence[UnfinishedGame | NewGame], ruleset: str) -> int:
    """Of the game that a ruleset or a stack begins with, or else 0."""
    first = ruleset.partition("+")[0]
    names = (first, f"{first.partition('/')[0]}/base")
    found = (
        n for n, one in enumerate(entries) if isinstance(one, NewGame) and one.ruleset in names
    )
    return next(found, 0)


def preview(name: str, language: str = "en") -> Preview:
    """Raises `RulesetError`."""
    ruleset = translated(load(name), language)
    owners, counts = symbols(ruleset).owners, ruleset.player_counts
    colours = tuple((ruleset.called(c), owners[c].colour) for c in ruleset.colours[: counts[-1]])
    stack, fewest, most = ruleset.stack, counts[0], counts[-1]
    players = say(
        "for-players" if fewest == most else "for-some-players", fewest=fewest, count=most
    )
    facts = say("row-with-commas", values=[players, *_suitability(stack.age, stack.minutes)])
    return Preview(_briefly(ruleset.title), stack.about, facts, fewest, colours)


def stacked(game: NewGame, ticked: Iterable[str]) -> str:
    """The name of the ruleset that has these house rules."""
    return "+".join(sorted(set(ticked))) or game.ruleset


def conflict(game: NewGame, ticked: Iterable[str], variant: str) -> Phrase | None:
    """Why this house rule cannot be ticked as well as those. `game` has their titles."""
    others = sorted(set(ticked) - {variant})
    if not others or not (problem := _problem(stacked(game, [*others, variant]))):
        return None
    titles = {name: title for title, name in game.variants}
    rivals = [other for other in others if _problem(stacked(game, [other, variant]))] or others
    rule, *named = (say("house-rule", title=titles[name]) for name in (variant, *rivals))
    if problem.code != "conflict":
        return say("conflict-needs", rule=rule, others=named)
    is_board = "`board`" in problem.message
    return say("conflict-board" if is_board else "conflict-rule", rule=rule, others=named)


def _briefly(title: str) -> str:
    """That of a stack names its game once, and not again with every house rule."""
    game, colon, rest = title.partition(": ")
    return game + colon + rest.replace(f" + {game}: ", " + ")


def _problem(name: str) -> Diagnostic | None:
    """The answer for bundled files never changes."""
    return (_first_error if SUFFIX in name else _known_error)(name)


def _first_error(name: str) -> Diagnostic | None:
    try:
        load(name)
    except RulesetError as failure:
        return failure.diagnostics[0]
    return None


_known_error = lru_cache(maxsize=256)(_first_error)


def _suitability(age: int | None, minutes: tuple[int, int] | None) -> list[Phrase]:
    found = [] if age is None else [say("from-age", age=age)]
    if minutes:
        least, most = minutes
        found.append(say("minutes" if least == most else "some-minutes", least=least, count=most))
    return found


def _unfinished(speaker: Speaker) -> Iterator[UnfinishedGame]:
    for path, save in readable(autosaves()):
        # Another process may finish the game, and so move its file.
        with contextlib.suppress(OSError):
            when = time.localtime(path.stat().st_mtime)
            day, month, hour = when.tm_mday, when.tm_mon, time.strftime("%H:%M", when)
            title = say("resume-game", name=save.bundle.name, day=day, month=month, time=hour)
            if save.actions:
                yield UnfinishedGame(speaker.plain(title), path)


def _most_variants_first(family: list[Listing]) -> tuple[int, str]:
    return -len(family), family[0].title


def _own_title(variant: Listing, base: Listing) -> str:
    title = variant.title.removeprefix(base.title).lstrip(":, ") or variant.name
    return title[0].upper() + title[1:]
