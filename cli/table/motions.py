"""What a table that moves its pieces shows of one step: motions, finds and the roll."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from rulelang.cli.drawing.faces import PieceFace, seen_face
from rulelang.cli.table.choices import elements
from rulelang.cli.table.holdings import card_text
from rulelang.cli.table.movements import Movements
from rulelang.cli.table.naming import pile_named
from rulelang.cli.table.scene import Gain, Motion, MotionKind, Roll, ShownDie
from rulelang.cli.table.signs import Signs, label
from rulelang.cli.table.trays import has_pips
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import HIDDEN, Piece
from rulelang.interpreter.runtime.ways import way_of
from rulelang.model.events import EventKind

_KINDS: dict[EventKind, MotionKind] = {
    EventKind.LANDED: "jump",
    EventKind.PUT: "jump",
    EventKind.CARRIED: "carry",
    EventKind.PUSHED: "push",
    EventKind.DISCARDED: "capture",
    EventKind.DEALT: "deal",
    EventKind.SWAPPED: "swap",
}

_REMEMBERED = 20

Decision = tuple[State, Action]


class Choreographer:
    """All that it is given is as one seat was told it."""

    def __init__(
        self,
        signs: Signs,
        before: State,
        action: Action,
        events: Sequence[Event],
        decisions: Sequence[Decision],
    ) -> None:
        self.decisions = [*decisions, *[(before, action)] * (not before.is_chance)][-_REMEMBERED:]
        """Those of this turn. A piece lands later if its move waits for a roll or for others."""
        self._signs = signs
        self._ruleset = before.game.ruleset
        self._movements = Movements(before, events)
        self.motions: list[Motion] = []
        self.gains: list[Gain] = []
        reached: dict[str | None, str] = {}
        for event in self._with_changes_on_arrival(events):
            self.motions += self._motions(event)
            if event.kind in (EventKind.LANDED, EventKind.CARRIED) and event.piece:
                reached[event.piece.owner] = self._place(event.tile)
            elif event.kind == EventKind.TURN:
                reached.clear()
                self.decisions.clear()
            elif event.kind == EventKind.PLAYED:
                self._unseal(event)
            elif event.kind in (EventKind.GAINED, EventKind.GIVEN):
                self.gains += self._gains(event, reached.get(event.player, ""))

    def _with_changes_on_arrival(self, events: Sequence[Event]) -> Iterator[Event]:
        """A move's `do:` may crown its piece before it lands. One that enters is not flipped."""
        arrivals = {e.piece: n for n, e in enumerate(events) if e.kind == EventKind.LANDED}
        early: dict[int, list[Event]] = defaultdict(list)
        for number, event in enumerate(events):
            if event.kind == EventKind.CHANGED and arrivals.get(event.piece, 0) > number:
                early[arrivals[event.piece]].append(event)
            else:
                yield from (event, *(early[number] if event.origin else ()))

    def _motions(self, event: Event) -> Iterator[Motion]:
        if not event.piece:
            return
        is_flip = event.kind == EventKind.TURNED or self._is_conversion(event)
        if is_flip and (place := self._place(event.tile or event.piece.tile)):
            yield Motion("flip", self._face(event.piece), (place,))
        if event.kind not in _KINDS:
            return
        kind, origin, tile = _KINDS[event.kind], self._place(event.origin), self._place(event.tile)
        face = self._face(evolve(event.piece, kind=self._movements.kind_before(event)))
        if event.kind == EventKind.LANDED and (way := self._way(event)):
            yield Motion("walk", face, way)
        elif origin != tile:
            if kind not in ("deal", "swap") and not (origin and tile):
                kind = "enter" if tile else "capture"
            yield Motion(kind, face, (origin, tile))
            if isinstance(event.other, Piece):
                yield Motion(kind, self._face(event.other), (tile, origin))

    def _way(self, landing: Event) -> tuple[str, ...]:
        for state, action in reversed(self.decisions):
            if (action.move, action.origin, action.tile) == (
                landing.rule, landing.origin, landing.tile,
            ):  # fmt: skip
                return way_of(state, action)
        return ()

    def _unseal(self, played: Event) -> None:
        for state, _ in reversed(self.decisions):
            wait = state.game.stepper.wait(state.cells)
            if wait and wait.together and state.player == played.player:
                self.decisions.append((state, played.value))
                return

    def _is_conversion(self, event: Event) -> bool:
        if event.kind != EventKind.CHANGED or event.name in self._ruleset.vars:
            return False
        is_news = event.name != "kind" or self._movements.kind_before(event) != event.value
        return is_news and event.value is not HIDDEN

    def _gains(self, event: Event, tile: str) -> Iterator[Gain]:
        if not event.value or self._ruleset.look(event.name).quiet:
            return
        glyph, after = self._signs.symbols.items[event.name], len(self.motions)
        if event.kind == EventKind.GAINED:
            where = tile if event.value > 0 else ""
            yield Gain(str(event.player), event.name, glyph, event.value, where, after)
        else:
            yield Gain(str(event.player), event.name, glyph, -event.value, "", after)
            yield Gain(str(event.other), event.name, glyph, event.value, "", after)

    def _place(self, name: str | None) -> str:
        """A quiet pile is shown nowhere."""
        pile = pile_named(self._ruleset, name)
        return "" if pile and self._ruleset.look(pile.pile.name).quiet else name or ""

    def _face(self, piece: Piece) -> PieceFace:
        return seen_face(self._signs.ruleset, self._signs.symbols, piece)


def shown_roll(signs: Signs, before: State, action: Action) -> Roll | None:
    """Unless it is a decision, a deal, or a roll that nobody is shown."""
    ruleset = signs.ruleset
    die = ruleset.dice.get(action.move) if before.is_chance else None
    if not die or ruleset.look(die.name).quiet:
        return None
    texts = () if action.is_hidden else elements(action.choices[die.name])
    is_dotted = has_pips(before.game, die.name) and not die.is_deck
    faces = tuple(
        ShownDie(label(signs.text(die.type, text)), int(text) if is_dotted else 0, is_kept=False)
        for text in texts
    )
    says = card_text(die, texts[0]) if texts else ""
    return Roll(die.name, label(ruleset.called(die.name)), faces, die.is_deck, says)
