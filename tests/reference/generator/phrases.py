"""Fills the holes of forms, and so writes expressions and statements."""

import re
from functools import lru_cache
from textwrap import indent

from attrs import evolve, frozen
from reference.generator.forms import FORMS

SINGLE = ("number", "truth", "player", "tile", "piece", "item", "direction", "mood", "layout")
_HOLE = re.compile(r"<(\^|in |let |some |here )?([\w\[\]?]+)>")
_GENERIC = re.compile(r"\b[TUSNC]\b")
_cached = lru_cache(maxsize=10_000)


@frozen
class Form:
    text: str
    weight: float
    needs: frozenset[str]
    holes: tuple[str, ...]


@_cached
def forms(table):
    found = []
    for line in table.strip().splitlines():
        text, _, notes = (part.strip() for part in line.partition("#"))
        weights = [float(note) for note in notes.split() if note[0].isdigit()]
        needs = {note for note in notes.split() if note.isalpha()}
        needs |= {hole.strip("[]?") for _, hole in _HOLE.findall(text)} & set(SINGLE)
        holes = tuple(hole for binds, hole in _HOLE.findall(text) if not binds)
        found.append(Form(text, [*weights, 1][0], frozenset(needs), holes))
    return tuple(found)


def _fits(type, hole):
    return hole in (type, _maybe(type))


def _maybe(type):
    return type if "?" in type or "truth" in type else re.sub(r"\w+", r"\g<0>?", type)


@frozen
class Vocabulary:
    """What can be written at some place. A thing joins it once it is written, so none recurses."""

    declared: tuple[tuple[str, str], ...] = ()
    """Tables of forms, each with its type."""
    locals: tuple[tuple[str, str], ...] = ()
    """Names, each with its type."""

    def offering(self, type, table):
        return evolve(self, declared=(*self.declared, (type, table)))

    def naming(self, **names):
        return evolve(self, locals=(*self.locals, *names.items()))


class Writer:
    def __init__(self, random, features, tables=FORMS):
        self.random = random
        self.features = features
        self.tables = tables
        self.carelessness = 0.06 if "risky" in features else 0
        """How often a value that may be `none` is written where one is needed."""
        self._names = 0
        # Each ruleset has its own favourites, so that rare forms meet each other.
        self._tastes = {}
        self._types = [type for type in SINGLE if type in features]
        self._type_weights = [
            (4 if type in ("number", "tile", "piece") else 1) * self._taste(type)
            for type in self._types
        ]

    def chance(self, odds):
        return self.random.random() < odds

    def name(self, letter):
        self._names += 1
        return f"{letter}{self._names}"

    def type(self, *, lists=0.2, none=0.2, but=()):
        weights = zip(self._types, self._type_weights, strict=True)
        (type,) = self.random.choices(self._types, [w * (t not in but) for t, w in weights])
        type = _maybe(type) if self.chance(none) else type
        while self.chance(lists) and type.count("[") < 2:
            type = f"[{type}]"
        return type

    def write(self, text, scope, depth=2):
        """One of the forms of a table, or simply a text with holes."""
        return self._fill(self._pick(forms(text), scope).text, scope, depth + 1)

    def value(self, type, scope, depth):
        if type == "block":
            lines = (self.value("statement", scope, depth) for _ in range(1 + self.chance(0.3)))
            return "\n" + indent("\n".join(lines), "    ")
        if type in SINGLE and self.chance(self.carelessness):
            type = _maybe(type)
        names = [name for name, its in scope.locals if _fits(its, type)]
        if names and self.chance(0.5 if depth <= 0 else 0.25):
            return self._recent(names)
        choices = self._forms(type, scope)
        if scope.locals and depth >= 0 and self.chance(0.7):
            name, its = self._recent(scope.locals)
            if form := self._pick([f for f in choices if _with_local(f, its, "x")], scope):
                return self._fill(_with_local(form, its, name), scope, depth)
        if depth <= 0 or (type not in ("statement", "telling") and self.chance(0.15)):
            choices = [form for form in choices if _is_plain(form, type, depth)]
        if form := self._pick(choices, scope):
            return self._fill(form.text, scope, depth)
        return self._last_resort(type, names, scope, depth)

    def _last_resort(self, type, names, scope, depth):
        if names:
            return self._recent(names)
        if type.startswith("["):
            inner = type[1:-1]
            if inner.rstrip("?") == "piece":
                return "pieces"
            return f"[{self.value(inner, scope, depth - 1)}]"
        if type.startswith("piece"):
            return "tiles[0].top" if "tile" in self.features else "first(pieces)"
        plainer = {"number": "small", "telling": "small", "gauge": "small"}.get(
            type, type.rstrip("?")
        )
        return self.value(plainer, scope, depth - 1)

    def _forms(self, type, scope):
        own = [self.tables.get(type, ""), *(table for its, table in scope.declared if its == type)]
        tables = [(table, type) for table in own]
        if type.strip("[]") not in ("statement", "small", "telling", "gauge"):
            tables += [(self.tables["T"], type)] * (type.count("[") < 2)
            tables += [(self.tables["T?"], type[:-1])] * type.endswith("?")
            tables += [(self.tables["[T]"], type[1:-1])] * type.startswith("[")
            tables += [(self.tables["[T?]"], type[1:-2])] * type.endswith("?]")
        found = [form for table, its in tables if table for form in _instances(table, its)]
        is_nested = type.startswith("[[") or type == "[order]"
        return [form for form in found if not (is_nested and "> - <" in form.text)]

    def _pick(self, choices, scope):
        """A piece is to be had only from a loop, a test or an event."""
        has_piece = any(type == "piece" for _, type in scope.locals)
        choices = [
            form
            for form in choices
            if form.needs <= self.features and (has_piece or "piece" not in form.holes)
        ]
        weights = [form.weight * self._taste(form.text) for form in choices]
        return self.random.choices(choices, weights)[0] if choices else None

    def _taste(self, key):
        if key not in self._tastes:
            self._tastes[key] = self.random.choice((0.1, 1, 1, 4))
        return self._tastes[key]

    def _recent(self, names):
        return names[-1] if self.chance(0.5) else self.random.choice(names)

    def _fill(self, text, scope, depth):
        for letter in dict.fromkeys(_GENERIC.findall(text)):
            text = re.sub(rf"\b{letter}\b", self._any(letter, scope), text)
        inner, bound = scope, {}
        for hole in _HOLE.finditer(text):
            if hole[1] not in (None, "^", "here "):
                bound[hole.start()], name = self._bind(*hole.groups(), inner, depth - 1)
                inner = inner.naming(**{name: hole[2]})

        def filled(hole):
            if hole.start() in bound:
                return bound[hole.start()]
            if hole[1] == "here ":
                return self.value(hole[2], inner.naming(here="tile"), depth)
            is_all = hole[0] == text
            return self.value(hole[2], scope if hole[1] else inner, depth - (not is_all))

        return _HOLE.sub(filled, text.replace(";", "\n"))

    def _any(self, letter, scope):
        if letter == "C":
            return self._any("S", scope).replace("number", "small").replace("small?", "small")
        if letter == "N":
            return self.type(lists=0, none=0, but=("truth",))
        if scope.locals and self.chance(0.4):
            type = self._recent(scope.locals)[1]
            type = type[1:-1] if type.startswith("[") else type
            if type.rstrip("?") in SINGLE or letter == "U":
                return type
        return self.type(lists=0.15 if letter == "U" else 0)

    def _bind(self, how, type, scope, depth):
        if how == "some ":
            tested = self.value(_maybe(type), scope, max(depth, 1))
            return tested, tested
        name = self.name("x")
        if how == "in ":
            return f"{name} in {self.value(f'[{type}]', scope, depth)}", name
        wanted = "piece?" if type == "piece" else type
        return f"{name} = {self.value(wanted, scope, max(depth, 1))}", name


@_cached
def _instances(table, type):
    """The forms of a table, with `T` filled in."""
    return forms(re.sub(r"\bT\b", type, table))


@_cached
def _with_local(form, its, name):
    """The form's text with a name in its first hole for that type, if it has one."""
    for hole in _HOLE.finditer(form.text):
        if not hole[1] and _fits(its, hole[2]):
            return form.text[: hole.start()] + name + form.text[hole.end() :]
    if "<in U>" in form.text and its.startswith("["):
        return form.text.replace("<in U>", f"<in {its[1:-1]}>", 1)
    return ""


@_cached
def _is_plain(form, type, depth):
    """Whether it leads no further, or at least not far."""
    if type == "statement":
        return "<block>" not in form.text and "<statement>" not in form.text
    holes = _HOLE.findall(form.text)
    return not holes or (depth >= 0 and all(t in SINGLE and t != type for _, t in holes))
