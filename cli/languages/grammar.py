"""Plurals, numbers, and the forms of a ruleset's names.

A translated name may have any of these forms, and a sentence has to do without those that it lacks:

    gender                 `m`, `f`, `n`, or `pl` for a name that is a plural
    plural                 гноми, гномы
    count                  after 5: диаманта, алмазов
    definite               Bulgarian, with the full article: диамантът
    object                 Bulgarian, with the short article: диаманта. It follows from `definite`
    definite-plural        Bulgarian: гномите. It follows from `plural`
    accusative, genitive   Russian
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import takewhile

from rulelang.cli.languages import english
from rulelang.model.words import Noun

_DECLINABLE = re.compile("[А-яЁё][а-яё]*([бвгджзклмнпрстфхцчшщ][ая]|[еийоь]я)")


class Undeclined(str):
    """A Cyrillic name in the nominative, where another form was asked for."""


def forms(name: str) -> Mapping[str, str]:
    given, derived = name.forms if isinstance(name, Noun) else {}, {}
    # The article goes on the first word: златният ключ, златните ключове.
    if definite := given.get("definite"):
        derived["object"] = re.sub(r"^(\S+)ят\b", r"\1я", re.sub(r"^(\S+)ът\b", r"\1а", definite))
    if several := given.get("plural"):
        first, space, rest = several.partition(" ")
        article = "та" if first.endswith(("а", "я")) else "те"
        derived["definite-plural"] = first + article + space + rest
    return {**derived, **given}


def in_form(name: str, form: str) -> str:
    if not form:
        return name
    bare = Undeclined if re.search("[А-яё]{3}", name) else str
    return forms(name).get(form) or bare(name)


def genitive_of_player(name: str) -> str:
    """Russian, or empty. Саша declines alike for a girl and a boy, but Ким does not."""
    if known := forms(name).get("genitive"):
        return known
    if not _DECLINABLE.fullmatch(name):
        return ""
    return name[:-1] + ("и" if re.search("(я|[гкхжчшщ]а)$", name) else "ы")


def category(language: str, count: int) -> str:
    """CLDR's: `one`, `few`, `many` or `other`."""
    return _plural_rule(language)(count)


def number(language: str, count: int) -> str:
    if language == "en" or abs(count) < 1000:
        return f"{count:,}"
    from babel.numbers import format_decimal

    return format_decimal(count, locale=language)


def plural(language: str, name: str, form: str = "plural") -> str:
    if language == "en":
        return forms(name).get("plural") or english.plural(name)
    return forms(name).get(form) or (f"{name}s" if english.is_regular(name) else name)


def counted(language: str, name: str, count: int, form: str = "") -> str:
    """`2 звезды`, or the bare name with a sign if a form is lacking."""
    if language == "en" and count != 1 and (several := forms(name).get("plural")):
        return f"{count:,} {several}"
    if language == "en" or (count != 1 and english.is_regular(name) and not forms(name)):
        return english.so_many(count, name)
    if count == 1:
        return in_form(name, form)
    known, amount = forms(name), number(language, count)
    if language == "bg":
        after = known.get("count") or known.get("plural")
    else:
        after = _after_a_russian_number(name, count, form)
    return f"{amount} {after}" if after else Undeclined(f"{name} ×{amount}")


def _after_a_russian_number(name: str, count: int, form: str) -> str | None:
    known, kind = forms(name), category("ru", count)
    if kind == "one":
        return known.get(form) if form else name
    genitive, many = known.get("genitive"), known.get("count")
    is_alive = form == "accusative" and genitive and known.get(form) == genitive
    if kind != "few" or form == "genitive" or (is_alive and count < 5):
        return many
    # After 2, an adjective is as after 5: 2 золотых ключа.
    adjectives = [*takewhile(lambda word: word.endswith(("ых", "их")), (many or "").split())]
    return genitive and " ".join([*adjectives, *genitive.split()[len(adjectives) :]])


@cache
def _plural_rule(language: str) -> Callable[[int], str]:
    from babel import Locale

    return Locale(language).plural_form
