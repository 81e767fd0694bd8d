"""The chapters of sentences: the rules in the order of a rule sheet."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from xml.etree.ElementTree import Element

from attrs import frozen

from rulelang.analysis.outline import is_an_ending, only_sets_up, runs_the_turn
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.changes import CHANGED, NEW
from rulelang.cli.rulebook.wording import emphasised, written
from rulelang.cli.table.backdrop import entry_heading
from rulelang.describing.differences import Alteration, Differences
from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence
from rulelang.model.events import After
from rulelang.model.ruleset import Clause, OnClause, RequireClause, Ruleset

_CHAPTERS = (say("chapter-setup"), say("chapter-turn"), say("chapter-play"), say("chapter-end"))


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


@frozen
class SentenceWriter:
    """Writes sentences with their marks: a ruling, and what is new or changed in a variant."""

    speaker: Speaker
    ruleset: Ruleset
    changes: Differences | None
    settings: Mapping[str, str]
    """The options that a table has set otherwise than the ruleset does."""

    @cached_property
    def _by_name(self) -> dict[str, Alteration]:
        return {d.name: d for d in self.changes.declarations} if self.changes else {}

    def rule(self, paragraph: Paragraph, figure: Element | None) -> Element:
        entry, sentence = paragraph.entry, paragraph.sentence
        mark, difference = self._mark(entry, sentence), self._by_name.get(entry.name)
        was = difference.dropped if difference and mark else ()
        heading = tag("h3", capital(entry.called)) if sentence == entry.sentences[0] else None
        text = tag(
            "div.words",
            tag("span.number", str(paragraph.number)),
            heading,
            tag("p", sentence.text, self._tags(mark, sentence)),
            (
                tag("p.was", self.speaker.plain(say("variant-before", sentence=old.text)))
                for old in was
            ),
        )
        style = "div.rule.differs" if mark else "div.rule"
        return tag(style, text, figure, id=f"rule-{paragraph.number}")

    def notes(self, entries: Sequence[RulebookEntry]) -> Element | None:
        """The sentences of things that are not rules."""
        items = [
            tag("li", self._setting(entry), self._said(entry))
            for entry in entries
            if (entry.sentences or entry.value) and not entry.is_quiet
        ]
        return tag("ul.notes", items) if items else None

    def invariants(self, entries: Sequence[RulebookEntry]) -> Element | None:
        """They follow from the rules, so they are small print."""
        said = [self._said(entry) for entry in entries if entry.sentences]
        return (
            tag("p.aside", tag("b", self.speaker.plain(say("book-always"))), said) if said else None
        )

    def rulings(self, book: Rulebook, numbered: Sequence[Paragraph]) -> list[Element]:
        numbers: Mapping[tuple[str, str], int] = {p.topic: p.number for p in numbered}
        items = []
        for entry in (*book.entries, *book.removed):
            for sentence in entry.all_sentences:
                if sentence.is_ruling and not entry.is_quiet:
                    number = numbers.get((entry.name, sentence.text), 0)
                    heading = entry_heading(self.speaker, entry)
                    lead = self._link(number) if number else tag("b", heading, ".")
                    items.append((number, tag("li", lead, " ", sentence.text)))
        return [item for _, item in sorted(items, key=lambda item: item[0])]

    def _link(self, number: int) -> Element:
        text = self.speaker.plain(say("book-rule-number", number=number))
        return tag("a", text, href=f"#rule-{number}")

    def _setting(self, entry: RulebookEntry) -> Content:
        if not entry.value:
            return None
        value = written(self.ruleset, self.settings.get(entry.name, entry.value))
        setting = say("book-setting", name=capital(entry.called), value=value)
        among = written(self.ruleset, entry.among)
        phrase = say("book-option-among" if among else "book-option", setting=setting, among=among)
        return emphasised(self.speaker, phrase), " "

    def _tags(self, mark: Phrase | None, sentence: Sentence) -> Iterator[Content]:
        if mark:
            yield " ", tag("span.tag.changed", self.speaker.plain(mark))
        if sentence.is_ruling:
            yield " ", tag("span.tag", self.speaker.plain(say("tag-ruling")))

    def _said(self, entry: RulebookEntry) -> Iterator[Content]:
        for sentence in entry.sentences:
            yield sentence.text, self._tags(self._mark(entry, sentence), sentence), " "

    def _mark(self, entry: RulebookEntry, sentence: Sentence) -> Phrase | None:
        difference = self._by_name.get(entry.name)
        if difference is None:
            return None
        if difference.change == "added":
            return NEW
        is_touched = (
            sentence in difference.gained if difference.gained else sentence == entry.sentences[0]
        )
        return CHANGED if is_touched else None
