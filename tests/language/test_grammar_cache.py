"""A missing, stale or unwritable cache changes nothing but the time."""

import lark
import pytest
from language.helpers import said, stacked

from rulelang.syntax import grammar


@pytest.fixture
def restart(monkeypatch):
    """Loads as a new process would, and tells whether the tables had to be built."""
    expected = said(stacked(top=""))
    builds = []
    build = lark.Lark.__init__
    monkeypatch.setattr(lark.Lark, "__init__", lambda *a, **k: builds.append(build(*a, **k)))

    def load_with(folder):
        monkeypatch.setenv("RULELANG_CACHE", str(folder))
        grammar._parser.cache_clear()
        grammar._remembered.cache_clear()
        builds.clear()
        assert said(stacked(top="")) == expected
        return bool(builds)

    yield load_with
    grammar._parser.cache_clear()


def test_a_missing_damaged_or_stale_cache_is_built_again(restart, tmp_path, monkeypatch):
    folder = tmp_path / "not" / "yet"
    assert restart(folder)
    assert not restart(folder)
    [file] = folder.glob("*/*")
    file.write_bytes(file.read_bytes()[:1000])
    assert restart(folder)
    assert not restart(folder)
    monkeypatch.setattr(lark, "__version__", "another")
    assert restart(folder)


def test_an_unwritable_cache_is_done_without(restart, tmp_path):
    (tmp_path / "file").touch()
    assert restart(tmp_path / "file" / "cache")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize("place", [b"", b"declaration", b"$END"])
def test_one_changed_byte_is_noticed_though_the_tables_would_load(restart, tmp_path, place):
    assert restart(tmp_path)
    [file] = tmp_path.glob("*/*")
    stored = bytearray(file.read_bytes())
    stored[stored.index(place) + 1] ^= 1
    file.write_bytes(stored)
    assert restart(tmp_path)
    assert not restart(tmp_path)
