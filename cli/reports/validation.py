"""Shows what `validate` found, and how much it tried."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.diagnostics import as_json, render
from rulelang.diagnostics import Diagnostic, counted, listing
from rulelang.interpreter.runtime.position import value_text
from rulelang.interpreter.studies.counterexamples import Counterexample
from rulelang.interpreter.studies.validation import Verdict

if TYPE_CHECKING:
    from rulelang.interpreter.studies.exercise import Exercise


def show_verdict(
    out: Console, verdict: Verdict, show_position: Callable[[Console, Counterexample], None]
) -> None:
    """`show_position` draws where a game stands when it has gone wrong."""
    for problem in verdict.diagnostics:
        out.print(render(problem, out.width), soft_wrap=True)
        if problem in verdict.findings and (way := verdict.findings[problem].way):
            show_position(out, way)
        out.print()
    tallies = [
        counted(count, severity)
        for severity in ("error", "warning")
        if (count := sum(problem.severity == severity for problem in verdict.diagnostics))
    ]
    result = ", ".join(["ok"] * verdict.ok + tallies)
    line = Text.assemble(f"{verdict.name}: ", (result, "bold green" if verdict.ok else "bold red"))
    out.print(line + f". {_tried(verdict)}".rstrip(), soft_wrap=True)


def verdict_json(verdict: Verdict) -> dict[str, object]:
    done = verdict.exercise
    return {
        "ruleset": verdict.name,
        "ok": verdict.ok,
        "examples": verdict.examples,
        "games": done.tally.games if done else 0,
        "actions": done.tally.steps if done else 0,
        "searched": done.searched if done else 0,
        "proved": bool(done and done.is_proved),
    }


def diagnostics_json(verdict: Verdict) -> list[dict[str, object]]:
    ways: dict[Diagnostic, dict[str, object]] = {
        problem: {
            "players": found.setup.players,
            "options": dict(found.setup.varied),
            "actions": list(map(str, found.way.actions if found.way else ())),
        }
        for problem, found in verdict.findings.items()
    }
    for problem, twins in verdict.leaks.items():
        games = [list(map(str, actions)) for actions in twins.games]
        ways[problem] = {
            "players": len(twins.first.game.players),
            "seat": twins.seat,
            "games": games,
        }
    return [as_json(problem) | ways.get(problem, {}) for problem in verdict.diagnostics]


def _tried(verdict: Verdict) -> str:
    counts, done = verdict.player_counts, verdict.exercise
    if not counts:
        return ""
    examples = f"Ran {counted(verdict.examples, 'example')}"
    if done is None:
        return f"{examples}, and played no games."
    games = f"{counted(done.tally.games, 'game')} ({counted(done.tally.steps, 'action')})"
    told = [f"{examples}, and played {games} with {_players(counts)}.", *_searched(done)]
    if done.leaks and done.leaks.pairs:
        told.append(f"Looked for leaks in {counted(done.leaks.pairs, 'pair')} of games.")
    return " ".join(told)


def _searched(done: "Exercise") -> Iterator[str]:
    if done.is_proved:
        listed = f"every position ({sum(done.proofs.values()):,})"
        yield f"Listed {listed}, and proved that no rule fails and no invariant breaks."
        return
    if done.searched:
        values = [f"`{name}` at {listing(tried)}" for name, tried in _options_tried(done).items()]
        options = f", also with {'; '.join(values)}" if values else ""
        yield f"Searched for faults through {counted(done.searched, 'action')}{options}."
    if counts := [setup.players for setup in done.proofs if not setup.varied]:
        options = " and the options as they are set" * any(setup.varied for setup in done.hunts)
        yield f"Every position was listed only with {_players(counts)}{options}."


def _options_tried(done: "Exercise") -> dict[str, list[str]]:
    tried: dict[str, list[str]] = {}
    pairs = dict.fromkeys(pair for setup in done.hunts for pair in setup.varied)
    for name, value in sorted(pairs, key=lambda pair: pair[1] if isinstance(pair[1], int) else 0):
        tried.setdefault(name, []).append(value_text(value))
    return dict(sorted(tried.items()))


def _players(counts: Sequence[int]) -> str:
    first = f"{counts[0]} to " if len(counts) == counts[-1] - counts[0] + 1 > 1 else ""
    others = "".join(f"{count} or " for count in counts[:-1])
    return (first or others) + counted(counts[-1], "player")
