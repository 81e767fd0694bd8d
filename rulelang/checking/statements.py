"""Checks blocks of effects."""

from collections.abc import Sequence

from attrs import evolve

from rulelang.checking import builtins
from rulelang.checking.expressions import Typer
from rulelang.checking.names import Scope
from rulelang.checking.terms import Step, Term, term
from rulelang.model import types
from rulelang.syntax.tree import Expr, Line

_ARGUMENTS = {
    "while": [types.TRUTH],
    "if": [types.TRUTH],
    "elif": [types.TRUTH],
    "as": [types.PLAYER],
    "discard": [types.PIECE],
    "eliminate": [types.PLAYER],
    "lay": [types.LAYOUT, types.NUMBER],
}


def check_block(typer: Typer, lines: Sequence[Line], scope: Scope) -> tuple[Step, ...]:
    steps: list[Step] = []
    chain: list[Step] = []
    for line in lines:
        step, scope = _statement(typer, line, scope)
        if line.verb not in ("elif", "else"):
            steps += _folded(chain)
            chain = [step]
        elif chain and chain[-1].op in ("if", "elif", "play", "lost"):
            chain.append(step)
        else:
            message = f"This `{line.verb}` has no `if` or `play` just before it."
            typer.report.add("misplaced-line", message, line.span, "Line it up with its `if`.")
    return (*steps, *_folded(chain))


def _folded(chain: list[Step]) -> tuple[Step, ...]:
    """A statement with the `elif` and `else` branches that follow it as its `otherwise`."""
    if not chain:
        return ()
    first, *rest = chain
    if first.op == "else":
        return first.body
    return (evolve(first, op="if" if first.op == "elif" else first.op, otherwise=_folded(rest)),)


def _statement(typer: Typer, line: Line, scope: Scope) -> tuple[Step, Scope]:
    if line.verb == "local":
        value = typer.infer(line.value, scope)
        step = Step("let", line.span, (value,), (line.name.text,))
        return step, scope.with_local(line.name, value.type)
    if line.verb == "for":
        items, inner = typer.generator(line.value, scope)
        body = check_block(typer, line.body, inner)
        return Step("for", line.span, (items,), (line.value.word.text,), body), scope
    if line.verb in ("assign", "increase", "decrease"):
        return _assignment(typer, line, scope), scope
    op = "roll" if line.verb == "draw" else line.verb
    names = tuple(word.text for word in line.words)
    args = tuple(_arguments(typer, line, scope))
    return Step(op, line.span, args, names, check_block(typer, line.body, scope)), scope


def _arguments(typer: Typer, line: Line, scope: Scope) -> list[Term]:
    match line.verb:
        case "roll" | "draw":
            typer.names.find(line.name, "die" if line.verb == "roll" else "deck")
        case "play":
            for word in line.words:
                typer.names.find(word, "move")
        case "put" | "push":
            piece, place = line.values
            tile = (
                [] if _is_reserve(typer, place, scope) else [typer.check(place, scope, types.TILE)]
            )
            return [typer.check(piece, scope, types.PIECE), *tile]
        case "collect" | "spend":
            *amounts, item = line.values
            amount = [typer.check(amount, scope, types.NUMBER) for amount in amounts]
            one = term("literal", types.NUMBER, line.span, number=1)
            return [*(amount or [one]), typer.check(item, scope, types.ITEM)]
        case "win":
            return [typer.some(line.value, scope, types.PLAYER)]
        case "do":
            if procedure := typer.names.find(line.name, "procedure"):
                wanted = [type for _, type in typer.definitions.parameters(procedure.line)[0]]
                return typer.references.arguments(line.name, line.values, wanted, scope) or []
    pairs = zip(line.values, _ARGUMENTS.get(line.verb, []), strict=False)
    return [typer.check(value, scope, type) for value, type in pairs]


def _is_reserve(typer: Typer, place: Expr, scope: Scope) -> bool:
    hidden = "reserve" in scope.locals or "reserve" in typer.names.symbols
    return place.op == "name" and place.word.text == "reserve" and not hidden


def _assignment(typer: Typer, line: Line, scope: Scope) -> Step:
    target = typer.infer(line.values[0], scope)
    if target.op not in ("var", "broken", *builtins.ASSIGNABLE):
        hints = {
            "piece tile": "Write `put PIECE on TILE`.",
            "held": "Use `collect` and `spend`.",
            "option": "A variant changes an option with `set`, at the left margin.",
        }
        hint = hints.get(target.op, "Only a `var`, an `owner` and a `kind` can change.")
        typer.report.add(
            "not-assignable", f"`{target.span.text}` cannot be changed.", target.span, hint
        )
        return Step("assign", line.span, (target, typer.infer(line.values[1], scope)))
    if line.verb == "assign":
        return Step("assign", line.span, (target, typer.check(line.values[1], scope, target.type)))
    sides = typer.fit(target, types.NUMBER), typer.check(line.values[1], scope, types.NUMBER)
    value = term("+" if line.verb == "increase" else "-", types.NUMBER, line.span, *sides)
    return Step("assign", line.span, (target, value))
