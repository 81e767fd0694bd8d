"""Which parts of the language a ruleset uses, and which there are."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import get_args

from attrs import fields, has

from rulelang.model import ruleset as declarations
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer
from rulelang.model.events import Trigger
from rulelang.model.expressions import Expression, Invalid
from rulelang.model.parts import Per
from rulelang.model.statements import Stmt

NODES = {kind.__name__ for kind in (*get_args(Expression), *get_args(Stmt)) if kind is not Invalid}
_ENUMS = (
    Builtin,
    ListBuiltin,
    Reducer,
    Trigger,
    Per,
    declarations.PathKind,
    declarations.Overshoot,
)
MEMBERS = {f"{enum.__name__}.{member.name}" for enum in _ENUMS for member in enum}
CLAUSES = {kind.__name__ for kind in get_args(declarations.Clause)}
BOARDS = {f"board {shape}" for shape in ("squares", "hexes", "links", "line", "")}
DECLARATIONS = {"After", "Track", "Invariant", "Option", "Card", "Keys", "Show"}
DETAILS = {
    "Move.subsets", "Move.straight_if", "Move.on_its_own", "Var.most", "Die.at_once",
    "RollStmt.count", "RollStmt.keeping", "RollStmt.effect", "Can.piece", "FieldRef.key",
    "MayStmt.otherwise", "MayStmt.condition",
}  # fmt: skip
"""Fields that give a node another meaning, if they are there."""
CARDS = {
    "PileRef", "DealStmt", "TurnStmt", "RevealStmt", "Builtin.PILE_OF", "Builtin.FACE_DOWN",
    "Facing.UP", "Facing.DOWN", "Facing.HAND", "Kind.faces", "Kind.secret", "Var.secret",
    "Die.secret", "Move.secret", "Show.secret", "Move.from_pile", "Move.to_pile",
    "PlayStmt.together", "DealStmt.face_down", "RevealStmt.pieces", "RevealStmt.variable",
    "RevealStmt.die", "RevealStmt.players",
}  # fmt: skip
"""What only the generator of games with cards writes."""
LANGUAGE = NODES | MEMBERS | CLAUSES | BOARDS | DECLARATIONS | DETAILS | CARDS


def uses(ruleset):
    names = {f"board {ruleset.grid.shape}"}
    for part in parts_of(ruleset):
        kind = type(part).__name__
        names.add(f"{kind}.{part.name}" if isinstance(part, Enum) else kind)
        names.update(f"{kind}.{name}" for name in _details(kind) if getattr(part, name))
    return names & LANGUAGE


@cache
def _details(kind):
    details = (detail.partition(".") for detail in DETAILS | CARDS)
    return [name for of, _, name in details if of == kind and name.islower()]


def parts_of(thing):
    """It and all within it that is of the model, outer parts first."""
    if isinstance(thing, Mapping | tuple):
        for inner in thing.values() if isinstance(thing, Mapping) else thing:
            yield from parts_of(inner)
    elif type(thing).__module__.startswith("rulelang.model"):
        yield thing
        for field in fields(type(thing)) if has(type(thing)) else ():
            if field.name not in ("type", "let"):
                yield from parts_of(getattr(thing, field.name))
