"""What one file of a ruleset has to translate, and which entry stands for what."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from attrs import evolve, frozen

from rulelang.diagnostics import Source, Span
from rulelang.model.looks import COLOUR_NAMES
from rulelang.model.ruleset import Ruleset
from rulelang.model.words import bare
from rulelang.syntax.parser import parse
from rulelang.syntax.tree import Line, Word
from rulelang.translating.reading import Key, TranslationEntry, family

_THINGS = ("piece", "item", "die", "deck", "pile")
"""Sentences count and decline these."""
_ALWAYS_SEEN = (*_THINGS, "tile", "card", "layout", "move", "rule", "option", "track", "var")
_NUMBERED = ("kit", "show", "example", "say", "files", "ranks")
_WRITTEN = {"game": "title", "procedure": "do", "effect": "do", "mover": "piece"}


@frozen
class Original:
    key: Key
    text: str
    span: Span
    is_thing: bool = False
    is_asked: bool = True
    """Unless players never see it, or it has its translation from elsewhere."""

    @property
    def meaning(self) -> tuple[str, str]:
        return family(self.key), self.text


def originals(ruleset: Ruleset, file: str) -> list[Original]:
    """The title and the names come first, since the sentences will use them."""
    known: set[tuple[str, str]] = set()
    for name, text in ruleset.bundle.texts:
        found = []
        for one in _of_file(ruleset, Source(name, text)):
            is_asked = one.is_asked and (one.is_thing or one.meaning not in known)
            known.update([one.meaning] * is_asked)
            found.append(evolve(one, is_asked=is_asked))
        if name == file:
            return found
    raise KeyError(file)


def matched(
    wanted: Sequence[Original], entries: Iterable[TranslationEntry]
) -> dict[Key, TranslationEntry]:
    """For each original that has one, the entry that has its words, or else its key."""
    found: dict[Key, TranslationEntry] = {}
    left = dict(enumerate(entries))

    def pair(mark: Callable[[Key, str], Hashable]) -> None:
        waiting = defaultdict(list)
        for number, entry in reversed(left.items()):
            for text in {entry.original, bare(entry.fields.get("original", ""))}:
                waiting[mark(entry.key, text)].append(number)
        for one in sorted(wanted, key=lambda one: not one.is_asked):
            numbers = waiting[mark(one.key, one.text)]
            while numbers and one.key not in found:
                if taken := left.pop(numbers.pop(), None):
                    found[one.key] = taken

    pair(lambda key, text: (key, text))
    pair(lambda key, text: (family(key), text))
    pair(lambda key, _: key)
    return found


def _of_file(ruleset: Ruleset, source: Source) -> list[Original]:
    found: dict[Key, Original] = {}
    times = Counter[Key]()
    every = (one for line in parse(source, []).lines for one in _of_declaration(ruleset, line))
    for one in (one for one in every if any(map(str.isalpha, one.text))):
        times[one.key] += 1
        if family(one.key) != "name" and (times[one.key] > 1 or one.key[0] in _NUMBERED):
            one = evolve(one, key=(*one.key, str(times[one.key])))
        if one.key not in found or not found[one.key].is_asked:
            found[one.key] = one
    ranks = {"title": 0, "about": 1, "name": 2, "choice": 2}
    return sorted(found.values(), key=lambda one: ranks.get(one.key[0], 3))


def _of_declaration(ruleset: Ruleset, line: Line) -> Iterator[Original]:
    verb = line.verb.removeprefix("amend_")
    verb = _WRITTEN.get(verb, verb)
    if verb in ("title", "about", "kit", "show"):
        yield from (_text((verb,), word) for word in line.words[:1])
        return
    is_named = verb not in ("players", "board", "hint", "example", "extends")
    key = (verb, line.name.text) if is_named else (verb,)
    if is_named and verb not in ("set", "remove"):
        yield from _name(line)
    yield from _sentence(key, line)
    if verb in ("players", "enum"):
        yield from _values(line)
    if verb == "piece":
        yield from _faces(ruleset, line)
    for part in line.body:
        if part.verb in ("card", "layout"):
            yield from (*_name(part), *_sentence((part.verb, part.name.text), part))
        elif part.verb in ("files", "ranks"):
            yield from (_text((part.verb,), word) for word in part.words)
        elif verb == "move":
            yield from _sentence((*key, _WRITTEN.get(part.verb, part.verb)), part)
            if part.verb == "with":
                yield _called(("choice", line.name.text, part.name.text), part.name, part)
    for inner in line.walk() if verb != "example" else ():
        if inner.verb == "say":
            yield _text(("say", key[-1]), inner.name)
        elif inner.verb in ("may", "pick"):
            word = inner.name if inner.verb == "may" else inner.value.word
            yield _called(("name", word.text), word)
            yield from _sentence(("question", word.text), inner)


def _text(key: Key, word: Word) -> Original:
    return Original(key, bare(word.text), word.span)


def _sentence(key: Key, line: Line) -> Iterator[Original]:
    return (_text(key, part.name) for part in line.all("sentence"))


def _called(key: Key, name: Word, looks: Line | None = None) -> Original:
    called = looks.said("called") if looks else ""
    return Original(key, bare(called or name.text.replace("_", " ")), name.span)


def _name(line: Line) -> Iterator[Original]:
    one = _called(("name", line.name.text), line.name, line)
    is_seen = line.verb in _ALWAYS_SEEN and not (line.verb == "var" and line.part("quietly"))
    is_told = line.part("called") or (line.verb in ("let", "procedure") and line.sentence)
    if line.part("called") or not line.verb.startswith("amend_"):
        yield evolve(one, is_thing=line.verb in _THINGS, is_asked=bool(is_seen or is_told))


def _values(line: Line) -> Iterator[Original]:
    """The seats, or the values of an enum. A seat that is a colour has its name already."""
    words = line.words[line.verb == "enum" :]
    looks = {
        [word for word in words if word.span.end <= look.span.start][-1].text: look
        for look in line.all("look")
    }
    for word in words:
        one = _called(("name", word.text), word, looks.get(word.text))
        yield evolve(one, is_asked=line.verb == "enum" or one.text.lower() not in COLOUR_NAMES)


def _faces(ruleset: Ruleset, piece: Line) -> Iterator[Original]:
    """Their names, and the values that only the cells of a table declare."""
    declared = {one.line.name.text for one in ruleset.stack.declarations}
    for kind in ruleset.piece_kinds:
        for face, column in kind.faces if kind.span == piece.span else ():
            of = column.type.innermost.name
            for name in (face, *(() if of in declared else ruleset.enums.get(of, ()))):
                yield Original(("name", name), bare(ruleset.called(name)), piece.name.span)
