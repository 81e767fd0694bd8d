"""Shows what `validate` found, and how much it tried."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.diagnostics import as_json, render
from rulelang.diagnostics import Diagnostic, counted
from rulelang.interpreter.studies.shrinking import Counterexample
from rulelang.interpreter.studies.validation import Verdict


def show_verdict(
    out: Console, verdict: Verdict, show_position: Callable[[Console, Counterexample], None]
) -> None:
    """`show_position` draws where a game stands when it has gone wrong."""
    for problem in verdict.diagnostics:
        out.print(render(problem, out.width), soft_wrap=True)
        if problem in verdict.counterexamples:
            show_position(out, verdict.counterexamples[problem])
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
    played = verdict.played
    return {
        "ruleset": verdict.name,
        "ok": verdict.ok,
        "examples": verdict.examples,
        "games": played.games if played else 0,
        "actions": played.steps if played else 0,
    }


def diagnostics_json(verdict: Verdict) -> list[dict[str, object]]:
    ways: dict[Diagnostic, dict[str, object]] = {
        problem: {"players": len(way.last.game.players), "actions": list(map(str, way.actions))}
        for problem, way in verdict.counterexamples.items()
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
    counts, played = verdict.player_counts, verdict.played
    if not counts:
        return ""
    examples = f"Ran {counted(verdict.examples, 'example')}"
    if played is None:
        return f"{examples}, and played no games."
    seats = f"{counts[0]} to " * (len(counts) > 1) + counted(counts[-1], "player")
    games = f"{counted(played.games, 'game')} ({counted(played.steps, 'action')})"
    pairs = f" Looked for leaks in {counted(verdict.pairs, 'pair')} of games." * bool(verdict.pairs)
    return f"{examples}, and played {games} with {seats}.{pairs}"
