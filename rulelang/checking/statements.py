"""Checks blocks of effects."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from attrs import evolve

from rulelang import limits
from rulelang.checking.assignments import check_assignment
from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.handling import check_deal, check_put, check_reveal, check_turn, place
from rulelang.checking.names import Environment
from rulelang.checking.piles import refuse_blind_choice
from rulelang.diagnostics import Label
from rulelang.model import expressions as e
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.statements import STATEMENTS, Stmt, Stmts
from rulelang.syntax.mistakes import UNDER_GIVEN
from rulelang.syntax.outline import too_deep
from rulelang.syntax.sayings import texts
from rulelang.syntax.tree import Line, ParsedExpr

_CONTINUED = ("if", "elif", "play", "may", "lost")
"""An `elif` or an `else` can follow these."""
_HANDLING = {"put": check_put, "deal": check_deal, "turn": check_turn, "reveal": check_reveal}
_SPOKEN = {
    "skip": {"turn": "Say who misses their next turn, as in `skip me`. `end turn` ends this one."},
    "finish": {
        "turn": "Did you mean `end turn`?",
        "game": "`win me` and `tie` end the game. `finish me` gives me the next place.",
    },
}
"""Words that follow a statement in speech, but name nothing."""


def check_block(
    typer: ExpressionChecker,
    lines: Sequence[Line],
    scope: Environment,
    arrange: Callable[[Line], Stmt] | None = None,
) -> Stmts:
    """`arrange` checks `only` and `map:`, in the one place where they can stand."""
    block: list[Stmt] = []
    choices: list[tuple[list[Stmt], s.ChooseStmt]] = []
    for line, *continuations in _chains(typer, lines):
        if line.verb == "local":
            value = typer.infer(line.value, scope)
            block.append(s.LetStmt(line.span, line.name.text, value))
            scope = scope.with_local(line.name, value.type)
        elif line.verb == "pick":
            if len(choices) == limits.NESTING:
                raise too_deep(line.span)
            choice, scope = _choice(typer, line, scope)
            choices.append((block, choice))
            block = []
        elif line.verb in ("if", "elif", "else", "lost"):
            block += _branches(typer, [line, *continuations], scope)
        elif line.verb == "play":
            for word in line.words:
                typer.names.find(word, "move")
            moves = tuple(word.text for word in line.words)
            otherwise = _branches(typer, continuations, scope)
            block.append(s.PlayStmt(line.span, moves, otherwise, bool(line.part("together"))))
        elif line.verb == "may":
            when = line.part("when")
            condition = typer.check(when.value, scope, types.TRUTH) if when else None
            ways = check_block(typer, line.body, scope), _branches(typer, continuations, scope)
            block.append(s.MayStmt(line.span, line.name.text, line.sentence, *ways, condition))
        elif line.verb in ("arrange", "map") and arrange:
            block.append(arrange(line))
        elif statement := _statement(typer, line, scope):
            block.append(statement)
    for before, choice in reversed(choices):
        block = [*before, evolve(choice, body=tuple(block))]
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
            message = f"This `{line.verb}` has no `if`, `may` or `play` just before it."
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
        case "assign" | "increase" | "decrease" | "add" | "take_out":
            return check_assignment(typer, line, scope)
        case "for":
            items, inner = typer.generator(line.value, scope)
            return s.ForStmt(
                span, line.value.word.text, items, check_block(typer, line.body, inner)
            )
        case "while":
            condition = typer.check(line.value, scope, types.TRUTH)
            return s.WhileStmt(span, condition, check_block(typer, line.body, scope))
        case "as":
            return _as(typer, line, scope)
        case "roll" | "draw":
            return (_roll if line.verb == "roll" else _draw)(typer, line, scope)
        case "put" | "deal" | "turn" | "reveal":
            return _HANDLING[line.verb](typer, line, scope)
        case "push":
            piece = typer.check(line.values[0], scope, types.PIECE)
            return s.PushStmt(span, piece, place(typer, line.values[1], scope))
        case "collect" | "spend":
            amount, item = _items(typer, line, line.values, scope)
            return (s.CollectStmt if line.verb == "collect" else s.SpendStmt)(span, amount, item)
        case "give" | "take":
            amount, item = _items(typer, line, line.values[:-1], scope)
            player = typer.check(line.values[-1], scope, types.PLAYER)
            return (s.GiveStmt if line.verb == "give" else s.TakeStmt)(span, amount, item, player)
        case "say":
            values = tuple(_said(typer, value, scope) for value in line.values)
            return s.SayStmt(span, texts(line.name.text), values)
        case "arrange" | "map":
            typer.report.add("misplaced-line", "This line cannot stand here.", span, UNDER_GIVEN)
            return None
        case "do":
            return _do(typer, line, scope)
    return _by_description(typer, line, scope)


def _as(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    who = typer.infer(line.value, scope)
    who = typer.fit(who, types.list_of(types.PLAYER) if who.type.depth else types.PLAYER)
    body = check_block(typer, line.body, scope)
    if not who.type.depth:
        return s.AsStmt(line.span, who, body)
    each = e.Local(types.PLAYER, who.span, "*player")
    return s.ForStmt(line.span, each.name, who, (s.AsStmt(line.span, each, body),))


def _by_description(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    kind = STATEMENTS[line.verb.replace("_", " ")]
    assert kind.about.operands is not None, f"`{line.verb}` needs a checker of its own."
    if line.verb in _SPOKEN:
        scope = evolve(scope, absent={**scope.absent, **_SPOKEN[line.verb]})
    operands = [
        typer.some(value, scope, type.element) if type.element else typer.check(value, scope, type)
        for value, type in zip(line.values, kind.about.operands, strict=False)
    ]
    return cast(Callable[..., Stmt], kind)(line.span, *operands)


def _choice(
    typer: ExpressionChecker, line: Line, scope: Environment
) -> tuple[s.ChooseStmt, Environment]:
    """Without its body, and with the scope of that."""
    items, inner = typer.generator(line.value, scope)
    refuse_blind_choice(typer.names, items)
    if items.type.depth > 1 or items.type.element == types.NONE:
        hint = "`choose` picks one single value, such as a number, a tile or a piece."
        message = f"A choice cannot be from {items.type}."
        typer.report.add("wrong-type", message, line.value.args[0].span, hint)
        inner = inner.with_local(line.value.word, types.UNKNOWN)
    return s.ChooseStmt(line.span, line.value.word.text, line.sentence, items, ()), inner


def _roll(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    symbol, keeping = typer.names.find(line.name, "die"), line.part("keeping")
    if not keeping and not line.values:
        return s.RollStmt(line.span, line.name.text)
    die = symbol and typer.definitions.die(symbol.line, line.span)
    if die and not die.at_once:
        message = f"`{die.name}` is a single die, so it is rolled whole: `roll {die.name}`."
        hint = "To make it a handful, end its `die` line with `, 5 at once`."
        typer.report.add("wrong-kind", message, line.span, hint, Label(die.span, "declared here"))
    if keeping:
        kept = typer.some(keeping.value, scope, die.type if die else types.UNKNOWN)
        return s.RollStmt(line.span, line.name.text, keeping=kept)
    return s.RollStmt(line.span, line.name.text, typer.check(line.value, scope, types.NUMBER))


def _draw(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    effect: Stmts = ()
    if deck := typer.names.find(line.name, "deck"):
        effect = typer.cards.effect(deck.line, line.span, scope, partial(check_block, typer))
    return s.RollStmt(line.span, line.name.text, effect=effect)


def _items(
    typer: ExpressionChecker, line: Line, written: Sequence[ParsedExpr], scope: Environment
) -> tuple[Expression, Expression]:
    """`N of ITEM`, or one `ITEM`."""
    amount: Expression = e.Constant(types.NUMBER, line.span, 1)
    if len(written) > 1:
        amount = typer.check(written[0], scope, types.NUMBER)
    return amount, typer.check(written[-1], scope, types.ITEM)


def _said(typer: ExpressionChecker, written: ParsedExpr, scope: Environment) -> Expression:
    value = typer.readable(written, scope)
    if value.type.innermost == types.NONE:
        message = "There is never anything to show here."
        typer.report.add("wrong-type", message, value.span, "Write it as plain text.")
    return value


def _do(typer: ExpressionChecker, line: Line, scope: Environment) -> Stmt:
    args = None
    if procedure := typer.names.find(line.name, "procedure"):
        wanted = [type for _, type in typer.definitions.parameters(procedure.line)[0]]
        args = typer.references.arguments(line.name, line.values, wanted, scope)
    return s.DoStmt(line.span, line.name.text, args or ())
