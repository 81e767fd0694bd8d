"""Words for a page. They are sent as runs of plain text, and never as markup."""

from collections.abc import Iterable
from functools import cache, lru_cache

from attrs import asdict, evolve

from rulelang.cli.drawing.colours import readable
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.output.diagnostics import render
from rulelang.cli.web.channel import Json
from rulelang.diagnostics import RulesetError

_PAPER = "#f6ecd4"


@cache
def page_words(language: str) -> Json:
    """The messages that a page puts in place by itself."""
    speaker = Speaker(language)
    return speaker.section("page") | speaker.section("board") | speaker.section("menu")


def runs(speaker: Speaker, phrases: Phrase | Iterable[Phrase]) -> list[Json]:
    """Several sentences make a paragraph."""
    found: list[Json] = []
    for phrase in [phrases] if isinstance(phrases, Phrase) else phrases:
        found.append({"text": " "})
        found += (asdict(part, filter=lambda _, value: value) for part in speaker.inlines(phrase))
    return [_legible(run) for run in found[1:] if "text" in run]


def _legible(run: Json) -> Json:
    """A colour that will do for a card's sign may be too pale for small words."""
    return {**run, "ink": readable(run["ink"], _PAPER, 4.5)} if "ink" in run else run


class Wording:
    """Most words of a frame were in the frame before."""

    def __init__(self, speaker: Speaker) -> None:
        self.runs = lru_cache(maxsize=256)(lambda *phrases: runs(speaker, phrases))
        self.plain = lru_cache(maxsize=512)(speaker.plain)


def problem(failure: RulesetError, speaker: Speaker, *, discreet: bool = False) -> str:
    """As the terminal shows it. If it is to be `discreet`, that is only the place in the file."""
    found = failure.diagnostics
    if discreet:
        words = speaker.plain(say("failed-discreetly"))
        found = (evolve(found[0], message=words, hint="", labels=(), details=""),)
    return "\n\n".join(render(one, 80).plain for one in found)
