import json
import re
from pathlib import Path

from language import mutations

from rulelang.editing.colours import colours
from rulelang.editing.completion import completions
from rulelang.editing.index import Index
from rulelang.syntax.grammar import keywords
from rulelang.syntax.outline import read_rows
from rulelang.variants.sources import Disk, bundled

TEXTMATE = Path(__file__).parents[2] / "editors" / "vscode" / "rules.tmLanguage.json"


def test_the_textmate_grammar_has_every_keyword():
    patterns = json.loads(TEXTMATE.read_text(encoding="utf-8"))["patterns"]
    text = " ".join(re.sub(r"\\.", " ", pattern["match"]) for pattern in patterns)
    assert keywords() - set(re.findall(r"[a-z]+", text)) == set()


def test_every_word_of_every_bundled_ruleset_has_a_meaning():
    for name in bundled():
        index = Index(name, Disk())
        coloured = {span.start for span, _ in colours(index)}
        words = (t for row in read_rows(index.source) for t in row.tokens if t.kind == "NAME")
        assert {word.text for word in words if word.start not in coloured} == set(), name


def test_a_half_written_file_is_still_coloured_and_completed():
    kinds = (mutations.drop_token, mutations.swap_tokens, mutations.drop_line)
    offered = 0
    for mutant in (mutant for kind in kinds for mutant in mutations.mutants(kind, 10, seed=3)):
        index = Index(mutant.ruleset, mutant)
        starts = [span.start for span, _ in colours(index)]
        assert starts == sorted(set(starts)) and starts, mutant
        offered += bool(completions(index, index.source.line_starts[mutant.line - 1])[1])
    assert offered > 15
