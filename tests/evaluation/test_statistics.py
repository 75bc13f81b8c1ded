import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep

from rte_cli.evaluation.shared_texts import permutation_test
from rte_cli.evaluation.statistics import difference_interval, holm, mcnemar, wilson

counts = st.integers(0, 400)


@given(counts, counts)
def test_wilson_is_scipys(right, wrong):
    total = right + wrong or 1
    expected = binomtest(right, total).proportion_ci(method="wilson")
    assert wilson(right, total) == pytest.approx(tuple(expected), abs=1e-12)


@given(counts, st.integers(1, 400))
def test_mcnemar_is_the_binomial_test_of_the_discordant_pairs(won, lost):
    assert mcnemar(won, lost) == pytest.approx(binomtest(won, won + lost).pvalue)


def test_mcnemar_at_the_extremes():
    assert mcnemar(0, 0) == mcnemar(7, 7) == 1
    assert mcnemar(5000, 5200) == pytest.approx(binomtest(5000, 10200).pvalue)


@pytest.mark.parametrize(
    "p_values", [[0.3], [0.04, 0.01, 0.03, 0.005], [0.02, 0.02, 1.0, 0.6, 0.0, 0.021]]
)
def test_holm_is_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@given(*[st.integers(1, 12)] * 4)
def test_uncorrelated_systems_get_the_unpaired_interval(a, b, c, d):
    both, won, lost, neither = a * c, a * d, b * c, b * d
    total = both + won + lost + neither
    expected = confint_proportions_2indep(both + won, total, both + lost, total, method="newcomb")
    assert difference_interval(both, won, lost, neither) == pytest.approx(expected)


@given(st.integers(1, 400), counts, counts, counts)
def test_the_interval_holds_the_difference_and_mirrors(both, won, lost, neither):
    low, high = difference_interval(both, won, lost, neither)
    assert -1 <= low <= (won - lost) / (both + won + lost + neither) <= high <= 1
    assert difference_interval(both, lost, won, neither) == pytest.approx((-high, -low))


@pytest.mark.parametrize("cells", [(0.6, 0.03, 0.015, 0.355), (0.4, 0.1, 0.2, 0.3)])
def test_the_interval_covers_the_true_difference_95_times_in_100(cells):
    samples = np.random.default_rng(0).multinomial(800, cells, 4000).tolist()
    intervals = [difference_interval(*sample) for sample in samples]
    covered = np.mean([low <= cells[1] - cells[2] <= high for low, high in intervals])
    assert 0.94 < covered < 0.965


@pytest.mark.parametrize(("won", "lost"), [(5_000, 5_100), (4_000, 6_000), (3_000, 3_000)])
def test_the_exact_tests_lose_nothing_by_skipping_unlikely_counts(won, lost):
    expected = pytest.approx(binomtest(won, won + lost).pvalue, rel=1e-9, abs=0)
    assert mcnemar(won, lost) == expected
    differences = [1, 1] * won + [-1, -1] * lost
    assert permutation_test(differences, [at // 2 for at in range(len(differences))]) == expected
