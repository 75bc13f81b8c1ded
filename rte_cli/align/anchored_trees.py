"""A pair's two dependency trees, with a placeholder on each word that an alignment links.

    Bo was hired by Ann.   (root[root] hire (nsubj:pass[obj] bo) (obl:agent[nsubj] ann))
    Ann hired Bo.          (root[root] hire (nsubj[nsubj] ann) (obj[obj] bo))

A placeholder is named after the relation of its word in the hypothesis. So placeholders mean the
same in every pair, and a kernel need not search for the best correspondence between them, which
would cost it its positive semi-definiteness.
"""

from collections.abc import Mapping

from msgspec import Struct
from pydantic import Field

from rte_cli.align.base import Aligner, by_links
from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.document import Document
from rte_cli.linguistics.tokens import lemma
from rte_cli.semantics.stance import is_negator

_UNANCHORED = "?"
_NEGATOR = "not"


class TreeNode(Struct, frozen=True, array_like=True):
    label: str  # a dependency relation, and any placeholder: "obj[nsubj]"
    word: str = ""
    children: "tuple[TreeNode, ...]" = ()

    def __str__(self) -> str:
        return f"({' '.join(filter(None, [self.label, self.word, *map(str, self.children)]))})"


class Trees(Struct, frozen=True):
    """What the aligner leaves in `Alignment.data`."""

    text: TreeNode
    hypothesis: TreeNode


class AnchoredTrees(Aligner):
    """The trees that `kernel_svm` compares, with another group's strong links as anchors.

    A tree holds the words that have a placeholder, those above them, and their negators. The score
    is the share of the hypothesis's constituents that are anchored and not opposed.
    """

    name = "anchored_trees"
    descriptions = {
        "score": by_links("the share of the hypothesis's constituents that have a positive anchor")
    }

    anchors: str = Field(description="The group whose links are the anchors.")
    threshold: float = Field(
        default=0.5, gt=0, le=1, description="A link of a smaller magnitude is no anchor."
    )
    nodes: int = Field(
        default=60, ge=1, le=200, description="The most words in a tree; the deepest are cut."
    )

    def needed_groups(self) -> tuple[str, ...]:
        return (self.anchors,)

    def align(self, problem: Problem) -> Alignment:
        in_text: dict[int, str] = {}
        in_hypothesis: dict[int, str] = {}
        links = []
        for link in problem.alignments[self.anchors].links:
            if not (target := link.hypothesis):
                continue
            if link.place and abs(link.score) >= self.threshold:
                opposed = "!" if link.score < 0 else ""
                name = opposed + problem.hypothesis.tokens[target.head].deprel
                in_text.setdefault(link.place.head, name)
                in_hypothesis[target.head] = name
                links.append(Link(link.text, target, link.score, f"anchor [{name}]"))
            else:
                in_hypothesis.setdefault(target.head, _UNANCHORED)
                links.append(Link(None, target, reason="no anchor"))
        text, text_step = self._tree("text", problem.text, in_text)
        hypothesis, hypothesis_step = self._tree("hypothesis", problem.hypothesis, in_hypothesis)
        score = sum(link.score > 0 for link in links) / (len(links) or 1)
        steps = (text_step, hypothesis_step)
        return Alignment(score, tuple(links), steps, data=Trees(text, hypothesis))

    def _tree(
        self, side: str, document: Document, marks: Mapping[int, str]
    ) -> tuple[TreeNode, Step]:
        """Gives one side's tree. Its sentences hang under a node that is named after the side."""
        tokens, wanted = document.tokens, document.with_ancestors(marks)
        negators = {
            index: _NEGATOR
            for index, token in enumerate(tokens)
            if token.head in wanted and is_negator(token, self.language)
        }
        wanted |= negators.keys()
        names = negators | dict(marks)
        roots = sorted(index for index in wanted if tokens[index].head < 0)
        by_depth = list(roots)
        for index in by_depth:
            by_depth.extend(child for child in document.children[index] if child in wanted)
        kept = set(by_depth[: self.nodes])

        def node(index: int) -> TreeNode:
            label = tokens[index].deprel + (f"[{names[index]}]" if index in names else "")
            children = (node(child) for child in document.children[index] if child in kept)
            return TreeNode(label, lemma(tokens[index]), tuple(children))

        tree = TreeNode(side, children=tuple(node(root) for root in roots if root in kept))
        cut = f", cut to {len(kept)} of its {len(wanted):,} words" if kept != wanted else ""
        return tree, Step("tree", f"{tree}{cut}")
