import pytest
from language import mutations
from language.mutations import is_corrected, mutants

KINDS = [
    mutations.drop_token,
    mutations.swap_tokens,
    mutations.borrow_token,
    mutations.misspell_token,
    mutations.drop_line,
    mutations.reindent_line,
]


@pytest.mark.parametrize("mutation", KINDS, ids=lambda kind: kind.__name__)
def test_a_slip_gives_located_errors_or_a_ruleset(mutation):
    found = {str(mutant): mutant.diagnostics() for mutant in mutants(mutation, 35, seed=1)}
    assert sum(map(bool, found.values())) > 0.4 * len(found)
    for mutant, diagnostics in found.items():
        for problem in diagnostics:
            assert problem.span or problem.severity == "note", mutant
            words = f"{problem.message} {problem.hint}".replace("`", " ").split()
            assert not {"$END", "NUMBER", "TEXT", "PLACE", "LPAR", "COLON"} & set(words), mutant


@pytest.mark.parametrize("mutation", KINDS, ids=lambda kind: kind.__name__)
def test_a_slip_that_loads_is_played_without_a_crash(mutation):
    loading = [mutant for mutant in mutants(mutation, 120, seed=3) if not mutant.diagnostics()]
    assert loading
    for mutant in loading[:12]:
        assert all(p.span and p.code != "internal" for p in mutant.findings()), mutant


def test_a_misspelt_word_is_put_right_at_least_95_times_in_100():
    """A word that nothing refers to, such as most rules' names, is as good in any spelling."""
    tried = [(m, m.diagnostics()) for m in mutants(mutations.misspell_name, 300, seed=1)]
    refused = [(mutant, found[0]) for mutant, found in tried if found]
    missed = [f"{mutant}: {first}" for mutant, first in refused if not is_corrected(mutant, first)]
    assert len(refused) > 270
    assert len(missed) <= 0.05 * len(refused), missed


def test_a_line_at_the_wrong_depth_nearly_always_gives_one_error_on_that_line():
    tried = [(m, m.diagnostics()) for m in mutants(mutations.reindent_line, 60, seed=2)]
    exact = [[p.line for p in found] == [mutant.line] for mutant, found in tried if found]
    assert sum(exact) >= 0.85 * len(exact) > 30
