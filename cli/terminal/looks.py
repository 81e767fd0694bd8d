"""What a scene shows for a moment only, so that play should not hurry on."""

from rulelang.cli.table.scene import Scene


def glimpsed(scene: Scene) -> set[str]:
    """The tiles whose top piece lies face down, and yet is seen."""
    tops = ((name, tile.stack[-1]) for name, tile in scene.board.tiles.items() if tile.stack)
    return {name for name, top in tops if top.face_down and not top.is_back}


def lifted(scene: Scene) -> set[str]:
    """The other players' cups whose dice are seen."""
    return {t.name for t in scene.trays if t.dice and t.owner not in (None, scene.seat)}


def needs_memory(scene: Scene) -> bool:
    """Whether a piece lies face down on the board, which a long log might tell the face of."""
    return any(piece.is_back for tile in scene.board.tiles.values() for piece in tile.stack)
