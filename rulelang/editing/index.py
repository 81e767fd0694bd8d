"""What each word of a file stands for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain

from attrs import frozen

from rulelang.checking.definitions import prelude
from rulelang.checking.names import COLOURS, Names
from rulelang.checking.report import Reporter, TooManyErrors
from rulelang.checking.symbols import Symbol
from rulelang.describing.rulebook import RulebookEntry, entry
from rulelang.diagnostics import RulesetError, Span
from rulelang.editing import glossary
from rulelang.editing.scopes import Local, locals_of
from rulelang.model.grid import COMPASS
from rulelang.syntax.outline import read_rows
from rulelang.syntax.parser import parse
from rulelang.syntax.tokens import scan
from rulelang.syntax.tree import File, Line, Word
from rulelang.variants.sources import Family, Shelf, parent_name
from rulelang.variants.stacking import Declaration, stack

_ROLES = {
    **dict.fromkeys(("board", "path", "overshoot", "coloured"), "fixed"),
    "per": "type",
    "may": "question",
    **dict.fromkeys(("on", "block"), "event"),
}
_PATCHES = ("set", "remove", "amend_rule", "amend_move", "amend_deck", "amend_board")
_GLOSSARIES = {"name": glossary.VALUES, "call": glossary.FUNCTIONS, "field": glossary.FIELDS}


@frozen
class Meaning:
    name: str
    kind: str
    """A declaration's verb, or `player`, `member`, `local`, `question`, `face`, `file`,
    `keyword`, or for what is built in `name`, `call`, `field` and `event`."""
    declared: Span | None = None
    entry: RulebookEntry | None = None
    about: str = ""
    origin: Span | None = None
    """Where the name was first given, however often it was changed since."""


class Index:
    """Holds whatever can be made out, however faulty the file is."""

    def __init__(self, name: str, shelf: Shelf) -> None:
        self.source = shelf.find(name, "", None)
        self.file = File(self.source, (), frozenset(), ())
        self.names: Names | None = None
        self.files = [self.source.name]
        """The names of its ancestors, and its own."""
        self._shelf = shelf
        self._origins: dict[str, Span] = {}
        self._declarations: dict[Span, Declaration] = {}
        self._histories: dict[str, tuple[Line, ...]] = {}
        with suppress(RulesetError, TooManyErrors):
            self._read(name)
        in_force: list[Line] = self.names.lines if self.names else []
        self._locals = locals_of(self.file.lines, in_force)
        products = (part for line in self.file.lines for part in line.all("faces"))
        self._printed = {written.word for product in products for written in product.values}
        self._choices = {word.text: word for word in _asked(in_force, "with")[::-1]}
        # An action's text knows a choice only by its name, so all of one name count as one.
        asking = _asked([*in_force, *self.file.lines], "with", "pick", "may")
        self._asking, self._questions = set(asking), {word.text: word for word in asking[::-1]}
        self._meanings: dict[Word, Meaning] = {}
        self.built_in = cache(self._built_in)

    def _read(self, name: str) -> None:
        try:
            family = Family(name, self._shelf, [])
        except RulesetError:
            self.file = parse(self.source, [])
            return
        self.file = family.files[-1]
        self.files = [file.source.name for file in family.files]
        given = [word for file in family.files for line in file.lines for word in _given(line)]
        self._origins = {word.text: word.span for word in reversed(given)}
        stacked = stack(family, [])
        self._declarations = {d.line.name.span: d for d in stacked.declarations}
        histories = (*(d.changes for d in stacked.declarations), *stacked.removed)
        self._histories = {history[0].name.text: history for history in histories}
        for card in (
            c for changes in histories for d in changes for c in d.body if c.verb == "card"
        ):
            self._histories[card.name.text] = (*self._histories.get(card.name.text, ()), card)
        self.names = Names(stacked, Reporter(stacked))

    @property
    def symbols(self) -> dict[str, Symbol]:
        return self.names.symbols if self.names else {}

    @cached_property
    def faces(self) -> dict[str, Meaning]:
        """One that a table names, or that a tile has too, has no origin and keeps its name."""
        found = {}
        for name, (line, word) in self.names.faces.items() if self.names else ():
            is_certain = self.names and not (self.names.grid.compass and name in glossary.FIELDS)
            about = f"A face of `{line.name.text}`."
            origin = word.span if is_certain and name not in self._columns else None
            found[name] = Meaning(name, "face", word.span, about=about, origin=origin)
        return found

    @cached_property
    def _columns(self) -> set[str]:
        tables = self.names.tables.values() if self.names else ()
        return {name.text for table in tables for name, _ in table}

    def words(self, cursor: Span | None = None) -> Iterator[tuple[Span, Meaning]]:
        """Each name in the file that means something, or only those at the cursor."""

        def is_wanted(span: Span) -> bool:
            return cursor is None or span.holds(cursor)

        for declaration, known in zip(self.file.lines, self._locals, strict=True):
            for line in declaration.walk() if is_wanted(declaration.extent) else ():
                if line.verb == "parent" and is_wanted(line.span):
                    yield from self._parent(line)
                for word, role in _roles(line):
                    if is_wanted(word.span) and (meaning := self._meaning(word, role, known)):
                        yield word.span, meaning
                for word in (*_in_actions(line), *_in_cells(line)):
                    if is_wanted(word.span) and (meaning := self._in_action(word)):
                        yield word.span, meaning

    def at(self, offset: int) -> tuple[Span, Meaning] | None:
        return next(self.words(Span(self.source, offset, offset)), None) or self._keyword(offset)

    def locals_at(self, offset: int) -> list[Meaning]:
        end = len(self.source.text[:offset].rstrip())  # A block ends with its last word.
        cursor = Span(self.source, end, end)
        known = [word for word, scope in chain(*self._locals) if scope.holds(cursor)]
        return [
            Meaning(word.text, "local", word.span) for word in (*known, *self._choices.values())
        ]

    def declared(self, symbol: Symbol) -> Meaning:
        if symbol.word not in self._meanings:
            self._meanings[symbol.word] = self._declared(symbol)
        return self._meanings[symbol.word]

    def _declared(self, symbol: Symbol) -> Meaning:
        declaration = self._declarations.get(symbol.word.span)
        if symbol.line.verb == "card":
            declaration = Declaration(symbol.line, (symbol.line,))
        name, described = symbol.word.text, entry(declaration) if declaration else None
        return Meaning(name, symbol.verb, symbol.word.span, described, "", self._origins.get(name))

    def _built_in(self, role: str) -> dict[str, Meaning]:
        """The language's own names that can stand as a `name`, a `call` or a `field`."""
        found = {name: Meaning(name, role, about=s) for name, s in _GLOSSARIES[role].items()}
        if role == "name":
            compass = self.names.grid.compass if self.names else COMPASS["squares"]
            found |= {name: Meaning(name, role, about="A direction.") for name in compass}
        for name, line in prelude().items() if role != "field" else ():
            span = line.name.span
            found[name] = Meaning(name, "let", span, entry(Declaration(line, (line,))), "", span)
        return found

    def _meaning(self, word: Word, role: str, known: list[Local]) -> Meaning | None:
        name = word.text
        if role in ("fixed", "type"):
            enums = self.names.enums if self.names and role == "type" else {}
            singles = (name, name.removesuffix("s"), name.removesuffix("es"))
            enum = next((self.symbols[single] for single in singles if single in enums), None)
            return self.declared(enum) if enum else Meaning(name, "keyword")
        if role == "question":
            return self._local(word, "question")
        if role == "event" and name in glossary.EVENTS:
            return Meaning(name, "event", about=glossary.EVENTS[name])
        binders = [
            w for w, scope in known if w == word or (role == "name" and scope.holds(word.span))
        ]
        binder = next((w for w in reversed(binders) if w.text == name), None)
        if name in self.faces and (role == "field" or binder in self._printed):
            return self.faces[name]
        if binder:
            return self._local(binder)
        if changed := self._changed(word):
            return changed
        symbol = self.symbols.get(name)
        if symbol and (role != "field" or symbol.verb in ("var", "track", "pile")):
            return self.declared(symbol)
        if role in _GLOSSARIES and (own := self.built_in(role).get(name)):
            return own
        choice = self._choices.get(name) if role == "name" else None
        return self._local(choice) if choice else None

    def _local(self, binder: Word, kind: str = "local") -> Meaning:
        first = self._questions[binder.text] if binder in self._asking else binder
        return Meaning(binder.text, kind, binder.span, origin=first.span)

    def _in_action(self, word: Word) -> Meaning | None:
        question = self._questions.get(word.text)
        if question and word.span.source.text.startswith("=", word.span.end):
            return self._local(question)
        is_tile = self.names and word.text in self.names.grid.numbers
        symbol = None if is_tile else self.symbols.get(word.text)
        return self.declared(symbol) if symbol else None

    def _keyword(self, offset: int) -> tuple[Span, Meaning] | None:
        tokens = [token for row in read_rows(self.source) for token in row.tokens]
        for before, token in zip([None, *tokens], tokens, strict=False):
            if before and token.text == "turn" and before.text in ("end", "per"):
                continue
            about = glossary.KEYWORDS.get(token.text) if token.kind == "NAME" else None
            if about and token.start <= offset <= token.end:
                span = Span(self.source, token.start, token.end)
                return span, Meaning(token.text, "keyword", about=about)
        return None

    def _changed(self, word: Word) -> Meaning | None:
        """In `replace`, `remove`, `amend` and `set`, a name means what it was before."""
        history = self._histories.get(word.text, ())
        for place, change in enumerate(history):
            if place and change.name.span == word.span:
                wholes = [c for c in history[:place] if c.verb not in _PATCHES]
                old = wholes[-1]
                described, origin = entry(Declaration(old, (old,))), self._origins.get(word.text)
                return Meaning(word.text, old.verb, old.name.span, described, "", origin)
        return None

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


def _in_actions(line: Line) -> Iterator[Word]:
    """The names within the quoted actions of an example, as in `"event=nap"`."""
    texts = {"actions": line.words, "refuse": line.words[:1]}.get(line.verb, ())
    for span in (text.span for text in texts):
        for token in scan(span.source.text, span.start + 1, span.end - 1):
            if token.kind == "NAME":
                yield Word(token.text, Span(span.source, token.start, token.end))


def _in_cells(line: Line) -> Iterator[Word]:
    rows = line.body[1:] if line.verb == "table" else ()
    return (cell for row in rows for cell in row.words if cell.span.text == cell.text)


def _given(line: Line) -> Iterator[Word]:
    """The names that a declaration gives."""
    if line.verb == "players" and not line.words:
        yield from (Word(colour, line.span) for colour in COLOURS)
    elif line.verb not in ("game", "about", "kit", "show"):
        yield from line.words
    yield from (inner.name for inner in line.body if inner.verb in ("card", "layout"))


def _asked(lines: Sequence[Line], *verbs: str) -> list[Word]:
    """The names of the choices that such lines put to a player."""
    askers = (inner for line in lines for inner in line.walk() if inner.verb in verbs)
    return [line.value.word if line.verb == "pick" else line.name for line in askers]
