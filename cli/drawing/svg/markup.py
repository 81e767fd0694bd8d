"""Builds HTML and SVG as a tree, so that whatever a ruleset says can only ever be text."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from textwrap import wrap
from typing import TypeAlias
from xml.etree.ElementTree import Element

from rich.cells import cell_len

Content: TypeAlias = "Element | str | Iterable[Content] | None"
Point = complex
"""Across, plus down times `1j`."""

INK = "#33291f"


def stylesheet() -> str:
    """What a page must hold for the drawings to look right."""
    return resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")


def tag(name: str, /, *content: Content, **attributes: str | float | None) -> Element:
    """`name` may end in classes, as in `p.note`. A `_` in an attribute's name stands for `-`."""
    name, *classes = name.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        if value is not None:
            element.set(key.replace("_", "-"), value if isinstance(value, str) else numbers(value))
    for child in _flat(content):
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def numbers(*values: float) -> str:
    return " ".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in values)


def points(*places: Point) -> str:
    return " ".join(numbers(round(place.real, 1), round(place.imag, 1)) for place in places)


def placed(at: Point, *content: Content, scale: float = 1, degrees: float = 0) -> Element:
    transform = f"translate({points(at)})"
    transform += f" rotate({numbers(degrees)})" if degrees else ""
    transform += f" scale({numbers(scale)})" if scale != 1 else ""
    return tag("g", content, transform=transform)


def cells(text: str) -> int:
    """How wide it is, in narrow letters."""
    return cell_len(text)


def label(
    text: str, at: Point, size: float, room: float, style: str = "", fill: str | None = None
) -> Element:
    """Centred text, made smaller if it would be wider than `room`."""
    size = min(size, room / (0.58 * max(cell_len(text), 1)))
    name = f"text.{style}" if style else "text"
    return tag(name, text, x=at.real, y=at.imag, font_size=size, fill=fill)


def paragraph(
    texts: Sequence[str],
    at: Point,
    room: Point,
    size: float,
    style: str = "",
    fill: str | None = None,
) -> Element:
    """Centred texts, each from a new line, broken and made smaller until they fit the room."""
    least = 0.4 * size
    while True:
        # Some scripts take two cells for each character.
        widths = [room.real / (0.58 * size) * len(t) / max(cell_len(t), 1) for t in texts]
        pairs = list(zip(texts, widths, strict=True))
        lines = [line for text, width in pairs for line in wrap(text, max(int(width), 1))]
        breaks_a_word = any(len(word) > width for text, width in pairs for word in text.split())
        if len(lines) * 1.2 * size <= room.imag and not (breaks_a_word and size > least):
            break
        size *= 0.9
    top = at - 0.6j * size * (len(lines) - 1)
    rows = enumerate(lines)
    return tag(
        "g", (label(line, top + 1.2j * size * n, size, room.real, style, fill) for n, line in rows)
    )


def box(name: str, centre: Point, size: Point, **attributes: str | float | None) -> Element:
    corner = centre - size / 2
    return tag(name, x=corner.real, y=corner.imag, width=size.real, height=size.imag, **attributes)


def circle(name: str, centre: Point, radius: float, fill: str | None = None) -> Element:
    return tag(name, cx=centre.real, cy=centre.imag, r=radius, fill=fill)


def picture(corner: Point, size: Point, width: float, title: str, *content: Content) -> Element:
    """A drawing for the page, `width` millimetres wide."""
    return tag(
        "svg",
        content,
        viewBox=points(corner, size),
        width=f"{width:.1f}mm",
        role="img",
        aria_label=title,
    )


def _flat(content: Iterable[Content]) -> Iterator[Element | str]:
    for child in content:
        if isinstance(child, Element | str):
            yield child
        elif child is not None:
            yield from _flat(child)
