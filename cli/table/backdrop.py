"""Gathers what is shown of a game from its start to its end."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rulelang.cli.drawing.faces import are_dominoes
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.plan import board_plan
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.naming import spoken_value
from rulelang.cli.table.scene import Backdrop
from rulelang.describing.rulebook import RulebookEntry, rulebook
from rulelang.interpreter.runtime.components import starting_pieces
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.saves import Seat
from rulelang.interpreter.runtime.ways import has_ways

_MOST_AREAS = 3


def backdrop(game: Game, seats: Sequence[Seat], encoding: str, language: str = "en") -> Backdrop:
    ruleset, plan = game.ruleset, board_plan(game)
    areas = dict(list(plan.areas.items())[:_MOST_AREAS])
    dice = [die for name, die in ruleset.dice.items() if not ruleset.look(name).quiet]
    return Backdrop(
        ruleset.title,
        ruleset.stack.about,
        tuple(_rules(game, Speaker(language))),
        {seat.player: seat.name or ruleset.called(seat.player) for seat in seats},
        evolve(plan, symbols=symbols(ruleset, encoding), areas=areas),
        has_dice=bool(dice),
        has_handfuls=any(die.at_once for die in dice),
        has_piles=bool(ruleset.piles),
        has_secrets=bool(ruleset.secrets),
        language=language,
        has_ways=has_ways(game),
        has_dominoes=bool(ruleset.piles)
        and are_dominoes([p for p in starting_pieces(game) if p.face]),
    )


def entry_heading(speaker: Speaker, entry: RulebookEntry) -> str:
    """A declaration that has no name is headed by the program's word for it."""
    if entry.kind in ("players", "board", "hint"):
        return speaker.plain(say("book-nameless", kind=entry.kind))
    return capital(entry.called)


def _rules(game: Game, speaker: Speaker) -> Iterator[tuple[str, str]]:
    book = rulebook(game.ruleset)
    # What is done comes before what there is, and invariants are no help to a player.
    for entry in sorted(book.entries, key=lambda e: (e.kind != "rule", e.kind != "move")):
        if entry.sentences and entry.kind != "always":
            heading = entry_heading(speaker, entry)
            if entry.kind == "option":
                of = game.ruleset.options[entry.name].default.type
                value = spoken_value(game.ruleset, of, game.options[entry.name])
                heading = speaker.plain(say("book-in-force", name=heading, value=value))
            yield heading, " ".join(said.text for said in entry.sentences)
    yield from (("", said.text) for entry in book.removed for said in entry.sentences)
