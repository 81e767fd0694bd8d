"""Holds whole random games that are played without pauses to the same games played step by step."""

from collections import Counter
from random import Random

from attrs import evolve
from reference.comparing import Disagreement, attempt
from reference.stories import Failure

from rulelang.interpreter.bots.policies import RandomBot
from rulelang.interpreter.bots.selfplay import Batch, self_play
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.compiler.optimising import fusing
from rulelang.interpreter.runtime.game import Game

_GAMES = range(4)
"""These are among the first, in which the fused game too tries every action."""
_TURNS = (1, 2, 7, 20, 20, 40)


def compare_batches(ruleset, players, switches, seed):
    """Counts what was compared. The two differ in back end, and in the order of their lowering."""
    random, switches = Random(seed), evolve(switches, instrumented=False)
    backends = random.sample(["python", "native" if has_native() else "python"], 2)
    games = [
        attempt(Game, ruleset, players, None, backend, (), evolve(switches, fusing=is_fused))
        for backend, is_fused in zip(backends, (False, True), strict=True)
    ]
    if isinstance(games[1], Failure) or not fusing.is_fused(games[1].unit):
        return Counter()
    turns, count_rules = random.choice(_TURNS), random.random() < 0.5
    batches = (
        Batch(game, ("random",) * players, seed, _GAMES, turns, count_rules) for game in games
    )
    apart, fused = (attempt(self_play, batch, [RandomBot()] * players) for batch in batches)
    if apart != fused:
        raise Disagreement("fused games", f"up to {turns} turns", apart, fused)
    if isinstance(fused, Failure):
        return Counter(["fused batches that fail"])
    ends = {
        "end": fused.finished,
        "stall": fused.stalled,
        "run on": fused.unfinished - fused.stalled,
    }
    return Counter({f"fused games that {how}": count for how, count in ends.items()})
