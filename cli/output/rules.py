"""Prints the rules in force, for `rules` and for a player who asks at the table."""

from collections.abc import Sized

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.console import hanging
from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence
from rulelang.describing.source import excerpts, headings
from rulelang.diagnostics import one_line

_SECTIONS = {"option": "Options", "move": "Moves", "rule": "Rules", "always": "Always true"}
_THINGS, _REMOVED = "Things", "Removed"
_ORDER = ("Options", _THINGS, "Moves", "Rules", "Always true")


def show_rulebook(out: Console, book: Rulebook) -> None:
    out.print(Text.assemble((book.title, "bold"), (f"  {book.name}", "dim")), soft_wrap=True)
    hanging(
        out, Text(f"{book.about} For {book.players}{', ' * bool(book.suits)}{book.suits}.".lstrip())
    )
    for heading, entries in _sections(book).items():
        told = [entry for entry in entries if heading != _THINGS or _has_words(entry)]
        _show_title(out, heading, told)
        for entry in told:
            hanging(out, _heading(entry, is_removed=heading == _REMOVED), 2)
            for sentence in entry.sentences:
                hanging(out, sentence_text(sentence), 4)
            for card in entry.cards if heading != _REMOVED else ():
                lead = Text(card.name + f" ×{card.copies}" * (card.copies > 1) + "  ", "bold")
                hanging(out, sentence_text(card.text), 4, lead)
    _show_title(out, "Making the kit", book.kit)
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
            write(f"\n# {heading}", "bold")
        if heading == _REMOVED:
            for entry in entries:
                write(f"# {one_line(_heading(entry, is_removed=True).plain)}", "dim")
            continue
        origins: tuple[str, ...] = book.files if len(book.files) == 1 else ()
        was_long = True
        for excerpt in excerpts(entries):
            entry, is_long = excerpt.entries[0], "\n" in excerpt.text
            if is_long or was_long or entry.origins != origins:
                out.print()
            if entry.origins != origins:
                write(f"# {one_line(_origin(entry))}", "dim")
            write(excerpt.text, "cyan")
            origins, was_long = entry.origins, is_long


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
    detail += f" ({entry.nature})" if not is_removed and entry.nature else ""
    removal = f"from {entry.origins[0]}, removed by {entry.origin}"
    origin = removal if is_removed else _origin(entry)
    called = f" “{entry.called}”" if entry.line.part("called") else ""
    return Text.assemble((entry.name, "bold"), called, detail, (f"  {origin}", "dim"))


def _origin(entry: RulebookEntry) -> str:
    first, *later = entry.origins
    return f"from {first}, changed by {', '.join(later)}" if later else f"from {first}"


def _sections(book: Rulebook) -> dict[str, list[RulebookEntry]]:
    sections: dict[str, list[RulebookEntry]] = {heading: [] for heading in _ORDER}
    for entry in book.entries:
        sections[_SECTIONS.get(entry.kind, _THINGS)].append(entry)
    return sections | {"Figures": list(book.shows), _REMOVED: list(book.removed)}


def _has_words(entry: RulebookEntry) -> bool:
    return bool(entry.sentences or entry.cards or entry.nature) and not entry.is_quiet


def _show_title(out: Console, heading: str, content: Sized) -> None:
    if content:
        out.print()
        out.print(Text(heading, "bold underline"))
