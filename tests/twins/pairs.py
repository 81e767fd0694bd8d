"""Pairs of different games that give one seat the same log.

The leak search proposes them. Each is then played again from its texts, and counts only if the
logs of those two matches are equal and their states are not.
"""

from attrs import frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.leaks.twins import TwinSearch


@frozen(repr=False)
class Pair:
    game: Game
    seat: str | None
    games: tuple[tuple[str, ...], tuple[str, ...]]

    def __len__(self):
        return len(self.games[0])

    def matches(self):
        """Their seeds differ, since a seed is a secret too."""
        found = Match(self.game, 1111), Match(self.game, 2222)
        for match, texts in zip(found, self.games, strict=True):
            for text in texts:
                match.play(text)
        return found

    def is_alike(self):
        one, other = matches = self.matches()
        ours, theirs = (match.log(self.seat) for match in matches)
        is_told_alike = (ours.opening, ours.steps) == (theirs.opening, theirs.steps)
        return is_told_alike and one.state != other.state

    def __repr__(self):
        steps = (a if a == b else f"[{a} | {b}]" for a, b in zip(*self.games, strict=True))
        return f"{self.game!r} as {self.seat or 'an onlooker'} sees it: {', '.join(steps)}"


def sightings(game, seed, steps):
    """Each position in so many steps of the search at which its two games differ."""
    search = TwinSearch(game, seed)
    for _ in range(steps):
        search.play(1)
        if search.is_apart and (seen := search.now()).first != seen.second:
            yield seen


def is_asked(seen):
    state = seen.first
    return not (state.is_over or state.is_stalled or state.is_chance) and state.player == seen.seat


def pair_of(seen):
    """None if a rule fails on the way, as a generated one may."""
    try:
        games = tuple(tuple(map(str, actions)) for actions in seen.twins().games)
        pair = Pair(seen.first.game, seen.seat, games)
        assert pair.is_alike(), f"The search took these for twins: {pair}"
        for match in pair.matches():
            match.state.actions()
    except RulesetError:
        return None
    return pair


def first_of_each(found, wishes, is_good=bool):
    """By its name, the first pair that each wish accepts. One that finds none is left out."""
    pairs = {}
    for seen in found:
        for name, accepts in wishes.items():
            if name not in pairs and accepts(seen) and (pair := pair_of(seen)) and is_good(pair):
                pairs[name] = pair
        if len(pairs) == len(wishes):
            break
    return pairs
