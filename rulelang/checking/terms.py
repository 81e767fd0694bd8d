"""Checked expressions and statements."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from rulelang.diagnostics import Span
from rulelang.model.types import UNKNOWN, Type

ME = "*me"
"""The local that `me` reads. No name in a ruleset can hide it."""


@frozen(eq=False)
class Term:
    """An expression with its type. Players, tiles and the like are numbered from 1; 0 is none."""

    op: str
    type: Type
    span: Span
    args: tuple["Term", ...] = ()
    name: str = ""
    number: int = 0
    reads: frozenset[str] = frozenset()
    """The parts of a position that it depends on, such as `places` or `var depth`."""
    free: frozenset[str] = frozenset()
    """The locals that it uses."""
    loops: bool = False
    """Whether working it out goes through a list."""

    def walk(self) -> Iterator["Term"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


def term(
    op: str,
    type: Type,
    span: Span,
    *args: Term,
    name: str = "",
    number: int = 0,
    reads: Iterable[str] = (),
    free: Iterable[str] = (),
    loops: bool = False,
) -> Term:
    """A term that reads and uses all that its arguments do."""
    if op == "for":
        uses = args[0].free | (args[1].free - {name})
    else:
        uses = frozenset(free).union(*(arg.free for arg in args))
    loops = loops or (type.depth > 0 and op != "list") or any(arg.loops for arg in args)
    all_reads = frozenset(reads).union(*(arg.reads for arg in args))
    return Term(op, type, span, args, name, number, all_reads, uses, loops)


def broken(span: Span) -> Term:
    return Term("broken", UNKNOWN, span)


@frozen(eq=False)
class Step:
    """A statement."""

    op: str
    span: Span
    args: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()
    body: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()

    @property
    def name(self) -> str:
        return self.names[0]


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step((*step.body, *step.otherwise))
