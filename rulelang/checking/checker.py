"""Checks every declaration, and puts the `Ruleset` together."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from attrs import evolve

from rulelang.checking.boards import check_layouts, check_tracks
from rulelang.checking.causes import with_cause
from rulelang.checking.cycles import find_circular_first_values, find_cycles
from rulelang.checking.examples import check_example
from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.faces import check_agreement
from rulelang.checking.legend import Legend
from rulelang.checking.looks import check_about, check_labels, check_looks, check_props, check_show
from rulelang.checking.moves import check_move
from rulelang.checking.names import Environment, Names
from rulelang.checking.piles import check_pile
from rulelang.checking.positions import Positions
from rulelang.checking.report import Reporter, TooManyErrors
from rulelang.checking.rules import check_rules
from rulelang.checking.statements import check_block
from rulelang.checking.variables import with_first_value
from rulelang.diagnostics import Diagnostic, RulesetError, too_many
from rulelang.model import types
from rulelang.model.expressions import Constant, Expression
from rulelang.model.ruleset import Invariant, Kind, Procedure, Ruleset, Var
from rulelang.syntax.tree import Line
from rulelang.variants.sources import Family, bundled
from rulelang.variants.stacking import Stack

T = TypeVar("T")


def check(family: Family, stack: Stack, problems: list[Diagnostic]) -> Ruleset:
    """The ruleset, which is fit to run only if nothing was added to `problems`."""
    report = Reporter(stack)
    try:
        typer = ExpressionChecker(Names(stack, report))
        ruleset, positions = _ruleset(family, stack, typer)
        typer.cards.check_undrawn(partial(check_block, typer))
        own = {s.span: check_show(typer, s) for s in stack.shows if s.span.source.name == stack.own}
    except TooManyErrors:
        raise RulesetError(too_many()) from None
    finally:
        problems += [with_cause(found, stack, family.ancestors) for found in report.findings()]
    problems += find_cycles(ruleset) or find_circular_first_values(ruleset)
    shows = (
        own[line.span] if line.span in own else _inherited(typer, partial(check_show, typer), line)
        for line in stack.shows
    )
    example = partial(check_example, typer, positions)
    examples = (_inherited(typer, example, line) for line in stack.inherited_examples)
    longer = (
        form for line in typer.names.declared("hint") for form in _shortenings(line, stack)[:-1]
    )
    hints = (_inherited(typer, partial(_hint, typer), form) for form in longer)
    return evolve(
        ruleset,
        hint=next(filter(None, hints), ruleset.hint),
        shows=tuple(filter(None, shows)),
        inherited_examples=tuple(filter(None, examples)),
    )


def _ruleset(family: Family, stack: Stack, typer: ExpressionChecker) -> tuple[Ruleset, Positions]:
    names, definitions = typer.names, typer.definitions
    for line in names.declared("let"):
        definitions.let(line, line.span)
    moves = {line.name.text: check_move(typer, line) for line in names.declared("move")}
    hints = [_hint(typer, _shortenings(line, stack)[-1]) for line in names.declared("hint")]
    lines = [line for file in family.files for line in file.lines]
    for line in (line for line in lines if line.verb == "about"):
        check_about(typer.report, line)
    legend = Legend(typer)
    positions = Positions(legend, check_layouts(names, legend))
    ruleset = Ruleset(
        bundle=family.bundle,
        stack=stack,
        colours=names.colours,
        player_counts=names.player_counts,
        grid=names.grid,
        layouts=positions.layouts,
        tracks=check_tracks(names),
        tile_kinds=_kinds(typer, "tile"),
        piece_kinds=_pieces(typer),
        items=_kinds(typer, "item"),
        enums=names.enums,
        options={
            o.name: o
            for line in names.declared("option")
            if (o := definitions.option(line, line.span))
        },
        dice={
            d.name: d
            for line in names.declared("die", "deck")
            if (d := definitions.die(line, line.span))
        },
        vars={var.name: var for line in names.declared("var") if (var := _var(typer, line))},
        lets={name: let for name, let in definitions.lets.items() if not let.in_prelude},
        procedures={
            line.name.text: _procedure(typer, line) for line in names.declared("procedure")
        },
        moves=moves,
        rules=check_rules(typer, names.declared("rule"), moves),
        invariants={line.name.text: _invariant(typer, line) for line in names.declared("always")},
        hint=hints[0] if hints else None,
        examples=tuple(check_example(typer, positions, line) for line in stack.examples),
        inherited_examples=(),
        looks=check_looks(names),
        labels=check_labels(names, family.ancestors),
        piles={line.name.text: check_pile(names, line) for line in names.declared("pile")},
        props=check_props(typer.report, [line for line in lines if line.verb == "kit"]),
    )
    return ruleset, positions


def _hint(typer: ExpressionChecker, line: Line) -> Expression:
    return typer.check(line.value, Environment(), types.NUMBER)


def _shortenings(hint: Line, stack: Stack) -> list[Line]:
    """Itself, and if it is an inherited, bundled sum, the same with ever fewer terms.

    Such a hint may gain terms in a later release, which must not break a variant that removed or
    changed what they use.
    """
    whole, source = hint.value, hint.span.source.name
    is_sum = whole.op == "arithmetic" and all(word.text in "+-" for word in whole.words)
    if not is_sum or source == stack.own or source not in bundled():
        return [hint]
    sums = [
        evolve(whole, args=whole.args[: n + 1], words=whole.words[:n])
        for n in range(len(whole.words), 0, -1)
    ]
    return [evolve(hint, values=(value,)) for value in (*sums, whole.args[0])]


def _kinds(typer: ExpressionChecker, verb: str) -> tuple[Kind, ...]:
    def kind(line: Line) -> Kind:
        counts = [typer.constant(typer.check(n, Environment(), types.NUMBER)) for n in line.values]
        count = counts[0] if counts else None
        return Kind(line.name.text, line.span, line.said("glyph"), count, bool(line.part("each")))

    return tuple(map(kind, typer.names.declared(verb)))


def _pieces(typer: ExpressionChecker) -> tuple[Kind, ...]:
    lines = list(typer.names.declared("piece"))
    printed = [typer.definitions.faces(line, line.span) or [] for line in lines]
    check_agreement(typer, printed)
    return tuple(
        evolve(
            kind,
            count=kind.count or (Constant(types.NUMBER, line.span, 1) if faces else None),
            faces=tuple((name.text, column) for name, column in faces),
            secret=bool(line.part("secret")),
        )
        for kind, line, faces in zip(_kinds(typer, "piece"), lines, printed, strict=True)
    )


def _var(typer: ExpressionChecker, line: Line) -> Var | None:
    var = typer.definitions.var(line, line.span)
    return var and with_first_value(typer, var, line)


def _procedure(typer: ExpressionChecker, line: Line) -> Procedure:
    parameters, scope = typer.definitions.parameters(line)
    return Procedure(parameters, check_block(typer, line.body, scope))


def _invariant(typer: ExpressionChecker, line: Line) -> Invariant:
    conditions = tuple(typer.check(part.value, Environment(), types.TRUTH) for part in line.body)
    return Invariant(line.name.text, line.span, line.sentence, conditions)


def _inherited(typer: ExpressionChecker, check: Callable[[Line], T], line: Line) -> T | None:
    """An ancestor's example, `show` or hint, if it still makes sense. A variant may break it."""
    lets, known = typer.definitions.lets, len(typer.definitions.lets)
    typer.report.clear()
    typer.cards.faulty.clear()
    with suppress(TooManyErrors):
        checked = check(line)
        if typer.report.is_empty:
            return checked
    # What it took from the prelude may make no sense on this board.
    while len(lets) > known:
        lets.popitem()
    return None
