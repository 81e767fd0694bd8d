"""Checks the expressions that refer to something by name: names, fields and calls."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from rulelang.checking import builtins
from rulelang.checking.builtins import Builtin
from rulelang.checking.definitions import let_key, prelude
from rulelang.checking.names import Scope, Symbol, me
from rulelang.checking.terms import ME, Term, broken, term
from rulelang.diagnostics import Span, counted, nearest, shortened
from rulelang.model import types
from rulelang.model.types import Type
from rulelang.syntax.tree import Expr, Line, Word

if TYPE_CHECKING:
    from rulelang.checking.expressions import Typer

_IN_EVENTS = ("piece", "tile", "origin", "heading")
_OF_A_PLAYER = {
    "item": "`held({owner}, {name})` counts them, and `collect` and `spend` change that.",
    "piece": "Did you mean `first(p for p in {owner}.pieces if p is {name})`?",
}
_PER = {"player": "me", "piece": "piece", "tile": "tile"}


class References:
    def __init__(self, typer: "Typer") -> None:
        self.typer = typer
        self.names = typer.names
        self.report = typer.report
        self.definitions = typer.definitions

    def name(self, expr: Expr, scope: Scope) -> Term:
        word, span = expr.word, expr.span
        name = word.text
        if name in scope.locals:
            type, declared = scope.locals[name]
            if declared:
                self.report.used.add(declared.span)
            return term("local", type, span, name=name, free=[name])
        if name in self.report.doubtful and name in self.names.symbols:
            return broken(span)
        if symbol := self._symbol(name, scope):
            return self._declared(symbol, expr, scope)
        if name == "me":
            return me(span)
        if name in builtins.LITERALS:
            type, number = builtins.LITERALS[name]
            return term("literal", type, span, number=number)
        if name in self.names.grid.compass:
            number = list(self.names.grid.compass).index(name) + 1
            return term("literal", types.DIRECTION, span, number=number)
        if name in builtins.VALUES:
            return self._builtin(name, builtins.VALUES[name], word, span)
        if name in prelude():
            return self._let(prelude()[name], expr, scope)
        if name in builtins.FUNCTIONS or name in builtins.SPECIAL:
            message = f"`{name}` needs something to work on."
            self.report.add("wrong-arguments", message, span, f"Write `{name}(…)`.")
        else:
            self._unknown(word, scope)
        return broken(span)

    def call(self, expr: Expr, scope: Scope) -> Term:
        name = expr.word.text
        symbol = self._symbol(name, scope)
        if symbol and symbol.verb == "let":
            return self._let(symbol.line, expr, scope)
        if name == "can":
            return self._can(expr, scope)
        if name in builtins.SPECIAL:
            return self._over_list(expr, scope)
        if builtin := builtins.FUNCTIONS.get(name):
            args = self.arguments(expr.word, expr.args, builtin.parameters, scope, builtin.optional)
            if args is None:
                return broken(expr.span)
            return self._builtin(name, builtin, expr.word, expr.span, *args)
        if name in prelude():
            return self._let(prelude()[name], expr, scope)
        if symbol:
            self.names.misused(
                expr.word, symbol, "Leave out the brackets, or use the name of a `let`."
            )
        else:
            message, hint = f"Nothing is called `{name}`.", f"Declare it with `let {name}(…) = …`."
            built_in = [*builtins.SPECIAL, *builtins.FUNCTIONS, *prelude()]
            self.report.unknown(expr.word, message, self.names.words("let"), built_in, hint)
        return broken(expr.span)

    def field(self, expr: Expr, scope: Scope) -> Term:
        owner, word = self.typer.infer(expr.args[0], scope), expr.word
        symbol = self._symbol(word.text, scope)
        if owner.type == types.UNKNOWN:
            return broken(expr.span)
        if symbol and _belongs_to(symbol) == owner.type.name:
            return self._read(symbol, expr.span, owner)
        fields = builtins.FIELDS.get(owner.type, {})
        if word.text in fields:
            op = f"{owner.type.name} {word.text}"
            return self._builtin(op, fields[word.text], word, expr.span, owner)
        symbols = self.names.symbols.values()
        known = (s.word for s in symbols if _belongs_to(s) == owner.type.name)
        message = f"`{shortened(owner.span.text)}` is {owner.type}, which has no `{word.text}`."
        if symbol and _belongs_to(symbol) and word.text not in self.report.doubtful:
            hint = f"`{word.text}` belongs to a {_belongs_to(symbol)}."
            self.report.add("wrong-type", message, word.span, hint)
        elif symbol and owner.type == types.PLAYER and symbol.verb in _OF_A_PLAYER:
            hint = _OF_A_PLAYER[symbol.verb].format(owner=owner.span.text, name=word.text)
            self.report.add("wrong-kind", message, word.span, hint)
        else:
            one = "Take one of them with `first(…)`, or each with `for`."
            self.report.unknown(word, message, known, fields, one if owner.type.depth else "")
        return broken(expr.span)

    def arguments(
        self,
        name: Word,
        args: Sequence[Expr],
        wanted: Sequence[Type],
        scope: Scope,
        optional: int = 0,
    ) -> list[Term] | None:
        if not len(wanted) - optional <= len(args) <= len(wanted):
            needs = counted(len(wanted) - optional, "value") if wanted else "nothing"
            message = f"`{name.text}` takes {needs} in brackets, but is given {len(args)}."
            kinds = ", ".join(type.name.upper() for type in wanted)
            hint = f"Write `{name.text}({kinds})`." if wanted else f"Write just `{name.text}`."
            if other := nearest(name.text, self._taking(len(args))):
                hint = f"Did you mean `{other}`?"
            self.report.add("wrong-arguments", message, name.span, hint)
            return None
        return [self.typer.check(arg, scope, type) for arg, type in zip(args, wanted, strict=False)]

    def _taking(self, count: int) -> list[str]:
        """The `let`s with so many parameters."""
        lines = (*self.names.declared("let"), *prelude().values())
        return [line.name.text for line in lines if len(line.all("parameter")) == count]

    def _symbol(self, name: str, scope: Scope) -> Symbol | None:
        symbol = None if scope.in_prelude else self.names.use(name)
        # A rule is no value, so its name hides none.
        hidden = name in builtins.VALUES or name in prelude() or name in self.names.grid.compass
        return None if symbol and hidden and symbol.verb in ("rule", "always") else symbol

    def _declared(self, symbol: Symbol, expr: Expr, scope: Scope) -> Term:
        name, span = symbol.word.text, expr.span
        if symbol.type:
            return term("literal", symbol.type, span, number=symbol.number)
        if symbol.verb == "let":
            return self._let(symbol.line, expr, scope)
        if symbol.verb == "enum":
            members = range(1, len(self.names.enums[name]) + 1)
            values = (term("literal", Type(name), span, number=n) for n in members)
            return term("list", types.list_of(Type(name)), span, *values)
        if symbol.verb == "option":
            option = self.definitions.option(symbol.line, span)
            return term("option", option.default.type, span, name=name) if option else broken(span)
        if symbol.verb in ("die", "deck"):
            die = self.definitions.die(symbol.line, span)
            return term("die", die.type, span, name=name, reads=["dice"]) if die else broken(span)
        if symbol.verb == "track":
            return self._read(symbol, span, *([me(span)] if _belongs_to(symbol) else []))
        if symbol.verb == "var" and not _belongs_to(symbol):
            return self._read(symbol, span)
        hints = {
            "var": f"Say whose, as in `{_PER.get(_belongs_to(symbol))}.{name}`.",
            "move": f"To ask whether it can be made, write `can({name})`.",
        }
        self.names.misused(expr.word, symbol, hints.get(symbol.verb, "It has no value."))
        return broken(span)

    def _read(self, symbol: Symbol, span: Span, *owner: Term) -> Term:
        name = symbol.word.text
        if symbol.verb == "track":
            return term("track", types.TRACK, span, *owner, name=name)
        var = self.definitions.var(symbol.line, span)
        if var is None or name in self.report.doubtful:
            return broken(span)
        return term("var", var.type, span, *owner, name=name, reads=[f"var {name}"])

    def _let(self, line: Line, expr: Expr, scope: Scope) -> Term:
        let = self.definitions.let(line, expr.word.span)
        if let is None:
            return broken(expr.span)
        args = self.arguments(expr.word, expr.args, [type for _, type in let.parameters], scope)
        if args is None:
            return broken(expr.span)
        value = let.value
        return term(
            "let", value.type, expr.span, *args,
            name=let_key(line), reads=value.reads, free=value.free & {ME}, loops=value.loops,
        )  # fmt: skip

    def _builtin(self, op: str, builtin: Builtin, word: Word, span: Span, *args: Term) -> Term:
        if builtin.shapes and self.names.grid.shape not in builtin.shapes:
            if "board" not in self.report.doubtful:
                message = f"`{word.text}` needs a board of {' or '.join(builtin.shapes)}."
                self.report.add("wrong-board", message, word.span)
            return broken(span)
        return term(op, builtin.type, span, *args, reads=builtin.reads)

    def _can(self, expr: Expr, scope: Scope) -> Term:
        if not 1 <= len(expr.args) <= 2 or expr.args[0].op != "name":
            hint = "Write `can(MOVE)`, or `can(MOVE, PLAYER)` for another player."
            self.report.add("wrong-arguments", "`can` takes the name of a move.", expr.span, hint)
            return broken(expr.span)
        move = self.names.find(expr.args[0].word, "move")
        players = [self.typer.check(arg, scope, types.PLAYER) for arg in expr.args[1:]]
        if move is None:
            return broken(expr.span)
        player = players[0] if players else me(expr.span)
        return term(
            "can", types.TRUTH, expr.span, player, name=move.word.text, reads=["places", "can"]
        )

    def _over_list(self, expr: Expr, scope: Scope) -> Term:
        op, span, args = expr.word.text, expr.span, expr.args
        if op in ("min", "max") and len(args) > 1:
            args = (Expr("list", span, args),)
        if len(args) != 1 + (op == "index"):
            shape = "LIST, VALUE" if op == "index" else "LIST"
            message = f"`{op}` takes {'a list and a value' if op == 'index' else 'one list'}."
            self.report.add("wrong-arguments", message, expr.word.span, f"Write `{op}({shape})`.")
            return broken(span)
        items = self.typer.a_list(args[0], scope)
        if op in ("sum", "min", "max"):
            items = self.typer.fit(items, types.list_of(types.NUMBER))
        element = items.type.element or types.UNKNOWN
        if op in ("index", "first") and element.depth:
            self.report.add("wrong-type", f"`{op}` cannot work on {items.type}.", items.span)
            return broken(span)
        sought = [self.typer.check(arg, scope, element) for arg in args[1:]]
        type = {"any": types.TRUTH, "all": types.TRUTH, "first": element}.get(op, types.NUMBER)
        return term(op, type, span, items, *sought)

    def _unknown(self, word: Word, scope: Scope) -> None:
        name = word.text
        if name in scope.absent or name in _IN_EVENTS:
            usual = "It is known in a move, and in clauses such as `on landing`."
            if f"{name}s" in builtins.VALUES:
                usual += f" The list of all of them is `{name}s`."
            message = f"`{name}` is not known here."
            self.report.add("out-of-scope", message, word.span, scope.absent.get(name, usual))
            return
        compass = {"north", "south", "east", "west"}
        if "board" in self.report.doubtful and compass.issuperset(name.split("_")):
            return
        message = f"Nothing is called `{name}`."
        if tile := next((n for n in (name, name.lower()) if n in self.names.grid.numbers), None):
            self.report.unknown(word, message, (), (), f"A tile is written `@{tile}`.")
            return
        symbols = self.names.symbols.values()
        declared = chain(
            (declared for _, declared in scope.locals.values() if declared),
            (s.word for s in symbols if s.verb not in ("rule", "always", "move", "procedure")),
        )
        built_in = [*scope.locals, "me", *builtins.LITERALS, *builtins.VALUES, *prelude()]
        hint = "Check its spelling, or declare it with `let` or `var`."
        self.report.unknown(word, message, declared, [*built_in, *self.names.grid.compass], hint)


def _belongs_to(symbol: Symbol) -> str:
    """`player`, `piece` or `tile`, for a name that is written after a dot."""
    if symbol.verb == "track":
        return "player" if symbol.line.part("whose") else ""
    per = symbol.line.said("per")
    return per if symbol.verb == "var" and per in _PER else ""
