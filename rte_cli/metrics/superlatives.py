"""A superlative survives neither more modifiers nor fewer: "the second largest in Peru"."""

from rte_cli.core.alignment import Problem
from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.tokens import is_punctuation, is_stopword
from rte_cli.metrics.tokens import TokenMatches, support
from rte_cli.semantics.roles import roles
from rte_cli.semantics.structure import Nominal, Property


def superlatives(problem: Problem, matches: TokenMatches, language: str) -> dict[int, bool]:
    """Tells, for each superlative that both sides have, whether its modifiers agree."""
    agreeing = {}
    for node, wanted in _superlatives(problem.hypothesis, language).items():
        have, row = _superlatives(problem.text, language), matches.get(node, {})
        if given := [have[at] for at in row if row[at].score > 0 and at in have]:
            kept = {at for other in matches.values() for at in other if other[at].score > 0}
            supported = all(support(matches, each, kept) for each in wanted)
            agreeing[node] = supported and any(map(kept.issuperset, given))
    return agreeing


@per_parse
def _superlatives(document: Document, language: str) -> dict[int, list[int]]:
    """Gives each superlative with its own modifiers, and those of its noun or its clause."""
    tokens, modifiers = document.tokens, {}
    for node in roles(document, language).nodes:
        if isinstance(node, Nominal):
            graded = [(each.head, each.tokens) for each in node.properties if each.superlative]
            graded += [(node.head, ())] * ("Degree=Sup" in tokens[node.head].feats)
            others = [*node.properties, *(each.filler for each in node.phrases), node.owner]
        elif isinstance(node.predicate, Property) and node.predicate.superlative:
            graded = [(node.head, node.predicate.tokens)]
            others = [*node.adverbs, *(each.filler for each in node.arguments if each.preposition)]
        else:
            continue
        for head, own in graded:
            words = {*own, *(each.head for each in others if each)}
            content = (each for each in words if not is_stopword(tokens[each], language))
            modifiers[head] = [each for each in content if not is_punctuation(tokens[each])]
    return modifiers
