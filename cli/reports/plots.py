"""Bars, gauges and histograms, drawn with text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.columns import columns, show_columns

_EIGHTHS = " ▏▎▍▌▋▊▉"
_MOST_BINS = 12
_COLOURS = ("cyan", "magenta")


def bar(out: Console, share: float, width: int, side: int = 0) -> Text:
    eighths = round(share * width * 8)
    if not out.encoding.startswith("utf"):
        return Text("#" * round(eighths / 8), _COLOURS[side])
    return Text(("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip(), _COLOURS[side])


def gauge(out: Console, value: float, low: float, high: float, aim: float, width: int) -> Text:
    """A value in its interval, and a line at the aim. All are shares of the width."""
    dash, line, dot = "─│●" if out.encoding.startswith("utf") else "-|o"
    at, start, end, mark = (round(min(n, 1) * (width - 1)) for n in (value, low, high, aim))
    cells = [dash if start <= n <= end else " " for n in range(width)]
    cells[mark] = line
    cells[at] = ">" if value > 1 else dot
    drawn = Text("".join(cells).rstrip(), _COLOURS[0])
    if at != mark:
        drawn.stylize("default dim", mark, mark + 1)
    return drawn


def show_lengths(out: Console, lengths: Sequence[Counter[int]], names: Sequence[str]) -> None:
    """One histogram, or two side by side on one scale."""
    if not any(lengths):
        return
    bins = list(_bins(sum(lengths, Counter())))
    shares = [
        [
            sum(n for turns, n in each.items() if turns in span) / max(each.total(), 1)
            for each in lengths
        ]
        for _, span in bins
    ]
    tallest, width = max(map(max, shares)), 40 // len(lengths)
    grid = columns("Turns", *(heading for name in names for heading in ("", name)), right=(0, 1, 3))
    for (label, _), row in zip(bins, shares, strict=True):
        cells = (
            (f"{share:.1%}", bar(out, share / tallest, width, side))
            for side, share in enumerate(row)
        )
        grid.add_row(label, *(cell for pair in cells for cell in pair))
    show_columns(out, grid)


def _bins(lengths: Counter[int]) -> Iterator[tuple[str, range]]:
    """Round ones. The longest hundredth of the games share the last, to leave room for the rest."""
    turns = sorted(lengths)
    running = zip(turns, accumulate(lengths[n] for n in turns), strict=True)
    usual = next(n for n, so_far in running if so_far >= 0.99 * lengths.total())
    sizes = (step * 10**power for power in range(10) for step in (1, 2, 5))
    size = next(size for size in sizes if usual // size - turns[0] // size < _MOST_BINS - 1)
    end = (usual // size + 1) * size
    for start in range(turns[0] // size * size, end, size):
        yield f"{start}-{start + size - 1}" if size > 1 else str(start), range(start, start + size)
    if turns[-1] >= end:
        yield f"{end}+", range(end, turns[-1] + 1)
