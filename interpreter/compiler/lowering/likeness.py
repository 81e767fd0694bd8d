"""Which pieces can swap numbers without any rule noticing.

`pieces`, `reserve` and a player's pieces are listed by number. A rule that takes the first of such
a list, or goes through it with effects whose order matters, tells alike pieces apart.
"""

from collections.abc import Iterator

from rulelang.checking.terms import Step, Term, every_step
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.turns import course
from rulelang.interpreter.compiler.lowering.waiting import event_may_pause
from rulelang.model import types

Kinds = frozenset[int]
_BY_NUMBER = ("pieces", "reserve", "player pieces")


@once
def sorts(program: Program) -> list[tuple[int, int, int]]:
    """For each piece, a key that it shares with those that it can swap numbers with."""
    roster, changing = program.roster, program.changing
    apart = _told_apart(program)
    everyone = (apart and "piece kind" in changing) or _reserve_tells(program)
    return [
        (
            0 if "piece owner" in changing else roster.owners[piece],
            0 if "piece kind" in changing else roster.kinds[piece],
            piece if everyone or roster.kinds[piece] in apart else 0,
        )
        for piece in range(1, roster.size + 1)
    ]


def _reserve_tells(program: Program) -> bool:
    """Of the reserve, the lowest number moves. That shows if pieces differ and come back to it."""
    variables = program.ruleset.vars.values()
    differ = (
        {"piece kind", "piece owner"} & program.changing
        or any(var.per == "piece" or var.type == types.PIECE for var in variables)
        or any(course(program).saved_pieces.values())
    )
    leave = any(move.from_reserve or move.movers for move in program.ruleset.moves.values())
    come_back = any(step.op in ("put", "push") and len(step.args) == 1 for step in program.steps)
    return bool(differ and leave and come_back)


def _told_apart(program: Program) -> Kinds:
    """A setup that never waits is over before any two positions can be compared."""
    ruleset = program.ruleset
    clauses = [clause for rule in ruleset.rules.values() for clause in rule.clauses]
    if not event_may_pause(program, "setup", ""):
        clauses = [clause for clause in clauses if clause.event != "setup"]
    bodies = [clause.body for clause in clauses]
    bodies += [procedure.body for procedure in ruleset.procedures.values()]
    bodies += [move.effect for move in ruleset.moves.values()]
    steps = [step for body in bodies for step in every_step(body)]
    terms = [term for clause in clauses for term in (clause.condition, clause.value)]
    terms += [var.initial for var in ruleset.vars.values() if var.per in ("turn", "tile")]
    terms += [arg for step in steps for arg in step.args]
    for move in ruleset.moves.values():
        terms += [move.movers, move.to, move.along, *move.steps, *dict(move.choices).values()]
    # A list that is given a name could be used in any way.
    named = [s for s in steps if s.op in ("let", "do") or (s.op == "for" and not _in_any_order(s))]
    found = [_ordered(program, arg) for step in named for arg in step.args]
    return Kinds().union(*found, *(kinds for t in terms if t for kinds in _looks(program, t)))


def _in_any_order(loop: Step) -> bool:
    return all(
        step.op in ("discard", "put") and [arg.op for arg in step.args] == ["local"]
        for step in loop.body
    )


def _looks(program: Program, outer: Term) -> Iterator[Kinds]:
    for term in outer.walk():
        if term.op in ("first", "element", "index") or (
            term.op == "for" and term.args[1].op == "until"
        ):
            yield _ordered(program, term.args[0])
        elif term.op == "let":
            yield from (_ordered(program, arg) for arg in term.args)
            yield _looks_of_let(program, term.name)


@once
def _looks_of_let(program: Program, name: str) -> Kinds:
    return Kinds().union(*_looks(program, program.ruleset.lets[name].value))


@once
def _ordered(program: Program, term: Term) -> Kinds:
    """The kinds of piece whose numbers decide the order of this list."""
    if not term.type.depth:
        return Kinds()
    if term.op in _BY_NUMBER:
        return Kinds(range(1, len(program.ruleset.piece_kinds) + 1))
    if term.op == "let":
        return _ordered(program, program.ruleset.lets[term.name].value)
    found = [_ordered(program, arg) for arg in term.args]
    if term.op == "for" and term.args[1].op == "filter":
        test = term.args[1].args[0]
        is_own = test.op == "is" and test.args[0].op == "local" and test.args[0].name == term.name
        if is_own and term.args[0].op in _BY_NUMBER and test.args[1].op == "literal":
            found[0] = Kinds([test.args[1].number])
    return Kinds().union(*found)
