"""How long a user waits, by the clock: the median of several runs, with a cold cache and a warm."""

import argparse
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, replay
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.batches import play_batch
from rulelang.variants.sources import bundled

RICH = """extends cave/pairs
rule rich "Red begins with every clover card.":
    on setup: collect 16 of clover_card
"""
FIRST_REPLY = """
import asyncio, sys, time
from rulelang.cli.table.table import Table
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting

game = Game.load(sys.argv[1])
table = Table(Match(game, 1), Setting(tuple(Seat(name, "search") for name in game.players)))
while not (table.is_finished or table.needs_thought):
    table.advance()
think = table.think
if sys.argv[2] == "browser":
    from rulelang.cli.table.pondering import Pondering
    from rulelang.cli.web.workers import WorkerPool

    think = lambda: asyncio.run(WorkerPool(1).run(Pondering.of("", table)))
if not table.is_finished:
    began = time.perf_counter()
    think()
    print(time.perf_counter() - began)
"""
"""A bot is asked before anything is made ready for it, which is the longest wait."""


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


def first_reply(name, front_end):
    """None if the game has no choice to make."""
    call = [sys.executable, "-c", FIRST_REPLY, name, front_end]
    answer = subprocess.run(call, capture_output=True, check=True).stdout
    return float(answer) if answer else None


def cold_and_warm(measure, rounds):
    """Each round begins with an empty cache, and measures twice."""
    pairs = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["RULELANG_CACHE"] = folder
            pairs.append((measure(), measure()))
    return pairs[0][0] and [median(times) for times in zip(*pairs, strict=True)]


def commands(args):
    print("| Command | First run | Second run | Ratio |\n|---|---:|---:|---:|")
    for call in (
        "simulate chess --games 1",
        "play cave --plain",
        "validate --static cave/pin",
        "validate cave/pin",
        f"compare cave/base cave/outer_push --games {int(10_000 * args.scale)}",
        "solve shut_the_box",
    ):
        cold, warm = cold_and_warm(partial(seconds, command(call)), args.rounds)
        print(f"| `{call}` | {cold:.2f} | {warm:.2f} | {warm / cold:.2f} |", flush=True)


def replies(args):
    """Of `search` at the level `normal`. Its 0.2 s of thinking are included."""
    print("| First reply in | Terminal, cold | Terminal, warm | Browser, cold | Browser, warm |")
    print("|---" + "|---:" * 4 + "|")
    rows = []
    for name in args.rulesets or (name for name in bundled() if name.endswith("/base")):
        if terminal := cold_and_warm(partial(first_reply, name, "terminal"), 1):
            rows.append(terminal + cold_and_warm(partial(first_reply, name, "browser"), 1))
            print(f"| `{name}` |", *(f"{time:.2f} |" for time in rows[-1]), flush=True)
    print("| Slowest |", *(f"{max(times):.2f} |" for times in zip(*rows, strict=True)))


def turns(args):
    waits = {
        "The slowest greedy turn of a game of `cave/pin`": lambda: slowest_greedy_turn("cave/pin"),
        "The same for `moles`": lambda: slowest_greedy_turn("moles"),
        "Listing a roll with 16 clover cards": lambda: rich_listing(os.environ["XDG_DATA_HOME"]),
    }
    print("| What | Seconds |\n|---|---:|")
    for label, measure in waits.items():
        print(f"| {label} | {median(measure() for _ in range(args.rounds)):.3f} |", flush=True)
    native, python = (
        games_a_second(backend, int(count * args.scale))
        for backend, count in (("native", 20_000), ("python", 200))
    )
    print(f"| `simulate cave`, native against Python | {native / python:.0f} times as fast |")


def main():
    parts = {part.__name__: part for part in (commands, replies, turns)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rulesets", nargs="+", help="for the replies, which are single runs")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="a factor on the numbers of games")
    args = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for part in [parts[args.only]] if args.only else parts.values():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_DATA_HOME"] = os.environ["RULELANG_CACHE"] = folder
            command("simulate pig --games 1")()  # So that Python has its bytecode.
            part(args)
        print()


if __name__ == "__main__":
    main()
