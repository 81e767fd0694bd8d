"""Lays out what is in the box, paints the tiles, and gives variables their first values."""

from collections import Counter

from reference.naive.moves import Judge
from reference.naive.position import RESERVE, PlayError, nothing
from reference.naive.scopes import BLIND, afresh, error, used

from rulelang import limits
from rulelang.model import parts, types
from rulelang.model.expressions import ME, NoneValue
from rulelang.model.parts import Per
from rulelang.model.statements import AssignStmt
from rulelang.model.traversal import subexpressions, substatements


class _Unset(Exception):
    """A first value has read one that is still to come."""


class Equipment(Judge):
    def unpack(self, given):
        """`given` are an example's statements, which may let a variable hold `none`."""
        ruleset = self.ruleset
        for name, option in ruleset.options.items():
            value = self.options[name] if name in self.options else self.value(option.default, {})
            if value is None or (option.among and value not in self.elements(option.among, {})):
                raise error("bad-option", option.default.span)
        self._set_out_pieces()
        for place, pile in ruleset.pile_places.items():
            self.position.fields[parts.KIND_OF_TILE, place, None] = None
            self.position.fields[parts.OWNER_OF_TILE, place, None] = pile.owner or None
        self.supplies = [self._count(item) for item in ruleset.items]
        variables = ruleset.vars.values()
        self.ranges = {var.field: self._range(var.bounds, var) for var in variables if var.bounds}
        self.keys = {var.field: self._keys(var) for var in variables if var.keys}
        self.longest = {var.field: self.value(var.most, {}) for var in variables if var.most}
        self.faces = {name: self._faces(die) for name, die in ruleset.dice.items()}
        statements = [*ruleset.statements(), *substatements(given)]
        values = [(s.target.field, s.value) for s in statements if isinstance(s, AssignStmt)]
        self.may_be_none = {
            field
            for field, value in values + [(var.field, var.initial) for var in variables]
            for node in subexpressions([value])
            if isinstance(node, NoneValue) and node.type == types.NUMBER
        }
        self.paint(next(iter(ruleset.layouts.values())), variables, {ME: 1})

    def read(self, field, subject, key=None):
        if (field, subject, key) not in self.position.fields:
            raise _Unset
        return super().read(field, subject, key)

    def fitted(self, field, node, scope):
        """The value of an expression, which the field must be able to hold."""
        value = self.value(node, scope)
        if field in (parts.KIND_OF_PIECE, parts.KIND_OF_TILE):
            return used(value, node.span, scope)
        if field in self.longest and len(value) > self.longest[field]:
            raise error("out-of-range", node.span)
        if field not in self.ranges or (value is None and field in self.may_be_none):
            return value
        for number in value if field in self.longest else [value]:
            if used(number, node.span, scope) not in self.ranges[field]:
                raise error("out-of-range", node.span)
        return value

    def paint(self, layout, variables, scope):
        for tile, marks in enumerate(layout, 1):
            owner = marks.fields.get(parts.OWNER_OF_TILE)
            self.position.fields[parts.KIND_OF_TILE, tile, None] = marks.kind or None
            self.position.fields[parts.OWNER_OF_TILE, tile, None] = owner and self.value(owner, {})
        self.begin(variables, scope, layout)

    def begin(self, variables, scope, layout=()):
        """Gives first values, in whatever order they need: one that must wait is tried again."""
        fields, problems = self.position.fields, []
        subjects = {
            Per.PLAYER: range(1, len(self.ruleset.colours) + 1),
            Per.PIECE: self.position.places,
            Per.TILE: self.tiles,
        }
        pending = [
            (var, subject, key)
            for var in variables
            for subject in subjects.get(var.per, [None])
            for key in self.keys.get(var.field, [None])
        ]
        for var, subject, key in pending:
            fields.pop((var.field, subject, key), None)
            self.position.shown.pop((var.field, subject), None)
        while pending:
            waiting = []
            for var, subject, key in pending:
                try:
                    fields[var.field, subject, key] = self._first(var, subject, key, scope, layout)
                except _Unset:
                    waiting.append((var, subject, key))
                except PlayError as failure:
                    if self._is_unplayed(var, subject):
                        fields[var.field, subject, key] = self._default(var)
                    else:
                        problems += failure.problems
            pending = waiting if len(waiting) < len(pending) else self._give_up(waiting, problems)
        if problems:
            raise PlayError(*problems)

    def _first(self, var, subject, key, scope, layout):
        if var.per is Per.TILE and var.field in layout[subject - 1].fields:
            return self.fitted(var.field, layout[subject - 1].fields[var.field], {})
        if var.initial:
            names = {var.per.value: subject, BLIND: True} | (
                {var.keys.local: key} if var.keys else {}
            )
            return self.fitted(var.field, var.initial, afresh(scope, names))
        return self._default(var)

    def _give_up(self, waiting, problems):
        """These wait for each other, or for one that failed. Gives those that can go on."""
        others = [entry for entry in waiting if not self._is_unplayed(*entry[:2])]
        if others == waiting:
            problems += [("recursion", var.initial.span) for var, *_ in waiting]
            return []
        for var, subject, key in waiting:
            if self._is_unplayed(var, subject):
                self.position.fields[var.field, subject, key] = self._default(var)
        return others

    def _is_unplayed(self, var, subject):
        return var.per is Per.PLAYER and subject not in self.seats

    def _default(self, var):
        if var.bounds and not var.most:
            return min(max(0, self.ranges[var.field][0]), self.ranges[var.field][-1])
        return nothing(var.type)

    def _keys(self, var):
        if var.keys.bounds:
            return self._range(var.keys.bounds, var)
        return range(1, len(self.ruleset.names(var.keys.type)) + 1)

    def _range(self, bounds, var):
        lo, hi = (self.value(end, {}) for end in bounds)
        if None in (lo, hi) or lo > hi:
            raise error("out-of-range", var.span)
        return range(lo, hi + 1)

    def _count(self, kind):
        count = kind.count and self.value(kind.count, {})
        if kind.count and (count is None or count < 0):
            raise error("out-of-range", kind.span)
        return count

    def _faces(self, die):
        faces = []
        for node in die.faces:
            for face in self.elements(node, {}) if node.type.element else [self.value(node, {})]:
                faces.append(face)
                if len(faces) > limits.FACES:
                    raise error("too-large", die.span)
        if not faces or None in faces:
            raise error("none-used" if faces else "out-of-range", die.span)
        return Counter(sorted(faces))

    def _set_out_pieces(self):
        """Pieces are in order of owner and kind, and those on the board come before the rest."""
        layout = next(iter(self.ruleset.layouts.values()))
        pieces = [
            (owner, kind, tile)
            for tile, marks in enumerate(layout, 1)
            for owner, kind, _ in marks.pieces
            if owner <= len(self.seats)
        ]
        unused = {}
        for number, kind in enumerate(self.ruleset.piece_kinds, 1):
            rows = self._rows(kind) if kind.faces else []
            count = len(rows) if kind.faces else self._count(kind)
            for owner in () if count is None else self.seats if kind.each else [0]:
                unused[number, owner] = list(rows)
                there = sum(k == number and (o == owner or not kind.each) for o, k, _ in pieces)
                if there > count:
                    raise error("bad-board", kind.span)
                if len(pieces) + count - there > limits.PIECES:
                    raise error("too-large", kind.span)
                pieces += [(owner, number, self._home(kind, owner))] * (count - there)
        in_order = sorted(range(len(pieces)), key=lambda n: pieces[n][:2])
        self.position.places = dict.fromkeys(range(1, len(pieces) + 1), RESERVE)
        for n, (owner, kind, place) in enumerate(pieces):
            piece, fields = in_order.index(n) + 1, self.position.fields
            rows = unused.get((kind, owner)) or unused.get((kind, 0))
            self.printed[piece] = kind, *(rows.pop(0) if rows else (0, {}))
            for name in self.ruleset.faces:
                fields[parts.face(name), piece, None] = self.printed[piece][2].get(name)
            fields[parts.KIND_OF_PIECE, piece, None] = kind
            fields[parts.OWNER_OF_PIECE, piece, None] = owner or None
            self.relocate(piece, place)

    def _rows(self, kind):
        """For each piece of one set, where its face first stands among the rows, and that face."""
        columns = [self.value(column, {}) for _, column in kind.faces]
        rows = [dict(zip(dict(kind.faces), row, strict=True)) for row in zip(*columns, strict=True)]
        copies = self.value(kind.count, {}) if kind.count else 1
        copies = copies if isinstance(copies, list) else [copies] * len(rows)
        if any(n is None or n < 0 for n in copies):
            raise error("out-of-range", kind.span)
        return [(rows.index(r), r) for r, n in zip(rows, copies, strict=True) for _ in range(n)]

    def _home(self, kind, owner):
        piles = self.ruleset.pile_places.items() if kind.faces else ()
        return next((place for place, pile in piles if pile.owner in (0, owner)), RESERVE)
