"""Random playouts a second on one core, beside OpenSpiel's C++ in the same run.

All is timed in processor time, in turns, and the best of the rounds counts. One figure is of the
games alone. The other is of a whole `simulate`, with its start and its report, once the cache has
its code.
"""

import argparse
import json
import os
from statistics import geometric_mean
from time import process_time

import pyspiel
from first_release import TODAY, python_in

from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies.batches import play_batch

GROUPS = (
    {
        "tictactoe": "tic_tac_toe",
        "connect_four": "connect_four",
        "breakthrough": "breakthrough",
        "reversi": "othello",
        "draughts": "checkers",
        "pig": "pig",
    },
    {
        "kalah": "mancala",
        "hex": "hex(board_size=7)",
        "go": "go(board_size=9,komi=7.5)",
        "chess": "chess",
    },
)
LONGER = 10
"""A whole command plays so many times as many games."""


def ours(game, count):
    tally = play_batch(Batch(game, ("random", "random"), 1, range(count), 10**6))
    assert tally.finished == count


def command(name, count):
    flags = f"--seats random --players 2 --jobs 1 --games {count} --json".split()
    report = json.loads(python_in(TODAY, "-m", "rulelang", "simulate", name, *flags))
    assert report["games"] == count and report["unfinished"] <= count // 1000


def theirs(game, count):
    """One simulation, whose evaluator plays all the rollouts from the start without leaving C++."""
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(count, 1), 2, 1, 100, False, 1, False
    )
    bot.mcts_search(game.new_initial_state())


def clock():
    times = os.times()
    return process_time() + times.children_user + times.children_system


def timed(play, game, count):
    began = clock()
    play(game, count)
    return max(clock() - began, 1e-9)


def count_for(play, game, seconds):
    timed(play, game, 1)
    count = 16
    while (taken := timed(play, game, count)) < seconds / 4:
        count *= 2
    return int(count * seconds / taken)


def rates(name, rival, args):
    """Of the games alone, of the command, and of OpenSpiel."""
    sides = [(ours, Game.load(name, backend="native")), (theirs, pyspiel.load_game(rival))]
    counts = [args.count or count_for(*side, args.seconds) for side in sides]
    sides.insert(1, (command, name))
    counts.insert(1, counts[0] * LONGER)
    command(name, 1)
    rounds = [
        [count / timed(*side, count) for side, count in zip(sides, counts, strict=True)]
        for _ in range(args.rounds)
    ]
    return map(max, zip(*rounds, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--seconds", type=float, default=0.5)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--count", type=int, help="playouts a round, instead of --seconds")
    args = parser.parse_args()
    print("| Game | rulelang | OpenSpiel | Ratio | Whole command |\n|---|---:|---:|---:|---:|")
    for group in GROUPS:
        ratios = []
        for name in (name for name in group if name in (args.games or group)):
            alone, whole, rival = rates(name, group[name], args)
            ratios.append((alone / rival, whole / rival))
            figures = f"{alone:,.0f} | {rival:,.0f} | {alone / rival:.1f} | {whole / rival:.1f}"
            print(f"| `{name}` | {figures} |", flush=True)
        if ratios:
            means = (f"{geometric_mean(column):.1f}" for column in zip(*ratios, strict=True))
            print(f"| Geometric mean | | | {' | '.join(means)} |")


if __name__ == "__main__":
    main()
