"""A checked ruleset: all that the language hands to the interpreter."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from attrs import frozen

from rulelang.checking.terms import Step, Term, every_step
from rulelang.diagnostics import Span
from rulelang.model import types
from rulelang.model.grid import Grid
from rulelang.model.types import Type
from rulelang.variants.sources import Bundle
from rulelang.variants.stacking import Stack

Parameters = tuple[tuple[str, Type], ...]


@frozen
class Kind:
    """A kind of tile, piece or item."""

    name: str
    span: Span
    glyph: str
    count: Term | None
    each: bool


@frozen
class Option:
    name: str
    span: Span
    among: Term | None
    default: Term


@frozen
class Die:
    name: str
    span: Span
    type: Type
    faces: tuple[Term, ...]
    """Each a face, or a list of faces."""
    is_deck: bool
    each: bool


@frozen
class Var:
    name: str
    span: Span
    type: Type
    bounds: tuple[Term, ...]
    """The least and the greatest value of a number."""
    per: str
    """`player`, `piece`, `tile`, `turn`, or nothing."""
    initial: Term | None = None


@frozen
class Let:
    parameters: Parameters
    value: Term


@frozen
class Procedure:
    parameters: Parameters
    body: tuple[Step, ...]


@frozen
class Track:
    name: str
    player: int
    """Whose it is, or 0."""
    tiles: tuple[int, ...]
    loops: bool


@frozen(eq=False)
class Marks:
    """What a map and the `at` lines say of one tile."""

    kind: int
    fields: Mapping[str, Term]
    """`owner`, and `per tile` variables."""
    pieces: tuple[tuple[int, int, Span], ...]
    """The owner and kind of each piece that stands here at the start."""


@frozen
class Move:
    name: str
    span: Span
    sentence: str
    sentences: Mapping[str, str]
    """Those of its lines, by their first words."""
    beside: str = ""
    kinds: tuple[int, ...] = ()
    from_reserve: bool = False
    movers: Term | None = None
    choices: tuple[tuple[str, Term], ...] = ()
    to: Term | None = None
    steps: tuple[Term, ...] = ()
    """The exact number, or the fewest and the most."""
    along: Term | None = None
    path: str = ""
    overshoot: str = "block"
    effect: tuple[Step, ...] = ()

    @property
    def has_piece(self) -> bool:
        return bool(self.kinds or self.movers)

    @property
    def lands(self) -> bool:
        return bool(self.to or self.steps)

    @property
    def has_heading(self) -> bool:
        return self.path == "straight"


@frozen
class Clause:
    """One `block`, `carry` or `on` of a rule."""

    rule: str
    span: Span
    verb: str
    """`block`, `carry_to`, `carry_on` or `on`."""
    event: str
    """A built-in event, `move` in `block MOVE`, or `after NAME` for a move or a procedure."""
    moves: tuple[str, ...]
    condition: Term | None
    value: Term | None = None
    repeatedly: bool = False
    body: tuple[Step, ...] = ()


@frozen
class Rule:
    name: str
    span: Span
    sentence: str
    clauses: tuple[Clause, ...]


@frozen
class Invariant:
    name: str
    span: Span
    sentence: str
    conditions: tuple[Term, ...]


@frozen(eq=False)
class Example:
    sentence: str
    span: Span
    players: int | None
    options: Mapping[str, Term]
    given: tuple[Step, ...]
    script: tuple[Step, ...]
    """`action`, `refuse` and `expect` steps."""


@frozen(eq=False)
class Ruleset:
    bundle: Bundle
    stack: Stack
    """The declarations as written, for whoever shows them."""
    colours: tuple[str, ...]
    player_counts: range
    grid: Grid
    layouts: Mapping[str, tuple[Marks, ...]]
    """Each layout's marks, for tile 1 onwards."""
    tracks: tuple[Track, ...]
    tile_kinds: tuple[Kind, ...]
    piece_kinds: tuple[Kind, ...]
    items: tuple[Kind, ...]
    enums: Mapping[str, tuple[str, ...]]
    options: Mapping[str, Option]
    dice: Mapping[str, Die]
    vars: Mapping[str, Var]
    lets: Mapping[str, Let]
    procedures: Mapping[str, Procedure]
    moves: Mapping[str, Move]
    rules: Mapping[str, Rule]
    invariants: Mapping[str, Invariant]
    hint: Term | None
    examples: tuple[Example, ...]
    inherited_examples: tuple[Example, ...]

    @property
    def name(self) -> str:
        return self.bundle.name

    @property
    def title(self) -> str:
        return self.stack.title

    def clauses(self, verb: str, event: str, move: str = "") -> list[Clause]:
        """The `block`, `carry` or `on` clauses of an event, in the order of their rules."""
        return [
            clause
            for rule in self.rules.values()
            for clause in rule.clauses
            if clause.event == event and clause.verb.startswith(verb)
            if not move or move in clause.moves
        ]

    def offered(self, names: tuple[str, ...]) -> list[Move]:
        """These moves and all that stand beside them, in the order declared."""
        beside = defaultdict(list)
        for move in self.moves.values():
            beside[move.beside].append(move.name)
        found, pending = set(), list(names)
        while pending:
            found.add(name := pending.pop())
            pending += beside.pop(name, [])
        return [move for move in self.moves.values() if move.name in found]

    def steps(self) -> Iterator[Step]:
        """Every statement that play can run."""
        bodies = [
            *(clause.body for rule in self.rules.values() for clause in rule.clauses),
            *(move.effect for move in self.moves.values()),
            *(procedure.body for procedure in self.procedures.values()),
        ]
        return every_step(step for body in bodies for step in body)

    def names(self, of: Type) -> tuple[str, ...]:
        """The names of a type's values, from value 1 onwards. Numbers and pieces have none."""
        if of in (types.DIRECTION, types.TRACK):
            ways = (sign + track.name for track in self.tracks for sign in ("", "-"))
            return (*self.grid.compass, *ways)
        kinds = {
            types.TILE_KIND: self.tile_kinds,
            types.PIECE_KIND: self.piece_kinds,
            types.ITEM: self.items,
        }
        if of in kinds:
            return tuple(kind.name for kind in kinds[of])
        fixed = {types.PLAYER: self.colours, types.TILE: self.grid.names}
        if of == types.LAYOUT:
            return tuple(self.layouts)
        return fixed[of] if of in fixed else self.enums.get(of.name, ())
