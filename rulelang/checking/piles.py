"""Checks `pile` declarations, and refuses what a pile cannot do wherever the pile is known."""

from collections.abc import Iterator

from rulelang.analysis.dependencies import dependencies
from rulelang.checking.names import Names
from rulelang.diagnostics import Label, Span, nearest, shortened
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import Expression
from rulelang.model.ruleset import Facing, Pile
from rulelang.syntax.tree import Line


def check_pile(names: Names, line: Line) -> Pile:
    for part in line.all("per"):
        if part.name.text != "player":
            message = f"A pile cannot be `{part.span.text}`."
            hint = "It is `per player`, or there is just one."
            hint = "Did you mean `player`?" if nearest(part.name.text, ["player"]) else hint
            names.report.add("unknown-word", message, part.name.span, hint)
    if (up := line.part("face_up")) and (down := line.part("face_down")):
        message = "A pile is either face up or face down."
        later = max(up.span, down.span, key=lambda span: span.start)
        names.report.add("spare-word", message, later, "Leave one out.")
    return Pile(line.name.text, line.span, facing(line), bool(line.part("per")))


def facing(pile: Line) -> Facing:
    if pile.part("face_down"):
        return Facing.DOWN
    return Facing.HAND if pile.part("per") and not pile.part("face_up") else Facing.UP


def declaration(names: Names, pile: Expression) -> Line | None:
    """That of the pile which this always is."""
    while isinstance(pile, e.LetCall):
        pile = pile.let.value
    is_known = isinstance(pile, e.PileRef) and pile.name not in names.report.doubtful
    return names.symbols[pile.name].line if isinstance(pile, e.PileRef) and is_known else None


def sources(pieces: Expression) -> Iterator[Expression]:
    """What a list of pieces takes them from: tiles, piles and other lists."""
    seen, pending = set(), [pieces]
    while pending:
        match found := pending.pop():
            case e.ListCall(builtin=ListBuiltin.STACK):
                yield found.args[0]
            case e.Comprehension(clauses=[*_, last], element=e.Local() as x) if x.name == last.name:
                pending.append(last.source)
            case e.Concatenation():
                pending += found.parts
            case e.Difference():
                pending.append(found.items)
            case e.LetCall(args=[]) if found.let not in seen:
                seen.add(found.let)
                pending.append(found.let.value)
            case _:
                yield found


def the_one_pile(places: list[Expression]) -> e.PileRef | None:
    """If there is just one, and no choice of the move bears on it."""
    match places:
        case [e.PileRef() as pile] if dependencies(pile).free <= {e.ME}:
            return pile
    return None


def refuse_top(names: Names, pile: Expression, span: Span, *, of_hand: bool = True) -> None:
    line = declaration(names, pile)
    if line is None or facing(line) is Facing.UP or (facing(line) is Facing.HAND and not of_hand):
        return
    text = shortened(pile.span.text)
    message = f"`{text}` is face down, so it has no order and no top."
    hint = f"To take one by chance, write `deal from {text} to …`."
    if facing(line) is Facing.HAND:
        message = f"`{text}` is a hand, so it has no order and no top."
        hint = f"To have one picked, write `choose one in {text}`. {hint} A stack is `face up`."
    names.report.add("bad-pile", message, span, hint, Label(line.span, "declared here"))


def refuse_order(names: Names, pieces: Expression, span: Span) -> None:
    """`first(stock)` and `stock[0]` would always be the same piece."""
    if isinstance(pieces, e.ListCall) and pieces.builtin is ListBuiltin.STACK:
        refuse_top(names, pieces.args[0], span, of_hand=False)


def refuse_blind_choice(names: Names, pieces: Expression) -> None:
    for source in sources(pieces) if pieces.type.element == types.PIECE else ():
        if (line := declaration(names, source)) and facing(line) is Facing.DOWN:
            text = shortened(source.span.text)
            message = f"`{text}` is face down, so nobody can pick a piece from it."
            hint = f"To take one by chance, write `deal from {text} to …` as an effect."
            label = Label(line.span, "declared here")
            names.report.add("bad-pile", message, pieces.span, hint, label)
            return


def refuse_as_tile(names: Names, pile: Expression, what: str) -> None:
    message = f"`{shortened(pile.span.text)}` is a pile, and `{what}` needs a tile of the board."
    hint = "A pile has `pieces`, an `owner`, and a `top` if it is face up."
    names.report.add("bad-pile", message, pile.span, hint)
