"""What `game` and `about` lines say. Of several lines, the first to have a part counts."""

from collections.abc import Sequence

from rulelang.syntax.tree import Line, whole


def text(headings: Sequence[Line]) -> str:
    return next((line.name.text for line in headings if line.words), "")


def age(abouts: Sequence[Line]) -> int | None:
    return next((whole(part.name) for line in abouts for part in line.all("age")), None)


def minutes(abouts: Sequence[Line]) -> tuple[int, int] | None:
    parts = (part for line in abouts for part in line.all("minutes"))
    return next(((whole(part.words[0]), whole(part.words[-1])) for part in parts), None)
