"""Shows how often the rules came up in a study."""

from rich.console import Console
from rich.text import Text

from rulelang.analysis.outline import bookkeeping, can_block, only_refuses
from rulelang.cli.output.console import hanging
from rulelang.diagnostics import counted
from rulelang.interpreter.bots.selfplay import Batch, Tally

REFUSES = " (refuses)"


def use_rows(study: Batch, tally: Tally, name: str) -> dict[str, str]:
    """The labels and figures of a rule or a move. It has none if the ruleset lacks it."""
    ruleset, seen = study.game.ruleset, tally.seen
    rule, rows = ruleset.rules.get(name), {}
    if rule and bookkeeping(ruleset, name) is not None:
        return {name: "unseen"}
    if name in ruleset.moves or (rule and not only_refuses(rule)):
        rows[name] = often(seen.happened[name] / tally.games)
    if rule and can_block(rule):
        # A sample cannot show that something never happens.
        each = seen.held_back[name] / max(seen.weighed, 1)
        shown = often(each) if each or seen.weighed == tally.games else "0.00"
        rows[name + REFUSES] = shown if seen.weighed else "not counted"
    return rows


def often(each: float) -> str:
    return "never" if not each else "<0.01" if each < 0.005 else f"{each:,.2f}"


def show_use_note(out: Console, weighed: int) -> None:
    note = "A rule counts when players can see it happen."
    if weighed:
        note += (
            " A refusal counts when it stops the move that a greedy player would have chosen, or "
            f"leaves none. Refusals are from {counted(weighed, 'game')}."
        )
    hanging(out, Text(note, "dim"))


def use_json(study: Batch, tally: Tally) -> dict[str, object]:
    rules, seen = study.game.ruleset.rules, tally.seen
    refusing = {name: seen.held_back[name] for name, rule in rules.items() if can_block(rule)}
    return {
        "fired": {name: seen.happened[name] for name in rules},
        "refusals": {"games": seen.weighed, "rules": refusing} if seen.weighed else None,
    }
