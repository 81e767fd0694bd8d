"""Finds a language's messages. Each is parsed when it is first said, to keep start-up quick."""

import re
from functools import cache
from pathlib import Path

from fluent.syntax import FluentParser, ast

from rulelang.interpreter.runtime import reasons

_ENTRY = re.compile(r"^(-?[a-zA-Z][\w-]*) *=.*(?:\n+[ }].*)*", re.MULTILINE)


@cache
def parts(language: str) -> dict[str, dict[str, str]]:
    """The source of each message, by its file's name and its key. A term's key has its dash."""
    paths = sorted((Path(__file__).parent / language).glob("*.ftl"))
    return {
        path.stem: {found[1]: found[0] for found in _ENTRY.finditer(path.read_text("utf-8"))}
        for path in [*paths, *[reasons.CATALOGUE] * (language == "en")]
    }


@cache
def entry(language: str, key: str) -> tuple[str, ast.Message | ast.Term]:
    """With the language that it is in, which is English if this one lacks it."""
    source = next((part[key] for part in parts(language).values() if key in part), None)
    if source is None:
        if language == "en":
            raise KeyError(key)
        return entry("en", key)
    parsed = FluentParser(with_spans=False).parse_entry(source)
    assert isinstance(parsed, ast.Message | ast.Term), f"{language}: `{key}` is not Fluent"
    return language, parsed
