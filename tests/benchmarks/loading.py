"""How loading grows with a ruleset, in processor time, and how much memory `simulate` takes.

The code cache is off throughout. Each part prints a table. `memory` needs Linux.
"""

import argparse
import os
import re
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
from rulelang.variants.sources import Disk, bundled

COMMANDS = ("validate --static", "play --plain", "simulate --games 1")
SEATS = {"Default": ("", 2_000), "`random`": ("random", 20_000), "`search`": ("search", 2)}


def seconds(tree, call, path, rounds=1, *, may_fail=False):
    def once():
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
            seconds(each, COMMANDS[2], "pig")  # Python's bytecode and the grammar are then cached.
        for name, text, call in cases:
            path, refused = saved(folder, text), text == large.doubling_do()
            now = seconds(TODAY, call, path, args.rounds, may_fail=refused)
            then = seconds(tree, call, path, may_fail=refused)
            print(f"| {name} | `{call}` | {now:.2f} | {then:.2f} | {now / then:.2f} |", flush=True)


def editing(path):
    """A hover and a completion near the end of the file, and its colours."""
    began, offset = process_time(), path.read_text(encoding="utf-8").rindex("v ==")
    assert Index(str(path), Disk()).at(offset)
    assert completions(Index(str(path), Disk()), offset)[1]
    assert list(colours(Index(str(path), Disk())))
    return process_time() - began


def growth(folder, args):
    """The language server's diagnostics are those of `validate --static`."""
    print(f"| Shape | {' | '.join(f'`{c}`' for c in COMMANDS)} | Editor |\n|---|{'---:|' * 4}")
    bare = [seconds(TODAY, call, "pig", args.rounds) for call in COMMANDS]

    def costs(text, rounds):
        path = saved(folder, text)
        whole = [seconds(TODAY, call, path, rounds) for call in COMMANDS]
        net = [max(taken - least, 0.01) for taken, least in zip(whole, bare, strict=True)]
        return [*net, min(editing(path) for _ in range(rounds))]

    for shape in (shape for shape in large.SHAPES if re.search(args.only, shape.__name__)):
        small, big = costs(shape(args.size), args.rounds), costs(shape(10 * args.size), 1)
        cells = (f"{b / a:.1f} times, {b:.1f} s" for a, b in zip(small, big, strict=True))
        print(f"| {shape.__name__.replace('_', ' ')} | {' | '.join(cells)} |", flush=True)


def family(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [
        pid,
        *(n for task in tasks for child in task.read_text().split() for n in family(child)),
    ]


def megabytes(pid, file, field):
    text = Path(f"/proc/{pid}/{file}").read_text(encoding="utf-8")
    return int(re.search(rf"{field}:\s*(\d+)|$", text)[1] or 0) / 1000


def peaks(*words):
    """Of the largest process, and of all together, with what they share counted once."""
    env, largest, together = {**os.environ, "PYTHONPATH": str(TODAY)}, 0, 0
    command = [sys.executable, "-m", "rulelang", "simulate", *words]
    with subprocess.Popen(command, cwd=TODAY, env=env, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):
                members = family(process.pid)
                largest = max(largest, *(megabytes(pid, "status", "VmHWM") for pid in members))
                together = max(together, sum(megabytes(p, "smaps_rollup", "Pss") for p in members))
            sleep(0.05)
    assert process.returncode == 0
    return largest, together


def memory(folder, args):
    print("| Seats | Largest process | All processes |\n|---|---:|---:|")
    names = [name for name in bundled() if re.search(args.only, name)]
    for label, (seats, games) in SEATS.items():
        flags = ["--games", str(games), *(["--seats", seats] if seats else [])]
        found = {name: peaks(name, *flags) for name in names}
        worst = (max(found, key=lambda name, n=n: found[name][n]) for n in (0, 1))
        cells = (f"{found[name][n]:.0f} MB, `{name}`" for n, name in enumerate(worst))
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main():
    parts = {part.__name__: part for part in (start, growth, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--size", type=int, default=100, help="the rules of the smaller ruleset")
    parser.add_argument("--only", default="", help="a pattern for the shapes or the games")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"XDG_DATA_HOME": folder, "RULELANG_CACHE": "off"}
        parts[args.part](Path(folder), args)


if __name__ == "__main__":
    main()
