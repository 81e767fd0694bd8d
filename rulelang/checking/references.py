"""Checks the expressions that refer to something by name: names, fields and calls."""

from collections.abc import Sequence
from itertools import chain
from typing import assert_never

from rulelang.checking.definitions import Definitions, prelude
from rulelang.checking.face_references import FaceReferences, first_with
from rulelang.checking.names import KEY, Environment, me
from rulelang.checking.piles import refuse_as_tile, refuse_order, refuse_top
from rulelang.checking.symbols import Symbol
from rulelang.checking.typer import Typer, as_list, invalid
from rulelang.diagnostics import Span, counted, latin, look_alike, nearest, shortened
from rulelang.model import builtins, types
from rulelang.model import expressions as e
from rulelang.model.builtins import AnyBuiltin, Builtin, ListBuiltin, Property, Reducer, SpecialForm
from rulelang.model.expressions import Expression
from rulelang.model.types import Type
from rulelang.syntax.tree import Line, ParsedExpr, Word

_IN_EVENTS = ("piece", "tile", "origin", "heading")
_OF_A_PLAYER = {
    "item": "`held({owner}, {name})` counts them, and `collect` and `spend` change that.",
    "pile": "There is just one, so write `{name}`, or declare it `per player`.",
    "piece": "Did you mean `first(p for p in {owner}.pieces if p is {name})`?",
}
_MEANT = {
    e.HERE: "`here` is known only within `reach(TILE, …)`. In a clause, the tile is `tile`.",
    "quietly": "Leave out the comma before it.",
    **dict.fromkeys(("yes", "no"), "In a rule, write `true` or `false`."),
    **dict.fromkeys(("everyone", "everybody"), "All the players are `seats`."),
    **dict.fromkeys(("two", "three", "four", "five", "six"), "Write a number in digits."),
}
_COUNTING = ("count", "size", "len", "length")
_OF_A_PILE = ("pieces", "owner", "top")
_PER = {"player": "me", "piece": "piece", "tile": "tile"}


class References:
    def __init__(self, typer: Typer, definitions: Definitions) -> None:
        self.typer = typer
        self.names = typer.names
        self.report = typer.report
        self.definitions = definitions
        self.faces = FaceReferences(definitions)

    def name(self, expr: ParsedExpr, scope: Environment) -> Expression:
        word, span = expr.word, expr.span
        name = word.text
        if name in scope.locals:
            type, declared = scope.locals[name]
            if declared:
                self.report.used.add(declared.span)
            return e.Local(type, span, name)
        if name in self.report.doubtful and name in self.names.symbols:
            return invalid(span)
        if symbol := self._symbol(expr.word, scope):
            return self._declared(symbol, expr, scope)
        if name == "me":
            return me(span)
        if name in builtins.LITERALS:
            type, number, _ = builtins.LITERALS[name]
            return e.Constant(type, span, number)
        if name in self.names.grid.compass:
            number = list(self.names.grid.compass).index(name) + 1
            return e.Constant(types.DIRECTION, span, number)
        if name in builtins.NAMES:
            return self._builtin(builtins.NAMES[name], word, span)
        if name in prelude():
            return self._let(prelude()[name], expr, scope)
        if name in builtins.CALLS:
            message = f"`{name}` needs something to work on."
            self.report.add("wrong-arguments", message, span, f"Write `{name}(…)`.")
        else:
            self._unknown(word, scope)
        return invalid(span)

    def call(self, expr: ParsedExpr, scope: Environment) -> Expression:
        name = expr.word.text
        symbol = self._symbol(expr.word, scope)
        if symbol and symbol.verb == "let":
            return self._let(symbol.line, expr, scope)
        if symbol and symbol.verb == "piece" and _has_faces(symbol.line):
            return self._by_face(symbol, expr, scope)
        if name in builtins.CALLS:
            return self._built_in_call(builtins.CALLS[name], expr, scope)
        if name in prelude():
            return self._let(prelude()[name], expr, scope)
        if symbol:
            hint = "Leave out the brackets, or use the name of a `let`."
            var = self.definitions.var(symbol.line, expr.span) if symbol.verb == "var" else None
            if var and var.keys:
                hint = f"Its brackets are square: `{name}[…]`."
            self.names.misused(expr.word, symbol, hint)
        else:
            message, hint = f"Nothing is called `{name}`.", f"Declare it with `let {name}(…) = …`."
            hint = "Did you mean `count`?" if name in _COUNTING else hint
            built_in = [*builtins.CALLS, *prelude()]
            kinds = (line.name for line in self.names.declared("piece") if _has_faces(line))
            own = chain(self.names.words("let"), kinds)
            self.report.unknown(expr.word, message, own, built_in, hint)
        return invalid(expr.span)

    def field(self, expr: ParsedExpr, scope: Environment) -> Expression:
        owner, word = self.typer.infer(expr.args[0], scope), expr.word
        symbol = self._symbol(word, scope)
        if owner.type == types.UNKNOWN:
            return invalid(expr.span)
        if symbol and _belongs_to(symbol) == owner.type.name:
            return self._read(symbol, expr.span, owner)
        fields = builtins.dotted(owner.type)
        if owner.type == types.PILE:
            fields = builtins.dotted(types.TILE)
            if symbol and _belongs_to(symbol) == "tile" and word.text not in fields:
                refuse_as_tile(self.names, owner, word.text)
                return invalid(expr.span)
        faces = self.names.faces if owner.type == types.PIECE else {}
        if word.text in faces and word.text not in fields:
            return self.faces.read(word.text, expr.span, owner)
        if isinstance(found := fields.get(word.text), Property):
            return e.FieldRef(found.gives, expr.span, found.field, owner)
        if found:
            return self._builtin(found, word, expr.span, owner)
        symbols = self.names.symbols.values()
        known = [s.word for s in symbols if _belongs_to(s) == owner.type.name]
        known += [name for _, name in faces.values()]
        message = f"`{shortened(owner.span.text)}` is {owner.type}, which has no `{word.text}`."
        if symbol and _belongs_to(symbol) and word.text not in self.report.doubtful:
            hint = f"`{word.text}` belongs to a {_belongs_to(symbol)}."
            self.report.add("wrong-type", message, word.span, hint)
        elif symbol and owner.type == types.PLAYER and symbol.verb in _OF_A_PLAYER:
            hint = _OF_A_PLAYER[symbol.verb].format(owner=owner.span.text, name=word.text)
            # A pile that lacks `per player` is one slip, however often it is used.
            if symbol.verb != "pile" or all(p.hint != hint for p in self.report.problems):
                self.report.add("wrong-kind", message, word.span, hint)
        else:
            one = "Take one of them with `first(…)`, or each with `for`."
            hint = one if owner.type.depth else ""
            if owner.type in (types.TILE, types.PILE) and word.text in self.names.faces:
                hint = f"Its pieces have, as in `{shortened(owner.span.text)}.top.{word.text}`."
            if owner.type == types.PIECE_KIND and word.text in self.names.faces:
                hint = f"Say which one. In a move, that is `piece.{word.text}`."
            if word.text in self._taking(1):
                hint = f"Did you mean `{word.text}({shortened(owner.span.text)})`?"
            elif word.text in _COUNTING and as_list(owner).type.depth:
                hint = f"Did you mean `count({shortened(owner.span.text)})`?"
            offered = _OF_A_PILE if owner.type == types.PILE else fields
            self.report.unknown(word, message, known, offered, hint)
        return invalid(expr.span)

    def arguments(
        self,
        name: Word,
        args: Sequence[ParsedExpr],
        wanted: Sequence[Type],
        scope: Environment,
        optional: int = 0,
    ) -> tuple[Expression, ...] | None:
        if not len(wanted) - optional <= len(args) <= len(wanted):
            needs = counted(len(wanted) - optional, "value") if wanted else "nothing"
            message = f"`{name.text}` takes {needs} in brackets, but is given {len(args)}."
            kinds = ", ".join(type.name.upper() for type in wanted)
            hint = f"Write `{name.text}({kinds})`." if wanted else f"Write just `{name.text}`."
            if name.text == "empty" and not args:
                hint = "It comes first, as in `empty(tile)` or `empty(me.hand)`."
            elif other := nearest(name.text, self._taking(len(args))):
                hint = f"Did you mean `{other}`?"
            self.report.add("wrong-arguments", message, name.span, hint)
            return None
        pairs = zip(args, wanted, strict=False)
        return tuple(self.typer.check(arg, scope, type) for arg, type in pairs)

    def _by_face(self, kind: Symbol, expr: ParsedExpr, scope: Environment) -> Expression:
        wanted = self.faces.sought(kind, expr)
        if len(expr.args) != len(wanted):
            if wanted:
                self.arguments(expr.word, expr.args, list(wanted.values()), scope)
            return invalid(expr.span)
        found = [self.typer.infer(arg, scope) for arg in expr.args]
        given, declared = [arg.type.name for arg in found], [t.name for t in wanted.values()]
        if given != declared and sorted(given) == sorted(declared):
            hint = f"Write `{expr.word.text}({', '.join(face.name.upper() for face in wanted)})`."
            self.report.add("wrong-type", "These faces are in the wrong order.", expr.span, hint)
            return invalid(expr.span)
        args = list(map(self.typer.fit, found, wanted.values()))
        if not args or any(arg.type == types.UNKNOWN for arg in args):
            return invalid(expr.span)
        return first_with(expr.span, kind, dict(zip(wanted, args, strict=True)))

    def _taking(self, count: int) -> list[str]:
        """The `let`s with so many parameters."""
        lines = (*self.names.declared("let"), *prelude().values())
        return [line.name.text for line in lines if len(line.all("parameter")) == count]

    def _symbol(self, word: Word, scope: Environment) -> Symbol | None:
        name = word.text
        symbol = (
            None if scope.in_prelude or self.names.is_hidden_from(word) else self.names.use(name)
        )
        # A rule is no value, so its name hides none.
        hidden = name in builtins.NAMES or name in prelude() or name in self.names.grid.compass
        return None if symbol and hidden and symbol.verb in ("rule", "always") else symbol

    def _declared(self, symbol: Symbol, expr: ParsedExpr, scope: Environment) -> Expression:
        name, span = symbol.word.text, expr.span
        if symbol.type:
            return e.Constant(symbol.type, span, symbol.number)
        if symbol.verb == "let":
            return self._let(symbol.line, expr, scope)
        if symbol.verb == "enum":
            return self._members(Type(name), span)
        if symbol.verb == "option":
            option = self.definitions.option(symbol.line, span)
            return e.OptionRef(option.default.type, span, name) if option else invalid(span)
        if symbol.verb in ("die", "deck"):
            die = self.definitions.die(symbol.line, span)
            return e.DieResult(die.result, span, name) if die else invalid(span)
        if symbol.verb in ("track", "pile"):
            return self._read(symbol, span, me(span) if _belongs_to(symbol) else None)
        if symbol.verb == "var" and not _belongs_to(symbol):
            return self._read(symbol, span)
        hints = {
            "var": f"Say whose, as in `{_PER.get(_belongs_to(symbol))}.{name}`.",
            "move": f"To ask whether it can be made, write `can({name})`.",
        }
        self.names.misused(expr.word, symbol, hints.get(symbol.verb, "It has no value."))
        return invalid(span)

    def _read(self, symbol: Symbol, span: Span, owner: Expression | None = None) -> Expression:
        name = symbol.word.text
        if symbol.verb == "track":
            return e.TrackRef(types.TRACK, span, name, owner)
        if symbol.verb == "pile":
            return e.PileRef(types.PILE, span, name, owner)
        var = self.definitions.var(symbol.line, span)
        if var is None or name in self.report.doubtful:
            return invalid(span)
        if var.keys is None:
            return e.FieldRef(var.type, span, var.field, owner)
        if var.keys.bounds:
            keys: Expression = e.NumberRange(types.list_of(types.NUMBER), span, *var.keys.bounds)
        else:
            keys = self._members(var.keys.type, span)
        each = e.FieldRef(var.type, span, var.field, owner, e.Local(var.keys.type, span, KEY))
        return e.Comprehension(types.list_of(var.type), span, (e.ForClause(KEY, span, keys),), each)

    def _members(self, enum: Type, span: Span) -> Expression:
        numbers = range(1, len(self.names.enums[enum.name]) + 1)
        values = (e.Constant(enum, span, number) for number in numbers)
        return e.ListLiteral(types.list_of(enum), span, tuple(values))

    def _let(self, line: Line, expr: ParsedExpr, scope: Environment) -> Expression:
        let = self.definitions.let(line, expr.word.span)
        if let is None:
            return invalid(expr.span)
        args = self.arguments(expr.word, expr.args, [type for _, type in let.parameters], scope)
        if args is None:
            return invalid(expr.span)
        return e.LetCall(let.value.type, expr.span, let, args)

    def _built_in_call(
        self, called: AnyBuiltin | Reducer | SpecialForm, expr: ParsedExpr, scope: Environment
    ) -> Expression:
        match called:
            case Builtin() | ListBuiltin():
                wanted, optional = called.value.parameters, called.value.optional
                args = self.arguments(expr.word, expr.args, wanted, scope, optional)
                if args is None:
                    return invalid(expr.span)
                return self._builtin(called, expr.word, expr.span, *args)
            case Reducer():
                return self._reduction(called, expr, scope)
            case SpecialForm.INDEX:
                return self._index(expr, scope)
            case SpecialForm.CAN:
                return self._can(expr, scope)
            case SpecialForm.LANDINGS:
                return self._landings(expr, scope)
            case SpecialForm.REACH:
                return self._reach(expr, scope)
            case _:
                assert_never(called)

    def _builtin(
        self, builtin: AnyBuiltin, word: Word, span: Span, *args: Expression
    ) -> Expression:
        boards = builtin.value.boards
        pile = next((arg for arg in args if arg.type == types.PILE), None)
        if pile and builtin is Builtin.TOP:
            refuse_top(self.names, pile, span)
        elif pile and builtin is not ListBuiltin.STACK:
            refuse_as_tile(self.names, pile, word.text)
            return invalid(span)
        if boards and self.names.grid.shape not in boards:
            if "board" not in self.report.doubtful:
                message = f"`{word.text}` needs a board of {' or '.join(boards)}."
                self.report.add("wrong-board", message, word.span)
            return invalid(span)
        if isinstance(builtin, Builtin):
            return e.BuiltinCall(builtin.value.gives, span, builtin, args)
        return e.ListCall(builtin.value.gives, span, builtin, args)

    def _can(self, expr: ParsedExpr, scope: Environment) -> Expression:
        if not 1 <= len(expr.args) <= 2 or expr.args[0].op != "name":
            hint = "Write `can(MOVE)`, `can(MOVE, PLAYER)` or `can(MOVE, PIECE)`."
            self.report.add("wrong-arguments", "`can` takes the name of a move.", expr.span, hint)
            return invalid(expr.span)
        move = self.names.find(expr.args[0].word, "move")
        asked = self.typer.infer(expr.args[1], scope) if expr.args[1:] else me(expr.span)
        if asked.type != types.PIECE:
            asked = self.typer.fit(asked, types.PLAYER)
        if move is None:
            return invalid(expr.span)
        if asked.type != types.PIECE:
            return e.Can(types.TRUTH, expr.span, move.word.text, asked)
        if self._lacks(move, expr, "a `piece` line", "mover"):
            return invalid(expr.span)
        return e.Can(types.TRUTH, expr.span, move.word.text, me(expr.span), asked)

    def _landings(self, expr: ParsedExpr, scope: Environment) -> Expression:
        if len(expr.args) != 2 or expr.args[0].op != "name":
            return self._miscalled(expr, "the name of a move, and a piece", "MOVE, PIECE")
        move = self.names.find(expr.args[0].word, "move")
        piece = self.typer.check(expr.args[1], scope, types.PIECE)
        if move is None or self._lacks(move, expr, "`to` or `steps`", "to", "steps"):
            return invalid(expr.span)
        tiles = types.list_of(types.TILE)
        return e.Landings(tiles, expr.span, move.word.text, me(expr.span), piece)

    def _lacks(self, move: Symbol, call: ParsedExpr, needed: str, *verbs: str) -> bool:
        lacks = not any(line.verb in verbs for line in move.line.body)
        if lacks and move.word.text not in self.report.doubtful:
            message = f"This asks what a piece can do, but `{move.word.text}` lacks {needed}."
            hint = f"To ask whether it can be made at all, write `can({move.word.text})`."
            self.report.add("wrong-arguments", message, call.span, hint)
        return lacks

    def _reach(self, expr: ParsedExpr, scope: Environment) -> Expression:
        if len(expr.args) != 2:
            takes = "a tile, and the tiles that come after `here`"
            return self._miscalled(expr, takes, "TILE, neighbours(here)")
        start = self.typer.check(expr.args[0], scope, types.TILE)
        onward = self.typer.some(expr.args[1], scope.with_local(e.HERE, types.TILE), types.TILE)
        return e.Reach(types.list_of(types.TILE), expr.span, start, onward)

    def _reduction(self, reducer: Reducer, expr: ParsedExpr, scope: Environment) -> Expression:
        fold, args = reducer.value, expr.args
        if fold.spread and len(args) > 1:
            args = (ParsedExpr("list", expr.span, args),)
        if len(args) != 1:
            return self._miscalled(expr, "one list", "LIST")
        items = self.typer.a_list(args[0], scope)
        if fold.takes:
            items = self.typer.fit(items, types.list_of(fold.takes))
        if reducer is Reducer.FIRST:
            refuse_order(self.names, items, expr.span)
        gives = fold.gives or self._single_element(expr.word, items)
        return e.Reduction(gives, expr.span, reducer, items) if gives else invalid(expr.span)

    def _index(self, expr: ParsedExpr, scope: Environment) -> Expression:
        if len(expr.args) != 2:
            return self._miscalled(expr, "a list and a value", "LIST, VALUE")
        items = self.typer.a_list(expr.args[0], scope)
        if (element := self._single_element(expr.word, items)) is None:
            return invalid(expr.span)
        sought = self.typer.check(expr.args[1], scope, element)
        return e.IndexOf(types.NUMBER, expr.span, sought, items)

    def _single_element(self, function: Word, items: Expression) -> Type | None:
        if items.type.depth > 1:
            message = f"`{function.text}` cannot work on {items.type}."
            self.report.add("wrong-type", message, items.span)
            return None
        return items.type.element or types.UNKNOWN

    def _miscalled(self, expr: ParsedExpr, takes: str, shape: str) -> Expression:
        name = expr.word.text
        message, hint = f"`{name}` takes {takes}.", f"Write `{name}({shape})`."
        self.report.add("wrong-arguments", message, expr.word.span, hint)
        return invalid(expr.span)

    def _unknown(self, word: Word, scope: Environment) -> None:
        name = word.text
        if name in scope.absent or name in _IN_EVENTS:
            usual = "It is known in a move, and in clauses such as `on landing`."
            if f"{name}s" in builtins.NAMES:
                usual += f" The list of all of them is `{name}s`."
            message = f"`{name}` is not known here."
            self.report.add("out-of-scope", message, word.span, scope.absent.get(name, usual))
            return
        compass = {"north", "south", "east", "west"}
        if "board" in self.report.doubtful and compass.issuperset(name.split("_")):
            return
        message = f"Nothing is called `{name}`."
        spellings = name, name.lower(), latin(name).lower()
        if tile := next((n for n in spellings if n in self.names.grid.numbers), None):
            hint = f"A tile is written `@{tile}`.{look_alike(name, tile)}"
            self.report.unknown(word, message, (), (), hint)
            return
        symbols = self.names.symbols.values()
        declared = chain(
            (declared for _, declared in scope.locals.values() if declared),
            (s.word for s in symbols if s.verb not in ("rule", "always", "move", "procedure")),
        )
        built_in = [*scope.locals, "me", *builtins.LITERALS, *builtins.NAMES, *prelude()]
        hint = _MEANT.get(name, "Check its spelling, or declare it with `let` or `var`.")
        hint = f"Say whose, as in `piece.{name}`." if name in self.names.faces else hint
        self.report.unknown(word, message, declared, [*built_in, *self.names.grid.compass], hint)


def _has_faces(piece: Line) -> bool:
    return bool(piece.part("faces") or piece.part("table"))


def _belongs_to(symbol: Symbol) -> str:
    """`player`, `piece` or `tile`, for a name that is written after a dot."""
    if symbol.verb in ("track", "pile"):
        return "player" if symbol.line.part("whose") or symbol.line.part("per") else ""
    return symbol.per if symbol.verb == "var" and symbol.per.has_subject else ""
