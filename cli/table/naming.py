"""What a ruleset's values are called at the table. A declared name is `ruleset.called(name)`."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from rulelang.cli.drawing.faces import seen_face
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.languages.english import leads_on
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.position import HIDDEN, Piece
from rulelang.model import types
from rulelang.model.ruleset import PilePlace, Ruleset
from rulelang.model.types import Type

_symbols = lru_cache(maxsize=4)(symbols)


def spoken_value(ruleset: Ruleset, of: Type, value: object, *, with_tiles: bool = True) -> Argument:
    """A value as a position or an event holds it. Of values by key, `of` is the type of one."""
    if value is HIDDEN:
        return say("hidden")
    if isinstance(value, Mapping):
        value = tuple(value.values())
    if isinstance(value, tuple):
        of = of.element or of
        return listed([spoken_value(ruleset, of, one, with_tiles=with_tiles) for one in value])
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if isinstance(value, Piece):
        return spoken_piece(ruleset, value, value.tile if with_tiles else None)
    if value is None:
        return say("none")
    if of == types.PLAYER:
        return say("seat", player=str(value))
    if of in (types.TILE, types.PILE) or not isinstance(value, str):
        return spoken_place(ruleset, str(value))
    glyph, name = ruleset.look(value).glyph, ruleset.called(value)
    return say("with-glyph", name=name, glyph=glyph) if glyph else name


def spoken_text(ruleset: Ruleset, of: Type, text: str) -> Argument:
    """A value as an action writes it."""
    if text == "?":
        return say("hidden")
    if of.element:
        parts = [] if text == "none" else text.split(",")
        return listed([spoken_text(ruleset, of.element, part) for part in parts])
    if of == types.TRUTH:
        return spoken_value(ruleset, of, text in ("true", "yes"))
    if of == types.PIECE:
        parts = text.split("/")
        owner = parts.pop(0) if parts[0] in ruleset.colours and parts[1:] else None
        kind = parts.pop(0) if parts[0] in ruleset.names(types.PIECE_KIND) else ""
        place = next((part for part in parts if part in ruleset.names(types.TILE)), None)
        return spoken_piece(ruleset, Piece(kind, owner, None, {}), place)
    return spoken_value(ruleset, of, None if text == "none" else text)


def spoken_choices(
    ruleset: Ruleset, action: Action, only: Collection[str] | None = None
) -> list[Phrase]:
    """The `with` choices of a move's action, each with its name."""
    names = (name for name in action.choices if only is None or name in only)
    return [_choice(ruleset, action, name) for name in names]


def spoken_answer(ruleset: Ruleset, action: Action, of: Type, text: str) -> Argument:
    """One of an action's choices. A piece that it names comes with its face."""
    if of == types.PIECE and action.piece:
        return spoken_piece(ruleset, action.piece, action.tile)
    return spoken_text(ruleset, of, text)


def spoken_piece(ruleset: Ruleset, piece: Piece, place: str | None = None) -> Phrase:
    face = spoken_face(ruleset, piece)
    kind = face or kind_called(ruleset, piece.kind)
    tile = spoken_place(ruleset, place) if place else ""
    if pile_named(ruleset, place):
        return say("the-piece" if face else "a-piece-in", kind=kind, tile=tile)
    if piece.owner:
        return say(
            "own-pieces-on" if tile else "own-pieces",
            owner=piece.owner, kind=kind, tiles=[tile], count=1,
        )  # fmt: skip
    if piece.is_hidden and not tile:
        return say("a-piece", kind=kind)
    return say("the-piece-on" if tile else "the-piece", kind=kind, tile=tile)


def spoken_place(ruleset: Ruleset, name: str) -> Argument:
    """A tile as it is typed, or a pile as in `the stock` and `Red's hand`."""
    if not (place := pile_named(ruleset, name)):
        return name
    owner, pile = pile_owner(ruleset, name), ruleset.called(place.pile.name)
    return say("own-pile", owner=owner, pile=pile) if owner else say("the-pile", pile=pile)


def pile_named(ruleset: Ruleset, name: str | None) -> PilePlace | None:
    return next((place for place in ruleset.pile_places.values() if place.name == name), None)


def pile_owner(ruleset: Ruleset, name: str | None) -> str | None:
    place = pile_named(ruleset, name)
    return ruleset.colours[place.owner - 1] if place and place.owner else None


def spoken_face(ruleset: Ruleset, piece: Piece) -> Phrase | None:
    """What is printed on it, as in `♥8` or `cat 🐱`, if anything is."""
    face = seen_face(ruleset, _symbols(ruleset), piece) if piece.face else None
    if not (face and face.signs):
        return None
    text, values = face.glyph, list(piece.face.values())
    if len(values) == 1 and isinstance(values[0], str) and ruleset.look(values[0]).glyph:
        text = f"{ruleset.called(values[0])} {text}"
    return say("printed", text=text, ink=face.colour)


def kind_called(ruleset: Ruleset, kind: str) -> Argument:
    """A hidden piece has no kind, but a game may have only one that can be hidden so."""
    kinds = [k.name for k in ruleset.piece_kinds if k.faces] or [
        k.name for k in ruleset.piece_kinds
    ]
    return ruleset.called(kind or kinds[0]) if kind or len(kinds) == 1 else say("any-kind")


def with_choices(deed: Phrase, choices: Sequence[Phrase]) -> Phrase:
    """A whole sentence."""
    if need_no_with(choices):
        return say("deed-and-how", deed=deed, choices=choices)
    return say("deed-with" if choices else "deed", deed=deed, choices=choices)


def need_no_with(choices: Sequence[Phrase]) -> bool:
    """Whether each has a name such as `at` or `next to the`."""
    return bool(choices) and all(leads_on(str(dict(c.arguments).get("name"))) for c in choices)


def is_card_game(ruleset: Ruleset) -> bool:
    """Its log is much of what its players know, and leaves out what only repeats an action."""
    return bool(ruleset.piles or ruleset.secrets)


def in_board_order(ruleset: Ruleset, places: Sequence[str]) -> list[str]:
    """File by file, and each from the bottom up. Piles come last."""
    grid = ruleset.grid

    def order(tile: str) -> tuple[int, int]:
        x, y = grid.cells[grid.numbers[tile] - 1] if grid.cells else (grid.numbers[tile], 0)
        return x, -y

    tiles = sorted(grid.numbers.keys() & places, key=order)
    return [*tiles, *dict.fromkeys(place for place in places if place not in grid.numbers)]


def listed(values: list[Argument]) -> Phrase:
    return say("list", values=values) if values else say("none")


def _choice(ruleset: Ruleset, action: Action, choice: str) -> Phrase:
    """A number that is called as an item is, is so many of them."""
    move, text = ruleset.moves.get(action.move), action.choices[choice]
    of = move.choice_type(choice) if move else types.UNKNOWN
    name = ruleset.called(f"{action.move} {choice}")
    item = next((one for one in ruleset.items if ruleset.called(one.name) == name), None)
    if item and of == types.NUMBER and text.isdigit():
        return say("so-many", item=ruleset.called(item.name), count=int(text))
    return say("named-value", name=name, value=spoken_text(ruleset, of, text))
