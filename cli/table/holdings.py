"""What each player has, and what the dice and the game's counters show."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from rulelang.cli.table.words import Cast, said, spoken
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.saves import HUMAN, Seat

_DIE = "bold #000000 on #e8e4d8"
_MOST_CARDS = 12


def heading(cast: Cast, state: State, seat: Seat) -> Text:
    to_act = seat.player == state.player and not state.is_over
    notes = [] if seat.taken_by == HUMAN else [seat.taken_by.replace("search", "computer")]
    notes += ["out"] * (seat.player not in state.position.players)
    return Text.assemble(
        ("> " if to_act else "* " if seat.player in state.winners else "  ", "bold"),
        cast.badge(seat.player),
        " ",
        cast.name(seat.player),
        (f" ({', '.join(notes)})" if notes else "", "dim"),
    )


def holdings(cast: Cast, state: State, player: str, *, tight: bool = False) -> list[Text]:
    position, ruleset = state.position, state.game.ruleset
    held = [
        cast.symbols.items[item] + (f"×{count}" if count > 1 else "")
        for item, count in position.items[player].items()
        if count
    ]
    parts = [Text.assemble((" ".join(held), "bold"))] if held else []
    own = [piece for piece in position.pieces if piece.owner == player]
    waiting = Counter(piece.kind for piece in own if piece.tile is None)
    if _pieces_are_lost(state.game) and own and not waiting:
        parts.append(Text(f"{len(own)} in play"))
    for kind, count in waiting.items():
        which = f" × {spoken(kind)}" if len(ruleset.piece_kinds) > 1 else ""
        parts.append(Text(f"{count}{which} in reserve"))
    for name, var in ruleset.vars.items():
        if var.per == "player":
            parts += _variable(name, position.variables[name][player])
    for name, die in ruleset.dice.items():
        if die.is_deck and die.each:
            parts.append(_deck(name, position.decks[name][player], tight=tight))
    return parts


def dice(state: State) -> list[Text]:
    """Those rolled in this turn."""
    return [
        Text.assemble(f"{spoken(name)} ", (f" {said(face)} ", _DIE))
        for name, face in state.position.dice.items()
        if face is not None
    ]


def counters(state: State) -> list[Text]:
    position, ruleset = state.position, state.game.ruleset
    shared = [name for name, var in ruleset.vars.items() if var.per in ("", "turn")]
    decks = [name for name, die in ruleset.dice.items() if die.is_deck and not die.each]
    return [
        *(part for name in shared for part in _variable(name, position.variables[name])),
        *(_deck(name, position.decks[name]) for name in decks),
    ]


def _pieces_are_lost(game: Game) -> bool:
    return not game.program.changing.isdisjoint({"piece owner", "gone"})


def _variable(name: str, value: object) -> Iterator[Text]:
    if value is True:
        yield Text(spoken(name))
    elif value is not None and value is not False:
        yield Text.assemble(f"{spoken(name)} ", (said(value), "bold"))


def _deck(name: str, cards: tuple[object, ...], *, tight: bool = False) -> Text:
    if tight and 0 < len(cards) <= _MOST_CARDS and all(len(said(card)) == 1 for card in cards):
        return Text(f"deck {''.join(map(said, cards))}")
    left = " ".join(map(said, cards)) if 0 < len(cards) <= _MOST_CARDS else f"{len(cards)} cards"
    return Text(f"{spoken(name)} left: {left}")
