"""Draws a game for the shelf: its board some way into a game, or else its cards or dice."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from xml.etree.ElementTree import Element, tostring

from attrs import evolve

from rulelang.cli.drawing.emblems import worn
from rulelang.cli.drawing.faces import BoardFace, PieceFace, board_face, seen_face
from rulelang.cli.drawing.plan import BoardPlan, board_plan
from rulelang.cli.drawing.svg import cards, tokens
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.markup import INK, box, placed, points, stylesheet, tag
from rulelang.cli.drawing.svg.owners import badge
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import dice
from rulelang.cli.rulebook.box import Box, box_for
from rulelang.cli.rulebook.moments import opening
from rulelang.cli.rulebook.packs import pile_shape
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.game import Game, State
from rulelang.loading import load
from rulelang.variants.sources import Bundle

_SIZE = 400 + 300j
_LEAST_SCALE, _MOST_CROPPING = 0.34, 1.18
"""A large board runs off the edge, so that its pieces can still be made out. On points
they stand at the edge."""
_WOOD = "#74492a"
_MOST_STEPS = 80
_MOST_SECONDS = 1
_MOST_THINGS = 5
_HEAPS = {
    1: (2.0, [0j]),
    2: (1.6, [-80 - 28j, 80 + 30j]),
    3: (1.3, [-108 + 48j, -62j, 108 + 48j]),
    4: (1.15, [-96 - 58j, 42 - 66j, -42 + 66j, 96 + 58j]),
    5: (1.1, [-66 - 62j, 66 - 62j, -124 + 62j, 66j, 124 + 62j]),
}
"""How large so many dice are drawn, and where."""
_TILTS = (-12, 9, 16, -7, 11)


def picture(bundle: Bundle, language: str) -> str:
    """A whole SVG file. Raises `RulesetError`."""
    ruleset = load(bundle.name, bundle)
    game = Game(ruleset, ruleset.player_counts[-1], backend="python").in_language(language)
    plan, start = board_plan(game), opening(game).after
    parts = box_for(start, has_kit=False)
    if plan.shape:
        content = [_board(plan, start), *_in_a_corner(_dice(plan.symbols, parts))]
    else:
        things = _dice(plan.symbols, parts) or _signs(plan.symbols, game)
        content = _fan(plan.symbols, start, parts) or _heap(things)
    frame = points(-_SIZE / 2, _SIZE)
    whole = tag("svg", tag("style", stylesheet()), content, viewBox=frame)
    whole.set("xmlns", "http://www.w3.org/2000/svg")
    return tostring(whole, "unicode")


def _board(plan: BoardPlan, start: State) -> Element:
    """At the moment, before the end of the sample, when the most tiles are taken."""
    states = list(_sample(start))
    state = max(
        reversed(states[: len(states) * 3 // 4 + 1]),
        key=lambda one: len({piece.tile for piece in one.position.pieces}),
    )
    painter = BoardPainter(plan)
    window, board = painter.geometry.whole, _half_turned(board_face(state, plan.symbols))
    tiles = {name: worn(face, plan.emblems.get(name)) for name, face in board.tiles.items()}
    board = evolve(board, tiles=tiles)
    corner, size = painter.geometry.frame(window)
    plank = box("rect", corner + size / 2, size, rx=30, fill=_WOOD, stroke=INK, stroke_width=5)
    drawing = [
        *([] if plan.shape in ("hexes", "points") else [plank]),
        *painter.ground(board, window, named=False),
        *painter.stacks(board, window),
    ]
    fitting = 0.94 * min(_SIZE.real / size.real, _SIZE.imag / size.imag)
    most = fitting if plan.shape == "points" else _MOST_CROPPING * fitting
    scale = min(max(fitting, _LEAST_SCALE), most)
    return placed(0, placed(-(corner + size / 2), drawing), scale=scale, degrees=-5)


def _sample(state: State) -> Iterator[State]:
    """Random play. A rule that fails, or is very slow, only cuts it short."""
    chance, until = random.Random(1), time.process_time() + _MOST_SECONDS
    with suppress(RulesetError):
        for _ in range(_MOST_STEPS):
            yield state
            if not state.actions() or time.process_time() > until:
                return
            state, _ = state.step(chance.choice(state.actions()))


def _half_turned(board: BoardFace) -> BoardFace:
    """Backs alone would tell nothing of a game."""
    chance = random.Random(1)

    def shown(face: PieceFace) -> PieceFace:
        if face.face_down and chance.random() < 0.5:
            return PieceFace("", face.owner, "", face.count, is_back=True)
        return evolve(face, face_down=False)

    tiles = {
        n: evolve(tile, stack=tuple(map(shown, tile.stack))) for n, tile in board.tiles.items()
    }
    return evolve(board, tiles=tiles)


def _dice(symbols: Symbols, parts: Box) -> list[Element]:
    thrown = (
        dice.outcome(symbols, chance, face)
        for chance in parts.chances
        for face in islice(cycle(_some(chance.faces)), chance.count)
    )
    return list(islice(thrown, _MOST_THINGS))


def _some(faces: Sequence[str]) -> list[str]:
    """Every other one, from the highest down, and then the rest."""
    different = list(dict.fromkeys(reversed(faces)))
    return different[::2] + different[1::2]


def _signs(symbols: Symbols, game: Game) -> list[Element]:
    """For a game of nothing but choices. With none that has a look, its players must do."""
    ruleset = game.ruleset
    values = (value for values in ruleset.enums.values() for value in values)
    chips = [dice.chip(symbols, value) for value in values if ruleset.look(value).glyph]
    chips += (tokens.card(symbols, item) for item in symbols.items)
    return chips or [placed(0, badge(symbols.owners[p], 0), scale=3) for p in game.players]


def _fan(symbols: Symbols, start: State, parts: Box) -> list[Element]:
    ruleset = start.game.ruleset
    piled = (piece for piece in start.position.pieces if piece.pile)
    faces = list({evolve(seen_face(ruleset, symbols, p), face_down=False): 0 for p in piled})
    hand = random.Random(1).sample(faces, min(len(faces), _MOST_THINGS))
    shape = pile_shape(parts.packs)
    pivot, scale = (330j, 1.3) if shape == "card" else (480j, 1.1)
    return [
        placed(
            pivot,
            placed(-pivot - 16j, cards.draw(symbols, face, shape, is_small=True), scale=scale),
            degrees=8.5 * (number - (len(hand) - 1) / 2),
        )
        for number, face in enumerate(hand)
    ]


def _heap(things: Sequence[Element]) -> list[Element]:
    scale, places = _HEAPS[min(len(things), _MOST_THINGS)]
    each = zip(things, places, _TILTS, strict=False)
    return [placed(at, thing, scale=scale, degrees=tilt) for thing, at, tilt in each]


def _in_a_corner(things: Sequence[Element]) -> list[Element]:
    corner = _SIZE / 2 - (46 + 46j)
    each = enumerate(zip(things[:2], _TILTS, strict=False))
    return [placed(corner - 72j * n, thing, scale=0.72, degrees=tilt) for n, (thing, tilt) in each]
