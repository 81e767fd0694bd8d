"""All that stands around the board, for a page."""

from collections.abc import Sequence

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.remembering import lifted, needs_memory
from rulelang.cli.table.scene import Button, Outcome, Passage, Prompt, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import Json
from rulelang.cli.web.showing.things import ThingPresenter
from rulelang.cli.web.showing.words import Wording

_TURNS_SHOWN = 24


class PanelPresenter:
    def __init__(self, view: SeatView) -> None:
        backdrop = view.backdrop
        self._words = Wording(view.speaker)
        self._things = ThingPresenter(backdrop, self._words)
        self._game = {
            "about": backdrop.about,
            "rules": backdrop.rules,
            "hasDice": backdrop.has_dice,
        }
        self._lifted: set[str] = set()

    def parts(self, scene: Scene) -> Json:
        return {
            "game": self._game,
            "seat": scene.seat,
            **self._things.parts(scene),
            "question": scene.question and self._question(scene.question, scene.player),
            "waiting": self._waiting(scene),
            "log": self._log(scene),
            "outcome": scene.outcome and self._outcome(scene.outcome),
        }

    def news(self, scene: Scene, passages: Sequence[Passage]) -> Json:
        were_lifted, self._lifted = self._lifted, lifted(scene)
        if not passages:
            return {}
        return {
            "told": self._words.runs(*(said for one in passages for said in one.sentences)),
            "rolls": [self._things.roll(one.roll) for one in passages if one.roll],
            "isLifted": bool(self._lifted - were_lifted),
            "isGlimpse": bool(scene.glimpsed),
        }

    def _question(self, question: Prompt, player: str) -> Json:
        # What is "below" in a terminal may here be a die, a pile or a row of a sheet.
        is_vague = question.instruction == say("choose-below", player=player)
        instruction = say("your-choice", player=player) if is_vague else question.instruction
        return {
            "runs": self._words.runs(instruction),
            "asides": self._words.runs(*question.asides),
            "reminder": question.reminder,
            "canGoBack": question.can_go_back,
            "isOnBoard": bool(question.open),
            "buttons": [*map(self._button, question.buttons)],
        }

    def _button(self, button: Button) -> Json:
        gives = button.action and button.action.gives
        return {
            "does": button.does,
            "runs": self._words.runs(button.label),
            "key": button.key,
            "isOpen": button.is_open,
            "isTicked": button.is_ticked,
            "spot": button.spot,
            "sign": self._things.sign(button.key) if button.does == "play" else None,
            "emblem": self._things.emblem(self._words.plain(button.label)),
            "gives": gives and self._words.plain(gives),
        }

    def _waiting(self, scene: Scene) -> Json:
        """What is said while the player to act is awaited, is to tap the die, and is acting."""
        player, is_draw = scene.player, scene.throw and scene.throw.is_draw
        if scene.is_deal:
            awaited = acting = say("is-dealing")
        elif scene.is_roll and not scene.throw:
            awaited = acting = say("is-playing", player=player)
        elif scene.is_roll:
            awaited = acting = say("is-drawing" if is_draw else "is-rolling", player=player)
        else:
            awaited, acting = say("is-thinking", player=player), say("is-playing", player=player)
        call = say("tap-to-draw" if is_draw else "tap-to-roll", player=player)
        runs = self._words.runs
        return {"player": player, "runs": runs(awaited), "call": runs(call), "acting": runs(acting)}

    def _log(self, scene: Scene) -> Json:
        """A long log would do the remembering in a game of memory."""
        turns: Sequence[tuple[Phrase, ...]] = scene.log
        turns = turns[-(max(scene.missed, 1) if needs_memory(scene) else _TURNS_SHOWN) :]
        return {"turns": [self._words.runs(*turn) for turn in turns], "missed": scene.missed}

    def _outcome(self, outcome: Outcome) -> Json:
        return {
            "isWon": outcome.is_won,
            "runs": self._words.runs(outcome.sentence),
            "places": self._words.runs(outcome.places) if outcome.places else [],
            "seed": outcome.seed and self._words.plain(outcome.seed),
        }
