"""Loads rulesets from texts, with no files on disk."""

import re
from pathlib import Path

import pytest

from rulelang.diagnostics import RulesetError
from rulelang.loading import load
from rulelang.syntax.tree import ParsedExpr
from rulelang.variants.sources import Disk

RACE = (Path(__file__).parent / "faulty" / "parents" / "race.rules").read_text(encoding="utf-8")
CARDS = (Path(__file__).parent / "faulty" / "parents" / "cards.rules").read_text(encoding="utf-8")
EVERY_WORD = str(Path(__file__).parent / "every_word.rules")
EVERY_CARD_WORD = str(Path(__file__).parent / "every_card_word.rules")

_FIRST_RELEASE = (Path(__file__).parent / "first_release.txt").read_text(encoding="utf-8")
_LISTED = {
    label: set(words.split())
    for label, words in re.findall(r"(?m)^(\S[^:]*):(.*(?:\n .*)*)", _FIRST_RELEASE)
}
FIRST_KEYWORDS, FIRST_BUILT_INS = _LISTED.pop("keywords"), _LISTED.pop("built-ins")
RELEASED = {
    name: (own, _LISTED[f"{name} uses"]) for name, own in _LISTED.items() if " " not in name
}
"""Each ruleset of the first release: what its file declares, and the built-ins that it uses."""


def stacked(name="top.rules", /, **texts):
    """`race.rules` is there too. A text that names no parent and no players extends it."""
    files = {"race": RACE}
    for stem, text in texts.items():
        is_whole = re.search(r"(?m)^(extends|players) ", text)
        files[stem] = text if is_whole else f'extends "race.rules"\n{text}'
    unsaved = {Path(f"{stem}.rules").resolve(): text for stem, text in files.items()}
    return load(name, Disk(unsaved))


def faults(name="top.rules", /, **texts):
    with pytest.raises(RulesetError) as failure:
        stacked(name, **texts)
    return failure.value.diagnostics


def said(ruleset):
    """All that a ruleset's declarations say, without where they say it."""

    def bare(node):
        words = [word.text for word in node.words]
        if isinstance(node, ParsedExpr):
            return node.op, words, [bare(arg) for arg in node.args]
        return node.verb, words, [bare(n) for n in (*node.values, *node.parts, *node.body)]

    lines = (*(d.line for d in ruleset.stack.declarations), *ruleset.stack.examples)
    return ruleset.title, [bare(line) for line in lines]
