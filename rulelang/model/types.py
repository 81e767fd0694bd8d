"""The types of values, and how messages speak of them."""

from attrs import frozen

_MADE: dict[tuple[str, "Type | None"], "Type"] = {}


@frozen(eq=False)
class Type:
    """There is only one of each, since nothing is compared or looked up more often."""

    name: str
    element: "Type | None" = None

    def __new__(cls, name: str, element: "Type | None" = None) -> "Type":
        return _MADE.setdefault((name, element), object.__new__(cls))

    def __reduce__(self) -> tuple[object, ...]:
        return Type, (self.name, self.element)

    @property
    def depth(self) -> int:
        """0 for a single value, 1 for a list, 2 for a list of lists."""
        return self.element.depth + 1 if self.element else 0

    @property
    def innermost(self) -> "Type":
        return self.element.innermost if self.element else self

    @property
    def plural(self) -> str:
        return f"lists of {self.element.plural}" if self.element else f"{self.name}s"

    def __str__(self) -> str:
        if self.element:
            return "an empty list" if self.element == NONE else f"a list of {self.element.plural}"
        if self in (NONE, TRUTH):
            return "`none`" if self == NONE else "true or false"
        return f"{'an' if self.name[0] in 'aeiou' else 'a'} {self.name}"


NUMBER = Type("number")
TRUTH = Type("truth")
PLAYER = Type("player")
TILE = Type("tile")
PIECE = Type("piece")
ITEM = Type("item")
DIRECTION = Type("direction")
LAYOUT = Type("layout")
TRACK = Type("track")
PILE = Type("pile")
"""It serves as a tile, and is numbered after those of the board."""
TILE_KIND = Type("tile kind")
PIECE_KIND = Type("piece kind")
ANSWER = Type("yes or no")
"""Only the actions of `may` have it."""
NONE = Type("no value")
UNKNOWN = Type("unknown value")
"""The type of something that is already reported as wrong. It fits everywhere."""

WRITTEN = {t.name: t for t in (NUMBER, TRUTH, PLAYER, TILE, PIECE, ITEM, DIRECTION, LAYOUT)}


def list_of(element: Type) -> Type:
    return UNKNOWN if element == UNKNOWN else Type("list", element)


def common(a: Type, b: Type) -> Type | None:
    """The type that values of both types have, if there is one."""
    if UNKNOWN in (a, b):
        return UNKNOWN
    if a == b:
        return a
    if a.element and b.element:
        if NONE in (a.element, b.element):
            return a if b.element == NONE else b
        element = common(a.element, b.element)
        return list_of(element) if element else None
    if NONE in (a, b):
        other = b if a == NONE else a
        return None if other.element or other == TRUTH else other
    if {a, b} == {PILE, TILE}:
        return TILE
    return DIRECTION if {a, b} == {TRACK, DIRECTION} else None
