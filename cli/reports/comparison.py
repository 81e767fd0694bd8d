"""Shows what `compare` found."""

from attrs import asdict
from rich.console import Console
from rich.text import Text

from rulelang.cli.output.columns import columns, show_columns
from rulelang.cli.output.console import hanging
from rulelang.cli.reports.plots import show_lengths
from rulelang.cli.reports.simulation import (
    ENDINGS,
    conditions,
    firing,
    interval,
    ordinal,
    results,
    show_places,
    simulation_json,
)
from rulelang.diagnostics import counted, listing
from rulelang.interpreter.studies.comparison import PLACE, FigureChange, Measurement, changes, turns
from rulelang.interpreter.studies.divergence import Divergence
from rulelang.interpreter.studies.statistics import Rate, rate

_TOPICS = {"turns": "the length", "wins": "who wins", "skill": "how far skill counts"}


def show_comparison(
    out: Console, a: Measurement, b: Measurement, divergence: Divergence | None
) -> None:
    names = [side.study.game.ruleset.name for side in (a, b)]
    out.print(Text(f"\nEach played {conditions(a.study)}.", "bold"), soft_wrap=True)
    _show_figures(out, a, b, names)
    for side, name in zip((a, b), names, strict=True):
        show_places(out, side.study, side.tally, f"Places in {name}")
    show_lengths(out, [a.tally.lengths, b.tally.lengths], names)
    grid = columns("Fired per game", *names, right=(1, 2))
    for rule in {**a.study.game.ruleset.rules, **b.study.game.ruleset.rules}:
        cells = (
            firing(s.tally, rule) if rule in s.study.game.ruleset.rules else "-" for s in (a, b)
        )
        grid.add_row(rule, *cells)
    show_columns(out, grid)
    _show_divergence(out, divergence, names)
    out.print(Text("\nVerdict", "bold"))
    for sentence in conclusions(changes(a, b), names[1], a.tally.games):
        hanging(out, Text(sentence), 2)


def comparison_json(
    a: Measurement, b: Measurement, divergence: Divergence | None
) -> dict[str, object]:
    def side_json(side: Measurement) -> dict[str, object]:
        skill, bots = side.skill, side.skill.pairing
        figures = {"games": skill.games, "even": skill.even, **asdict(skill.rate)}
        played = {"stronger": bots.stronger, "weaker": bots.weaker, **figures}
        return simulation_json(side.study, side.tally) | {"skill": played}

    found = changes(a, b)
    renamed = {"losses": "all_lose"}
    return {
        "a": side_json(a),
        "b": side_json(b),
        "changes": [asdict(c) | {"figure": renamed.get(c.figure, c.figure)} for c in found],
        "verdict": conclusions(found, b.study.game.ruleset.name, a.tally.games),
        "parting": divergence
        and {"actions": list(map(str, divergence.actions)), "a": divergence.a, "b": divergence.b},
    }


def conclusions(found: list[FigureChange], name: str, games: int) -> list[str]:
    real = [change for change in found if change.beyond_noise]
    if not real:
        return [f"No difference is beyond noise in {counted(games, 'game')}."]
    quiet = [topic for figure, topic in _TOPICS.items() if all(c.figure != figure for c in real)]
    sentences = [f"In {name}, {_in_words(change)}." for change in real]
    return sentences + [f"Within noise: {listing(quiet)}."] * bool(quiet)


def _in_words(change: FigureChange) -> str:
    more, shares = change.b > change.a, f"{change.b:.1%} against {change.a:.1%}"
    if change.figure == "turns":
        by = f"{abs(change.b / change.a - 1):.0%} " if change.a else ""
        lengths = f"{change.b:,.1f} turns against {change.a:,.1f}"
        return f"games are {by}{'longer' if more else 'shorter'}: {lengths}"
    if change.figure == "skill":
        return f"skill counts for {'more' if more else 'less'}: the stronger bot wins {shares}"
    subjects = {
        "ties": "games are tied",
        "losses": "all lose",
        "unfinished": "games stay unfinished",
    }
    subject = subjects.get(change.figure, f"{change.seat} wins")
    if change.figure.startswith(PLACE):
        subject = f"{change.seat} comes {ordinal(int(change.figure.removeprefix(PLACE)))}"
    return f"{subject} {'more' if more else 'less'} often: {shares}"


def _show_figures(out: Console, a: Measurement, b: Measurement, names: list[str]) -> None:
    def shown(share: Rate) -> str:
        return f"{share.rate:.1%} ({interval(share)})"

    grid = columns("", *names)
    found = [results(side.study, side.tally) for side in (a, b)]
    for label in sorted({**found[0], **found[1]}, key=lambda label: label in ENDINGS.values()):
        grid.add_row(label, *(shown(rate(hits.get(label, 0), a.tally.games)) for hits in found))
    lengths = (turns(side.tally) for side in (a, b))
    grid.add_row("turns", *(f"{n.mean:,.1f} ± {n.margin:.1f}" if n else "-" for n in lengths))
    grid.add_row("stronger bot wins", *(shown(side.skill.rate) for side in (a, b)))
    grid.add_row("an equal bot wins", *(f"{side.skill.even:.1%}" for side in (a, b)))
    show_columns(out, grid)
    bots = a.skill.pairing
    note = (
        f"Ranges are 95% intervals. The stronger bot is {bots.stronger} among {bots.weaker}, "
        f"over {counted(a.skill.games, 'game')} with seats rotated."
    )
    hanging(out, Text(note, "dim"))


def _show_divergence(out: Console, divergence: Divergence | None, names: list[str]) -> None:
    if divergence is None:
        out.print("\nNo game was found in which the two part ways.")
        return
    when = (
        f"after {counted(len(divergence.actions), 'action')}"
        if divergence.actions
        else "at the start"
    )
    out.print(Text(f"\nThe two part ways {when}", "bold"))
    if divergence.actions:
        hanging(out, Text(", ".join(map(str, divergence.actions))), 2)
    for name, said in zip(names, (divergence.a, divergence.b), strict=True):
        hanging(out, Text(f"In {name}, {said}."), 2)
