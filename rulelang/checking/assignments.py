"""Checks `=`, and turns `+=`, `-=`, `add` and `remove` into it."""

from attrs import evolve

from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment, for_one_key
from rulelang.checking.typer import Typer
from rulelang.diagnostics import shortened
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import PROPERTIES, Builtin
from rulelang.model.expressions import Expression
from rulelang.model.statements import AdjustStmt, AssignStmt
from rulelang.syntax.tree import Line, ParsedExpr

_OF_ONE = ("add", "take_out")
_PIECES = "A piece leaves by `discard PIECE` or `put PIECE in reserve`."
_GROWING = ("increase", "add")


def check_assignment(
    typer: ExpressionChecker, line: Line, scope: Environment
) -> AssignStmt | AdjustStmt | None:
    """None for one that has been reported as wrong."""
    place, written = line.values[::-1] if line.verb in _OF_ONE else line.values
    is_off_the_board = line.verb == "take_out" and place.span.text in ("board", "game")
    absent = {place.span.text: _PIECES} if is_off_the_board else scope.absent
    target = typer.infer(place, evolve(scope, absent=absent))
    die = typer.definitions.dice[target.name] if isinstance(target, e.DieResult) else None
    is_fixed = _is_face(target) or _is_of_a_pile(target) or (die and (die.is_deck or die.at_once))
    if not isinstance(target, e.FieldRef | e.DieResult) or is_fixed:
        if not isinstance(target, e.Invalid):
            message = f"`{target.span.text}` cannot be changed."
            typer.report.add("not-assignable", message, target.span, _other_way(line, target))
        typer.infer(written, scope)
        return None
    if line.verb == "assign":
        value = typer.check(written, scope, target.type)
    elif target.type.element or line.verb in _OF_ONE:
        value = _changed_list(typer, line, target, written, scope)
    else:
        before = typer.fit(target, types.NUMBER)
        amount = typer.check(written, scope, types.NUMBER if target.type != types.UNKNOWN else None)
        change = e.Operation("+" if line.verb in _GROWING else "-", amount, line.span)
        value = e.Arithmetic(types.NUMBER, line.span, before, (change,))
    if isinstance(target, e.DieResult):
        return AdjustStmt(line.span, target.name, value)
    return AssignStmt(line.span, target, value)


def _changed_list(
    typer: Typer, line: Line, target: Expression, written: ParsedExpr, scope: Environment
) -> Expression:
    change, element = typer.infer(written, scope), target.type.element
    name, given = shortened(target.span.text), shortened(written.span.text)
    grows = line.verb in _GROWING
    by_sign = f"Write `{name} {'+=' if grows else '-='} {given}`."
    if types.UNKNOWN in (target.type, change.type):
        return target
    if element is None:
        message = f"`{name}` is {target.type}, and not a stored list."
        hint = by_sign if target.type == types.NUMBER else f"To change it, write `{name} = …`."
        typer.report.add("wrong-type", message, target.span, hint)
    elif line.verb in _OF_ONE and change.type == target.type:
        message = f"`{given}` is {change.type}, but here it must be just one."
        typer.report.add("wrong-type", message, change.span, by_sign)
    elif line.verb not in _OF_ONE and change.type == element:
        message = f"`{given}` is {change.type}, but here it must be {target.type}."
        way = f"add {given} to" if grows else f"remove {given} from"
        typer.report.add("wrong-type", message, change.span, f"Write `{way} {name}`.")
    elif line.verb in _OF_ONE:
        change = e.ListLiteral(target.type, change.span, (typer.fit(change, element),))
    else:
        change = typer.fit(change, target.type)
    if grows:
        return e.Concatenation(target.type, line.span, (target, change))
    return e.Difference(target.type, line.span, target, change)


def _is_face(target: Expression) -> bool:
    field = target.field if isinstance(target, e.FieldRef) else None
    return field is not None and not field.is_variable and field not in PROPERTIES


def _is_of_a_pile(target: Expression) -> bool:
    subject = target.subject if isinstance(target, e.FieldRef) else None
    return subject is not None and subject.type == types.PILE


def _other_way(line: Line, target: Expression) -> str:
    if _is_face(target):
        return "A face is printed on the piece. What changes belongs in a `var`."
    if _is_of_a_pile(target):
        return "A pile stays as it is declared."
    if target.type == types.PILE:
        return "Pieces come and go by `put PIECE on PILE` and `deal`."
    if line.verb in _OF_ONE and target.type == types.PLAYER:
        return "Items come and go by `collect`, `spend`, `give` and `take`."
    if line.verb in _OF_ONE and target.type == types.TILE:
        return "A piece comes by `put PIECE on TILE`. " + _PIECES
    if for_one_key(target):
        return f"It has several values. Change one at a time, as in `{target.span.text}[…]`."
    match target:
        case e.BuiltinCall(builtin=Builtin.TILE_OF):
            return "Write `put PIECE on TILE`."
        case e.BuiltinCall(builtin=Builtin.FACE_DOWN):
            return "Write `turn PIECE face down`, or `face up`."
        case e.BuiltinCall(builtin=Builtin.HELD):
            return "Use `collect`, `spend`, `give` and `take`."
        case e.DieResult():
            return "Only a single die can be made to count as another value. Copy this to a `var`."
        case e.OptionRef():
            return "A variant changes an option with `set`, at the left margin."
        case e.Subscript(items=e.FieldRef()):
            return "A stored list changes by `add` and `remove`, or as a whole."
        case e.ListCall() if target.type.element == types.PIECE:
            return "Pieces move by `put`, `push`, `swap` and `discard`."
    return "Only a `var`, a die, an `owner` and a `kind` can change."
