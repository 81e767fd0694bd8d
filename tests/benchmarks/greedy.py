"""Greedy games a second on one core, beside the first release in the same run.

Both sides play that release's files, in a batch as `simulate` makes it. They are timed in processor
time, in turns, and the best of the rounds counts. Compiling is left out.
"""

import argparse
import inspect
import re
from statistics import geometric_mean

from first_release import TODAY, first_release, python_in

GAMES = ["cave/base", "cave/pairs", "cave/pin", "moles/base", "moles/advanced"]


def rate(path, players, games):
    """Runs in either tree, so it imports what it needs."""
    from time import process_time

    from rulelang.interpreter import Game
    from rulelang.interpreter.studies.batches import Batch, play_batch

    game, times = Game.load(path, players=players, backend="native"), []
    for count in (1, games, games, games):
        began = process_time()
        play_batch(Batch(game, ("greedy",) * players, 0, range(count), 1000))
        times.append(process_time() - began)
    return games / min(times[1:])


def rate_in(tree, *args):
    return float(python_in(tree, "-c", f"{inspect.getsource(rate)}\nprint(rate{args!r})"))


def extend_each_other(folder):
    """By a bundled name, a variant would extend today's file."""
    for path in folder.glob("*.rules"):
        text = re.sub(rf"\b{folder.name}/(\w+)", r'"\1.rules"', path.read_text("utf-8"))
        path.write_text(text, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    print("| Ruleset | Players | Today | First release | Ratio |\n|---|---:|---:|---:|---:|")
    ratios = []
    with first_release() as old:
        for game in ("cave", "moles"):
            extend_each_other(old / "rulesets" / game)
        for name in args.rulesets:
            for players in args.players:
                setting = str(old / "rulesets" / f"{name}.rules"), players, args.games
                rounds = [[rate_in(t, *setting) for t in (TODAY, old)] for _ in range(args.rounds)]
                now, then = map(max, zip(*rounds, strict=True))
                ratios.append(now / then)
                figures = f"{now:,.0f} | {then:,.0f} | {now / then:.1f}"
                print(f"| `{name}` | {players} | {figures} |", flush=True)
    print(f"| Geometric mean | | | | {geometric_mean(ratios):.1f} |")


if __name__ == "__main__":
    main()
