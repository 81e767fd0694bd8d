import gc
import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

# Set before anything is imported, and inherited by the commands that tests start.
_HOME = tempfile.TemporaryDirectory(prefix="rulelang-tests-")
for _name in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
    os.environ[_name] = os.path.join(_HOME.name, _name)  # noqa: PTH118
# Without bytecode, each of those commands would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As in the command: compiling makes many objects and few circles.
gc.set_threshold(200_000)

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


@pytest.fixture(autouse=True)
def survivors_are_looked_over_once():
    """The tests keep many games, and going over them again would take a fifth of the run."""
    yield
    gc.collect()
    gc.freeze()
