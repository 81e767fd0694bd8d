"""Is a ruleset sound? Checks it, runs its examples, plays it and hunts for faults."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from attrs import Factory, define, evolve

from rulelang.analysis.traps.dealing import vain_deals
from rulelang.analysis.traps.leftovers import left_over_values
from rulelang.analysis.traps.strangers import inherited_rules
from rulelang.checking.hexes import drawn_otherwise
from rulelang.diagnostics import Diagnostic, RulesetError, counted
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.switches import DEFAULT, INSTRUMENTED
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.counterexamples import key_of
from rulelang.interpreter.studies.directions import Setup, at_the_start
from rulelang.interpreter.studies.examples import run_examples
from rulelang.interpreter.studies.surprises import Surprises
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset
from rulelang.translating.reviewing import review
from rulelang.variants.sources import Shelf

if TYPE_CHECKING:
    from rulelang.interpreter.studies.exercise import Exercise
    from rulelang.interpreter.studies.findings import Discovery
    from rulelang.interpreter.studies.leaks.twins import Twins


@define
class Verdict:
    name: str
    diagnostics: list[Diagnostic] = Factory(list)
    findings: dict[Diagnostic, "Discovery"] = Factory(dict)
    """For each error or stall that was found in play, how to get there."""
    leaks: dict[Diagnostic, "Twins"] = Factory(dict)
    """For each leak, the two games that show it."""
    examples: int = 0
    player_counts: tuple[int, ...] = ()
    exercise: "Exercise | None" = None
    """What was played and searched, if anything."""

    @property
    def ok(self) -> bool:
        return all(problem.severity != "error" for problem in self.diagnostics)


def validate(
    name: str,
    shelf: Shelf | None = None,
    *,
    static: bool = False,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int = 0,
    backend: str = "auto",
    progress: Callable[[int], object] = lambda _: None,
) -> Verdict:
    """Raises `RulesetError` only if the players, options or back end are wrong."""
    verdict = Verdict(name)
    try:
        ruleset = load(name, shelf)
        counts = ruleset.player_counts if players is None else [players]
        switches = DEFAULT if static else INSTRUMENTED
        games = {n: Game(ruleset, n, options, backend, switches=switches) for n in counts}
    except RulesetError as failure:
        if any(problem.is_wrong_call for problem in failure.diagnostics):
            raise
        return Verdict(name, list(failure.diagnostics))
    verdict.player_counts, verdict.examples = tuple(games), len(ruleset.examples)
    verdict.diagnostics += _cannot_end(games)
    sound = verdict.ok
    seen: set[str] = set()
    surprises = Surprises(ruleset)
    for trial in run_examples(ruleset, ruleset.examples):
        seen |= trial.fired
        surprises.follow(trial)
        verdict.diagnostics += [trial.problem] if trial.problem else []
    if starts := _failed_starts(games):
        known = set(map(key_of, starts))
        verdict.diagnostics = [p for p in verdict.diagnostics if key_of(p) not in known] + starts
    else:
        for game in games.values():
            surprises.begin(game)
        if sound and not static:
            _play(verdict, games, options or {}, seed, progress, seen, surprises)
    verdict.diagnostics += [*_centred_maps(ruleset), *left_over_values(ruleset)]
    verdict.diagnostics += [*inherited_rules(ruleset), *vain_deals(ruleset), *surprises.warnings]
    verdict.diagnostics += review(ruleset)
    verdict.diagnostics = list(
        {(p.code, p.span, p.message): p for p in verdict.diagnostics}.values()
    )
    return verdict


def _centred_maps(ruleset: Ruleset) -> Iterator[Diagnostic]:
    message = "This map of hexes is taken as centred, which is not how this row is drawn."
    hint = "To keep the shape as it is drawn, pad the rows with `-` until they are of one length."
    for row in drawn_otherwise(ruleset.stack):
        yield Diagnostic("centred-map", message, row, hint, severity="warning")


def _failed_starts(games: Mapping[int, Game]) -> list[Diagnostic]:
    for game in games.values():
        try:
            game.start()
        except RulesetError as failure:
            return [
                evolve(problem, details=at_the_start(Setup(len(game.players))))
                for problem in failure.diagnostics
            ]
    return []


def _cannot_end(games: Mapping[int, Game]) -> Iterator[Diagnostic]:
    endless = [count for count, game in games.items() if not state_machine(game.unit).can_end]
    if endless:
        game = games[endless[0]]
        which = "" if len(endless) == len(games) else f" of {counted(endless[0], 'player')}"
        removals = game.ruleset.stack.removals
        yield Diagnostic(
            "never-ends",
            f"No game{which} can end, since no rule that can run says `win` or `tie`.",
            removals[-1].span if removals else game.unit.config.beginning,
            "Add a rule that ends the game, such as `on landing if …: win me`.",
        )


def _play(
    verdict: Verdict,
    games: Mapping[int, Game],
    fixed: Mapping[str, object],
    seed: int,
    progress: Callable[[int], object],
    shown: set[str],
    surprises: Surprises,
) -> None:
    # An editor checks at every key, and needs none of these.
    from rulelang.interpreter.studies import exercise, findings, neglect

    verdict.exercise = done = exercise.exercise(games, fixed, seed, progress)
    for state, action in findings.samples(done):
        surprises.look_at(state)
        surprises.play(state, action)
    errors = list(findings.errors(done, fixed, seed))
    known = {key_of(error.problem) for error in errors}
    verdict.diagnostics = [p for p in verdict.diagnostics if key_of(p) not in known]
    if done.leaks:
        verdict.leaks = {leak.problem: leak.twins for leak in done.leaks.leaks}
        verdict.diagnostics += verdict.leaks
    if not errors:
        verdict.diagnostics += neglect.neglected(next(iter(games.values())), shown, done)
    verdict.findings = {each.problem: each for each in errors or findings.stall(done)}
    verdict.diagnostics += verdict.findings
