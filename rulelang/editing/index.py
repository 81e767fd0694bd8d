"""What each word of a file stands for."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from rulelang.checking.definitions import prelude
from rulelang.checking.names import Names, Symbol
from rulelang.checking.report import Reporter, TooManyErrors
from rulelang.describing.rulebook import RulebookEntry, entry
from rulelang.diagnostics import RulesetError, Span
from rulelang.editing import glossary
from rulelang.model.grid import COMPASS
from rulelang.syntax.parser import parse
from rulelang.syntax.tree import File, Line, Word
from rulelang.variants.sources import Family, Shelf, parent_name
from rulelang.variants.stacking import Declaration, stack

_ROLES = {
    **dict.fromkeys(("board", "per", "path", "overshoot"), "fixed"),
    **dict.fromkeys(("on", "block"), "event"),
}
_PATCHES = ("set", "remove", "amend_rule", "amend_move", "amend_board")
_GLOSSARIES = {"name": glossary.VALUES, "call": glossary.FUNCTIONS, "field": glossary.FIELDS}


@frozen
class Meaning:
    name: str
    kind: str
    """A declaration's verb, or `player`, `member`, `local`, `file`, `keyword`, or for what is
    built in `name`, `call`, `field` and `event`."""
    declared: Span | None = None
    entry: RulebookEntry | None = None
    about: str = ""


class Index:
    """Holds whatever can be made out, however faulty the file is."""

    def __init__(self, name: str, shelf: Shelf) -> None:
        self.source = shelf.find(name, "", None)
        self.file = File(self.source, (), frozenset(), ())
        self.names: Names | None = None
        self._shelf = shelf
        self._declarations: dict[Span, Declaration] = {}
        self._histories: dict[str, tuple[Line, ...]] = {}
        with suppress(RulesetError, TooManyErrors):
            self._read(name)
        self._locals = [local for line in self.file.lines for local in _locals(line, line.extent)]

    def _read(self, name: str) -> None:
        try:
            family = Family(name, self._shelf, [])
        except RulesetError:
            self.file = parse(self.source, [])
            return
        self.file = family.files[-1]
        stacked = stack(family, [])
        self._declarations = {d.line.name.span: d for d in stacked.declarations}
        histories = (*(d.changes for d in stacked.declarations), *stacked.removed)
        self._histories = {history[0].name.text: history for history in histories}
        self.names = Names(stacked, Reporter(stacked))

    @property
    def symbols(self) -> dict[str, Symbol]:
        return self.names.symbols if self.names else {}

    def words(self) -> Iterator[tuple[Span, Meaning]]:
        """Each name in the file that means something."""
        for declaration in self.file.lines:
            known = [local for local in self._locals if declaration.extent.holds(local[1])]
            for line in declaration.walk():
                if line.verb == "parent":
                    yield from self._parent(line)
                for word, role in _roles(line):
                    if meaning := self._meaning(word, role, known):
                        yield word.span, meaning

    def at(self, offset: int) -> tuple[Span, Meaning] | None:
        cursor = Span(self.source, offset, offset)
        return next((found for found in self.words() if found[0].holds(cursor)), None)

    def locals_at(self, offset: int) -> list[Meaning]:
        cursor = Span(self.source, offset, offset)
        known = [word for word, scope in self._locals if scope.holds(cursor)]
        return [Meaning(word.text, "local", word.span) for word in (*known, *self._choices())]

    def declared(self, symbol: Symbol) -> Meaning:
        declaration = self._declarations.get(symbol.word.span)
        described = entry(declaration) if declaration else None
        return Meaning(symbol.word.text, symbol.verb, symbol.word.span, described)

    def built_in(self, role: str) -> dict[str, Meaning]:
        """The language's own names that can stand as a `name`, a `call` or a `field`."""
        found = {name: Meaning(name, role, about=s) for name, s in _GLOSSARIES[role].items()}
        if role == "name":
            compass = self.names.grid.compass if self.names else COMPASS["squares"]
            found |= {name: Meaning(name, role, about="A direction.") for name in compass}
        for name, line in prelude().items() if role != "field" else ():
            found[name] = Meaning(name, "let", line.name.span, entry(Declaration(line, (line,))))
        return found

    def _meaning(self, word: Word, role: str, known: list[tuple[Word, Span]]) -> Meaning | None:
        name = word.text
        if role == "fixed" or (role == "type" and not (self.names and name in self.names.enums)):
            return Meaning(name, "keyword")
        if role == "event" and name in glossary.EVENTS:
            return Meaning(name, "event", about=glossary.EVENTS[name])
        binders = [
            w for w, scope in known if w == word or (role == "name" and scope.holds(word.span))
        ]
        if binder := next((w for w in reversed(binders) if w.text == name), None):
            return Meaning(name, "local", binder.span)
        if changed := self._changed(word):
            return changed
        symbol = self.symbols.get(name)
        if symbol and (role != "field" or symbol.verb in ("var", "track")):
            return self.declared(symbol)
        if role in _GLOSSARIES and (own := self.built_in(role).get(name)):
            return own
        choice = next((w for w in self._choices() if w.text == name and role == "name"), None)
        return Meaning(name, "local", choice.span) if choice else None

    def _changed(self, word: Word) -> Meaning | None:
        """In `replace`, `remove`, `amend` and `set`, a name means what it was before."""
        history = self._histories.get(word.text, ())
        for place, change in enumerate(history):
            if place and change.name.span == word.span:
                wholes = [c for c in history[:place] if c.verb not in _PATCHES]
                old = wholes[-1]
                return Meaning(word.text, old.verb, old.name.span, entry(Declaration(old, (old,))))
        return None

    def _choices(self) -> Iterator[Word]:
        """A rule sees the choices of a move, and the parameters of a `do`."""
        for line in self.names.declared("move", "procedure") if self.names else ():
            yield from (part.name for part in line.walk() if part.verb in ("with", "parameter"))

    def _parent(self, line: Line) -> Iterator[tuple[Span, Meaning]]:
        with suppress(RulesetError):
            parent = self._shelf.find(parent_name(line), self.source.name, None)
            yield line.span, Meaning(parent.name, "file", Span(parent, 0, 0))


def _roles(line: Line) -> Iterator[tuple[Word, str]]:
    """The names that a line itself holds, each with how it is used."""
    role = "field" if line.verb == "mark" and line.values else _ROLES.get(line.verb, "declared")
    for place, word in enumerate(line.words if line.verb not in ("parent", "row") else ()):
        if word.span.text == word.text and not word.text.isdigit():
            yield word, "type" if line.verb == "parameter" and place else role
    for expr in line.expressions():
        if expr.op in ("name", "call", "field", "generator"):
            yield expr.word, "type" if line.verb == "var" and expr is line.value else expr.op


def _locals(line: Line, block: Span) -> Iterator[tuple[Word, Span]]:
    """Each local name with the stretch in which it is known, outer ones first."""
    yield from ((parameter.name, line.extent) for parameter in line.all("parameter"))
    if line.verb in ("with", "local"):
        yield line.name, Span(block.source, line.span.end, block.end)
    if line.verb == "var":
        yield from ((per.name, line.span) for per in line.all("per"))
    if line.verb == "for":
        yield line.value.word, line.extent
    for inner in (line, *line.parts):
        lists = (e for e in inner.expressions() if e.op == "comprehension")
        yield from ((generator.word, e.span) for e in lists for generator in e.args[1:])
    for inner in line.body:
        yield from _locals(inner, line.extent)
