"""Finds all that a move could do, and judges each way of doing it."""

from abc import abstractmethod
from functools import lru_cache, partial
from itertools import combinations

from attrs import evolve, frozen
from reference.naive import geometry
from reference.naive.expressions import Evaluator
from reference.naive.position import RESERVE, PlayError
from reference.naive.scopes import BLIND, FACE, LIFTED, error

from rulelang import limits
from rulelang.model import parts, types
from rulelang.model.events import Trigger
from rulelang.model.expressions import HERE, ME, Comprehension, Local, Reach
from rulelang.model.ruleset import Move, Overshoot, PathKind
from rulelang.model.traversal import operands


@frozen
class Candidate:
    """An action, or as much of one as was settled when it was refused."""

    move: Move
    names: dict
    """`piece`, `origin`, the choices, and the first landing's `tile` and `heading`."""
    refused_by: str | None = None
    passed: tuple = ()
    landings: tuple = ()
    """These two hold a `tile` and a `heading` for each."""
    is_tried: bool = False
    """Whether it has been judged by the position afterwards."""

    @property
    def face(self):
        return self.names.get(FACE)


@lru_cache(maxsize=1_000)
def mentioned(node):
    """The locals from outside that an expression speaks of."""
    if isinstance(node, Local):
        return {node.name}
    if isinstance(node, Reach):
        return mentioned(node.start) | (mentioned(node.onward) - {HERE})
    if not isinstance(node, Comprehension):
        return set().union(*map(mentioned, operands(node))) if node else set()
    names = mentioned(node.element)
    for clause in reversed(node.clauses):
        names = names.union(*map(mentioned, (clause.while_, *clause.filters))) - {clause.name}
        names = names | mentioned(clause.source)
    return names


def action_text(move, origin, tile, choices, face=None):
    words = [move.name, face, "-".join(filter(None, (origin, tile)))]
    return " ".join(filter(None, words + [f"{name}={value}" for name, value in choices.items()]))


class Judge(Evaluator):
    @abstractmethod
    def afterwards(self, found):
        """The rule that refuses the position that this leads to, if one does."""

    def written(self, of, value):
        if of.element:
            return ",".join(self.written(of.element, element) for element in value) or "none"
        if of in (types.NUMBER, types.TRUTH):
            return str(value).lower()
        return self.ruleset.names(of)[value - 1]

    def parts_of(self, found):
        """The from, the to and the choices of a candidate, as far as they are settled."""
        names, move = found.names, found.move
        places = [
            None if move.from_pile else names.get("origin"),
            None if move.to_pile else names.get("tile"),
        ]
        choices = {
            name: self.written(move.choice_type(name), names[name])
            for name, _ in move.choices
            if name in names
        }
        return *(place and self.written(types.TILE, place) for place in places), choices

    def text_of(self, found):
        return action_text(found.move, *self.parts_of(found), found.face and found.face[1])

    def face_of(self, piece, *, with_owner):
        """Where it stands in a list of actions, and its text."""
        kind, row, faces = self.printed[piece]
        kind = kind if faces else self.read(parts.KIND_OF_PIECE, piece)
        owner = with_owner and self.read(parts.OWNER_OF_PIECE, piece)
        is_plain = faces and sum(bool(other.faces) for other in self.ruleset.piece_kinds) == 1
        words = [
            owner and self.written(types.PLAYER, owner),
            not is_plain and self.written(types.PIECE_KIND, kind),
            *(
                self.written(self.ruleset.faces[name], value)
                for name, value in faces.items()
                if not self.ruleset.look(name).is_small_print
            ),
        ]
        return (owner or 0, kind, row), "/".join(filter(None, words))

    def _written_face(self, move, piece, me):
        has_face = self.printed[piece][2] or self.position.places[piece] in self.ruleset.pile_places
        is_written = has_face and self.sight(me).sees(piece)
        return self.face_of(piece, with_owner=bool(move.movers)) if is_written else None

    def legal(self, moves, scope, piece=None):
        return (found for found in self.candidates(moves, scope, piece) if not found.refused_by)

    def candidates(self, moves, scope, piece=None):
        """Of one piece, or else of all."""
        may_look = BLIND not in scope and LIFTED not in scope
        for move in moves if scope[ME] in self.position.players else ():
            ways = self._unless_blocked(move, scope, "move", partial(self._each_piece, only=piece))
            is_tried = may_look and self.ruleset.blocks(Trigger.AFTERWARDS, move.name)
            yield from self._tried(ways) if is_tried else ways

    def _tried(self, ways):
        """Each action is tried once, in the first way that was found."""
        actions = {}
        for found in ways:
            if found.refused_by:
                yield found
            else:
                actions.setdefault(self.text_of(found), found)
        for found in actions.values():
            yield evolve(found, refused_by=self.afterwards(found), is_tried=True)

    def refuser(self, clauses, scope):
        return next((c.rule for c in clauses if self.holds(c.condition, scope)), None)

    def _unless_blocked(self, move, scope, settled, go_on):
        """`block MOVE` and `block leaving` are asked as soon as all they speak of is settled."""

        def needs(clause):
            names = mentioned(clause.condition) - {ME}
            if names & dict(move.choices).keys():
                return "choices"
            return "piece" if names or clause.trigger is Trigger.LEAVING else "move"

        whole, leaving = (
            [
                clause
                for clause in self.ruleset.blocks(trigger, move.name)
                if needs(clause) == settled
            ]
            for trigger in (Trigger.MOVE, Trigger.LEAVING)
        )
        if rule := self.refuser(whole + leaving, scope | {"tile": scope.get("origin")}):
            return [Candidate(move, scope, rule)]
        return go_on(move, scope)

    def _each_piece(self, move, scope, only):
        if not move.has_piece:
            yield from self._each_choice(move, scope)
            return
        for piece in self._movers(move, scope):
            is_piled = self.position.places[piece] in self.ruleset.pile_places
            if only in (None, piece) and not (is_piled and move.steps):
                known = scope | {"piece": piece, "origin": self.position.place_of(piece)}
                known[FACE] = self._written_face(move, piece, scope[ME])
                yield from self._unless_blocked(move, known, "piece", self._each_choice)

    def _movers(self, move, scope):
        """The reserve comes first. Then each stack, from its topmost mover down."""
        places = self.position.places
        if move.movers:
            able = self.value(move.movers, scope)
        else:
            able = [
                piece
                for piece in places
                if self.read(parts.KIND_OF_PIECE, piece) in move.kinds
                and self.read(parts.OWNER_OF_PIECE, piece) in (scope[ME], None)
                and places[piece] not in self.ruleset.pile_places
            ]
        if (move.from_reserve or move.movers) and not move.steps:
            yield from (piece for piece in places if piece in able and places[piece] == RESERVE)
        for piece in () if move.from_reserve else places:
            stack = [other for other in self.stack(places[piece], scope) if other in able]
            if stack[:1] == [piece]:
                yield from stack

    def _each_choice(self, move, scope, settled=0):
        if settled == len(move.choices):
            yield from self._unless_blocked(move, scope, "choices", self._each_way)
            return
        name, among = move.choices[settled]
        for choice in (self._subsets if name in move.subsets else self.elements)(among, scope):
            if choice is not None:
                yield from self._each_choice(move, scope | {name: choice}, settled + 1)

    def _subsets(self, node, scope):
        elements = sorted(x for x in self.value(node, scope) if x is not None)
        if len(elements) > limits.AMONG:
            raise error("too-large", node.span)
        for size in range(len(elements) + 1):
            yield from map(list, dict.fromkeys(combinations(elements, size)))

    def _each_way(self, move, scope):
        if not move.lands:
            yield Candidate(move, scope)
            return
        scope = scope | {LIFTED: (*scope.get(LIFTED, ()), scope["piece"]), "heading": None}
        if move.to:
            for tile in self.elements(move.to, scope):
                if tile is not None:
                    yield self._land(Candidate(move, scope | {"tile": tile}))
            return
        ends = [self.need(end, scope) for end in move.steps]
        if ends[0] <= ends[-1]:
            is_straight = move.straight_if and self.value(move.straight_if, scope)
            is_straight = is_straight or move.path is PathKind.STRAIGHT
            travel = self._straight if is_straight else self._winding
            for found in travel(move, scope, ends[0], ends[-1]):
                yield found if found.refused_by else self._land(found)

    def _straight(self, move, scope, fewest, most):
        blocks = self.ruleset.blocks(Trigger.PASSING, move.name)
        for direction in self.elements(move.along, scope):
            passed, rule = (), None
            for here, is_stuck in self._walk(move, scope["origin"], direction, most):
                if len(passed) + 1 >= fewest or (is_stuck and move.overshoot is Overshoot.STOP):
                    yield Candidate(move, scope | here, rule, passed)
                passed += (here,)
                if len(passed) < most:
                    rule = rule or self.refuser(blocks, scope | here)

    def _walk(self, move, tile, heading, steps):
        """Where each step gets to, and whether the way ends there."""
        for _ in range(steps if heading else 0):
            self.tick()
            if move.overshoot is Overshoot.BOUNCE and not self._next(tile, heading):
                heading = geometry.opposite(self.ruleset, heading)
            if not (tile := self._next(tile, heading)):
                return
            yield {"tile": tile, "heading": heading}, not self._next(tile, heading)

    def _next(self, tile, direction):
        return geometry.step(self.ruleset, tile, direction) if tile in self.tiles else None

    def _winding(self, move, scope, fewest, most):
        """Keeps, for each tile reached and each rule that closed the way, the tiles before."""
        if most > limits.LIST:
            raise error("too-large", move.span)
        blocks = self.ruleset.blocks(Trigger.PASSING, move.name)
        directions = move.along and [d for d in self.value(move.along, scope) if d is not None]
        reached, found = {(scope["origin"], None): {None}}, []
        for taken in range(most):
            before, reached = reached, {}
            for (tile, rule), came_from in before.items():
                self.tick()
                if taken:
                    rule = rule or self.refuser(blocks, scope | {"tile": tile})
                near = self.ruleset.grid.neighbours[tile - 1]
                for onward in [self._next(tile, d) for d in directions] if move.along else near:
                    if onward and (move.path is PathKind.FREE or came_from != {onward}):
                        reached.setdefault((onward, rule), set()).add(tile)
            if taken + 1 >= fewest:
                found += [Candidate(move, scope | {"tile": tile}, rule) for tile, rule in reached]
        return found

    def _land(self, found, *, is_judged=True):
        """Judges the landing, and each that a `carry` leads to."""
        move, scope = found.move, found.names
        blocks = self.ruleset.blocks(Trigger.LANDING, move.name) if is_judged else ()
        carries = unused = self.ruleset.carries(move.name)
        here = {name: scope[name] for name in ("tile", "heading")}
        landings, seen, carriers = [], [], []
        while here:
            if (here, unused) in seen:
                circle = carriers[seen.index((here, unused)) :]
                raise PlayError(*(("endless-loop", clause.span) for clause in circle))
            if len(seen) > len(carries) + limits.CARRIES:
                raise PlayError(*(("too-large", c.span) for c in carries if c.repeatedly))
            seen.append((here, unused))
            landings.append(here)
            if rule := self.refuser(blocks, scope | here):
                return evolve(found, refused_by=rule)
            at, here = scope | here, None
            for clause in unused:
                if self.holds(clause.condition, at):
                    unused = [other for other in unused if other is not clause or clause.repeatedly]
                    here, is_short = self._carried(move, clause, at)
                    if is_judged and is_short and move.overshoot is Overshoot.BLOCK:
                        return evolve(found, refused_by=move.name)
                    if here:
                        carriers.append(clause)
                        break
        return evolve(found, landings=tuple(landings))

    def _carried(self, move, clause, scope):
        """Where to, unless it is by no step at all, and whether its way ends too soon."""
        value, heading = self.need(clause.value, scope), scope["heading"]
        if not clause.by_steps:
            return {"tile": value, "heading": heading}, False
        heading = geometry.opposite(self.ruleset, heading) if value < 0 else heading
        way = [here for here, _ in self._walk(move, scope["tile"], heading, abs(value))]
        return way[-1] if way else None, len(way) < abs(value)
