"""Puts the words of a language in the place of a ruleset's own. What is lacking stays as it is."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from attrs import evolve

from rulelang.diagnostics import RulesetError, Source
from rulelang.model.looks import Labels
from rulelang.model.ruleset import Example, Ruleset
from rulelang.model.words import FORMS, RULING, Noun, Words, bare
from rulelang.syntax.sayings import texts
from rulelang.syntax.tree import Line, Word
from rulelang.translating import places
from rulelang.variants.stacking import Declaration, Stack

if TYPE_CHECKING:
    from rulelang.translating.reading import TranslationEntry

_NAMED = (
    "tile", "piece", "item", "die", "deck", "card", "var", "enum", "let", "procedure", "track",
    "pile", "move", "rule", "always", "option", "layout", "board", "players", "hint",
)  # fmt: skip
_AT_A_GLANCE = ("title", "about", "name", "choice", "show", "say", "question")


def translated(ruleset: Ruleset, language: str) -> Ruleset:
    """The same rules, names and action texts, in other words. It never raises."""
    original, bundle = ruleset.original, ruleset.bundle
    sources = _sources((bundle.on_disk(file) for file, _ in bundle.texts), language)
    is_worded = language in FORMS and (sources or places.common(language))
    return _translated(original, sources, language) if is_worded else original


def words_of(files: Iterable[str], language: str) -> Words:
    """The texts of some ruleset files, by their names, without the cost of loading them."""
    return _words(_entries(_sources(files, language), language))


def comes_translated(file: str, language: str) -> bool:
    """With its rules. Most bundled files have only what the menu and the log say."""
    entries = _entries([places.shipped(file, language)], language)
    return any(entry.key[0] not in _AT_A_GLANCE for entry in entries)


def _sources(files: Iterable[str], language: str) -> tuple[Source, ...]:
    found = []
    for file in files if language in FORMS else ():
        found.append(places.shipped(file, language))
        with suppress(RulesetError):
            found.append(places.users(file, language))
    return tuple(filter(None, found))


def _entries(sources: Iterable[Source | None], language: str) -> list["TranslationEntry"]:
    from rulelang.translating.reading import read  # A game in its own words begins without it.

    every = (entry for source in sources if source for entry in read(source, language).entries)
    return [entry for entry in every if entry.text and entry.original]


def _words(entries: list["TranslationEntry"]) -> Words:
    return Words(
        {entry.original: entry.text for entry in entries if entry.family == "text"},
        {texts(entry.original): entry.pattern for entry in entries if entry.pattern},
    )


@lru_cache(maxsize=32)
def _translated(ruleset: Ruleset, sources: tuple[Source, ...], language: str) -> Ruleset:
    entries = _entries(sources, language)
    words, names = _words(entries), dict(_names(ruleset, entries, language))
    text = words.text

    def examples(some: tuple[Example, ...]) -> tuple[Example, ...]:
        return tuple(evolve(example, sentence=text(example.sentence)) for example in some)

    return evolve(
        ruleset,
        translated_from=ruleset,
        words=words,
        stack=_stack(ruleset.stack, words, names),
        looks={**ruleset.looks, **{n: evolve(ruleset.look(n), called=names[n]) for n in names}},
        rules={n: evolve(r, sentence=text(r.sentence)) for n, r in ruleset.rules.items()},
        invariants={n: evolve(i, sentence=text(i.sentence)) for n, i in ruleset.invariants.items()},
        moves={
            name: evolve(
                move,
                sentence=text(move.sentence),
                sentences={line: text(said) for line, said in move.sentences.items()},
            )
            for name, move in ruleset.moves.items()
        },
        dice={
            name: evolve(die, cards=tuple(evolve(card, text=text(card.text)) for card in die.cards))
            for name, die in ruleset.dice.items()
        },
        shows=tuple(evolve(show, label=text(show.label)) for show in ruleset.shows),
        labels=Labels(*(tuple(map(text, e)) for e in (ruleset.labels.files, ruleset.labels.ranks))),
        examples=examples(ruleset.examples),
        inherited_examples=examples(ruleset.inherited_examples),
    )


def _names(
    ruleset: Ruleset, entries: list["TranslationEntry"], language: str
) -> Iterator[tuple[str, Noun]]:
    """Of several for one name, the last counts."""

    def noun(entry: "TranslationEntry") -> Noun:
        return Noun(entry.text, entry.forms(language))

    usual = {entry.original: entry for entry in _entries([places.common(language)], language)}
    for name in (*ruleset.colours, *ruleset.grid.compass, "board", "players", "hint"):
        if entry := usual.get(ruleset.called(name).lower()):
            yield name, noun(entry)
    # Things that are called the same are one thing to a player, unless an entry says otherwise.
    named = [entry for entry in entries if entry.family == "name"]
    alike = {entry.original: entry for entry in named}
    choices = (f"{n} {choice}" for n, move in ruleset.moves.items() for choice, _ in move.choices)
    for name in (*ruleset.looks, *choices, *(original.replace(" ", "_") for original in alike)):
        if entry := alike.get(bare(ruleset.called(name))):
            yield name, noun(entry)
    for entry in named:
        if bare(ruleset.called(name := " ".join(entry.key[1:]))) == entry.original:
            yield name, noun(entry)


def _stack(stack: Stack, words: Words, names: Mapping[str, Noun]) -> Stack:
    def reworded(line: Line) -> Line:
        if line.verb in ("sentence", "show"):
            said, text = line.name.text, words.text(line.name.text)
            mark = f" {RULING}" * (text != said and said.rstrip().endswith(RULING))
            return evolve(line, words=(Word(text + mark, line.name.span),))
        parts = tuple(map(reworded, line.parts))
        if line.verb in _NAMED and (name := names.get(line.name.text)):
            called = Line("called", line.name.span, (Word(name, line.name.span),))
            parts = (*(part for part in parts if part.verb != "called"), called)
        # Statements have no sentences that are read from here, and can lie deep.
        has_sentences = line.verb.removeprefix("amend_") in ("move", "deck", "board")
        body = tuple(map(reworded, line.body)) if has_sentences else line.body
        return evolve(line, parts=parts, body=body)

    def each(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(map(reworded, lines))

    titles = [stack.title] if stack.own else stack.title.split(" + ")
    return evolve(
        stack,
        title=" + ".join(map(words.text, titles)),
        about=words.text(stack.about),
        kit=tuple(map(words.text, stack.kit)),
        shows=each(stack.shows),
        declarations=tuple(
            Declaration(reworded(one.line), each(one.changes)) for one in stack.declarations
        ),
        removals=each(stack.removals),
        removed=tuple(map(each, stack.removed)),
    )
