"""Whatever has happened to the cache, it gives what was put in, or nothing."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs
import pytest

from rulelang import caching
from rulelang.caching import Cache

CACHE = Cache("things", 1_000)
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="It uses modes, links and pipes.")


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path / "root"))
    return tmp_path / "root"


def written(root, key=b"key", content=b"content"):
    before = set(root.glob("*/*"))
    CACHE.write(key, content)
    [file] = set(root.glob("*/*")) - before
    assert CACHE.read(key) == content
    return file


def test_every_flipped_bit_and_every_cut_is_noticed(root):
    file = written(root)
    sound = file.read_bytes()
    number = int.from_bytes(sound)
    flipped = [(number ^ 1 << bit).to_bytes(len(sound)) for bit in range(8 * len(sound))]
    for damaged in (*flipped, *(sound[:n] for n in range(len(sound))), sound + b"\0"):
        file.write_bytes(damaged)
        assert CACHE.read(b"key") is None
    CACHE.write(b"key", b"content")
    assert CACHE.read(b"key") == b"content"


def test_an_entry_under_the_name_of_another_is_not_read(root):
    written(root, b"other", b"wrong").replace(written(root))
    assert CACHE.read(b"key") is None


@on_posix
@pytest.mark.parametrize("make", ["mkdir", "mkfifo", "symlink"])
def test_only_a_plain_file_is_read(root, tmp_path, make):
    file = written(root)
    moved = file.rename(tmp_path / "moved")
    getattr(os, make)(*([moved, file] if make == "symlink" else [file]))
    assert CACHE.read(b"key") is None
    CACHE.write(b"key", b"new")
    assert CACHE.read(b"key") == (None if make == "mkdir" else b"new")
    assert list(file.parent.iterdir()) == [file] and moved.read_bytes().endswith(b"content")


@on_posix
@pytest.mark.parametrize(
    ("steps_up", "mode"), [(0, 0o620), (0, 0o602), (1, 0o770), (1, 0o1707), (2, 0o707)]
)
def test_nothing_is_read_that_others_can_write_to(root, steps_up, mode):
    file = written(root)
    [file, *file.parents][steps_up].chmod(mode)
    assert CACHE.read(b"key") is None


@on_posix
def test_the_cache_of_another_user_is_left_alone(root, monkeypatch):
    file = written(root)
    monkeypatch.setattr(os, "geteuid", lambda: file.stat().st_uid + 1)
    CACHE.write(b"other", b"content")
    assert CACHE.read(b"key") is None and list(file.parent.iterdir()) == [file]


@on_posix
def test_it_is_private_whatever_the_umask(root):
    before = os.umask(0)
    try:
        file = written(root)
    finally:
        os.umask(before)
    assert [path.stat().st_mode & 0o77 for path in (file, file.parent, root)] == [0, 0, 0]


def test_a_full_disk_leaves_no_draft(root, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = written(root)
    monkeypatch.setattr(Path, "replace", full)
    CACHE.write(b"key", b"new")
    assert CACHE.read(b"key") == b"content" and list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("chosen", ["off", "", "~nobody-at-all/cache"])
def test_when_it_is_off_or_has_no_home_nothing_is_written(tmp_path, monkeypatch, chosen):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULELANG_CACHE", chosen)
    homeless = tmp_path / "default" if chosen else Path("~/.cache")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: homeless)
    CACHE.write(b"key", b"content")
    assert CACHE.read(b"key") is None and not list(tmp_path.iterdir())


def test_by_default_it_is_in_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("RULELANG_CACHE")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / name)
    assert written(tmp_path / "rulelang")


@pytest.mark.parametrize(("size", "most_entries"), [(300, 1_000), (1, 3)])
def test_what_was_used_longest_ago_makes_room(root, monkeypatch, size, most_entries):
    monkeypatch.setattr(caching, "_MOST_ENTRIES", most_entries)
    for age, key in enumerate([b"a", b"b", b"c"]):
        os.utime(written(root, key, bytes(size)), (age, age))
    strange = root / "things" / "notes.txt"
    strange.write_bytes(bytes(5_000))
    os.utime(strange, (0, 0))
    CACHE.read(b"a")
    written(root, b"d", bytes(size))
    CACHE.write(b"e", bytes(1_000))
    assert [key for key in b"abcde" if CACHE.read(bytes([key]))] == list(b"acd")
    assert strange.exists()


def test_many_write_and_read_at_once():
    def use(number):
        CACHE.write(b"key", bytes([number]) * 10)
        return CACHE.read(b"key")

    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(use, range(100))) - {None}
    assert found and found <= {bytes([number]) * 10 for number in range(100)}
