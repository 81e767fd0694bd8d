"""Names the legal actions, and the buttons by which they are picked."""

from functools import cached_property

from rulelang.cli.drawing.faces import seen_face
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.choices import elements
from rulelang.cli.table.hands import HeldCard, face_text
from rulelang.cli.table.holdings import throw
from rulelang.cli.table.legend import piece_words
from rulelang.cli.table.naming import (
    pile_named,
    spoken_answer,
    spoken_choices,
    spoken_face,
    spoken_place,
)
from rulelang.cli.table.picking import ChoiceGroup, Picker, Step
from rulelang.cli.table.scene import Button, LegalAction, Spot
from rulelang.cli.table.sheets import entries
from rulelang.cli.table.signs import Signs, label
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.actions import Action
from rulelang.model.expressions import PileRef
from rulelang.model.statements import DealStmt


class Labeller:
    """It lasts as long as its picker, so what no pick changes is worked out once."""

    def __init__(self, picker: Picker, signs: Signs) -> None:
        self.picker = picker
        self.signs = signs
        self._asked = picker.asked
        self._ruleset = signs.ruleset
        self._entries = entries(picker.asked, signs)

    @cached_property
    def actions(self) -> dict[Action, LegalAction]:
        return {action: self._legal(action) for action in self.picker.state.actions()}

    def buttons(self) -> tuple[Button, ...]:
        picker, ticking = self.picker, self.picker.ticking()
        is_one_move = (
            bool(picker.tile or picker.card) and len({a.move for a in picker.offered()}) == 1
        )
        open_ticks = ticking.open() if ticking else set()
        return tuple(self._button(button, is_one_move, open_ticks) for button in picker.buttons())

    def _button(
        self,
        button: Action | Step | ChoiceGroup | HeldCard,
        is_one_move: bool,
        open_ticks: set[int],
    ) -> Button:
        match button:
            case Action():
                return self._playing(button, is_one_move)
            case Step():
                return self._stepping(button, button.element in open_ticks)
            case HeldCard():
                return self._card(button)
            case ChoiceGroup():
                first = button.actions[0]
                move, value = self._ruleset.called(first.move), self._values(first)[0]
                words = say("begin-list", move=say("move-with", move=move, choices=[value]))
                return Button("begin", words, key=next(iter(first.choices.values())))

    def _card(self, card: HeldCard) -> Button:
        action = self.picker.plays_at_once(card)
        return Button(
            "card",
            piece_words(self.signs, card.piece),
            self.actions[action] if action else None,
            face_text(self.signs.ruleset, card.piece),
            is_open=bool(card.actions),
            is_ticked=card is self.picker.card,
            spot=(card.pile, str(card.number)),
        )

    def _legal(self, action: Action) -> LegalAction:
        piece, move = action.piece if action.face else None, self._ruleset.moves.get(action.move)
        return LegalAction(
            str(action),
            action.move,
            self._asked.source(action),
            self._asked.target(action),
            tuple(action.choices.items()),
            words=label(self._values(action)[0]) if self._asked.question else None,
            gives=self._entries[action][1] if action in self._entries else None,
            card=seen_face(self._ruleset, self.signs.symbols, piece) if piece else None,
            is_entry=bool(move and move.from_reserve and action.tile),
        )

    def _values(self, action: Action) -> list[Argument]:
        typed = ((self._asked.type_of(action, n), text) for n, text in action.choices.items())
        return [
            self.signs.row(of.element, [self.signs.text(of.element, e) for e in elements(text)])
            if of.element
            else spoken_answer(self._ruleset, action, of, text)
            for of, text in typed
        ]

    def _playing(self, action: Action, is_one_move: bool) -> Button:
        legal, words = self.actions[action], self._words(action, is_one_move)
        key = " ".join([*action.choices.values()][self.picker.has_branched :])
        if self._asked.is_yes_or_no:
            key = "y" if key in ("yes", "true") else "n"
        spot = self._entries[action][0] if action in self._entries else None
        if action.tile and pile_named(self._ruleset, action.tile) and not self._asked.question:
            pile, spot = spoken_place(self._ruleset, action.tile), (action.tile, "")
            words = say("to-pile", words=words, pile=pile)
        spot = spot or self._set_off(action)
        face = action.piece and spoken_face(self._ruleset, action.piece)
        if face and not (self.picker.card or self._asked.question or self._asked.wait.pile):
            words = say("with-card", card=face, words=words)
        return Button(
            "play",
            say("would-give", action=words, gives=legal.gives) if legal.gives else words,
            legal,
            key,
            spot=spot,
        )

    def _set_off(self, action: Action) -> Spot | None:
        """The pile that a move with nothing to choose draws from, or the die that it rolls."""
        is_bare = not (action.choices or action.piece or action.tile or self._asked.question)
        if not is_bare or not (move := self._ruleset.moves.get(action.move)):
            return None
        match move.effect:
            case [DealStmt(pile=PileRef(name=pile)), *_] if pile_named(self._ruleset, pile):
                return pile, ""
        if self._ruleset.secrets or not self._ruleset.dice:
            return None  # To try an action would be to see what comes of it.
        try:
            after = self.picker.state.apply(action)
        except RulesetError:
            return None  # Playing it reports the error.
        due = throw(after, self.signs) if after.player == self.picker.state.player else None
        return (due.die, "") if due and not due.is_draw else None

    def _words(self, action: Action, is_one_move: bool) -> Phrase:
        if self.picker.state.is_chance or self._asked.question:
            return label(self._values(action)[0])
        move, choices = self._ruleset.called(action.move), spoken_choices(self._ruleset, action)
        if not choices:
            return label(move)
        if self.picker.has_branched:
            return say("choices", choices=choices[1:])
        shown = self._values(action) if self._asked.speaks_for_itself(action) else choices
        return say("choices" if is_one_move else "move-with", move=move, choices=shown)

    def _stepping(self, step: Step, is_open: bool) -> Button:
        ticking, move = step.ticking, self._ruleset.called(step.ticking.actions[0].move)
        if step.does == "begin":
            return Button("begin", say("begin-list", move=move))
        if step.does == "confirm":
            complete = ticking.complete()
            chosen = [self.signs.text(ticking.type, element) for element in ticking.chosen]
            values = [self.signs.row(ticking.type, chosen)]
            words = say("move-with", move=move, choices=values) if chosen or complete else None
            action = self.actions[complete[0]] if len(complete) == 1 else None
            return Button("confirm", words or label(move), action, is_open=bool(complete))
        element = ticking.elements[step.element]
        shown = label(self.signs.text(ticking.type, element))
        if ticking.is_roll:
            return Button("add", shown, key=element)
        spot = (ticking.handful, str(step.element)) if ticking.handful else None
        is_ticked = step.element in ticking.ticked
        return Button("tick", shown, key=element, is_open=is_open, is_ticked=is_ticked, spot=spot)
