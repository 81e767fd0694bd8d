"""Which parts of the language a ruleset uses, and which there are."""

from collections.abc import Mapping
from enum import Enum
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
LANGUAGE = NODES | MEMBERS | CLAUSES | BOARDS | {"After", "Track", "Invariant", "Option"}


def uses(ruleset):
    names = {
        f"{type(part).__name__}.{part.name}" if isinstance(part, Enum) else type(part).__name__
        for part in parts_of(ruleset)
    }
    return (names | {f"board {ruleset.grid.shape}"}) & LANGUAGE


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
