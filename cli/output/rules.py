"""Prints the rules in force, for `rules` and for a player who asks at the table."""

from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.console import hanging
from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence

_SECTIONS = {"option": "Options", "move": "Moves", "rule": "Rules", "always": "Always true"}
_THINGS = "Things"
_ORDER = ("Options", _THINGS, "Moves", "Rules", "Always true")


def show_rulebook(out: Console, book: Rulebook, *, with_source: bool = False) -> None:
    out.print(Text.assemble((book.title, "bold"), (f"  {book.name}", "dim")), soft_wrap=True)
    hanging(out, Text(f"{book.about} For {book.players}.".lstrip()))
    sections: dict[str, list[RulebookEntry]] = {heading: [] for heading in _ORDER}
    for entry in book.entries:
        if with_source or entry.sentences or entry.kind in _SECTIONS:
            sections[_SECTIONS.get(entry.kind, _THINGS)].append(entry)
    for heading, entries in {**sections, "Removed": list(book.removed)}.items():
        if entries:
            out.print()
            out.print(Text(heading, "bold underline"))
        for entry, following in zip_longest(entries, entries[1:]):
            hanging(out, _heading(entry, is_removed=heading == "Removed"), 2)
            for sentence in entry.sentences:
                hanging(out, sentence_text(sentence), 4)
            # Things that share a line show it once, after the last of them.
            if with_source and not (following and following.sources == entry.sources):
                out.print()
                show_source(out, entry)
                out.print()


def show_source(out: Console, entry: RulebookEntry, style: str = "cyan") -> None:
    """At the margin and never wrapped, so that it can be copied into a file."""
    for span in entry.sources:
        out.print(Text(span.text, style), soft_wrap=True)


def sentence_text(sentence: Sentence) -> Text:
    ruling = " (Ruling)" if sentence.is_ruling else ""
    return Text.assemble(sentence.text, (ruling, "dim"))


def _heading(entry: RulebookEntry, *, is_removed: bool) -> Text:
    detail = f" = {entry.value}" if entry.value and not is_removed else ""
    detail += f" (can be {entry.among})" if detail and entry.among else ""
    first, *later = entry.origins
    if is_removed:
        origin = f"from {first}, removed by {entry.origin}"
    else:
        origin = f"from {first}, changed by {', '.join(later)}" if later else f"from {first}"
    return Text.assemble((entry.name, "bold"), detail, (f"  {origin}", "dim"))
