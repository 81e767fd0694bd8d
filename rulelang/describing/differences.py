"""What differs between two rulesets, whether or not one extends the other."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from difflib import SequenceMatcher

from attrs import evolve, frozen

from rulelang.describing.details import card_changes, look_changes, track_changes
from rulelang.describing.edits import Edit, ticked
from rulelang.describing.natures import nature_changes
from rulelang.describing.rulebook import Rulebook, RulebookEntry, Sentence, rulebook
from rulelang.describing.tiles import TileChange, some, tile_changes
from rulelang.diagnostics import counted, listing, one_line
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
_WORDING = (
    "sentence",
    "replace",
    "before",
    "after",
    "called",
    "coloured",
    "quietly",
    "look",
    "files",
    "ranks",
)
"""The parts of a line that do not change what it does. Order and looks are compared separately."""


@frozen
class Alteration:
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
    edits: tuple[Edit, ...] = ()
    """What the summary says of something that both rulesets have, as plain data."""


@frozen
class Differences:
    a: Rulebook
    b: Rulebook
    declarations: tuple[Alteration, ...]
    """Those removed, and then the others in the order of `b`."""
    tiles: tuple[TileChange, ...]

    def __bool__(self) -> bool:
        return bool(self.declarations or self.tiles)


def differences(a: Ruleset, b: Ruleset) -> Differences:
    """What one must change in `a` to get `b`. Titles, comments and examples do not count."""
    comparer = _Comparer(a, b)
    found = (*comparer.found(), *comparer.looks(), *comparer.headings())
    return Differences(comparer.a, comparer.b, found, tile_changes(a, b))


class _Comparer:
    def __init__(self, a: Ruleset, b: Ruleset) -> None:
        self.rulesets = a, b
        self.a, self.b = rulebook(a), rulebook(b)
        self.old, self.new = _by_name(self.a), _by_name(self.b)
        self.users: dict[str, list[RulebookEntry]] = defaultdict(list)
        for entry in self.b.entries:
            for name in set(_mentions(entry.line)):
                self.users[name].append(entry)

    def found(self) -> Iterator[Alteration]:
        farewells = {entry.name: entry.sentences for entry in self.b.removed}
        for name, old in self.old.items():
            if name not in self.new:
                summary, said = f"{_subject(old)} is gone.", farewells.get(name, ())
                yield Alteration(
                    "removed", old.kind, old.name, summary, old.all_sentences, said, old, None
                )
        moved = self._moved()
        for name, new in self.new.items():
            if name not in self.old:
                summary = f"{_subject(new)} is new."
                yield Alteration(
                    "added", new.kind, new.name, summary, (), new.all_sentences, None, new
                )
            elif difference := self._between(self.old[name], new, moved.get(name)):
                yield difference

    def looks(self) -> Iterator[Alteration]:
        """Of whatever both rulesets have."""
        a, b = self.rulesets
        known = _with_looks(a, self.old)
        for name in _with_looks(b, self.new):
            if name in known and (edits := list(look_changes(a.look(name), b.look(name)))):
                yield _remark("look", name, f"`{name}` {listing(edits)}.")

    def headings(self) -> Iterator[Alteration]:
        a, b = self.rulesets
        for edge, old, new in (
            ("files", a.labels.files, b.labels.files),
            ("ranks", a.labels.ranks, b.labels.ranks),
        ):
            if old != new:
                told = f"are now labelled {some(new)}" if new else "now have their usual labels"
                yield _remark("look", edge, f"The {edge} {told}.")
        if (was := _suits(self.a)) != (now := _suits(self.b)):
            yield _remark("about", "about", f"The game now says {now}, and said {was}.")
        if (self.a.kit, self.a.props) != (self.b.kit, self.b.props):
            dropped, gained = (
                tuple(Sentence(step, False, one.name) for step in one.kit if step not in other.kit)
                for one, other in ((self.a, self.b), (self.b, self.a))
            )
            steps = _remark("kit", "kit", "The steps for making the kit have changed.")
            yield evolve(steps, dropped=dropped, gained=gained)

    def _between(
        self, old: RulebookEntry, new: RulebookEntry, moved: Edit | None
    ) -> Alteration | None:
        dropped, gained = _only_in(old, new), _only_in(new, old)
        summary, edits = self._change(old, new)
        if summary:
            change, summary = "changed", f"{summary} It {moved.text}." if moved else summary
        elif moved:
            change, summary = "moved", f"{_subject(new)} {moved.text}."
        elif dropped or gained:
            change, summary = "reworded", f"{_subject(new)} is worded differently."
            edits = [Edit("reworded")]
        else:
            return None
        edits += [moved] if moved else []
        return Alteration(change, new.kind, new.name, summary, dropped, gained, old, new, (*edits,))

    def _change(self, old: RulebookEntry, new: RulebookEntry) -> tuple[str, list[Edit]]:
        a, b = self.rulesets
        subject = _subject(new)
        if new.kind == "players" and a.player_counts != b.player_counts:
            summary = f"The game is now for {_players(b)}, and was for {_players(a)}."
            return summary, [Edit("players")]
        if new.kind == "players" and a.colours != b.colours:
            return f"The players are now {listing(b.colours)}.", [Edit("seats", now=b.colours)]
        is_same_pile = old.kind == new.kind == "pile" and old.nature == new.nature
        if new.kind == "players" or is_same_pile or _meaning(old.line) == _meaning(new.line):
            return "", []
        if old.kind != new.kind:
            noun = _article(_NOUNS.get(new.kind, new.kind))
            return f"{_subject(old)} has become {noun}.", [Edit("kind")]
        if new.kind == "option" and old.value != new.value:
            among = f" It can be {new.among}." if new.among != old.among else ""
            edits = [Edit("value"), Edit("among")] if among and new.among else [Edit("value")]
            return f"{subject} is now {new.value}, and was {old.value}.{among}", edits
        if new.kind == "option" and new.among:
            return f"{subject} can now be {new.among}.", [Edit("among")]
        if new.kind == "track":
            edits = track_changes(a, b, new.name)
        elif not (edits := [*nature_changes(old.line, new.line), *card_changes(old, new)]):
            users = self._rules_using(new)
            if (had := _faces(old)) and (has := _faces(new)) and had != has:
                return f"{subject} now has {has}, and had {had}.", [Edit("other")]
            bearing = f" That bears on {listing(ticked(users))}." if users else ""
            return f"{subject} has changed.{bearing}", [Edit("other", now=users)]
        return f"{subject} {listing([edit.text for edit in edits])}." if edits else "", edits

    def _rules_using(self, used: RulebookEntry) -> list[str]:
        """A `let` or a `do` mostly has no sentence, so the rules that rest on it say more."""
        pending = [used.name] if used.kind in ("let", "do") else []
        reached: dict[str, RulebookEntry] = {}
        while pending:
            users = [user for user in self.users[pending.pop()] if user.name not in reached]
            reached |= {user.name: user for user in users}
            pending += [user.name for user in users if user.kind in ("let", "do")]
        return [name for name, user in reached.items() if user.kind in ("rule", "move")]

    def _moved(self) -> dict[str, Edit]:
        """The rules that have changed places, each with where it now runs."""
        old = [rule.name for rule in self.a.of_kind("rule") if rule.name in self.new]
        new = [rule.name for rule in self.b.of_kind("rule")]
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        moved = set(old) - {name for at, _, size in blocks for name in old[at : at + size]}
        return {
            name: Edit("after", f"now runs after `{new[place - 1]}`", [new[place - 1]])
            if place
            else Edit("first", "now runs first")
            for place, name in enumerate(new)
            if name in moved
        }


def _players(ruleset: Ruleset) -> str:
    fewest, most = ruleset.player_counts[0], ruleset.player_counts[-1]
    return f"{fewest} to " * (fewest < most) + counted(most, "player")


def _faces(entry: RulebookEntry) -> str:
    """Those of a die or a deck, as written."""
    faces = entry.line.values if entry.kind in ("die", "deck") else ()
    return some([one_line(face.span.text) for face in faces])


def _suits(book: Rulebook) -> str:
    facts = [f"from age {book.age}"] if book.age is not None else []
    if book.minutes:
        low, high = book.minutes
        facts.append(f"{low} to " * (low < high) + counted(high, "minute"))
    return ", ".join(facts) or "no age and no time"


def _by_name(book: Rulebook) -> dict[str, RulebookEntry]:
    """A figure's label may be the name of something else."""
    return {e.name: e for e in book.entries} | {f'"{show.name}"': show for show in book.shows}


def _with_looks(ruleset: Ruleset, declared: Iterable[str]) -> dict[str, None]:
    values = (value for values in ruleset.enums.values() for value in values)
    choices = (f"{move.name} {name}" for move in ruleset.moves.values() for name, _ in move.choices)
    return dict.fromkeys([*declared, *ruleset.colours, *ruleset.layouts, *values, *choices])


def _remark(kind: str, name: str, summary: str) -> Alteration:
    """Of something that does not bear on play."""
    return Alteration("reworded", kind, name, summary, (), (), None, None)


def _only_in(entry: RulebookEntry, other: RulebookEntry) -> tuple[Sentence, ...]:
    theirs = set(map(str, other.all_sentences))
    return tuple(sentence for sentence in entry.all_sentences if str(sentence) not in theirs)


def _subject(entry: RulebookEntry) -> str:
    if entry.kind == "show":
        return f"The figure “{entry.name}”"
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
    lines = (line for line in (*node.parts, *flatten(node.body)) if line.verb not in _WORDING)
    inner: list[Line | ParsedExpr] = [*node.values, *lines]
    return node.verb, words, tuple(map(_meaning, inner))


def _mentions(line: Line) -> Iterator[str]:
    for inner in line.walk():
        yield from (expr.word.text for expr in inner.expressions() if expr.op in ("name", "call"))
        if inner.verb == "do":
            yield inner.name.text
