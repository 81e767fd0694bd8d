"""The chapters of sentences: the rules in the order of a rule sheet, and what a variant changes."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from attrs import frozen

from rulelang.analysis.outline import is_an_ending, only_sets_up, runs_the_turn
from rulelang.cli.drawing.names import capital, spoken
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.rulebook.wording import emphasised, words
from rulelang.describing.differences import Alteration, Differences
from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence
from rulelang.model.events import After
from rulelang.model.ruleset import Clause, OnClause, RequireClause, Ruleset

_CHAPTERS = (say("chapter-setup"), say("chapter-turn"), say("chapter-play"), say("chapter-end"))
_NEW, _CHANGED, _REMOVED = say("tag-new"), say("tag-changed"), say("tag-removed")
_MOST_TILE_CHANGES = 4


@frozen
class Paragraph:
    """One numbered sentence of the rules."""

    number: int
    chapter: Phrase
    entry: RulebookEntry
    sentence: Sentence

    @property
    def topic(self) -> tuple[str, str]:
        return self.entry.name, self.sentence.text


def paragraphs(ruleset: Ruleset, book: Rulebook) -> list[Paragraph]:
    """Within a chapter, the rules keep the order in which they run, and the moves follow them."""
    said = [
        (_chapter(ruleset, entry), entry, sentence)
        for entry in (*book.of_kind("rule"), *book.of_kind("move"))
        for sentence in entry.sentences
    ]
    said.sort(key=lambda row: _CHAPTERS.index(row[0]))
    return [Paragraph(number, *row) for number, row in enumerate(said, 1)]


def _chapter(ruleset: Ruleset, entry: RulebookEntry) -> Phrase:
    setup, turn, play, end = _CHAPTERS
    if entry.kind == "move":
        return turn
    rule = ruleset.rules[entry.name]
    if only_sets_up(rule):
        return setup
    if is_an_ending(rule):
        return end
    steers = all(_steers_the_turn(ruleset, clause) for clause in rule.clauses)
    return turn if steers or runs_the_turn(rule) else play


def _steers_the_turn(ruleset: Ruleset, clause: Clause) -> bool:
    """What a player must aim for, and what they may do about a roll."""
    if isinstance(clause, OnClause) and isinstance(clause.trigger, After):
        return clause.trigger.name in ruleset.dice
    return isinstance(clause, RequireClause)


class SentenceWriter:
    """Writes sentences with their marks: a ruling, and what is new or changed in a variant."""

    def __init__(self, ruleset: Ruleset, changes: Differences | None) -> None:
        self.changes = changes
        self._called = lambda name: ruleset.look(name).called or spoken(name)
        self._by_name = {d.name: d for d in changes.declarations} if changes else {}

    def rule(self, paragraph: Paragraph, figure: Element | None) -> Element:
        entry, sentence = paragraph.entry, paragraph.sentence
        mark, difference = self._mark(entry, sentence), self._by_name.get(entry.name)
        was = difference.dropped if difference and mark else ()
        heading = tag("h3", capital(entry.called)) if sentence == entry.sentences[0] else None
        text = tag(
            "div.words",
            tag("span.number", str(paragraph.number)),
            heading,
            tag("p", sentence.text, _tags(mark, sentence)),
            (tag("p.was", words(say("variant-before", sentence=old.text))) for old in was),
        )
        style = "div.rule.differs" if mark else "div.rule"
        return tag(style, text, figure, id=f"rule-{paragraph.number}")

    def notes(self, entries: Sequence[RulebookEntry]) -> Element | None:
        """The sentences of things that are not rules."""
        items = [
            tag("li", _setting(entry), self._said(entry))
            for entry in entries
            if (entry.sentences or entry.value) and not entry.is_quiet
        ]
        return tag("ul.notes", items) if items else None

    def invariants(self, entries: Sequence[RulebookEntry]) -> Element | None:
        """They follow from the rules, so they are small print."""
        said = [self._said(entry) for entry in entries if entry.sentences]
        return tag("p.aside", tag("b", words(say("book-always"))), said) if said else None

    def summary(self) -> Element | None:
        """All that differs from the parent, for those who know it already."""
        if self.changes is None:
            return None
        items = [item for d in self.changes.declarations for item in _difference(d, self._called)]
        tiles = [change.summary for change in self.changes.tiles]
        if len(tiles) > _MOST_TILE_CHANGES:
            tiles = [words(say("variant-board"))]
        items += [_change(_CHANGED, spoken(summary)) for summary in tiles]
        body = tag("ul", items) if items else tag("p", words(say("variant-same")))
        heading = words(say("chapter-changes", title=self.changes.a.title))
        return tag("section.changes", tag("h2", heading), body)

    def _said(self, entry: RulebookEntry) -> Iterator[Content]:
        for sentence in entry.sentences:
            yield sentence.text, _tags(self._mark(entry, sentence), sentence), " "

    def _mark(self, entry: RulebookEntry, sentence: Sentence) -> Phrase | None:
        difference = self._by_name.get(entry.name)
        if difference is None:
            return None
        if difference.change == "added":
            return _NEW
        is_touched = (
            sentence in difference.gained if difference.gained else sentence == entry.sentences[0]
        )
        return _CHANGED if is_touched else None


def rulings(book: Rulebook, numbered: Sequence[Paragraph]) -> list[Element]:
    numbers: Mapping[tuple[str, str], int] = {p.topic: p.number for p in numbered}
    items = []
    for entry in (*book.entries, *book.removed):
        for sentence in entry.all_sentences:
            if sentence.is_ruling and not entry.is_quiet:
                number = numbers.get((entry.name, sentence.text), 0)
                lead = _link(number) if number else tag("b", f"{capital(entry.called)}.")
                items.append((number, tag("li", lead, " ", sentence.text)))
    return [item for _, item in sorted(items, key=lambda item: item[0])]


def _link(number: int) -> Element:
    return tag("a", words(say("book-rule-number", number=number)), href=f"#rule-{number}")


def _setting(entry: RulebookEntry) -> Content:
    if not entry.value:
        return None
    setting = say("book-setting", name=capital(entry.called), value=entry.value)
    if not entry.among:
        return emphasised(say("book-option", setting=setting)), " "
    first, *later = entry.among.strip("[]").split("..")
    among: Phrase | str = first
    for high in later:
        among = say("book-range", low=among, high=high)
    return emphasised(say("book-option-among", setting=setting, among=among)), " "


def _tags(mark: Phrase | None, sentence: Sentence) -> Iterator[Content]:
    if mark:
        yield " ", tag("span.tag.changed", words(mark))
    if sentence.is_ruling:
        yield " ", tag("span.tag", words(say("tag-ruling")))


def _change(mark: Phrase, *content: Content) -> Element:
    return tag("li", tag("span.tag.changed", words(mark)), tag("span", content))


def _difference(difference: Alteration, called: Callable[[str], str]) -> Iterator[Element]:
    """Bookkeeping that has no sentence is left out, unless it changes what a rule means."""
    gained = " ".join(sentence.text for sentence in difference.gained)
    entry = difference.after or difference.before
    if entry is None or entry.is_quiet or entry.kind == "show":
        return
    summary = re.sub("`(.+?)`", lambda name: called(name[1]), difference.summary)
    if entry.cards and difference.change != "removed":
        yield _change(
            _NEW if difference.change == "added" else _CHANGED,
            summary,
            (f" “{sentence.text}”" for sentence in difference.gained),
        )
    elif difference.change == "removed":
        dropped = " ".join(sentence.text for sentence in difference.dropped)
        if gained or dropped or difference.kind in ("rule", "move"):
            yield _change(_REMOVED, gained, " ", tag("s", dropped) if dropped else summary)
    elif difference.change == "added":
        if gained or difference.kind in ("move", "piece", "item", "die", "deck", "option"):
            yield _change(_NEW, gained or summary)
    elif difference.kind not in ("hint", "board") or gained:
        yield _change(_CHANGED, gained or summary)
