"""Actions as people see them, and their texts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

from attrs import evolve, field, frozen

from rulelang.diagnostics import ordinal
from rulelang.interpreter.compiler.lowering.moves.encoding import (
    FACE,
    LABEL_SHIFT,
    MOVE_SHIFT,
    VARIANT_BITS,
    WEIGHT_BITS,
    Encoding,
    numbered,
)
from rulelang.interpreter.compiler.lowering.moves.questions import PIECE_TEXT
from rulelang.interpreter.compiler.lowering.state.labels import owner_and_look
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.runtime.position import NOTHING, Piece, faces
from rulelang.interpreter.runtime.reasons import Reason
from rulelang.model import types
from rulelang.model.ruleset import Move

_DECISIONS_KEPT = 8_192
"""Of one move. A server keeps a game for hours, and some moves have millions."""


@frozen(repr=False)
class Action:
    """A decision or the result of a roll. Two actions are equal if their texts are."""

    _text: str = field(alias="text")
    move: str = field(eq=False)
    """The name of the move, of the `may` or `choose`, or of the die or deck."""
    origin: str | None = field(eq=False, default=None)
    tile: str | None = field(eq=False, default=None)
    _choices: tuple[tuple[str, str], ...] = field(alias="choices", eq=False, default=())
    probability: Fraction | None = field(eq=False, default=None)
    lists: frozenset[str] = field(eq=False, default=frozenset())
    """The choices whose values are lists."""
    face: str | None = field(eq=False, default=None)
    """That of the piece that is moved, chosen or dealt, as in `hearts/8`, if the text has it."""
    piece: Piece | None = field(eq=False, default=None)
    """The kind, owner and face that `face` stands for."""
    is_hidden: bool = field(eq=False, default=False)
    """In a seat's log: the text has a `?` for what the seat was not told."""

    @property
    def choices(self) -> Mapping[str, str]:
        return MappingProxyType(dict(self._choices))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {self._text}>"


@frozen
class Refusal:
    rule: str
    """The rule's name, or the move's or the die's if no rule is at fault."""
    sentence: str
    grounds: tuple[Reason, ...] = field(eq=False, repr=False, default=())
    """The same in no language, for a table."""

    @classmethod
    def of(cls, rule: str, *grounds: Reason) -> "Refusal":
        return cls(rule, " ".join(map(str, grounds)), grounds)

    def __str__(self) -> str:
        return self.sentence


class IllegalAction(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def decision(unit: Unit, number: int) -> Action:
    layout, shift, known = _decisions(unit, number >> MOVE_SHIFT)
    if (action := known.get(number >> shift)) is None:
        if len(known) >= _DECISIONS_KEPT:
            known.clear()
        values = layout.read(number)
        action = describe(unit, layout, {n: values[n] for n in layout.written})
        known[number >> shift] = action
    return action


def describe(unit: Unit, layout: Encoding, values: Mapping[str, int]) -> Action:
    """The action, or the beginning of one, that has these fields."""
    move = layout.move
    if layout.number >= len(unit.ruleset.moves):
        return _answer(unit, move, values)
    origin, tile = (
        unit.config.text(types.TILE, values[name])
        if values.get(name) and name in layout.written
        else None
        for name in ("origin", "tile")
    )

    def text(name: str) -> str:
        of = move.choice_type(name).innermost
        some = layout.subsets[name].read(values[name]) if name in move.subsets else [values[name]]
        return _listed(unit, of, some)

    choices = tuple((name, text(name)) for name, _ in move.choices if name in values)
    way = "-".join(filter(None, (origin, tile)))
    face, piece = labelled(unit, values[FACE]) if values.get(FACE) else (None, None)
    words = (move.name, face, way, *(f"{name}={value}" for name, value in choices))
    return Action(
        " ".join(filter(None, words)),
        move.name,
        origin,
        tile,
        choices,
        lists=move.subsets,
        face=face,
        piece=piece,
    )


def _answer(unit: Unit, question: Move, values: Mapping[str, int]) -> Action:
    name, of = question.name, question.choice_type(question.name)
    if of != types.PIECE:
        text = unit.config.text(of, values[name])
        return Action(
            f"{name}={text}", name, None, text if of == types.TILE else None, ((name, text),)
        )
    owner, look, place = (values[part] for part in PIECE_TEXT)
    tile = unit.config.text(types.TILE, place) if place else None
    label, piece = labelled(unit, owner * len(unit.slots.roster.prints) + look)
    text = "/".join(filter(None, (label, tile))) or "hidden"
    action = Action(f"{name}={text}", name, None, tile, ((name, text),))
    return (
        evolve(action, face=label, piece=piece)
        if piece.face or (look and place > unit.tiles)
        else action
    )


@memoised
def labelled(unit: Unit, label: int) -> tuple[str, Piece]:
    """The text of a label, and what it says of the piece."""
    (owner, look), ruleset, text = owner_and_look(unit, label), unit.ruleset, unit.config.text
    printed = unit.slots.roster.prints[look]
    kind = text(types.PIECE_KIND, printed.kind) if look else ""
    whose = text(types.PLAYER, owner) if owner else None
    is_only = printed.faces and sum(bool(kind.faces) for kind in ruleset.piece_kinds) == 1
    named = (face for face in printed.faces if not ruleset.look(face[0]).is_small_print)
    values = (text(ruleset.faces[name], value) for name, value in named)
    words = filter(None, (whose, "" if is_only else kind, *values))
    return "/".join(words), Piece(kind, whose, None, NOTHING, faces(unit)[look])


def dealt(unit: Unit, pile: int, number: int, probability: Fraction | None = None) -> Action:
    name = unit.ruleset.pile_places[pile].pile.name
    face, piece = labelled(unit, number >> LABEL_SHIFT)
    variant = (number >> WEIGHT_BITS) % 2**VARIANT_BITS
    text = f"{face}/{ordinal(variant + 1)}" if variant else face
    return Action(
        f"{name}={text}", name, None, None, ((name, text),), probability, face=face, piece=piece
    )


def deals(unit: Unit, pile: int, numbers: Sequence[int]) -> list[Action]:
    total = sum(number % 2**WEIGHT_BITS for number in numbers)
    return [dealt(unit, pile, n, Fraction(n % 2**WEIGHT_BITS, total)) for n in numbers]


def outcomes(unit: Unit, die: str, numbers: Sequence[int]) -> list[Action]:
    texts, weights = results(unit, die), [number % 2**WEIGHT_BITS for number in numbers]
    total, lists = sum(weights), frozenset([die] if unit.ruleset.dice[die].at_once else [])
    return [
        Action(f"{die}={text}", die, None, None, ((die, text),), Fraction(weight, total), lists)
        for text, weight in zip((texts[n >> WEIGHT_BITS] for n in numbers), weights, strict=True)
    ]


@memoised
def results(unit: Unit, die: str) -> list[str]:
    """Each face of a die or deck, or each outcome of a handful, as an action writes it."""
    slots, of = unit.slots.dice[die], unit.ruleset.dice[die].type
    falls = slots.handful.outcomes if slots.handful else [(face,) for face in slots.faces]
    return [_listed(unit, of, fall) for fall in falls]


def _listed(unit: Unit, of: types.Type, values: Sequence[int]) -> str:
    return ",".join(unit.config.text(of, value) for value in values) or "none"


@memoised
def _decisions(unit: Unit, move: int) -> tuple[Encoding, int, dict[int, Action]]:
    """A move's encoding, the bits that are no part of a text, and the actions made so far."""
    layout = numbered(unit, move)
    return layout, layout.fields[layout.written[-1]].shift if layout.written else MOVE_SHIFT, {}
