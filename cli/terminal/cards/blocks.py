"""Rectangles of text that remember where their cards lie, and how they are put together."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen
from rich.text import Text

from rulelang.cli.table.scene import Spot

Box = tuple[int, int, int, int]
"""Left, top, width and height."""


@frozen
class TextBlock:
    lines: Sequence[Text]
    boxes: Mapping[Spot, Box] = field(factory=dict)

    @property
    def width(self) -> int:
        return max((line.cell_len for line in self.lines), default=0)

    def at(self, spot: Spot) -> "TextBlock":
        """The same, with all of it standing for this card or pile."""
        return TextBlock(self.lines, {**self.boxes, spot: (0, 0, self.width, len(self.lines))})


def stacked(blocks: Sequence[TextBlock], width: int = 0) -> TextBlock:
    """One under the other, and centred if there is a `width`."""
    lines: list[Text] = []
    boxes: dict[Spot, Box] = {}
    for block in blocks:
        left = max(width - block.width, 0) // 2
        boxes |= _moved(block, left, len(lines))
        lines += [Text(" " * left) + line for line in block.lines]
    return TextBlock(lines, boxes)


def wrapped(blocks: Sequence[TextBlock], width: int, gap: int) -> list[TextBlock]:
    """Side by side, in as many rows as they need."""
    rows: list[list[TextBlock]] = []
    taken = 0
    for block in filter(lambda block: block.lines, blocks):
        if not rows or taken + block.width > width:
            rows.append([])
            taken = 0
        rows[-1].append(block)
        taken += block.width + gap
    return [_beside(row, gap) for row in rows]


def _beside(blocks: Sequence[TextBlock], gap: int) -> TextBlock:
    lines = [Text() for _ in range(max(len(block.lines) for block in blocks))]
    boxes: dict[Spot, Box] = {}
    left = 0
    for block in blocks:
        boxes |= _moved(block, left, 0)
        for line, more in zip(lines, block.lines, strict=False):
            line.append(" " * (left - line.cell_len)).append(more)
        left += block.width + gap
    return TextBlock(lines, boxes)


def _moved(block: TextBlock, right: int, down: int) -> dict[Spot, Box]:
    return {spot: (x + right, y + down, w, h) for spot, (x, y, w, h) in block.boxes.items()}
