"""Turns what was caught in play into what an author can act on."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from attrs import evolve, frozen

from rulelang.diagnostics import Diagnostic, RulesetError, counted
from rulelang.interpreter.compiler.loops.hunting.replaying import LONGEST
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.studies.counterexamples import Counterexample, FaultKey, key_of, reproduce
from rulelang.interpreter.studies.directions import Setup, at_the_start, directions
from rulelang.interpreter.studies.exercise import Exercise, game_for
from rulelang.interpreter.studies.hunting.budgets import budget_for
from rulelang.interpreter.studies.hunting.ground import Catch, Exhausted, Ground
from rulelang.interpreter.studies.hunting.search import hunt
from rulelang.interpreter.studies.hunting.shortening import completed, shortened

_MOST_FAULTS = 5


@frozen
class Discovery:
    problem: Diagnostic
    """Its details tell the way there."""
    setup: Setup
    way: Counterexample | None = None
    """There is none if the game cannot even be set up."""


def errors(done: Exercise, fixed: Mapping[str, object], seed: int) -> Iterator[Discovery]:
    caught: dict[FaultKey, tuple[Game, Catch]] = {}
    for played in done.playtests:
        for key, catch in played.catches.items():
            if key not in caught or len(catch.way) < len(caught[key][1].way):
                caught[key] = played.game, catch
    setup, hunted = done.failed or (None, None)
    if setup and isinstance(hunted, Diagnostic):
        setup = _with_fewest_to_fail(done.playtests[0].game, hunted, setup, fixed)
        yield Discovery(evolve(hunted, details=at_the_start(setup)), setup)
    elif setup and isinstance(hunted, Game):
        caught = {key: (hunted, catch) for key, catch in done.hunts[setup][-1].catches.items()}
    chosen, told = list(caught.values())[:_MOST_FAULTS], set()
    for game, catch in chosen:
        work, needed = budget_for(game).shortening // len(chosen), setup or Setup(len(game.players))
        game, catch, needed = _with_fewest_options(game, catch, needed, fixed, work)
        if len(catch.way) < LONGEST // 2:
            catch = shortened(game, completed(game, catch, work // 4), seed, work)
        if key_of(catch.problem) not in told:
            told.add(key_of(catch.problem))
            game = done.stepping(game)
            yield _told(reproduce(game, catch.way, catch.problem) or _retraced(game, catch), needed)


def stall(done: Exercise) -> Iterator[Discovery]:
    for played in done.playtests:
        if played.stall is not None:
            games = counted(done.tally.games, "game")
            message = f"In {done.tally.stalled:,} of {games}, nobody could ever act again."
            note = Diagnostic("stalled", message, severity="note")
            way = _retraced(done.stepping(played.game), Catch(note, played.stall))
            yield _told(way, Setup(len(played.game.players)))
            return


def samples(done: Exercise) -> Iterator[tuple[State, int]]:
    """A few positions for each move, rule and pause, with the number of the action played."""
    for played in done.playtests:
        game = done.stepping(played.game)
        yield from ((State(game, sample.cells), sample.action) for sample in played.samples)


def _told(way: Counterexample, setup: Setup) -> Discovery:
    return Discovery(evolve(way.problem, details=directions(way, setup)), setup, way)


def _retraced(game: Game, catch: Catch) -> Counterexample:
    """For what no position on the way shows: a stall, or a fault far on in a look ahead."""
    state, actions = game.start(), []
    with suppress(RulesetError):
        for number in catch.way:
            actions.append(state.numbered(number))
            state = state.apply(actions[-1])
    return Counterexample(catch.problem, tuple(actions), state)


def _with_fewest_options(
    game: Game, catch: Catch, setup: Setup, fixed: Mapping[str, object], work: int
) -> tuple[Game, Catch, Setup]:
    """An option is left out if the same way, or a short hunt, meets the fault without it."""
    key, options = key_of(catch.problem), setup.varied
    for option, _ in options:
        fewer = setup.without(option)
        with suppress(RulesetError, Exhausted):
            plainer = game_for(game, fixed, fewer)
            found = Ground(plainer, work).replay(catch.way[:LONGEST])
            # With no option at all, it has been hunted already.
            if fewer.varied and not (found and key_of(found.problem) == key):
                found = hunt(plainer, 0, work // len(options), lambda: False).catches.get(key)
            if found and key_of(found.problem) == key:
                game, catch, setup = plainer, found, fewer
    return game, catch, setup


def _with_fewest_to_fail(
    usual: Game, problem: Diagnostic, setup: Setup, fixed: Mapping[str, object]
) -> Setup:
    for option, _ in setup.varied:
        fewer = setup.without(option)
        try:
            game_for(usual, fixed, fewer).start()
        except RulesetError as failure:
            setup = fewer if key_of(failure.diagnostics[0]) == key_of(problem) else setup
    return setup
