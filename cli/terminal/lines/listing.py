"""Lists the legal actions in few lines. An action's number is its place among them all."""

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from rulelang.cli.table.scene import LegalAction
from rulelang.cli.terminal.styling import flowed

_IN_FULL = 40
_MOST_SHOWN = 160
_NUMBER = "bold cyan"


def listed(actions: Sequence[LegalAction], width: int, *, everything: bool = False) -> list[Text]:
    numbered = list(enumerate(actions, 1))
    if everything or len(actions) <= _IN_FULL:
        return _in_columns(numbered, width)
    # Of the actions that differ only in their choices, the first is the cheapest.
    first: dict[object, tuple[int, LegalAction]] = {}
    for number, action in numbered:
        way = (action.move, action.origin, action.tile) if action.tile else action
        first.setdefault(way, (number, action))
    shown = list(first.values())[:_MOST_SHOWN]
    lines = _in_groups(shown, width)
    if more := len(actions) - len(shown):
        lines.append(Text(f"  … and {more:,} more, which `all` lists.", "dim"))
    return lines


def _in_columns(numbered: Sequence[tuple[int, LegalAction]], width: int) -> list[Text]:
    digits = len(str(len(numbered)))
    entries = [Text.assemble((f"{n:>{digits + 2}}", _NUMBER), f" {a.text}") for n, a in numbered]
    widest = max(entry.cell_len for entry in entries)
    for entry in entries:
        entry.pad_right(widest - entry.cell_len)
    lines = flowed(entries, width, " ")
    for line in lines:
        line.rstrip()
    return lines


def _in_groups(numbered: Sequence[tuple[int, LegalAction]], width: int) -> list[Text]:
    """What a group has in common is written once, with `…` where its members differ."""
    groups: dict[str, list[Text]] = defaultdict(list)
    for number, action in numbered:
        choices = [f"{name}={value}" for name, value in action.choices]
        if action.tile:
            way = f"{action.origin}-…" if action.origin else "…"
            shared, own = " ".join([action.move, way, *choices]), action.tile
        else:
            shared, own = f"{action.move} …", action.text.removeprefix(action.move).strip()
        groups[shared].append(Text.assemble((str(number), _NUMBER), f":{own or action.text}"))
    lines = []
    for shared in sorted(groups, key=lambda text: (len(text), text)):
        first, *later = flowed([Text(shared), *groups[shared]], width - 4)
        lines += [Text("  ") + first, *(Text("    ") + line for line in later)]
    return lines
