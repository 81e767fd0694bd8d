"""The games that the property is tried on, and the proof that their pairs differ in secrets."""

from collections.abc import Callable
from itertools import count

from attrs import frozen
from reference.trials import generated_cards, loaded
from twins.pairs import first_of_each, is_asked, sightings

from rulelang.diagnostics import RulesetError
from rulelang.interpreter import Game


@frozen
class Secret:
    read: Callable
    """Takes a match and a seat, and gives what is kept from that seat, from the whole truth."""
    early: int
    late: int
    """Numbers of actions. The first is just past the deal, and the second deep in the game."""


def _hands(match, seat):
    piles = match.state.position.piles
    hands = (piles[f"{player}.hand"] for player in match.game.players if player != seat)
    return [sorted(str(card.face) for card in hand) for hand in hands]


def _ships(match, seat):
    return {(p.kind, p.tile) for p in match.state.position.pieces if p.owner != seat}


def _dice(match, seat):
    rolled = match.state.position.variables["rolled"]
    return [dice for player, dice in rolled.items() if player != seat]


def _pictures(match, _):
    return {p.tile: p.face["picture"] for p in match.state.position.pieces if p.face_down}


def _throw(match, _):
    return match.actions[0]


SECRETS = {
    "battleship/base": Secret(_ships, 14, 100),
    "crazy_eights/base": Secret(_hands, 26, 60),
    "dominoes/base": Secret(_hands, 18, 22),
    "liars_dice/base": Secret(_dice, 8, 40),
    "ludo/cards": Secret(_hands, 26, 100),
    "memory/base": Secret(_pictures, 18, 40),
    "rock_paper_scissors/base": Secret(_throw, 1, 1),
}


def differs_in_its_secret(pair):
    one, other = (SECRETS[pair.game.ruleset.name].read(m, pair.seat) for m in pair.matches())
    return one != other


def has_choice(seen):
    return is_asked(seen) and len(seen.first.actions()) > 1


def early_and_late(game, seed, steps=6_000):
    """Of a bundled game, by name: pairs in which the seat chooses, and one in which it waits."""
    secret = SECRETS[game.ruleset.name]
    wishes = {
        "early": lambda seen: len(seen.numbers) <= secret.early and has_choice(seen),
        "late": lambda seen: len(seen.numbers) >= secret.late and has_choice(seen),
        "waiting": lambda seen: not is_asked(seen) and not seen.first.is_over,
    }
    if secret.late == 1:
        del wishes["waiting"]  # Whoever waits has thrown, and knows all.
    pairs = first_of_each(sightings(game, seed, steps), wishes, differs_in_its_secret)
    assert pairs.keys() == wishes.keys(), f"Only these were found: {list(pairs)}"
    return pairs


def generated(first, steps=300):
    """Without end: a seed, and for its ruleset the pairs by name, of which there may be none."""
    wishes = {
        "early": has_choice,
        "late": lambda seen: len(seen.numbers) >= 15 and has_choice(seen),
        "waiting": lambda seen: len(seen.numbers) >= 8 and not is_asked(seen),
    }
    for seed in count(first):
        ruleset = loaded(generated_cards(seed, fair=True))
        if ruleset and ruleset.secrets:
            players = ruleset.player_counts[-1] if seed % 3 == 0 else 2
            try:
                game = Game(ruleset, players, backend="python")
                game.start()
            except RulesetError:
                continue
            yield seed, first_of_each(sightings(game, seed, steps), wishes)
