"""One ruleset with its players and options fixed, and all that has been lowered for it."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from attrs import frozen

from rulelang import limits
from rulelang.checking.terms import Term, every_step
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Source, Span, error
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER, Memory, Range, between
from rulelang.interpreter.compiler.ir.memory import Allocator, Tables
from rulelang.interpreter.compiler.locking import COMPILING
from rulelang.interpreter.compiler.lowering.slots import Roster, Slots
from rulelang.model import types
from rulelang.model.ruleset import Example, Ruleset
from rulelang.model.types import Type

P = ParamSpec("P")
T = TypeVar("T")

NUMBERS = between(-limits.NUMBER, limits.NUMBER)
_ALWAYS_CHANGING = ("places", "can", "outcome", "dice", "items")
_CHANGED_BY = {"discard": "gone", "eliminate": "players", "lay": "layout"}


@frozen
class Failure:
    """What a fault of the IR means. `message` is given the value that was at fault."""

    code: str
    message: Callable[[int], str]
    span: Span | None
    rule: str = ""
    hint: str = ""
    caller: Span | None = None

    def diagnostic(self, value: int) -> Diagnostic:
        where = f"In `{self.rule}`: " if self.rule else ""
        labels = (
            (Label(self.caller, "used here"),) if self.caller and self.caller != self.span else ()
        )
        return Diagnostic(self.code, where + self.message(value), self.span, self.hint, labels)


class Program:
    roster: Roster
    slots: Slots
    """These two are set by `equipment.prepare`, which needs constants to work them out."""

    def __init__(self, ruleset: Ruleset, players: int, examples: Sequence[Example]) -> None:
        self.ruleset = ruleset
        self.players = players
        self.examples = tuple(examples)
        self.options: dict[str, int] = {}
        self.names = cache(ruleset.names)
        self.tiles = len(ruleset.grid.names)
        self.tables = Tables()
        self.work = new_work()
        self.failures = [Failure("internal", lambda _: "The interpreter left its memory.", None)]
        self.reasons = ("", *ruleset.moves, *ruleset.rules)
        """What can refuse an action or cause an event, by number."""
        self.reason_numbers = {name: number for number, name in enumerate(self.reasons)}
        self.steps = [*ruleset.steps(), *every_step(s for e in examples for s in e.given)]
        self.changing = frozenset(self._changing())
        """The parts of a position that play can change, as `Term.reads` names them."""
        self.made: dict[Hashable, Any] = {}
        self.allowance = limits.STEPS
        """The steps that may still be spent on working values out in advance."""
        self._size = 0

    @property
    def beginning(self) -> Span:
        """Where an error about the whole ruleset points."""
        name, text = self.ruleset.bundle.texts[-1]
        lines = re.search(r"^[^#\s].*", text, re.MULTILINE)
        return Span(Source(name, text), *(lines.span() if lines else (0, 0)))

    def builder(self) -> Builder:
        return Builder(self.grow)

    def grow(self, due: int = 0) -> None:
        self._size += 1
        if self._size + due > limits.CODE:
            message = (
                "With every `let` and `do` written out where it is used, these rules are larger "
                f"than the limit of {limits.CODE:,} statements."
            )
            raise error("too-large", message, self.beginning)

    def check_state_size(self, size: int) -> None:
        if size > limits.STATE:
            message = (
                f"A position of this game is larger than the limit of {limits.STATE:,} numbers."
            )
            raise error("too-large", message, self.beginning)

    def failure(self, failure: Failure) -> int:
        self.failures.append(failure)
        return len(self.failures) - 1

    def domain(self, of: Type) -> Range:
        """Every value of a type, `none` included."""
        if of == types.NUMBER:
            return Range(NO_NUMBER, NUMBERS.hi, NUMBERS.lo)
        if of == types.PIECE:
            return between(0, self.roster.size)
        return between(0, 1 if of == types.TRUTH else len(self.names(of)))

    def text(self, of: Type, value: int) -> str:
        """A value as an action or an option writes it."""
        if of == types.TRUTH:
            return "true" if value else "false"
        if value == none(of):
            return "none"
        return str(value) if of in (types.NUMBER, types.PIECE) else self.names(of)[value - 1]

    def is_fixed(self, term: Term) -> bool:
        """Whether its value depends only on its locals, and on which layout lies on the board."""
        return self.changing.isdisjoint(term.reads)

    def _changing(self) -> set[str]:
        found = set(_ALWAYS_CHANGING)
        for step in self.steps:
            if step.op == "assign":
                target = step.args[0]
                found.add(f"var {target.name}" if target.op == "var" else target.op)
            elif step.op in _CHANGED_BY:
                found.add(_CHANGED_BY[step.op])
        for var in self.ruleset.vars.values():
            first = var.initial
            if var.per != "tile" or (first is not None and (first.reads or first.free)):
                found.add(f"var {var.name}")
        return found


def none(of: Type) -> int:
    return NO_NUMBER if of == types.NUMBER else 0


def new_work() -> Allocator:
    """Working memory. Its first slot is the budget of steps."""
    work = Allocator(Memory.WORK)
    work.slot()
    return work


def once(make: Callable[Concatenate[Program, P], T]) -> Callable[Concatenate[Program, P], T]:
    """Makes a thing when it is first asked for, and keeps it with the program."""

    @wraps(make)
    def kept(program: Program, /, *args: P.args, **named: P.kwargs) -> T:
        key = (make, *args, *named.items())
        if key not in program.made:
            with COMPILING:
                try:
                    if key not in program.made:
                        program.made[key] = make(program, *args, **named)
                except RecursionError:
                    raise too_deep(program) from None
        made: T = program.made[key]
        return made

    return kept


def too_deep(program: Program) -> RulesetError:
    message = (
        "With every `let` and `do` written out where it is used, these rules nest more than "
        "20 loops or 90 blocks within each other, which is the limit."
    )
    return error("too-deep", message, program.beginning)
