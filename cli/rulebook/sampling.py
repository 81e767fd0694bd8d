"""Looks in sample games for the rules and moves that no example shows."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rulelang.analysis.outline import can_block
from rulelang.cli.drawing.placement import placement
from rulelang.cli.rulebook.moments import ShownMoment, moments_of
from rulelang.cli.rulebook.relevance import relevance
from rulelang.cli.table.hands import face_text
from rulelang.cli.table.naming import pile_owner
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.studies.examples import ExampleStep
from rulelang.model.events import Trigger
from rulelang.model.ruleset import Ruleset

_SAMPLE_STEPS = 500
_SAMPLE_EFFORT = 2_000_000
"""Actions times tiles, over all its steps: the bot may go over the board for every action."""
_SEARCHES, _TRIES = 3, 150
"""In how many positions an action that a rule refuses is looked for, and among how many."""
_ROUND_TRIP = 2.5
"""A way back to its own tile is tried after the short ways, which make plainer pictures."""


def sampled(state: State, names: set[str]) -> Iterator[ShownMoment]:
    """For each of these rules and moves, the first moment of sample play that shows it."""
    ruleset, wanted = state.game.ruleset, set(names)
    for moment in moments_of(_sample_games(state, wanted), "") if wanted else ():
        if shown := {
            name for name in wanted if relevance(ruleset, moment, name) > (name in ruleset.rules)
        }:
            yield moment
            wanted -= shown
        if not wanted:
            break


def _sample_games(start: State, wanted: set[str]) -> Iterator[ExampleStep]:
    """Greedy play with fixed dice. `wanted` shrinks as the caller finds what it looks for."""
    ruleset, state = start.game.ruleset, start
    dice, searches, effort = random.Random(0), Counter[str](), 0
    blocking = {name for name, rule in ruleset.rules.items() if can_block(rule)}
    # A bot would try every fall of a handful, or look ahead from each action that it tries.
    is_costly = any(die.at_once for die in ruleset.dice.values()) or _looks_ahead(ruleset)
    # So would it try every card that could be dealt.
    is_costly |= bool(ruleset.piles)
    for _ in range(_SAMPLE_STEPS if start.actions() else 0):
        actions = state.actions()
        effort += len(actions) * (len(ruleset.grid.names) + 20)
        if effort > _SAMPLE_EFFORT:
            return
        if state.is_chance:
            action = dice.choices(actions, [float(a.probability or 0) for a in actions])[0]
        elif is_costly:
            action = dice.choice(actions)
        else:
            action = GreedyBot().choose(state, dice.getrandbits(62))
        after, report = state.step(action)
        yield ExampleStep(state, str(action), "", action, after, report)
        for name in report.fired if after.actions() and not after.is_chance else ():
            if name in blocking and name in wanted and searches[name] < _SEARCHES:
                searches[name] += 1
                yield from islice(_refusals(after, name), 1)
        state = after if after.actions() else start


def _looks_ahead(ruleset: Ruleset) -> bool:
    blocks = (ruleset.blocks(Trigger.AFTERWARDS, move) for move in ruleset.moves)
    return bool(ruleset.requirements) or any(blocks)


def _refusals(state: State, rule: str) -> Iterator[ExampleStep]:
    for text in islice(_attempts(state), _TRIES):
        if (refusal := state.explain(text)) and refusal.rule == rule:
            yield ExampleStep(state, text, rule)


def _attempts(state: State) -> Iterator[str]:
    """Actions that a player might try, the shortest ways first."""
    ruleset = state.game.ruleset
    spots = {name: complex(x / 2, y) for name, (x, y) in placement(ruleset.grid).spots.items()}
    mine = [p.tile for p in state.position.pieces if p.tile and p.owner == state.player]
    ways = [(a, b) for a in list(dict.fromkeys(mine))[:12] for b in spots]
    ways.sort(key=lambda way: abs(spots[way[0]] - spots[way[1]]) or _ROUND_TRIP)
    yield from (move.name for move in ruleset.moves.values() if not move.has_piece)
    names = dict.fromkeys(action.move for action in state.actions())
    offered = [ruleset.moves[name] for name in names if name in ruleset.moves]
    held = (p for p in state.position.pieces if pile_owner(ruleset, p.pile) == state.player)
    for card in dict.fromkeys(face_text(ruleset, piece) for piece in held):
        yield from (f"{move.name} {card}" for move in offered if move.movers)
    for move in offered:
        if move.from_reserve:
            yield from (f"{move.name} {tile}" for tile in spots)
    for a, b in ways:
        yield from (f"{m.name} {a}-{b}" for m in offered if m.lands and not m.from_reserve)
