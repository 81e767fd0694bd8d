"""The sheets on which each player marks, out of sight, where their secret pieces are."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rulelang.analysis.outline import tile_kinds_assigned
from rulelang.cli.drawing.faces import BoardFace
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.markup import Point, paragraph, placed
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.sheets import room, sheet
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.game import Game

_ADVICE = 20
"""The height of the words above the board, in millimetres."""
_LARGEST_TILE = 16


def secret_boards(
    speaker: Speaker, game: Game, painter: BoardPainter, board: BoardFace, paper: Point
) -> Iterator[Element]:
    secret = {kind.name for kind in game.ruleset.piece_kinds if kind.secret}
    pieces = [piece for piece in components.starting_pieces(game) if piece.kind in secret]
    symbols = painter.plan.symbols
    painted = [
        say("kit-sign", sign=symbols.tiles[kind], name=symbols.called(kind))
        for kind in tile_kinds_assigned(game.ruleset)
    ]
    for seat in game.players if pieces else ():
        own = Counter(piece.kind for piece in pieces if piece.owner == seat)
        signs = [
            say("kit-signs", sign=symbols.pieces[kind], name=symbols.called(kind), count=count)
            for kind, count in own.items()
        ]
        advice = [say("kit-hide", signs=signs) if own else say("kit-seek")]
        advice += [say("kit-mark", signs=painted)] if painted else []
        title = say("kit-secret-board", title=game.title, owner=symbols.called(seat))
        yield sheet(
            speaker, paper, title, _laid_out(painter, board, speaker.plain(advice), room(paper))
        )


def _laid_out(painter: BoardPainter, board: BoardFace, advice: str, space: Point) -> Element:
    """A wide board lies sideways."""
    whole = painter.geometry.whole
    corner, size = painter.geometry.frame(whole)

    def scale(within: Point) -> float:
        return min(
            within.real / size.real, (within.imag - _ADVICE) / size.imag, _LARGEST_TILE / 100
        )

    turned = complex(space.imag, space.real)
    is_sideways = scale(turned) > 1.2 * scale(space)
    within = turned if is_sideways else space
    text = paragraph([advice], (_ADVICE - within.imag) * 0.5j, complex(within.real, _ADVICE), 4)
    drawing = placed(-corner - size / 2, painter.ground(board, whole))
    middle = (_ADVICE + (size.imag * scale(within) - within.imag) / 2) * 1j
    content = text, placed(middle, drawing, scale=scale(within))
    return placed(space / 2, content, degrees=90 * is_sideways)
