"""What is in the box: enough of everything for any number of players."""

from collections import Counter
from collections.abc import Iterator
from math import gcd

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.lowering.equipment import prepare
from rulelang.interpreter.compiler.lowering.program import Program
from rulelang.model import types
from rulelang.model.ruleset import Die, Ruleset

Side = tuple[str, str | None]
"""The kind and the owner that a piece shows."""


@frozen
class Pieces:
    sides: tuple[Side, ...]
    """Two for a piece that is turned over when its kind or its owner changes."""
    count: int


@frozen
class Cards:
    item: str
    owner: str | None
    count: int | None
    """None if the supply is endless."""


@frozen
class Chance:
    die: Die
    faces: tuple[str, ...]
    """Each as often as it comes up."""
    owners: tuple[str | None, ...]
    """Who has one. None stands for the table."""

    @property
    def is_ordinary(self) -> bool:
        return not self.die.is_deck and self.faces == tuple("123456")

    @property
    def is_cube(self) -> bool:
        return not self.die.is_deck and 6 % len(self.faces) == 0


@frozen
class Box:
    pieces: tuple[Pieces, ...]
    cards: tuple[Cards, ...]
    chances: tuple[Chance, ...]
    scores: tuple[str, ...]
    """The numbers that are kept for each player."""
    seats: tuple[str, ...]


def box_for(ruleset: Ruleset) -> Box:
    """Fewer players may each need more, so every count of players is asked."""
    programs = [prepare(ruleset, players, {}) for players in ruleset.player_counts]
    pieces, cards = Counter[tuple[Side, ...]](), Counter[tuple[str, str | None]]()
    chances: dict[str, Chance] = {}
    for program in programs:
        pieces |= _pieces(program)
        cards |= Counter(dict(_cards(program)))
        chances |= {name: _chance(program, die) for name, die in ruleset.dice.items()}
    items = ruleset.names(types.ITEM)
    return Box(
        tuple(Pieces(sides, count) for sides, count in pieces.items()),
        tuple(
            Cards(*key, None if cards[key] >= limits.NUMBER else cards[key])
            for key in sorted(cards, key=lambda key: items.index(key[0]))
        ),
        tuple(chances.values()),
        tuple(n for n, v in ruleset.vars.items() if (v.per, v.type) == ("player", types.NUMBER)),
        ruleset.colours[: ruleset.player_counts[-1]],
    )


def _pieces(program: Program) -> Counter[tuple[Side, ...]]:
    ruleset, found = program.ruleset, Counter[tuple[Side, ...]]()
    kinds, seats = ruleset.names(types.PIECE_KIND), ruleset.colours[: program.players]
    given = [s.args[1] for s in program.steps if s.op == "assign" and s.args[0].op == "piece kind"]
    is_named = all(term.op == "literal" for term in given)
    becomes = [kinds[term.number - 1] for term in given if term.number] if is_named else kinds
    placed_as_mine = {k for m in ruleset.moves.values() if m.from_reserve for k in m.kinds}
    roster = Counter(zip(program.roster.kinds[1:], program.roster.owners[1:], strict=True))
    for (kind, owner), count in roster.items():
        is_shared = not ruleset.piece_kinds[kind - 1].each and kind in placed_as_mine
        changes_hands = "piece owner" in program.changing or (is_shared and not owner)
        owners = seats if changes_hands else [seats[owner - 1] if owner else None]
        sides = [(k, o) for k in dict.fromkeys([kinds[kind - 1], *becomes]) for o in owners]
        for token in [tuple(sides)] if len(sides) == 2 else [(side,) for side in sides]:
            found[token] += count
    return found


def _cards(program: Program) -> Iterator[tuple[tuple[str, str | None], int]]:
    for item, count in zip(program.ruleset.items, program.slots.limits, strict=True):
        for owner in _owners(program, each=item.each):
            yield (item.name, owner), count


def _chance(program: Program, die: Die) -> Chance:
    chance = program.slots.dice[die.name]
    common = 1 if die.is_deck else gcd(*chance.weights)
    faces = tuple(
        program.text(die.type, face)
        for face, weight in zip(chance.faces, chance.weights, strict=True)
        for _ in range(weight // common)
    )
    return Chance(die, faces, _owners(program, each=die.each))


def _owners(program: Program, *, each: bool) -> tuple[str | None, ...]:
    return program.ruleset.colours[: program.players] if each else (None,)
