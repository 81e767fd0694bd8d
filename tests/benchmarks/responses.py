"""How long a user waits: the median of several runs, with a warm cache."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, replay
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.batches import play_batch

RICH = """extends cave/pairs
rule rich "Red begins with every clover card.":
    on setup: collect 16 of clover_card
"""


def seconds(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def command(call):
    words = [sys.executable, "-m", "rulelang", *call.split()]
    return lambda: subprocess.run(words, input=b"", capture_output=True, check=True)


def slowest_greedy_turn(name):
    game = Game.load(name, backend="python")
    match, bot = Match(game, 1), make_bot("greedy", game)
    replay(match, [bot, bot], 2_000)
    states = [moment.state for moment in match.history[:-1] if not moment.state.is_chance]
    fresh = (State(game, state.cells) for state in states)
    return max(seconds(lambda state=state: state.apply(bot.choose(state, 1))) for state in fresh)


def rich_listing(folder):
    """The first listing in a game, when no action's text is known yet."""
    path = Path(folder) / "rich.rules"
    path.write_text(RICH, encoding="utf-8")
    return seconds(Game.load(path, backend="python").start().apply("pips=6").actions)


def games_a_second(backend, count):
    game = Game.load("cave", backend=backend)
    play_batch(Batch(game, ("greedy", "greedy"), 0, range(1), 2_000))
    return count / seconds(
        lambda: play_batch(Batch(game, ("greedy", "greedy"), 0, range(count), 2_000))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1, help="a factor on the numbers of games")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        calls = [
            "play cave --plain",
            "validate --static cave/pin",
            "validate cave/pin",
            f"compare cave/base cave/outer_push --games {int(10_000 * args.scale)}",
        ]
        command("rules cave")()
        waits = {f"`{call}`": lambda call=call: seconds(command(call)) for call in calls}
        waits |= {
            "The slowest greedy turn of a game of `cave/pin`": lambda: slowest_greedy_turn(
                "cave/pin"
            ),
            "The same for `moles`": lambda: slowest_greedy_turn("moles"),
            "Listing a roll with 16 clover cards": lambda: rich_listing(folder),
        }
        print("| What | Seconds |\n|---|---:|")
        for label, measure in waits.items():
            print(f"| {label} | {median(measure() for _ in range(args.rounds)):.3f} |", flush=True)
    native, python = (
        games_a_second(backend, int(count * args.scale))
        for backend, count in (("native", 20_000), ("python", 200))
    )
    print(f"| `simulate cave`, native against Python | {native / python:.0f} times as fast |")


if __name__ == "__main__":
    main()
