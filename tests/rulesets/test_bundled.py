"""What is asked of the bundled rulesets as files."""

import re
from itertools import combinations, permutations

import pytest
from playing import CAVE_HOUSE_RULES, SMALL_CAVES, WITH_SECRETS, game_of, guided

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.studies.validation import validate
from rulelang.loading import load
from rulelang.variants.sources import bundled

HOUSE_RULES = [
    name
    for name in bundled()
    if not name.endswith(("/base", "/cards")) and not name.startswith(("cave", "moles", "sokoban"))
] + [*CAVE_HOUSE_RULES, "moles/to_the_shovel"]
PAIRS = [(a, b) for a, b in combinations(HOUSE_RULES, 2) if a.split("/")[0] == b.split("/")[0]]
LENGTHS = {
    "kalah": 35, "hex": 25, "go": 40, "chess": 90, "backgammon": 50, "yacht": 40,
    "shut_the_box": 20,
}  # fmt: skip
PLAINLY_WRITTEN = [
    *(f"{name}/base" for name in LENGTHS), *CAVE_HOUSE_RULES, "moles/to_the_shovel",
    "draughts/flying_kings", "draughts/longest_capture", "ludo/missed_capture", "ludo/places",
]  # fmt: skip


def lines_of(name):
    text = bundled()[name].read_text(encoding="utf-8").split("\nexample ")[0]
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


@pytest.mark.sweep
@pytest.mark.parametrize("name", [*bundled(), *SMALL_CAVES, "cave/pin+cave/event_cards"])
def test_validates_without_a_warning(name):
    """`make figures` does this with the whole budget, and with every setup of the variants too."""
    game = game_of(name)
    fixed = {"players": game.ruleset.player_counts[-1], "options": game.options}
    verdict = validate(name, **({} if name.endswith("/base") else fixed))
    assert [str(d) for d in verdict.diagnostics if d.severity != "note"] == []
    assert verdict.exercise.tally.finished


@pytest.mark.parametrize("name", bundled())
def test_has_a_title_examples_and_an_invariant(name):
    ruleset = load(name)
    assert any(line.startswith("game ") for line in lines_of(name))
    assert ruleset.examples and ruleset.invariants


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_at_most_a_dozen_lines(name):
    assert len(lines_of(name)) <= 12


def test_ludo_with_cards_is_at_most_twenty_lines():
    assert len(lines_of("ludo/cards")) <= 20


@pytest.mark.parametrize("name", [name for name in WITH_SECRETS if name.endswith("/base")])
def test_a_game_with_secrets_fits_a_page_and_says_whom_it_is_for(name):
    lines, stack = lines_of(name), load(name).stack
    assert len(lines) <= 60 and max(map(len, lines)) <= 100
    assert stack.age and stack.minutes


@pytest.mark.parametrize(("name", "most"), [("tictactoe", 22), ("ur", 60), ("draughts", 60)])
def test_a_classic_is_short(name, most):
    assert len(lines_of(f"{name}/base")) <= most


@pytest.mark.parametrize(("name", "lines"), LENGTHS.items())
def test_an_open_game_is_within_a_quarter_of_its_length(name, lines):
    assert len(lines_of(f"{name}/base")) <= 1.25 * lines
    ruleset = load(name)
    assert ruleset.stack.age and ruleset.stack.minutes and ruleset.hint


@pytest.mark.parametrize("name", PLAINLY_WRITTEN)
def test_needs_no_wide_line_and_no_trick(name):
    """A flag is a truth or 0..1, a mask needs `//` or `%`, and a search a `while` with no play."""
    text = bundled()[name].read_text(encoding="utf-8")
    assert max(map(len, text.splitlines())) <= 100
    code = re.sub(r'".*?"', "", "\n".join(lines_of(name)))
    assert not re.findall(r"(?m)^var .*(?:\btruth\b|\b0\.\.1\b)|//|%", code)
    assert len(re.findall(r"(?m)^ +while ", code)) == len(re.findall(r"while .*:\s+play ", code))


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_house_rules_stack_in_either_order(pair):
    for names in permutations(pair):
        game = Game.load("+".join(names))
        match = guided(game, 0, turns=150)
        assert all(game.stepper.broken_invariant(m.state.cells) is None for m in match.history[:-1])


def test_all_of_ludo_at_once():
    ludo = "+".join(name for name in HOUSE_RULES if name.startswith("ludo"))
    assert len(guided(game_of(ludo), 0, turns=5_000).state.winners) == 2


def test_cards_stack_with_every_house_rule_that_does_not_roll():
    with pytest.raises(RulesetError, match=r"ludo/three_tries.*`pips`"):
        load("ludo/cards+ludo/three_tries")
    rest = [name for name in HOUSE_RULES if name.startswith("ludo") and name != "ludo/three_tries"]
    assert load("+".join(["ludo/cards", *rest])).piles
    game = Game.load("+".join([*rest, "ludo/cards"]), backend="python")
    match = guided(game, 0, greed=20, turns=150)
    assert all(game.stepper.broken_invariant(m.state.cells) is None for m in match.history)
    assert {"lay", "enter", "advance"} <= {action.move for action in match.actions}


def test_variants_that_change_the_same_rule_are_refused_by_name():
    with pytest.raises(RulesetError, match="sokoban/cellar and sokoban/twins"):
        Game.load("sokoban/cellar+sokoban/twins")
