import pytest
from language import mutations
from language.helpers import EVERY_CARD_WORD, EVERY_WORD, RELEASED
from language.mutations import KINDS, check_those_that_load, is_corrected, mutants

CORPORA = pytest.mark.parametrize("names", [None, [EVERY_WORD]], ids=["bundled", "every word"])
CARDS = [EVERY_CARD_WORD]


@pytest.mark.parametrize("mutation", KINDS, ids=lambda kind: kind.__name__)
@pytest.mark.parametrize(
    "names", [None, [EVERY_WORD], CARDS], ids=["bundled", "every word", "cards"]
)
def test_a_slip_gives_located_errors_or_a_ruleset(mutation, names):
    found = {str(mutant): mutant.diagnostics() for mutant in mutants(mutation, 35, 1, names)}
    assert sum(map(bool, found.values())) > 0.4 * len(found)
    for mutant, diagnostics in found.items():
        for problem in diagnostics:
            assert problem.span or problem.severity == "note", mutant
            words = f"{problem.message} {problem.hint}".replace("`", " ").split()
            assert not {"$END", "NUMBER", "TEXT", "PLACE", "TABLE", "LPAR", "COLON"} & set(words), (
                mutant
            )


@pytest.mark.parametrize(
    ("mutation", "names", "most"),
    [
        *(pytest.param(kind, [*RELEASED], 6, id=kind.__name__) for kind in KINDS),
        pytest.param(mutations.borrow_token, [EVERY_WORD], 2, id="every word, borrow_token"),
        pytest.param(mutations.drop_line, [EVERY_WORD], 2, id="every word, drop_line"),
    ],
)
def test_a_slip_that_loads_is_played_without_a_crash(mutation, names, most):
    check_those_that_load(mutation, names, most)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("names", "count"), [(None, 300), ([EVERY_WORD], 150)], ids=["bundled", "every word"]
)
def test_a_misspelt_word_is_put_right_at_least_95_times_in_100(names, count):
    """A word that nothing refers to, such as most rules' names, is as good in any spelling."""
    tried = [(m, m.diagnostics()) for m in mutants(mutations.misspell_name, count, 1, names)]
    refused = [(mutant, found[0]) for mutant, found in tried if found]
    missed = [f"{mutant}: {first}" for mutant, first in refused if not is_corrected(mutant, first)]
    assert len(refused) > 0.9 * count
    assert len(missed) <= 0.05 * len(refused), missed


@CORPORA
def test_a_line_at_the_wrong_depth_nearly_always_gives_one_error_on_that_line(names):
    tried = [(m, m.diagnostics()) for m in mutants(mutations.reindent_line, 60, 2, names)]
    exact = [[p.line for p in found] == [mutant.line] for mutant, found in tried if found]
    assert sum(exact) >= 0.85 * len(exact) > 30
