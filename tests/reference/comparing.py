"""How one thing that the engine gives is held against what is expected."""

from attrs import fields, has
from reference.stories import Failure, View, place

from rulelang.diagnostics import RulesetError

PAST_BUDGET = ("too-large", "endless-loop")


class Disagreement(AssertionError):
    def __init__(self, topic, actions, expected, found):
        super().__init__(f"{topic}, after {actions}\n  expected: {expected}\n  found:    {found}")
        self.topic, self.expected = topic, expected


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
