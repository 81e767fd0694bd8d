"""Holds whole random games that are played without pauses to the same games played step by step."""

from collections import Counter
from random import Random

from attrs import evolve
from reference.comparing import Disagreement, attempt
from reference.stories import Failure

from rulelang.interpreter.bots.policies import RandomBot
from rulelang.interpreter.bots.selfplay import Batch, played
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.compiler.optimising import fusing
from rulelang.interpreter.runtime.game import Game

_BATCHES = (range(1), range(1, 4))
"""These games are among the first, in which the fused game too tries every action."""
_TURNS = (1, 3, 10, 20, 40, 150)


def compare_batches(ruleset, players, switches, seed):
    """Counts what was compared. The two differ in back end, and in the order of their lowering."""
    random, switches, tally = Random(seed), evolve(switches, instrumented=False), Counter()
    backends = random.sample(["python", "native" if has_native() else "python"], 2)
    games = [
        attempt(Game, ruleset, players, None, backend, (), evolve(switches, fusing=is_fused))
        for backend, is_fused in zip(backends, (False, True), strict=True)
    ]
    if isinstance(games[1], Failure) or not fusing.is_fused(games[1].unit):
        return tally
    count_rules, seats = random.random() < 0.5, ("random",) * players
    for numbers, turns in zip(_BATCHES, random.sample(_TURNS, 2), strict=True):
        batches = (Batch(game, seats, seed, numbers, turns, count_rules) for game in games)
        apart, fused = (attempt(_outcome, batch) for batch in batches)
        if apart != fused:
            raise Disagreement("fused games", f"up to {turns} turns", apart, fused)
        if isinstance(fused, Failure):
            return tally + Counter(["fused games that fail"])
        tally["fused games that end"] += fused[0].finished
        tally["fused games that stall"] += fused[0].stalled
        tally["fused games that are cut off"] += fused[0].unfinished - fused[0].stalled
    return tally


def _outcome(batch):
    """The tally, and where the last game stopped."""
    player = played(batch, [RandomBot()] * len(batch.seats))
    return player.tally(), player.turns, tuple(player._run.state)
