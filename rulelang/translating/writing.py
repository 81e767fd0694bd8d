"""Starts a translation file, or brings one up to date. Nothing that it holds is lost."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from rulelang.diagnostics import RulesetError, Source, error
from rulelang.model.words import FORMS
from rulelang.translating.originals import Original, matched
from rulelang.translating.reading import (
    FORMAT,
    QUOTED,
    Key,
    Translation,
    TranslationEntry,
    is_foreign,
    read,
)

_HEAD = """\
# The words of {file} in another language. `rulelang validate` checks them.
#
# Write each translation between the quotes of `text`, and leave `original` as it is.
# What stays empty is shown as in the original. Copy braces such as {{me}} with what they hold.
# The forms of a name may stay empty too, but sentences read better with them:
{forms}
format = {format}
"""
_EXAMPLES = {
    "en": ("knife", ("knives",)),
    "bg": ("диамант", ("m (or f, n, pl)", "диамантът", "диаманти", "диаманта (after 5)")),
    "ru": ("звезда", ("f (or m, n, pl)", "звезду", "звезды", "звёзды", "звёзд (after 5)")),
}
_MEND = "  # Bring `text` up to date, and delete this line."


def updated(file: str, wanted: Sequence[Original], source: Source | None, language: str) -> str:
    """Raises `RulesetError` if a part cannot be read, since that part would be lost."""
    if source and is_foreign(source):
        message = f"`{source.name}` is no translation, so it has been left as it is."
        hint = f"Give it another name. If it is one, begin it with `format = {FORMAT}`."
        raise error("bad-translation", message, None, hint)
    old = read(source, language) if source else Translation()
    if old.unread:
        raise RulesetError(*old.unread)
    pairs = matched(wanted, old.entries)
    parts = [old.head if source and source.text.strip() else _head(file, language)]
    for one in wanted:
        if entry := pairs.get(one.key):
            parts.append(_kept(entry, one))
        elif one.is_asked:
            forms = dict.fromkeys(FORMS[language] if one.is_thing else (), "")
            parts.append(_written(one.key, {"original": one.text, "text": "", **forms}))
    used = {entry.heading for entry in pairs.values()}
    parts += (old.tail, *(_set_aside(e) for e in old.entries if e.heading not in used))
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _head(file: str, language: str) -> str:
    word, forms = _EXAMPLES[language]
    examples = zip(("text", *FORMS[language]), (word, *forms), strict=True)
    lines = "\n".join(f"#     {form + ':':12}{example}" for form, example in examples)
    name = file if "." not in file else PurePath(file).name
    return _HEAD.format(file="".join(filter(str.isprintable, name)), forms=lines, format=FORMAT)


def _kept(entry: TranslationEntry, one: Original) -> str:
    fields = {"original": "", "text": "", **entry.fields} | {"original": one.text}
    fields.pop("was", None)
    if entry.fields.get("text") and entry.original not in ("", one.text):
        fields["was"] = entry.original
    if (entry.key, entry.fields) == (one.key, fields):
        return entry.extent.text
    return "".join(_comments(entry)) + _written(one.key, fields)


def _written(key: Key, fields: Mapping[str, str]) -> str:
    lines = (f"{_key([n])} = {_quoted(text)}{_MEND * (n == 'was')}" for n, text in fields.items())
    return "\n".join([f"[{_key(key)}]", *lines])


def _set_aside(entry: TranslationEntry) -> str:
    if not any(text for name, text in entry.fields.items() if name != "original"):
        return "".join(_comments(entry))
    lines = textwrap.indent(entry.extent.text.strip("\n"), "# ")
    return f"# No longer in the ruleset:\n{lines}"


def _comments(entry: TranslationEntry) -> Iterator[str]:
    found = (match["comment"] for match in QUOTED.finditer(entry.extent.text))
    return (f"{comment}\n" for comment in found if comment and comment != _MEND.strip())


def _key(parts: Sequence[str]) -> str:
    return ".".join(
        part if re.fullmatch(r"[\w-]+", part, re.A) else _quoted(part) for part in parts
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
