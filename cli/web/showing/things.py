"""What lies on the table and in front of each player: dice, decks, piles, items and sheets."""

from functools import lru_cache, partial
from xml.etree.ElementTree import tostring

from rulelang.cli.drawing.faces import INKS, PieceFace
from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.svg import cards
from rulelang.cli.drawing.svg.markup import points, tag
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import (
    Backdrop,
    HeldItem,
    PiledPiece,
    Roll,
    Scene,
    Sheet,
    SheetRow,
    ShownDeck,
    ShownDie,
    ShownPile,
    Standing,
    Throw,
    Tray,
)
from rulelang.cli.table.signs import label
from rulelang.cli.web.channel import Json
from rulelang.cli.web.showing.chains import Chain, chain
from rulelang.cli.web.showing.words import Wording

_HEAPED, _BACKS_FANNED, _MOST_SPREAD = 3, 12, 120
_BACK = PiledPiece(PieceFace("", None, "", is_back=True), say("face-down"))


class ThingPresenter:
    def __init__(self, backdrop: Backdrop, words: Wording) -> None:
        self._symbols = backdrop.board.symbols
        self._shape: cards.Shape = "domino" if backdrop.has_dominoes else "card"
        self._words = words
        self._drawing = lru_cache(maxsize=256)(partial(_draw, self._symbols, self._shape))
        self._emblems = {spoken(tile): sign for tile, sign in backdrop.board.emblems.items()}

    def parts(self, scene: Scene) -> Json:
        buttons = scene.question.buttons if scene.question else ()
        offered = {button.spot for button in buttons if button.spot}
        return {
            "players": [*map(self._player, scene.standings)],
            "facts": [*map(self._words.runs, scene.facts)],
            "dice": [*map(self._tray, scene.trays), *map(self.roll, scene.dice)],
            "throw": scene.throw and self._throw(scene.throw),
            "decks": [*map(self._deck, scene.decks)],
            "piles": [self._pile(pile, offered, scene) for pile in scene.piles],
            "sheets": [*map(self._sheet, scene.sheets)],
        }

    def roll(self, roll: Roll) -> Json:
        return {
            "name": roll.die,
            "label": self._words.plain(roll.label),
            "faces": [*map(self._face, roll.faces)],
            "isDraw": roll.is_draw,
            "text": roll.text,
        }

    def sign(self, value: str) -> Json | None:
        """The picture of a value that has one, such as a suit."""
        glyph = self._symbols.values.get(value) or self._symbols.items.get(value)
        ink = self._symbols.colours.get(value) or INKS.get(glyph or "")
        return {"glyph": glyph, "ink": ink} if glyph else None

    def emblem(self, face: str) -> str | None:
        """The picture on a die, for a face that names a tile."""
        return self._emblems.get(face)

    def _player(self, standing: Standing) -> Json:
        return {
            "player": standing.player,
            "isToAct": standing.is_to_act,
            "hasWon": standing.has_won,
            "notes": [self._words.plain(label(note)) for note in standing.notes],
            "facts": [*map(self._words.runs, standing.facts)],
            "items": [*map(self._item, standing.items)],
        }

    def _item(self, item: HeldItem) -> Json:
        return {
            "glyph": self._symbols.items[item.name],
            "label": self._symbols.called(item.name),
            "colour": self._symbols.colours.get(item.name),
            "count": item.count,
            "share": item.share,
        }

    def _face(self, die: ShownDie) -> Json:
        text = self._words.plain(die.face)
        return {"text": text, "sign": self.emblem(text), "pips": die.pips, "isKept": die.is_kept}

    def _tray(self, tray: Tray) -> Json:
        faces, called = [*map(self._face, tray.dice)], self._words.plain(tray.label)
        return {"name": tray.name, "label": called, "faces": faces, "owner": tray.owner}

    def _throw(self, throw: Throw) -> Json:
        return {
            "name": throw.die,
            "count": throw.count,
            "hasPips": throw.has_pips,
            "isDraw": throw.is_draw,
        }

    def _deck(self, deck: ShownDeck) -> Json:
        return {
            "owner": deck.owner,
            "cards": [*map(self._words.plain, deck.cards)],
            "sentence": self._words.plain(deck.sentence),
        }

    def _pile(self, pile: ShownPile, offered: set[tuple[str, str]], scene: Scene) -> Json:
        """Of a heap, only the top is drawn, with whatever can be picked from it."""
        lying, is_hand = pile.cards, pile.facing == "hand"
        seen = {n for n, card in enumerate(lying) if not card.face.is_back}
        picked = {n for n in range(len(lying)) if (pile.name, str(n)) in offered}
        is_row = is_hand or (self._shape == "domino" and pile.facing == "face up")
        most = _HEAPED if not is_row else _MOST_SPREAD if seen else _BACKS_FANNED
        drawn = {n: lying[n] for n in sorted({*range(len(lying))[-most:], *picked})}
        # What is in a stock may be known, but never what lies on top of it.
        if pile.facing == "face down" and not picked:
            drawn = dict.fromkeys(drawn, _BACK)
        is_fanned = all(
            cards.can_be_fanned(self._symbols, card.face, self._shape) for card in drawn.values()
        )
        lies = "heap" if not (is_row or picked) else "fan" if is_fanned else "row"
        laid = None if picked or len(drawn) < len(lying) else self._chain(pile, scene)
        order = laid or [(n, False) for n in drawn]
        return {
            "name": pile.name,
            "label": self._words.plain(pile.label),
            "fullLabel": self._words.plain(pile.full_label),
            "owner": pile.owner,
            "count": len(lying),
            "shape": self._shape,
            "isHand": is_hand,
            "lies": "chain" if laid else lies,
            "cards": [{**self._card(n, drawn[n]), "isTurned": turned} for n, turned in order],
            "under": [
                self._words.plain(lying[n].description)
                for n in sorted(seen)
                if drawn.get(n) is not lying[n]
            ],
        }

    def _chain(self, pile: ShownPile, scene: Scene) -> Chain | None:
        signs = [card.face.signs for card in pile.cards]
        is_line = self._shape == "domino" and pile.facing == "face up" and not pile.owner
        if not is_line or {*map(len, signs)} != {2}:
            return None
        facts = (self._words.runs(fact) for fact in scene.facts)
        shown = ["".join(run["text"] for run in runs if "role" in run).split() for runs in facts]
        return chain([(one, other) for one, other in signs], shown)

    def _card(self, number: int, card: PiledPiece) -> Json:
        """On the table it is drawn without its small print, which nobody could read there."""
        face = card.face
        is_index = not face.texts and cards.can_be_fanned(self._symbols, face, self._shape)
        is_plain = is_index or self._shape == "domino"
        return {
            "number": number,
            "label": self._words.plain(card.description),
            "isBack": face.is_back,
            "svg": self._drawing(face, is_small=True),
            "whole": None if is_plain else self._drawing(face, is_small=False),
        }

    def _sheet(self, sheet: Sheet) -> Json:
        return {
            "name": sheet.name,
            "label": self._words.plain(sheet.label),
            "rows": [*map(self._row, sheet.rows)],
        }

    def _row(self, row: SheetRow) -> Json:
        cells = [self._words.plain(cell) if cell else "" for cell in row.cells]
        return {"key": row.key, "label": self._words.plain(row.label), "cells": cells}


def _draw(symbols: Symbols, shape: cards.Shape, face: PieceFace, *, is_small: bool) -> str:
    size = cards.SIZES[shape] - (4 + 4j)
    drawn = cards.draw(symbols, face, shape, is_small=is_small)
    whole = tag("svg", drawn, viewBox=points(-size / 2, size), aria_hidden="true")
    return tostring(whole, encoding="unicode")
