"""SLIM's operators (Roth and Sammons 2007, §3.3 and §3.4).

Each is purposeful: it brings in only words that bear on the other member (`Discourse.wants`).
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rte_cli.linguistics.propositions import ordered
from rte_cli.linguistics.roles import preposition
from rte_cli.linguistics.stance import Stance
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.reasoning import noun_phrases
from rte_cli.reasoning.statement import Discourse, Statement, Statements
from rte_cli.views.polarity import own_stance, stance


class Operator(NamedTuple):
    name: str
    find: Callable[[Discourse], Iterable[Statement]] | None = None  # from the tree
    rewrite: Callable[[Statement, Discourse], Iterable[Statement]] | None = None
    annotate: Callable[[Statement, Discourse], Statement] | None = None
    # Pre-conditions: the operators that must have fired on a statement, and those that must not.
    requires: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    # Post-conditions: what it finds is annotated; what it makes goes straight to the comparator.
    annotated: bool = False
    final: bool = False


def shares_subject(statement: Statement, discourse: Discourse) -> bool:
    """As "sold" in "Ann bought a farm and sold it"."""
    document, head = discourse.document, statement.head
    return document.tokens[head].deprel == "conj" and not document.dependents(head, "nsubj")


def _modality(statement: Statement, discourse: Discourse) -> Statement:
    return _holding(
        statement,
        own_stance(discourse.document, statement.head, discourse.language, Stance()),
        discourse,
    )


def _embedding(statement: Statement, discourse: Discourse) -> Statement:
    """A participle shares the doubt of its noun: "this is not a confirmed case"."""
    document, token = discourse.document, discourse.document.tokens[statement.head]
    held = stance(document, statement.head, discourse.language)
    if token.deprel == "amod" and document.dependents(token.head, "cop"):
        outer = stance(document, token.head, discourse.language)
        held = held.hedged(token.head) if outer.polarity < 0 or outer.modality else held
    return _holding(statement, held, discourse)


def _holding(statement: Statement, held: Stance, discourse: Discourse) -> Statement:
    """The stance absorbs the words that it fully renders: "may" and "fail", but not "say"."""
    document, words = discourse.document, kinds(discourse.language, "polarity.tsv")
    heads = [statement.head, *(each.head for each in statement.arguments)]
    for head in heads if held.polarity > 0 else ():
        own = [] if document.tokens[head].deprel == "advcl" else [head]  # "whether or not"
        for conjunct in [*own, *document.dependents(head, "conj")]:
            for cue in document.dependents(conjunct, "cc"):
                if discourse.lemmas[cue] in words["disjunction"]:
                    held = held.hedged(cue, modality="possible")
    if not held.cues:
        return replace(statement, stance=held)
    cues = held.cues if held.modality or held.factivity == "fact" else ()
    kept = tuple(
        each for each in statement.arguments if each.role != "modifier" or each.head not in cues
    )
    return replace(statement, stance=held, arguments=kept).absorbing(cues)


def _idioms(statement: Statement, discourse: Discourse) -> Statements:
    """The idiom's own nouns go, and what depended on them passes to the plain verb."""
    document = discourse.document
    for idiom in discourse.view("idioms"):
        if idiom.type != "VERB" or statement.head not in idiom.tokens:
            continue
        found = [each for each in statement.arguments if each.head not in idiom.tokens]
        for noun in (each for each in idiom.tokens if each != statement.head):
            for inner in document.dependents(noun, "nmod"):
                if inner not in idiom.tokens:
                    found.append(discourse.phrase(f"prep:{preposition(document, inner)}", inner))
        objects = {document.tokens[each].head for each in idiom.tokens}  # of its prepositions
        found = [
            each._replace(role="object")
            if each.head in objects and each.role.startswith("prep:")
            else each
            for each in found
        ]
        plain = replace(statement, predicate=idiom.value, arguments=ordered(found))
        yield plain.absorbing(idiom.tokens)


def _phrasal_verbs(statement: Statement, discourse: Discourse) -> Statements:
    readings = [
        each.value for each in discourse.view("phrasal_verbs") if each.head == statement.head
    ]
    if readings[:1] == [statement.predicate]:
        yield from (replace(statement, predicate=each) for each in readings[1:])


def _conjoined_clauses(discourse: Discourse) -> Statements:
    return (each for each in discourse.frames["clause"] if shares_subject(each, discourse))


def _conjuncts(statement: Statement, discourse: Discourse) -> Statements:
    document = discourse.document
    pairwise = discourse.words("pairwise") & discourse.vocabulary
    if pairwise and any(discourse.lemmas[t] in pairwise for t in document.subtree(statement.head)):
        return
    for argument in statement.arguments:
        if argument.tokens and document.dependents(argument.head, "cop"):
            continue  # its conjuncts are clauses
        mention = document.tokens[argument.mention]
        if argument.mention in discourse.antecedents and "Number=Plur" not in mention.feats:
            continue  # "Ann and Bo came. She wept" says nothing of Bo
        for other in document.dependents(argument.head, "conj"):
            if discourse.wants_below(other):
                conjunct = discourse.phrase(argument.role, other)
                tokens = conjunct.tokens if argument.tokens else ()
                yield statement.swapping(argument, conjunct._replace(tokens=tokens))


def _circumstances(statement: Statement, discourse: Discourse) -> Statements:
    """A time or place that opens a sentence holds of the verbs joined to its first."""
    document, token = discourse.document, discourse.document.tokens[statement.head]
    if discourse.is_hypothesis or token.deprel not in ("conj", "xcomp"):
        return
    for each in document.dependents(token.head, "obl"):
        role = f"prep:{preposition(document, each)}"
        shared = token.deprel == "xcomp" or each < token.head
        lacking = discourse.is_setting(role) and not statement.filling(role)
        if shared and lacking and discourse.wants_below(each):
            found = ordered([*statement.arguments, discourse.phrase(role, each)])
            yield replace(statement, arguments=found)


OPERATORS = (
    Operator("modality", annotate=_modality),
    Operator("embedding", annotate=_embedding, requires=("modality",)),
    Operator("apposition", noun_phrases.appositions, noun_phrases.appositives),
    Operator("noun_phrase", noun_phrases.modifiers, noun_phrases.parts),
    Operator("possessive", noun_phrases.possessions),
    Operator("coreference", rewrite=noun_phrases.antecedents),
    Operator("nominalisation", noun_phrases.nominalisations, annotated=True),
    Operator("idiom", rewrite=_idioms, excludes=("idiom", "phrasal_verb")),
    Operator("phrasal_verb", rewrite=_phrasal_verbs, excludes=("idiom",)),
    Operator("conjunction", _conjoined_clauses, _conjuncts, annotated=True),
    Operator("circumstance", rewrite=_circumstances),
    Operator("contraction", rewrite=noun_phrases.contractions, final=True),
)
