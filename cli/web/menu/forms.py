"""What can be chosen for one game. All of it loads rulesets, and so is done as an errand."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from attrs import evolve

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.languages.phrases import gist
from rulelang.cli.rulebook.page import table_page
from rulelang.cli.table.secrecy import why_no_real_dice
from rulelang.cli.web.channel import Json
from rulelang.cli.web.menu.orders import GameOrder, ruleset_of, seated
from rulelang.cli.web.menu.shelf import Carton
from rulelang.describing.rulebook import rulebook, unmarked
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.option_values import option_values
from rulelang.loading import load
from rulelang.model import types
from rulelang.model.ruleset import Ruleset
from rulelang.model.statements import DealStmt
from rulelang.syntax.parser import parse
from rulelang.translating.applying import translated, words_of
from rulelang.variants.sources import Bundle, Disk, bundled, parent_name

_ROOM = 130
"""For what is said of a house rule."""


def form(carton: Carton, order: GameOrder, language: str) -> tuple[GameOrder, Json, Bundle]:
    """The order as far as it can be met, and what else could be. Raises `RulesetError`."""
    order, original = _fitted(carton, order)
    ruleset, files = translated(original, language), dict(original.bundle.texts)
    owners, counts = symbols(ruleset).owners, ruleset.player_counts
    rules = [
        {
            "name": name,
            "title": title,
            "text": _summary(name, carton.name, language),
            "isIncluded": name in files and _is_inherited(name, original.bundle),
        }
        for title, name in carton.game.variants
    ]
    looks = [
        {
            "name": ruleset.called(seat),
            "letter": look.letter,
            "colour": look.colour,
            "ink": look.ink,
        }
        for seat in ruleset.colours[: counts[-1]]
        for look in [owners[seat]]
    ]
    offer = {"about": ruleset.stack.about, "fewest": counts[0], "looks": looks, "rules": rules}
    offer |= {"options": list(_options(ruleset, order)), "real": _real_things(ruleset)}
    return order, offer, original.bundle


def book(carton: Carton, order: GameOrder, language: str) -> str:
    order, ruleset = _fitted(carton, order)
    return table_page(Game(ruleset, len(order.seats), order.options, "python"), language)


def _fitted(carton: Carton, order: GameOrder) -> tuple[GameOrder, Ruleset]:
    order, ruleset = _loaded(carton, order)
    counts = ruleset.player_counts
    players = min(max(len(order.seats), counts[0]), counts[-1])
    options = _fitting(ruleset, players, order.options)
    real = order.real and bool(_real_things(ruleset))
    return evolve(order, seats=seated(order.seats, players), options=options, real=real), ruleset


def _loaded(carton: Carton, order: GameOrder) -> tuple[GameOrder, Ruleset]:
    """Of house rules that do not go together, those that were ticked first stay."""
    with suppress(RulesetError):
        return order, load(ruleset_of(order, carton))
    kept, ruleset = evolve(order, rules=()), load(carton.name)
    for rule in order.rules:
        with suppress(RulesetError):
            tried = evolve(kept, rules=(*kept.rules, rule))
            kept, ruleset = tried, load(ruleset_of(tried, carton))
    return kept, ruleset


def _fitting(ruleset: Ruleset, players: int, chosen: Mapping[str, str]) -> dict[str, str]:
    """A value that is the default anyway is left out, so that a house rule can change it."""
    kept: dict[str, str] = {}
    for name in (name for name in ruleset.options if name in chosen):
        with suppress(RulesetError):
            usual = option_values(ruleset, players, kept)[name]
            tried = option_values(ruleset, players, kept | {name: chosen[name]})[name]
            if tried.fits and tried != usual:
                kept[name] = tried.value
    return kept


def _options(ruleset: Ruleset, order: GameOrder) -> Iterator[Json]:
    entries = {entry.name: entry for entry in rulebook(ruleset).of_kind("option")}
    for name, values in option_values(ruleset.original, len(order.seats), order.options).items():
        sentences, allowed = entries[name].sentences, values.allowed
        text = sentences[0].text if sentences else capital(ruleset.called(name))
        option: dict[str, object] = {"name": name, "text": text, "value": values.value}
        if isinstance(allowed, range):
            option["range"] = allowed.start, allowed.stop - 1
        elif ruleset.options[name].default.type != types.TRUTH or len(allowed) < 2:
            option["choices"] = [(value, ruleset.called(value)) for value in allowed]
        yield option


def _real_things(ruleset: Ruleset) -> str | None:
    if why_no_real_dice(ruleset):
        return None
    if any(not (die.is_deck or ruleset.look(name).quiet) for name, die in ruleset.dice.items()):
        return "dice"
    deals = any(isinstance(statement, DealStmt) for statement in ruleset.statements())
    return "cards" if ruleset.dice or deals else None


def _is_inherited(name: str, bundle: Bundle) -> bool:
    return any(referrer and file == name for referrer, _, file in bundle.links)


def _summary(name: str, game: str, language: str, room: int = _ROOM) -> str:
    """What its rules say first. One that only joins other house rules says a little of each."""
    try:
        lines = parse(Disk().find(name, "", None), []).lines
    except RulesetError:
        return ""
    rules = [line for line in lines if line.verb not in ("example", "always", "option", "deck")]
    rules.sort(key=lambda line: line.verb == "remove")
    said = [part.sentence for line in rules for part in (line, *line.body) if part.sentence]
    abouts = [line.name.text for line in lines if line.verb == "about" and line.words]
    words = words_of([game, name], language)
    if texts := [unmarked(words.text(text)) for text in said or abouts]:
        return gist(" ".join(texts), room)
    parents = (parent_name(part) for line in lines for part in line.all("parent"))
    joined = (one for one in parents if one in bundled() and not one.endswith("/base"))
    return " ".join(_summary(one, game, language, 0) for one in joined)
