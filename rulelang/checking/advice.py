"""What an author may have meant by a value of the wrong type."""

from collections.abc import Sequence

from rulelang.checking.names import for_one_key
from rulelang.diagnostics import shortened
from rulelang.model import types
from rulelang.model.expressions import Constant, DieResult, Equal, Expression
from rulelang.model.types import NUMBER, TRUTH, Type

_BY_STEPS = "To go on or back, write `step(TILE, TRACK, 3)` or `step(TILE, TRACK, -3)`."
_PIECES = types.list_of(types.PIECE)
_TO_A_PILE = "A piece changes its place by `put`, as in `put PIECE on rival.hand`."


def advice(found: Expression, wanted: Type) -> str:
    text = _quoted(found)
    if (one := for_one_key(found)) and one.key:
        return f"It has several values. Say which, as in `{text}[…]`, with {one.key.type}."
    if isinstance(found, DieResult) and found.type.element == wanted == NUMBER:
        return f"It is a handful. Did you mean `sum({text})`?"
    if wanted.element == found.type:
        return f"A list of just that is written `[{text}]`."
    if wanted == TRUTH and found.type not in (types.TILE_KIND, types.PIECE_KIND, types.ITEM):
        if isinstance(found, Constant):
            return f"Compare something with it, as in `… == {text}`."
        is_several = found.type.depth or found.type == types.PILE
        test = f"any({text})" if is_several else f"{text} != none"
        return f"Did you mean `{f'{text} > 0' if found.type == NUMBER else test}`?"
    if found.type.element == wanted:
        return f"Take one with `first({text})`, or each with `for`."
    if wanted == NUMBER and found.type.depth:
        return f"Did you mean `count({text})`?"
    if wanted == types.PILE and found.type != NUMBER:
        return "Only what a `pile` line declares is a pile, as in `pile stock face down`."
    return {
        (types.PILE, NUMBER): f"Did you mean `count({text})`?",
        (types.PILE, types.PIECE): "Take each of its pieces with `for`, or one with `deal`.",
        (types.PIECE, types.ITEM): _TO_A_PILE,
        (_PIECES, types.ITEM): _TO_A_PILE,
        (types.PILE, types.ITEM): _TO_A_PILE,
        (types.PILE, types.PLAYER): f"Did you mean `{text}.owner`? To draw from it, use `deal`.",
        (_PIECES, types.TILE): f"To ask whether it holds nothing, write `not any({text})`.",
        (NUMBER, types.PILE): "To ask how many pieces a pile has, write `count(PILE)`.",
        (types.PIECE, types.PLAYER): f"Did you mean `{text}.owner`?",
        (types.PIECE, types.TILE): f"Did you mean `{text}.tile`?",
        (types.PLAYER, types.PIECE): f"To have one picked, first `choose one in {text}.pieces`.",
        (types.TILE, types.PIECE): f"Did you mean `{text}.top`?",
        (types.TILE, NUMBER): f"{_BY_STEPS} Its place on a track is `index(TRACK, {text})`.",
        (types.TILE_KIND, types.TILE): f"To ask what kind a tile is, write `tile is {text}`.",
        (types.PIECE_KIND, types.PIECE): f"To ask what kind a piece is, write `piece is {text}`.",
        (types.TILE_KIND, TRUTH): f"Did you mean `tile is {text}`?",
        (types.PIECE_KIND, TRUTH): f"Did you mean `piece is {text}`?",
        (types.ITEM, TRUTH): f"Did you mean `held(me, {text}) > 0`?",
        (types.ITEM, NUMBER): f"Did you mean `held(me, {text})`?",
        (NUMBER, types.TILE): f"A tile is written `@{text}`." if text.isdigit() else _BY_STEPS,
        (TRUTH, NUMBER): f"Did you mean `1 if {text} else 0`?",
    }.get((found.type, wanted), "")


def advice_in_a_series(op: str, parts: Sequence[Expression]) -> str:
    """For `pips == 5 or 6` and `win me and rival`, where speech uses the word to make a list."""
    first, *rest = parts
    if op == "or" and isinstance(first, Equal) and all(p.type == first.right.type for p in rest):
        values = ", ".join(map(_quoted, (first.right, *rest)))
        return f"Did you mean `{_quoted(first.left)} in [{values}]`?"
    if op == "and" and all(part.type == types.PLAYER for part in parts):
        return f"A list of players is written `[{', '.join(map(_quoted, parts))}]`."
    return ""


def _quoted(value: Expression) -> str:
    return value.span.text if shortened(value.span.text) == value.span.text else "…"
