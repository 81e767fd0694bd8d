"""Games in a forked child, and where the system forbids executable memory."""

import ctypes
import subprocess
import sys
import textwrap

import pytest
from playing import BACKENDS, needs_native

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's own calls.")
PR_SET_MDWE, PR_GET_MDWE = 65, 66


def python(script, *args):
    """A new process, as neither a fork nor a restriction may touch the one that runs the tests."""
    call = [sys.executable, "-c", textwrap.dedent(script), *args]
    return subprocess.run(call, capture_output=True, text=True, timeout=600)


@needs_native
def test_a_fork_pool_plays_the_games_of_one_process():
    script = """
        import multiprocessing, random
        from rulelang.interpreter import Game

        game = Game.load("connect_four", backend="native")

        def play(seed):
            state, choose = game.start(), random.Random(seed).choice
            while state.actions():
                state = state.apply(choose(state.actions()))
            return state.winners, state.cells

        alone = list(map(play, range(40)))
        memory = game.engine.bulk([], heap=1).heap
        with multiprocessing.get_context("fork").Pool(
            2, memory.__setitem__, (0, 1)
        ) as pool:
            print(pool.map(play, range(40), 1) == alone, memory[0])
    """
    assert python(script).stdout == "True 0\n"


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_child_can_play_though_another_thread_was_compiling_at_the_fork(backend):
    script = """
        import os, sys, threading
        from rulelang.interpreter import Game
        from rulelang.interpreter.runtime import engine

        game = Game.load("pig", backend=sys.argv[1])
        compiling, forking = threading.Event(), threading.Event()
        compile = engine.Engine._compile

        def held_up(*args, **named):
            compiling.set()
            forking.wait()
            return compile(*args, **named)

        engine.Engine._compile = held_up
        threading.Thread(target=game.start).start()
        compiling.wait()
        os.register_at_fork(before=forking.set)
        if os.fork() == 0:
            print(game.begin()[0].player, flush=True)
            os._exit(0)
        os.wait()
    """
    assert python(script, backend).stdout == "red\n"


@needs_native
def test_without_executable_memory_python_does_the_work():
    if ctypes.CDLL(None).prctl(PR_GET_MDWE, 0, 0, 0, 0) < 0:
        pytest.skip("This kernel cannot forbid executable memory.")
    command = "from rulelang.cli.main import main; main()"
    forbidden = f"import ctypes; ctypes.CDLL(None).prctl({PR_SET_MDWE}, 1, 0, 0, 0); {command}"
    call = ["simulate", "pig", "--games", "20", "--jobs", "1"]
    auto, native = python(forbidden, *call), python(forbidden, *call, "--backend", "native")
    assert (auto.returncode, auto.stdout) == (0, python(command, *call).stdout)
    assert "executable memory" in auto.stderr and auto.stderr.count("\n") == 1
    assert native.returncode == 2 and "executable memory" in native.stderr
