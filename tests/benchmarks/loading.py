"""How loading grows with a ruleset, in processor time, and how much memory `simulate` takes.

The cache of native code is emptied before each run. Each part prints a table. `memory` needs Linux.
"""

import argparse
import gc
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from time import process_time, sleep

import large
from first_release import TODAY, first_release, python_in

from rulelang.editing.colours import colours
from rulelang.editing.completion import completions
from rulelang.editing.index import Index
from rulelang.loading import load
from rulelang.variants.sources import Disk, bundled

COMMANDS = ("validate --static", "play --plain", "simulate --games 1")
SEATS = ("greedy", "random", "search")


def forget_code():
    shutil.rmtree(Path(os.environ["RULELANG_CACHE"]) / "native", ignore_errors=True)


def seconds(tree, call, path, rounds=1, *, may_fail=False):
    def once():
        forget_code()
        before = os.times()
        with suppress(*[subprocess.CalledProcessError] * may_fail):
            python_in(tree, "-m", "rulelang", *call.split(), path)
        after = os.times()
        return sum(after[2:4]) - sum(before[2:4])

    return min(once() for _ in range(rounds))


def saved(folder, text):
    (path := folder / "large.rules").write_text(text, encoding="utf-8")
    return path


def start(folder, args):
    print("| Ruleset | Command | Seconds | First release | Ratio |\n|---|---|---:|---:|---:|")
    cases = [("100 rules on 30 moves", large.rules_on_every_move(100), COMMANDS[2])]
    cases += [("A `do` that doubles 17 times", large.doubling_do(), call) for call in COMMANDS]
    with first_release() as tree:
        for each in (tree, TODAY):
            for call in COMMANDS:
                seconds(each, call, "pig")  # Python's bytecode and the grammar are then cached.
        for name, text, call in cases:
            path, refused = saved(folder, text), text == large.doubling_do()
            now = seconds(TODAY, call, path, args.rounds, may_fail=refused)
            then = seconds(tree, call, path, may_fail=refused)
            print(f"| {name} | `{call}` | {now:.2f} | {then:.2f} | {now / then:.2f} |", flush=True)


def editing(path):
    """A hover and a completion near the end of the file, and its colours."""
    began, offset = process_time(), path.read_text(encoding="utf-8").rindex(" v ") + 1
    assert Index(str(path), Disk()).at(offset)
    assert completions(Index(str(path), Disk()), offset)[1]
    assert list(colours(Index(str(path), Disk())))
    return process_time() - began


def growth(folder, args):
    """The language server's diagnostics are those of `validate --static`."""
    # A whole game would time play, in which every rule is asked about every action of every move.
    calls = (*COMMANDS[:2], "simulate --games 1 --seats random --max-turns 1")
    print("| Shape | `validate --static` | `play` | `simulate` | Editor |\n|---|" + "---:|" * 4)
    for call in calls:
        seconds(TODAY, call, "pig")
    start_up = seconds(TODAY, calls[0], "pig", args.rounds)
    gc.set_threshold(200_000)  # As the commands do.

    def costs(text, rounds):
        path = saved(folder, text)
        net = [max(seconds(TODAY, call, path, rounds) - start_up, 0.01) for call in calls]
        return [*net, min(editing(path) for _ in range(1 + rounds))]  # It has been opened.

    for shape in (shape for shape in large.SHAPES if re.search(args.only, shape.__name__)):
        try:
            small, big = costs(shape(args.size), args.rounds), costs(shape(10 * args.size), 1)
            cells = [f"{b / a:.1f} times, {b:.1f} s" for a, b in zip(small, big, strict=True)]
        except subprocess.CalledProcessError:
            cells = ["Refused"] * 4
        print(f"| {shape.__name__.replace('_', ' ')} | {' | '.join(cells)} |", flush=True)


def about(pid, file):
    return Path(f"/proc/{pid}/{file}").read_text(encoding="utf-8")


def megabytes(pid):
    """The most that has been resident. Native code runs in threads, so there is one process."""
    return int(re.search(r"VmHWM:\s*(\d+)", about(pid, "status"))[1]) * 1024 / 1e6


def peak(name, seats, limit):
    """Of a study that would never end, with the most players, until it has used so many seconds."""
    flags = ["--games", "1000000000", "--players", str(load(name).player_counts[-1])]
    command = [sys.executable, "-m", "rulelang", "simulate", name, *flags, "--seats", seats]
    env, most, ticks = {**os.environ, "PYTHONPATH": str(TODAY)}, 0, 0
    forget_code()
    with subprocess.Popen(command, cwd=TODAY, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            while ticks < limit * os.sysconf("SC_CLK_TCK"):
                sleep(0.1)
                assert process.poll() is None
                most = megabytes(process.pid)
                ticks = sum(map(int, about(process.pid, "stat").rpartition(")")[2].split()[11:13]))
        finally:
            process.kill()
    return most


def memory(folder, args):
    print(f"| Ruleset | {' | '.join(f'`{seats}`' for seats in SEATS)} |\n|---|{'---:|' * 3}")
    for name in (name for name in bundled() if re.search(args.only, name)):
        cells = (f"{peak(name, seats, args.seconds):.0f} MB" for seats in SEATS)
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def main():
    parts = {part.__name__: part for part in (start, growth, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--size", type=int, default=100, help="the rules of the smaller ruleset")
    parser.add_argument("--only", default="", help="a pattern for the shapes or the games")
    parser.add_argument("--seconds", type=float, default=10, help="for each study of `memory`")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"XDG_DATA_HOME": folder, "PYTHONPYCACHEPREFIX": folder}
        os.environ["RULELANG_CACHE"] = folder
        parts[args.part](Path(folder), args)


if __name__ == "__main__":
    main()
