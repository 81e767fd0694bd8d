"""The words and signs by which people name a piece with faces, or one from a pile."""

import re
from collections.abc import Mapping

from attrs import evolve, frozen

from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.runtime.actions import labelled
from rulelang.interpreter.runtime.patterns import Pattern, fold, has_parts
from rulelang.interpreter.runtime.reasons import Reason, because, suggested


@frozen
class _Vocabulary:
    faces: tuple[tuple[str, ...], ...]
    """The parts of the text of each look."""
    words: frozenset[str]
    """All those parts, and the colours."""
    signs: Mapping[str, str]
    """The value of a face that each glyph stands for."""
    places: frozenset[str]


@memoised
def vocabulary(unit: Unit) -> _Vocabulary:
    ruleset, looks = unit.ruleset, range(1, len(unit.slots.roster.prints))
    faces = tuple(tuple(fold(labelled(unit, look)[0]).split("/")) for look in looks)
    values = (name for of in ruleset.faces.values() for name in ruleset.enums.get(of.name, ()))
    signs: dict[str, set[str]] = {}
    for name in values:
        signs.setdefault(_plain(ruleset.look(name).glyph), set()).add(fold(name))
    words = frozenset(part for face in faces for part in face) | set(map(fold, ruleset.colours))
    places = (*ruleset.grid.names, *(place.name for place in ruleset.pile_places.values()))
    return _Vocabulary(
        faces,
        words,
        {s: min(names) for s, names in signs.items() if s and len(names) == 1 and s not in words},
        frozenset(map(fold, places)),
    )


def with_faces_mended(unit: Unit, text: str) -> str:
    """For a face typed as it is drawn, such as `♥8`, `hearts/K` or `2:5`."""
    known = vocabulary(unit)
    choices = {fold(name) for move in unit.ruleset.moves.values() for name, _ in move.choices}
    signs = sorted((sign for sign in known.signs if not sign.isdigit()), key=len, reverse=True)
    run = re.compile("|".join([*map(re.escape, signs), r"\d+"]))

    def spelt(part: str) -> str:
        if part in known.words or "".join(found := run.findall(part)) != part:
            return part
        return "/".join(known.signs.get(sign, sign) for sign in found)

    def mended(word: str) -> str:
        name, equals, value = _plain(word).rpartition("=")
        parts = re.split(r"[/:|]|(?<=\d)-(?=\d)", value)
        is_way = "-" in value and set(parts) <= known.places
        if name in choices or value in known.places or is_way:
            return word
        face = "/".join(map(spelt, parts))
        return name + equals + face if set(face.split("/")) <= known.words | known.places else word

    return " ".join(map(mended, text.split()))


def _plain(text: str | None) -> str:
    """A phone's keyboard follows `♥` with a mark that asks for it in colour."""
    return re.sub("[\ufe0e\ufe0f]", "", fold(text))


def with_face(unit: Unit, pattern: Pattern, *, with_owner: bool) -> Pattern:
    """With the words that can only be, or first of all are, parts of a face."""
    known = vocabulary(unit)
    whole = [n for n, word in enumerate(pattern.words) if "/" in word]
    parts = [n for n, w in enumerate(pattern.words) if w in known.words and w not in known.places]
    has_owners = with_owner and any(unit.slots.roster.owners)
    taken = whole[:1] or parts[: max(map(len, known.faces), default=0) + has_owners]
    face = tuple(part for n in taken for part in pattern.words[n].split("/"))
    return evolve(pattern.without(taken), face=face)


def unknown(unit: Unit, word: str, example: Reason) -> list[Reason]:
    """Why a word with `/` in it names no piece of this game, or else nothing."""
    known, parts = vocabulary(unit), word.split("/")
    colours = set(map(fold, unit.ruleset.colours))
    owned = parts[1:] if parts[0] in colours else parts
    if any(has_parts(face, parts) or has_parts(face, owned) for face in known.faces):
        return []
    strange = [part for part in parts if part not in known.words and not part.isdigit()]
    hint = suggested(strange[0], sorted(known.words), example) if strange else [example]
    return [because("why-no-face", typed=word), *hint]
