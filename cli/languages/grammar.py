"""Plurals, numbers, and the forms of a ruleset's names.

A translated name may have any of these forms, and a sentence has to do without those that it lacks:

    gender                 `m`, `f`, `n`, or `pl` for a name that is a plural
    plural                 гноми, гномы
    count                  after 5: диаманта, алмазов
    definite               Bulgarian, with the full article: диамантът
    object                 Bulgarian, with the short article: диаманта. It follows from `definite`
    accusative, genitive   Russian
"""

import re
from collections.abc import Callable, Mapping
from functools import cache

from rulelang.cli.languages import english


def forms(name: str) -> Mapping[str, str]:
    given: Mapping[str, str] = getattr(name, "forms", {})
    if "definite" in given:
        short = re.sub(r"^(\S+)ят\b", r"\1я", re.sub(r"^(\S+)ът\b", r"\1а", given["definite"]))
        return {"object": short, **given}
    return given


def category(language: str, count: int) -> str:
    """CLDR's: `one`, `few`, `many` or `other`."""
    return _plural_rule(language)(count)


def number(language: str, count: int) -> str:
    if language == "en" or abs(count) < 1000:
        return f"{count:,}"
    from babel.numbers import format_decimal

    return format_decimal(count, locale=language)


def plural(language: str, name: str) -> str:
    return english.plural(name) if language == "en" else forms(name).get("plural", name)


def counted(language: str, name: str, count: int, form: str = "") -> str:
    """`2 звезды`, or the bare name with a sign if a form is lacking. `form` is for one."""
    if language == "en":
        return english.so_many(count, name)
    known = forms(name)
    if count == 1:
        return known.get(form, name)
    if language == "bg":
        after = known.get("count") or known.get("plural")
    elif (kind := category(language, count)) == "one":
        after = known.get(form) if form else known and name
    else:
        after = known.get("genitive" if kind == "few" else "count")
    amount = number(language, count)
    return f"{amount} {after}" if after else f"{name} ×{amount}"


@cache
def _plural_rule(language: str) -> Callable[[int], str]:
    from babel import Locale

    return Locale(language).plural_form
