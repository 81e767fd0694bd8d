import shutil
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner

from rulelang.cli.main import cli


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, shared_games):
    """A folder to work in, with the games of these tests, and an empty data folder."""
    shutil.copytree(Path(__file__).parent / "games", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name: tmp_path / "data" / name)
    monkeypatch.delenv("COLUMNS", raising=False)
    return tmp_path


@pytest.fixture
def run():
    def invoke(command, *lines, status=0):
        typed = "".join(f"{line}\n" for line in lines)
        result = CliRunner().invoke(cli, command.split(), input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


@pytest.fixture
def huge(home):
    rows = "".join(f"        | {'. ' * 100}\n" for _ in range(100))
    text = f"extends tictactoe/base\nreplace board squares:\n    map:\n{rows}"
    (home / "huge.rules").write_text(text, encoding="utf-8")
    return "huge.rules"
