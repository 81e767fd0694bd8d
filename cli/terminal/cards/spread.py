"""Lays all the piles out on the screen, with cards as large as there is room for."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from rulelang.cli.table.scene import ShownPile
from rulelang.cli.terminal.cards.blocks import TextBlock, stacked, wrapped
from rulelang.cli.terminal.cards.piles import PilePainter
from rulelang.cli.terminal.scoring import counter_lines

_GAP = 3
_HEAP = 14
"""About what a pile and its name take."""
_MOST_UNDER = 32
_SIZES = ((5, 5, 5), (3, 5, 5), (3, 3, 3), (1, 3, 3), (1, 1, 3), (1, 3, 1), (1, 1, 1))
"""The rows of a card of the other players, of the middle of the table, and of one's own."""
_UNDER_BOARD = ((5, 5), (3, 3), (1, 3), (1, 1))
"""The same for the piles under a board, and for one's own hand there."""


def on_table(painter: PilePainter, width: int, height: int) -> TextBlock:
    """For a game without a board: the others at the top, and one's own piles at the bottom."""
    scene = painter.scene
    piles = [pile for pile in scene.piles if painter.is_worth_showing(pile)]
    groups = (
        [pile for pile in piles if pile.owner not in (None, scene.seat)],
        [pile for pile in piles if not pile.owner],
        sorted((p for p in piles if p.owner and p.owner == scene.seat), key=painter.is_own_hand),
    )

    counters = stacked([TextBlock([line]) for line in counter_lines(scene, width)], width)

    def layouts() -> Iterator[TextBlock]:
        for sizes in _SIZES:
            pairs = zip(groups, sizes, strict=True)
            others, middle, own = (_group(painter, group, rows, width) for group, rows in pairs)
            parts = [part for part in (others, stacked([middle, counters]), own) if part.lines]
            spare = height - sum(len(part.lines) for part in parts)
            if spare >= len(parts) - 1 or sizes != _SIZES[0]:
                space = TextBlock([Text()] * min(max(spare, 0) // max(len(parts) - 1, 1), 2))
                above = TextBlock([Text()] * ((spare - len(space.lines) * (len(parts) - 1)) // 2))
                yield stacked([above, *[block for part in parts for block in (space, part)][1:]])

    return _first_to_fit(layouts(), height)


def is_under_board(painter: PilePainter, pile: ShownPile) -> bool:
    """The others stand beside their owners."""
    return not pile.owner or painter.is_own_hand(pile) or painter.is_offered(pile)


def under_board(painter: PilePainter, width: int, height: int) -> TextBlock:
    piles = [p for p in painter.scene.piles if is_under_board(painter, p)]
    piles = sorted(filter(painter.is_worth_showing, piles), key=painter.is_own_hand)
    rows = (
        [painter.pile(pile, own if painter.is_own_hand(pile) else rest, width) for pile in piles]
        for rest, own in _UNDER_BOARD
    )
    return _first_to_fit((stacked(wrapped(row, width, 2), width) for row in rows), height)


def _group(painter: PilePainter, piles: Sequence[ShownPile], rows: int, width: int) -> TextBlock:
    heaps = sum(
        pile.facing != "hand" and not pile.cards[-1].face.is_back for pile in piles if pile.cards
    )
    under = min((width - _HEAP * len(piles)) // max(heaps, 1), _MOST_UNDER)
    blocks = [painter.pile(pile, rows, width, under) for pile in piles]
    return stacked(wrapped(blocks, width, _GAP), width)


def _first_to_fit(layouts: Iterator[TextBlock], height: int) -> TextBlock:
    """Failing that, the last, which will scroll."""
    for layout in layouts:
        if len(layout.lines) <= height:
            break
    return layout
