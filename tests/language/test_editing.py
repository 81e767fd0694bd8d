import json
import re
from pathlib import Path

import pytest
from language import mutations

from rulelang.editing.colours import colours
from rulelang.editing.completion import completions
from rulelang.editing.contents import contents
from rulelang.editing.index import Index
from rulelang.editing.references import renamed
from rulelang.loading import load
from rulelang.syntax.grammar import keywords
from rulelang.syntax.outline import read_rows
from rulelang.variants.sources import Disk, bundled

TEXTMATE = Path(__file__).parents[2] / "editors" / "vscode" / "rules.tmLanguage.json"
EVERY_WORD = Path(__file__).with_name("every_word.rules")
EVERY_CARD_WORD = Path(__file__).with_name("every_card_word.rules")


def test_the_textmate_grammar_has_every_keyword():
    patterns = json.loads(TEXTMATE.read_text(encoding="utf-8"))["patterns"]
    text = " ".join(
        re.sub(r"\\.", " ", pattern.get("match") or pattern["begin"]) for pattern in patterns
    )
    assert keywords() - set(re.findall(r"[a-z]+", text)) == set()


def test_every_word_of_every_bundled_ruleset_has_a_meaning():
    for name in [*bundled(), str(EVERY_WORD), str(EVERY_CARD_WORD)]:
        index = Index(name, Disk())
        coloured = {span.start for span, _ in colours(index)}
        words = (t for row in read_rows(index.source) for t in row.tokens if t.kind == "NAME")
        assert {word.text for word in words if word.start not in coloured} == set(), name


@pytest.mark.parametrize(
    ("sample", "some"),
    [
        (EVERY_WORD, {"trick", "victim", "bother", "kept", "ware", "event", "pears"}),
        (EVERY_CARD_WORD, {"low", "pips", "hand", "cups", "playing", "bid"}),
    ],
    ids=["words", "card words"],
)
def test_every_name_of_a_file_can_be_changed_at_once(sample, some):
    """A use that was missed would be unknown, and a word wrongly taken for one too."""
    index = Index(str(sample), Disk())
    own = {
        (m.name, m.origin): m
        for _, m in index.words()
        if m.origin and m.origin.source == index.source and m.origin.text == m.name
    }
    spans = [
        (span, f"{name}_{number}")
        for number, ((name, _), meaning) in enumerate(own.items())
        for span in renamed([index], meaning, f"{name}_{number}")
    ]
    text = index.source.text
    for span, name in sorted(spans, key=lambda pair: -pair[0].start):
        text = text[: span.start] + name + text[span.end :]
    assert some <= {n for n, _ in own}
    assert load(str(sample), Disk({sample.resolve(): text})).rules


def test_a_half_written_file_is_still_coloured_and_completed():
    kinds = (mutations.drop_token, mutations.swap_tokens, mutations.drop_line)
    offered = 0
    for mutant in (mutant for kind in kinds for mutant in mutations.mutants(kind, 10, seed=3)):
        index = Index(mutant.ruleset, mutant)
        starts = [span.start for span, _ in colours(index)]
        assert starts == sorted(set(starts)) and starts, mutant
        assert all(heading.extent.holds(heading.span) for heading in contents(index.file)), mutant
        offered += bool(completions(index, index.source.line_starts[mutant.line - 1])[1])
    assert offered > 15
