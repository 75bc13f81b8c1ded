from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from rte_cli.engine.chunks import chunks


@given(st.lists(st.integers(0, 300_000)), st.integers(1, 9), st.booleans())
def test_each_item_is_in_one_chunk_of_bounded_size(lengths, most, whole):
    found = chunks(lengths, int, most, whole)
    assert sorted(chain(*found)) == sorted(lengths)
    assert all(0 < len(each) <= most and sum(each[:-1]) < 200_000 for each in found)


def test_the_last_chunks_are_small():
    sizes = [len(each) for each in chunks([200] * 2400, int, 256)]
    assert (max(sizes), sizes[-1]) == (100, 10)


def test_a_single_process_gets_full_chunks():
    assert [len(each) for each in chunks([200] * 96, int, 32, whole=True)] == [32] * 3
