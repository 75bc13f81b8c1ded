"""Whether an alignment's evidence lies together in the text."""

from collections import Counter

from rte_cli.core.alignment import Problem
from rte_cli.core.description import SUPPORT, Description
from rte_cli.features.base import GroupFeature


class Spread(GroupFeature):
    """How close together in the text a group's positive links are.

    `sentence` is the share of all its links that reach into the best single sentence. `density`
    is the share of linked tokens in the stretch of text from the first of them to the last.
    """

    name = "spread"
    descriptions = {
        "sentence": Description(
            "the share of the links that reach into the text's best sentence",
            high="one sentence of the text holds more of the hypothesis than is usual",
            low="no sentence of the text holds as much of the hypothesis as is usual",
            direction=SUPPORT,
        ),
        "density": Description(
            "the share of linked tokens in the text, from the first of them to the last",
            high="the matched words stand closer together in the text than is usual",
            low="the matched words stand further apart in the text than is usual",
            zero="no word of the text is matched",
            direction=SUPPORT,
        ),
    }

    def extract(self, problem: Problem) -> dict[str, float]:
        links = problem.alignments[self.group].links
        ends = [end for link in links if (end := link.place) and link.hypothesis and link.score > 0]
        tokens = {token for end in ends for token in end.tokens}
        if not tokens:
            return {}
        sentences = Counter(problem.text.tokens[end.head].sentence for end in ends)
        return {
            "sentence": max(sentences.values()) / len(links),
            "density": len(tokens) / (max(tokens) - min(tokens) + 1),
        }
