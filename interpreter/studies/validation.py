"""Is a ruleset sound? Checks it, runs its examples, and plays it."""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from attrs import Factory, define, evolve

from rulelang.analysis.outline import is_ever_offered
from rulelang.analysis.traps.cutting_off import cut_off_by
from rulelang.analysis.traps.dealing import vain_deals
from rulelang.analysis.traps.leftovers import left_over_values
from rulelang.analysis.traps.strangers import inherited_rules
from rulelang.checking.hexes import drawn_otherwise
from rulelang.diagnostics import Diagnostic, RulesetError, counted, listing
from rulelang.interpreter.bots.selfplay import Tally
from rulelang.interpreter.compiler.driver import compile_unit
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.examples import run_examples
from rulelang.interpreter.studies.playtest import MAX_TURNS, playtest
from rulelang.interpreter.studies.shrinking import Counterexample
from rulelang.interpreter.studies.surprises import Surprises
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset
from rulelang.variants.sources import Shelf

if TYPE_CHECKING:
    from rulelang.interpreter.studies.leaks.twins import Twins

_PLAYTEST_SHARE = 50
"""Of the progress, in 100, where a search for leaks follows."""


@define
class Verdict:
    name: str
    diagnostics: list[Diagnostic] = Factory(list)
    counterexamples: dict[Diagnostic, Counterexample] = Factory(dict)
    """For each error or stall that was found in play, how to get there."""
    leaks: dict[Diagnostic, "Twins"] = Factory(dict)
    """For each leak, the two games that show it."""
    examples: int = 0
    player_counts: tuple[int, ...] = ()
    played: Tally | None = None
    pairs: int = 0
    """How many pairs of games were played in search of leaks."""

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
        games = {count: Game(ruleset, count, options, backend) for count in counts}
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
        known = {(problem.code, problem.span) for problem in starts}
        verdict.diagnostics = [
            p for p in verdict.diagnostics if (p.code, p.span) not in known
        ] + starts
    else:
        for game in games.values():
            surprises.begin(game)
        if sound and not static:
            _play(verdict, games, seed, seen, surprises, progress)
    verdict.diagnostics += [*_centred_maps(ruleset), *left_over_values(ruleset)]
    verdict.diagnostics += [*inherited_rules(ruleset), *vain_deals(ruleset), *surprises.warnings]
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
            return [evolve(problem, details=_at_the_start(game)) for problem in failure.diagnostics]
    return []


def _at_the_start(game: Game) -> str:
    return f"This happens before the first action, with {counted(len(game.players), 'player')}."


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
    seed: int,
    seen: set[str],
    surprises: Surprises,
    progress: Callable[[int], object],
) -> None:
    game = next(iter(games.values()))
    share = _PLAYTEST_SHARE if game.ruleset.secrets else 100
    result = playtest(games, seed, lambda done: progress(done * share // 100))
    verdict.played = result.tally
    for state, action in result.samples:
        surprises.look_at(state)
        surprises.play(state, action)
    for trace in result.counterexamples:
        problem = evolve(trace.problem, details=_directions(trace))
        verdict.diagnostics = [p for p in verdict.diagnostics if (p.code, p.span) != trace.fault]
        verdict.diagnostics.append(problem)
        verdict.counterexamples[problem] = trace
    if not result.counterexamples:
        if game.ruleset.secrets:
            _look_for_leaks(verdict, games, seed, progress)
        verdict.diagnostics += _unused(game.ruleset, seen, result.tally)
        verdict.diagnostics += _unfinished(game, result.tally)
    if result.stall and not result.counterexamples:
        games_played = counted(result.tally.games, "game")
        message = f"In {result.tally.stalled:,} of {games_played}, nobody could ever act again."
        note = Diagnostic("stalled", message, severity="note")
        trace = Counterexample(note, tuple(result.stall.actions), result.stall.state)
        verdict.diagnostics.append(evolve(note, details=_directions(trace)))
        verdict.counterexamples[verdict.diagnostics[-1]] = trace


def _look_for_leaks(
    verdict: Verdict, games: Mapping[int, Game], seed: int, progress: Callable[[int], object]
) -> None:
    from rulelang.interpreter.studies.leaks.search import find_leaks  # Most games have no secrets.

    rest = 100 - _PLAYTEST_SHARE
    found = find_leaks(games, seed, lambda done: progress(_PLAYTEST_SHARE + done * rest // 100))
    verdict.leaks, verdict.pairs = {leak.problem: leak.twins for leak in found.leaks}, found.pairs
    verdict.diagnostics += verdict.leaks


def _directions(trace: Counterexample) -> str:
    """The way there, as an example to paste."""
    game = trace.last.game
    if not trace.actions:
        return _at_the_start(game)
    lines = ['example "Found by validate":']
    if len(game.ruleset.player_counts) > 1:
        lines.append(f"    players {len(game.players)}")
    usual = compile_unit(game.ruleset, len(game.players), {}) if game.options else game.unit
    for name in game.options:
        if (value := game.unit.option(name)) != usual.option(name):
            of = game.ruleset.options[name].default.type
            text = game.unit.config.text(of, value)
            lines.append(f"    set {name} = {'@' * (of.name == 'tile')}{text}")
    # A no-break space keeps each action on one line.
    quoted = ", ".join(f'"{action}"'.replace(" ", "\u00a0") for action in trace.actions)
    for row in textwrap.wrap(quoted, 80, break_long_words=False, break_on_hyphens=False):
        lines.append(f"    play {row.rstrip(',')}".replace("\u00a0", " "))
    found = f"It takes {counted(len(trace.actions), 'action')}. To keep them as a test, paste this:"
    return "\n".join([found, "", *lines])


def _unused(ruleset: Ruleset, shown: set[str], tally: Tally) -> Iterator[Diagnostic]:
    """An example counts too, an ancestor's included, since some rules decide only rare games."""
    seen = {*shown, *tally.fired, *tally.legal}
    if not seen >= {*ruleset.rules, *ruleset.moves}:
        seen = seen.union(*(t.fired for t in run_examples(ruleset, ruleset.inherited_examples)))
    games = counted(tally.games, "game")
    for name, move in ruleset.moves.items():
        if name not in seen:
            offered = is_ever_offered(ruleset, move)
            hint = "Check the rules that block it." if offered else f"No rule says `play {name}`."
            message = f"The move `{name}` was never legal in {games}."
            yield Diagnostic("never-legal", message, move.span, hint, severity="warning")
    for name, rule in ruleset.rules.items():
        if name not in seen:
            hint = "Check its condition. If it is only rare, add an `example` that shows it."
            if earlier := cut_off_by(ruleset, rule):
                names = listing([f"`{other}`" for other in earlier[:5]], "or")
                hint += (
                    f" Or {names} may end the turn or the game before it runs: then write "
                    f"`rule {name} before {earlier[0]}`."
                )
            message = f"The rule `{name}` never fired in {games}."
            yield Diagnostic("never-fired", message, rule.span, hint, severity="warning")
        elif name not in tally.fired:
            message = f"The rule `{name}` fired in an example, but in none of {games}."
            yield Diagnostic("only-in-examples", message, rule.span, severity="note")


def _unfinished(game: Game, tally: Tally) -> Iterator[Diagnostic]:
    games, long = counted(tally.games, "game"), tally.unfinished - tally.stalled
    if not tally.finished:
        hint = (
            "Check the rule that wins."
            if game.ruleset.hint
            else "A `hint` shows the bots what to aim for."
        )
        message = f"No game was seen to end, in {counted(tally.steps, 'action')}."
        yield Diagnostic(
            "no-end-seen", message, game.unit.config.beginning, hint, severity="warning"
        )
    if long and tally.finished:
        message = f"{long:,} of {games} had not ended after {MAX_TURNS:,} turns."
        yield Diagnostic(
            "unfinished", message, None, "Some of the players moved at random.", severity="note"
        )
