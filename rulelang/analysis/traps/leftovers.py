"""A tile whose kind a variant changes, and which keeps a value that went with its old kind."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

from rulelang.analysis.traps.lineage import Lineage
from rulelang.diagnostics import Diagnostic, Label, Span, shortened
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import Constant, Expression, FieldRef, NoneValue
from rulelang.model.parts import KIND_OF_TILE, Field
from rulelang.model.ruleset import Marks, Ruleset
from rulelang.model.statements import AssignStmt
from rulelang.model.traversal import substatements
from rulelang.syntax.tree import Line
from rulelang.variants.stacking import flatten


@frozen
class _Change:
    kind: int
    span: Span


def left_over_values(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """One warning for each line and variable, however many tiles the line marks."""
    boards = (d.line for d in ruleset.stack.declarations if d.line.verb == "board")
    lines = [line for board in boards for line in flatten(board.body)]
    lineage, changes = Lineage(ruleset), _changes(ruleset, lines)
    given_with: dict[Span, int] = {}
    for line in lines:
        kind = _kind_of(ruleset, line)
        given_with |= {mark.value.span: kind for mark in line.all("mark") if mark.values}
    assigned = {(s.target.field, s.span.source) for s in _setting_up(ruleset)}
    found: dict[tuple[Span, Field], Diagnostic] = {}
    for layout in ruleset.layouts.values():
        usual = _usual(layout, changes)
        for tile, change in changes.items():
            for field, value in layout[tile - 1].fields.items():
                if lineage.knows(value.span, change.span) or isinstance(value, NoneValue):
                    continue
                old = given_with.get(value.span)
                fits = old == change.kind if old else field in usual[change.kind]
                is_mended = (field, change.span.source) in assigned
                if not (fits or is_mended or (change.span, field) in found):
                    found[change.span, field] = _warning(ruleset, tile, change, field, value)
    yield from found.values()


def _warning(
    ruleset: Ruleset, tile: int, change: _Change, field: Field, value: Expression
) -> Diagnostic:
    name, kind = ruleset.grid.names[tile - 1], ruleset.tile_kinds[change.kind - 1].name
    mark = f"{field.name} = {shortened(value.span.text)}"
    message = f"`@{name}` becomes `{kind}` here, but its `{mark}` is left over."
    nothing = {types.TRUTH: "false", types.NUMBER: "…"}.get(ruleset.type_of(field), "none")
    hint = f"Give it `{field.name} = {nothing}` too. To keep the value, write it again."
    labels = (Label(value.span, "given here"),)
    return Diagnostic("left-over-value", message, change.span, hint, labels, "warning")


def _changes(ruleset: Ruleset, lines: list[Line]) -> dict[int, _Change]:
    """By tile, the last `at` line or statement of the setup that says what kind it is."""
    grid, found = ruleset.grid, dict[int, _Change]()
    for line in lines:
        if line.verb == "at" and (kind := _kind_of(ruleset, line)):
            for run in line.all("run"):
                ends = [grid.numbers[word.text] for word in run.words]
                tiles = grid.between(*ends) if ends[1:] else ends
                found |= dict.fromkeys(tiles or (), _Change(kind, line.span))
    for statement in _setting_up(ruleset):
        match statement.target, statement.value:
            case FieldRef(subject=Constant(number=tile)) as target, Constant(number=kind):
                if target.field == KIND_OF_TILE:
                    found[tile] = _Change(kind, statement.span)
    return found


def _setting_up(ruleset: Ruleset) -> Iterator[AssignStmt]:
    bodies = (clause.body for clause in ruleset.handlers(Trigger.SETUP))
    return (s for body in bodies for s in substatements(body) if isinstance(s, AssignStmt))


def _kind_of(ruleset: Ruleset, line: Line) -> int:
    """The kind of tile that a line of the board names, or 0."""
    kinds = ruleset.names(types.TILE_KIND)
    named = [mark.name.text for mark in line.all("mark") if not mark.values]
    return next((kinds.index(name) + 1 for name in reversed(named) if name in kinds), 0)


def _usual(layout: tuple[Marks, ...], changes: dict[int, _Change]) -> dict[int, set[Field]]:
    """By kind, the fields that some tile has whose kind comes from the map."""
    found: dict[int, set[Field]] = defaultdict(set)
    for tile, marks in enumerate(layout, 1):
        if tile not in changes:
            found[marks.kind].update(marks.fields)
    return found
