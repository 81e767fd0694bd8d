"""Building a Lark parser's tables is slow, so they are kept in the user's own cache folder."""

import contextlib
import importlib
import io
import pickle
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import lark
from lark.parsers.lalr_analysis import Reduce, Shift

from rulelang.caching import Cache

_CACHE = Cache("grammar", 5_000_000)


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
    if stored := _CACHE.read(key):
        parser: lark.Lark = pickle.loads(stored)
        return parser
    parser = lark.Lark(
        grammar, parser="lalr", lexer="basic", start=list(starts), propagate_positions=True
    )
    tables = io.BytesIO()
    # A later Lark may hold something that cannot be pickled. It is then built each time.
    with contextlib.suppress(RuntimeError, pickle.PickleError, AttributeError, TypeError):
        _ParserPickler(tables).dump(parser)
        _CACHE.write(key, tables.getvalue())
    return parser
