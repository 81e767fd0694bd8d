"""Finds what a translation lacks, and what in it is stale, unknown or broken."""

import os
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from rulelang import limits
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Source, Span, counted
from rulelang.model.ruleset import Ruleset
from rulelang.model.words import FORMS
from rulelang.translating import places
from rulelang.translating.originals import Original, matched, originals
from rulelang.translating.reading import TranslationEntry, is_foreign, place_of, read


def review(ruleset: Ruleset) -> list[Diagnostic]:
    """Warnings of the user's translations of the files that were asked for."""
    found: list[Diagnostic] = []
    for file in dict.fromkeys(name for beside, _, name in ruleset.bundle.links if not beside):
        for language in FORMS:
            try:
                source = places.users(file, language)
            except RulesetError as failure:
                found += failure.diagnostics
                continue
            if not source:
                found += _misnamed(file, language)
            elif not is_foreign(source):
                found += faults(ruleset, file, source, language)
    return [evolve(problem, severity="warning") for problem in found]


def faults(ruleset: Ruleset, file: str, source: Source, language: str) -> list[Diagnostic]:
    translation, wanted = read(source, language), originals(ruleset, file)
    if translation.unread and not translation.entries:
        return list(translation.unread[: limits.ERRORS])
    pairs = matched(wanted, translation.entries)
    update = f"`rulelang translate {file} --lang {language}`"
    found = [*translation.unread, *translation.slips]
    found += (_stale(pairs[one.key], one, update) for one in stale(wanted, translation.entries))
    used, keys = {e.heading for e in pairs.values()}, {e.key for e in pairs.values()}
    for entry in (entry for entry in translation.entries if entry.heading not in used):
        twice = entry.key in keys
        message = "This entry stands twice." if twice else f"{file} has nothing for this entry."
        hint = f"Delete it, or let {update} set it aside."
        found.append(Diagnostic("unknown-translation", message, entry.heading, hint))
    found = sorted(found, key=lambda problem: problem.line or 0)[: limits.ERRORS]
    shipped = places.shipped(file, language)
    entries = (*translation.entries, *(read(shipped, language).entries if shipped else ()))
    # An entry that cannot be read has been reported, and would count as missing too.
    if not translation.unread and (lacking := missing(wanted, entries)):
        first = pairs.get(lacking[0].key)
        verb = "has" if len(lacking) == 1 else "have"
        message = f"{counted(len(lacking), 'text')} {verb} no translation in {source.name}."
        hint = "The first is marked." if lacking[1:] else ""
        if any(one.key not in pairs for one in lacking):
            hint = f"{hint} {update} adds the entries to fill.".lstrip()
        place = first.heading if first else lacking[0].span
        found.append(Diagnostic("missing-translation", message, place, hint))
    return found


def stale(wanted: Sequence[Original], entries: Iterable[TranslationEntry]) -> list[Original]:
    """Those whose entry translates other words."""
    pairs = matched(wanted, entries)
    return [
        one
        for one in wanted
        if (entry := pairs.get(one.key)) and entry.text and entry.original != one.text
    ]


def missing(wanted: Sequence[Original], entries: Iterable[TranslationEntry]) -> list[Original]:
    """Those with no translation at all, be it stale or broken."""
    filled = [entry for entry in entries if entry.fields.get("text")]
    meanings, pairs = {(e.family, e.original) for e in filled}, matched(wanted, filled)
    return [o for o in wanted if o.is_asked and o.key not in pairs and o.meaning not in meanings]


def _stale(entry: TranslationEntry, one: Original, update: str) -> Diagnostic:
    message = "The original has changed, so this entry is not used."
    name, hint = "original", f"Copy the new words here and mend `text`, or run {update}."
    if "was" in entry.fields:
        name, hint = "was", "Bring `text` up to date, and delete this line."
    elif not entry.original:
        message, hint = "This entry has no `original`, so it is not used.", f"{update} adds it."
    labels = (Label(one.span, "the original"),)
    return Diagnostic("stale-translation", message, place_of(entry, name), hint, labels)


def _misnamed(file: str, language: str) -> Iterator[Diagnostic]:
    saved = f"{places.path_of(file, language)}.txt"
    if os.path.isfile(saved):  # noqa: PTH113 (Unlike Path's, it never raises.)
        message, hint = "This translation is not used.", "Take the `.txt` off its name."
        yield Diagnostic("bad-translation", message, Span(Source(saved, ""), 0, 0), hint)
