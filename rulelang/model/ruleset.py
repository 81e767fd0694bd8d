"""A checked ruleset: all that the language hands to the interpreter."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TypeVar, cast

from attrs import field, frozen

from rulelang.diagnostics import Span
from rulelang.model import types
from rulelang.model.builtins import PROPERTIES
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import Expression, Let, Parameters, PileRef
from rulelang.model.grid import Grid
from rulelang.model.looks import Labels, Look, Show
from rulelang.model.parts import Field, Per
from rulelang.model.statements import DealStmt, PlayStmt, Stmt, Stmts, TurnStmt
from rulelang.model.traversal import substatements
from rulelang.model.types import Type
from rulelang.model.words import Words
from rulelang.variants.sources import Bundle
from rulelang.variants.stacking import Stack


@frozen
class Kind:
    """A kind of tile, piece or item."""

    name: str
    span: Span
    glyph: str
    count: Expression | None
    """Of pieces with faces, how many there are of each row."""
    each: bool
    faces: tuple[tuple[str, Expression], ...] = ()
    """The name of each face and its column: a constant list, with a value for every row."""
    secret: bool = False


class Facing(StrEnum):
    UP = "face up"
    DOWN = "face down"
    HAND = "hand"
    """Only its owner sees the faces."""


@frozen
class Pile:
    name: str
    span: Span
    facing: Facing
    per_player: bool


@frozen
class PilePlace:
    """A pile, or one player's of it."""

    pile: Pile
    owner: int
    name: str
    """As in `stock` or `red.hand`."""


@frozen
class Option:
    name: str
    span: Span
    among: Expression | None
    default: Expression


@frozen
class Card:
    name: str
    span: Span
    text: str


@frozen
class Die:
    name: str
    span: Span
    type: Type
    faces: tuple[Expression, ...]
    """Each a face, or a list of faces."""
    is_deck: bool
    each: bool
    at_once: Expression | None = None
    """How many make a handful. `type` is still that of one face."""
    cards: tuple[Card, ...] = ()
    """If it has these, its type is an enum of their names, under the deck's own name."""
    secret: bool = False

    @property
    def result(self) -> Type:
        return types.list_of(self.type) if self.at_once else self.type


@frozen
class Keys:
    """`per box` or `per 1..9`."""

    type: Type
    bounds: tuple[Expression, ...] = ()
    """The first and the last, if they are numbers."""

    @property
    def local(self) -> str:
        """What a first value calls the key that it is for."""
        return self.type.name


@frozen
class Var:
    name: str
    span: Span
    type: Type
    bounds: tuple[Expression, ...]
    """The least and the greatest value of a number, or of each number of a list."""
    per: Per
    initial: Expression | None = None
    keys: Keys | None = None
    """`type` is then that of the value for one key."""
    most: Expression | None = None
    """How long a list can be."""
    secret: bool = False

    @property
    def is_single(self) -> bool:
        return not (self.keys or self.most)

    @cached_property
    def field(self) -> Field:
        return Field(self.name, self.per)


@frozen
class Procedure:
    parameters: Parameters
    body: Stmts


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
    fields: Mapping[Field, Expression]
    """`owner`, and `per tile` variables."""
    pieces: tuple[tuple[int, int, Span], ...]
    """The owner and kind of each piece that stands here at the start."""


class PathKind(StrEnum):
    STRAIGHT = "straight"
    WINDING = "winding"
    FREE = "free"


class Overshoot(StrEnum):
    BLOCK = "block"
    STOP = "stop"
    BOUNCE = "bounce"


@frozen(eq=False)
class Move:
    name: str
    span: Span
    sentence: str
    sentences: Mapping[str, str]
    """Those of its lines, by their first words."""
    beside: str = ""
    kinds: tuple[int, ...] = ()
    from_reserve: bool = False
    movers: Expression | None = None
    choices: tuple[tuple[str, Expression], ...] = ()
    subsets: frozenset[str] = frozenset()
    """The choices that say `among`, and so are lists."""
    to: Expression | None = None
    steps: tuple[Expression, ...] = ()
    """The exact number, or the fewest and the most."""
    along: Expression | None = None
    path: PathKind | None = None
    straight_if: Expression | None = None
    """When a winding path is straight instead. It has no heading even then."""
    overshoot: Overshoot = Overshoot.BLOCK
    effect: Stmts = ()
    on_its_own: bool = False
    """The checker has left it out of every clause that does not name it."""
    secret: bool = False
    from_pile: PileRef | None = None
    to_pile: PileRef | None = None
    """If its piece always comes from one pile, or goes to one, an action's text leaves that out."""

    def choice_type(self, name: str) -> Type:
        among = dict(self.choices)[name].type
        return among if name in self.subsets else among.element or types.UNKNOWN

    @property
    def has_piece(self) -> bool:
        return bool(self.kinds or self.movers)

    @property
    def lands(self) -> bool:
        return bool(self.to or self.steps)

    @property
    def has_heading(self) -> bool:
        return self.path is PathKind.STRAIGHT

    @property
    def expressions(self) -> list[Expression]:
        """Those of its lines that say what its actions are."""
        way = self.to, *self.steps, self.straight_if, self.along
        return [line for line in (self.movers, *dict(self.choices).values(), *way) if line]


@frozen(eq=False)
class BlockClause:
    rule: str
    span: Span
    moves: tuple[str, ...]
    condition: Expression | None
    trigger: Trigger


@frozen(eq=False)
class CarryClause:
    rule: str
    span: Span
    moves: tuple[str, ...]
    condition: Expression | None
    value: Expression
    by_steps: bool
    """Whether the value is a number of steps, and not a tile."""
    repeatedly: bool


@frozen(eq=False)
class OnClause:
    rule: str
    span: Span
    moves: tuple[str, ...]
    """None unless the trigger is part of a move."""
    condition: Expression | None
    trigger: Trigger | After
    body: Stmts


@frozen(eq=False)
class RequireClause:
    rule: str
    span: Span
    moves: tuple[()]
    condition: Expression | None
    value: Expression
    most: bool
    """Or else the least."""


Clause = BlockClause | CarryClause | OnClause | RequireClause
C = TypeVar("C", bound=Clause)
_Sort = tuple[type, Trigger | After | None]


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
    conditions: tuple[Expression, ...]


@frozen
class PlayLine:
    span: Span
    action: str


@frozen
class RefuseLine:
    span: Span
    action: str
    rule: str


@frozen
class ExpectLine:
    span: Span
    condition: Expression


ScriptLine = PlayLine | RefuseLine | ExpectLine


@frozen(eq=False)
class Example:
    sentence: str
    span: Span
    players: int | None
    options: Mapping[str, Expression]
    given: Stmts
    script: tuple[ScriptLine, ...]


@frozen
class Secret:
    words: str
    """What is hidden, as a clause."""
    span: Span
    is_chance: bool = False
    """Whether it is the result of a roll or a deal."""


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
    """Its own, without those of the prelude."""
    procedures: Mapping[str, Procedure]
    moves: Mapping[str, Move]
    rules: Mapping[str, Rule]
    invariants: Mapping[str, Invariant]
    hint: Expression | None
    examples: tuple[Example, ...]
    inherited_examples: tuple[Example, ...]
    looks: Mapping[str, Look] = field(factory=dict)
    """By declared name, seats, enum values, cards and layouts included. A choice is `MOVE NAME`."""
    shows: tuple[Show, ...] = ()
    labels: Labels = field(factory=Labels)
    piles: Mapping[str, Pile] = field(factory=dict)
    props: Mapping[int, Look] = field(factory=dict)
    """What the kit prints though play never uses it, by the number of its `kit` step, from 0."""
    words: Words = field(factory=Words)
    """For its `say` lines and questions, and for any sentence that a compiled game hands out."""
    translated_from: "Ruleset | None" = None

    @property
    def original(self) -> "Ruleset":
        """In its author's own words."""
        return self.translated_from or self

    @property
    def name(self) -> str:
        return self.bundle.name

    @property
    def title(self) -> str:
        return self.stack.title

    def look(self, name: str) -> Look:
        return self.looks.get(name, Look())

    def called(self, name: str) -> str:
        """The name that people see."""
        return self.look(name).called or name.split(" ")[-1].replace("_", " ")

    @cached_property
    def faces(self) -> Mapping[str, Type]:
        """Kinds of piece that share the name of a face agree on its type."""
        columns = (column for kind in self.piece_kinds for column in kind.faces)
        return {name: values.type.innermost for name, values in columns}

    @cached_property
    def pile_places(self) -> Mapping[int, PilePlace]:
        """By their numbers as tiles. Every colour has its own, whether it is played or not."""
        owners = list(enumerate(self.colours, 1))
        found = (
            PilePlace(pile, owner, f"{colour}.{name}" if owner else name)
            for name, pile in self.piles.items()
            for owner, colour in (owners if pile.per_player else [(0, "")])
        )
        return dict(enumerate(found, len(self.grid.names) + 1))

    @cached_property
    def secrets(self) -> tuple[Secret, ...]:
        """All that can make one seat know less than the whole position. Most games have none."""
        return tuple(self._secrets())

    def _secrets(self) -> Iterator[Secret]:
        named: list[Kind | Var | Die | Move]
        named = [*self.piece_kinds, *self.vars.values(), *self.dice.values(), *self.moves.values()]
        for thing in named:
            if thing.secret:
                yield Secret(f"`{thing.name}` is secret", thing.span, isinstance(thing, Die))
        for pile in self.piles.values():
            if pile.facing is Facing.HAND:
                yield Secret(f"only its owner sees what is in `{pile.name}`", pile.span)
        for statement in self.statements():
            if isinstance(statement, PlayStmt) and statement.together:
                yield Secret("the players decide together, unseen", statement.span)
            elif isinstance(statement, TurnStmt) and statement.face_down:
                yield Secret("a piece is turned face down", statement.span)
            elif isinstance(statement, DealStmt) and self._deals_unseen(statement):
                yield Secret("a piece is dealt unseen", statement.span, is_chance=True)

    def _deals_unseen(self, deal: DealStmt) -> bool:
        """What lies in a lone face-down pile is no secret: it is whatever is not elsewhere."""
        if deal.face_down:
            return True
        if isinstance(deal.tile, PileRef):
            return self.piles[deal.tile.name].facing is not Facing.UP
        return sum(p.pile.facing is not Facing.UP for p in self.pile_places.values()) > 1

    @cached_property
    def requirements(self) -> tuple[RequireClause, ...]:
        return tuple(clause for clause in self.clauses if isinstance(clause, RequireClause))

    @cached_property
    def refusals(self) -> tuple[BlockClause | RequireClause, ...]:
        return tuple(c for c in self.clauses if isinstance(c, BlockClause | RequireClause))

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """In the order of their rules, as are the results of the next three."""
        return tuple(clause for rule in self.rules.values() for clause in rule.clauses)

    def blocks(self, trigger: Trigger, move: str) -> list[BlockClause]:
        return self._about(move, BlockClause, trigger)

    def carries(self, move: str) -> list[CarryClause]:
        return self._about(move, CarryClause, None)

    def handlers(self, trigger: Trigger | After, move: str = "") -> list[OnClause]:
        """`move` is the one that is being made, if the trigger is part of it."""
        return self._about(move, OnClause, trigger)

    def judging(self, move: str) -> list[Expression]:
        """All that decides which actions a move has, before anything looks ahead."""
        groups = (
            numbers
            for (kind, trigger), numbers in self._by_move.get(move, {}).items()
            if kind is not OnClause and trigger is not Trigger.AFTERWARDS
        )
        clauses = map(self.clauses.__getitem__, sorted(chain.from_iterable(groups)))
        conditions = filter(None, map(attrgetter("condition"), clauses))
        values = (clause.value for clause in self.carries(move))
        return [*self.moves[move].expressions, *conditions, *values]

    def _about(self, move: str, kind: type[C], trigger: Trigger | After | None) -> list[C]:
        numbers = self._by_move.get(move, {}).get((kind, trigger), ())
        return cast(list[C], list(map(self.clauses.__getitem__, numbers)))

    @cached_property
    def _by_move(self) -> dict[str, dict[_Sort, list[int]]]:
        """The numbers of the clauses. Most are about the same moves, and are gathered first."""
        gathered: dict[tuple[tuple[str, ...], _Sort], list[int]] = defaultdict(list)
        for number, clause in enumerate(self.clauses):
            trigger = clause.trigger if isinstance(clause, BlockClause | OnClause) else None
            gathered[clause.moves, (type(clause), trigger)].append(number)
        found: dict[str, dict[_Sort, list[int]]] = defaultdict(dict)
        for (moves, sort), numbers in gathered.items():
            for move in dict.fromkeys(moves or [""]):
                found[move].setdefault(sort, []).extend(numbers)
        for numbers in chain.from_iterable(map(dict.values, found.values())):
            numbers.sort()
        return found

    def offered(self, names: tuple[str, ...]) -> list[Move]:
        """These moves and all that stand beside them, in the order declared."""
        found, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += self._beside.get(name, ())
        declared = sorted(found & self.moves.keys(), key=self.move_numbers.__getitem__)
        return list(map(self.moves.__getitem__, declared))

    @cached_property
    def move_numbers(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.moves)}

    @cached_property
    def _beside(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for move in self.moves.values():
            found[move.beside].append(move.name)
        return found

    def statements(self) -> Iterator[Stmt]:
        """Every statement that play can run."""
        bodies = [
            *(clause.body for clause in self.clauses if isinstance(clause, OnClause)),
            *(move.effect for move in self.moves.values()),
            *(procedure.body for procedure in self.procedures.values()),
        ]
        return substatements(statement for body in bodies for statement in body)

    def type_of(self, field: Field) -> Type:
        if field.is_variable:
            return self.vars[field.name].type
        return PROPERTIES[field].gives if field in PROPERTIES else self.faces[field.name]

    def names(self, of: Type) -> tuple[str, ...]:
        """The names of a type's values, from value 1 onwards. Numbers and pieces have none."""
        if of in (types.DIRECTION, types.TRACK):
            ways = (sign + track.name for track in self.tracks for sign in ("", "-"))
            return (*self.grid.compass, *ways)
        if of in (types.TILE, types.PILE) and self.piles:
            return (*self.grid.names, *(place.name for place in self.pile_places.values()))
        kinds = {
            types.TILE_KIND: self.tile_kinds,
            types.PIECE_KIND: self.piece_kinds,
            types.ITEM: self.items,
        }
        if of in kinds:
            return tuple(kind.name for kind in kinds[of])
        fixed = {
            types.PLAYER: self.colours,
            types.TILE: self.grid.names,
            types.ANSWER: ("yes", "no"),
        }
        if of == types.LAYOUT:
            return tuple(self.layouts)
        return fixed[of] if of in fixed else self.enums.get(of.name, ())
