"""Checks blocks of effects."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment
from rulelang.model import expressions as e
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.builtins import Builtin
from rulelang.model.expressions import Expression
from rulelang.model.statements import STATEMENTS, Stmt, Stmts
from rulelang.syntax.tree import Line, ParsedExpr

_CONTINUED = ("if", "elif", "play", "lost")
"""An `elif` or an `else` can follow these."""


def check_block(typer: ExpressionChecker, lines: Sequence[Line], scope: Environment) -> Stmts:
    block: list[Stmt] = []
    for line, *continuations in _chains(typer, lines):
        if line.verb == "local":
            value = typer.infer(line.value, scope)
            block.append(s.LetStmt(line.span, line.name.text, value))
            scope = scope.with_local(line.name, value.type)
        elif line.verb in ("if", "elif", "else", "lost"):
            block += _branches(typer, [line, *continuations], scope)
        elif line.verb == "play":
            for word in line.words:
                typer.names.find(word, "move")
            moves = tuple(word.text for word in line.words)
            block.append(s.PlayStmt(line.span, moves, _branches(typer, continuations, scope)))
        elif statement := _statement(typer, line, scope):
            block.append(statement)
    return tuple(block)


def _chains(typer: ExpressionChecker, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each line with the `elif` and `else` lines that belong to it."""
    chain: list[Line] = []
    for line in lines:
        continues = line.verb in ("elif", "else")
        if continues and chain and chain[-1].verb in _CONTINUED:
            chain.append(line)
            continue
        if chain:
            yield chain
        chain = [line]
        if continues:
            message = f"This `{line.verb}` has no `if` or `play` just before it."
            typer.report.add("misplaced-line", message, line.span, "Line it up with its `if`.")
            yield chain
            chain = []
    if chain:
        yield chain


def _branches(typer: ExpressionChecker, lines: Sequence[Line], scope: Environment) -> Stmts:
    branches = tuple(
        s.Branch(typer.check(line.value, scope, types.TRUTH), check_block(typer, line.body, scope))
        for line in lines
        if line.values
    )
    last = lines[-1].body if lines and lines[-1].verb == "else" else ()
    otherwise = check_block(typer, last, scope)
    return (s.IfStmt(lines[0].span, branches, otherwise),) if branches else otherwise


def _statement(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt | None:
    """None for one that has been reported as wrong."""
    span = line.span
    match line.verb:
        case "assign" | "increase" | "decrease":
            return _assignment(typer, line, scope)
        case "for":
            items, inner = typer.generator(line.value, scope)
            return s.ForStmt(
                span, line.value.word.text, items, check_block(typer, line.body, inner)
            )
        case "while":
            condition = typer.check(line.value, scope, types.TRUTH)
            return s.WhileStmt(span, condition, check_block(typer, line.body, scope))
        case "as":
            player = typer.check(line.value, scope, types.PLAYER)
            return s.AsStmt(span, player, check_block(typer, line.body, scope))
        case "roll" | "draw":
            typer.names.find(line.name, "die" if line.verb == "roll" else "deck")
            return s.RollStmt(span, line.name.text)
        case "put" | "push":
            piece = typer.check(line.values[0], scope, types.PIECE)
            tile = _place(typer, line.values[1], scope)
            return (s.PutStmt if line.verb == "put" else s.PushStmt)(span, piece, tile)
        case "collect" | "spend":
            amount: Expression = e.Constant(types.NUMBER, span, 1)
            if len(line.values) > 1:
                amount = typer.check(line.values[0], scope, types.NUMBER)
            item = typer.check(line.values[-1], scope, types.ITEM)
            return (s.CollectStmt if line.verb == "collect" else s.SpendStmt)(span, amount, item)
        case "do":
            return _do(typer, line, scope)
    return _by_description(typer, line, scope)


def _by_description(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    kind = STATEMENTS[line.verb.replace("_", " ")]
    assert kind.about.operands is not None, f"`{line.verb}` needs a checker of its own."
    operands = [
        typer.some(value, scope, type.element) if type.element else typer.check(value, scope, type)
        for value, type in zip(line.values, kind.about.operands, strict=False)
    ]
    return cast(Callable[..., Stmt], kind)(line.span, *operands)


def _do(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    args = None
    if procedure := typer.names.find(line.name, "procedure"):
        wanted = [type for _, type in typer.definitions.parameters(procedure.line)[0]]
        args = typer.references.arguments(line.name, line.values, wanted, scope)
    return s.DoStmt(line.span, line.name.text, args or ())


def _place(typer: ExpressionChecker, place: ParsedExpr, scope: Environment) -> Expression | None:
    """None for the reserve."""
    hidden = "reserve" in scope.locals or "reserve" in typer.names.symbols
    if place.op == "name" and place.word.text == "reserve" and not hidden:
        return None
    return typer.check(place, scope, types.TILE)


def _assignment(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt | None:
    target, written = typer.infer(line.values[0], scope), line.values[1]
    if not isinstance(target, e.FieldRef | e.Invalid):
        message = f"`{target.span.text}` cannot be changed."
        typer.report.add("not-assignable", message, target.span, _other_way(target))
        typer.infer(written, scope)
        return None
    if line.verb == "assign":
        value = typer.check(written, scope, target.type)
    else:
        before, amount = typer.fit(target, types.NUMBER), typer.check(written, scope, types.NUMBER)
        change = e.Operation("+" if line.verb == "increase" else "-", amount, line.span)
        value = e.Arithmetic(types.NUMBER, line.span, before, (change,))
    return s.AssignStmt(line.span, target, value) if isinstance(target, e.FieldRef) else None


def _other_way(target: Expression) -> str:
    match target:
        case e.BuiltinCall(builtin=Builtin.TILE_OF):
            return "Write `put PIECE on TILE`."
        case e.BuiltinCall(builtin=Builtin.HELD):
            return "Use `collect` and `spend`."
        case e.OptionRef():
            return "A variant changes an option with `set`, at the left margin."
    return "Only a `var`, an `owner` and a `kind` can change."
