"""Random playouts a second on one core, beside OpenSpiel's C++ in the same run.

Both sides are timed in processor time, in turns, and the best of the rounds counts.
"""

import argparse
from statistics import geometric_mean
from time import process_time

import pyspiel

from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies.batches import play_batch

PAIRS = {
    "tictactoe": "tic_tac_toe",
    "connect_four": "connect_four",
    "breakthrough": "breakthrough",
    "reversi": "othello",
    "draughts": "checkers",
    "pig": "pig",
    "kalah": "mancala",
    "hex": "hex(board_size=7)",
    "go": "go(board_size=9,komi=7.5)",
    "chess": "chess",
}


def ours(game, count):
    seats = ("random",) * len(game.players)
    tally = play_batch(Batch(game, seats, 1, range(count), 10**6, count_rules=False))
    assert tally.finished == count


def theirs(game, count):
    """One simulation, whose evaluator plays all the rollouts from the start without leaving C++."""
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(count, 1), 2, 1, 100, False, 1, False
    )
    bot.mcts_search(game.new_initial_state())


def timed(play, game, count):
    began = process_time()
    play(game, count)
    return max(process_time() - began, 1e-9)


def count_for(play, game, seconds):
    timed(play, game, 1)
    count = 16
    while (taken := timed(play, game, count)) < seconds / 8:
        count *= 2
    return int(count * seconds / taken)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(PAIRS))
    parser.add_argument("--seconds", type=float, default=0.5)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--count", type=int, help="playouts a round, instead of --seconds")
    args = parser.parse_args()
    print("| Game | rulelang | OpenSpiel | Ratio |\n|---|---:|---:|---:|")
    ratios = []
    for name in args.games:
        sides = [
            (ours, Game.load(name, backend="native")),
            (theirs, pyspiel.load_game(PAIRS[name])),
        ]
        counts = [args.count or count_for(*side, args.seconds) for side in sides]
        rates = [0, 0]
        for _ in range(args.rounds):
            for n, side in enumerate(sides):
                rates[n] = max(rates[n], counts[n] / timed(*side, counts[n]))
        ratios.append(rates[0] / rates[1])
        print(f"| `{name}` | {rates[0]:,.0f} | {rates[1]:,.0f} | {ratios[-1]:.1f} |", flush=True)
    print(f"| Geometric mean | | | {geometric_mean(ratios):.1f} |")


if __name__ == "__main__":
    main()
