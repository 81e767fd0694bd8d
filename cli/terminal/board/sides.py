"""Writes over each player's side of a board whose it is."""

from rich.text import Text

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import Scene
from rulelang.cli.terminal.board.scale import Scale
from rulelang.cli.terminal.styling import styled


def side_names(scene: Scene, scale: Scale) -> Text:
    backdrop, line = scene.backdrop, Text()
    for side in backdrop.board.sides:
        left, right = scale.left(side.left), scale.left(side.right)
        name = styled(backdrop, say("seat", player=side.owner))
        name.append(" (you)" * (side.owner == scene.seat), "dim")
        name.align("center", right - left)
        line.append(" " * (left - line.cell_len)).append(name)
    line.rstrip()
    return line
