"""Holds the engine against the reference. Every difference that is let pass is named here.

- A stall may show any of the positions that repeat.
- An endless `carry` may name any clause of its circle, and a failing setup any first value.
- Steps are not counted alike, so only the fact that the budget runs out is compared.
- Where several rules refuse several ways to make one action, any of them may be named.
- Where two equal states both fail at the same action, their errors may differ.
"""

from collections import Counter
from functools import cache, partial
from itertools import islice, pairwise
from random import Random

from attrs import fields, has
from reference.naive.effects import Referee
from reference.stories import Failure, View, is_dull, place, tell

from rulelang import limits
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.runtime.game import Game, State

QUICK_BUDGET = 20_000
"""The reference needs many seconds for the real budget, so it tries this one first."""
PAST_BUDGET = ("too-large", "endless-loop")
_STORIES = 3
"""A game that ends early is played again, since making it costs more than playing it."""
_NARRATED = 3
"""One seed in so many is also played with events."""
_SEARCHED = 30
_EXPLAINED = 8


class Disagreement(AssertionError):
    def __init__(self, topic, actions, expected, found):
        super().__init__(f"{topic}, after {actions}\n  expected: {expected}\n  found:    {found}")
        self.topic, self.expected = topic, expected


def compare(ruleset, players, switches, seed, length=20, budget=QUICK_BUDGET):
    """Counts what was compared. Raises `Disagreement`."""
    start, random = partial(Referee, ruleset, players, budget=budget), Random(seed)
    python = cache(partial(Game, ruleset, players, backend="python", switches=switches))
    native, tally = cache(lambda: python().on("native")), Counter()
    try:
        for _ in range(_STORIES):
            story = tell(start, random, length - tally["actions"])
            states = follow(story, python, tally, closely=True)
            _follow_backwards(story, states, narrated=seed % _NARRATED == 0)
            if has_native():
                follow(story, native, Counter(), closely=False)
            if any(_twin(state).cells != state.cells for state in states):
                _follow_twin(story, states[0], tally)
                _hunt_transpositions(start, story, states, random, tally)
            if len(story) == 1 or tally["actions"] >= length or is_dull(story):
                break
    except Disagreement as found:
        if found.expected != Failure(()) or budget == limits.STEPS:
            raise
        return compare(ruleset, players, switches, seed, length, limits.STEPS)
    return tally


def follow(story, make, tally, *, closely):
    """Plays the story on a game, and gives the states."""
    states = []
    for count, moment in enumerate(story, 1):
        actions = [told.action for told in story[1:count]]
        state = attempt(_next, states[-1], moment.action) if states else attempt(_start, make)
        expect("play", actions, moment.views, state if isinstance(state, Failure) else view(state))
        tally["actions"] += bool(states)
        if isinstance(state, Failure):
            tally[f"error {state.problems[0][0]}"] += 1
            break
        tally.update([f"games {moment.views[0].result}"] * (not state.actions()))
        tally["hints"] += len(moment.hints)
        for me, hint in moment.hints.items():
            expect("hint", actions, hint, attempt(_hint, state, me))
        if not state.is_stalled:
            expect("invariant", actions, moment.broken_invariant, attempt(_broken, state))
        for text, rules in (
            moment.refusals.items() if closely and tally["refusals"] < _EXPLAINED else ()
        ):
            tally["refusals"] += 1
            expect(f"refusal of `{text}`", actions, list(rules), attempt(_refuser, state, text))
        states.append(state)
    return states


def expect(topic, actions, expected, found):
    """A list that is expected holds alternatives."""
    if isinstance(expected, Failure) and isinstance(found, Failure):
        (problem,) = found.problems
        if problem in expected.problems or (not expected.problems and problem[0] in PAST_BUDGET):
            return
    elif found in (expected if isinstance(expected, list) else [expected]):
        return
    if isinstance(expected, list) and isinstance(expected[0], View):
        expected = expected[0]
    while has(type(found)) and type(found) is type(expected) is not Failure:
        names = (field.name for field in fields(type(found)))
        name = next(name for name in names if getattr(found, name) != getattr(expected, name))
        topic, expected, found = f"{topic}: {name}", getattr(expected, name), getattr(found, name)
    raise Disagreement(topic, actions, expected, found)


def attempt(function, *args):
    try:
        return function(*args)
    except RulesetError as failure:
        problem = failure.diagnostics[0]
        return Failure(((problem.code, place(problem.span)),))


def view(state):
    ended = "tied" if state.is_tie else "won" if state.is_over else None
    actions = tuple((str(action), action.probability) for action in state.actions())
    result = "stalled" if state.is_stalled else ended
    return View(state.player, result, state.winners, actions, state.position)


def _start(make):
    return _listed(make().start())


def _next(state, action):
    return _listed(state.apply(action))


def _listed(state):
    """The engine lists actions only when it is asked, so an error may come out only now."""
    listed = state.game.stepper.unsorted_actions(state.cells) if state.actions() else ()
    expect("number of actions", "the last action", len(state.actions()), len(listed))
    return state


def _hint(state, me):
    return state.game.stepper.ask(state.cells, state.game.ruleset.hint, "hint", me)


def _broken(state):
    broken = state.game.stepper.broken_invariant(state.cells)
    return broken and (broken[0], place(broken[1].span))


def _refuser(state, text):
    refusal = state.explain(text)
    return refusal and refusal.rule


def _follow_backwards(story, states, *, narrated):
    """Working memory is then another position's, so the state must hold all that counts.

    Code that reports events is compiled apart, and must get to the very same numbers.
    """
    play = (lambda state, action: state.step(action)[0]) if narrated else State.apply
    for (before, after), moment in reversed(list(zip(pairwise(states), story[1:], strict=False))):
        again = attempt(play, before, moment.action)
        expect("played again", moment.action, after.cells, getattr(again, "cells", again))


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
    for count, moment in enumerate(story, 1):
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
        future = tell(start, random, len(one) + 8, one, thorough=False)[len(one) :]
        script = [*other, *(moment.action for moment in future[1:])]
        again = tell(start, random, len(script), script, thorough=False)[len(other) :]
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
