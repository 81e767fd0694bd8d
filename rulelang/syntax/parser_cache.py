"""Building a Lark parser's tables is slow, so they are kept in the user's own cache folder."""

import contextlib
import hashlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import lark
import platformdirs

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cached_parser(grammar: str, starts: Sequence[str]) -> lark.Lark:
    key = f"{grammar}{starts}{lark.__version__}{sys.version}".encode()
    name = f"parser-{hashlib.sha256(key).hexdigest()[:16]}"
    with contextlib.suppress(OSError, RuntimeError):
        stored = (_folder() / name).read_bytes()
        # Damaged tables may well unpickle, and then misread a ruleset or fail much later.
        if stored[:_CHECKSUM_SIZE] == _checksum(key, stored[_CHECKSUM_SIZE:]):
            return lark.Lark.load(io.BytesIO(stored[_CHECKSUM_SIZE:]))
    parser = lark.Lark(
        grammar, parser="lalr", lexer="basic", start=list(starts), propagate_positions=True
    )
    tables = io.BytesIO()
    parser.save(tables)
    with contextlib.suppress(OSError, RuntimeError):
        _write(_folder() / name, _checksum(key, tables.getvalue()) + tables.getvalue())
    return parser


def _checksum(key: bytes, tables: bytes) -> bytes:
    return hashlib.sha256(key + tables).digest()


def _folder() -> Path:
    folder = platformdirs.user_cache_path("rulelang")
    # For a user without a home, it would lie in whichever folder they happen to be in.
    if not folder.is_absolute():
        raise FileNotFoundError(folder)
    return folder


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
