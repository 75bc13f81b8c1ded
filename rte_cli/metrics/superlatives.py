"""A superlative survives neither more modifiers nor fewer: "the second largest in Peru"."""

from rte_cli.core.alignment import Problem
from rte_cli.core.document import Document
from rte_cli.linguistics.tokens import is_stopword
from rte_cli.metrics.tokens import TokenMatches, support

_MODIFIERS = ("advmod", "amod", "compound", "nmod", "nummod", "obl")


def superlatives(problem: Problem, matches: TokenMatches, language: str) -> dict[int, bool]:
    """For each superlative of the hypothesis that the text has, whether their modifiers agree."""
    text, hypothesis = problem.text, problem.hypothesis
    found, kept = {}, set[int]()
    for node, row in matches.items():
        if not _is_superlative(hypothesis, node):
            continue
        if given := [at for at in row if row[at].score > 0 and _is_superlative(text, at)]:
            kept = kept or {at for other in matches.values() for at in other if other[at].score > 0}
            wanted = _modifiers(hypothesis, node, language)
            found[node] = all(support(matches, each, kept) for each in wanted) and any(
                kept.issuperset(_modifiers(text, at, language)) for at in given
            )
    return found


def _is_superlative(document: Document, index: int) -> bool:
    if document.tokens[index].upos != "ADJ":
        return False
    marked = [index, *document.dependents(index, "advmod")]
    return any("Degree=Sup" in document.tokens[each].feats for each in marked)


def _modifiers(document: Document, superlative: int, language: str) -> list[int]:
    """Its own, and those of the noun that it modifies."""
    token = document.tokens[superlative]
    heads = [superlative, token.head] if token.deprel == "amod" else [superlative]
    found = [each for head in heads for each in document.dependents(head, *_MODIFIERS)]
    return [each for each in found if not is_stopword(document.tokens[each], language)]
