import os
import tempfile

from hypothesis import HealthCheck, settings

# Set before anything is imported, and inherited by the commands that tests start.
_HOME = tempfile.TemporaryDirectory(prefix="rulelang-tests-")
for _name in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
    os.environ[_name] = os.path.join(_HOME.name, _name)  # noqa: PTH118

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
