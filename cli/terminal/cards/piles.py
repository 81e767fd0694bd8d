"""Draws a scene's piles one by one: a hand spread out, and any other pile as a heap."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import PiledPiece, Scene, ShownPile, Spot
from rulelang.cli.terminal.cards.blocks import TextBlock, stacked, wrapped
from rulelang.cli.terminal.cards.card import UNMARKED, CardMark, CardPainter
from rulelang.cli.terminal.styling import flowed, styled


class PilePainter:
    def __init__(self, scene: Scene, current: int | None = None, *, shaded: bool) -> None:
        """`current` is the button that the keys are on."""
        self.scene = scene
        self._cards = CardPainter(scene.backdrop.board.symbols, shaded)
        buttons = scene.question.buttons if scene.question else ()
        self.buttons: dict[Spot, int] = {}
        """Of several about one card or pile, the current one stands for it, or else the first."""
        for number, button in enumerate(buttons):
            if button.spot and (button.spot not in self.buttons or number == current):
                self.buttons[button.spot] = number
        self._marks = {
            spot: CardMark(True, buttons[n].is_open, n == current, buttons[n].is_ticked)
            for spot, n in self.buttons.items()
        }

    def is_own_hand(self, pile: ShownPile) -> bool:
        return pile.facing == "hand" and pile.owner == self.scene.seat

    def is_offered(self, pile: ShownPile) -> bool:
        return any(name == pile.name for name, _ in self.buttons)

    def is_worth_showing(self, pile: ShownPile) -> bool:
        """Beside a board, an empty pile is only in the way."""
        is_table = not self.scene.board.tiles and not pile.owner
        return bool(pile.cards) or pile.facing == "hand" or is_table or self.is_offered(pile)

    def pile(
        self, pile: ShownPile, rows: int, width: int, under: int = 0, *, by_owner: bool = False
    ) -> TextBlock:
        """`under` is the columns for what lies under the top. `by_owner` leaves out whose it is."""
        name = styled(self.scene.backdrop, pile.label if by_owner else pile.full_label)
        label = Text.assemble(name, (" (", "dim"), (str(len(pile.cards)), "bold"), (")", "dim"))
        is_spread = pile.facing == "hand" or any(n == pile.name and at for n, at in self.buttons)
        parts = self._spread(pile, rows) if is_spread else self._heap(pile, rows, under)
        if rows == 1:
            return stacked(wrapped([TextBlock([label]), *parts], width, 1))
        return stacked([TextBlock([label]), *wrapped(parts, width, 0)])

    def _spread(self, pile: ShownPile, rows: int) -> list[TextBlock]:
        """Backs make one fan, unless they can be picked."""
        spots = {(pile.name, str(n)): card.face for n, card in enumerate(pile.cards)}
        shown = {at: face for at, face in spots.items() if not face.is_back or at in self._marks}
        inner = max((cell_len(self._cards.words(face)) for face in shown.values()), default=0)
        parts = [
            self._cards.card(face, self._marks.get(spot, UNMARKED), rows, inner).at(spot)
            for spot, face in shown.items()
        ]
        whole, hidden = (pile.name, ""), len(spots) - len(shown)
        mark = self._marks.get(whole, UNMARKED)
        if hidden:
            parts.append(self._cards.backs(hidden, mark, rows).at(whole))
        return parts or [self._cards.gap(mark, rows).at(whole)]

    def _heap(self, pile: ShownPile, rows: int, under: int) -> list[TextBlock]:
        whole, faces = (pile.name, ""), [card.face for card in reversed(pile.cards)]
        mark = self._marks.get(whole, UNMARKED)
        if not faces:
            return [self._cards.gap(mark, rows).at(whole)]
        if pile.facing == "face up":
            top, word, rest = self._cards.card(faces[0], mark, rows), say("lies-over"), faces[1:]
        else:
            top, word = self._cards.backs(1, mark, rows), say("lies-with")
            # Where nothing is hidden, to list a whole stock would only be noise.
            seen = [face for face in faces[::-1] if not face.is_back]
            rest = seen if len(seen) < len(faces) else []
        words = self.scene.backdrop.speaker.plain(word)
        return [top.at(whole), self._beneath(words, rest, rows, under)]

    def _beneath(self, word: str, faces: Sequence[PieceFace], rows: int, width: int) -> TextBlock:
        if not faces or width <= len(word):
            return TextBlock([])
        smalls = [self._cards.small(face) for face in faces[: rows * width // 2]]
        gap = "  " if any(" " in small.plain for small in smalls) else " "
        lines = flowed([Text.assemble((word, "dim")), *smalls], width - 3, gap)
        if len(lines) > rows or len(smalls) < len(faces):
            lines = lines[:rows]
            lines[-1] = Text.assemble(lines[-1], (" …", "dim"))
        if any(line.cell_len > width for line in lines):
            return TextBlock([])
        return TextBlock([Text(" " * (rows > 1)) + line for line in lines])


def in_lines(painter: PilePainter, width: int) -> list[Text]:
    """A line or more for each pile. The seat's own hand is last, where the eye is."""
    lines: list[Text] = []
    for pile in sorted(painter.scene.piles, key=lambda p: (painter.is_own_hand(p), not p.owner)):
        if painter.is_worth_showing(pile):
            under = width - painter.pile(pile, 1, width).width - 1
            lines += painter.pile(pile, 1, width, under).lines
        faces = (card.face for card in pile.cards if painter.is_own_hand(pile))
        for glyph, texts in dict.fromkeys((face.glyph, face.texts) for face in faces if face.texts):
            lines.append(Text.assemble(f"  {glyph}: ", (" ".join(texts), "dim")))
    return lines


def in_words(scene: Scene) -> Text:
    """Every card that the seat sees, in words."""
    paragraphs = []
    for pile in scene.piles:
        is_ordered = pile.facing == "face up"
        cards = pile.cards[::-1] if is_ordered else pile.cards
        seen = [card for card in cards if is_ordered or not card.face.is_back]
        words = [styled(scene.backdrop, card.description) for card in seen]
        if hidden := len(cards) - len(seen):
            words.append(styled(scene.backdrop, say("unseen-cards", count=hidden), "dim"))
        size = say("size-top-first" if is_ordered and cards[1:] else "pile-size", count=len(cards))
        note = f" {scene.backdrop.speaker.plain(size)}  "
        name = styled(scene.backdrop, pile.full_label, "bold")
        paragraphs.append(Text.assemble(name, (note, "dim"), Text(", ").join(words)))
    return Text("\n").join(paragraphs)


def card_at(scene: Scene, spot: Spot | None) -> PiledPiece | None:
    name, number = spot or ("", "")
    piles = (pile for pile in scene.piles if pile.name == name and number)
    return next((pile.cards[int(number)] for pile in piles), None)
