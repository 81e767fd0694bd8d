"""Fixes the players and options of a ruleset, and works out what is in the box."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from rulelang import limits
from rulelang.diagnostics import counted, error
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    Memory,
    Range,
    between,
    range_of,
    union,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region, Table
from rulelang.interpreter.compiler.lowering.options import check_players, choose_options
from rulelang.interpreter.compiler.lowering.program import Program, none
from rulelang.interpreter.compiler.lowering.slots import (
    GONE,
    RESERVE,
    STALLED,
    UNMARKED,
    Chance,
    Roster,
    Slots,
)
from rulelang.interpreter.compiler.lowering.statics import constant
from rulelang.model import types
from rulelang.model.ruleset import Die, Example, Kind, Marks, Ruleset, Var


def prepare(
    ruleset: Ruleset,
    players: int | None,
    options: Mapping[str, object],
    examples: Sequence[Example] = (),
) -> Program:
    """`examples` are those whose `given` blocks the program must be able to run."""
    program = Program(ruleset, check_players(ruleset, players), examples)
    choose_options(program, options)
    program.roster = _roster(program)
    program.slots = _Layout(program).slots()
    return program


def first_value(program: Program, var: Var) -> int:
    """What a variable holds if nothing says otherwise: `none`, false, or as near 0 as it can."""
    if not var.bounds:
        return 0
    holds = var_range(program, var)
    return min(max(0, holds.floor), holds.hi)


def var_range(program: Program, var: Var) -> Range:
    """A number can be `none` only if something in the ruleset says `none` to it."""
    if not var.bounds:
        return program.domain(var.type)
    lo, hi = (constant(program, end) for end in var.bounds)
    if NO_NUMBER in (lo, hi) or lo > hi:
        message = f"The range of `{var.name}` is empty."
        raise error("out-of-range", message, var.span, "Write the least value first.")
    given = [s.args[1] for s in program.steps if s.op == "assign" and s.args[0].name == var.name]
    terms = (term for value in (*given, var.initial) if value for term in value.walk())
    can_be_none = any(term.op == "none" and term.type == types.NUMBER for term in terms)
    return Range(NO_NUMBER if can_be_none else lo, hi, lo)


def _count(program: Program, kind: Kind) -> int | None:
    count: int | None = constant(program, kind.count) if kind.count else None
    if count is not None and count < 0:
        raise error("out-of-range", f"There cannot be fewer than 0 of `{kind.name}`.", kind.span)
    return count


def _roster(program: Program) -> Roster:
    """Pieces that the map gives to a colour that nobody plays are left in the box."""
    ruleset = program.ruleset
    layout = next(iter(ruleset.layouts.values()))
    standing = [
        (owner, kind, tile)
        for tile, marks in enumerate(layout, 1)
        for owner, kind, _ in marks.pieces
        if owner <= program.players
    ]
    on_map = Counter((owner, kind) for owner, kind, _ in standing)
    pieces = list(standing)
    for number, kind in enumerate(ruleset.piece_kinds, 1):
        count = _count(program, kind)
        for owner in range(1, program.players + 1) if kind.each else [0]:
            owners = [owner] if kind.each else range(program.players + 1)
            placed = sum(on_map[whose, number] for whose in owners)
            spare = 0 if count is None else count - placed
            if spare < 0:
                message = f"The board needs {placed} of `{kind.name}`, and there are only {count}."
                raise error("bad-board", message, kind.span)
            if len(pieces) + spare > limits.PIECES:
                message = f"A game can have at most {counted(limits.PIECES, 'piece')}."
                raise error("too-large", message, kind.span)
            pieces += [(owner, number, RESERVE)] * spare
    order = sorted(range(len(pieces)), key=lambda n: pieces[n][:2])
    numbers = {n: number for number, n in enumerate(order, 1)}
    owners_, kinds, tiles = zip((0, 0, 0), *(pieces[n] for n in order), strict=True)
    return Roster(owners_, kinds, tiles, tuple(numbers[n] for n in range(len(standing))))


class _Layout:
    """Gives out the slots of the state, and notes what each holds at first."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.ruleset = program.ruleset
        self.state = Allocator(Memory.STATE)
        self.initial: list[int] = []
        self.marks: dict[str, Table] = {}
        turned = any(step.op == "lay" and len(step.args) > 1 for step in program.steps)
        self.turns = {"squares": 4, "hexes": 6}.get(self.ruleset.grid.shape, 1) if turned else 1
        self.layouts = self._layouts()

    def slots(self) -> Slots:
        program, ruleset, roster = self.program, self.ruleset, self.program.roster
        seats, bits = between(1, program.players), between(0, 2 ** (limits.PLAYERS + 1))
        pieces = between(0, roster.size)
        top, below = [0] * (program.tiles + 1), [0] * (roster.size + 1)
        for piece in roster.stacking:
            below[piece], top[roster.tiles[piece]] = top[roster.tiles[piece]], piece
        supplies = [_count(program, item) for item in ruleset.items]
        places = between(GONE if "gone" in program.changing else RESERVE, program.tiles)
        return Slots(
            waiting=self._region([0], between(STALLED, limits.CODE))[0],
            actor=self._region([1], seats)[0],
            turn=self._region([program.players], seats)[0],
            again=self._region([0], between(0, program.players))[0],
            out=self._region([0], bits)[0],
            winners=self._region([0], bits)[0],
            layout=self._region([0], between(0, len(self.layouts) - 1))[0],
            turns=self.turns,
            example=self._region([0], between(0, len(program.examples)))[0],
            top=self._region(top, pieces),
            below=self._region(below, pieces),
            place=self._region(roster.tiles, places),
            held=self._region(
                [0] * len(ruleset.colours) * len(supplies), between(0, limits.NUMBER)
            ),
            limits=tuple(limits.NUMBER if supply is None else supply for supply in supplies),
            fields={
                "piece kind": self._of_pieces("piece kind", roster.kinds, types.PIECE_KIND),
                "piece owner": self._of_pieces("piece owner", roster.owners, types.PLAYER),
                "tile kind": self._of_tiles("tile kind", 0, program.domain(types.TILE_KIND)),
                "tile owner": self._of_tiles("tile owner", 0, program.domain(types.PLAYER)),
                **{f"var {name}": self._variable(var) for name, var in ruleset.vars.items()},
            },
            marks=self.marks,
            dice={name: self._chance(die) for name, die in ruleset.dice.items()},
            initial=tuple(self.initial),
        )

    def _region(self, first: Sequence[int], holds: Range) -> Region:
        self.initial += first
        self.program.check_state_size(len(self.initial))
        return self.state.region(len(first), holds)

    def _layouts(self) -> list[Sequence[Marks]]:
        """Each layout in each turn. A board that cannot be turned so is left as drawn."""
        drawn = list(self.ruleset.layouts.values())
        if "layout" not in self.program.changing:
            return [drawn[0]]
        straight = range(1, self.program.tiles + 1)
        sources = [self.ruleset.grid.turned(turn) or straight for turn in range(self.turns)]
        return [[layout[tile - 1] for tile in source] for layout in drawn for source in sources]

    def _of_pieces(self, name: str, first: Sequence[int], of: types.Type) -> Region | Table:
        if name in self.program.changing:
            return self._region(first, self.program.domain(of))
        return self.program.tables.add(first)

    def _of_tiles(self, name: str, unmarked: int, holds: Range) -> Region | Table:
        program = self.program

        def mark(marks: Marks) -> int:
            if name == "tile kind" or name not in marks.fields:
                return marks.kind if name == "tile kind" else UNMARKED
            value: int = constant(program, marks.fields[name])
            if not holds.floor <= value <= holds.hi and value != holds.lo:
                message = f"This is outside the range {holds.floor}..{holds.hi}."
                raise error("out-of-range", message, marks.fields[name].span)
            return value

        painted = list(chain.from_iterable([0, *map(mark, layout)] for layout in self.layouts))
        filled = [unmarked if value == UNMARKED else value for value in painted]
        if name not in program.changing:
            return program.tables.add(filled)
        self.marks[name] = program.tables.add(painted)
        return self._region(filled[: program.tiles + 1], holds)

    def _variable(self, var: Var) -> Region | Table:
        program, name = self.program, f"var {var.name}"
        holds, first = var_range(program, var), first_value(program, var)
        if var.per != "tile":
            sizes = {"player": len(self.ruleset.colours), "piece": program.roster.size}
            return self._region([first] * (sizes.get(var.per, 0) + 1), holds)
        if var.initial and name not in program.changing:
            first = constant(program, var.initial)
            if not holds.floor <= first <= holds.hi and first != holds.lo:
                message = f"This is outside the range {holds.floor}..{holds.hi}."
                raise error("out-of-range", message, var.initial.span)
        return self._of_tiles(name, first, holds)

    def _chance(self, die: Die) -> Chance:
        program, nothing = self.program, none(die.type)
        written = [constant(program, face) for face in die.faces]
        lists = [[face] if isinstance(face, int) else face for face in written]
        if not 1 <= sum(map(len, lists)) <= limits.FACES:
            message = f"`{die.name}` must have from 1 to {counted(limits.FACES, 'face')}."
            raise error("too-large" if any(lists) else "out-of-range", message, die.span)
        counts = Counter(chain.from_iterable(lists))
        if nothing in counts and die.type != types.TRUTH:
            raise error("none-used", f"A face of `{die.name}` is `none`.", die.span)
        faces = tuple(sorted(counts))
        result = self._region([nothing], union([range_of(faces), range_of([nothing])]))[0]
        piles = (program.players if die.each else 1) * len(faces)
        drawn = self._region([0] * piles, between(0, limits.FACES)) if die.is_deck else None
        return Chance(faces, tuple(counts[face] for face in faces), result, drawn)
