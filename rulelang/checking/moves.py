"""Checks `move` declarations."""

from attrs import evolve

from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment
from rulelang.checking.piles import refuse_blind_choice, sources, the_one_pile
from rulelang.checking.statements import check_block
from rulelang.checking.typer import invalid
from rulelang.diagnostics import Label
from rulelang.model import types
from rulelang.model.expressions import Expression, ListLiteral
from rulelang.model.ruleset import Move, Overshoot, PathKind
from rulelang.syntax.tree import Line
from rulelang.variants.stacking import part_key

_NEEDS = {"to": "mover", "steps": "mover", "along": "steps", "path": "steps", "overshoot": "steps"}
_WRITTEN = {"mover": "piece", "effect": "do"}


def check_move(typer: ExpressionChecker, line: Line) -> Move:
    lines = _lines(typer, line)
    beside = line.part("beside")
    if beside:
        typer.names.find(beside.name, "move")
    sentences = {_WRITTEN.get(key, key): part.sentence for key, part in lines.items()}
    move = Move(line.name.text, line.span, line.sentence, sentences, line.said("beside"))
    move = evolve(move, on_its_own=bool(line.part("own")), secret=bool(line.part("secret")))
    scope = Environment()
    if "mover" in lines:
        move = _with_piece(typer, move, lines["mover"])
    if "mover" in lines or move.name in typer.report.doubtful:
        scope = scope.with_local("piece", types.PIECE).with_local("origin", types.TILE)
    for part in lines.values():
        if part.verb == "with":
            among = _choice(typer, part, scope)
            move = evolve(move, choices=(*move.choices, (part.name.text, among)))
            if part.part("subset"):
                move = evolve(move, subsets=move.subsets | {part.name.text})
            scope = scope.with_local(part.name, move.choice_type(part.name.text))
    if "to" in lines:
        to = typer.some(lines["to"].value, scope, types.TILE)
        places = list(to.elements) if isinstance(to, ListLiteral) else []
        move = evolve(move, to=to, to_pile=the_one_pile(places))
    if "steps" in lines:
        move = _with_journey(typer, move, lines, scope)
    if move.lands:
        scope = scope.with_local("tile", types.TILE)
    if move.has_heading:
        scope = scope.with_local("heading", types.DIRECTION)
    effect = check_block(typer, lines["effect"].body, scope) if "effect" in lines else ()
    return evolve(move, effect=effect)


def _lines(typer: ExpressionChecker, move: Line) -> dict[str, Line]:
    report = typer.report
    known = len(report.problems)
    lines: dict[str, Line] = {}
    for line in move.body:
        first = lines.setdefault(part_key(line), line)
        if first is not line:
            message = (
                f"This move has a `{_WRITTEN.get(line.verb, line.verb)}` line like this already."
            )
            report.add("duplicate-line", message, line.span, "", Label(first.span, "first here"))
    lacking = {
        need: lines[verb] for verb, need in _NEEDS.items() if verb in lines and need not in lines
    }
    for need, line in lacking.items():
        message = f"A move with `{line.verb}` needs a `{_WRITTEN.get(need, need)}` line too."
        report.add("bad-move", message, line.span)
    if "to" in lines and "steps" in lines:
        message = "A move goes either `to` a tile or some `steps`, not both."
        hint = "To change from one to the other, `replace` the whole move."
        report.add(
            "bad-move", message, lines["to"].span, hint, Label(lines["steps"].span, "and here")
        )
    if len(report.problems) > known:
        report.doubtful.add(move.name.text)
    return lines


def _with_piece(typer: ExpressionChecker, move: Move, line: Line) -> Move:
    if line.values:
        movers = typer.some(line.value, Environment(), types.PIECE)
        refuse_blind_choice(typer.names, movers)
        return evolve(move, movers=movers, from_pile=the_one_pile(list(sources(movers))))
    symbols = [typer.names.find(word, "piece") for word in line.words]
    names = typer.names
    is_boardless = not names.grid.names and "board" not in typer.report.doubtful
    if is_boardless and any(names.declared("pile")) and not line.part("reserve"):
        message = "This takes a piece from the board, but the game has no board."
        typer.report.add("bad-move", message, line.span, "From a pile, write `piece in me.hand`.")
    kinds = tuple(symbol.number if symbol else 0 for symbol in symbols)
    return evolve(move, kinds=kinds, from_reserve=bool(line.part("reserve")))


def _choice(typer: ExpressionChecker, line: Line, scope: Environment) -> Expression:
    among = typer.a_list(line.value, scope)
    if line.name.text in ("piece", "origin", "tile", "heading"):
        message = f"In a move, `{line.name.text}` has a meaning already."
        typer.report.add("duplicate-name", message, line.name.span, "Choose another name.")
    if among.type.depth > 1 or among.type.element in (types.PIECE, types.NONE):
        hint = "An action is written as text, so choose a number, a name or a tile."
        if among.type.element == types.PIECE:
            further = f"`choose {line.name.text} in …` under the move's `do:`"
            hint = f"A move picks its own piece with `piece in …`. For another, write {further}."
        typer.report.add("wrong-type", f"A choice cannot be from {among.type}.", among.span, hint)
        return invalid(among.span)
    if line.part("subset") and among.type.element in (types.TRUTH, types.DIRECTION, types.TRACK):
        message = f"`among` cannot choose from {among.type}."
        typer.report.add("wrong-type", message, among.span, "To choose just one, write `in`.")
    return among


def _with_journey(
    typer: ExpressionChecker, move: Move, lines: dict[str, Line], scope: Environment
) -> Move:
    report = typer.report
    written = lines["steps"].value
    is_range = written.op == "range"
    steps = typer.ends(written, scope) if is_range else (typer.check(written, scope, types.NUMBER),)
    along = typer.some(lines["along"].value, scope, types.DIRECTION) if "along" in lines else None
    move = evolve(
        move, steps=steps, along=along, path=PathKind.STRAIGHT if along else PathKind.WINDING
    )
    if "path" in lines:
        if report.one_of(lines["path"].name, "a kind of path", PathKind):
            move = evolve(move, path=PathKind(lines["path"].name.text))
        if move.has_heading and not along:
            message = "A straight path needs an `along` line."
            report.add("bad-move", message, lines["path"].span, "For example: `along directions`.")
        if when := lines["path"].part("when"):
            if move.path is not PathKind.STRAIGHT and lines["path"].name.text in tuple(PathKind):
                hint = "Write `path straight if …`. Otherwise it is winding."
                report.add("bad-move", "Only a straight path can have an `if`.", when.span, hint)
            condition = typer.check(when.value, scope, types.TRUTH)
            move = evolve(move, path=PathKind.WINDING, straight_if=condition)
    if "overshoot" in lines:
        line = lines["overshoot"]
        if report.one_of(line.name, "what an overshoot can do", Overshoot):
            move = evolve(move, overshoot=Overshoot(line.name.text))
        if move.straight_if:
            message = "A path that is only sometimes straight cannot be overshot."
            report.add("bad-move", message, line.span, "Make it two moves, one `beside` the other.")
        elif not move.has_heading:
            report.add("bad-move", "Only a straight path or a track can be overshot.", line.span)
    if move.from_reserve or move.from_pile:
        place = "a pile" if move.from_pile else "the reserve"
        message = f"A piece in {place} has no tile to take steps from."
        report.add("bad-move", message, lines["steps"].span, "Bring it in with `to`.")
    return move
