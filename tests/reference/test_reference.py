"""The reference is whole, and is its own."""

import ast
from pathlib import Path

from reference.census import MEMBERS, NODES

SOURCES = [
    ast.parse(path.read_text(encoding="utf-8"))
    for path in Path(__file__).with_name("naive").glob("*.py")
]
PARTS = [part for source in SOURCES for part in ast.walk(source)]


def test_it_uses_nothing_of_rulelang_but_the_model_and_the_limits():
    imported = {
        f"{part.module}.{alias.name}" if isinstance(part, ast.ImportFrom) else alias.name
        for part in PARTS
        if isinstance(part, ast.Import | ast.ImportFrom)
        for alias in part.names
    }
    ours = {name for name in imported if name.startswith(("rulelang", "reference"))}
    allowed = ("rulelang.model.", "rulelang.limits", "reference.naive.")
    assert ours and {name for name in ours if not name.startswith(allowed)} == set()


def test_it_has_a_case_for_every_expression_and_statement():
    cases = {
        ast.unparse(part.cls).split(".")[-1] for part in PARTS if isinstance(part, ast.MatchClass)
    }
    assert NODES - cases == set()


def test_it_speaks_of_every_built_in_and_trigger():
    spoken = {ast.unparse(part) for part in PARTS if isinstance(part, ast.Attribute)}
    left_when_all_else_is_ruled_out = {"Per.GAME", "PathKind.WINDING"}
    assert MEMBERS - spoken == left_when_all_else_is_ruled_out
