"""Reads the translation of a `say`, whose braces can only name the values of the original."""

from collections import defaultdict

from rulelang.diagnostics import error, shortened, suggest
from rulelang.model.words import Blank, Pattern
from rulelang.syntax.sayings import BRACES, texts


def pattern(original: str, text: str, forms: tuple[str, ...]) -> Pattern:
    """Raises `RulesetError`, with no place."""
    holes = [found["hole"] for found in BRACES.finditer(original) if found["hole"] is not None]
    numbers = defaultdict(list)
    for number, hole in reversed([*enumerate(holes)]):
        numbers[_tight(hole)].append(number)
    first, *later = texts(text)
    parts: list[str | Blank] = [first]
    blanks = (found for found in BRACES.finditer(text) if found["hole"] is not None)
    for found, following in zip(blanks, later, strict=True):
        value, _, form = map(_tight, found["hole"].partition(":"))
        if not found["closed"]:
            raise error("bad-translation", "A `{` of this text is never closed.")
        if not (left := numbers.get(value)):
            message = f"The original has no `{{{shortened(found['hole'])}}}`."
            raise error("bad-translation", message, hint="Copy the braces with what they hold.")
        if form and form not in forms:
            message = f"There is no form `{shortened(form)}`."
            raise error("bad-translation", message, hint=suggest(form, forms))
        parts += [Blank(left.pop() if left[1:] else left[0], form), following]
    return tuple(parts)


def _tight(text: str) -> str:
    return "".join(text.split())
