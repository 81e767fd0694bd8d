"""Prints the rules in force, for `rules` and for a player who asks at the table."""

from collections.abc import Iterator, Sized

from rich.console import Console
from rich.text import Text

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.output.console import hanging
from rulelang.cli.output.natures import players, spoken_nature
from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence, rulebook
from rulelang.describing.source import excerpts, headings
from rulelang.diagnostics import one_line
from rulelang.model.ruleset import Ruleset
from rulelang.translating.applying import translated

_OPTIONS, _THINGS, _REMOVED = say("listing-options"), say("listing-things"), say("listing-removed")
_MOVES, _RULES, _ALWAYS = say("listing-moves"), say("listing-rules"), say("listing-always")
_SECTIONS = {"option": _OPTIONS, "move": _MOVES, "rule": _RULES, "always": _ALWAYS}
_ENGLISH = Speaker()


def show_rulebook(out: Console, ruleset: Ruleset, language: str = "en") -> None:
    book, speaker = rulebook(translated(ruleset, language)), Speaker(language)
    out.print(Text.assemble((book.title, "bold"), (f"  {book.name}", "dim")), soft_wrap=True)
    suits = speaker.plain(say("listing-suits", facts=[*_facts(book)]))
    hanging(out, Text(f"{book.about} {suits}".lstrip()))
    for heading, entries in _sections(book).items():
        told = [entry for entry in entries if heading != _THINGS or _has_words(entry)]
        _show_title(out, speaker.plain(heading), told)
        for entry in told:
            hanging(out, _heading(speaker, entry, is_removed=heading == _REMOVED), 2)
            for sentence in entry.sentences:
                hanging(out, sentence_text(sentence, speaker), 4)
            for card in entry.cards if heading != _REMOVED else ():
                lead = Text(card.name + f" ×{card.copies}" * (card.copies > 1) + "  ", "bold")
                hanging(out, sentence_text(card.text, speaker), 4, lead)
    _show_title(out, speaker.plain(say("chapter-kit")), book.kit)
    for number, step in enumerate(book.kit, 1):
        hanging(out, Text(step), 2, Text(f"{number}. "))


def show_as_ruleset(out: Console, book: Rulebook) -> None:
    """Whatever is not the rules' own text is a comment, so that it all loads as a file."""

    def write(text: str, style: str) -> None:
        out.print(Text(text, style), soft_wrap=True)

    write(f"# The rules in force in {one_line(book.name)}.", "dim")
    write("\n".join(headings(book)), "cyan")
    for heading, entries in _sections(book).items():
        if entries:
            write(f"\n# {_ENGLISH.plain(heading)}", "bold")
        if heading == _REMOVED:
            for entry in entries:
                write(f"# {one_line(_heading(_ENGLISH, entry, is_removed=True).plain)}", "dim")
            continue
        origins: tuple[str, ...] = book.files if len(book.files) == 1 else ()
        was_long = True
        for excerpt in excerpts(entries):
            entry, is_long = excerpt.entries[0], "\n" in excerpt.text
            if is_long or was_long or entry.origins != origins:
                out.print()
            if entry.origins != origins:
                write(f"# {one_line(_ENGLISH.plain(_origin(entry)))}", "dim")
            write(excerpt.text, "cyan")
            origins, was_long = entry.origins, is_long


def show_source(out: Console, entry: RulebookEntry, style: str = "cyan") -> None:
    """At the margin and never wrapped, so that it can be copied into a file."""
    for span in entry.sources:
        out.print(Text(span.text, style), soft_wrap=True)


def sentence_text(sentence: Sentence, speaker: Speaker = _ENGLISH) -> Text:
    ruling = f" ({speaker.plain(say('tag-ruling'))})" if sentence.is_ruling else ""
    return Text.assemble(sentence.text, (ruling, "dim"))


def _facts(book: Rulebook) -> Iterator[Phrase]:
    yield players(book.player_counts)
    if book.age is not None:
        yield say("listing-age", age=book.age)
    if book.minutes:
        low, high = book.minutes
        yield say("listing-minutes-range" if low < high else "listing-minutes", low=low, high=high)


def _heading(speaker: Speaker, entry: RulebookEntry, *, is_removed: bool) -> Text:
    details = [say("listing-called", name=entry.called)] if entry.line.part("called") else []
    if is_removed:
        origin = say("listing-removed-by", file=entry.origins[0], by=entry.origin)
    else:
        origin, value, among = _origin(entry), entry.value, entry.among
        if value:
            details += [
                say("listing-among" if among else "listing-value", value=value, among=among)
            ]
        if entry.nature:
            details += [say("listing-nature", traits=spoken_nature(entry.nature))]
    detail = f" {speaker.plain(details)}" if details else ""
    return Text.assemble((entry.name, "bold"), detail, (f"  {speaker.plain(origin)}", "dim"))


def _origin(entry: RulebookEntry) -> Phrase:
    first, *later = entry.origins
    return say("listing-changed-by" if later else "listing-from", file=first, by=later)


def _sections(book: Rulebook) -> dict[Phrase, list[RulebookEntry]]:
    order = (_OPTIONS, _THINGS, _MOVES, _RULES, _ALWAYS)
    sections: dict[Phrase, list[RulebookEntry]] = {heading: [] for heading in order}
    for entry in book.entries:
        sections[_SECTIONS.get(entry.kind, _THINGS)].append(entry)
    return sections | {say("listing-figures"): list(book.shows), _REMOVED: list(book.removed)}


def _has_words(entry: RulebookEntry) -> bool:
    return bool(entry.sentences or entry.cards or entry.nature) and not entry.is_quiet


def _show_title(out: Console, heading: str, content: Sized) -> None:
    if content:
        out.print()
        out.print(Text(heading, "bold underline"))
