"""Instrumented code counts its work, and can be held to a limit."""

import pytest
from playing import BACKENDS, written

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.metering import FULL, METER
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.switches import DEFAULT, INSTRUMENTED
from rulelang.interpreter.runtime.game import Game
from rulelang.loading import load

RULES = """
players 1
option rounds in 1..100000 = 1
var n: 0..9
move go
rule r "R.":
    on turn:
        for i in 1..rounds: n = (n * 7 + i) % 10
        play go
        tie
"""


def work(tmp_path, rounds, backend, switches=INSTRUMENTED, reading=0):
    game = Game(load(written(tmp_path, RULES)), 1, {"rounds": rounds}, backend, switches=switches)
    advance = state_machine(game.unit).advance
    run = game.engine.bulk([advance])
    run.put(game.stepper.initial)
    run.work[address(METER)] = reading
    run.call(advance, 0)
    return run.work[address(METER)] - reading


@pytest.mark.parametrize("backend", BACKENDS)
def test_work_grows_with_what_runs(tmp_path, backend):
    few, many = (work(tmp_path, rounds, backend) for rounds in (5_000, 50_000))
    assert 9.9 < many / few < 10 and few == work(tmp_path, 5_000, "python")


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_full_meter_stops_the_next_call(tmp_path, backend):
    assert work(tmp_path, 100, backend, reading=FULL)
    with pytest.raises(RulesetError) as failure:
        work(tmp_path, 100, backend, reading=FULL + 1)
    assert failure.value.diagnostics[0].code == "out-of-work"


def test_other_code_pays_nothing_for_it(tmp_path):
    assert work(tmp_path, 100, "python", DEFAULT) == 0
