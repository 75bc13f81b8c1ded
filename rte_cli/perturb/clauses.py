"""Changes to the main clause of an entailed hypothesis, which end the entailment."""

from rte_cli.perturb.editing import Changed, Original, cased_like, span, whole_word
from rte_cli.semantics.analysis import guess
from rte_cli.semantics.stance import is_negator, stance
from rte_cli.semantics.structure import Clause, Force, Junction, Nominal, Sort

_LONGEST_PHRASE = 7
_UPWARD = (Force.BARE, Force.INDEFINITE, Force.DEFINITE, Force.NUMBER, Force.SHARE)
_POSITIVE = (Force.SOME, Force.SEVERAL, Force.MANY)  # "did not see some birds" denies no seeing


def is_plain(original: Original) -> bool:
    """Tells whether the hypothesis is one statement, not negated, hedged, bounded or supposed.

    "At most two men left" still follows with a larger number, and "Ann or Bo left" with any name.
    """
    document, language, reading = original.hypothesis, original.language, original.reading
    for node in reading.nodes:
        held = stance(document, node.head, language)
        if held.polarity < 0 or held.modality not in ("", "future", "intended"):
            return False
        if node.only is not None or node.junction is Junction.OR:
            return False
        if isinstance(node, Nominal) and not _is_upward(node):
            return False
    words = {form.lower() for token in document.tokens for form in (token.text, token.lemma)}
    negated = any(is_negator(token, language) for token in document.tokens)
    one_statement = [each.question for each in guess(document, language).sentences] == [False]
    return one_statement and not negated and words.isdisjoint(original.words("unsafe"))


def negate(original: Original) -> Changed | None:
    """Gives "Ann did not win" for "Ann won", and "No man won" for "A man won".

    "A man did not win" would be no contradiction, since there may be two men.
    """
    document, tokens = original.hypothesis, original.hypothesis.tokens
    if not (main := _main_clause(original)):
        return None
    clause, subject, verb = main
    forces = {each.determiner.force for each in original.reading.nominals.values()}
    words = {token.text.lower() for token in tokens}
    if subject.members or forces.intersection(_POSITIVE) or words & original.words("positive"):
        return None
    first, [negator], [no] = min(subject.tokens), original.words("not"), original.words("no")
    if tokens[first].text.lower() in original.words("indefinite"):
        if subject.determiner.tokens != (first,) or subject.word in original.words("amount"):
            return None
        return original.with_hypothesis((span(document, first), cased_like(tokens[first].text, no)))
    if verb < subject.head or not subject.is_definite:
        return None
    if any(
        each < clause.head and tokens[each].upos == "ADV" for each in document.children[clause.head]
    ):
        return None  # "is not still", "also did not"
    if verb != clause.head or tokens[verb].lemma in original.words("be"):
        negated = f"{tokens[verb].text} {negator}"
    else:
        [auxiliary] = original.words(f"do {tokens[verb].xpos}")
        negated = f"{auxiliary} {negator} {tokens[verb].lemma}"
    return original.with_hypothesis((span(document, verb), negated))


def swap_roles(original: Original) -> Changed | None:
    """Gives "Bo hired Ann" for "Ann hired Bo", unless the text may say that too."""
    document, tokens = original.hypothesis, original.hypothesis.tokens
    if not (main := _main_clause(original)):
        return None
    clause, subject, verb = main
    lemma = tokens[clause.head].lemma
    if (
        not clause.word
        or lemma in original.words("symmetric") | original.reading.lexicon.members("symmetric")
        or clause.complement
        or clause.filling("indirect")
        or any(token.upos == "PRON" for token in tokens)
        or sum(token.lemma == lemma for token in original.text.tokens) > 1
        or any(whole_word(w).search(original.text.text) for w in original.words("reciprocal"))
        or (other := _second_argument(original, clause, subject)) is None
        or tokens[subject.head].lemma == tokens[other.head].lemma
    ):
        return None
    agrees = tokens[verb].xpos != "VBD" or tokens[verb].lemma in original.words("be")
    if agrees and subject.plural != other.plural:
        return None
    before, after = _phrase(original, subject), _phrase(original, other)
    if not before or not after or not before[-1] < verb < after[0]:
        return None
    left, right = (span(document, phrase[0], phrase[-1]) for phrase in (before, after))
    former, latter = document.text[slice(*left)], document.text[slice(*right)]
    if before[0] == 0:
        latter = cased_like(former, latter)
        named = tokens[0].upos == "PROPN" or any(each.start == 0 for each in document.entities)
        if tokens[0].upos == "DET" or not named:
            former = former[0].lower() + former[1:]
    return original.with_hypothesis((left, latter), (right, former))._replace(
        change=f"{former} ↔ {document.text[slice(*right)]}"
    )


def _is_upward(noun: Nominal) -> bool:
    amount = noun.amount or noun.determiner.amount
    capped = amount and amount.bound in ("most", "less", "exactly")
    return noun.determiner.force in (*_UPWARD, *_POSITIVE) and not capped


def _main_clause(original: Original) -> tuple[Clause, Nominal, int] | None:
    """Gives the one main clause of a plain hypothesis, with its subject and its finite verb."""
    if not is_plain(original):
        return None
    [clause] = guess(original.hypothesis, original.language).sentences
    verb = min([*clause.auxiliaries, clause.head])
    tag = original.hypothesis.tokens[verb].xpos
    finite = tag in ("VBD", "VBP", "VBZ") or (tag == "MD" and verb != clause.head)
    joined = clause.conjuncts or any(
        not each.link or each.link == "aside" for each in clause.adjuncts
    )
    return (clause, clause.subject, verb) if clause.subject and finite and not joined else None


def _second_argument(original: Original, clause: Clause, subject: Nominal) -> Nominal | None:
    """Gives the object, a passive's agent, or a name of the subject's type after a preposition."""
    if other := clause.filling("subject" if clause.passive else "object"):
        return other
    directed = (e.filler for e in clause.arguments if e.preposition in original.words("directed"))
    return next(
        (each for each in directed if subject.entity and each.entity == subject.entity), None
    )


def _phrase(original: Original, noun: Nominal) -> tuple[int, ...]:
    """Gives the tokens of a short noun phrase that can stand anywhere, or none."""
    indices, tokens = noun.tokens, original.hypothesis.tokens
    complete = noun.sort is Sort.NAME or noun.plural or noun.determiner.force is not Force.BARE
    simple = noun.sort in (Sort.NOUN, Sort.NAME) and not original.reading.aliases(noun)
    simple &= all(tokens[each].upos not in ("PUNCT", "VERB", "CCONJ") for each in indices)
    whole = indices and len(indices) == indices[-1] - indices[0] + 1 <= _LONGEST_PHRASE
    return indices if complete and simple and whole else ()  # not the object of "took place"
