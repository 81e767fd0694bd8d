"""Shows what `tune` found."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rulelang.cli.output.columns import columns, show_columns
from rulelang.cli.output.console import hanging
from rulelang.cli.reports.plots import gauge
from rulelang.cli.reports.simulation import simulation_json
from rulelang.cli.reports.tuning_verdict import aim_in_words, verdict
from rulelang.diagnostics import counted
from rulelang.interpreter.studies.tuning.aims import Estimate, EvenChances, GameLength
from rulelang.interpreter.studies.tuning.race import Entrant, Tuning
from rulelang.interpreter.studies.tuning.settings import Setting, spread

_MOST_ROWS = 25
_MOST_RANKED = 8
_GAUGE_WIDTHS = range(11, 42, 2)
"""Odd, so that there is a middle."""


def tuning_json(tuning: Tuning) -> dict[str, object]:
    trials = [simulation_json(trial.study, trial.tally) for trial in tuning.trials]
    return {
        "trials": trials,
        "best": trials[0],
        "failed": [
            {"set": tuning.space.options(setting), "error": str(failure)}
            for setting, failure in tuning.failures.items()
        ],
        "verdict": list(verdict(tuning)),
    }


def show_tuning(out: Console, tuning: Tuning) -> None:
    study, axes = tuning.best.study, tuning.space.axes
    settings = counted(len(tuning.trials) + len(tuning.failures), "setting")
    played = f"{counted(tuning.games, 'game')} of {', '.join(study.seats)}, seed {tuning.seed}"
    hanging(out, Text(f"{study.game.title}: {settings}, {played}", "bold"))
    hanging(out, Text(aim_in_words(tuning)))
    if len(axes) == 2:
        _show_map(out, tuning)
    if len(axes) == 1:
        by_index = {trial.setting[0]: trial for trial in tuning.trials}
        _show_rows(out, tuning, [by_index[n] for n in _shown(tuning, 0) if n in by_index])
    else:
        _show_rows(out, tuning, tuning.trials[:_MOST_RANKED])
    out.print(Text("\nVerdict", "bold"))
    for sentence in verdict(tuning):
        hanging(out, Text(sentence), 2)
    out.print()
    hanging(out, Text("To play it so, paste this into a variant:"))
    out.print("\n".join(["", *tuning.space.set_lines(tuning.best.setting)]), soft_wrap=True)


def _shown(tuning: Tuning, axis: int) -> list[int]:
    """The values that were tried, or if they are too many, some from all over and the best's."""
    tried = sorted({s[axis] for s in [*(t.setting for t in tuning.trials), *tuning.failures]})
    if len(tried) <= _MOST_ROWS:
        return tried
    best = tried.index(tuning.best.setting[axis])
    evenly = [tried[n] for n in spread(len(tried), _MOST_ROWS - 7)]
    return sorted({*evenly, *tried[max(best - 3, 0) : best + 4]})


def _heading(tuning: Tuning) -> str:
    seats = tuning.best.study.game.players
    if isinstance(tuning.aim, GameLength):
        return "Turns"
    if isinstance(tuning.aim, EvenChances):
        return f"{seats[0]} wins" if len(seats) == 2 else "Off even"
    return "Won"


def _is_miss(tuning: Tuning) -> bool:
    """With more than two seats, no one share says how even a game is."""
    return isinstance(tuning.aim, EvenChances) and len(tuning.aim.seats) > 2


def _figure(tuning: Tuning, trial: Entrant) -> Estimate | None:
    reading = tuning.aim.read(trial.tally)
    if not reading.figures:
        return None
    return reading.miss if _is_miss(tuning) else reading.figures[0]


def _number(tuning: Tuning, value: float, digits: int = 1) -> str:
    if isinstance(tuning.aim, GameLength):
        return f"{value:,.1f}"
    return f"{100 * value:.{digits}f}{'' if _is_miss(tuning) else '%'}"


def _show_rows(out: Console, tuning: Tuning, trials: Sequence[Entrant]) -> None:
    """A narrow terminal loses the columns that matter least, and then the gauges."""
    table = dict(_cells(tuning, trials))
    seats = [f"{seat} wins" for seat in tuning.best.study.game.players if _is_miss(tuning)]

    def room() -> int:
        return out.width - sum(max(map(cell_len, [h, *cells])) + 2 for h, cells in table.items())

    for spare in (["95% interval"], seats, ["Games"]):
        if room() < _GAUGE_WIDTHS[0]:
            table = {heading: cells for heading, cells in table.items() if heading not in spare}
    width = max((width for width in _GAUGE_WIDTHS if width <= room()), default=0)
    aim, most = _scale(tuning, trials)
    label = "" if _is_miss(tuning) else " " * (width // 2 - 1)
    headings = [*table, *[label + "aim"] * bool(width)]
    grid = columns(*headings, right=range(len(table)))
    for n, trial in enumerate(trials):
        cells = [Text(cells[n], "bold" if trial is tuning.best else "") for cells in table.values()]
        if width and (at := _figure(tuning, trial)):
            cells.append(gauge(out, at.value / most, at.low / most, at.high / most, aim, width))
        grid.add_row(*cells)
    show_columns(out, grid)


def _scale(tuning: Tuning, trials: Sequence[Entrant]) -> tuple[float, float]:
    """Where the aim is on a gauge, and the figure at its end."""
    if _is_miss(tuning):
        return 0, max([0.1, *(at.high for trial in trials if (at := _figure(tuning, trial)))])
    return 0.5, 2 * tuning.aim.turns if isinstance(tuning.aim, GameLength) else 1


def _cells(tuning: Tuning, trials: Sequence[Entrant]) -> Iterator[tuple[str, list[str]]]:
    """Each column, with its heading. An option's begins with a space, so none is the same."""
    yield "", ["*" if trial is tuning.best else "" for trial in trials]
    for n, axis in enumerate(tuning.space.axes):
        yield f" {axis.name}", [tuning.space.text(axis, trial.setting[n]) for trial in trials]
    if _is_miss(tuning):
        shares = [tuning.aim.read(trial.tally).figures for trial in trials]
        for n, seat in enumerate(tuning.best.study.game.players):
            yield f"{seat} wins", [f"{each[n].value:.1%}" if each else "-" for each in shares]
    figures = [_figure(tuning, trial) for trial in trials]
    yield _heading(tuning), [_number(tuning, at.value) if at else "-" for at in figures]
    yield "95% interval", [
        f"{_number(tuning, at.low)} to {_number(tuning, at.high)}" if at else "" for at in figures
    ]  # fmt: skip
    for heading, name in (("Ties", "ties"), ("Unfinished", "unfinished")):
        rates = [getattr(trial.tally, name) / trial.tally.games for trial in trials]
        if max(rates, default=0) >= 0.0005:
            yield heading, [f"{rate:.1%}" for rate in rates]
    yield "Games", [f"{trial.tally.games:,}" for trial in trials]


def _show_map(out: Console, tuning: Tuning) -> None:
    """The option with fewer values goes across, in as many parts as the terminal needs."""
    space, shown = tuning.space, [_shown(tuning, axis) for axis in (0, 1)]
    down, across = (0, 1) if len(shown[0]) >= len(shown[1]) else (1, 0)
    cells = {setting: Text("fails ", "red") for setting in tuning.failures}
    cells |= {trial.setting: _map_cell(tuning, trial) for trial in tuning.trials}

    def cell(row: int, column: int) -> Text:
        setting: Setting = (row, column) if across else (column, row)
        return cells.get(setting, Text())

    left = [space.axes[down].name, *(space.text(space.axes[down], n) for n in shown[down])]
    tops = {n: f"{space.text(space.axes[across], n)} " for n in shown[across]}
    widest = max(*map(cell_len, tops.values()), *(each.cell_len for each in cells.values()))
    fit = max((out.width - max(map(cell_len, left))) // (widest + 2), 1)
    figure = "Points off even" if _is_miss(tuning) else _heading(tuning)
    marks = "; ! is often unfinished" if any("!" in each.plain for each in cells.values()) else ""
    out.print()
    hanging(out, Text(f"{figure}, with {space.axes[across].name} across (* is the best{marks}):"))
    for start in range(0, len(tops), fit):
        part = shown[across][start : start + fit]
        grid = columns(left[0], *(tops[n] for n in part), right=range(len(part) + 1))
        for label, row in zip(left[1:], shown[down], strict=True):
            grid.add_row(Text(label), *(cell(row, column) for column in part))
        show_columns(out, grid)


def _map_cell(tuning: Tuning, trial: Entrant) -> Text:
    at, miss = _figure(tuning, trial), tuning.aim.read(trial.tally).miss.value
    text = _number(tuning, at.value, 0) if at else "-"
    if trial is tuning.best:
        return Text(f"{text}*", "bold green")
    if trial.is_often_unfinished:
        return Text(f"{text}!", "yellow")
    near = tuning.aim.near
    return Text(f"{text} ", "green" if miss <= near else "" if miss <= 4 * near else "dim")
