"""Gives each part of a position its slots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from rulelang import limits
from rulelang.analysis.dependencies import is_constant
from rulelang.diagnostics import counted, error
from rulelang.interpreter.compiler.ir.expressions import (
    ANY,
    NO_NUMBER,
    TRUTH,
    Expr,
    Memory,
    Range,
    between,
    const,
    range_of,
    union,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, ConstantTable, Region
from rulelang.interpreter.compiler.lowering.state import handfuls, occupancy
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape
from rulelang.interpreter.compiler.lowering.state.roster import count_of, roster
from rulelang.interpreter.compiler.lowering.state.sight import everybody, hides_pieces
from rulelang.interpreter.compiler.lowering.state.slots import (
    GONE,
    RESERVE,
    STALLED,
    UNMARKED,
    DieSlots,
    Handful,
    Occupancy,
    Slots,
    VarLayout,
)
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.parts import (
    KIND_OF_PIECE,
    KIND_OF_TILE,
    OWNER_OF_PIECE,
    OWNER_OF_TILE,
    Field,
    Part,
    Per,
    face,
)
from rulelang.model.ruleset import Die, Marks, Var
from rulelang.model.statements import AdjustStmt, DealStmt, LayStmt, RevealStmt
from rulelang.model.types import Type

_ROTATIONS = {"squares": 4, "hexes": 6}


def allocate(context: Context) -> Slots:
    return _SlotAllocator(context).slots()


def default_value(holds: Range) -> int:
    """What a variable holds if nothing says otherwise: `none`, false, or as near 0 as it can."""
    return min(max(0, holds.floor), holds.hi)


class _SlotAllocator:
    """Gives out the slots of the state, and notes what each holds at first."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.ruleset = context.ruleset
        self.state = Allocator(Memory.STATE)
        self.initial: list[int] = []
        self.marks: dict[Field, ConstantTable] = {}
        self.var_layouts: dict[Field, VarLayout] = {}
        self.roster = roster(context)
        turned = any(isinstance(s, LayStmt) and s.turned for s in context.effects.statements)
        self.rotations = _ROTATIONS.get(self.ruleset.grid.shape, 1) if turned else 1
        self.layouts = self._layouts()

    def slots(self) -> Slots:
        context, ruleset, roster = self.context, self.ruleset, self.roster
        seats, bits = between(1, context.players), between(0, 2 ** (limits.PLAYERS + 1))
        pieces = between(0, roster.size)
        top, below = [0] * (context.places + 1), [0] * (roster.size + 1)
        for piece in roster.stacking:
            below[piece], top[roster.tiles[piece]] = top[roster.tiles[piece]], piece
        supplies = [count_of(context, item) for item in ruleset.items]
        can_go = Part.GONE in context.effects.changing
        places = between(GONE if can_go else RESERVE, context.places)
        deals = [s for s in context.effects.statements if isinstance(s, DealStmt)]
        turns = Part.FACING in context.effects.changing or any(deal.face_down for deal in deals)
        reveals = [s for s in context.effects.statements if isinstance(s, RevealStmt)]
        shows = any(s.pieces for s in reveals) or (can_go and (turns or hides_pieces(ruleset)))
        revealed = {s.variable.field for s in reveals if s.variable}
        return Slots(
            roster=roster,
            waiting=self._region([0], between(STALLED, limits.CODE))[0],
            actor=self._region([1], seats)[0],
            turn=self._region([context.players], seats)[0],
            again=self._region([0], between(0, context.players))[0],
            out=self._if_changing(Part.PLAYERS, bits),
            winners=self._region([0], bits)[0],
            layout=self._if_changing(Part.LAYOUT, between(0, len(self.layouts) - 1)),
            rotations=self.rotations,
            example=self._region([0], between(0, len(context.config.examples)))[0],
            top=self._region(top, pieces),
            below=self._region(below, pieces),
            place=self._region(roster.tiles, places),
            down=self._region([0] * (roster.size + 1), TRUTH) if turns else None,
            shown=self._audiences(roster.size) if shows else None,
            shown_values={
                var.field: self._audiences(self._subjects(var))
                for var in ruleset.vars.values()
                if var.secret and var.field in revealed
            },
            shown_dice={n: self._audiences(0)[0] for n, die in ruleset.dice.items() if die.secret},
            dealing=self._region([0], between(0, context.places))[0] if deals else const(0),
            held=self._region(
                [0] * len(ruleset.colours) * len(supplies), between(0, limits.NUMBER)
            ),
            supplies=tuple(supplies),
            fields={
                KIND_OF_PIECE: self._of_pieces(KIND_OF_PIECE, roster.kinds, types.PIECE_KIND),
                OWNER_OF_PIECE: self._of_pieces(OWNER_OF_PIECE, roster.owners, types.PLAYER),
                KIND_OF_TILE: self._of_tiles(
                    KIND_OF_TILE, 0, context.config.domain(types.TILE_KIND)
                ),
                OWNER_OF_TILE: self._of_tiles(
                    OWNER_OF_TILE, 0, context.config.domain(types.PLAYER)
                ),
                **{var.field: self._variable(var) for var in ruleset.vars.values()},
                **{face(name): self._face(name, of) for name, of in ruleset.faces.items()},
            },
            marks=self.marks,
            var_layouts=self.var_layouts,
            dice={name: self._chance(die) for name, die in ruleset.dice.items()},
            skips=self._by_player(Part.SKIPS, limits.SKIPS),
            ranks=self._by_player(Part.RANKS, context.players),
            occupancy=self._occupancy(top[1:]),
            initial=tuple(self.initial),
        )

    def _occupancy(self, tops: Sequence[int]) -> Occupancy | None:
        roster = self.roster
        if not occupancy.is_worth_keeping(self.context, roster.size):
            return None

        def by_value(values: Sequence[int], of: Type) -> Region:
            every = range(self.context.config.domain(of).hi + 1)
            sets = (occupancy.packed([values[top] == value for top in tops]) for value in every)
            return self._region(list(chain.from_iterable(sets)), ANY)

        waiting = occupancy.packed([place == RESERVE for place in roster.tiles[1:]])
        is_drawn_on = any(move.from_reserve for move in self.ruleset.moves.values())
        return Occupancy(
            occupancy.words_for(len(tops)),
            {
                OWNER_OF_PIECE: by_value(roster.owners, types.PLAYER),
                KIND_OF_PIECE: by_value(roster.kinds, types.PIECE_KIND),
            },
            self._region([sum(place > 0 for place in roster.tiles)], between(0, roster.size))[0],
            self._region(waiting, ANY) if is_drawn_on else None,
        )

    def _region(self, first: Sequence[int], holds: Range) -> Region:
        self.initial += first
        self.context.module.check_state_size(len(self.initial))
        return self.state.region(len(first), holds)

    def _if_changing(self, part: Part, holds: Range) -> Expr:
        return self._region([0], holds)[0] if part in self.context.effects.changing else const(0)

    def _by_player(self, part: Part, most: int) -> Region | None:
        if part not in self.context.effects.changing:
            return None
        return self._region([0] * (self.context.players + 1), between(0, most))

    def _audiences(self, subjects: int) -> Region:
        return self._region([0] * (subjects + 1), between(0, everybody(self.context)))

    def _face(self, name: str, of: Type) -> ConstantTable:
        values = [dict(printed.faces).get(name, none(of)) for printed in self.roster.prints]
        return self.context.module.tables.add(values[look] for look in self.roster.looks)

    def _subjects(self, var: Var) -> int:
        sizes = {
            Per.PLAYER: len(self.ruleset.colours),
            Per.PIECE: self.roster.size,
            Per.TILE: self.context.tiles,
        }
        return sizes.get(var.per, 0)

    def _layouts(self) -> list[Sequence[Marks]]:
        """Each layout in each turn. A board that cannot be turned so is left as drawn."""
        drawn = list(self.ruleset.layouts.values()) or [()]
        if Part.LAYOUT not in self.context.effects.changing:
            return [drawn[0]]
        straight = range(1, self.context.tiles + 1)
        sources = [self.ruleset.grid.turned(turn) or straight for turn in range(self.rotations)]
        return [[layout[tile - 1] for tile in source] for layout in drawn for source in sources]

    def _of_pieces(self, field: Field, first: Sequence[int], of: Type) -> Region | ConstantTable:
        if field in self.context.effects.changing:
            return self._region(first, self.context.config.domain(of))
        return self.context.module.tables.add(first)

    def _of_tiles(self, field: Field, unmarked: int, holds: Range) -> Region | ConstantTable:
        def mark(marks: Marks) -> int:
            if field == KIND_OF_TILE:
                return marks.kind
            return self._within(holds, marks.fields[field]) if field in marks.fields else UNMARKED

        tables = self.context.module.tables
        painted = list(chain.from_iterable([0, *map(mark, layout)] for layout in self.layouts))
        filled = [unmarked if value == UNMARKED else value for value in painted]
        if field not in self.context.effects.changing:
            return tables.add(filled)
        self.marks[field] = tables.add(painted)
        return self._region([unmarked, *filled[1 : self.context.tiles + 1]], holds)

    def _variable(self, var: Var) -> Region | ConstantTable:
        holds = self._range(var)
        first = default_value(holds)
        cells = self._subjects(var) + 1
        if not var.is_single:
            layout = self.var_layouts[var.field] = VarLayout(self._keys(var), self._most(var))
            cells *= layout.width * (layout.keys.size if layout.keys else 1)
            self.context.module.check_state_size(cells)
        if var.per is not Per.TILE or not var.is_single:
            return self._region([0 if var.most else first] * cells, holds)
        if var.initial and is_constant(var.initial):
            first = self._within(holds, var.initial)
        return self._of_tiles(var.field, first, holds)

    def _range(self, var: Var) -> Range:
        if var.type.innermost == types.PIECE:
            return between(0, self.roster.size)
        if not var.bounds:
            return self.context.config.domain(var.type.innermost)
        lo, hi = self._ends(var, var.bounds)
        return Range(NO_NUMBER if self.context.effects.can_be_none(var) else lo, hi, lo)

    def _ends(self, var: Var, bounds: Sequence[Expression]) -> tuple[int, int]:
        lo, hi = map(self.context.constant, bounds)
        if NO_NUMBER in (lo, hi) or lo > hi:
            message = f"The range of `{var.name}` is empty."
            raise error("out-of-range", message, var.span, "Write the least value first.")
        return lo, hi

    def _keys(self, var: Var) -> Range | None:
        if var.keys is None:
            return None
        if not var.keys.bounds:
            return between(1, len(self.context.config.names(var.keys.type)))
        keys = between(*self._ends(var, var.keys.bounds))
        if keys.size > limits.STORED:
            message = f"A variable can be `per` a range of at most {limits.STORED:,} numbers."
            raise error("too-large", message, var.span)
        return keys

    def _most(self, var: Var) -> int | None:
        if var.most is None:
            return None
        most: int = self.context.constant(var.most)
        if not 1 <= most <= limits.STORED:
            message = f"A stored list has room for from 1 to {limits.STORED:,} values."
            raise error("too-large" if most > 1 else "out-of-range", message, var.most.span)
        return most

    def _within(self, holds: Range, given: Expression) -> int:
        value: int = self.context.constant(given)
        if not holds.floor <= value <= holds.hi and value != holds.lo:
            message = f"This is outside the range {holds.floor}..{holds.hi}."
            raise error("out-of-range", message, given.span)
        return value

    def _chance(self, die: Die) -> DieSlots:
        context, nothing = self.context, none(die.type)
        written = [context.constant(face) for face in die.faces]
        lists = [[face] if isinstance(face, int) else face for face in written]
        if not 1 <= sum(map(len, lists)) <= limits.FACES:
            message = f"`{die.name}` must have from 1 to {counted(limits.FACES, 'face')}."
            raise error("too-large" if any(lists) else "out-of-range", message, die.span)
        counts = Counter(chain.from_iterable(lists))
        if nothing in counts and die.type != types.TRUTH:
            raise error("none-used", f"A face of `{die.name}` is `none`.", die.span)
        faces = tuple(sorted(counts))
        if len({context.config.text(die.type, face) for face in faces}) < len(faces):
            message = f"Two different faces of `{die.name}` have the same name."
            raise error("wrong-type", message, die.span, "Roll for a player, and take their track.")
        weights = tuple(counts[face] for face in faces)
        if die.at_once:
            handful = self._handful(die, die.at_once, dict(zip(faces, weights, strict=True)))
            return DieSlots(faces, weights, handful.shown.length, None, handful)
        result = self._region([nothing], union([self._counts_as(die, faces), range_of([nothing])]))[
            0
        ]
        piles = (context.players if die.each else 1) * len(faces)
        drawn = self._region([0] * piles, between(0, limits.FACES)) if die.is_deck else None
        return DieSlots(faces, weights, result, drawn)

    def _counts_as(self, die: Die, faces: Sequence[int]) -> Range:
        statements = self.context.effects.statements
        if not any(isinstance(s, AdjustStmt) and s.die == die.name for s in statements):
            return range_of(faces)
        if die.type == types.NUMBER:
            return range_of([*faces, -limits.ADJUSTED, limits.ADJUSTED])
        return self.context.config.domain(die.type)

    def _handful(self, die: Die, at_once: Expression, faces: Mapping[int, int]) -> Handful:
        most = self.context.constant(at_once)
        outcomes = handfuls.outcomes(die, most, faces)
        shown = self._region([0] * (1 + most), ANY)
        return Handful(
            ListRef(Memory.STATE, const(shown.start), ListShape(most, range_of(faces))),
            self._region([0], between(0, most))[0],
            tuple(outcomes),
            tuple(outcomes.values()),
            tuple(sum(len(fall) < dice for fall in outcomes) for dice in range(most + 2)),
        )
