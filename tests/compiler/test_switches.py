"""Each switch turns off its own optimisation. tests/reference holds them all to one meaning."""

import re
from contextlib import nullcontext

import pytest
from attrs import fields
from playing import after, needs_native, written

from rulelang import limits
from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.compiler.backends.python import PythonCode
from rulelang.interpreter.compiler.ir.expressions import between
from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.expressions import builtins, queries
from rulelang.interpreter.compiler.switches import Switches
from rulelang.loading import load

GAME = """players 2
piece man: 2 each
var n: 0..3
board line 1..9
track road: @1..@9
die pips: 1..2
move wait
rule r "R.":
    on turn:
        play wait
        n = 1
"""
PLACING = "move go:\n    piece man from reserve\n    to tiles\n"
OFFERED = 'rule s "S.":\n    on turn: play go\n'
LARGE = " + ".join(f"n * {k}" for k in range(77, 107))
MOVES = "".join(f"move m{k} beside wait:\n    piece man\n    to @{k + 1}\n" for k in range(9))

SHOWN = {
    # The switch: rules, and what the IR holds more often with it off.
    "folding": ("hint 1 if n > 3 else 0", "> 3"),
    "narrowing": ("hint 1 if @1.top != none and @1.top.tile == @1 else 0", "check#"),
    "fixed_fields": ("hint count(pieces)", "state["),
    "tables": ("hint sum(distance(t, @1) for t in tiles)", "for "),
    "hoisting": ("hint count(t.top != none for t in tiles if distance(t, @1) < 2)", "< 2"),
    "shortcuts": ("hint 1 if any(@1.pieces) else 0", "loop:"),
    "jump_tables": ("hint distance(@9, step(@1, road, n))", "for "),
    "hint_by_seat": (
        "hint count(empty(t) for t in ([@1, @2] if me == red else [@3]))",
        "for ",
    ),
    "joined_loops": ("hint sum(k for k in 1..9 if k > n) + count(k == n for k in 1..9)", "for "),
    "unbranching": ("hint 1 if any(empty(t) for t in [@1, @2, @3]) else 0", "leave "),
    "unrolling": ("hint sum(n * k for k in [2, 5])", "for "),
    "free_loops": ("hint sum(k for k in 0..n)", "work[0] + -1"),
    "own_pieces": ("hint count(p.tile == @1 for p in me.pieces)", "== r0"),
    "skip_lifting": ("move go:\n    piece man\n    to @1\n" + OFFERED, "] = 0"),
    "first_of_reserve": (PLACING + OFFERED, "work["),
    "distinct_actions": (PLACING + OFFERED, "work["),
    "whole_piles": ("pile heap\nmove go:\n    piece in heap\n    to @1\n" + OFFERED, "for "),
    "fixed_deals": ('pile bag face down\nrule s "S.":\n    on turn: deal from bag to @1', "loop:"),
    "search_reuse": (
        "move go:\n    piece man\n    with k in 1..3\n    steps k\n" + OFFERED,
        "= -1",
    ),
    "reach_memo": ("move go:\n    piece man\n    steps 2\n" + OFFERED, "] until work["),
    "shared_lets": (f"let large = {LARGE}\nhint " + " + ".join(["large"] * 12), "* 77"),
    "shared_procedures": (
        f'do large(): n = ({LARGE}) % 4\nrule s "S.":\n' + "    on turn: do large()\n" * 12,
        "* 77",
    ),
    "shared_rules": (
        f'{MOVES}rule s "S.":\n' + f"    block landing if {LARGE} == 1\n" * 2,
        "* 77",
    ),
    "shared_moves": (PLACING + OFFERED + "    on turn end: play go\n", "note events"),
}


def game(folder, rules, backend="python", **switches):
    ruleset = load(written(folder, f"{GAME}{rules}\n"))
    return Game(ruleset, backend=backend, switches=Switches(**switches))


def listing(game):
    return printed(queries.hint(game.unit), state_machine(game.unit).advance)


@pytest.mark.parametrize("switch", SHOWN)
def test_what_a_switch_saves(switch, tmp_path):
    rules, saved = SHOWN[switch]
    settings = ({"hint_by_seat": False, switch: value} for value in (True, False))
    on, off = (listing(game(tmp_path, rules, **setting)) for setting in settings)
    assert on.count(saved) < off.count(saved)


def test_a_table_is_read_by_the_locals_that_it_uses(tmp_path):
    unit = game(
        tmp_path, "hint count(t for t in tiles if distance(t, @1) <= index(seats, me))"
    ).unit
    lines = [line.strip() for line in printed(queries.hint(unit)).splitlines()]
    assert len(lines) == 4 and lines[2].startswith("return tables[r0 + ")
    start = int(lines[2].removeprefix("return tables[r0 + ").removesuffix("]"))
    assert unit.module.tables.data[start + 1 : start + 3] == [1, 2]


@pytest.mark.parametrize("symmetry", [True, False])
def test_symmetry(symmetry):
    start = Game(load("tictactoe"), switches=Switches(symmetry=symmetry)).start()
    assert (after(start, "a1", "b2", "c3") == after(start, "c3", "b2", "a1")) == symmetry


@pytest.mark.parametrize("dead_dice", [True, False])
def test_dead_dice(dead_dice, tmp_path):
    rules = 'rule s before r "S.":\n    on turn: roll pips'
    start = game(tmp_path, rules, dead_dice=dead_dice).start()
    assert (start.apply("pips=1") == start.apply("pips=2")) == dead_dice


@pytest.mark.parametrize("best_possible", [True, False])
def test_best_possible(best_possible, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 50_000)
    rules = 'move rest beside wait\nrule s "S.":\n    require least n // 2\n    on turn:\n'
    start = game(
        tmp_path, rules + "        for k in 1..9: play wait", best_possible=best_possible
    ).start()
    with nullcontext() if best_possible else pytest.raises(RulesetError, match="past the budget"):
        assert len(start.actions()) == 2


@pytest.mark.parametrize("unbranching", [True, False])
def test_a_choice_is_counted_without_a_branch(unbranching, tmp_path):
    rules = "move go:\n    with spot in [t for t in road if empty(t)]\n" + OFFERED
    made = game(tmp_path, rules, unbranching=unbranching)
    assert bool(re.search(r"(r\d+) = \1 \+ r", listing(made))) == unbranching
    assert len(made.start().apply("wait").actions()) == 9


@pytest.mark.parametrize("best_first", [True, False])
def test_best_first(best_first, tmp_path):
    rules = "var at: tile\nhint min(distance(t, at) for t in tiles if empty(t))"
    assert (" & 15" in listing(game(tmp_path, rules, best_first=best_first))) == best_first


@pytest.mark.parametrize("silent_blocks", [True, False])
def test_silent_blocks(silent_blocks, tmp_path):
    rules = 'rule s "S.":\n    on turn:\n        for p in @1.pieces: say "Hello."'
    made = game(tmp_path, rules, silent_blocks=silent_blocks).unit
    plain = game(tmp_path, 'rule s "S.":\n    on turn: say "Hello."').unit
    sources = (
        PythonCode([state_machine(u).advance], [], Detail.NOTHING).source for u in (made, plain)
    )
    assert (len({source.count("while") for source in sources}) == 1) == silent_blocks


@needs_native
@pytest.mark.parametrize("llvm", [True, False])
def test_llvm(llvm, tmp_path, monkeypatch):
    from llvmlite import binding

    builders, original = [], binding.create_pass_builder
    monkeypatch.setattr(
        binding, "create_pass_builder", lambda *a: builders.append(a) or original(*a)
    )
    assert game(tmp_path, "", "native", llvm=llvm).start().apply("wait").player == "blue"
    assert bool(builders) == llvm


def test_check_ranges_finds_a_range_that_folding_would_hide(tmp_path, monkeypatch):
    honest = builtins.held
    monkeypatch.setattr(builtins, "held", lambda *args: honest(*args).within(between(0, 1)))
    rules = 'item coin: 5\nrule s "S.":\n    on wait:\n        collect 2 of coin\n'
    rules += "        if held(me, coin) > 1: win me"
    assert not game(tmp_path, rules).start().apply("wait").is_over
    with pytest.raises(RulesetError, match="trusted a range that 2 is not in"):
        game(tmp_path, rules, check_ranges=True, folding=False).start().apply("wait")


def test_every_switch_is_tested_here():
    others = {"symmetry", "dead_dice", "best_possible", "silent_blocks", "llvm", "check_ranges"}
    others |= {"bit_sets", "drawing", "fusing"}  # In test_random_play.py.
    others |= {"best_first"}
    others |= {"sparse_undo", "late_ties", "short_looks"}  # In test_greedy_play.py.
    others |= {"instrumented"}  # In tests/validate.
    others |= {"always_calling"}  # In test_calling.py.
    assert {field.name for field in fields(Switches)} == {*SHOWN, *others}
