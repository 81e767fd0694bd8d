"""One way in which a declaration has changed."""

from collections.abc import Iterable

from attrs import field, frozen


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(str, values))


@frozen
class Edit:
    how: str
    """A key, by which a rulebook tells it in its own language."""
    text: str = ""
    """As `diff` goes on after the subject, such as `leaves out a1`."""
    now: tuple[str, ...] = field(default=(), converter=_texts)
    was: tuple[str, ...] = field(default=(), converter=_texts)
    of: tuple[str, ...] = field(default=(), converter=_texts)
    """The cards whose numbers `now` and `was` are."""


def ticked(names: Iterable[str]) -> list[str]:
    return [f"`{name}`" for name in names]
