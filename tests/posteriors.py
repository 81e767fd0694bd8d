"""The fair bots' samples for a log, and the exact odds that those should have."""

from collections import Counter
from fractions import Fraction

from rulelang.interpreter.bots.sampler import THOROUGH, Sampler
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.loops.sampling import pool
from rulelang.interpreter.compiler.loops.sampling.search import think
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.witness import tell


def match_of(game, *actions):
    match = Match(game, 0)
    for action in actions:
        match.play(action)
    return match


def samples(sampler, log, random, count, care=THOROUGH):
    game, laid_out, heap = log.game, pool.layout(log.game.unit), sampler.run.heap
    sampler.follow(log, 1, lambda: False)
    with sampler.sampling(log, random, care):
        heap[address(laid_out.wanted)] = count
        assert sampler.run.call(think(game.unit), 10**9)
    cells, size = heap[laid_out.samples.span], len(game.stepper.initial)
    drawn = range(heap[address(laid_out.drawn)])
    return [State(game, tuple(cells[n * laid_out.width :][:size])) for n in drawn]


def posterior(log, secret):
    """The odds of each `secret(state)`, from every game with this log, played at random."""
    match, found, seat = Match(log.game, 0), Counter(), log.game.seat_number(log.seat)

    def walk(done, odds):
        if done == len(log.steps):
            found[secret(match.state)] += odds
            return
        before, step = match.state, log.steps[done]
        for action, number in before.numbers().items():
            if number & step.mask == step.number:
                if tell(before, match.play(action), seat).digest == step.digest:
                    walk(
                        done + 1, odds * (action.probability or Fraction(1, len(before.numbers())))
                    )
                match.rewind(done)

    walk(0, Fraction(1))
    return {value: odds / found.total() for value, odds in found.items()}


def distance(log, secret, decisions, each=4, care=THOROUGH):
    """The share of the first samples of so many decisions that would have to change to be exact."""
    sampler, exact = Sampler(log.game, log.seat), posterior(log, secret)
    drawn = [s for n in range(decisions) for s in samples(sampler, log, mix(7, n), each, care)]
    found = Counter(map(secret, drawn))
    assert len(exact) > 4 and found.keys() <= exact.keys() and len(drawn) == decisions * each
    return sum(abs(found[value] / len(drawn) - odds) for value, odds in exact.items()) / 2
