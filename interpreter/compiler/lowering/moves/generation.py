"""Goes through everything that a move could do, and asks the rules about each.

This is the one place where legality is decided on the position as it stands. legal_actions.py keeps
what is allowed, tracing.py what is refused and by which rule, and wayfinding.py the steps of one
action. The rules that look ahead then narrow the list, in offers.py and effects/requirements.py.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import reduce
from operator import attrgetter, or_

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import Dependencies, dependencies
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
from rulelang.interpreter.compiler.lowering.moves import carrying, encoding, journeys
from rulelang.interpreter.compiler.lowering.moves.reach_memo import reach_memo
from rulelang.interpreter.compiler.lowering.moves.winding import WindingSearch
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.coverage import mark_reached
from rulelang.interpreter.compiler.lowering.state.event_log import mark_fired
from rulelang.interpreter.compiler.lowering.state.happenings import unless_waived
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import RESERVE
from rulelang.interpreter.compiler.lowering.state.stacks import lifted, owned
from rulelang.interpreter.compiler.lowering.state.stretches import first_refusal
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.builtins import ListBuiltin
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME, Expression, ListCall, PileRef
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE, Part
from rulelang.model.ruleset import BlockClause, Move


class Stage(IntEnum):
    """How much of an action is settled."""

    MOVE = 0
    PIECE = 1
    CHOICES = 2
    LANDING = 3


class MoveGenerator(ABC):
    retraces = False
    """Whether a journey goes on through closed tiles, to find what they stand in the way of."""
    skips_ways = True
    """Whether `could_step` may go unheard."""

    def __init__(
        self, unit: Unit, move: Move, *, ahead: bool = False, one_piece: bool = False
    ) -> None:
        """Its function takes the player first, and then the piece if it is for `one_piece`."""
        self.unit = unit
        self.move = move
        self.encoding = encoding.encoding(unit, move.name)
        scope = evolve(new_scope(unit), rule=move.name, ahead=ahead, trial=ahead)
        self.code = scope.code
        self.scope = scope.bind({ME: self.code.parameter(between(1, unit.players))})
        self._only = self.code.parameter(between(1, unit.slots.roster.size)) if one_piece else None
        self._blames = between(0, len(unit.config.reasons) - 1)
        self._choices = frozenset(name for name, _ in move.choices)
        self._link: Expr | None = None
        self._searches: list[WindingSearch] = []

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

    def is_wanted(self, scope: Scope) -> Expr:
        """Whether to go on from this piece and these choices."""
        return const(1)

    def heading_off(self) -> None:  # noqa: B027
        """A straight journey begins, in one of its directions."""

    def passed(self, tile: Expr) -> None:  # noqa: B027
        """It has come to a tile, and goes on."""

    def could_step(self, taken: Expr, tile: Expr, onward: Expr) -> None:  # noqa: B027
        """A winding or free journey can take this step after so many."""

    def new_origin(self) -> None:  # noqa: B027
        """From here on, no action has the same text as an earlier one."""

    def alone(self, is_alone: Expr) -> None:  # noqa: B027
        """Says whether the origin has but one piece."""

    @contextmanager
    def lifting(self) -> Iterator[None]:
        """Surrounds the code that runs while the piece is lifted, and must not return."""
        yield

    def put_back(self) -> None:  # noqa: B027
        """The piece is on its tile again."""

    def write(self) -> None:
        self._unless_blocked(self.scope, Stage.MOVE, self._each_piece)

    def packed(self, scope: Scope) -> Expr:
        return self.encoding.pack(self.encoding.values(scope))

    def _clauses(self, *triggers: Trigger) -> list[BlockClause]:
        return [
            c for trigger in triggers for c in self.unit.ruleset.blocks(trigger, self.move.name)
        ]

    def _blame(
        self, scope: Scope, clauses: Sequence[BlockClause], earlier: Expr | None = None
    ) -> Expr:
        """The first of these rules that refuses, or 0."""
        return first_refusal(scope, clauses, _judge, earlier)

    def _unless_blocked(self, scope: Scope, stage: Stage, go_on: Callable[[Scope], None]) -> None:
        clauses = tuple(self._clauses(Trigger.MOVE, Trigger.LEAVING))
        blame = self._blame(scope, _by_stage(self.unit, clauses, self._choices)[stage])

        def accept() -> None:
            self.reached(scope, stage)
            go_on(scope)

        self.code.if_else(blame.eq(0), accept, lambda: self.refused(scope, stage, blame))

    def _each_piece(self, scope: Scope) -> None:
        move = self.move
        if not move.has_piece:
            self.new_origin()
            self._each_choice(scope, 0)
        elif not self.unit.slots.roster.size:
            if move.movers:  # The game has no pieces, but working out the list can still fail.
                self._listed(scope, move.movers)
        elif (pile := self._whole_pile) is not None:
            self._from_pile(scope, self.code.hold(scope.required(pile)))
        else:
            is_mover = self._listed(scope, move.movers) if move.movers else self._of_kind(scope)

            def may_move(piece: Expr) -> Expr:
                return both(1 if self._only is None else piece.eq(self._only), is_mover(piece))

            if move.from_reserve or move.movers:
                self._from_reserve(scope, may_move)
            if not move.from_reserve:
                self._from_tiles(scope, may_move)

    @property
    def _whole_pile(self) -> Expression | None:
        """The pile, if the movers are simply all that is in one."""
        match self.move.movers:
            case ListCall(builtin=ListBuiltin.STACK, args=[PileRef() as pile]):
                return pile if self.unit.switches.whole_piles and not self.move.steps else None
        return None

    def _from_pile(self, scope: Scope, pile: Expr) -> None:
        code, slots = self.code, scope.slots
        link = code.variable(pile + slots.top.start)
        self._link = load(Memory.STATE, link)
        self.new_origin()
        with code.loop(slots.roster.size) as done:
            piece = code.hold(load(Memory.STATE, link, slots.top.holds))
            code.leave(done, piece.eq(0))
            scope.tick(self.move.span)
            with code.when(1 if self._only is None else piece.eq(self._only)):
                self._with_piece(scope, piece.narrowed(1, piece.hi), pile)
            code.set(link, piece + slots.below.start)

    def _of_kind(self, scope: Scope) -> Callable[[Expr], Expr]:
        """`piece KIND` offers the mover's own pieces, and those that are nobody's."""

        def may_move(piece: Expr) -> Expr:
            owner, kind = scope.field(OWNER_OF_PIECE, piece), scope.field(KIND_OF_PIECE, piece)
            every_kind = len(set(self.move.kinds)) == len(self.unit.ruleset.piece_kinds)
            fits = 1 if every_kind else either(*(kind.eq(k) for k in self.move.kinds))
            return both(either(owner.eq(scope.me), owner.eq(0)), fits)

        return may_move

    def _listed(self, scope: Scope, movers: Expression) -> Callable[[Expr], Expr]:
        marks, latest = scope.work.region(self.unit.slots.roster.size + 1), scope.work.slot()
        self.code.increase(latest)
        scope.each_single(movers, lambda piece: self.code.set(marks[piece], latest))
        return lambda piece: marks[piece].eq(latest)

    def _pieces(self, scope: Scope) -> tuple[Expr, Expr]:
        """The numbers among which the movers are."""
        if self._only is not None:
            return self._only, self._only + 1
        roster = self.unit.slots.roster
        run = None if self.move.movers or 0 in roster.owners[1:] else owned(scope, scope.me)
        return run[:2] if run else (const(1), const(roster.size + 1))

    def _from_reserve(self, scope: Scope, may_move: Callable[[Expr], Expr]) -> None:
        move, code = self.move, self.code
        if move.steps:
            return
        self.new_origin()
        with code.block() as done, scope.count(*self._pieces(scope), move.span) as piece:  # noqa: SIM117
            with code.when(both(scope.slots.place[piece].eq(RESERVE), may_move(piece))):
                self._link = None
                self._with_piece(scope, piece, const(RESERVE))
                code.leave(done, self.first_stands_for_all)

    def _from_tiles(self, scope: Scope, may_move: Callable[[Expr], Expr]) -> None:
        """Each stack is gone through once, from its topmost mover down."""
        code, slots, last = self.code, scope.slots, encoding.last_origin(self.unit, self.move)
        if not last:
            return
        with scope.count(*self._pieces(scope), self.move.span) as first:
            place = code.hold(slots.place[first])
            is_offered = place <= last if last < self.unit.places else 1
            with code.when(both(place > RESERVE, is_offered, may_move(first))):
                origin = place.narrowed(1, last)
                self.alone(slots.below[slots.top[origin]].eq(0))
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

    @property
    def first_stands_for_all(self) -> bool:
        """Of the pieces in the reserve, if neither a rule nor the text looks at the piece."""
        judging, own = tuple(self.unit.ruleset.judging(self.move.name)), len(self.move.expressions)
        needs = _together(self.unit, judging[:own]) | _together(self.unit, judging[own:])
        is_judged = "piece" in needs.free
        is_named = encoding.FACE in self.encoding.fields
        return self.unit.switches.first_of_reserve and not (is_judged or is_named)

    def _needs_lifting(self) -> bool:
        """Whether anything that sees the piece lifted looks at where pieces are."""
        move, carries = self.move, self.unit.ruleset.carries(self.move.name)
        clauses = [*self._clauses(Trigger.PASSING, Trigger.LANDING), *carries]
        seeing = [move.to, move.along, move.straight_if, *move.steps]
        seeing += [clause.value for clause in carries]
        looks = any(Part.PLACES in dependencies(each).reads for each in seeing if each)
        conditions = tuple(map(attrgetter("condition"), clauses))
        looks = looks or Part.PLACES in _together(self.unit, conditions).reads
        return looks or not self.unit.switches.skip_lifting

    def _with_piece(self, scope: Scope, piece: Expr, origin: Expr) -> None:
        scope = scope.bind({"piece": piece, "origin": origin})
        if self.move.steps and not self.move.has_heading:
            most = encoding.most_steps(self.unit, self.move.name)
            twice = self.retraces and bool(self._clauses(Trigger.PASSING))
            memo = reach_memo(self.unit, self.move) if self.skips_ways else None
            self._searches = [
                WindingSearch(scope, self.move, most, self.could_step, retrace=bool(n), memo=memo)
                for n in range(1 + twice)
            ]
            for search in self._searches:
                search.restart(scope, origin)
        self._unless_blocked(scope, Stage.PIECE, lambda scope: self._each_choice(scope, 0))

    def _each_choice(self, scope: Scope, settled: int) -> None:
        if settled == len(self.move.choices):
            with self.code.when(self.is_wanted(scope)):
                self._unless_blocked(scope, Stage.CHOICES, self._lifted)
            return
        name, among = self.move.choices[settled]
        of = among.type.element or among.type

        def choose(choice: Expr) -> None:
            choice = self.code.hold(choice)
            test = const(1) if of == types.TRUTH else choice.ne(none(of))
            with self.code.when(test):
                self._each_choice(scope.assuming(test).bind({name: choice}), settled + 1)

        def choose_some(some: ListRef, number: Expr) -> None:
            names: dict[str, Value] = {name: some, encoding.NUMBER_OF + name: number}
            self._each_choice(scope.bind(names), settled + 1)

        if name in self.encoding.subsets:
            self.encoding.subsets[name].each(scope, among, choose_some)
        else:
            scope.each_single(among, choose)

    def _lifted(self, scope: Scope) -> None:
        link = self._link
        if not self.move.lands:
            self.allowed(scope)
            return
        travel, scope = self._leap if self.move.to else self._journey, evolve(scope, ahead=True)
        if link is None or not self._needs_lifting():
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
        scope.each_single(self.move.to, leap)

    def _journey(self, scope: Scope) -> None:
        ends = [self.code.hold(scope.required(end)) for end in self.move.steps]
        self.setting_out(scope, ends[0], ends[-1])

        def set_out(direction: Expr) -> None:
            direction = self.code.hold(direction)
            with self.code.when(direction.ne(0)):
                self._walk(scope, direction.narrowed(1, direction.hi), ends[0], ends[-1])

        def go_straight() -> None:
            assert self.move.along
            scope.each_single(self.move.along, set_out)

        with self.code.when(ends[0] <= ends[1] if ends[1:] else 1):
            condition = self.move.straight_if
            is_straight = scope.value(condition) if condition else const(self.move.has_heading)
            self.code.if_else(
                is_straight, go_straight, lambda: self._wind(scope, ends[0], ends[-1])
            )

    def setting_out(self, scope: Scope, fewest: Expr, most: Expr) -> None:  # noqa: B027
        """A journey of so many steps begins."""

    def _walk(self, scope: Scope, direction: Expr, fewest: Expr, most: Expr) -> None:
        code, clauses = self.code, self._clauses(Trigger.PASSING)
        barred = code.variable(0, self._blames) if self.retraces and clauses else None
        self.heading_off()
        with code.block() as stopped:

            def passing(tile: Expr, heading: Expr) -> None:
                self.passed(tile)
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

            too_long = scope.past_limit("this journey has", limits.LIST, "steps", self.move.span)
            walk = journeys.StraightWalk(
                scope, self.move, passing, landing, lambda: self.overshot(scope)
            )
            walk.write(scope.scalar("origin"), direction, fewest, most)

    def _wind(self, scope: Scope, fewest: Expr, most: Expr) -> None:
        clauses = self._clauses(Trigger.PASSING)
        ways = filter(None, (self.move.along, *(clause.condition for clause in clauses)))
        by_choice = any(dependencies(each).free & self._choices for each in ways)

        def blocked(tile: Expr) -> Expr:
            blame = self._blame(scope.bind({"tile": tile, "heading": const(0)}), clauses)
            mark_fired(scope, blame)
            return blame

        for search in self._searches:

            def landing(tile: Expr, barred: Expr, retrace: bool = search.retrace) -> None:
                here = scope.bind({"tile": tile, "heading": const(0)})
                if not retrace:
                    self._land(here)
                    return
                with self.code.when(barred.ne(0)):
                    self.refused(here, Stage.LANDING, barred)

            if by_choice or not self.unit.switches.search_reuse:
                search.restart(scope, scope.scalar("origin"))
            search.each_landing(scope, (fewest, most), blocked, landing)

    def _land(self, scope: Scope, barred: Expr | None = None) -> None:
        code, clauses = self.code, self._clauses(Trigger.LANDING)
        if self.unit.ruleset.carries(self.move.name):
            blame = code.variable(0 if barred is None else barred, self._blames)
            with code.block() as judged:

                def visit(here: Scope, _: Expr) -> None:
                    code.set(blame, self._blame(here, clauses, blame))
                    code.leave(judged, blame.ne(0))

                def overshot() -> None:
                    code.set(blame, self.unit.config.reason_numbers[self.move.name])
                    code.leave(judged)

                carrying.each_landing(scope, self.move, visit, overshot)
        else:
            blame = self._blame(scope, clauses, barred)
        code.if_else(
            blame.eq(0),
            lambda: self.allowed(scope),
            lambda: self.refused(scope, Stage.LANDING, blame),
        )


@memoised
def _by_stage(
    unit: Unit, clauses: tuple[BlockClause, ...], choices: frozenset[str]
) -> dict[Stage, list[BlockClause]]:
    """Each `block` is asked as soon as all that it speaks of is settled."""
    found: dict[Stage, list[BlockClause]] = {stage: [] for stage in Stage}
    for clause in clauses:
        uses = dependencies(clause.condition).free if clause.condition else frozenset()
        needs_piece = clause.trigger is Trigger.LEAVING or uses - {ME}
        stage = Stage.CHOICES if uses & choices else Stage.PIECE if needs_piece else Stage.MOVE
        found[stage].append(clause)
    return found


@memoised
def _together(unit: Unit, conditions: tuple[Expression | None, ...]) -> Dependencies:
    """Many moves have the same."""
    return reduce(or_, map(dependencies, filter(None, conditions)), Dependencies())


def _judge(scope: Scope, clause: BlockClause, blame: Expr) -> None:
    inner = evolve(scope, rule=clause.rule)
    if clause.trigger is Trigger.LEAVING:
        inner = inner.bind({"tile": scope.scalar("origin")})
    with scope.code.when(inner.value(clause.condition) if clause.condition else 1):
        mark_reached(scope, clause.span)
        scope.code.set(blame, scope.unit.config.reason_numbers[clause.rule])
        unless_waived(scope, clause.rule, blame)
