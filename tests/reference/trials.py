"""One trial is one generated ruleset, with the players and switches that its seed picks."""

from collections import Counter
from random import Random

from attrs import evolve, fields
from reference.batches import compare_batches
from reference.census import uses
from reference.comparison import compare
from reference.generator.cards import card_ruleset
from reference.generator.grids import grid_ruleset
from reference.generator.rulesets import ruleset

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.switches import Switches
from rulelang.loading import load
from rulelang.variants.sources import Bundle

_CHECKED, _OPTIMISED = 0.3, 0.05
"""The shares of trials that assert ranges, and that LLVM optimises. Each doubles the cost."""
_APART = ("instrumented", "always_calling")


def generated(seed):
    return ruleset(Random(seed))


def generated_cards(seed, *, fair=False):
    """One with faces, piles or secrets. If `fair`, what is legal follows from what is seen."""
    return card_ruleset(Random(seed), fair=fair)


def generated_grid(seed):
    """One whose state keeps bit sets."""
    return grid_ruleset(Random(seed))


def loaded(text, name="generated.rules"):
    """None if the checker refuses it."""
    try:
        return load(name, Bundle(name, ((name, text),), (("", name, name),)))
    except RulesetError:
        return None


def choose_switches(random):
    """Half of the games have every optimisation, as a user's do."""
    off = random.choice((0, 0, 0.2, 0.6))
    names = [field.name for field in fields(Switches) if field.name not in _APART]
    chosen = {name: random.random() >= off for name in names}
    draw = random.random()
    chosen["instrumented"] = round(draw * 1000) % 5 == 0
    chosen["always_calling"] = round(draw * 10_000) % 3 == 0
    chosen |= {"check_ranges": draw < _CHECKED, "llvm": draw >= 1 - _OPTIMISED}
    return Switches(**chosen)


def run_trial(checked, seed, *, grid=False, whole=False):
    """Counts what was compared, and what the ruleset uses. Raises `Disagreement`."""
    random = Random(seed)
    players = 2 if checked.examples else random.choice((1, 2, 2, 2, 3, 8 if grid else 3))
    switches = choose_switches(random)
    if grid:
        switches = evolve(switches, bit_sets=True, drawing=True, instrumented=False)
    if whole:
        tally = compare_batches(checked, players, switches, seed)
    else:
        length = 12 if grid else 20
        tally = compare(checked, players, switches, seed, length, examples=checked.examples)
    return tally + Counter(uses(checked))
