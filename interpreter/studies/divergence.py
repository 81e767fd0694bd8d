"""Finds a short game in which two rulesets, given the same actions, stop agreeing."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from attrs import frozen

from rulelang.diagnostics import counted, listing
from rulelang.interpreter.bots.policies import EpsilonGreedyBot, greedy_steps, listing_steps
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.position import Reader

_SEARCH_EFFORT = 1_000_000
_PLAY_EFFORT = 600_000
"""Each is a number of actions times the size of a state, which is what an action costs."""
_LEAST_SIZE = 200
_ACTION_STEPS = 3_200
"""So many steps of the rules take as long as comparing two positions, and count as an action."""
_SAMPLED = 8
"""What a listing costs is found for one position in so many."""
_LONGEST = 600


@frozen
class Divergence:
    actions: tuple[Action, ...]
    a: str
    b: str
    """What is so after them under each ruleset."""


def find_divergence(a: Game, b: Game, seed: int) -> Divergence | None:
    """Tries all short games first, and then guided ones."""
    size = max(len(a.stepper.initial), len(b.stepper.initial), _LEAST_SIZE)
    return _search(a, b, _SEARCH_EFFORT // size) or min(
        _guided(a, b, seed, _PLAY_EFFORT // size),
        key=lambda found: len(found.actions),
        default=None,
    )


def _search(a: Game, b: Game, left: int) -> Divergence | None:
    pending: deque[tuple[State, State, tuple[Action, ...]]] = deque([(a.start(), b.start(), ())])
    seen = set()
    if found := _divergence(*pending[0]):
        return found
    while pending and left > 0:
        first, second, trace = pending.popleft()
        for action in first.actions():
            if left <= 0:
                break
            left -= 1
            pair = first.apply(action), second.apply(action)
            if (key := (pair[0].cells, pair[1].cells)) not in seen:
                seen.add(key)
                left -= _listing_cost(pair, len(seen))
                pending.append((*pair, (*trace, action)))
                if found := _divergence(*pending[-1]):
                    return found
    return None


def _guided(a: Game, b: Game, seed: int, left: int) -> Iterator[Divergence]:
    """Its guide is no player, and may see secrets."""
    bot, longest = EpsilonGreedyBot(90), _LONGEST
    while left > 0:
        match, other = Match(a, seed + left), b.start()
        left -= 1
        while match.state.actions() and len(match.history) < longest and left > 0:
            state = match.state
            before = greedy_steps(a)
            action = match.roll() if state.is_chance else bot.choose(state, match.random())
            left -= 1 + (greedy_steps(a) - before) // _ACTION_STEPS
            left -= _listing_cost((state, other), len(match.history))
            other = other.apply(action)
            if found := _divergence(match.play(action).state, other, match.actions):
                longest = len(found.actions)
                yield found


def _listing_cost(pair: tuple[State, State], number: int) -> int:
    """In actions. It is next to nothing, unless the rules look ahead or roll many dice."""
    steps = sum(map(listing_steps, pair)) * _SAMPLED if number % _SAMPLED == 0 else 0
    return steps // _ACTION_STEPS + pair[0].is_chance * len(pair[0].actions()) // 8


def _divergence(a: State, b: State, trace: Sequence[Action]) -> Divergence | None:
    for describe in (_outcomes, _holdings, _movers, _offers):
        if said := describe(a, b):
            return Divergence(tuple(trace), *said)
    return None


def _outcomes(a: State, b: State) -> tuple[str, str] | None:
    def outcome(state: State) -> str:
        if not state.is_over:
            return "nobody can act again" if state.is_stalled else "the game goes on"
        if state.winners:
            return f"{listing(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}"
        return "the game is a tie" if state.is_tie else "everybody loses"

    return None if outcome(a) == outcome(b) else (outcome(a), outcome(b))


def _holdings(a: State, b: State) -> tuple[str, str] | None:
    first, second = _facts(a), _facts(b)
    only_a, only_b = _only_in(first, second), _only_in(second, first)
    if not only_a and not only_b:
        return None
    lacking = "it is not so that "
    return listing(only_a) or lacking + only_b[0], listing(only_b) or lacking + only_a[0]


def _only_in(facts: list[str], others: list[str]) -> list[str]:
    shared = set(others)
    return [fact for fact in facts if fact not in shared][:3]


def _facts(state: State) -> list[str]:
    """The pieces, items, places and skips. Variables differ only when that comes to show."""
    reader = Reader(state.game.unit, state.cells)
    pieces = reader.pieces(plain=True).values()
    stacks = Counter((p.owner, p.kind, p.tile) for p in pieces if p.tile)
    facts = [_standing(*alike, n) for alike, n in stacks.items()]
    hands = reader.items().items()
    facts.extend(
        f"{seat} holds {n} {item}" for seat, hand in hands for item, n in hand.items() if n
    )
    facts.extend(f"{seat} has place {n}" for seat, n in components.ranks(state).items())
    skips = components.skips(state).items()
    facts.extend(f"{seat} has to miss {counted(n, 'turn')}" for seat, n in skips)
    return facts


def _standing(owner: str | None, kind: str, tile: str | None, number: int) -> str:
    whose = owner and f"{owner}'s"
    if number > 1:
        return f"{number} of {whose or 'the'} {kind} pieces are on {tile}"
    return f"{whose or 'a'} {kind} is on {tile}"


def _movers(a: State, b: State) -> tuple[str, str] | None:
    if a.player == b.player or a.is_over:
        return None
    return f"{a.player} is next", f"{b.player} is next"


def _offers(a: State, b: State) -> tuple[str, str] | None:
    first, second = ({action: action.probability for action in s.actions()} for s in (a, b))
    if first == second:
        return None
    action = next(x for x in (*first, *second) if first.get(x, 0) != second.get(x, 0))

    def standing(state: State, odds: dict[Action, object]) -> str:
        if action in odds:
            return (
                f"`{action}` is legal"
                if odds[action] is None
                else f"`{action}` has odds {odds[action]}"
            )
        refusal = state.explain(action)
        return f"`{action}` is refused: {refusal.sentence.rstrip('.') if refusal else ''}"

    return standing(a, dict(first)), standing(b, dict(second))
