"""Checks every declaration, and puts the `Ruleset` together."""

from contextlib import suppress

from attrs import evolve

from rulelang.checking.boards import check_layouts, check_tracks
from rulelang.checking.causes import with_cause
from rulelang.checking.cycles import find_circular_first_values, find_cycles
from rulelang.checking.examples import check_example
from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.moves import check_move
from rulelang.checking.names import Environment, Names
from rulelang.checking.report import Reporter, TooManyErrors
from rulelang.checking.rules import check_rule
from rulelang.checking.statements import check_block
from rulelang.diagnostics import Diagnostic, RulesetError, too_many
from rulelang.model import types
from rulelang.model.ruleset import Example, Invariant, Kind, Procedure, Ruleset, Var
from rulelang.syntax.tree import Line
from rulelang.variants.sources import Family
from rulelang.variants.stacking import Stack


def check(family: Family, stack: Stack, problems: list[Diagnostic]) -> Ruleset:
    """The ruleset, which is fit to run only if nothing was added to `problems`."""
    report = Reporter(stack)
    try:
        typer = ExpressionChecker(Names(stack, report))
        ruleset = _ruleset(family, stack, typer)
    except TooManyErrors:
        raise RulesetError(too_many()) from None
    finally:
        problems += [with_cause(found, stack, family.ancestors) for found in report.findings()]
    problems += find_cycles(ruleset) or find_circular_first_values(ruleset)
    return evolve(ruleset, inherited_examples=_inherited_examples(typer, stack))


def _ruleset(family: Family, stack: Stack, typer: ExpressionChecker) -> Ruleset:
    names, definitions = typer.names, typer.definitions
    for line in names.declared("let"):
        definitions.let(line, line.span)
    moves = {line.name.text: check_move(typer, line) for line in names.declared("move")}
    hints = [
        typer.check(line.value, Environment(), types.NUMBER) for line in names.declared("hint")
    ]
    return Ruleset(
        bundle=family.bundle,
        stack=stack,
        colours=names.colours,
        player_counts=names.player_counts,
        grid=names.grid,
        layouts=check_layouts(typer),
        tracks=check_tracks(names),
        tile_kinds=_kinds(typer, "tile"),
        piece_kinds=_kinds(typer, "piece"),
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
        rules={line.name.text: check_rule(typer, line, moves) for line in names.declared("rule")},
        invariants={line.name.text: _invariant(typer, line) for line in names.declared("always")},
        hint=hints[0] if hints else None,
        examples=tuple(check_example(typer, line) for line in stack.examples),
        inherited_examples=(),
    )


def _kinds(typer: ExpressionChecker, verb: str) -> tuple[Kind, ...]:
    def kind(line: Line) -> Kind:
        counts = [typer.constant(typer.check(n, Environment(), types.NUMBER)) for n in line.values]
        count = counts[0] if counts else None
        return Kind(line.name.text, line.span, line.said("glyph"), count, bool(line.part("each")))

    return tuple(map(kind, typer.names.declared(verb)))


def _var(typer: ExpressionChecker, line: Line) -> Var | None:
    var = typer.definitions.var(line, line.span)
    initial = line.part("initial")
    if var is None or initial is None or var.name in typer.report.doubtful:
        return var
    scope = (
        Environment().with_local(var.per, types.WRITTEN[var.per])
        if var.per in types.WRITTEN
        else Environment()
    )
    return evolve(var, initial=typer.check(initial.value, scope, var.type))


def _procedure(typer: ExpressionChecker, line: Line) -> Procedure:
    parameters, scope = typer.definitions.parameters(line)
    return Procedure(parameters, check_block(typer, line.body, scope))


def _invariant(typer: ExpressionChecker, line: Line) -> Invariant:
    conditions = tuple(typer.check(part.value, Environment(), types.TRUTH) for part in line.body)
    return Invariant(line.name.text, line.span, line.sentence, conditions)


def _inherited_examples(typer: ExpressionChecker, stack: Stack) -> tuple[Example, ...]:
    """Those that still make sense. A variant may rightly break the others."""
    kept = []
    lets = typer.definitions.lets
    for line in stack.inherited_examples:
        typer.report.clear()
        known = len(lets)
        with suppress(TooManyErrors):
            example = check_example(typer, line)
            if typer.report.is_empty:
                kept.append(example)
                continue
        # What it took from the prelude may make no sense on this board.
        while len(lets) > known:
            lets.popitem()
    return tuple(kept)
