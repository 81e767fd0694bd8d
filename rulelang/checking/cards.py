"""Checks decks of cards. A card sees the names of its `draw`, so it is checked for each one."""

from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import evolve

from rulelang import limits
from rulelang.checking.cycles import too_deep
from rulelang.checking.names import Environment, Names
from rulelang.checking.report import Reporter
from rulelang.diagnostics import Label, Span, error
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.events import LOCALS
from rulelang.model.ruleset import Card, Die
from rulelang.model.statements import Branch, IfStmt, Stmts
from rulelang.model.types import Type
from rulelang.syntax.tree import Line, whole

CheckBlock = Callable[[Sequence[Line], Environment], Stmts]
_UNSEEN = "A card sees only the names that its `draw` sees."


def deck_of_cards(deck: Line, report: Reporter) -> Die:
    type, total = Type(deck.name.text), sum(map(_copies, deck.body))
    faces: list[e.Expression] = []
    if total > limits.FACES:
        report.add("too-large", f"A deck can have at most {limits.FACES:,} cards.", deck.span)
    elif not total:
        hint = "Give one of them a copy, or `remove` the deck."
        report.add("bad-range", "Every card of this deck has 0 copies.", deck.body[-1].span, hint)
    else:
        for number, card in enumerate(deck.body, 1):
            faces += [e.Constant(type, card.name.span, number)] * _copies(card)
    cards = tuple(Card(card.name.text, card.span, card.sentence) for card in deck.body)
    each, secret = bool(deck.part("each")), bool(deck.part("secret"))
    return Die(type.name, deck.span, type, tuple(faces), True, each, cards=cards, secret=secret)


def _copies(card: Line) -> int:
    part = card.part("copies")
    return whole(part.name) if part else 1


class Cards:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.report = names.report
        self.faulty: set[Span] = set()
        """The cards that have had an error, which another `draw` would only repeat."""
        self._drawn: set[str] = set()
        self._open: dict[str, Span] = {}
        self._size = 0

    def effect(self, deck: Line, draw: Span, scope: Environment, check: CheckBlock) -> Stmts:
        """What a `draw` runs, by the card that it gets."""
        name = deck.name.text
        if name == scope.redrawn:
            return ()
        if name in self._open:
            self._circle(name, draw)
            return ()
        if len(self._open) >= limits.NESTING:
            raise too_deep(draw)
        self._drawn.add(name)
        self._open[name] = draw
        scope = evolve(scope, absent=self._absent)
        branches = []
        try:
            for number, card in enumerate(deck.body, 1):
                if card.body and _copies(card) and card.span not in self.faulty:
                    sides = (
                        e.DieResult(Type(name), draw, name),
                        e.Constant(Type(name), draw, number),
                    )
                    block = self._block(card, draw, scope, check)
                    branches.append(Branch(e.Equal(types.TRUTH, card.span, *sides), block))
        finally:
            del self._open[name]
        return (IfStmt(draw, tuple(branches)),) if branches else ()

    def check_undrawn(self, check: CheckBlock) -> None:
        """With no `draw` to go by, a card may see any name that one could."""
        for deck in self.names.declared("deck"):
            if deck.body and deck.name.text not in self._drawn:
                unknown = self._absent.keys() - self.names.symbols.keys()
                scope = Environment(dict.fromkeys(sorted(unknown), (types.UNKNOWN, None)))
                self.effect(deck, deck.span, scope, check)

    def _block(self, card: Line, draw: Span, scope: Environment, check: CheckBlock) -> Stmts:
        self._size += sum(1 + len(list(line.expressions())) for line in card.walk())
        if self._size > limits.CODE:
            message = f"Written out at each `draw`, the cards have more than {limits.CODE:,} parts."
            raise error("too-large", message, draw, "Draw in one `do`, and use that elsewhere.")
        problems, known = self.report.problems, len(self.report.problems)
        block = check(card.body, scope)
        for place, problem in enumerate(problems[known:], known):
            self.faulty.add(card.span)
            if problem.hint == _UNSEEN and not problem.labels and problem.span:
                label = Label(draw, f"this `draw` has no `{problem.span.text}`")
                problems[place] = evolve(problem, labels=(label,))
        return block

    def _circle(self, name: str, draw: Span) -> None:
        decks = list(self._open)
        decks = decks[decks.index(name) :]
        way = " → ".join(f"`{deck}`" for deck in (*decks, name))
        message = f"A card cannot lead to a draw from its own deck: {way}."
        hint = "Have the card set a `per turn` variable, and draw again in a `while`."
        labels = (Label(self._open[deck], "part of the circle") for deck in decks[1:])
        self.report.add("recursion", message, draw, hint, *labels)

    @cached_property
    def _absent(self) -> dict[str, str]:
        """Every name that is a local somewhere outside the decks."""
        names = set(LOCALS) - {"me", e.HERE}
        for declaration in self.names.declared("rule", "move", "procedure"):
            for line in declaration.walk():
                if line.verb in ("with", "parameter", "local"):
                    names.add(line.name.text)
                elif line.verb in ("for", "pick"):
                    names.add(line.value.word.text)
        return dict.fromkeys(names, _UNSEEN)
