"""What a page is to move about, in beats that follow each other. A beat's motions overlap."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from operator import ne

from attrs import evolve

from rulelang.cli.drawing.faces import BoardFace, PieceFace, TileFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg.markup import circle, label
from rulelang.cli.table.scene import Gain, Motion, Passage, Scene
from rulelang.cli.web.channel import Json
from rulelang.cli.web.showing.board_drawing import BoardDrawings, markup, yard_of

MOST_SHOWN = 64
"""Of the motions of one frame. The rest are seen when the board is drawn."""
_FEW = 4
_ONE_BY_ONE = ("walk", "carry", "push")


def beats(
    drawings: BoardDrawings, before: Scene, after: Scene, passages: Sequence[Passage]
) -> list[list[Json]]:
    """Each motion says what is left where it begins, and what stands where it ends."""
    found: list[list[Motion] | Gain] = []
    steps = chain(_turning_back(before), _steps(passages, after.glimpsed))
    for step in islice(steps, MOST_SHOWN):
        if isinstance(step, Gain):
            found.append(step)
        elif found and isinstance(beat := found[-1], list) and _joins(beat, step):
            beat.append(step)
        else:
            found.append([step])
    mover = _Mover(drawings, drawings.faces(before))
    return [[mover.gain(beat)] if isinstance(beat, Gain) else mover.play(beat) for beat in found]


def changes(plan: BoardPlan, before: BoardFace, after: BoardFace, player: str | None) -> list[str]:
    """The tiles that show something else, pieces aside. Along a track, they are in its order."""
    found = [
        name
        for name, face in after.tiles.items()
        if (old := before.tiles[name]) is not face and evolve(old, stack=face.stack) != face
    ]
    changed = set(found)
    for route in plan.routes:
        if found and route.owner in (None, player) and changed <= set(route.tiles):
            tiles = route.tiles
            starts = (
                n for n, t in enumerate(tiles) if t in changed and tiles[n - 1] not in changed
            )
            start = max(starts, default=0) if route.loops else 0
            return [t for t in dict.fromkeys((*tiles[start:], *tiles[:start])) if t in changed]
    return found


def is_relaid(before: BoardFace, after: BoardFace) -> bool:
    """Another layout lies there, or the same one has been turned."""
    old, new = ([face.kind or "" for face in board.tiles.values()] for board in (before, after))
    is_turned = sum(map(ne, old, new)) > _FEW and sorted(old) == sorted(new)
    return before.layout != after.layout or is_turned


def trail(plan: BoardPlan, board: BoardFace, passages: Sequence[Passage]) -> list[Json]:
    """The motions on the board in the latest turn that had any."""
    found: list[Motion] = []
    for passage in reversed(passages):
        if found and passage.ends_turn:
            break
        found[:0] = (
            motion
            for motion in passage.motions
            if motion.kind != "deal" and any(place in board.tiles for place in motion.way)
        )
    return [
        {
            "kind": _kind(plan, board.tiles, motion),
            "way": motion.way,
            "colour": plan.symbols.owners[owner].colour if (owner := motion.piece.owner) else "",
        }
        for motion in found[-MOST_SHOWN:]
        if not (motion.kind == "flip" and motion.piece.face_down)
    ]


def _turning_back(scene: Scene) -> Iterator[Motion]:
    """The cards that were left in sight."""
    back = scene.backdrop.board.symbols.back
    for tile in scene.glimpsed:
        if (card := scene.board.tiles[tile].stack[-1]).face_down:
            yield Motion("flip", PieceFace("", card.owner, back, is_back=True), (tile,))


def _steps(passages: Sequence[Passage], glimpsed: Sequence[str]) -> Iterator[Motion | Gain]:
    """A card that is still to be looked at is not yet turned down."""
    for passage in passages:
        for number in range(len(passage.motions) + 1):
            yield from (gain for gain in passage.gains if gain.after == number)
            for motion in passage.motions[number : number + 1]:
                is_hiding = motion.kind == "flip" and motion.piece.face_down
                if not (is_hiding and motion.way[0] in glimpsed):
                    yield motion


def _joins(beat: Sequence[Motion], motion: Motion) -> bool:
    if motion.kind != beat[0].kind or motion.kind in _ONE_BY_ONE:
        return False
    if motion.kind == "swap":
        return len(beat) == 1
    return not motion.way[0] or all(motion.way[0] != other.way[-1] for other in beat)


def _kind(plan: BoardPlan, tiles: Mapping[str, TileFace], motion: Motion) -> str:
    """A piece slides along a way that is drawn, such as a ladder, and is otherwise spirited off."""
    start = tiles.get(motion.way[0])
    is_drawn = plan.shape == "line" and start and motion.way[-1] in start.leads
    return "slide" if motion.kind in ("carry", "jump") and is_drawn else motion.kind


class _Mover:
    """Follows the pieces from one scene towards the next. They are only as they were seen."""

    def __init__(self, drawings: BoardDrawings, tiles: Mapping[str, TileFace]) -> None:
        self._drawings = drawings
        self._plan = drawings.plan
        self._tiles = dict(tiles)

    def play(self, beat: Sequence[Motion]) -> list[Json]:
        beat = [self._by_the_yard(motion) for motion in beat]
        olds = [self._top(motion.way[0]) for motion in beat]
        left = [self._take(motion.way[0], motion.piece, motion.kind) for motion in beat]
        return [
            {
                "kind": _kind(self._plan, self._tiles, motion),
                "way": motion.way,
                "owner": motion.piece.owner,
                "svg": self._drawn(motion.piece, motion),
                "was": self._drawn(old, motion) if old and motion.kind == "flip" else "",
                "leaves": leaves,
                "lands": self._put(motion.way[-1], motion.piece),
            }
            for motion, old, leaves in zip(beat, olds, left, strict=True)
        ]

    def gain(self, gain: Gain) -> Json:
        ink = self._plan.symbols.colours.get(gain.item)
        coin = [circle("circle.coin", 0, 40), label(gain.glyph, 0, 56, 64, "bold", ink)]
        count = label(f"{gain.count:+}".replace("-", "−"), 42 - 36j, 38, 64, "name")
        return {
            "kind": "gain" if gain.count > 0 else "loss",
            "way": [gain.tile, gain.player],
            "svg": markup([*coin, count]),
        }

    def _by_the_yard(self, motion: Motion) -> Motion:
        yard = yard_of(motion.piece.owner)
        way = tuple(place or yard for place in motion.way)
        return evolve(motion, way=way) if yard in self._tiles else motion

    def _drawn(self, piece: PieceFace, motion: Motion) -> str:
        is_on_board = any(place in self._tiles for place in motion.way)
        is_card = (piece.is_back or piece.signs) and not is_on_board
        return self._drawings.card(piece) if is_card else self._drawings.piece(piece)

    def _top(self, place: str) -> PieceFace | None:
        return face.stack[-1] if (face := self._tiles.get(place)) and face.stack else None

    def _take(self, place: str, piece: PieceFace, kind: str) -> Json | None:
        if place not in self._tiles:
            return None
        stack = list(self._tiles[place].stack)
        if stack:
            alike = (
                n for n, p in enumerate(stack) if (p.kind, p.owner) == (piece.kind, piece.owner)
            )
            n = len(stack) - 1 if kind == "flip" else max(alike, default=len(stack) - 1)
            stack[n : n + 1] = [evolve(stack[n], count=stack[n].count - 1)] * (stack[n].count > 1)
        return self._laid(place, stack)

    def _put(self, place: str, piece: PieceFace) -> Json | None:
        if place not in self._tiles:
            return None
        stack = list(self._tiles[place].stack)
        if stack and evolve(stack[-1], count=piece.count) == piece:
            piece = evolve(piece, count=stack.pop().count + 1)
        return self._laid(place, [*stack, piece])

    def _laid(self, tile: str, stack: Sequence[PieceFace]) -> Json:
        self._tiles[tile] = evolve(self._tiles[tile], stack=tuple(stack))
        return self._drawings.stack(tile, self._tiles[tile])
