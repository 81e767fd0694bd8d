"""Goes through everything that a move could do, and asks the rules about each.

This is the one place where legality is decided. offers.py keeps what is allowed, for the action
list and for `can`. tracing.py keeps what is refused, and by which rule, for `explain`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from attrs import evolve

from rulelang import limits
from rulelang.checking.terms import ME, Term
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Memory,
    between,
    both,
    check,
    const,
    either,
    greatest,
    load,
    negate,
)
from rulelang.interpreter.compiler.lowering import encoding, journeys, lists, values
from rulelang.interpreter.compiler.lowering.notes import mark_fired
from rulelang.interpreter.compiler.lowering.program import Program, none
from rulelang.interpreter.compiler.lowering.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.slots import RESERVE
from rulelang.interpreter.compiler.lowering.stacks import lifted
from rulelang.model import types
from rulelang.model.ruleset import Clause, Move


class Stage(IntEnum):
    """How much of an action is settled."""

    MOVE = 0
    PIECE = 1
    CHOICES = 2
    LANDING = 3


class Candidates(ABC):
    retraces = False
    """Whether a journey goes on through closed tiles, to find what they stand in the way of."""

    def __init__(self, program: Program, move: Move) -> None:
        self.program = program
        self.move = move
        self.encoding = encoding.encoding(program, move.name)
        scope = evolve(new_scope(program), rule=move.name)
        self.code = scope.code
        self.scope = scope.bind({ME: self.code.parameter(between(1, program.players))})
        self._blames = between(0, len(program.reasons) - 1)
        self._choices = frozenset(name for name, _ in move.choices)
        self._link: Expr | None = None
        self._searches: list[journeys.Search] = []

    @abstractmethod
    def allowed(self, scope: Scope) -> None:
        """A whole action is legal."""

    def refused(self, scope: Scope, stage: Stage, blame: Expr) -> None:
        """Whatever begins like this is refused by this rule."""
        mark_fired(scope, blame)

    def reached(self, scope: Scope, stage: Stage) -> None:  # noqa: B027
        """Nothing has refused an action that begins like this."""

    def overshot(self, scope: Scope) -> None:  # noqa: B027
        """A journey has run off the board or its track."""

    def new_origin(self) -> None:  # noqa: B027
        """From here on, no action has the same text as an earlier one."""

    @contextmanager
    def lifting(self) -> Iterator[None]:
        """Surrounds the code that runs while the piece is lifted, and must not return."""
        yield

    def put_back(self) -> None:  # noqa: B027
        """The piece is on its tile again."""

    def write(self) -> None:
        self._unless_blocked(self.scope, Stage.MOVE, self._each_piece)

    def packed(self, scope: Scope) -> Expr:
        fields = self.encoding.fields
        return self.encoding.pack(
            {name: scope.scalar(name) for name in fields if name in scope.names}
        )

    def _clauses(self, event: str) -> list[Clause]:
        return self.program.ruleset.clauses("block", event, self.move.name)

    def _stage(self, clause: Clause) -> Stage:
        """Each `block` is asked as soon as all that it speaks of is settled."""
        uses = clause.condition.free if clause.condition else frozenset()
        if uses & self._choices:
            return Stage.CHOICES
        return Stage.PIECE if clause.event == "leaving" or uses - {ME} else Stage.MOVE

    def _blame(self, scope: Scope, clauses: Sequence[Clause], earlier: Expr | None = None) -> Expr:
        """The first of these rules that refuses, or 0."""
        if not clauses:
            return const(0) if earlier is None else earlier
        code = self.code
        blame = code.variable(0 if earlier is None else earlier, self._blames)
        for clause in clauses:
            with code.when(1 if clause is clauses[0] and earlier is None else blame.eq(0)):
                inner = evolve(scope, rule=clause.rule)
                if clause.event == "leaving":
                    inner = inner.bind({"tile": scope.scalar("origin")})
                with code.when(values.value(inner, clause.condition) if clause.condition else 1):
                    code.set(blame, self.program.reason_numbers[clause.rule])
        return blame

    def _unless_blocked(self, scope: Scope, stage: Stage, go_on: Callable[[Scope], None]) -> None:
        clauses = [
            c for c in self._clauses("move") + self._clauses("leaving") if self._stage(c) == stage
        ]
        blame = self._blame(scope, clauses)

        def accept() -> None:
            self.reached(scope, stage)
            go_on(scope)

        self.code.either_way(blame.eq(0), accept, lambda: self.refused(scope, stage, blame))

    def _each_piece(self, scope: Scope) -> None:
        move = self.move
        if not move.has_piece:
            self.new_origin()
            self._each_choice(scope, 0)
        elif self.program.roster.size:
            may_move = self._listed(scope, move.movers) if move.movers else self._of_kind(scope)
            if move.from_reserve or move.movers:
                self._from_reserve(scope, may_move)
            if not move.from_reserve:
                self._from_tiles(scope, may_move)

    def _of_kind(self, scope: Scope) -> Callable[[Expr], Expr]:
        """`piece KIND` offers the mover's own pieces, and those that are nobody's."""

        def may_move(piece: Expr) -> Expr:
            owner, kind = scope.field("piece owner", piece), scope.field("piece kind", piece)
            every_kind = len(set(self.move.kinds)) == len(self.program.ruleset.piece_kinds)
            fits = 1 if every_kind else either(*(kind.eq(k) for k in self.move.kinds))
            return both(either(owner.eq(scope.me), owner.eq(0)), fits)

        return may_move

    def _listed(self, scope: Scope, movers: Term) -> Callable[[Expr], Expr]:
        marks, latest = scope.work.region(self.program.roster.size + 1), scope.work.slot()
        self.code.increase(latest)
        lists.each_single(scope, movers, lambda piece: self.code.set(marks[piece], latest))
        return lambda piece: marks[piece].eq(latest)

    def _pieces(self, scope: Scope) -> tuple[Expr, Expr]:
        """The numbers among which the movers are."""
        roster = self.program.roster
        if self.move.movers or "piece owner" in self.program.changing or 0 in roster.owners[1:]:
            return const(1), const(roster.size + 1)
        return lists.owned(scope, scope.me)[:2]

    def _from_reserve(self, scope: Scope, may_move: Callable[[Expr], Expr]) -> None:
        """If no rule looks at the piece, the first stands for them all."""
        move, code = self.move, self.code
        if move.steps:
            return
        self.new_origin()
        with code.block() as done, scope.count(*self._pieces(scope), move.span) as piece:  # noqa: SIM117
            with code.when(both(scope.slots.place[piece].eq(RESERVE), may_move(piece))):
                self._link = None
                self._with_piece(scope, piece, const(RESERVE))
                code.leave(done, not self.judges("piece"))

    def _from_tiles(self, scope: Scope, may_move: Callable[[Expr], Expr]) -> None:
        """Each stack is gone through once, from its topmost mover down."""
        code, slots = self.code, scope.slots
        with scope.count(*self._pieces(scope), self.move.span) as first:
            place = code.hold(slots.place[first])
            with code.when(both(place > RESERVE, may_move(first))):
                origin = place.narrowed(1, self.program.tiles)
                link, begun = code.variable(origin + slots.top.start), code.variable(0, TRUTH)
                with code.loop() as done:
                    piece = code.hold(load(Memory.STATE, link, slots.top.holds))
                    code.leave(done, piece.eq(0))
                    piece = piece.narrowed(1, piece.hi)
                    with code.when(either(piece.eq(first), may_move(piece))):
                        with code.when(negate(begun)):
                            code.leave(done, piece.ne(first))
                            code.set(begun, 1)
                            self.new_origin()
                        self._link = load(Memory.STATE, link)
                        self._with_piece(scope, piece, origin)
                    code.set(link, piece + slots.below.start)

    def judges(self, name: str) -> bool:
        """Whether legality can depend on this local."""
        return any(name in term.free for term in self._judging(every_stage=True))

    def _judging(self, *, every_stage: bool) -> list[Term]:
        move, ruleset = self.move, self.program.ruleset
        events = ["passing", "landing", *(["move", "leaving"] if every_stage else [])]
        clauses = [c for event in events for c in self._clauses(event)]
        clauses += ruleset.clauses("carry", "landing", move.name)
        terms = [move.to, move.along, *move.steps]
        terms += [among for _, among in move.choices] if every_stage else []
        return [t for t in (*terms, *(t for c in clauses for t in (c.condition, c.value))) if t]

    def _with_piece(self, scope: Scope, piece: Expr, origin: Expr) -> None:
        scope = scope.bind({"piece": piece, "origin": origin})
        if self.move.steps and not self.move.has_heading:
            most = encoding.most_steps(self.program, self.move.name)
            twice = self.retraces and bool(self._clauses("passing"))
            self._searches = [journeys.Search(scope, self.move, most) for _ in range(1 + twice)]
            for search in self._searches:
                search.restart(scope, origin)
        self._unless_blocked(scope, Stage.PIECE, lambda scope: self._each_choice(scope, 0))

    def _each_choice(self, scope: Scope, settled: int) -> None:
        if settled == len(self.move.choices):
            self._unless_blocked(scope, Stage.CHOICES, self._lifted)
            return
        name, among = self.move.choices[settled]
        of = among.type.element or among.type

        def choose(choice: Expr) -> None:
            choice = self.code.hold(choice)
            test = const(1) if of == types.TRUTH else choice.ne(none(of))
            with self.code.when(test):
                self._each_choice(scope.assuming(test).bind({name: choice}), settled + 1)

        lists.each_single(scope, among, choose)

    def _lifted(self, scope: Scope) -> None:
        link = self._link
        if not self.move.lands:
            self.allowed(scope)
            return
        travel = self._leap if self.move.to else self._journey
        if link is None or not any("places" in t.reads for t in self._judging(every_stage=False)):
            travel(scope)
            return
        with lifted(scope, scope.scalar("piece"), link), self.lifting():
            travel(scope)
        self.put_back()

    def _leap(self, scope: Scope) -> None:
        def leap(tile: Expr) -> None:
            tile = self.code.hold(tile)
            with self.code.when(tile.ne(0)):
                self._land(scope.bind({"tile": tile.narrowed(1, tile.hi), "heading": const(0)}))

        assert self.move.to
        lists.each_single(scope, self.move.to, leap)

    def _journey(self, scope: Scope) -> None:
        ends = [self.code.hold(values.present(scope, end)) for end in self.move.steps]
        self.setting_out(scope, ends[0], ends[-1])
        if not self.move.has_heading:
            self._wind(scope, ends[0], ends[-1])
            return

        def set_out(direction: Expr) -> None:
            direction = self.code.hold(direction)
            with self.code.when(direction.ne(0)):
                self._walk(scope, direction.narrowed(1, direction.hi), ends[0], ends[-1])

        assert self.move.along
        lists.each_single(scope, self.move.along, set_out)

    def setting_out(self, scope: Scope, fewest: Expr, most: Expr) -> None:  # noqa: B027
        """A journey of so many steps begins."""

    def _walk(self, scope: Scope, direction: Expr, fewest: Expr, most: Expr) -> None:
        code, clauses = self.code, self._clauses("passing")
        barred = code.variable(0, self._blames) if self.retraces and clauses else None
        with code.block() as stopped:

            def passing(tile: Expr, heading: Expr) -> None:
                blame = self._blame(scope.bind({"tile": tile, "heading": heading}), clauses, barred)
                if barred is not None:
                    code.set(barred, blame)
                    return
                with code.when(blame.ne(0)):
                    mark_fired(scope, blame)
                    code.leave(stopped)

            def landing(tile: Expr, heading: Expr, steps: Expr) -> None:
                way = {"tile": tile, "heading": heading}
                if encoding.STEPS in self.encoding.fields:
                    steps = check(steps, 0, limits.LIST, too_long)
                    way |= {encoding.SET_OUT: direction, encoding.STEPS: greatest(steps, 0)}
                self._land(scope.bind(way), barred)

            too_long = scope.fault(
                "too-large", lambda _: "this journey is too long.", self.move.span
            )
            walk = journeys.Walk(scope, self.move, passing, landing, lambda: self.overshot(scope))
            walk.write(scope.scalar("origin"), direction, fewest, most)

    def _wind(self, scope: Scope, fewest: Expr, most: Expr) -> None:
        clauses = self._clauses("passing")
        terms = [self.move.along, *(clause.condition for clause in clauses)]

        def blocked(tile: Expr) -> Expr:
            blame = self._blame(scope.bind({"tile": tile, "heading": const(0)}), clauses)
            mark_fired(scope, blame)
            return blame

        for retrace, search in enumerate(self._searches):

            def landing(tile: Expr, barred: Expr, retrace: int = retrace) -> None:
                here = scope.bind({"tile": tile, "heading": const(0)})
                if not retrace:
                    self._land(here)
                    return
                with self.code.when(barred.ne(0)):
                    self.refused(here, Stage.LANDING, barred)

            if any(term.free & self._choices for term in terms if term):
                search.restart(scope, scope.scalar("origin"))
            search.each_landing(scope, (fewest, most), blocked, landing, retrace=bool(retrace))

    def _land(self, scope: Scope, barred: Expr | None = None) -> None:
        code, clauses = self.code, self._clauses("landing")
        if self.program.ruleset.clauses("carry", "landing", self.move.name):
            blame = code.variable(0 if barred is None else barred, self._blames)
            with code.block() as judged:

                def visit(here: Scope, _: Expr) -> None:
                    code.set(blame, self._blame(here, clauses, blame))
                    code.leave(judged, blame.ne(0))

                def overshot() -> None:
                    code.set(blame, self.program.reason_numbers[self.move.name])
                    code.leave(judged)

                journeys.each_landing(scope, self.move, visit, overshot)
        else:
            blame = self._blame(scope, clauses, barred)
        code.either_way(
            blame.eq(0),
            lambda: self.allowed(scope),
            lambda: self.refused(scope, Stage.LANDING, blame),
        )
