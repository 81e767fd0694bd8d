"""Holds the position, and answers what the built-in names and functions ask of it."""

from contextlib import contextmanager

from reference.naive import geometry
from reference.naive.position import GONE, RESERVE, Happening, OverBudget, PlainPosition
from reference.naive.scopes import LIFTED
from reference.naive.sight import Sight

from rulelang.model import parts
from rulelang.model.builtins import Builtin, ListBuiltin
from rulelang.model.ruleset import Facing


def has_cards(ruleset):
    return bool(ruleset.faces or ruleset.piles or ruleset.secrets)


class Table:
    def __init__(self, ruleset, players, options, budget):
        self.ruleset = ruleset
        self.seats = list(range(1, players + 1))
        self.tiles = list(range(1, len(ruleset.grid.names) + 1))
        self.options = options
        self.position = PlainPosition([*self.seats], turn=players)
        self.keys = {}
        """For each variable that has brackets, what may stand in them."""
        self.printed = {}
        """For each piece, the kind that it began as, the number of its row, and its faces."""
        self.budget = budget
        self.rounds = 0
        self.is_recording = has_cards(ruleset)

    def tick(self):
        self.rounds += 1
        if self.rounds > self.budget:
            raise OverBudget

    def read(self, field, subject, key=None):
        return self.position.fields[field, subject, key]

    def sight(self, seat):
        return Sight(self.ruleset, self.position, seat)

    @contextmanager
    def event(self, kind, **facts):
        """Round what changes the position."""
        before = self.is_recording and self.position.copy()
        yield
        if self.is_recording:
            self.position.happened += (Happening(kind, facts, before, self.position.copy()),)

    def note(self, kind, **facts):
        with self.event(kind, **facts):
            pass

    def relocate(self, piece, place):
        position, pile = self.position, self.ruleset.pile_places.get(place)
        was_gone = position.places[piece] == GONE
        if place == GONE:
            position.shown[piece] = {n for n in [0, *self.seats] if self.sight(n).sees(piece)}
        elif pile or place == RESERVE or was_gone or self.sight(0).is_secret(piece):
            position.shown.pop(piece, None)
        if place not in self.tiles:
            position.down -= {piece}
        position.put(piece, place)
        if pile and pile.pile.facing is not Facing.UP:
            position.stacks[place].sort(reverse=True)

    def stack(self, tile, scope):
        return [p for p in self.position.stacks.get(tile, ()) if p not in scope.get(LIFTED, ())]

    def builtin(self, builtin, scope, *args):
        ruleset, position = self.ruleset, self.position
        match builtin, *args:
            case Builtin.TOP, tile:
                return next(iter(self.stack(tile, scope)), None)
            case Builtin.TILE_OF, piece:
                return position.places[piece] if position.places[piece] in self.tiles else None
            case Builtin.PILE_OF, piece:
                place = position.places[piece]
                return place if place in ruleset.pile_places else None
            case Builtin.FACE_DOWN, piece:
                return piece in position.down
            case Builtin.ABOVE | Builtin.BELOW, piece:
                stack = [None, *self.stack(position.place_of(piece), scope), None]
                offset = -1 if builtin is Builtin.ABOVE else 1
                return stack[stack.index(piece) + offset] if piece in stack else None
            case Builtin.STEP, tile, direction:
                return geometry.step(ruleset, tile, direction)
            case Builtin.STEP, tile, direction, steps:
                way = direction if steps > 0 else geometry.opposite(ruleset, direction)
                while tile and steps:
                    self.tick()
                    tile, steps = geometry.step(ruleset, tile, way), abs(steps) - 1
                return tile
            case Builtin.OPPOSITE, direction:
                return geometry.opposite(ruleset, direction)
            case Builtin.DISTANCE, a, b:
                return geometry.distance(ruleset.grid, a, b)
            case Builtin.FILE, tile:
                return ruleset.grid.cells[tile - 1][0] + 1
            case Builtin.RANK, tile:
                return ruleset.grid.cells[tile - 1][1] + 1
            case Builtin.HELD, player, item:
                return position.held[player, item]
            case Builtin.ABS, number:
                return abs(number)
            case (Builtin.OVER,):
                return position.result in ("won", "tied")
        raise NotImplementedError(builtin)

    def list_builtin(self, builtin, scope, *args):
        ruleset, places = self.ruleset, self.position.places
        compass = list(enumerate(ruleset.grid.compass.values(), 1))
        match builtin, *args:
            case (ListBuiltin.TILES,):
                return self.tiles
            case ListBuiltin.STACK, tile:
                return self.stack(tile, scope)
            case (ListBuiltin.PIECES,):
                return [piece for piece in places if places[piece] != GONE]
            case (ListBuiltin.RESERVE,):
                return [piece for piece in places if places[piece] == RESERVE]
            case ListBuiltin.OWN_PIECES, player:
                there = self.list_builtin(ListBuiltin.PIECES, scope)
                return [p for p in there if self.read(parts.OWNER_OF_PIECE, p) == player]
            case (ListBuiltin.SEATS,):
                return self.seats
            case (ListBuiltin.PLAYERS,):
                return self.position.players
            case (ListBuiltin.WINNERS,):
                return self.position.winners
            case (ListBuiltin.PLACES,):
                return list(self.position.ranks)
            case (ListBuiltin.DIRECTIONS,):
                return [point for point, _ in compass]
            case (ListBuiltin.ORTHOGONALS,):
                return [point for point, offsets in compass if not all(offsets)]
            case (ListBuiltin.DIAGONALS,):
                return [point for point, offsets in compass if all(offsets)]
            case ListBuiltin.RAY, tile, direction:
                return geometry.ray(ruleset, tile, direction)
            case ListBuiltin.NEIGHBOURS, tile:
                return ruleset.grid.neighbours[tile - 1]
            case ListBuiltin.BETWEEN, a, b:
                return geometry.between(ruleset, a, b)
            case ListBuiltin.AREA, a, b:
                return geometry.area(ruleset.grid, a, b)
            case ListBuiltin.TRACK_TILES, track:
                return geometry.track_tiles(ruleset, track)[0]
        raise NotImplementedError(builtin)
