"""All the actions of a move at once, as sets. It follows lowering/moves/generation.py.

A lane is the tile that the piece leaves, or for one from the reserve the tile where it lands. What
`block afterwards` says is left to the caller.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir import bits
from rulelang.interpreter.compiler.ir.bits import WORD, WordTable
from rulelang.interpreter.compiler.ir.expressions import Expr, between, both, const, either
from rulelang.interpreter.compiler.lowering.moves.encoding import (
    FACE,
    MOVE_SHIFT,
    SET_OUT,
    STEPS,
    Encoding,
    encoding,
)
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.occupancy import is_regular, packed
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.optimising.sets import sources
from rulelang.interpreter.compiler.optimising.sets.algebra import TileSet, offsets
from rulelang.interpreter.compiler.optimising.sets.lanes import Elements, Lanes
from rulelang.interpreter.compiler.optimising.sets.trials import Fuel, Unfit, trial
from rulelang.interpreter.compiler.optimising.sets.values import ByLane, TopOf
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE
from rulelang.model.ruleset import Move

_ALLOWANCE = 8_000
"""For the moves of one `play`: operations on sets, and parts of expressions."""
_LONGEST = 24
"""Steps."""
Fields = Mapping[str, int]


@frozen
class ActionSets:
    """No action is in two of its sets."""

    layout: Encoding
    sets: Sequence[tuple[TileSet, int]]
    """Each with the number that the action of lane 0 would have, if piece 1 made it."""
    piece: Expr | None
    """Of the reserve. Otherwise it is the piece on the lane's tile, which must be alone there."""

    def action(self, scope: Scope, first: Expr, lane: Expr) -> Expr:
        fields = self.layout.fields
        piece = scope.slots.top[lane + 1] if self.piece is None else self.piece
        stride = sum(1 << fields[name].shift for name in ("tile", "origin")[: 1 + self.needs_flat])
        return first + lane * stride + ((piece - 1) << fields["piece"].shift)

    @property
    def needs_flat(self) -> bool:
        return self.piece is None


def fitting(scope: Scope, moves: Sequence[str], fuel: Fuel) -> tuple[dict[str, ActionSets], Expr]:
    """Those of these moves that can be had as sets, and whether the sets are right just now."""
    unit, found = scope.unit, {}
    if not (unit.slots.occupancy and moves):
        return {}, const(1)
    lanes = Lanes.over(scope, _ALLOWANCE, fuel)
    for name in moves:
        with suppress(Unfit), lanes.sets.on_trial(), trial(scope, fuel, fuel.left):
            found[name] = _action_sets(lanes, unit.ruleset.moves[name])
    if not any(sets.needs_flat for sets in found.values()):
        return found, const(1)
    taken = unit.tiles - lanes.sets.count(lanes.board.empty)
    return found, taken.eq(lanes.board.kept.standing)


def _action_sets(lanes: Lanes, move: Move) -> ActionSets:
    unit = lanes.scope.unit
    if not is_regular(unit.ruleset, move) or FACE in encoding(unit, move.name).fields:
        raise Unfit
    lanes = evolve(lanes, scope=evolve(lanes.scope, rule=move.name))
    generator = _SetGenerator(lanes, move)
    return generator.placing() if move.from_reserve else generator.moving()


class _SetGenerator:
    def __init__(self, lanes: Lanes, move: Move) -> None:
        self._lanes = lanes
        self._move = move
        self._unit = lanes.scope.unit
        self._layout = encoding(self._unit, move.name)
        self._found: dict[int, TileSet] = {}
        """By number. Only one straight way joins two tiles, so no text has two numbers."""

    def placing(self) -> ActionSets:
        lanes, move, sets = self._lanes, self._move, self._lanes.sets
        judging = self._unit.ruleset.judging(move.name)
        if move.choices or not move.to or any("piece" in dependencies(x).free for x in judging):
            raise Unfit
        piece = _first_of_reserve(lanes.scope, move)
        lanes = lanes.bind({"origin": lanes.always(0)})
        allowed = sets.all_if(piece.ne(0)) & self._unblocked_at_first(lanes)
        lanes = evolve(lanes, scope=evolve(lanes.scope, ahead=True))
        code = lanes.scope.code
        before = code.hazards, code.ticks
        source, items = sources.spread(lanes, move.to)
        if (code.hazards, code.ticks) != before:
            raise Unfit
        whole, listed = source.whole(), lanes.board.listed
        tiles = sets.union(
            (whole & has & own).sent_to(to) for has, value in items for own, to in listed(value)
        )
        way = {"tile": sources.own_tile(lanes), "heading": lanes.always(0)}
        landing = self._unblocked(lanes.among(tiles).bind(way), Trigger.LANDING)
        self._add(landing & allowed, {"origin": 0, "tile": 1})
        return self._result(piece)

    def moving(self) -> ActionSets:
        lanes, board = evolve(self._lanes, is_flat=True), self._lanes.board
        owners = [lanes.scope.me]
        if 0 in self._unit.slots.roster.owners[1:] or self._unit.effects.assigned(OWNER_OF_PIECE):
            owners.append(const(0))
        movers = lanes.sets.union(board.showing(OWNER_OF_PIECE, owner) for owner in owners)
        if len(kinds := set(self._move.kinds)) < len(self._unit.ruleset.piece_kinds):
            movers &= lanes.sets.union(board.showing(KIND_OF_PIECE, const(k)) for k in kinds)
        own = {"piece": lanes.always(TopOf(board.own_tiles)), "origin": sources.own_tile(lanes)}
        self._choose(lanes.among(movers - board.empty).bind(own), {})
        return self._result(None)

    def _choose(self, lanes: Lanes, chosen: Fields) -> None:
        if len(chosen) < len(self._move.choices):
            name, among = self._move.choices[len(chosen)]
            if among.type.element in (types.DIRECTION, types.TRACK):
                raise Unfit  # Two of them may have the same text.
            options = _by_value(lanes, lanes.elements(among))
            if among.type.element != types.TRUTH:
                options.pop(none(among.type.innermost), None)
            if not options:
                raise Unfit  # The rules that come before the choice would go unasked.
            for value, has in options.items():
                inner = lanes.among(has).bind({name: lanes.always(value)})
                self._choose(inner, {**chosen, name: value})
            return
        lanes = lanes.among(self._unblocked_at_first(lanes, chosen))
        lanes = evolve(lanes, scope=evolve(lanes.scope, ahead=True), is_lifted=True)
        if not self._move.to:
            self._journey(lanes, chosen)
            return
        for has, cases in lanes.elements(self._move.to):
            for own, tiles in lanes.board.listed(cases):
                self._land(lanes.among(has & own & lanes.sets.where(tiles)), tiles, chosen)

    def _unblocked_at_first(self, lanes: Lanes, chosen: Fields | None = None) -> TileSet:
        """These are asked in an order of their own, so each must be harmless for every piece."""
        ruleset, refused = self._unit.ruleset, lanes.sets.none
        if chosen is not None:
            lanes = evolve(lanes, live=~lanes.board.empty)
        for trigger in (Trigger.MOVE, Trigger.LEAVING):
            if trigger is Trigger.LEAVING:
                origin = lanes.always(0) if chosen is None else sources.own_tile(lanes)
                lanes = lanes.bind({"tile": origin})
            for clause in ruleset.blocks(trigger, self._move.name):
                refused |= lanes.truth(clause.condition) if clause.condition else lanes.sets.all
        return ~refused

    def _unblocked(self, lanes: Lanes, trigger: Trigger) -> TileSet:
        for clause in self._unit.ruleset.blocks(trigger, self._move.name):
            lanes = lanes.among(
                ~lanes.truth(clause.condition) if clause.condition else lanes.sets.none
            )
        return lanes.live

    def _journey(self, lanes: Lanes, chosen: Fields) -> None:
        move, grid = self._move, self._unit.ruleset.grid
        fewest, most = (
            _by_value(lanes, [(lanes.sets.all, lanes.required(end))])
            for end in (move.steps[0], move.steps[-1])
        )
        if (longest := max(most, default=0)) > _LONGEST:
            raise Unfit
        assert move.along
        for direction, has in _by_value(lanes, lanes.elements(move.along)).items():
            if direction > len(grid.compass):
                raise Unfit
            following = [0, *grid.towards(list(grid.compass)[direction - 1])]
            going, tiles = lanes.among(has), lanes.board.own_tiles
            for steps in range(1, longest + 1) if direction else ():
                going = going.among(_within(lanes, most, range(steps, longest + 1)))
                if steps > 1:
                    way = {"tile": lanes.always(ByLane(tiles)), "heading": lanes.always(direction)}
                    going = going.among(self._unblocked(going.bind(way), Trigger.PASSING))
                tiles = tuple(following[tile] for tile in tiles)
                going = going.among(lanes.sets.where(tiles))
                is_far_enough = _within(lanes, fewest, range(min(fewest, default=0), steps + 1))
                fields = {**chosen, "heading": direction, SET_OUT: direction, STEPS: steps}
                self._land(going.among(is_far_enough), tiles, fields)

    def _land(self, lanes: Lanes, tiles: tuple[int, ...], fields: Fields) -> None:
        if not lanes.live.may:
            return
        way = {
            "tile": lanes.always(ByLane(tiles)),
            "heading": lanes.always(fields.get("heading", 0)),
        }
        allowed = self._unblocked(lanes.bind(way), Trigger.LANDING)
        for by, some in offsets(tiles).items():
            self._add(allowed & lanes.sets.fixed(some), {**fields, "origin": 1, "tile": 1 + by})

    def _add(self, lanes: TileSet, values: Fields) -> None:
        if not lanes.may:
            return
        layout, number = self._layout, self._layout.number << MOVE_SHIFT
        for name, field in layout.fields.items():
            number += values.get(name, field.holds.lo) - field.holds.lo << field.shift
        self._found[number] = self._found.get(number, lanes.algebra.none) | lanes

    def _result(self, piece: Expr | None) -> ActionSets:
        return ActionSets(self._layout, [(lanes, n) for n, lanes in self._found.items()], piece)


def _by_value(lanes: Lanes, items: Elements) -> dict[int, TileSet]:
    """For each value, the lanes in which it is among the elements."""
    found: dict[int, TileSet] = {}
    for has, cases in items:
        for own, values in lanes.board.listed(cases):
            for value in sorted(set(values)):
                some = has & own & lanes.sets.where(each == value for each in values)
                if (some & lanes.live).may:
                    found[value] = found.get(value, lanes.sets.none) | some
    return found


def _within(lanes: Lanes, by_value: Mapping[int, TileSet], wanted: range) -> TileSet:
    """Every live lane has one of the values."""
    if all(value in wanted for value in by_value):
        return lanes.sets.all
    return lanes.sets.union(some for value, some in by_value.items() if value in wanted)


def _first_of_reserve(scope: Scope, move: Move) -> Expr:
    """The piece that the move would take, or 0."""
    unit, code, roster = scope.unit, scope.code, scope.slots.roster
    waiting = scope.slots.occupancy and scope.slots.occupancy.reserve
    assert waiting
    by_owner, by_kind = (f not in unit.effects.changing for f in (OWNER_OF_PIECE, KIND_OF_PIECE))
    pieces = list(zip(roster.owners, roster.kinds, strict=True))[1:]
    could = (
        packed(
            [(not by_owner or o in (0, me)) and (not by_kind or k in move.kinds) for o, k in pieces]
        )
        for me in range(unit.players + 1)
    )
    possible = WordTable.of(unit.module.tables, (word for words in could for word in words))
    found = code.register(between(0, roster.size))
    with code.block() as done:
        for n in range(waiting.size):
            rest = code.variable(waiting[n] & possible[scope.me * waiting.size + n])
            with code.loop() as none_left:
                code.leave(none_left, rest.eq(0))
                code.set(found, (bits.lowest(rest) + (n * WORD + 1)).narrowed(1, roster.size))
                owner, kind = (scope.field(f, found) for f in (OWNER_OF_PIECE, KIND_OF_PIECE))
                is_own = 1 if by_owner else either(owner.eq(scope.me), owner.eq(0))
                fits = 1 if by_kind else either(*(kind.eq(k) for k in move.kinds))
                code.leave(done, both(is_own, fits))
                code.set(rest, bits.xor(rest, bits.up(1, bits.lowest(rest))))
        code.set(found, 0)
    return found
