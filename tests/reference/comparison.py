"""Holds the engine against the reference. Every difference that is let pass is named here.

- A stall may show any of the positions that repeat.
- An endless `carry` may name any clause of its circle, and a failing setup any first value.
- Steps are not counted alike, so only the fact that the budget runs out is compared.
- Where several rules refuse several ways to make one action, any of them may be named.
- Where two equal states both fail at the same action, their errors may differ.
- An error on a way that `require` tries ends the comparison, since the engine may leave ways out.
"""

from collections import Counter
from functools import cache, partial
from itertools import islice, pairwise
from random import Random

from reference.comparing import Disagreement, attempt, expect
from reference.drawing import follow_sets
from reference.naive.changes import UNKNOWN
from reference.naive.referee import Referee
from reference.sides import compare_logs, follow_sides
from reference.stories import Failure, View, is_dull, place, tell

from rulelang import limits
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.runtime import components, events
from rulelang.interpreter.runtime.game import Game, State
from rulelang.model.events import EventKind

QUICK_BUDGET = 20_000
"""The reference needs many seconds for the real budget, so it tries this one first."""
_STORIES = 3
"""A game that ends early is played again, since making it costs more than playing it."""
_NARRATED = 3
"""One seed in so many is also played with events."""
_SEARCHED = 30
_EXPLAINED = 8
_TOLD = 200
"""A step with far more events is not reported in full."""


def compare(
    ruleset, players, switches, seed, length=20, budget=QUICK_BUDGET, examples=(), referee=Referee
):
    """Counts what was compared. Raises `Disagreement`. An example gives the first position."""
    given = examples[0].given if examples else ()
    start, random = partial(referee, ruleset, players, given=given, budget=budget), Random(seed)
    python = cache(partial(Game, ruleset, players, None, "python", examples, switches))
    native, tally = cache(lambda: python().on("native")), Counter()
    try:
        for _ in range(_STORIES):
            story = tell(start, random, length - tally["actions"])
            states = follow(story, python, tally, closely=True)
            narrated = seed % _NARRATED == 0 or any(moment.said for moment in story)
            _follow_backwards(story, states, tally, narrated=narrated)
            if has_native():
                follow(story, native, Counter(), closely=False)
            if story[0].sides and not examples:
                compare_logs(follow_sides(story, python(), tally), Random(seed), tally)
                if has_native():
                    follow_sides(story, native(), Counter())
            is_costly = story[-1].fails_ahead or any(told.work > budget // 4 for told in story)
            if any(_twin(state).cells != state.cells for state in states):
                _follow_twin(story, states[0], tally)
                if not is_costly:
                    _hunt_transpositions(start, story, states, random, tally)
            if is_costly or len(story) == 1 or tally["actions"] >= length or is_dull(story):
                break
    except Disagreement as found:
        if found.expected != Failure(()) or budget == limits.STEPS:
            raise
        return compare(ruleset, players, switches, seed, length, limits.STEPS, examples, referee)
    return tally


def follow(story, make, tally, *, closely):
    """Plays the story on a game, and gives the states."""
    states = []
    for count, moment in enumerate(story, 1):
        actions = [told.action for told in story[1:count]]
        if moment.fails_ahead and not moment.views.problems:
            tally["searches too long to compare"] += 1
            break
        state = attempt(_next, states[-1], moment.action) if states else attempt(_start, make)
        if moment.fails_ahead:
            if not isinstance(state, Failure) and not state.game.unit.switches.best_possible:
                raise Disagreement("error ahead", actions, moment.views, view(state))
            tally["errors ahead"] += 1
            break
        expect("play", actions, moment.views, state if isinstance(state, Failure) else view(state))
        tally["actions"] += bool(states)
        if isinstance(state, Failure):
            tally[f"error {state.problems[0][0]}"] += 1
            break
        follow_sets(state, states[-1] if states else None, moment.action, actions, tally)
        tally.update([f"games {moment.views[0].result}"] * (not state.actions()))
        tally["hints"] += len(moment.hints)
        for me, hint in moment.hints.items():
            expect("hint", actions, hint, attempt(_hint, state, me))
        if not state.is_stalled:
            expect("invariant", actions, moment.broken_invariant, attempt(_broken, state))
        if closely and moment.figures is not None:
            tally["figures"] += len(moment.figures)
            expect("figures", actions, moment.figures, _figures(state))
        for text, rules in (
            moment.refusals.items() if closely and tally["refusals"] < _EXPLAINED else ()
        ):
            tally["refusals"] += 1
            expect(f"refusal of `{text}`", actions, list(rules), attempt(_refuser, state, text))
        states.append(state)
    return states


def view(state):
    ended = "tied" if state.is_tie else "won" if state.is_over else None
    actions = tuple((str(action), action.probability) for action in state.actions())
    result = "stalled" if state.is_stalled else ended
    ranks, skips = dict(components.ranks(state)), dict(components.skips(state))
    expect("places", "the last action", tuple(sorted(ranks, key=ranks.get)), state.places)
    return View(state.player, result, state.winners, actions, state.position, ranks, skips)


def _start(make):
    game = make()
    if not game.unit.config.examples:
        return _listed(game.start())
    cells = list(game.stepper.initial)
    cells[address(game.unit.slots.example)] = 1
    return _listed(State(game, game.stepper.advance(tuple(cells), 0)))


def _next(state, action):
    return _listed(state.apply(action))


def _listed(state):
    """The engine lists actions only when it is asked, so an error may come out only now."""
    listed = state.game.stepper.unsorted_actions(state.cells) if state.actions() else ()
    expect("number of actions", "the last action", len(state.actions()), len(listed))
    return state


def _hint(state, me):
    return state.game.stepper.ask(state.cells, state.game.ruleset.hint, "hint", me)


def _figures(state):
    return {(figure.label, figure.subject): figure.value for figure in components.figures(state)}


def _said(report):
    sayings = [event.value for event in report.events if event.kind is EventKind.SAID]
    return tuple(
        (saying.texts, tuple(UNKNOWN if v is events.UNKNOWN else v for _, v in saying.values))
        for saying in sayings
    )


def _broken(state):
    broken = state.game.stepper.broken_invariant(state.cells)
    return broken and (broken[0], place(broken[1].span))


def _refuser(state, text):
    refusal = state.explain(text)
    return refusal and refusal.rule


def _follow_backwards(story, states, tally, *, narrated):
    """Working memory is then another position's, so the state must hold all that counts.

    Code that reports events is compiled apart, and must get to the very same numbers.
    """
    play = State.step if narrated else lambda state, action: (state.apply(action), None)
    for (before, after), moment in reversed(list(zip(pairwise(states), story[1:], strict=False))):
        again = attempt(play, before, moment.action)
        again, report = (again, None) if isinstance(again, Failure) else again
        expect("played again", moment.action, after.cells, getattr(again, "cells", again))
        if report and moment.said is not None and len(report.events) < _TOLD:
            tally["sayings"] += len(moment.said)
            expect("said", moment.action, moment.said, _said(report))


def _twin(state):
    """The one state that stands for all that equal this one. `solve` plays on from it."""
    twin = State(state.game, state.game.stepper.canonical(state.cells))
    expect("a state equals its twin", "the last action", True, twin == state)
    return twin


def _expect_alike(topic, actions, expected, found):
    """Each is a failure, or some views."""
    if isinstance(expected, Failure) or isinstance(found, Failure):
        if type(expected) is not type(found):
            raise Disagreement(f"{topic}: error", actions, expected, found)
    else:
        expect(topic, actions, [view.blurred() for view in expected], found[0].blurred())


def _follow_twin(story, state, tally):
    tally["games played on from twins"] += 1
    for count, moment in enumerate(story[: len(story) - story[-1].fails_ahead], 1):
        state = attempt(_twin_after, state, moment.action)
        found = state if isinstance(state, Failure) else [view(state)]
        _expect_alike("twin", [told.action for told in story[1:count]], moment.views, found)


def _twin_after(state, action):
    return _listed(_twin(state.apply(action) if action else state))


def _hunt_transpositions(start, story, states, random, tally):
    """Where two ways lead to equal states, the reference must have one future after both."""
    count = random.randrange(len(states))
    before = [moment.action for moment in story[1 : count + 1]]
    for one, other in islice(_transpositions(states[count], before, random), 1):
        tally["transpositions"] += 1
        told = tell(start, random, len(one) + 8, one, thorough=False)
        script = [*other, *(moment.action for moment in told[len(one) + 1 :])]
        retold = tell(start, random, len(script), script, thorough=False)
        if told[-1].fails_ahead or retold[-1].fails_ahead:
            return
        future, again = told[len(one) :], retold[len(other) :]
        expect("transposition", (one, other), True, bool(future and again))
        for first, second in zip(future, again, strict=False):
            _expect_alike("transposition", (one, script), first.views, second.views)


def _transpositions(root, before, random):
    """Pairs of ways to states that are equal, though their numbers differ."""
    ways, pending, searched = {root: (root, before)}, [(root, before)], 0
    while pending and searched < _SEARCHED:
        state, way = pending.pop(0)
        for action in random.sample(state.actions(), min(len(state.actions()), 4)):
            searched += 1
            if not isinstance(after := attempt(_next, state, action), Failure):
                known, its_way = ways.setdefault(after, (after, [*way, str(action)]))
                if known is after:
                    pending.append((after, its_way))
                elif known.cells != after.cells:
                    yield its_way, [*way, str(action)]
