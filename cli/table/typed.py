"""Reads a line that is typed in the words that the table showed, such as `full house` or `y`."""

import re
from collections import defaultdict
from collections.abc import Mapping

from rulelang.cli.table.choices import Asked, elements
from rulelang.interpreter.runtime.patterns import fold

_ANSWERS = {"yes": ("y",), "no": ("n",), "true": ("yes", "y"), "false": ("no", "n")}


def meant(asked: Asked, line: str, names: Mapping[str, str]) -> str:
    """The line in the ruleset's own names, if it is no action as it stands. `names` are by seat."""
    if not asked.state.explain(line):
        return line
    if line in asked.ruleset.grid.numbers and (text := asked.naming(line)) != line:
        return text
    text, meanings = fold(" ".join(line.split())), _meanings(asked, names)
    if meanings:
        shown = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
        text = re.sub(rf"(?<!\w)({shown})(?:'s| on)?(?!\w)", lambda m: meanings[m[1]], text)
    actions = asked.state.actions()
    listed = [one for a in actions for name in a.lists for one in elements(a.choices[name])]
    if listed and all(len(one) == 1 for one in listed):
        text = re.sub(r"(?<![\w@-])\d+(?![\w-])", lambda run: ",".join(run[0]), text)
    return line if text == fold(line) else text


def _meanings(asked: Asked, names: Mapping[str, str]) -> dict[str, str]:
    """What each name of the legal actions is shown as, where that can mean only one."""
    ruleset, found = asked.ruleset, defaultdict(set)
    texts = {text for a in asked.state.actions() for text in (a.move, *a.choices.values())}
    for name in {part for text in texts for part in re.split("[,/]", text)}:
        spellings = name, ruleset.called(name), ruleset.look(name).glyph, names.get(name, "")
        for shown in filter(None, (*spellings, *_ANSWERS.get(name, ()))):
            found[fold(shown)].add(name)
    return {shown: min(alike) for shown, alike in found.items() if len(alike) == 1}
