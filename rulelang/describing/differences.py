"""What differs between two rulesets, whether or not one extends the other."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher

from attrs import frozen

from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence, rulebook
from rulelang.describing.tiles import TileChange, tile_changes
from rulelang.diagnostics import listing
from rulelang.model.ruleset import Ruleset
from rulelang.syntax.tree import Line, ParsedExpr
from rulelang.variants.stacking import flatten

_NOUNS = {
    "always": "invariant",
    "let": "definition",
    "do": "procedure",
    "var": "variable",
    "tile": "kind of tile",
    "piece": "kind of piece",
}
_WORDING = ("sentence", "replace", "before", "after")
"""The parts of a line that do not change what it does. Order is compared separately."""


@frozen
class Difference:
    change: str
    """`added`, `removed`, `changed`, `reworded` or `moved`."""
    kind: str
    name: str
    summary: str
    """One or two sentences, such as "The option `dwarves` is now 2, and was 1."."""
    dropped: tuple[Sentence, ...]
    """The sentences that no longer hold."""
    gained: tuple[Sentence, ...]
    before: RulebookEntry | None
    after: RulebookEntry | None


@frozen
class Differences:
    a: Rulebook
    b: Rulebook
    declarations: tuple[Difference, ...]
    """Those removed, and then the others in the order of `b`."""
    tiles: tuple[TileChange, ...]

    def __bool__(self) -> bool:
        return bool(self.declarations or self.tiles)


def differences(a: Ruleset, b: Ruleset) -> Differences:
    """What one must change in `a` to get `b`. Titles, comments and examples do not count."""
    comparer = _Comparer(a, b)
    return Differences(comparer.a, comparer.b, tuple(comparer.found()), tile_changes(a, b))


class _Comparer:
    def __init__(self, a: Ruleset, b: Ruleset) -> None:
        self.rulesets = a, b
        self.a, self.b = rulebook(a), rulebook(b)
        self.old = {entry.name: entry for entry in self.a.entries}
        self.new = {entry.name: entry for entry in self.b.entries}
        self.users: dict[str, list[RulebookEntry]] = defaultdict(list)
        for entry in self.b.entries:
            for name in set(_mentions(entry.line)):
                self.users[name].append(entry)

    def found(self) -> Iterator[Difference]:
        farewells = {entry.name: entry.sentences for entry in self.b.removed}
        for name, old in self.old.items():
            if name not in self.new:
                summary, said = f"{_subject(old)} is gone.", farewells.get(name, ())
                yield Difference("removed", old.kind, name, summary, old.sentences, said, old, None)
        moved = self._moved()
        for name, new in self.new.items():
            if name not in self.old:
                summary = f"{_subject(new)} is new."
                yield Difference("added", new.kind, name, summary, (), new.sentences, None, new)
            elif difference := self._between(self.old[name], new, moved.get(name, "")):
                yield difference

    def _between(self, old: RulebookEntry, new: RulebookEntry, moved: str) -> Difference | None:
        dropped, gained = _only_in(old, new), _only_in(new, old)
        if summary := self._change(old, new):
            change, summary = "changed", f"{summary} It now runs {moved}." if moved else summary
        elif moved:
            change, summary = "moved", f"{_subject(new)} now runs {moved}."
        elif dropped or gained:
            change, summary = "reworded", f"{_subject(new)} is worded differently."
        else:
            return None
        return Difference(change, new.kind, new.name, summary, dropped, gained, old, new)

    def _change(self, old: RulebookEntry, new: RulebookEntry) -> str:
        a, b = self.rulesets
        subject = _subject(new)
        if new.kind == "players":
            if a.player_counts != b.player_counts:
                return f"The game is now for {self.b.players}, and was for {self.a.players}."
            return f"The players are now {listing(b.colours)}." if a.colours != b.colours else ""
        if _meaning(old.line) == _meaning(new.line):
            return ""
        if old.kind != new.kind:
            return f"{_subject(old)} has become {_article(_NOUNS.get(new.kind, new.kind))}."
        if new.kind == "option" and old.value != new.value:
            among = f" It can be {new.among}." if new.among != old.among else ""
            return f"{subject} is now {new.value}, and was {old.value}.{among}"
        if new.kind == "option" and new.among:
            return f"{subject} can now be {new.among}."
        users = [f"`{name}`" for name in self._rules_using(new)]
        bearing = f" That bears on {listing(users)}." if users else ""
        return f"{subject} has changed.{bearing}"

    def _rules_using(self, used: RulebookEntry) -> list[str]:
        """A `let` or a `do` mostly has no sentence, so the rules that rest on it say more."""
        pending = [used.name] if used.kind in ("let", "do") else []
        reached: dict[str, RulebookEntry] = {}
        while pending:
            users = [user for user in self.users[pending.pop()] if user.name not in reached]
            reached |= {user.name: user for user in users}
            pending += [user.name for user in users if user.kind in ("let", "do")]
        return [name for name, user in reached.items() if user.kind in ("rule", "move")]

    def _moved(self) -> dict[str, str]:
        """The rules that have changed places, each with where it now runs."""
        old = [rule.name for rule in self.a.of_kind("rule") if rule.name in self.new]
        new = [rule.name for rule in self.b.of_kind("rule")]
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        moved = set(old) - {name for at, _, size in blocks for name in old[at : at + size]}
        return {
            name: f"after `{new[place - 1]}`" if place else "first"
            for place, name in enumerate(new)
            if name in moved
        }


def _only_in(entry: RulebookEntry, other: RulebookEntry) -> tuple[Sentence, ...]:
    theirs = set(map(str, other.sentences))
    return tuple(sentence for sentence in entry.sentences if str(sentence) not in theirs)


def _subject(entry: RulebookEntry) -> str:
    if entry.name == entry.kind:
        return "The `players` line" if entry.kind == "players" else f"The {entry.kind}"
    return f"The {_NOUNS.get(entry.kind, entry.kind)} `{entry.name}`"


def _article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _meaning(node: Line | ParsedExpr) -> Hashable:
    """A tree without its places and its wording."""
    words = tuple(word.text for word in node.words)
    if isinstance(node, ParsedExpr):
        return node.op, words, tuple(map(_meaning, node.args))
    parts = (part for part in node.parts if part.verb not in _WORDING)
    inner: list[Line | ParsedExpr] = [*node.values, *parts, *flatten(node.body)]
    return node.verb, words, tuple(map(_meaning, inner))


def _mentions(line: Line) -> Iterator[str]:
    for inner in line.walk():
        yield from (expr.word.text for expr in inner.expressions() if expr.op in ("name", "call"))
        if inner.verb == "do":
            yield inner.name.text
