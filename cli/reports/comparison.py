"""Shows what `compare` found."""

from collections.abc import Iterable

from attrs import asdict, frozen
from rich.console import Console
from rich.text import Text

from rulelang.cli.output.columns import columns, show_columns
from rulelang.cli.output.console import hanging
from rulelang.cli.reports.plots import show_lengths
from rulelang.cli.reports.rule_use import show_use_note, use_rows
from rulelang.cli.reports.simulation import (
    ENDINGS,
    conditions,
    interval,
    results,
    show_places,
    simulation_json,
)
from rulelang.cli.reports.verdict import hardly_used, verdict
from rulelang.describing.bearing import Bearing
from rulelang.diagnostics import counted, listing
from rulelang.interpreter.bots.selfplay import Tally
from rulelang.interpreter.studies.casting import Casting
from rulelang.interpreter.studies.comparison import (
    RULE,
    Measurement,
    changes,
    lead_changes,
    turns,
    use,
)
from rulelang.interpreter.studies.divergence import Divergence
from rulelang.interpreter.studies.statistics import Mean, Rate, rate


@frozen
class Compared:
    a: Measurement
    b: Measurement
    casting: Casting
    differing: Bearing
    divergence: Divergence | None


def show_comparison(out: Console, found: Compared) -> None:
    a, b = found.a, found.b
    names = [side.study.game.ruleset.name for side in (a, b)]
    out.print(Text(f"\nEach played {conditions(a.study)}.", "bold"), soft_wrap=True)
    _show_casting(out, found.casting)
    _show_figures(out, a, b, names)
    for side, name in zip((a, b), names, strict=True):
        show_places(out, side.study, side.tally, f"Places in {name}")
    show_lengths(out, [a.tally.lengths, b.tally.lengths], names)
    _show_rules(out, found, "Rules that differ, times a game", found.differing.rules)
    rules = {**a.study.game.ruleset.rules, **b.study.game.ruleset.rules}
    others = [rule for rule in rules if rule not in found.differing.rules]
    title = "Other rules" if found.differing.rules else "Rules, times a game"
    _show_rules(out, found, title, others)
    show_use_note(out, max(side.tally.seen.weighed for side in (a, b)))
    _show_divergence(out, found.divergence, names)
    out.print(Text("\nVerdict", "bold"))
    for sentence in verdict(a, b, found.differing):
        hanging(out, Text(sentence), 2)


def comparison_json(found: Compared) -> dict[str, object]:
    def side_json(side: Measurement) -> dict[str, object]:
        skill, bots = side.skill, side.skill.pairing
        figures = {"games": skill.games, "even": skill.even, **asdict(skill.rate)}
        played = {"stronger": bots.stronger, "weaker": bots.weaker, **figures}
        return simulation_json(side.study, side.tally) | {"skill": played, **_lead_json(side.tally)}

    def use_in(side: Measurement, name: str) -> float | None:
        ruleset = side.study.game.ruleset
        return use(name, side.tally) if name in {*ruleset.rules, *ruleset.moves} else None

    a, b, divergence = found.a, found.b, found.divergence
    rare = hardly_used(a, b, found.differing)
    return {
        "a": side_json(a),
        "b": side_json(b),
        "changes": [
            {"figure": "all_lose" if c.figure == "losses" else c.figure, "seat": c.subject}
            | {"a": c.a, "b": c.b, "size": c.size, "beyond_noise": c.beyond_noise}
            for c in changes(a, b)
            if c.figure != RULE
        ],
        "rules": [
            {"name": name, "through": through, "a": use_in(a, name), "b": use_in(b, name)}
            | {"hardly_used": name in rare}
            for name, through in found.differing.rules.items()
        ],
        "verdict": verdict(a, b, found.differing),
        "parting": divergence
        and {"actions": list(map(str, divergence.actions)), "a": divergence.a, "b": divergence.b},
    }


def _lead_json(tally: Tally) -> dict[str, object]:
    each, back = lead_changes(tally), _comebacks(tally)
    return {
        "lead_changes": each
        and {"mean": each.mean, "low": each.mean - each.margin, "high": each.mean + each.margin},
        "comebacks": back and {"games": tally.seen.comebacks, **asdict(back)},
    }


def _comebacks(tally: Tally) -> Rate | None:
    return rate(tally.seen.comebacks, tally.seen.chances) if tally.seen.chances else None


def _show_casting(out: Console, casting: Casting) -> None:
    notes = []
    if trial := casting.trial:
        bot = trial.pairing.stronger
        notes.append(
            f"In a trial, {bot} won {trial.rate.rate:.0%} of its games where greedy won "
            f"{trial.even:.0%}, so {bot if bot in casting.studies[0].seats else 'greedy'} plays."
        )
    if casting.is_cut:
        notes.append("These games are costly, so there are fewer than usual.")
    if notes:
        hanging(out, Text(" ".join(notes), "dim"))


def _show_figures(out: Console, a: Measurement, b: Measurement, names: list[str]) -> None:
    def shown(share: Rate | None) -> str:
        return f"{share.rate:.1%} ({interval(share)})" if share else "-"

    def about(each: Mean | None, digits: int) -> str:
        return f"{each.mean:,.{digits}f} ± {each.margin:.{digits}f}" if each else "-"

    grid = columns("", *names)
    found = [results(side.study, side.tally) for side in (a, b)]
    for label in sorted({**found[0], **found[1]}, key=lambda label: label in ENDINGS.values()):
        grid.add_row(label, *(shown(rate(hits.get(label, 0), a.tally.games)) for hits in found))
    grid.add_row("turns", *(about(turns(side.tally), 1) for side in (a, b)))
    if has_leads := any(lead_changes(side.tally) for side in (a, b)):
        grid.add_row("changes of lead", *(about(lead_changes(side.tally), 2) for side in (a, b)))
        grid.add_row("comebacks", *(shown(_comebacks(side.tally)) for side in (a, b)))
    grid.add_row("stronger bot wins", *(shown(side.skill.rate) for side in (a, b)))
    grid.add_row("an equal bot wins", *(f"{side.skill.even:.1%}" for side in (a, b)))
    show_columns(out, grid)
    bots = a.skill.pairing
    notes = [
        f"Ranges are 95% intervals. The stronger bot is {bots.stronger} among {bots.weaker}, "
        f"over {counted(a.skill.games, 'game')} with seats rotated."
    ]
    if has_leads:
        notes.append(
            "The leader after a round is whoever has the best hint. A comeback is a win by a "
            "player who was behind half way."
        )
    reasons = [_why_no_lead(side) for side in (a, b)]
    for why in filter(None, dict.fromkeys(reasons)):
        where = "" if len(set(reasons)) == 1 else f" in {names[reasons.index(why)]}"
        notes.append(f"There is no measure of who leads{where}, since {why}.")
    hanging(out, Text(" ".join(notes), "dim"))


def _why_no_lead(side: Measurement) -> str:
    if len(side.study.seats) == 1:
        return "there is one player"
    if not side.study.game.ruleset.hint:
        return "the game has no `hint`"
    if not side.tally.finished:
        return "no game finished"
    return "" if side.tally.seen.led else "the `hint` put nobody ahead after any round"


def _show_rules(out: Console, found: Compared, title: str, rules: Iterable[str]) -> None:
    sides = found.a, found.b
    grid = columns(title, *(side.study.game.ruleset.name for side in sides), right=(1, 2))
    for rule in rules:
        first, second = (use_rows(side.study, side.tally, rule) for side in sides)
        causes = found.differing.rules.get(rule)
        through = f", through {listing(causes)}" if causes else ""
        for label in sorted({*first, *second}):
            grid.add_row(label + through, first.get(label, "-"), second.get(label, "-"))
    if grid.rows:
        show_columns(out, grid)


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
