"""The rules in force, as JSON."""

from collections.abc import Iterable, Iterator

from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence


def rulebook_json(book: Rulebook) -> dict[str, object]:
    return {
        "name": book.name,
        "title": book.title,
        "about": book.about,
        "age": book.age,
        "minutes": book.minutes,
        "kit": book.kit,
        "files": book.files,
        "declarations": [entry_json(entry) for entry in book.entries],
        "shows": [entry_json(entry) for entry in book.shows],
        "removed": [entry_json(entry) for entry in book.removed],
    }


def entry_json(entry: RulebookEntry) -> dict[str, object]:
    return {
        "kind": entry.kind,
        "name": entry.name,
        "called": entry.called,
        "quiet": entry.is_quiet,
        "sentences": list(sentences_json(entry.sentences)),
        "cards": [{"name": c.name, "text": c.text.text, "copies": c.copies} for c in entry.cards],
        "origins": entry.origins,
        "source": "\n".join(span.text for span in entry.sources),
    }


def sentences_json(sentences: Iterable[Sentence]) -> Iterator[dict[str, object]]:
    return ({"text": s.text, "ruling": s.is_ruling, "origin": s.origin} for s in sentences)
