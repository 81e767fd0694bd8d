"""Checks `example` declarations."""

from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment
from rulelang.checking.positions import Positions
from rulelang.checking.statements import check_block
from rulelang.diagnostics import Label, counted, listing
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.ruleset import Example, ExpectLine, PlayLine, RefuseLine, ScriptLine
from rulelang.model.statements import Stmts
from rulelang.syntax.tree import Line, whole


def check_example(typer: ExpressionChecker, positions: Positions, example: Line) -> Example:
    _refuse_two_positions(typer, example)
    players = None
    options: dict[str, Expression] = {}
    given: Stmts = ()
    script: list[ScriptLine] = []
    for line in example.body:
        if script and line.verb in ("seated", "set", "given"):
            message = "This line sets the example up, so it must come first."
            hint = "Move it above every `play`, `refuse` and `expect`."
            typer.report.add("misplaced-line", message, line.span, hint)
        if line.verb == "seated":
            players = _players(typer, line)
        elif line.verb == "set":
            symbol = typer.names.find(line.name, "option")
            option = symbol and typer.definitions.option(symbol.line, line.span)
            value = typer.check(line.value, Environment(), option.default.type if option else None)
            options[line.name.text] = typer.constant(value)
        elif line.verb == "given":
            given += check_block(typer, line.body, Environment(), positions.arrange)
        else:
            script += _script(typer, line)
    return Example(example.sentence, example.span, players, options, given, tuple(script))


def _refuse_two_positions(typer: ExpressionChecker, example: Line) -> None:
    givens = (line for part in example.body if part.verb == "given" for line in part.body)
    lines = [line for line in givens if line.verb in ("arrange", "map")]
    for line in lines[1:2]:
        message = "This takes away every piece that was placed above."
        hint = "List them all in one `only`, with commas, or add a piece with `put`."
        label = Label(lines[0].span, "first here")
        typer.report.add("duplicate-line", message, line.span, hint, label)


def _players(typer: ExpressionChecker, line: Line) -> int:
    players, allowed = whole(line.name), typer.names.player_counts
    if allowed and players not in allowed:
        message = f"This game is not for {counted(players, 'player')}."
        hint = f"It can be for {listing([str(count) for count in allowed], 'or')}."
        typer.report.add("bad-players", message, line.span, hint)
    return players


def _script(typer: ExpressionChecker, line: Line) -> list[ScriptLine]:
    if line.verb == "expect":
        return [ExpectLine(line.span, typer.check(line.value, Environment(), types.TRUTH))]
    if line.verb == "actions":
        return [PlayLine(word.span, word.text) for word in line.words]
    typer.names.find(line.words[1], "rule", "move", "die", "deck", "pile")
    return [RefuseLine(line.span, line.words[0].text, line.words[1].text)]
