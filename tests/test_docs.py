"""Runs every command, ruleset and Python example that the docs show.

In a `console` block, the lines after a command must be whole lines of its output, in that order.
A `…` stands for any text.
A `rules` block that no `validate` on its page names is checked here, without compiling it natively.
A translation is saved under the name in its first line.
The recipes have docs/test_recipes.py.
A command that stands in a sentence or a table must be one that the program takes.
"""

import doctest
import re
import shlex
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner
from docs.pages import BLOCK, ROOT, check, file_name

from rulelang import limits
from rulelang.cli.main import cli
from rulelang.interpreter.compiler.backends.availability import has_native

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOR_DEVELOPERS = ("architecture", "performance", "testing")


def run_console(block):
    for command, *shown in (part.splitlines() for part in re.split(r"(?m)^\$ ", block)[1:]):
        program, *args = shlex.split(command)
        assert program == "rulelang"
        result = CliRunner().invoke(cli, args, "", catch_exceptions=False, prog_name=program)
        fails = any(line.lower().startswith("error") for line in shown)
        assert bool(result.exit_code) == fails, result.output
        lines = iter(result.output.splitlines())
        for line in shown:
            pattern = ".*".join(map(re.escape, line.rstrip().split("…"))) + " *"
            found = line.strip() in ("", "…") or any(re.fullmatch(pattern, got) for got in lines)
            assert found, f"{line!r} is not in the output of {command}:\n{result.output}"


def run_rules(folder, block, text):
    name = file_name(block) or "shown.rules"
    (folder / name).write_text(block, encoding="utf-8")
    if f"$ rulelang validate {name}\n" not in text:
        check(name, 1_000)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_what_a_page_shows_is_so(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    text, names = page.read_text(encoding="utf-8"), {}
    for extra in ("pyspiel", "pettingzoo"):
        if re.search(rf">>> .*{extra}", text):
            pytest.importorskip(extra)
    for kind, block in BLOCK.findall(text):
        if kind == "console":
            run_console(block)
        elif kind == "rules" and page.name != "recipes.md":
            run_rules(tmp_path, block, text)
        elif kind == "toml" and (named := re.match(r"# (\S+\.\w\w\.toml)\n", block)):
            (tmp_path / named[1]).write_text(block, encoding="utf-8")
        elif kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(examples, clear_globs=False).failed == 0
            names = examples.globs
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / (file or page.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_manual_and_the_program_have_the_same_commands_and_flags():
    text = "".join(page.read_text("utf-8") for page in PAGES if page.stem not in FOR_DEVELOPERS)
    context = click.Context(cli)
    commands = {name: cli.get_command(context, name) for name in cli.list_commands(context)}
    overview = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in commands if not re.search(rf"`{name}\b", overview)] == []
    helps = " ".join(command.get_help(context) for command in commands.values())
    flag = re.compile(r"(?<!hx )--[a-z][a-z-]*")
    assert set(flag.findall(text)) == set(flag.findall(helps))
    for call in re.findall(r"`rulelang ([a-z][^`\[]*)`", text):
        name, *args = shlex.split(call)
        commands[name].make_parser(context).parse_args(args)


def test_every_limit_is_documented():
    text = (ROOT / "docs" / "errors.md").read_text("utf-8")
    values = [value for name, value in vars(limits).items() if name.isupper()]
    assert [value for value in values if f" {value:,} " not in text] == []


@pytest.mark.skipif(not has_native(), reason="llvmlite is not installed")
@pytest.mark.parametrize(
    ("call", "last"),
    [
        ("playouts.py pig --count 100 --rounds 1", "| Geometric mean"),
        ("strength.py cave/pin greedy --games 2 --rounds 20", "| `cave/pin`"),
        ("strength.py breakthrough connect_four hex kalah openspiel --games 1 --rounds 9", "| `k"),
    ],
)
def test_the_benchmarks_run(call, last):
    pytest.importorskip("pyspiel")
    command = [sys.executable, "-X", "utf8", *call.split()]
    output = subprocess.check_output(command, cwd=ROOT / "tests" / "benchmarks", encoding="utf-8")
    assert output.splitlines()[-1].startswith(last)
