"""What play never got to: rules, moves, and the end of the game."""

from collections.abc import Iterator

from rulelang.analysis.outline import is_ever_offered
from rulelang.analysis.traps.cutting_off import cut_off_by
from rulelang.diagnostics import Diagnostic, counted, listing
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.examples import run_examples
from rulelang.interpreter.studies.exercise import Exercise
from rulelang.interpreter.studies.playtest import MAX_TURNS
from rulelang.model.ruleset import Rule, Ruleset


def neglected(game: Game, shown: set[str], done: Exercise) -> list[Diagnostic]:
    """`shown` are the rules and moves that fired in an example."""
    return [*_unused(game.ruleset, shown, done), *_unfinished(game, done), *_costliness(done)]


def _unused(ruleset: Ruleset, shown: set[str], done: Exercise) -> Iterator[Diagnostic]:
    """An example counts too, an ancestor's included, since some rules decide only rare games."""
    tally, searched = done.tally, set[str]().union(*(hunt.fired for hunt in done.all_hunts))
    seen = {*shown, *searched, *tally.fired, *tally.legal}
    if not seen >= {*ruleset.rules, *ruleset.moves}:
        seen = seen.union(*(t.fired for t in run_examples(ruleset, ruleset.inherited_examples)))
    games = counted(tally.games, "game")
    where = "in any position" if done.is_proved else f"in {games}, nor in a search for it"
    for name, move in ruleset.moves.items():
        if name not in seen:
            offered = is_ever_offered(ruleset, move)
            hint = "Check the rules that block it." if offered else f"No rule says `play {name}`."
            message = f"The move `{name}` was never legal {where}."
            yield Diagnostic("never-legal", message, move.span, hint, severity="warning")
    for name, rule in ruleset.rules.items():
        if name not in seen:
            message, hint = f"The rule `{name}` never fired {where}.", _why_never(ruleset, rule)
            yield Diagnostic("never-fired", message, rule.span, hint, severity="warning")
        elif name not in tally.fired:
            how = ("search", "the search") if name in searched else ("examples", "an example")
            message = f"The rule `{name}` fired in {how[1]}, but in none of {games}."
            yield Diagnostic(f"only-in-{how[0]}", message, rule.span, severity="note")


def _why_never(ruleset: Ruleset, rule: Rule) -> str:
    hint = "Check its condition. If it is only rare, add an `example` that shows it."
    if earlier := cut_off_by(ruleset, rule):
        names = listing([f"`{other}`" for other in earlier[:5]], "or")
        hint += (
            f" Or {names} may end the turn or the game before it runs: then write "
            f"`rule {rule.name} before {earlier[0]}`."
        )
    return hint


def _unfinished(game: Game, done: Exercise) -> Iterator[Diagnostic]:
    tally, beginning = done.tally, game.unit.config.beginning
    games, long = counted(tally.games, "game"), tally.unfinished - tally.stalled
    guidance = "A `hint` shows the bots what to aim for."
    if tally.finished:
        if long:
            message = f"{long:,} of {games} had not ended after {MAX_TURNS:,} turns."
            hint = "Some of the players moved at random."
            yield Diagnostic("unfinished", message, None, hint, severity="note")
    elif any(hunt.has_ended for s, hunts in done.hunts.items() if not s.varied for hunt in hunts):
        message = f"The search got to an end, but no game did, in {counted(tally.steps, 'action')}."
        hint = "" if done.is_costly else guidance
        yield Diagnostic("only-in-search", message, beginning, hint, severity="note")
    else:
        message = f"No game was seen to end, in {counted(tally.steps, 'action')}."
        hint = "Check the rule that wins." if game.ruleset.hint or done.is_proved else guidance
        yield Diagnostic("no-end-seen", message, beginning, hint, severity="warning")


def _costliness(done: Exercise) -> Iterator[Diagnostic]:
    if done.is_costly and not done.is_proved:
        actions = counted(done.tally.steps + done.searched, "action")
        message = f"These rules take so much work that there was time for only {actions} in all."
        hint = "So little play shows little. Long loops within each other are the usual cause."
        yield Diagnostic("little-played", message, None, hint, severity="note")
