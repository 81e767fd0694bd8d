"""The board, for a page."""

from collections.abc import Sequence

from rulelang.cli.table.scene import Passage, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import Json


class BoardPresenter:
    def __init__(self, view: SeatView) -> None:
        self._view = view

    def parts(self, scene: Scene) -> Json:
        return {"open": dict(scene.question.open) if scene.question else {}}

    def news(self, scene: Scene, passages: Sequence[Passage]) -> Json:
        return {}
