"""Reads the pages of the manual, and checks a ruleset that one of them shows."""

import random
import re
from pathlib import Path

from rulelang.interpreter import Game
from rulelang.interpreter.studies.examples import run_examples
from rulelang.interpreter.studies.validation import validate
from rulelang.loading import load

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_DECLARED = re.compile(r"^(?:replace )?(?:rule|move) (\w+)", re.MULTILINE)


def file_name(block):
    """A ruleset that begins with a comment naming a file is saved under that name."""
    named = re.match(r"# (\S+\.rules)\n", block)
    return named and named[1]


def check(name, actions):
    """A file has no warning, its examples hold, and it stands so many random actions.

    Every rule and move that the file itself declares must be seen at work.
    """
    verdict = validate(name, static=True, backend="python")
    assert not verdict.diagnostics, [f"{found} {found.hint}" for found in verdict.diagnostics]
    ruleset = load(name)
    unseen = set(_DECLARED.findall(Path(name).read_text(encoding="utf-8")))
    unseen -= _played(Game(ruleset, ruleset.player_counts[-1], backend="python"), actions)
    if unseen:
        unseen.difference_update(*(t.fired for t in run_examples(ruleset, ruleset.examples)))
    assert not unseen, f"{unseen} did nothing"


def _played(game, actions):
    chance, seen = random.Random(0), set()
    state, report = game.begin()
    for _ in range(actions):
        seen.update(report.fired, (action.move for action in state.actions()))
        if state.is_over:
            state, report = game.begin()
        else:
            assert not (broken := game.stepper.broken_invariant(state.cells)), broken
            assert not state.is_stalled
            state, report = state.step(chance.choice(state.actions()))
    return seen
