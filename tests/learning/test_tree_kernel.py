from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.align.anchored_trees import TreeNode, Trees
from rte_cli.learning.pair_kernel import Instance, PairKernel
from rte_cli.learning.tree_kernel import Forest

VECTORS = {"dog": [1, 0], "poodle": [0.8, 0.6], "idea": [-0.6, 0.8], "xq": [0, 0], "zq": [0, 0]}


def vector(word):
    return np.array(VECTORS[word], dtype=float)


@st.composite
def trees(draw, most=5):
    size = draw(st.integers(1, most))
    heads = [-1, *(draw(st.integers(0, at)) for at in range(size - 1))]

    def node(index):
        label, word = draw(st.sampled_from("ab")), draw(st.sampled_from(list(VECTORS)))
        return TreeNode(label, word, tuple(node(at) for at in range(size) if heads[at] == index))

    return node(0)


def rooted_fragments(node):
    """Each as its shape, and the word or None at each of its nodes."""
    choices = [
        [None, *(f for c in node.children if c.label == label for f in rooted_fragments(c))]
        for label in sorted({child.label for child in node.children})
    ]
    for word, *chosen in product([None, node.word], *choices):
        below = list(filter(None, chosen))
        shape = (node.label, word is None, *(shape for shape, _ in below))
        yield shape, [word, *(each for _, words in below for each in words)]


def fragments(node):
    return [*rooted_fragments(node), *(f for child in node.children for f in fragments(child))]


def by_enumeration(first, second, decay, vectors):
    def similarity(a, b):
        return 1 if a == b else (vectors(a) @ vectors(b)) ** 2 if vectors else 0

    return sum(
        decay ** len(words) * prod(map(similarity, words, other_words))
        for (shape, words), (other, other_words) in product(fragments(first), fragments(second))
        if shape == other
    )


def test_the_worked_example():
    def bought(word):
        return TreeNode("root", "buy", (TreeNode("obj", word),))

    forest = Forest([bought("dog"), bought("poodle"), TreeNode("amod", "dog")], 1, None)
    assert forest.shared(bought("dog")).tolist() == [8, 5, 0]


@settings(max_examples=60)
@given(
    trees(),
    st.lists(trees(), min_size=1, max_size=3),
    st.sampled_from([0.25, 1]),
    st.sampled_from([None, vector]),
)
def test_it_counts_the_fragments_that_enumeration_finds(tree, others, decay, vectors):
    expected = [by_enumeration(tree, other, decay, vectors) for other in others]
    assert Forest(others, decay, vectors).shared(tree) == pytest.approx(expected)


instances = st.builds(
    Instance,
    st.builds(Trees, trees(8), trees(4)),
    st.lists(st.floats(-3, 3), min_size=2, max_size=2),
)


@settings(max_examples=40)
@given(
    st.lists(instances, min_size=4, max_size=12),
    st.sampled_from([0, 0.5, 1]),
    st.sampled_from([0.25, 1]),
)
def test_the_gram_matrix_is_positive_semi_definite(pairs, tree_weight, decay):
    gram = PairKernel(pairs, tree_weight, 0.5, decay, vector).gram()
    assert gram == pytest.approx(gram.T)
    assert gram.diagonal() == pytest.approx(1)
    assert np.linalg.eigvalsh(gram).min() > -1e-9


def test_the_largest_trees_do_not_overflow():
    wide = TreeNode("root", "dog", tuple(TreeNode(str(label), "dog") for label in range(200)))
    deep = TreeNode("conj", "dog")
    for _ in range(200):
        deep = TreeNode("conj", "dog", (deep,))
    forest = Forest([wide, deep], 1, vector)
    assert [forest.similarities(wide), forest.similarities(deep)] == pytest.approx(np.eye(2))
