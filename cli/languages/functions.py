"""What a message may call, as in `{ AND(PLAYER($winners)) }`. Each works on a list, too.

PLAYER                 what that player is called. A second argument names a form, if a colour
WHOSE                  for Russian: the genitive, or else `игрока` and the name as it is
NAME                   a name from the ruleset, with spaces for its underscores
COUNTED($x, $count)    `a star`, `2 stars`. A third argument names a form
PLURAL                 a kind of piece, of which there are several. It may name a form too
A, ORDINAL             only for English: `a star`, `second`
FORM($x, "genitive")   that form of a name, if it is known. A phrase gets it as its `$form`
HAS($x, "genitive")    selects `[yes]` if the name has that form
FITS($x, "genitive")   the same of a phrase too. A foreign word fits, as it is never declined
OBJECT                 for Russian: a space and the accusative, or else a colon and the name
CITED                  for Russian: the accusative, or else the name in quotes
GENDER                 selects `[m]`, `[f]`, `[n]` or `[pl]`, if it is known
KEY                    selects by a phrase's key, as for the preposition before a pile
CAPITAL                at the beginning of a sentence
NUMBER                 with the thousands set apart
FEW                    the first of a long list, and how many more there are
AND, OR                a list as one says it
THEN, OVER             a list in the order of time, or from the top down
SPACED, UNSPACED       a list with spaces, or with nothing, between its items
STRONG, QUOTE, ASIDE   how it stands out
DIE                    it is shown as the face of a die
INKED($x, $ink)        it is a card's face, in that colour
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypeAlias

from attrs import evolve, frozen

from rulelang.cli.drawing.names import spoken
from rulelang.cli.languages import english, grammar
from rulelang.cli.languages.phrases import Phrase, say

Role: TypeAlias = Literal["", "player", "strong", "quote", "aside", "die"]

_MOST_LISTED = 6


@frozen
class Inline:
    """Some words, with the part that they play, so that a front end can style them."""

    text: str
    role: Role = ""
    player: str = ""
    ink: str = ""
    """The colour of a card's face, as `#rrggbb`."""


Worded: TypeAlias = "str | int | Phrase | list[Inline] | tuple[Worded, ...]"
"""An argument, at any stage of being put into words. Only a tuple is a list of items."""


class Voice(Protocol):
    """The message that makes the call."""

    @property
    def language(self) -> str: ...

    def called(self, player: str) -> str: ...

    def parts(self, value: Worded) -> list[Inline]: ...


def joined(items: Sequence[list[Inline]], between: str) -> list[Inline]:
    return [part for item in items for part in (Inline(between), *item)][1:]


def _items(value: Worded) -> tuple[Worded, ...]:
    return value if isinstance(value, tuple) else (value,)


def _each(change: Callable[..., Inline]) -> Callable[..., Worded]:
    def function(voice: Voice, value: Worded, *more: Any) -> Worded:
        return tuple(
            [change(voice, part, *more) for part in voice.parts(item)] for item in _items(value)
        )

    return function


def _reworded(change: Callable[..., str]) -> Callable[..., Worded]:
    return _each(lambda v, part, *more: evolve(part, text=change(v.language, part.text, *more)))


def _marked(role: Role) -> Callable[..., Worded]:
    return _each(lambda _, part: part if part.role else evolve(part, role=role))


def _series(term: str, *, only_last: bool = False, before: str = " ") -> Callable[..., Worded]:
    def function(voice: Voice, value: Worded) -> Worded:
        items = [voice.parts(item) for item in _items(value)]
        if len(items) < 2:
            return tuple(items)
        word = f"{before}{voice.parts(Phrase(term))[0].text} "
        return joined([joined(items[:-1], ", "), items[-1]] if only_last else items, word)

    return function


def _few(voice: Voice, value: Worded) -> Worded:
    items = _items(value)
    more = len(items) - _MOST_LISTED
    return (*items[:_MOST_LISTED], say("more", count=more)) if more > 1 else items


def _capital(voice: Voice, value: Worded) -> Worded:
    items = _items(value)
    if not items or not (parts := voice.parts(items[0])) or parts[0].role == "player":
        return value
    text = parts[0].text
    return ([evolve(parts[0], text=text[:1].upper() + text[1:]), *parts[1:]], *items[1:])


def _form(voice: Voice, value: Worded, form: str) -> Worded:
    match value:
        case tuple():
            return tuple(_form(voice, item, form) for item in value)
        case Phrase():
            return Phrase(value.key, (*value.arguments, ("form", form)))
        case str():
            return grammar.in_form(value, form)
    return value


def _fits(voice: Voice, value: Worded, form: str) -> bool:
    parts = voice.parts(_form(voice, value, form))
    return not any(isinstance(part.text, grammar.Undeclined) for part in parts)


def _object(voice: Voice, value: Worded) -> Worded:
    if _fits(voice, value, "accusative"):
        return [Inline(" "), *voice.parts(_form(voice, value, "accusative"))]
    return [Inline(": "), *voice.parts(value)]


def _cited(voice: Voice, value: Worded) -> Worded:
    quoted = _reworded(lambda _, t: f"«{t}»" if isinstance(t, grammar.Undeclined) else t)
    return quoted(voice, _form(voice, value, "accusative"))


def _player(voice: Voice, part: Inline, form: str = "") -> Inline:
    name = voice.called(part.text)
    return Inline(grammar.forms(name).get(form) or name, "player", part.text)


def _whose(voice: Voice, value: Worded) -> Worded:
    player = str(value)
    name = voice.called(player)
    if genitive := grammar.genitive_of_player(name):
        return [Inline(genitive, "player", player)]
    return [*voice.parts(Phrase("-of-player")), Inline(" "), Inline(name, "player", player)]


def _has(voice: Voice, value: Worded, form: str) -> Worded:
    known = (isinstance(item, str) and form in grammar.forms(item) for item in _items(value))
    return "yes" if all(known) else "no"


def _gender(voice: Voice, value: Worded) -> Worded:
    match _items(value):
        case (only,):
            return grammar.forms(only).get("gender", "") if isinstance(only, str) else ""
    return "pl"


def _key(voice: Voice, value: Worded) -> Worded:
    return next((item.key for item in _items(value) if isinstance(item, Phrase)), "")


def _name(name: str) -> str:
    """A name that has forms keeps them."""
    return name if grammar.forms(name) else spoken(name)


FUNCTIONS: dict[str, Callable[..., Worded]] = {
    "PLAYER": _each(_player),
    "WHOSE": _whose,
    "NAME": _reworded(lambda _, name: _name(name)),
    "COUNTED": _reworded(lambda lang, name, *how: grammar.counted(lang, _name(name), *how)),
    "PLURAL": _reworded(grammar.plural),
    "A": _reworded(lambda _, name: english.so_many(1, spoken(name))),
    "ORDINAL": _reworded(lambda _, place: english.ordinal(int(place))),
    "FORM": _form,
    "HAS": _has,
    "FITS": lambda voice, value, form: "yes" if _fits(voice, value, form) else "no",
    "OBJECT": _object,
    "CITED": _cited,
    "GENDER": _gender,
    "KEY": _key,
    "CAPITAL": _capital,
    "NUMBER": _reworded(lambda language, count: grammar.number(language, int(count))),
    "FEW": _few,
    "AND": _series("-and", only_last=True),
    "OR": _series("-or", only_last=True),
    "THEN": _series("-then", before=", "),
    "OVER": _series("-over"),
    "SPACED": lambda voice, value: joined([*map(voice.parts, _items(value))], " "),
    "UNSPACED": lambda voice, value: joined([*map(voice.parts, _items(value))], ""),
    "STRONG": _marked("strong"),
    "QUOTE": _marked("quote"),
    "ASIDE": _marked("aside"),
    "DIE": _marked("die"),
    "INKED": _each(lambda _, part, ink: evolve(part, role="strong", ink=str(ink))),
}
