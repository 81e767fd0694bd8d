"""Pictures for the tiles that a die names, so that a child who cannot read can match the two."""

from collections.abc import Mapping

from attrs import evolve

from rulelang.cli.drawing.faces import TileFace, board_face, printed_signs
from rulelang.cli.drawing.symbols import Symbols
from rulelang.interpreter.runtime.game import Game
from rulelang.model import types


def emblems(game: Game, symbols: Symbols) -> Mapping[str, str]:
    """A tile is known by the sign printed on it, by the piece that begins there, or by its kind."""
    if not any(die.type == types.TILE for die in game.ruleset.dice.values()):
        return {}
    printed, found = printed_signs(game), {}
    for name, face in board_face(game.start(), symbols).tiles.items():
        signs = [figure for figure in face.figures if figure in printed]
        signs += [piece.glyph for piece in face.stack if not game.ruleset.secrets]
        found[name] = next(filter(None, [*signs, face.glyph]), "")
    all_signs = list(found.values())
    return {name: sign for name, sign in found.items() if sign and all_signs.count(sign) == 1}


def worn(face: TileFace, emblem: str | None) -> TileFace:
    """Plain discs that are nobody's would hide the emblem, and so they bear it."""
    are_plain = all(not piece.owner and piece.glyph == "●" for piece in face.stack)
    if not (emblem and face.stack and are_plain and emblem in (*face.figures, face.glyph)):
        return face
    figures = tuple(figure for figure in face.figures if figure != emblem)
    return evolve(face, figures=figures, stack=tuple(evolve(p, glyph=emblem) for p in face.stack))
