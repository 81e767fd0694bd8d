"""What somebody typed, and the actions that it may stand for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from attrs import evolve, frozen

from rulelang.diagnostics import latin
from rulelang.interpreter.runtime.actions import Action

_WAY = re.compile(r"(?<=\w)\s*(?:->|[–—→])\s*|(?<=\w)\s+-\s+")


@frozen
class Pattern:
    """Whatever it leaves out may be anything. It is all in lower case."""

    move: str = ""
    origin: str = ""
    tile: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    words: tuple[str, ...] = ()
    """Those that stand alone, and may be a tile, some of a face, or the value of a choice."""
    after: tuple[tuple[str, bool], ...] = ()
    """For each of the words, the last choice that is named before it, and whether a comma is."""
    face: tuple[str, ...] = ()
    """The parts of a face, in any order, if some words have been taken to be that."""

    def among(self, actions: Iterable[Action]) -> list[Action]:
        """Those that it matches. A face that is typed just as it is written means no other."""
        found = [action for action in actions if self.matches(action)]
        typed = {*self.words, "/".join(self.words), *dict(self.choices).values()}
        if all(action.face and "/" in action.face for action in found):
            return [action for action in found if fold(action.face) in typed] or found
        return found

    def matches(self, action: Action) -> bool:
        choices = choices_of(action)
        if not action.origin and "/" in choices.get(fold(action.move), ""):
            return self._names_piece(action)
        if not self.fits_face(action):
            return False
        if self.face or not action.face or fold(action.move) in choices:
            return self._fits(action, choices)
        return any(rest._fits(action, choices) for rest in self._besides_face(action))

    def fits_face(self, action: Action) -> bool:
        return not self.face or has_parts(fold(action.face).split("/"), self.face)

    def without(self, indices: Collection[int]) -> "Pattern":
        """Without the words at these places."""
        words = tuple(word for n, word in enumerate(self.words) if n not in indices)
        after = tuple(after for n, after in enumerate(self.after) if n not in indices)
        return evolve(self, words=words, after=after)

    def _besides_face(self, action: Action) -> Iterator["Pattern"]:
        """What is left if the first words that can be are parts of this face, and if none is.

        `5 5` is a face of its own, and not half of `2/5` with a choice of 5.
        """
        parts = fold(action.face).split("/")
        left, taken = Counter(parts), []
        for number, word in sorted(enumerate(self.words), key=lambda each: "/" not in each[1]):
            if (typed := Counter(word.split("/"))) <= left:
                left -= typed
                taken.append(number)
        rest = self.without(taken)
        implied = Counter(
            map(fold, (action.piece.kind, action.piece.owner) if action.piece else ())
        )
        if left <= implied or set(parts).isdisjoint(rest.words):
            yield rest
        if len(taken) == 1 and self.words[taken[0]] not in rest.words:
            yield self

    def _fits(self, action: Action, choices: dict[str, str]) -> bool:
        origin, tile = fold(action.origin), fold(action.tile)
        lists = set(map(fold, action.lists))
        others = {origin, tile, *(value for name, value in choices.items() if name not in lists)}
        typed = self.gathered(lists, lambda word: word not in others) if lists else self
        alone = [origin, tile] if len(typed.words) > 1 else [tile or origin]
        unnamed = [value for name, value in choices.items() if name not in dict(typed.choices)]
        places = [word for word in typed.words if word not in unnamed]
        return (
            self.move in ("", fold(action.move))
            and self.origin in ("", origin)
            and self.tile in ("", tile)
            and all(choices.get(name) == value for name, value in typed.choices)
            and (places == alone or (len(places) <= 1 and set(places) <= {tile or origin}))
        )

    def gathered(self, lists: Collection[str], is_element: Callable[[str], bool]) -> "Pattern":
        """With the words that belong to these choices joined, as `choices_of` has them."""
        found = {name: [value] for name, value in self.choices if name in lists}
        unnamed, rest = [name for name in lists if name not in found], []
        after = self.after or [("", False)] * len(self.words)
        for word, (name, comma) in zip(self.words, after, strict=True):
            if name in lists and found[name] != ["none"] and (comma or is_element(word)):
                found[name].append(word)
            elif len(unnamed) == 1 and is_element(word):
                found.setdefault(unnamed[0], []).append(word)
            else:
                rest.append(word)
        choices = dict(self.choices) | {
            name: ",".join(sorted(some)) for name, some in found.items()
        }
        return evolve(self, choices=tuple(choices.items()), words=tuple(rest), after=())

    def _names_piece(self, action: Action) -> bool:
        """Any of its owner, kind, faces and place will do."""
        name, typed = fold(action.move), [*self.words, *(value for _, value in self.choices)]
        parts = (part for word in typed for part in word.split("/"))
        return (
            not (self.origin or self.tile)
            and {self.move or name, *dict(self.choices)} == {name}
            and has_parts(choices_of(action)[name].split("/"), parts)
        )


def has_parts(whole: Iterable[str], parts: Iterable[str]) -> bool:
    """In any order, and each as often."""
    return Counter(parts) <= Counter(whole)


def choices_of(action: Action) -> dict[str, str]:
    """In lower case, and each list in the order of the alphabet."""
    return {
        fold(n): ",".join(sorted(fold(value).split(","))) for n, value in action.choices.items()
    }


def read_pattern(text: str, names: Iterable[str]) -> Pattern | None:
    """None if it cannot be any action. `names` are those of the moves, questions and dice."""
    tidy = _WAY.sub("-", re.sub(r"[\s,]*=[\s,]*", "=", fold(text).replace("@", "")))
    found = re.findall(r"(,?)\s*([^\s,]+)", tidy)
    words = [word for _, word in found]
    move = words.pop(0) if words and words[0] in map(fold, names) else ""
    choices: list[tuple[str, str]] = []
    ways, alone, after = [], [], []
    for comma, word in found[bool(move) :]:
        if "=" in word:
            choices.append(word.partition("=")[::2])
        elif "-" in word[1:].replace("/-", ""):
            ways.append(word.split("-"))
        else:
            alone.append(word)
            after.append((choices[-1][0] if choices else "", bool(comma)))
    if not (move or words) or len(ways) > 1 or any(len(way) > 2 for way in ways):
        return None
    origin, tile = ways[0] if ways else ("", "")
    return Pattern(move, origin, tile, tuple(choices), tuple(alone), tuple(after))


def with_tiles_mended(text: str, tiles: Collection[str]) -> str:
    """For a tile typed with a Cyrillic letter that looks the same, and for two run together."""

    def mended(found: re.Match[str]) -> str:
        word = latin(found[0]).lower()
        if found[0] in tiles or word.isdigit():
            return found[0]
        ways = [
            f"{word[:n]}-{word[n:]}"
            for n in range(len(word))
            if word[:n] in tiles and word[n:] in tiles
        ]
        return word if word in tiles else ways[0] if len(ways) == 1 else found[0]

    return re.sub(r"\b\w{1,20}\b", mended, text)


def fold(text: str | None) -> str:
    return unicodedata.normalize("NFC", text or "").casefold()
