import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rulelang.interpreter.runtime import files
from rulelang.interpreter.runtime.files import Claim, FileInUse, replace_whole

HALTS_BEFORE_RENAMING = """
import os, sys
from pathlib import Path
from rulelang.interpreter.runtime.files import replace_whole
os.fsync = lambda _: input("drafted\\n")
replace_whole(Path(sys.argv[1]), "theirs")
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "_PATIENCE", 0)
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))


def contents():
    return {path.name: path.read_text("utf-8") for path in Path().iterdir()}


def writer_in_mid_write(name):
    args = [sys.executable, "-c", HALTS_BEFORE_RENAMING, name]
    writer = subprocess.Popen(args, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert writer.stdout.readline() == "drafted\n" and list(Path().glob(".*.tmp"))
    return writer


def test_a_live_writer_keeps_its_file_and_its_draft():
    with writer_in_mid_write("a") as writer:
        with pytest.raises(FileInUse):
            replace_whole(Path("a"), "ours")
        replace_whole(Path("b"), "ours")
        writer.communicate("\n")
    assert contents() == {"a": "theirs", "b": "ours"}


@pytest.mark.parametrize("name", ["a", "b"])
def test_a_killed_writer_leaves_no_lock_and_its_draft_is_cleared_away(name):
    with writer_in_mid_write("a") as writer:
        writer.kill()
    Path(".rulelang-0123456789ab.tmp").write_text("of the first release", "utf-8")
    Path("mine.tmp").write_text("mine", "utf-8")
    replace_whole(Path(name), "ours")
    assert contents() == {name: "ours", "mine.tmp": "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="links and long names need privileges")
@pytest.mark.parametrize("name", ["g.json", "я" * 120 + ".json"])
def test_a_file_has_one_writer_under_all_its_names(name):
    Path("link").symlink_to(name)
    with Claim(Path(name)) as claim:
        claim.write("first")
        for other in ("link", f"../{Path.cwd().name}/{name}"):
            with pytest.raises(FileInUse):
                Claim(Path(other))
    replace_whole(Path("link"), "second")
    assert contents() == {name: "second", "link": "second"} and Path("link").is_symlink()


@pytest.mark.parametrize(("failures", "left"), [(1, "new"), (3, "new"), (4, "old")])
def test_a_rename_that_fails_is_tried_again(monkeypatch, failures, left):
    Path("a").write_text("old", "utf-8")
    outcomes, rename = [PermissionError(errno.EACCES, "Access is denied")] * failures, os.replace

    def scanned(*paths):
        if outcomes:
            raise outcomes.pop()
        rename(*paths)

    monkeypatch.setattr(os, "replace", scanned)
    if left == "new":
        replace_whole(Path("a"), "new")
    else:
        with pytest.raises(PermissionError, match="denied: 'a'"):
            replace_whole(Path("a"), "new")
    assert contents() == {"a": left}


def test_a_disk_without_locks_can_still_be_written(monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("filelock.FileLock.acquire", no_locks)
    replace_whole(Path("a"), "ours")
    assert contents() == {"a": "ours"}


def test_a_missing_folder_is_an_error_and_is_not_made():
    with pytest.raises(FileNotFoundError):
        replace_whole(Path("nowhere/a"), "ours")
    assert contents() == {}
