import gc
import os
import tempfile
from functools import lru_cache

import pytest
from browsing import find_chromium
from hypothesis import HealthCheck, settings

# Set before anything is imported, and inherited by the commands that tests start.
_HOME = tempfile.TemporaryDirectory(prefix="rulelang-tests-")
for _name in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
    os.environ[_name] = os.path.join(_HOME.name, _name)  # noqa: PTH118
# The workers of one run share a cache. Its keys hold all of LLVM's text, so it hides no change.
if not {"PYTEST_XDIST_WORKER", "RULELANG_CACHE"} <= os.environ.keys():
    os.environ["RULELANG_CACHE"] = os.path.join(_HOME.name, "cache")  # noqa: PTH118
# pytest imports readline, which sets these for the commands but not in `os.environ`.
for _name in {"COLUMNS", "LINES"} - os.environ.keys():
    os.unsetenv(_name)
# Without bytecode, each of those commands would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As in the command: compiling makes many objects and few circles.
gc.set_threshold(200_000)

pytest.register_assert_rewrite("properties")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def bots_think_by_count():
    """In a game with no seed they would think by the clock, and no test may depend on that."""
    from rulelang.interpreter.bots import factory

    searching = factory.searching

    def by_count(game, *, rounds=200, seconds=None, **others):
        return searching(game, rounds=rounds, **others)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(factory, "searching", by_count)
        yield


@pytest.fixture(scope="session", autouse=True)
def no_save_waits_for_the_disk():
    """That guards only against a power cut, and a game saves after every action."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)
        yield


@pytest.fixture(scope="session", autouse=True)
def the_same_source_is_compiled_once():
    """Many tests start the same game, and Python's bytecode holds no state."""
    from rulelang.interpreter.compiler.backends import python

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(python, "compile", lru_cache(512)(compile), raising=False)
        yield


@pytest.fixture(autouse=True)
def llvm_optimises_lightly(request):
    """In full it takes three times as long, which few tests play long enough to win back."""
    from rulelang.interpreter.compiler.backends.availability import has_native

    with pytest.MonkeyPatch.context() as patch:
        if has_native() and not any(map(request.node.get_closest_marker, ("optimised", "slow"))):
            from rulelang.interpreter.compiler.backends.native import NativeCode

            real = NativeCode.__init__

            def lightly(self, roots, tables, detail, level=2, best=0, *, improving=False):
                real(self, roots, tables, detail, min(level, 1), min(best, 1))

            patch.setattr(NativeCode, "__init__", lightly)
        yield


@pytest.fixture(autouse=True)
def validate_is_brief(request):
    """Its whole budget takes ten seconds of processor time, which only a slow test may spend."""
    from attrs import evolve

    from rulelang.interpreter.studies.hunting.budgets import BUDGETS, MILLION

    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("slow"):
            work = {
                "playing": 600 * MILLION,
                "hunting": 1_500 * MILLION,
                "shortening": 900 * MILLION,
            }
            patch.setitem(
                BUDGETS, True, evolve(BUDGETS[True], **work, each_statement=1, most_setups=0)
            )
        yield


@pytest.fixture
def shared_games(monkeypatch):
    """`Game.load` lowers no bundled game a second time. Not for tests that patch the compiler."""
    from playing import game_of

    from rulelang.interpreter import Game
    from rulelang.variants.sources import bundled

    afresh = Game.load

    def load(name, *, players=None, options=None, backend="auto"):
        if options or not {name, f"{name}/base"} & bundled().keys():
            return afresh(name, players=players, options=options, backend=backend)
        return game_of(name, players).on(backend)

    monkeypatch.setattr(Game, "load", load)


@pytest.fixture(autouse=True)
def survivors_are_looked_over_once():
    """The tests keep many games, and going over them again would take a fifth of the run."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def chromium():
    return find_chromium() or pytest.skip("There is no Chromium on PATH.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in (item for item in items if item.get_closest_marker("sweep")):
        name = item.callspec.params.get("name") or item.callspec.params["ruleset"]
        if not name.endswith("/base"):
            item.add_marker("thorough")


def pytest_terminal_summary(terminalreporter):
    if not find_chromium():
        terminalreporter.write_line("No Chromium is on PATH, so the browser tests are skipped.")
