"""Reads a translation file. It is TOML, read entry by entry, so that a slip spoils only one."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from rulelang.diagnostics import Diagnostic, RulesetError, Source, Span, error, one_line, suggest
from rulelang.model.words import FORMS, Pattern, bare
from rulelang.syntax.decoding import clean
from rulelang.translating.sayings import pattern

FORMAT = 1
GENDERS = ("m", "f", "n", "pl")
QUOTED = re.compile(r'''"""[\s\S]*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|(?P<comment>#.*)''')
Key = tuple[str, ...]

_HEADING = re.compile(r"^[ \t]*+\[.*", re.MULTILINE)
_QUOTES = '"“”„‟″«»'
_AS_TYPED = re.compile(rf"^(?P<field>[ \t]*+\w++ *+= *+)[{_QUOTES}](?P<text>.*)[{_QUOTES}] *+$")
_PROPER = re.compile(r'[^=]*+= *+(?:"""|"(?:\\["\\ntuU]|[^"\\])*+" *+(?:#|$))')
_CONTENT = re.compile(r"^[ \t]*+[^#\s]", re.MULTILINE)
_HALLMARK = re.compile(r"^[ \t]*+(?:format *+= *+\W?\d|original *+=)", re.MULTILINE)
_MOST_SIGNS = 400
"""Outside an entry's quotes. tomllib is slow on a key of thousands of parts."""
_SHAPE = 'An entry is a heading such as `[title]`, and then lines such as `text = "Words"`.'


@frozen
class TranslationEntry:
    key: Key
    heading: Span
    extent: Span
    """With the comments above it."""
    fields: Mapping[str, str]
    pattern: Pattern = ()
    """That of a `say`."""
    is_broken: bool = False

    @property
    def family(self) -> str:
        return family(self.key)

    @property
    def original(self) -> str:
        """What its text translates."""
        return bare(self.fields.get("was") or self.fields.get("original", ""))

    @property
    def text(self) -> str:
        return "" if self.is_broken else bare(self.fields.get("text", ""))

    def forms(self, language: str) -> dict[str, str]:
        given = {form: self.fields.get(form, "") for form in FORMS[language]}
        return {f: text for f, text in given.items() if text and (f != "gender" or text in GENDERS)}


@frozen
class Translation:
    head: str = ""
    entries: tuple[TranslationEntry, ...] = ()
    tail: str = ""
    """The comments after the last entry."""
    unread: tuple[Diagnostic, ...] = ()
    """Of the parts that cannot be read at all."""
    slips: tuple[Diagnostic, ...] = ()
    """Of those that can."""


def family(key: Key) -> str:
    """Among which entries an original is looked for."""
    return {"name": "name", "choice": "name", "say": "say"}.get(key[0], "text")


def is_foreign(source: Source) -> bool:
    """Whether it is some other program's file, which only has the name of a translation."""
    return bool(_CONTENT.search(source.text)) and not _HALLMARK.search(source.text)


@lru_cache(maxsize=128)
def read(source: Source, language: str) -> Translation:
    headings = [Span(source, *found.span()) for found in _HEADING.finditer(source.text)]
    ends = [_before_comments(source.text, heading.start) for heading in headings]
    ends.append(_before_comments(source.text, len(source.text)))
    head, entries = Span(source, 0, ends[0]), []
    unread: list[Diagnostic] = []
    slips: list[Diagnostic] = []
    try:
        if str(_toml(head).get("format", FORMAT)) != str(FORMAT):
            return Translation(unread=(_other_format(head),))
    except RulesetError as failure:
        unread += failure.diagnostics
    for heading, (start, end) in zip(headings, pairwise(ends), strict=True):
        try:
            entry = _entry(heading, Span(source, start, end))
        except RulesetError as failure:
            unread += failure.diagnostics
            continue
        slips += _odd_fields(entry, language)
        try:
            entries.append(_with_pattern(entry, language))
        except RulesetError as failure:
            slips.append(evolve(failure.diagnostics[0], span=place_of(entry, "text")))
            entries.append(evolve(entry, is_broken=True))
    tail = source.text[ends[-1] :]
    return Translation(head.text, tuple(entries), tail, tuple(unread), tuple(slips))


def place_of(entry: TranslationEntry, name: str) -> Span:
    """The line of one of its fields."""
    source, line = entry.heading.source, re.compile(rf"^[ \t]*+({re.escape(name)} *+=.*)", re.M)
    found = line.search(source.text, entry.heading.end, entry.extent.end)
    return Span(source, *found.span(1)) if found else entry.heading


def _before_comments(text: str, end: int) -> int:
    """Where the comments and empty lines begin that reach up to here."""
    while end and text[(start := text.rfind("\n", 0, end - 1) + 1) : end].strip()[:1] in "#":
        end = start
    return end


def _other_format(head: Span) -> Diagnostic:
    message = f"This translation is not of format {FORMAT}, so it is not used."
    start = head.text.rfind("\nformat") + 1
    place = Span(head.source, start, start + len("format"))
    return Diagnostic("bad-translation", message, place, "A later rulelang may read it.")


def _entry(heading: Span, extent: Span) -> TranslationEntry:
    table = _toml(heading.to(extent))
    key: list[str] = []
    while len(table) == 1 and isinstance(inner := next(iter(table.values())), dict):
        key += table
        table = inner
    if not key or not all(isinstance(value, str) for value in table.values()):
        message = "This entry holds something other than words in quotes."
        raise error("bad-translation", message, heading, _SHAPE)
    try:
        clean("", "".join([*key, *table, *table.values()]))
    except RulesetError:
        raise error("bad-translation", "This entry holds a control character.", heading) from None
    return TranslationEntry(
        tuple(key), heading, extent, {name: one_line(v) for name, v in table.items()}
    )


def _toml(part: Span) -> dict[str, Any]:
    import tomllib  # Most games begin without it.

    lines, number = part.text.split("\n"), 0
    text = "\n".join(map(_as_meant, lines))
    if len("".join(QUOTED.sub("'", text).split())) <= _MOST_SIGNS:
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as problem:
            found = re.search(r"at line (\d+), column \d+\)$", str(problem))
            number = int(found[1]) - 1 if found else part.text.rstrip().count("\n")
    start = part.start + sum(len(line) + 1 for line in lines[:number])
    line = Span(part.source, start, start + len(lines[number]))
    raise error("bad-translation", "This line cannot be read.", line, _SHAPE)


def _as_meant(line: str) -> str:
    """For quotes that an editor has curled, and for quotes within quotes."""
    found = None if _PROPER.match(line) else _AS_TYPED.match(line)
    return found["field"] + json.dumps(found["text"], ensure_ascii=False) if found else line


def _with_pattern(entry: TranslationEntry, language: str) -> TranslationEntry:
    if entry.family != "say" or not entry.text:
        return entry
    forms = tuple(form for form in FORMS[language] if form != "gender")
    forms += ("object",) * ("definite" in forms)  # The short article follows from the full one.
    return evolve(entry, pattern=pattern(entry.original, entry.text, forms))


def _odd_fields(entry: TranslationEntry, language: str) -> Iterator[Diagnostic]:
    known = ("original", "text", "was", *(FORMS[language] * (entry.family == "name")))
    for name, value in entry.fields.items():
        if name not in known:
            message = f"This entry has no use for `{name}`."
            yield Diagnostic(
                "bad-translation", message, place_of(entry, name), suggest(name, known)
            )
        elif name == "gender" and value not in ("", *GENDERS):
            hint = "Write `m`, `f` or `n` in Latin letters, or `pl` for a name that is plural."
            yield Diagnostic("bad-translation", "This is no gender.", place_of(entry, name), hint)
