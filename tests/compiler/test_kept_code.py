"""Native code from the cache, or from the background, changes only the time."""

import os
import subprocess
import sys
import threading
import weakref
from itertools import count

import pytest
from playing import game_of

from rulelang.interpreter.bots.factory import searching
from rulelang.interpreter.bots.policies import decide
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.runtime.match import Match

llvmlite = pytest.importorskip("llvmlite")
assembling = pytest.importorskip("rulelang.interpreter.compiler.backends.assembling")
native = pytest.importorskip("rulelang.interpreter.compiler.backends.native")
pytestmark = pytest.mark.optimised


@pytest.fixture(autouse=True)
def assembled(tmp_path, monkeypatch):
    """The levels at which this process has run LLVM, with a cache that began empty."""
    levels, real = [], assembling.assemble
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    monkeypatch.setattr(
        assembling, "assemble", lambda source, level: levels.append(level) or real(source, level)
    )
    return levels


def constant(number, *levels, **how):
    code = Builder()
    code.return_(number)
    function = code.function()
    compiled = native.NativeCode([function], [0], Detail.NOTHING, *levels, **how)
    assert compiled.machine(1, 1, 1).call(function) == number
    return compiled


def finish_improving():
    if thread := native.IMPROVER.thread:
        thread.join()


def test_code_is_made_once_for_each_source_and_level(assembled):
    for number, level in [(1, 0), (1, 2), (2, 2)] * 2:
        constant(number, level)
    assert assembled == [0, 2, 2]


def test_better_code_is_taken_where_it_is_allowed_and_tells_what_it_cost(assembled):
    seconds = constant(1, 2).seconds
    assert constant(1, 0, 2).seconds == seconds > 0
    constant(1, 0, 1)
    assert assembled == [2, 0]


def test_damaged_code_is_made_again(assembled, tmp_path):
    constant(1)
    [file] = tmp_path.glob("native/*")
    file.write_bytes(file.read_bytes()[:-1])
    constant(1), constant(1)
    assert assembled == [2, 2]


@pytest.mark.parametrize("change", ["llvmlite", "processor", "rulelang"])
def test_code_is_made_again_by_other_tools(assembled, monkeypatch, tmp_path, change):
    constant(1)
    (tmp_path / "new.py").write_bytes(b"Another way to call LLVM.")
    monkeypatch.setattr(
        *{
            "llvmlite": (llvmlite, "__version__", "another"),
            "processor": (assembling, "_processor", lambda: ("generic", "")),
            "rulelang": (assembling, "__file__", str(tmp_path / "new.py")),
        }[change]
    )
    constant(1)
    assert assembled == [2, 2]


def test_a_second_run_of_a_command_finds_all_its_code(tmp_path):
    def run(hash_seed):
        call = [sys.executable, "-m", "rulelang", "simulate", "pig", "--games", "9"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        output = subprocess.run(call, env=environment, capture_output=True, check=True).stdout
        return output, {file: file.stat().st_ino for file in tmp_path.glob("native/*")}

    first = run("1")
    assert first[1] and run("2") == first


@pytest.mark.parametrize(
    "name", ["tictactoe", pytest.param("liars_dice", marks=pytest.mark.thorough)]
)
def test_a_bot_plays_the_same_game_though_better_code_takes_over(assembled, name):
    def played(game, meanwhile):
        match, bot = Match(game, 1), searching(game, rounds=50)
        while match.state.actions():
            match.play(match.roll() if match.state.is_chance else decide(bot, match))
            meanwhile()
        return match.texts()

    plain, game = game_of(name).on("auto", hasty=True), game_of(name).on("auto")
    game.engine.never_wait()
    assert played(plain, lambda: None) == played(game, finish_improving)
    codes = [code for code in game.engine._compiled.values() if isinstance(code, native.NativeCode)]
    assert 2 in {code._linked.level for code in codes} and set(assembled) == {0}


@pytest.mark.parametrize("python", ["", "missing", "true", "echo"])
def test_code_stays_as_it_is_if_no_other_process_gives_better(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    code = constant(1, 0, 2, improving=True)
    finish_improving()
    assert code._ready.level == 0


def test_what_was_used_last_is_improved_first_and_what_is_dropped_never(monkeypatch):
    asked, begun, go_on = [], threading.Event(), threading.Event()

    def slowly(assembly, level):
        asked.append(assembly)
        begun.set()
        go_on.wait()

    finish_improving()
    monkeypatch.setattr(native.Assembly, "made_elsewhere", slowly)
    monkeypatch.setattr(native, "perf_counter", count().__next__)
    first = constant(0, 0, 2, improving=True)
    begun.wait()
    threads = set(threading.enumerate())
    used, old, new = (constant(n, 0, 2, improving=True) for n in (1, 2, 3))
    is_kept = weakref.ref(constant(4, 0, 2, improving=True))() is not None
    used.entry(used._roots[0])
    started = set(threading.enumerate()) - threads
    go_on.set()
    finish_improving()
    assert not is_kept and not started
    assert asked == [code._assembly for code in (first, used, new, old)]


def test_the_other_process_ends_when_its_input_does():
    script = f"""
import runpy, threading, llvmlite.binding as llvm
llvm.parse_assembly = lambda _: threading.Event().wait()
runpy.run_path({assembling.__file__!r}, run_name="__main__")
"""
    call = [sys.executable, "-c", script, "2", "1"]
    ended = subprocess.run(call, input=b";", capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, b"", b"")
