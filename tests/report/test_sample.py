from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.decision import Prediction
from rte_cli.report.files import write_reports
from rte_cli.report.sample import Share, draw
from rte_cli.runs.stored_pairs import StoredPairs
from tests.stored_runs import YES, labels, write_run


def sampled(golds, sizes, room, seed=0):
    """All are predicted Y. Gives the sample, its pairs' positions, and how many were encoded."""
    predictions = [Prediction(str(at), gold, YES, 0, 1) for at, gold in enumerate(labels(golds))]
    encoded = []

    def encode(wanted):
        for each in wanted:
            encoded.append(each)
            yield each.id.ljust(sizes[int(each.id)]).encode()

    sample = draw(predictions, encode, room, seed)
    return sample, [int(record) for record in sample.records], len(encoded)


@given(st.lists(st.tuples(st.sampled_from("YN?"), st.integers(2, 60))), st.integers(0, 500))
def test_a_sample_fits_and_is_whole_if_it_can_be(pairs, room):
    golds, sizes = [gold for gold, _ in pairs], [size for _, size in pairs]
    sample, held, _ = sampled(golds, sizes, room)
    assert sum(sizes[at] for at in held) <= room
    assert sample.is_whole == (sum(sizes) <= room)
    assert sample.errors == Share([golds[at] for at in held].count("N"), golds.count("N"))
    assert held == sorted(set(held), key=lambda at: (not sample.is_whole and golds[at] != "N", at))


def test_errors_come_first_but_leave_a_tenth():
    few, _, _ = sampled("YYYYYYYYYN" * 50, [10] * 500, 1000)
    assert (few.errors, few.others) == (Share(50, 50), Share(50, 450))
    many, _, encoded = sampled("YN" * 250, [10] * 500, 1000)
    assert (many.errors, many.others, encoded) == (Share(90, 250), Share(10, 250), 102)


def test_the_seed_chooses_the_sample_from_the_whole_corpus():
    first, again, other = (sampled("N" * 500, [10] * 500, 500, seed)[1] for seed in (1, 1, 2))
    assert first == again != other
    assert max(first) > 400


def test_a_pair_larger_than_the_page_is_passed_over():
    assert sampled("NNNN", [10, 999, 10, 10], 100)[1] == [0, 2, 3]


def test_pairs_are_read_one_by_one_as_the_whole_run_is(tmp_path):
    run = write_run(tmp_path, cv=2, texts={"2": ("A line\u2028and\na line.", "Ça va.")})
    pairs = StoredPairs(run, "train")
    found = [pairs[each.id] for each in reversed(run.predictions)][::-1]
    assert [each.pair for each in found] == run.pairs
    assert [each.prediction for each in found] == run.predictions
    assert [group for each in found for group in each.alignments] == run.alignments
    assert "absent" not in pairs and not StoredPairs(run, "test")


def test_long_texts_and_cells_leave_the_page_under_20_mb(tmp_path):
    texts = {str(id): ("<" * 100_000, "好" * 10_000) for id in range(1, 41)}
    columns = {"source": [f"{id}" + "x" * 100_000 for id in texts]}
    write_reports(write_run(tmp_path, "YN" * 20, "YY" * 20, texts=texts, columns=columns))
    assert 15e6 < (tmp_path / "report.html").stat().st_size < 20e6
