"""What a scene shows for a moment only, and what a person is meant to remember."""

from rulelang.cli.table.scene import Scene


def lifted(scene: Scene) -> set[str]:
    """The other players' cups whose dice are seen."""
    return {t.name for t in scene.trays if t.dice and t.owner not in (None, scene.seat)}


def needs_memory(scene: Scene) -> bool:
    """Whether a piece lies face down on the board, whose face a long log might tell."""
    tiles = scene.board.tiles.values() if scene.backdrop.has_secrets else ()
    return any(piece.is_back or piece.face_down for tile in tiles for piece in tile.stack)
