"""English grammar, as far as it can be guessed from a name."""

_PREPOSITIONS = ("against", "at", "beside", "for", "from", "in", "next", "on", "onto", "to")
_PLURALS = {"domino": "dominoes"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def so_many(count: int, noun: str) -> str:
    """`a star`, `2 stars`. Only English names get an article or a plural."""
    if not noun.isascii():
        return noun if count == 1 else f"{count:,} × {noun}"
    if count == 1:
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    return f"{count:,} {noun}s" if is_regular(noun) else f"{count:,} × {noun}"


def plural(kind: str) -> str:
    """Of a kind of piece."""
    return _PLURALS.get(kind) or (f"{kind}s" if is_regular(kind) else "pieces")


def leads_on(name: str) -> bool:
    """Whether it begins with a preposition."""
    return name.split(" ")[0] in _PREPOSITIONS


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith("ss")


def is_a_count(name: str) -> bool:
    """Whether `is now` would sound wrong after it, as after `tricks` or `dice left`."""
    return is_plural(name) or name.endswith((" left", " won"))


def ordinal(place: int) -> str:
    return _ORDINALS[place - 1] if place <= len(_ORDINALS) else f"{place}th"


def is_regular(noun: str) -> bool:
    irregular = noun.endswith(("s", "x", "y", "f", "o", "ch", "sh", "man")) or " of " in noun
    return noun.isascii() and not irregular
