"""What makes greedy play quicker changes none of its choices."""

import re
from collections import Counter

import pytest
from playing import written
from reference.comparing import attempt
from reference.stories import Failure
from reference.trials import generated, generated_grid, loaded

from rulelang.diagnostics import RulesetError
from rulelang.interpreter import Game
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.bots.selfplay import Batch, BatchPlayer
from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.statements import with_callees
from rulelang.interpreter.compiler.loops import undoing
from rulelang.interpreter.compiler.loops.greedy import choose_greedily, outlook
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.effects.turn_starts import LAST_TURN
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.optimising import best_first
from rulelang.interpreter.compiler.switches import Switches
from rulelang.interpreter.studies.batches import play_batch
from rulelang.loading import load

ROW = "        |" + " ." * 9 + "\n"
GAME = f"""players 2
piece man: 2 each
var gold: 0..99 per player
var tired: truth per turn
board squares:
    map:
{ROW * 9}die pips: 1..2
move go:
    piece man
    steps 2
    do: me.gold += (tile.file + tile.rank * origin.file) % 3
move gamble:
    do:
        roll pips
        if pips == 2: play go
rule begin "B.":
    on setup:
        for m in pieces: put m on @e5
rule r "R.":
    on turn: play go or gamble
    on landing:
        for m in rivals(tile): put m on @a1
        if me.gold > 9: win me
do tax():
    let due = 1
"""
HINT = "hint 2 * me.gold - min(distance(m.tile, @b2) for m in rival.pieces)\n"
TAXING = 'rule s before r "S.":\n    on turn: do tax()\n    on tax: '
SHOWN = {
    # The switch: what the IR holds only with it on.
    "sparse_undo": "copy 8 from",
    "late_ties": r"= select\(r\d+ > r\d+, 0, r",
    "short_looks": str(LAST_TURN),
}
OF_THE_RULES = "reach_memo best_first hint_by_seat joined_loops jump_tables unbranching"
PASSES = (*SHOWN, *OF_THE_RULES.split())


def game(folder, rules, **switches):
    ruleset = load(written(folder, GAME + rules))
    return Game(ruleset, backend="python", switches=Switches(check_ranges=True, **switches))


def played(game):
    return play_batch(Batch(game, ("greedy", "greedy"), 1, range(3), 30))


@pytest.mark.parametrize("switch", SHOWN)
def test_what_a_switch_does(switch, tmp_path):
    ruleset = load(written(tmp_path, GAME + HINT))
    units = (Game(ruleset, switches=Switches(**{switch: on})).unit for on in (True, False))
    on, off = (re.search(SHOWN[switch], printed(choose_greedily(unit))) for unit in units)
    assert on and not off


def test_the_games_are_the_same(tmp_path):
    off = dict.fromkeys([*PASSES, "distinct_actions"], False)
    quick, plain = played(game(tmp_path, HINT)), played(game(tmp_path, HINT, **off))
    assert quick == plain and quick.finished == 3


@pytest.mark.parametrize(
    ("turn", "rules"),
    [
        ("play go", TAXING + "if rival.gold % 3 == 2: rival.gold = 0"),
        ("play go", TAXING + "if rival.gold % 3 == 2: win me"),
        ("play go\n        roll pips\n        if me.gold % 3 == pips: me.gold = 0", ""),
        ("roll pips\n        if pips == 2: play go", ""),
        ("if me.gold + rival.gold < 5: play go", ""),
        ("play go", 'rule s "S.":\n    on go if tile.file > 5: skip rival'),
        ("play go", 'pile bag\nrule s "S.":\n    on go if tile.file > 5: put piece on bag'),
    ],
    ids=["a tax", "an end", "a late roll", "idle turns", "a stall", "skips", "a pile"],
)
def test_they_are_the_same_whatever_follows_an_action(turn, rules, tmp_path):
    text = GAME.replace("on turn: play go or gamble", f"on turn:\n        {turn}")
    ruleset = load(written(tmp_path, f"{text}hint me.gold\n{rules}\n"))
    both = Switches(check_ranges=True), Switches(**dict.fromkeys(PASSES, False))
    quick, plain = (outcome(ruleset, 2, "python", switches) for switches in both)
    assert quick == plain


@pytest.mark.parametrize(
    ("rules", "is_spared"),
    [
        (HINT + TAXING + "tired = true", True),
        (HINT + TAXING + "rival.gold = 0", False),
        (HINT + TAXING + "put first(me.pieces) on @a1", False),
        (HINT + 'rule s "S.":\n    on turn end if me.gold > 8: tie', False),
        ("hint 1 if tired else 0", False),
        ("hint 1 if pips == 2 else 0", False),
        ("hint 1 if can(go) else 0", False),
    ],
)
def test_the_next_turn_begins_if_it_can_change_the_score(rules, is_spared, tmp_path):
    unit = Game(load(written(tmp_path, f"{GAME}{rules}\n"))).unit
    assert (str(LAST_TURN) in printed(choose_greedily(unit))) == is_spared


@pytest.mark.parametrize(
    ("turn", "looks"),
    [
        ("roll pips\n        play go", False),
        ("play go\n        roll pips", True),
        ("for n in 1..2:\n            roll pips\n            play go", True),
    ],
)
def test_rolls_are_looked_through_only_if_one_can_follow(turn, looks, tmp_path):
    rules = GAME.replace("on turn: play go or gamble", f"on turn:\n        {turn}") + HINT
    unit = Game(load(written(tmp_path, rules))).unit
    assert (outlook(unit) in with_callees([choose_greedily(unit)])) == looks


def outcome(ruleset, players, backend, switches):
    """The tally, and where the last game stopped."""
    made = Game(ruleset, players, backend=backend, switches=switches)
    batch = Batch(made, ("greedy",) * players, 1, range(2), 6, count_rules=False)
    (player := BatchPlayer(batch, [GreedyBot()] * players)).play()
    return player.tally(), player.turns, tuple(player._run.state)


@pytest.mark.optimised
@pytest.mark.parametrize(
    "seeds", [range(1, 11), pytest.param(range(11, 100), marks=pytest.mark.thorough)]
)
def test_generated_games_are_the_same_with_and_without_the_passes(seeds, monkeypatch):
    """The quick game asserts its ranges, or else LLVM trusts them and optimises in full."""
    monkeypatch.setattr(undoing, "_FEW_PIECES", 30)  # Or no board would be bare enough,
    monkeypatch.setattr(undoing, "_TILES_A_PIECE", 0)
    monkeypatch.setattr(best_first, "_FEW", 0)  # and few lists long enough.
    seen, none = Counter(), dict.fromkeys(PASSES, False)
    for seed in seeds:
        text, players = (generated if seed % 4 else generated_grid)(seed), seed % 3 + 1
        if "\nhint " not in text or not (ruleset := loaded(text)):
            continue
        plain = attempt(outcome, ruleset, players, "python", Switches(**none))
        # Most have all the passes, as a user's game does, and the others each one alone.
        chosen = {} if seed % 5 else none | {PASSES[seed // 5 % len(PASSES)]: True}
        if isinstance(plain, Failure):
            chosen["short_looks"] = False
        backend = "python" if seed % 7 else "auto"
        switches = Switches(check_ranges=backend == "python", **chosen)
        assert attempt(outcome, ruleset, players, backend, switches) == plain, seed
        seen[isinstance(plain, Failure)] += 1
    assert seen[False] >= len(seeds) // 2


def test_an_error_at_the_start_of_a_turn_is_met_by_playing_into_it(tmp_path):
    made = game(tmp_path, HINT + TAXING + "tired = 1 // (1 if rival.gold == 0 else 0) == 1\n")
    state = made.start()
    action = GreedyBot().choose(state, 1)
    with pytest.raises(RulesetError, match="zero"):
        state.apply(action)


@pytest.mark.parametrize(
    ("value", "doublings"), [("[j for j in 1..50000 if j > k][-1]", 0), ("k + me.gold", 11)]
)
def test_a_hint_that_only_looks_small_is_not_written_for_each_seat(value, doublings, tmp_path):
    """Each copy would take room for its list, or count its calls against the limit of size."""
    lets = "".join(f"let f{n + 1}(k: number) = max(f{n}(k), f{n}(0))\n" for n in range(doublings))
    rules = f"""players 2
var gold: 0..9 per player
let own(p: player) = [index(seats, p), 2, 3, 4, 5, 6, 7, 8]
let f0(k: number) = {value}
{lets}move go:
    do: me.gold = f{doublings}(me.gold) % 9
rule r "R.":
    on turn: play go
hint sum(f{doublings}(j + k + me.gold) for j in own(me) for k in own(me))
"""
    ruleset, found = load(written(tmp_path, rules)), set()
    for on in (True, False):
        state_machine(unit := Game(ruleset, switches=Switches(hint_by_seat=on)).unit)
        found.add((printed(queries.hint(unit)), unit.module.work.size))
    assert len(found) == 1
