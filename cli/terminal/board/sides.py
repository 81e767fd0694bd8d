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
        notes = say("notes", notes=say("you"))
        is_own = side.owner == scene.seat
        name = styled(
            backdrop, say("seat-with-notes" if is_own else "seat", player=side.owner, notes=notes)
        )
        name.align("center", right - left)
        line.append(" " * (left - line.cell_len)).append(name)
    line.rstrip()
    return line
