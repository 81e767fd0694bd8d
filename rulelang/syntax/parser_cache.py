"""Building a Lark parser's tables is slow, so they are kept in the user's own cache folder."""

import contextlib
import hashlib
import importlib
import io
import os
import pickle
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import lark
import platformdirs
from lark.parsers.lalr_analysis import Reduce, Shift

_CHECKSUM_SIZE = hashlib.sha256().digest_size


class _ParserPickler(pickle.Pickler):
    """What `Lark.save` writes takes nearly four times as long to load as the parser itself."""

    def reducer_override(self, value: Any) -> Any:
        if value is Shift or value is Reduce:  # Lark compares them by identity.
            return value.name
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        return NotImplemented


def cached_parser(grammar: str, starts: Sequence[str]) -> lark.Lark:
    key = f"{grammar}{starts}{lark.__version__}{sys.version}".encode()
    name = f"whole-parser-{hashlib.sha256(key).hexdigest()[:16]}"
    with contextlib.suppress(OSError, RuntimeError):
        stored = (_folder() / name).read_bytes()
        # Damaged tables may well unpickle, and then misread a ruleset or fail much later.
        if stored[:_CHECKSUM_SIZE] == _checksum(key, stored[_CHECKSUM_SIZE:]):
            parser: lark.Lark = pickle.loads(stored[_CHECKSUM_SIZE:])
            return parser
    parser = lark.Lark(
        grammar, parser="lalr", lexer="basic", start=list(starts), propagate_positions=True
    )
    tables = io.BytesIO()
    # A later Lark may hold something that cannot be pickled. It is then built each time.
    with contextlib.suppress(OSError, RuntimeError, pickle.PickleError, AttributeError, TypeError):
        _ParserPickler(tables).dump(parser)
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
