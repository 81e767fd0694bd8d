"""The rules and moves through which the differences between two rulesets come into play."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from attrs import frozen

from rulelang.analysis.outline import bookkeeping
from rulelang.describing.differences import Differences
from rulelang.describing.rulebook import Rulebook
from rulelang.model.ruleset import Ruleset
from rulelang.syntax.tree import Line

_ACTING = ("rule", "move")
_IDLE = ("always", "show", "look", "board", "players")
"""No rule can use one of these, or else all do."""


@frozen
class Bearing:
    rules: Mapping[str, tuple[str, ...]]
    """Each with the changed things that it uses. A rule that differs itself has none."""
    on_hint: bool
    on_board: bool


def bearing(found: Differences, a: Ruleset, b: Ruleset, alike: Collection[str] = ()) -> Bearing:
    """`alike` are the options that have been given the same value in both."""
    changed = [d for d in found.declarations if d.change != "reworded" and d.kind not in _IDLE]
    through: dict[str, list[str]] = {d.name: [] for d in changed if d.kind in (*_ACTING, "hint")}
    own = set(through)
    # Whatever uses a new name has changed itself, and so has whatever used one that is gone.
    causes = [d.name for d in changed if d.change == "changed" and d.name not in {*own, *alike}]
    for ruleset, book in ((a, found.a), (b, found.b)):
        users = _users(book)
        for cause in causes:
            for name in _reached(users, ruleset, [cause]):
                through.setdefault(name, []).append(cause)
        for rule in [name for name in through if name in ruleset.rules]:
            for name in _reached(users, ruleset, bookkeeping(ruleset, rule) or ()):
                through.setdefault(name, []).append(rule)
    shown = {
        name: () if name in own else tuple(dict.fromkeys(through[name]))
        for ruleset in (a, b)
        for name in (*ruleset.moves, *ruleset.rules)
        if name in through and (name in ruleset.moves or bookkeeping(ruleset, name) is None)
    }
    return Bearing(shown, "hint" in through, bool(found.tiles))


def _users(book: Rulebook) -> dict[str, list[str]]:
    users = defaultdict(list)
    for entry in book.entries:
        for word in set(_words(entry.line)) if entry.kind not in _IDLE else ():
            users[word].append(entry.name)
    return users


def _reached(users: Mapping[str, list[str]], ruleset: Ruleset, start: Collection[str]) -> set[str]:
    """The rules, moves and hint that use these, directly or by way of other declarations."""
    seen, pending = set(start), list(start)
    acting = {*ruleset.rules, *ruleset.moves, "hint"}
    while pending:
        new = set(users.get(pending.pop(), ())) - seen
        seen |= new
        pending += new - acting
    return seen & acting


def _words(line: Line) -> Iterator[str]:
    for inner in line.walk():
        if inner.verb not in ("sentence", "called"):
            yield from (word.text for word in inner.words)
            yield from (word.text for expr in inner.expressions() for word in expr.words)
