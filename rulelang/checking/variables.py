"""Checks `var` declarations: what one holds, and for what it has a value each."""

from attrs import evolve

from rulelang.checking.names import Environment
from rulelang.checking.symbols import Symbol
from rulelang.checking.typer import Typer
from rulelang.diagnostics import Label, nearest
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.parts import Per
from rulelang.model.ruleset import Keys, Var
from rulelang.model.types import Type
from rulelang.syntax.tree import Line, ParsedExpr


def check_var(typer: Typer, line: Line) -> Var:
    """Without its first value, which may read anything."""
    type, bounds = _held(typer, line)
    most = _most(typer, line)
    if line.part("listed"):
        type = types.list_of(type) if most else types.UNKNOWN
    per = Symbol("var", line.name, line).per
    keys, secret = _keys(typer, line), line.part("secret")
    if secret and per in (Per.PIECE, Per.TURN):
        hint = "It can be `per player`, `per tile`, or have no such `per`."
        if per is Per.PIECE:
            hint += " A piece that is not seen shows none of its variables."
        typer.report.add(
            "bad-secret", f"A `per {per}` variable cannot be secret.", secret.span, hint
        )
    return Var(line.name.text, line.span, type, bounds, per, None, keys, most, bool(secret))


def with_first_value(typer: Typer, var: Var, line: Line) -> Var:
    initial = line.part("initial")
    if initial is None or var.name in typer.report.doubtful:
        return var
    scope = Environment()
    if var.per.has_subject:
        scope = scope.with_local(var.per, types.WRITTEN[var.per])
    if var.keys:
        scope = scope.with_local(var.keys.local, var.keys.type)
    return evolve(var, initial=typer.check(initial.value, scope, var.type))


def _held(typer: Typer, line: Line) -> tuple[Type, tuple[Expression, ...]]:
    """The type and the range of a single value, or of a list's elements."""
    written, listed = line.value, bool(line.part("listed"))
    if written.op == "range" and not line.part("kinds"):
        return types.NUMBER, _bounds(typer, written)
    if written.op == "name":
        type = typer.names.written_type(written.word, line, plural=listed)
        if type != types.NUMBER:
            return type, ()
    message = "A variable needs a type here, or a range if it is a number."
    hint = f"For example: `{'list of 1..6' if listed else '0..10'}`."
    if written.op == "list":
        hint = (
            "A list is written as `list of tiles, at most 20`, and a choice of names as an `enum`."
        )
    typer.report.add("missing-range", message, written.span, hint)
    return types.UNKNOWN, ()


def _bounds(typer: Typer, written: ParsedExpr) -> tuple[Expression, ...]:
    return tuple(map(typer.constant, typer.ends(written, Environment())))


def _most(typer: Typer, line: Line) -> Expression | None:
    lists, most = line.all("listed"), line.part("most")
    if len(lists) > 1:
        hint = "For several lists, add a `per`, as in `per player` or `per 1..3`."
        typer.report.add("wrong-type", "A list of lists cannot be stored.", lists[1].span, hint)
    elif lists and most:
        return typer.constant(typer.check(most.value, Environment(), types.NUMBER))
    elif lists:
        written = lists[0].span.to((line.part("kinds") or line.value).span)
        hint = f"For example: `{written.text}, at most 20`."
        typer.report.add("missing-range", "A stored list needs a greatest length.", written, hint)
    elif most:
        hint = "A number has a range, as in `0..10`. A list is a `list of tiles, at most 20`."
        typer.report.add("wrong-type", "Only a list has `at most`.", most.span, hint)
    return None


def _keys(typer: Typer, line: Line) -> Keys | None:
    report, enums = typer.report, typer.names.enums
    seen: dict[bool, Line] = {}
    keys = None
    for part in (part for part in line.parts if part.verb in ("per", "keys")):
        is_key = part.verb == "keys" or part.name.text not in tuple(Per)
        if part.verb == "keys":
            keys = Keys(types.NUMBER, _bounds(typer, ParsedExpr("range", part.span, part.values)))
        elif is_key and part.name.text in enums:
            keys = Keys(typer.names.type(part.name))
        elif is_key:
            if nearest(part.name.text, [*filter(None, Per), *enums]) in enums:
                message = f"`{part.name.text}` is not a type."
                report.unknown(part.name, message, typer.names.words("enum", "deck"))
            elif part.name.text not in report.doubtful:
                known = [*filter(None, Per), *enums]
                report.one_of(part.name, "what a variable can belong to", known)
            report.doubtful.add(line.name.text)
            continue
        if (first := seen.setdefault(is_key, part)) is not part:
            message = f"A variable cannot be both `{first.span.text}` and `{part.span.text}`."
            hint = (
                "One `per` can be `player`, `piece`, `tile` or `turn`, and one an enum or a range."
            )
            report.add("spare-word", message, part.span, hint, Label(first.span, "first here"))
            report.doubtful.add(line.name.text)
    return keys
