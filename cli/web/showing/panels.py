"""All that stands around the board, for a page."""

from collections.abc import Sequence

from rulelang.cli.table.scene import Passage, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import Json
from rulelang.cli.web.showing.words import runs


class PanelPresenter:
    def __init__(self, view: SeatView) -> None:
        self._view = view

    def parts(self, scene: Scene) -> Json:
        speaker, buttons = self._view.speaker, scene.question.buttons if scene.question else ()
        return {
            "buttons": [{"runs": runs(speaker, b.label), "isOpen": b.is_open} for b in buttons],
            "log": [runs(speaker, turn) for turn in scene.log],
            "outcome": scene.outcome and {"runs": runs(speaker, scene.outcome.sentence)},
        }

    def news(self, scene: Scene, passages: Sequence[Passage]) -> Json:
        return {}
