"""The board, for a page. Its tiles are sent in batches, so that a move sends few of them again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial

from attrs import evolve

from rulelang.cli.drawing.faces import BoardFace, TileFace
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg.geometry import Window
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.scene import LegendEntry, Passage, Prompt, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import Json
from rulelang.cli.web.showing import board_motions
from rulelang.cli.web.showing.board_drawing import BLANK, BoardDrawings, markup, pair, yard_of
from rulelang.cli.web.showing.board_legend import swatches

BATCH = 16
_LOOKED_BACK = 24
"""So many moments are searched for the last move."""
_OBLONG = 1.25


class BoardPresenter:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._plan = view.backdrop.board
        has_tracks = any(route.owner for route in self._plan.routes)
        start = view.scene(0).standings if has_tracks else ()
        self._drawings = BoardDrawings(view.backdrop, [one.player for one in start if one.reserve])
        self._painter = self._drawings.painter
        self._panes = self._painter.panes()
        self._tiles: dict[str, tuple[tuple[TileFace, Phrase, str], Json]] = {}
        self._leads: tuple[object, list[str]] = (None, [])
        """Both are kept with what they were made from."""
        self._entry = lru_cache(64)(partial(_legend_entry, self._plan, view.speaker))
        self._last: Scene | None = None

    def parts(self, scene: Scene) -> Json:
        if not self._plan.shape:
            return {"board": None}
        faces = self._drawings.faces(scene)
        tiles = [self._tile(name, faces[name], scene) for name in self._drawings.centres]
        recent = self._view.passages(max(scene.moment - _LOOKED_BACK, 0))
        entries = (self._entry(entry, scene.board.layout) for entry in scene.legend)
        return {
            "board": self._board,
            **{f"tiles{n // BATCH}": tiles[n : n + BATCH] for n in range(0, len(tiles), BATCH)},
            "leads": self._drawn_leads(scene.board),
            "ownSide": scene.seat,
            "picks": scene.question and self._picks(scene.question, faces, scene.player),
            "trail": board_motions.trail(self._plan, scene.board, recent),
            "glimpsed": scene.glimpsed,
            "tileLegend": [entry for entry in entries if entry["svgs"]],
        }

    def news(self, scene: Scene, passages: Sequence[Passage]) -> Json:
        last, self._last = self._last, scene
        if not passages:
            return {}
        since, before = scene.moment - len(passages), scene
        if self._plan.shape:
            before = last if last and last.moment == since else self._view.scene(since)
        changes = board_motions.changes(self._plan, before.board, scene.board, passages[-1].player)
        return {
            "motions": board_motions.beats(self._drawings, before, scene, passages),
            "changes": changes[: board_motions.MOST_SHOWN],
            "isRelaid": board_motions.is_relaid(before.board, scene.board),
            "isDealing": scene.is_deal,
        }

    @cached_property
    def _board(self) -> Json:
        """What play cannot change."""
        plan, painter = self._plan, self._painter
        _, size = painter.frame(painter.geometry.whole)
        aspect = size.real / size.imag
        # Up and down may mean something on squares, unless the pieces follow a track.
        is_free = plan.shape != "squares" or plan.routes
        may_turn = bool(is_free and not plan.sides and not 1 / _OBLONG < aspect < _OBLONG)
        tall = 0.7 if plan.sides else min(aspect, 1 / aspect) if may_turn else aspect
        shapes: dict[tuple[str, str], int] = {}
        tiles = []
        for name, at in self._drawings.centres.items():
            outlines = self._drawings.outlines(name)
            pane = next(n for n, (_, window) in enumerate(self._panes) if at in window)
            tiles.append([name, *pair(at), pane, shapes.setdefault(outlines, len(shapes))])
        return {
            "shape": plan.shape,
            "tallAspect": round(tall, 3),
            "mayTurn": may_turn,
            "panes": [self._pane(owner, window) for owner, window in self._panes],
            "outlines": list(shapes),
            "tiles": tiles,
            "yards": list(self._drawings.yards),
            "batch": BATCH,
        }

    def _pane(self, owner: str | None, window: Window) -> Json:
        corner, size = self._painter.frame(window)
        return {
            "owner": owner,
            "heading": owner and capital(self._view.backdrop.names[owner]),
            "box": [*pair(corner), *pair(size)],
            "under": markup(self._painter.under(window)),
            "over": markup(self._painter.over(window)),
        }

    def _tile(self, name: str, face: TileFace, scene: Scene) -> Json:
        words = scene.descriptions.get(name) or say(
            "board-yard", player=self._drawings.yards[name], count=sum(p.count for p in face.stack)
        )
        source = face, words, scene.board.layout
        if name not in self._tiles or self._tiles[name][0] != source:
            drawn = {
                "ground": self._drawings.ground(name, face, scene.board.layout),
                "stack": self._drawings.stack(name, face),
                "words": self._view.speaker.plain(words),
            }
            self._tiles[name] = source, drawn
        return self._tiles[name][1]

    def _drawn_leads(self, board: BoardFace) -> list[str]:
        leads = [(name, face.leads) for name, face in board.tiles.items() if face.leads]
        if leads != self._leads[0]:
            self._leads = leads, [markup(self._painter.leads(board, w)) for _, w in self._panes]
        return self._leads[1]

    def _picks(self, question: Prompt, faces: Mapping[str, TileFace], player: str) -> Json:
        grips = dict(self._grips(question, faces, player))
        # A tap on a yard brings a piece out, so it must be plain where to.
        yard = grips.get(yard_of(player))
        is_yard_open = yard and len(yard["to"]) == 1 and not (question.origin or question.tile)
        # A small child taps the piece, and not where it goes.
        is_forced = question.origin and not (question.can_go_back or question.buttons)
        only = [*question.open] if is_forced and [*question.open.values()] == [0] else [None]
        return {
            "onward": only[0],
            "open": {**question.open, **({yard_of(player): 0} if is_yard_open else {})},
            "origin": question.origin,
            "tile": question.tile,
            "ticked": question.ticked,
            "grips": grips,
        }

    def _grips(
        self, question: Prompt, faces: Mapping[str, TileFace], player: str
    ) -> Iterator[tuple[str, Json]]:
        """The pieces that can be picked, with where each could be dragged to."""
        reach: dict[str, dict[str, int]] = defaultdict(dict)
        for action in question.actions:
            if action.origin or action.is_entry:
                reach[action.origin or yard_of(player)] |= {action.tile: 0} if action.tile else {}
        # The actions are those of all the cards, and not only of the one that is picked.
        has_cards = any(button.does == "card" for button in question.buttons)
        for origin, tiles in reach.items():
            stack = faces.get(origin, BLANK).stack
            if not stack or (has_cards and origin not in (question.origin, *question.open)):
                continue
            own = next((piece for piece in reversed(stack) if piece.owner == player), stack[-1])
            is_picked = origin == question.origin and not question.tile
            to = dict(question.open) if is_picked else {} if has_cards else tiles
            svg = self._drawings.piece(evolve(own, count=1))
            yield origin, {"svg": svg if tiles else "", "to": to}


def _legend_entry(plan: BoardPlan, speaker: Speaker, entry: LegendEntry, layout: str) -> Json:
    svgs = [markup([swatch]) for swatch in swatches(plan, entry, layout)]
    return {"svgs": svgs, "words": speaker.plain(entry.label)}
