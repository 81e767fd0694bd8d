"""Checks the statements that handle cards: `put`, `deal`, `turn` and `reveal`."""

from collections.abc import Callable

from attrs import evolve

from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment, for_one_key
from rulelang.checking.piles import declaration, facing
from rulelang.checking.typer import invalid
from rulelang.diagnostics import Label, shortened
from rulelang.model import expressions as e
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.ruleset import Facing
from rulelang.model.statements import Stmt, Stmts
from rulelang.syntax.tree import Line, ParsedExpr

_PIECES = types.list_of(types.PIECE)


def check_put(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    pieces, tile = _pieces(typer, line.value, scope), place(typer, line.values[1], scope)
    side = _side(typer, line, tile)

    def put(piece: Expression) -> Stmts:
        moved = s.PutStmt(line.span, piece, tile)
        if side is None:
            return (moved,)
        turned = s.TurnStmt(line.span, piece, side is Facing.DOWN)
        return (turned, moved) if side is Facing.DOWN else (moved, turned)

    return _for_each(line, pieces, put)


def check_turn(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    found = typer.infer(line.value, scope)
    if found.type == types.PILE:
        message = f"`{shortened(found.span.text)}` is a pile, which always lies as it is declared."
        hint = "`put` its pieces on another pile, or `reveal` them."
        typer.report.add("bad-pile", message, found.span, hint)
    pieces, is_down = _fitted(typer, found), bool(line.part("face_down"))
    return _for_each(line, pieces, lambda piece: (s.TurnStmt(line.span, piece, is_down),))


def check_deal(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    *counts, source, target = line.values
    amount: Expression = e.Constant(types.NUMBER, line.span, 1)
    if counts:
        amount = typer.check(counts[0], scope, types.NUMBER)
    pile, tile = typer.check(source, scope, types.PILE), _target(typer, target, scope)
    return s.DealStmt(line.span, amount, pile, tile, _side(typer, line, tile) is Facing.DOWN)


def check_reveal(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt | None:
    """None if it is wrong, or if a variant has laid the secret open."""
    shown, span = typer.infer(line.value, scope), line.span
    players = typer.some(line.values[1], scope, types.PLAYER) if line.values[1:] else None
    variable = for_one_key(shown) or shown
    declared = declaration(typer.names, shown)
    if isinstance(shown, e.DieResult):
        declared = typer.names.symbols[shown.name].line
        if declared.part("secret"):
            return s.RevealStmt(span, die=shown.name, players=players)
    elif isinstance(variable, e.FieldRef) and variable.field.is_variable:
        declared = typer.names.symbols[variable.field.name].line
        if declared.part("secret"):
            if variable is shown and variable.key:
                message = f"`{variable.field.name}` can only be revealed with all its values."
                typer.report.add("bad-secret", message, shown.span, "Leave out the brackets.")
            return s.RevealStmt(span, variable=evolve(variable, key=None), players=players)
    is_open = declared and declared.verb == "pile" and facing(declared) is Facing.UP
    if shown.type in (types.PIECE, _PIECES, types.PILE, types.UNKNOWN) and not is_open:
        pieces = _fitted(typer, shown)
        pieces = pieces if pieces.type.depth else e.ListLiteral(_PIECES, pieces.span, (pieces,))
        return s.RevealStmt(span, pieces, players=players)
    if not (declared and declared.part("replace") and declared.span.source != span.source):
        _refuse_revealing(typer, shown, declared)
    return None


def _refuse_revealing(typer: ExpressionChecker, shown: Expression, declared: Line | None) -> None:
    text = shortened(shown.span.text)
    if declared is None:
        message = f"`{text}` is {shown.type}, which cannot be revealed."
        hint = "`reveal` shows pieces, a pile, a `secret var` or a `secret die`."
        other = f"Did you mean `{text}.pieces`?" if shown.type == types.TILE else ""
        hint += " " + (other or f'To tell everybody a value, write `say "{{{text}}}"`.')
        typer.report.add("bad-secret", message, shown.span, hint)
        return
    hint = f"Declare it as `secret {declared.verb} {declared.name.text}`, or leave this line out."
    if declared.verb == "pile":
        hint = "Everybody sees what is in a pile that is face up."
    message = f"`{text}` is no secret, so there is nothing to reveal."
    typer.report.add("bad-secret", message, shown.span, hint, Label(declared.span, "declared here"))


def place(typer: ExpressionChecker, written: ParsedExpr, scope: Environment) -> Expression | None:
    """None for the reserve."""
    hidden = "reserve" in scope.locals or "reserve" in typer.names.symbols
    if written.op == "name" and written.word.text == "reserve" and not hidden:
        return None
    return _target(typer, written, scope)


def _target(typer: ExpressionChecker, written: ParsedExpr, scope: Environment) -> Expression:
    found = typer.infer(written, scope)
    if found.type in (types.PLAYER, types.list_of(types.PLAYER)):
        text = shortened(found.span.text)
        for hand in (line.name.text for line in typer.names.declared("pile") if line.part("per")):
            meant = f"for p in {text}: … p.{hand}" if found.type.depth else f"{text}.{hand}"
            message = f"`{text}` is {found.type}, but here it must be a pile or a tile."
            typer.report.add("wrong-type", message, found.span, f"Did you mean `{meant}`?")
            return invalid(found.span)
    return typer.fit(found, types.TILE)


def _pieces(typer: ExpressionChecker, written: ParsedExpr, scope: Environment) -> Expression:
    return _fitted(typer, typer.infer(written, scope))


def _fitted(typer: ExpressionChecker, found: Expression) -> Expression:
    """A piece, or a list of them."""
    is_several = found.type in (_PIECES, types.PILE)
    return typer.fit(found, _PIECES if is_several else types.PIECE)


def _for_each(line: Line, pieces: Expression, effect: Callable[[Expression], Stmts]) -> Stmt:
    if not pieces.type.depth:
        if len(once := effect(pieces)) == 1:
            return once[0]
        pieces = e.ListLiteral(_PIECES, pieces.span, (pieces,))
    each = e.Local(types.PIECE, pieces.span, "*piece")
    return s.ForStmt(line.span, each.name, pieces, effect(each))


def _side(typer: ExpressionChecker, line: Line, target: Expression | None) -> Facing | None:
    """What `face up` or `face down` asks for, unless that is how the pile lies anyway."""
    part = line.part("face_up") or line.part("face_down")
    if part is None:
        return None
    side = Facing.UP if part.verb == "face_up" else Facing.DOWN
    if target and target.type != types.PILE:
        return side
    pile = declaration(typer.names, target) if target else None
    if pile is None or (facing(pile) is Facing.UP) != (side is Facing.UP):
        message = f"Only a piece on the board can be laid {side}."
        hint = "In a pile, all pieces lie as the `pile` line says."
        labels = [Label(pile.span, "declared here")] if pile else []
        typer.report.add("bad-pile", message, part.span, hint, *labels)
    return None
