"""Each recipe of docs/recipes.md does what its title says.

An example shows that, in the recipe or in recipe_examples.txt. What no example can see, since it
only changes what people are told, is looked for in the output of a command.
"""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from docs.pages import BLOCK, ROOT, check, file_name

from rulelang.cli.main import cli


def sections(path):
    parts = re.split(r"(?m)^### (.*)\n", path.read_text(encoding="utf-8"))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


RECIPES = {
    title: BLOCK.search(text)[2] for title, text in sections(ROOT / "docs" / "recipes.md").items()
}
EXAMPLES = sections(Path(__file__).with_name("recipe_examples.txt"))
PLAY = "play ours.rules --plain --dice table --seats human,human --seed 1"
TOLD = {
    "Cheer a ladder": (PLAY, "4\n1\n", ["Hooray! red climbs to 14."]),
    "Tell a beginner where they can capture": (
        PLAY, "6\na7\n6\ne9\n1\ne10\n6\ng11\n1\ng10\n4\n", ["Look at g10!"],
    ),
    "Show how far there is to go": (PLAY, "4\n1\n", ["To go 86"]),
    "Our own names and colours": (PLAY, "", ["Mia", "Grandpa", "slide"]),
    "Number the columns": (PLAY, "", ["1 2 3 4 5 6 7"]),
    "Our own box to print": (
        "rules ours.rules --html box.html", "", ["Race Grandpa", "age 4", "20 minutes", "shoe box"],
    ),
}  # fmt: skip
"""A call, what is typed, and what must be shown."""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    for recipe in filter(file_name, RECIPES.values()):
        (folder / file_name(recipe)).write_text(recipe, encoding="utf-8")
    return folder


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_says(title, folder, monkeypatch):
    monkeypatch.chdir(folder)
    text = RECIPES[title] + EXAMPLES.get(title, "")
    Path("ours.rules").write_text(text, encoding="utf-8")
    check("ours.rules", 150)
    if title in TOLD:
        call, typed, wanted = TOLD[title]
        result = CliRunner().invoke(cli, call.split(), input=typed)
        pages = [page.read_text(encoding="utf-8") for page in folder.glob("*.html")]
        shown = " ".join(" ".join(pages if "--html" in call else [result.output]).split())
        assert [part for part in wanted if part not in shown] == [], result.output
    else:
        assert "\nexample " in text


def test_nothing_is_kept_for_a_recipe_that_is_gone():
    assert {*EXAMPLES, *TOLD} <= RECIPES.keys()
