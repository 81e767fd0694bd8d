"""What makes greedy play quicker changes none of its choices."""

import re

import pytest
from playing import written

from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.statements import with_callees
from rulelang.interpreter.compiler.loops.greedy import choose_greedily, outlook
from rulelang.interpreter.compiler.lowering.effects.turn_starts import LAST_TURN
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
    off = dict.fromkeys([*SHOWN, "reach_memo", "hint_by_seat", "distinct_actions"], False)
    quick, plain = played(game(tmp_path, HINT)), played(game(tmp_path, HINT, **off))
    assert quick == plain and quick.finished == 3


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
