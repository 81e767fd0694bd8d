"""What each player has, and what the dice and the game's counters show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rulelang.cli.drawing.faces import piece_face
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.scene import HeldItem, Roll, ShownDeck, ShownDie, Standing, Throw
from rulelang.cli.table.sheets import is_sheet
from rulelang.cli.table.signs import Signs, label
from rulelang.cli.table.trays import cups, has_pips
from rulelang.interpreter.runtime.components import (
    Figure,
    awaited,
    can_lose_pieces,
    pieces,
    ranks,
    skips,
    supplies,
)
from rulelang.interpreter.runtime.game import SeenState, State
from rulelang.interpreter.runtime.position import HIDDEN
from rulelang.interpreter.runtime.saves import HUMAN, Seat
from rulelang.model.parts import Per
from rulelang.model.ruleset import Die

_MOST_CARDS = 12


def standing(state: State, seat: Seat, signs: Signs, figures: Sequence[Figure]) -> Standing:
    player, position = seat.player, state.position
    notes = [] if seat.taken_by == HUMAN else [_bot(seat.taken_by)]
    if rank := ranks(state).get(player):
        notes.append(place(rank))
    elif player not in position.players:
        notes.append(say("out"))
    own = (figure for figure in figures if (figure.per, figure.subject) == (Per.PLAYER, player))
    shown, had = [*signs.figures(own)], [*_holdings(state, player, signs)]
    if (missed := skips(state).get(player)) and player in position.players and not state.is_over:
        had.append(say("will-miss", count=missed))
    held, own_decks = [*shown, *_items_held(state, player, signs), *had], _decks(state, player)
    return Standing(
        player,
        is_to_act=player == state.player and not state.is_over,
        has_won=player in state.winners,
        heading=say(
            "seat-with-notes" if notes else "seat", player=player, notes=say("notes", notes=notes)
        ),
        holdings=(*held, *(_deck(signs, *deck) for deck in own_decks)),
        brief_holdings=(*held, *(_brief_deck(signs, *deck) for deck in own_decks)),
        notes=tuple(notes),
        facts=(*shown, *had),
        items=tuple(_items(state, player)),
        reserve=tuple(
            piece_face(signs.ruleset, signs.symbols, kind, player, count)
            for kind, count in _waiting(state, player).items()
        ),
    )


def counters(state: State, signs: Signs, figures: Sequence[Figure]) -> tuple[Phrase, ...]:
    """A handful is not among them, since it has a tray."""
    return (
        *(_result(signs, die, face) for die, face in _rolled(state)),
        *facts(state, signs, figures),
        *(_deck(signs, *deck) for deck in _decks(state, None)),
    )


def facts(state: State, signs: Signs, figures: Sequence[Figure]) -> tuple[Phrase, ...]:
    variables = state.game.ruleset.vars
    shared = [name for name, var in variables.items() if var.per in (Per.GAME, Per.TURN)]
    return (
        *signs.figures(figure for figure in figures if figure.per is Per.GAME),
        *signs.variables({name: state.position.variables[name] for name in shared}),
    )


def lying_dice(state: State, signs: Signs) -> Iterator[Roll]:
    for die, face in _rolled(state):
        is_dotted = isinstance(face, int) and not die.is_deck and has_pips(state.game, die.name)
        shown = ShownDie(label(signs.value(die.type, face)), face if is_dotted else 0, False)
        called = label(signs.ruleset.called(die.name))
        yield Roll(die.name, called, (shown,), die.is_deck, card_text(die, face))


def decks(state: State, signs: Signs) -> Iterator[ShownDeck]:
    for owner in (None, *state.game.players):
        for die, cards in _decks(state, owner):
            few = [signs.value(die.type, card) for card in cards[: _MOST_CARDS + 1]]
            are_short = len(few) <= _MOST_CARDS and all(len(str(card)) <= 2 for card in few)
            shown = tuple(map(label, few)) if are_short else ()
            yield ShownDeck(owner, shown, _deck(signs, die, cards))


def throw(state: State, signs: Signs) -> Throw | None:
    wait = awaited(state) if state.is_chance else None
    die = wait and not wait.pile and signs.ruleset.dice.get(wait.die)
    if not (wait and die) or signs.ruleset.look(die.name).quiet:
        return None
    is_dotted = not die.is_deck and has_pips(state.game, die.name)
    return Throw(die.name, wait.due or 1, is_dotted, die.is_deck)


def place(rank: int) -> Phrase:
    ordinals = {1: say("first-place"), 2: say("second-place"), 3: say("third-place")}
    return ordinals.get(rank) or say("later-place", rank=rank)


def card_text(die: Die, face: object) -> str:
    return next((card.text for card in die.cards if card.name == face), "")


def _dice(state: State) -> list[Die]:
    ruleset = state.game.ruleset
    return [die for name, die in ruleset.dice.items() if not ruleset.look(name).quiet]


def _rolled(state: State) -> list[tuple[Die, Any]]:
    lying = ((die, state.position.dice[die.name]) for die in _dice(state) if not die.at_once)
    return [(die, face) for die, face in lying if face is not None]


def _decks(state: State, owner: str | None) -> list[tuple[Die, tuple[object, ...]]]:
    """What is left of each that is this player's, or nobody's, as far as that is known."""
    own = (die for die in _dice(state) if die.is_deck and die.each == bool(owner))
    found = [(die, state.position.decks[die.name]) for die in own]
    found = [(die, left[owner] if owner else left) for die, left in found if left is not HIDDEN]
    return [(die, left) for die, left in found if left is not HIDDEN]


def _result(signs: Signs, die: Die, face: object) -> Phrase:
    name, shown = signs.ruleset.called(die.name), signs.value(die.type, face)
    text = card_text(die, face)
    return say("card-shows" if text else "die-shows", die=name, face=shown, text=text)


def _bot(name: str) -> Argument:
    kind, _, rounds = name.partition(":")
    if kind != "search":
        return say("bot", name=name)
    return say("computer-with-budget" if rounds else "computer", rounds=rounds)


def _items(state: State, player: str) -> Iterator[HeldItem]:
    held, supply = state.position.items[player], supplies(state.game)
    for item in state.game.ruleset.items:
        share = supply[item.name] or 0 if item.each else 0
        if share or held[item.name]:
            yield HeldItem(item.name, held[item.name], share)


def _items_held(state: State, player: str, signs: Signs) -> Iterator[Phrase]:
    items = [
        signs.symbols.items[item] + (f"×{count}" if count > 1 else "")
        for item, count in state.position.items[player].items()
        if count
    ]
    if items:
        yield say("items-held", items=items)


def _holdings(state: State, player: str, signs: Signs) -> Iterator[Phrase]:
    position, ruleset = state.position, state.game.ruleset
    own = [piece for piece in position.pieces if piece.owner == player and not piece.pile]
    waiting = _waiting(state, player)
    if can_lose_pieces(state.game) and own and not waiting and _are_all_seen(state, player):
        yield say("in-play", count=len(own))
    secret = [kind.name for kind in ruleset.piece_kinds if kind.secret]
    if secret[1:] and (hidden := [kind for kind in secret if kind in waiting]):
        kinds = [
            say("kind-with-count", kind=ruleset.called(k), count=waiting.pop(k)) for k in hidden
        ]
        yield say("kinds-in-reserve", kinds=kinds)
    for kind, count in waiting.items():
        several, called = sum(not k.faces for k in ruleset.piece_kinds) > 1, ruleset.called(kind)
        # One for every tile is a box of stones, which nobody counts.
        if pieces(state.game)[kind, player] != len(position.tiles):
            yield say("kind-in-reserve" if several else "in-reserve", count=count, kind=called)
    names = (n for n, var in ruleset.vars.items() if var.per is Per.PLAYER and not is_sheet(var))
    yield from signs.variables(
        {name: position.variables[name][player] for name in names if name not in cups(ruleset)}
    )


def _waiting(state: State, player: str) -> Counter[str]:
    own = (piece for piece in state.position.pieces if piece.owner == player and not piece.pile)
    return Counter(piece.kind for piece in own if piece.tile is None and piece.kind)


def _are_all_seen(state: State, player: str) -> bool:
    """Otherwise a count of this player's pieces could be too low."""
    is_others = isinstance(state, SeenState) and state.seat != state.game.seat_number(player)
    return not (is_others and any(kind.secret for kind in state.game.ruleset.piece_kinds))


def _deck(signs: Signs, die: Die, cards: tuple[object, ...]) -> Phrase:
    name = signs.ruleset.called(die.name)
    if 0 < len(cards) <= _MOST_CARDS and not die.cards:
        return say("cards-left", deck=name, cards=signs.value(die.type, cards))
    return say("number-left", deck=name, count=len(cards))


def _brief_deck(signs: Signs, die: Die, cards: tuple[object, ...]) -> Phrase:
    shown = [signs.value(die.type, card) for card in cards]
    if 0 < len(cards) <= _MOST_CARDS and all(len(str(card)) == 1 for card in shown):
        return say("cards-in-brief", cards=shown)
    return _deck(signs, die, cards)
