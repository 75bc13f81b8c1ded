"""How many fragments two dependency trees share, counted without listing them.

A fragment is a node with, for any labels among its children's, a fragment of one child with that
label. Each of its nodes may show its word as a leaf, or hide it. Two fragments match where all
their labels do, and the match counts decay^nodes times the similarities of the words shown. The
matches that start at two nodes of one label add up to

    D(a, b) = decay * (1 + similarity(a, b)) * product over labels (1 + sum D(x, y))

where x and y are the children of a and of b with that label. The kernel is the sum of D over all
pairs of nodes. It is positive semi-definite, since sums and products of such kernels are, and so
is the similarity: 1 for equal words, and otherwise the squared cosine of their vectors.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rte_cli.align.anchored_trees import TreeNode

Floats = NDArray[np.float64]

WordVectors = Callable[[str], Floats]
"""A word's vector, of length 1, or 0 for an unknown word."""


class Forest:
    """Many trees, with their nodes listed by label, so that a node meets all its like in one step.

    With no `vectors`, only equal words are similar.
    """

    def __init__(
        self, trees: Sequence[TreeNode], decay: float, vectors: WordVectors | None
    ) -> None:
        owners: dict[str, list[int]] = defaultdict(list)
        words: dict[str, list[str]] = defaultdict(list)
        edges: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)

        def add(node: TreeNode, owner: int) -> int:
            """Adds a subtree, and gives its position among the nodes of its label."""
            position = len(owners[node.label])
            owners[node.label].append(owner)
            words[node.label].append(node.word)
            for child in node.children:
                edges[node.label, child.label].append((position, add(child, owner)))
            return position

        for owner, tree in enumerate(trees):
            add(tree, owner)
        self._trees, self._decay, self._vectors = trees, decay, vectors
        self._owners = {label: np.array(each) for label, each in owners.items()}
        self._leaves = {label: _Leaves(each, vectors) for label, each in words.items()}
        self._edges = {labels: np.transpose(each) for labels, each in edges.items()}

    def shared(self, tree: TreeNode) -> Floats:
        """Gives the kernel between `tree` and each tree of the forest."""
        totals = np.zeros(len(self._trees))

        def matches(node: TreeNode) -> Floats:
            """Gives D(node, b) for each node b with the same label."""
            below: dict[str, Floats] = {}
            for child in node.children:
                below[child.label] = matches(child) + below.get(child.label, 0)
            if node.label not in self._owners:
                return np.zeros(0)
            found = self._decay * (1 + self._leaves[node.label].similarities(node.word))
            for label, of_children in below.items():
                if (node.label, label) in self._edges:
                    parents, children = self._edges[node.label, label]
                    found *= 1 + np.bincount(parents, of_children[children], len(found))
            totals[:] += np.bincount(self._owners[node.label], found, len(totals))
            return found

        matches(tree)
        return totals

    def similarities(self, tree: TreeNode) -> Floats:
        """Gives the kernel, scaled so that a tree of any size scores 1 with itself."""
        return self.shared(tree) / (self._norms * _norm(tree, self._decay, self._vectors))

    @cached_property
    def _norms(self) -> Floats:
        return np.array([_norm(tree, self._decay, self._vectors) for tree in self._trees])


@lru_cache(2**14)
def _norm(tree: TreeNode, decay: float, vectors: WordVectors | None) -> float:
    return sqrt(Forest([tree], decay, vectors).shared(tree).item())


class _Leaves:
    """The words of some nodes, each looked up once."""

    def __init__(self, words: Sequence[str], vectors: WordVectors | None) -> None:
        self._rows = {word: row for row, word in enumerate(dict.fromkeys(words))}
        self._of_nodes = np.array([self._rows[word] for word in words])
        self._vectors = vectors
        self._matrix = np.array([vectors(word) for word in self._rows] if vectors else [])

    def similarities(self, word: str) -> Floats:
        found = np.zeros(len(self._rows))
        if self._vectors:
            found += (self._matrix @ self._vectors(word)) ** 2
        if word in self._rows:
            found[self._rows[word]] = 1
        return found.take(self._of_nodes)
