"""SLIM's operators (Roth and Sammons 2007, §3.3 and §3.4).

Each is purposeful: it brings in only words that bear on the other member (`Discourse.wants`).
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rte_cli.reasoning.slim import noun_phrases
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.statement import Statement, Statements
from rte_cli.semantics.propositions import ordered
from rte_cli.semantics.stance import Stance, own_stance, stance
from rte_cli.semantics.structure import Clause, Junction, Nominal, Sort, Tense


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
    """Tells whether a verb has an earlier one's subject, as "sold" in "Ann bought and sold it"."""
    first = discourse.reading.lists.get(statement.head)
    if not isinstance(first, Clause) or first.head == statement.head:
        return False
    subject = discourse.reading.clauses[statement.head].subject
    return not subject or subject.sort is Sort.GAP


def _modality(statement: Statement, discourse: Discourse) -> Statement:
    held = own_stance(discourse.document, statement.head, discourse.language)
    return _holding(statement, held, discourse)


def _embedding(statement: Statement, discourse: Discourse) -> Statement:
    held = stance(discourse.document, statement.head, discourse.language)
    return _holding(statement, held, discourse)


def _holding(statement: Statement, held: Stance, discourse: Discourse) -> Statement:
    """Gives the statement with its stance, which accounts for "may" and "fail", but not "say".

    A statement has one conjunct of each argument, and so is only possible where they have "or".
    """
    for each in statement.arguments if held.polarity > 0 else ():
        group = discourse.reading.lists.get(each.head)
        if isinstance(group, Nominal) and group.junction is Junction.OR:
            held = held.hedged(group.members[-1].opener, "possible")
    if not held.cues:
        return replace(statement, stance=held)
    cues = held.cues if held.modality or held.factivity == "fact" else ()
    kept = tuple(
        each for each in statement.arguments if each.role != "modifier" or each.head not in cues
    )
    return replace(statement, stance=held, arguments=kept).absorbing(cues)


def _idioms(statement: Statement, discourse: Discourse) -> Statements:
    """Replaces an idiom by its plain verb, which takes over what depended on the idiom's nouns."""
    document = discourse.document
    for idiom in discourse.view("idioms"):
        if idiom.type != "VERB" or statement.head not in idiom.tokens:
            continue
        fillers = [each for each in statement.arguments if each.head not in idiom.tokens]
        for noun in (each for each in idiom.tokens if each != statement.head):
            for role, inner in discourse.noun(noun).phrases:
                if inner.head not in idiom.tokens:
                    fillers.append(discourse.phrase(role, inner.head))
        objects = {document.tokens[each].head for each in idiom.tokens}  # of its prepositions
        fillers = [
            each._replace(role="object")
            if each.head in objects and each.role.startswith("prep:")
            else each
            for each in fillers
        ]
        plain = replace(statement, predicate=idiom.value, arguments=ordered(fillers))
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
        if argument.head == statement.head and argument.role == "attribute":
            continue  # its conjuncts are clauses
        mention = document.tokens[argument.mention]
        if argument.mention in discourse.antecedents and "Number=Plur" not in mention.feats:
            continue  # "Ann and Bo came. She wept" says nothing of Bo
        for other in discourse.conjuncts(argument.head):
            if discourse.wants_below(other):
                conjunct = discourse.phrase(argument.role, other)
                tokens = conjunct.tokens if argument.tokens else ()
                yield statement.swapping(argument, conjunct._replace(tokens=tokens))


def _circumstances(statement: Statement, discourse: Discourse) -> Statements:
    """Passes a time or place that opens a sentence on to the verbs joined to its first."""
    reading = discourse.reading
    role, host = reading.places.get(statement.head, ("", None))
    governed = role == "clause" and reading.clauses[statement.head].tense is Tense.NONE
    first = host if governed else reading.lists.get(statement.head)
    if discourse.is_hypothesis or not isinstance(first, Clause) or first.head == statement.head:
        return
    for role, each in first.arguments:
        lacking = discourse.is_setting(role) and not statement.filling(role)
        if lacking and (governed or each.head < first.head) and discourse.wants_below(each.head):
            found = ordered([*statement.arguments, discourse.phrase(role, each.head)])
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
