"""Each file in faulty/ must give the output in the .txt file beside it.

To add a test, add a .rules file. `python tests/language/test_faulty_files.py` writes every .txt
file afresh, and the changes are then there to be read in `git diff`.
"""

import ast
import contextlib
import re
from pathlib import Path

import pytest

import rulelang
from rulelang.cli.output.diagnostics import render
from rulelang.diagnostics import RulesetError
from rulelang.loading import load

FOLDER = Path(__file__).parent / "faulty"
FILES = sorted(FOLDER.glob("*.rules"))
ERRORS_PAGE = Path(__file__).parents[2] / "docs" / "errors.md"


def output(file):
    with contextlib.chdir(FOLDER), pytest.raises(RulesetError) as failure:
        load(file.name)
    text = "\n\n".join(render(found).plain for found in failure.value.diagnostics)
    return text.replace("parents\\", "parents/") + "\n"


def codes_in_the_source():
    root = Path(rulelang.__file__).parent
    folders = (root, root / "syntax", root / "variants", root / "checking")
    return {
        node.args[0].value
        for folder in folders
        for file in folder.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and len(node.args) > 1
        if ast.unparse(node.func).split(".")[-1] in ("Diagnostic", "error", "add")
        if isinstance(node.args[0], ast.Constant)
    }


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_output(file):
    assert output(file) == file.with_suffix(".txt").read_text(encoding="utf-8")


def test_the_files_show_exactly_the_codes_that_the_source_can_give():
    outputs = "".join(file.read_text(encoding="utf-8") for file in FOLDER.glob("*.txt"))
    assert set(re.findall(r"(?m)^\w+\[([\w-]+)\]", outputs)) == codes_in_the_source()


def test_every_code_is_documented():
    documented = re.findall(r"(?m)^\| `([\w-]+)` \|", ERRORS_PAGE.read_text(encoding="utf-8"))
    assert codes_in_the_source() - set(documented) == set()


if __name__ == "__main__":
    for file in FILES:
        file.with_suffix(".txt").write_text(output(file), encoding="utf-8")
