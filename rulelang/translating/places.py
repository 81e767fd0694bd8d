"""Where the translations of a ruleset file lie."""

import os
import stat
from functools import cache
from importlib import resources
from pathlib import Path

import platformdirs

from rulelang import limits
from rulelang.diagnostics import Source, Span, error
from rulelang.syntax.decoding import decode
from rulelang.variants.sources import SUFFIX, as_spelt_on_disk, bundled


def path_of(file: str, language: str) -> Path:
    """Beside a file of the user's. Their own words for a bundled one are in their data folder."""
    if file in bundled():
        return platformdirs.user_data_path("rulelang") / "translations" / f"{file}.{language}.toml"
    return Path(f"{file[: -len(SUFFIX)]}.{language}.toml")


def users(file: str, language: str) -> Source | None:
    """Raises `RulesetError` if there is one that cannot be read."""
    path = path_of(file, language)
    try:
        path = as_spelt_on_disk(path)
        if not os.path.lexists(path):
            return None
        if stat.S_ISREG(path.stat().st_mode):
            with path.open("rb") as stream:
                return decode(str(path), stream.read(limits.FILE_BYTES + 1))
        message = "This is not a plain file."
    except OSError as problem:
        message = f"This cannot be read: {problem.strerror}."
    raise error("missing-file", message, Span(Source(str(path), ""), 0, 0))


def shipped(file: str, language: str) -> Source | None:
    return _packaged("rulelang.rulesets", f"{file}.{language}.toml") if file in bundled() else None


def common(language: str) -> Source | None:
    """The names that a ruleset has without declaring them."""
    return _packaged("rulelang.translating", f"common.{language}.toml")


@cache
def _packaged(package: str, name: str) -> Source | None:
    file = resources.files(package).joinpath(name)
    return decode(name, file.read_bytes()) if file.is_file() else None
