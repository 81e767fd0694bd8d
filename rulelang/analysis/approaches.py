"""What stands between a position and a place in the rules, as if the rule were run on it.

That is only a guess at what play will meet there. It guides a search, and decides nothing.
"""

from collections.abc import Sequence
from enum import Enum, auto

from attrs import frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.diagnostics import Span
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.expressions import ME, Expression
from rulelang.model.parts import Access


@frozen
class Holds:
    condition: Expression
    wanted: bool = True


@frozen
class Among:
    """The steps after it are for some element. Unless it `matters`, the list may be empty."""

    name: str
    items: Expression
    matters: bool = True


@frozen
class Named:
    values: tuple[tuple[str, Expression], ...]
    hides: bool = False
    """Whether the other locals are out of sight from here on, as within a `let` or a `do`."""


@frozen
class Stored:
    """A variable has this value from here on."""

    target: e.FieldRef
    value: Expression


GoalStep = Holds | Among | Named | Stored
Approach = tuple[GoalStep | Span, ...]
"""A span is that of a move, a clause or the first statement of a block, which lies on the way."""


class Purpose(Enum):
    INVARIANT = auto()
    RANGE = auto()
    LOOP = auto()
    FAILURE = auto()
    """Any other error that the compiler could not rule out."""
    PLACE = auto()
    """To get to a block, a clause or a move."""


@frozen(eq=False)
class Goal:
    purpose: Purpose
    span: Span
    steps: tuple[GoalStep, ...]
    sites: tuple[Span, ...]
    """What lies on the way, from the outermost in."""
    writes: frozenset[Access] = frozenset()
    """What the rules change there."""
    in_hint: bool = False

    @property
    def is_fault(self) -> bool:
        return self.purpose is not Purpose.PLACE

    @property
    def reads(self) -> frozenset[Access]:
        within = (node for step in self.steps for node in _expressions(step))
        return frozenset[Access]().union(*(dependencies(node).reads for node in within))


def is_none(node: Expression) -> Expression:
    return e.Equal(types.TRUTH, node.span, node, e.NoneValue(node.type, node.span))


def _expressions(step: GoalStep) -> list[Expression]:
    if isinstance(step, Named):
        return [value for _, value in step.values]
    if isinstance(step, Stored):
        return [step.target, step.value]
    return [step.condition if isinstance(step, Holds) else step.items]


def pruned(way: Sequence[GoalStep]) -> tuple[GoalStep, ...]:
    """Without the locals and the variables that nothing after them uses."""
    kept: list[GoalStep] = []
    used, read = set[str](), set[Access]()
    for step in reversed(way):
        if isinstance(step, Named):
            # One tile cannot stand in for both ends of a move.
            needed = (
                used - {"origin"}
                if "tile" in used & dict(step.values).keys() and not step.hides
                else used
            )
            step = Named(tuple(pair for pair in step.values if pair[0] in needed), step.hides)
            used = (used & {ME} if step.hides else used).difference(dict(step.values))
            if not (step.values or (step.hides and kept)):
                continue
        elif isinstance(step, Among):
            if not step.matters and step.name not in used:
                continue
            used.discard(step.name)
        elif isinstance(step, Stored) and step.target.field not in read:
            continue
        read.update(*(dependencies(node).reads for node in _expressions(step)))
        used.update(*(dependencies(node).free for node in _expressions(step)))
        kept.append(step)
    return tuple(reversed(kept))
