from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.document import per_parse
from tests.documents import document

RELATIONS = ["nsubj", "nsubj:pass", "obj"]


@given(
    st.lists(st.tuples(st.integers(0, 99), st.sampled_from(RELATIONS)), min_size=1, max_size=12),
    st.lists(st.sampled_from(RELATIONS), max_size=3),
)
def test_its_indexes_agree_with_walking_the_tree(edges, asked):
    doc = document(" ".join(f"w///{n % (at + 1)}/{name}" for at, (n, name) in enumerate(edges)))
    for index in range(len(edges)):
        assert doc.depths[index] == len(doc.ancestry(index)) - 1
        assert doc.sizes[index] == len(doc.subtree(index))
        assert doc.with_ancestors([index]) == set(doc.ancestry(index))
        assert doc.dependents(index, *asked) == [
            at
            for at, token in enumerate(doc.tokens)
            if token.head == index and token.deprel.startswith(tuple(asked))
        ]


def test_what_is_remembered_holds_for_other_views_but_not_for_another_parse():
    calls = []

    @per_parse
    def form(doc, index):
        calls.append(index)
        return doc.tokens[index].text

    first, second = document("dogs bark"), document("cats purr")
    assert [form(each, 0) for each in (first, replace(first, views={}))] == ["dogs", "dogs"]
    assert calls == [0]
    assert form(replace(first, tokens=second.tokens), 0) == "cats"
    assert form(first, 0) == "dogs"
