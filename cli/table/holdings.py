"""What each player has, and what the dice and the game's counters show."""

from collections import Counter
from collections.abc import Iterator

from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.table.phrases import Argument, Phrase, say, value_of
from rulelang.cli.table.scene import Standing
from rulelang.interpreter.runtime.components import can_lose_pieces
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.saves import HUMAN, Seat

_MOST_CARDS = 12


def standing(state: State, seat: Seat, symbols: Symbols) -> Standing:
    player, position = seat.player, state.position
    notes = [] if seat.taken_by == HUMAN else [_bot(seat.taken_by)]
    notes += [say("out")] * (player not in position.players)
    held = list(_holdings(state, player, symbols))
    dice = state.game.ruleset.dice.items()
    decks = {name: position.decks[name][player] for name, die in dice if die.is_deck and die.each}
    return Standing(
        player,
        is_to_act=player == state.player and not state.is_over,
        has_won=player in state.winners,
        heading=say(
            "seat-with-notes" if notes else "seat", player=player, notes=say("notes", notes=notes)
        ),
        holdings=(*held, *(_deck(name, cards) for name, cards in decks.items())),
        brief_holdings=(*held, *(_brief_deck(name, cards) for name, cards in decks.items())),
    )


def counters(state: State) -> tuple[Phrase, ...]:
    position, ruleset = state.position, state.game.ruleset
    rolled = {name: face for name, face in position.dice.items() if face is not None}
    shared = [name for name, var in ruleset.vars.items() if var.per in ("", "turn")]
    decks = [name for name, die in ruleset.dice.items() if die.is_deck and not die.each]
    return (
        *(say("die-shows", die=name, face=value_of(face)) for name, face in rolled.items()),
        *(label for name in shared for label in _variable(name, position.variables[name])),
        *(_deck(name, position.decks[name]) for name in decks),
    )


def _bot(name: str) -> Argument:
    kind, _, rounds = name.partition(":")
    if kind != "search":
        return name
    return say("computer-with-budget" if rounds else "computer", rounds=rounds)


def _holdings(state: State, player: str, symbols: Symbols) -> Iterator[Phrase]:
    position, ruleset = state.position, state.game.ruleset
    items = [
        symbols.items[item] + (f"×{count}" if count > 1 else "")
        for item, count in position.items[player].items()
        if count
    ]
    if items:
        yield say("items-held", items=items)
    own = [piece for piece in position.pieces if piece.owner == player]
    waiting = Counter(piece.kind for piece in own if piece.tile is None)
    if can_lose_pieces(state.game) and own and not waiting:
        yield say("in-play", count=len(own))
    for kind, count in waiting.items():
        several = len(ruleset.piece_kinds) > 1
        yield say("kind-in-reserve" if several else "in-reserve", count=count, kind=kind)
    for name, var in ruleset.vars.items():
        if var.per == "player":
            yield from _variable(name, position.variables[name][player])


def _variable(name: str, value: object) -> Iterator[Phrase]:
    if value is True:
        yield say("name", name=name)
    elif value is not None and value is not False:
        yield say("counter", name=name, value=value_of(value))


def _deck(name: str, cards: tuple[object, ...]) -> Phrase:
    if 0 < len(cards) <= _MOST_CARDS:
        return say("cards-left", deck=name, cards=[*map(value_of, cards)])
    return say("number-left", deck=name, count=len(cards))


def _brief_deck(name: str, cards: tuple[object, ...]) -> Phrase:
    if 0 < len(cards) <= _MOST_CARDS and all(len(str(card)) == 1 for card in cards):
        return say("cards-in-brief", cards=[*map(str, cards)])
    return _deck(name, cards)
