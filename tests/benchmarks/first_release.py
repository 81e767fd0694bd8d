"""The tree of the first release, for benchmarks that compare with it. It comes from git."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "bd28fb8e8821fba482db0a37bcdded7767bef241"
TODAY = Path(__file__).resolve().parents[2]


@contextmanager
def first_release():
    """Gives a temporary folder that holds it."""
    folders = ["rulelang", "interpreter", "cli", "rulesets"]
    archive = subprocess.run(["git", "archive", COMMIT, *folders], cwd=TODAY, capture_output=True)
    if archive.returncode:
        sys.exit(f"This needs a clone with the commit {COMMIT[:7]}, which is the first release.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def python_in(tree, *words, **variables):
    """What Python prints, if it is given these words and takes `rulelang` from this tree."""
    env = {**os.environ, "PYTHONPATH": str(tree), **variables}
    command = [sys.executable, *map(str, words)]
    return subprocess.check_output(command, cwd=tree, env=env, input="", encoding="utf-8")
