"""Writes twins side by side, for the author to follow."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from attrs import frozen

from rulelang.diagnostics import counted
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.studies.leaks.twins import Twins
from rulelang.model.events import EventKind

_COLUMN = 26
_MOST_ROWS = 24
_ENDS = 4
"""Longer games are cut to the rows that differ, and so many at each end."""
_HEADINGS = ("", "First game", "Second game")


@frozen
class _Row:
    """One step, or several in a row that have one label."""

    label: str
    steps: tuple[tuple[str, str], ...]

    @property
    def differs(self) -> bool:
        return any(first != second for first, second in self.steps)

    def cell(self, side: int) -> list[str]:
        texts = (s[side] if s[0] == s[1] else f"[{s[side]}]" for s in self.steps)
        # A no-break space keeps each action on one line.
        way = ", ".join(text.replace(" ", "\u00a0") for text in texts)
        lines = textwrap.wrap(way, _COLUMN, break_long_words=False, break_on_hyphens=False)
        return [line.replace("\u00a0", " ") for line in lines]


def proof(twins: Twins, seen: tuple[str, str]) -> str:
    """`seen` says what the seat then gets in each game."""
    game, seat = twins.first.game, twins.seat or "an onlooker"
    seats = f" of {counted(len(game.players), 'player')}" * (len(game.ruleset.player_counts) > 1)
    opening = f"These two games{seats} look the same to {seat}. What differs is in [brackets]."
    endings = f"In the first game, {seen[0]}", f"In the second game, {seen[1]}"
    return "\n".join([opening, "", *_table(list(_rows(twins))), "", *endings])


def _rows(twins: Twins) -> Iterator[_Row]:
    start = twins.first.game.start()
    steps = []
    for one, other in zip(*(_told(start, actions) for actions in twins.games), strict=True):
        if one[0] == other[0]:
            steps.append((one[0], (one[1], other[1])))
        else:
            steps.append(("", (": ".join(one), ": ".join(other))))
    for label, some in groupby(steps, key=lambda step: step[0]):
        yield _Row(label, tuple(texts for _, texts in some))


def _told(state: State, actions: Sequence[Action]) -> Iterator[tuple[str, str]]:
    """A label and a text for each action. That of a deal does not say where the piece goes."""
    for action in actions:
        following, report = state.step(action)
        dealt = next((event for event in report.events if event.kind is EventKind.DEALT), None)
        if not state.is_chance:
            yield f"{state.player} plays", str(action)
        elif dealt:
            yield f"dealt to {dealt.tile}", str(action).partition("=")[2]
        else:
            die = state.game.ruleset.dice.get(action.move)
            yield f"{state.player} {'rolls' if die and not die.is_deck else 'draws'}", str(action)
        state = following


def _table(rows: Sequence[_Row]) -> Iterator[str]:
    def is_shown(n: int) -> bool:
        return len(rows) <= _MOST_ROWS or rows[n].differs or not _ENDS <= n < len(rows) - _ENDS

    lines: list[tuple[str, ...] | str] = [_HEADINGS]
    for shown, numbers in groupby(range(len(rows)), key=is_shown):
        some = [rows[n] for n in numbers]
        if not shown and some[1:]:
            lines.append(f"({sum(len(row.steps) for row in some):,} steps, the same in both)")
            continue
        for row in some:
            lines += zip_longest([row.label], row.cell(0), row.cell(1), fillvalue="")
    cells = [line for line in lines if isinstance(line, tuple)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in lines:
        yield line if isinstance(line, str) else "   ".join(map(str.ljust, line, widths)).rstrip()
