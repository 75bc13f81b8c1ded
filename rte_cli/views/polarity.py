"""Whether a text commits to what a token says: its polarity, modality and factivity.

A clause takes its stance from the word that governs it, by that word's implication signature
(`embedding.tsv`), and then from its own negators and modals (`polarity.tsv`). So stances compose:
"did not fail to win" is affirmed, and "may have failed to win" is negated and possible.
"""

from msgspec.structs import replace

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.signatures import Signature, signatures
from rte_cli.linguistics.stance import MODALITIES, Stance, is_negator
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.linguistics.vocabulary import kinds

LANGUAGE_FILES = ("polarity.tsv", "embedding.tsv")
_UNREAL = ("believed", "possible", "future", "intended")  # kinds of governor
DEEPEST = 100  # edges below its root; nothing is known of a clause that lies deeper


@per_parse
def stance(document: Document, index: int, language: str = "en") -> Stance:
    """The stance on the predicate at `index`: a verb, or the word that a copula depends on."""
    return own_stance(document, index, language, _context(document, index, language))


def is_factive(word: str, language: str) -> bool:
    """Whether it presupposes its finite complement, as "know" and "regret" do."""
    return any(each.kind == "factive" for each in signatures(language).get(word, ()))


@per_parse
def own_stance(document: Document, index: int, language: str, found: Stance) -> Stance:
    """What the clause's own negators, modals and conditions make of the stance `found`."""
    words = kinds(language, "polarity.tsv")
    tokens = document.tokens
    modifiers = _modifiers(document, index, language)
    for cue in _negators(document, index, modifiers, language):
        found = found.negated(cue)
    for cue in modifiers:
        form = normal(tokens[cue].text)
        if form in words["conditional"]:
            found = found.hedged(cue, modality="conditional")
        elif form in words["reported"]:
            found = found.hedged(cue, "reported")
        elif form in words["doubt"] and tokens[index].upos == "VERB":
            found = found.hedged(cue)
        elif form in words["inverted"] and _is_inverted(document, index, cue):
            found = found.hedged(cue, modality="conditional")
        elif tokens[cue].deprel not in ("case", "aux:ba", "mark"):
            for modality in MODALITIES:
                if form in words[modality]:
                    found = found.hedged(cue, modality=modality)
    for child in document.children[index]:
        relation = tokens[child].deprel.partition(":")[0]
        if normal(tokens[child].text) == "?":
            found = found.hedged(child)
        elif relation == "parataxis" and _is_aside(document, child, language):
            found = found.hedged(child, "reported")
        elif relation in ("nsubj", "obj"):
            for cue in _exceptives(document, child, language):
                found = found.hedged(cue)
        elif relation == "amod" and not document.dependents(index, "cop"):  # "the planned merger"
            if any(s.kind in _UNREAL for s in signatures(language).get(lemma(tokens[child]), ())):
                found = found.hedged(child)
        elif relation in ("advcl", "obl", "dep"):
            for cue in [child, *document.dependents(child, "mark", "case", "advmod")]:
                form = normal(tokens[cue].text)
                if form in words["conditional"] and not _is_concession(document, child, language):
                    found = found.hedged(cue, modality="conditional")
                elif form in words["reported"] and tokens[cue].deprel != "advmod":
                    found = found.hedged(cue, "reported")
    return found


def _is_concession(document: Document, clause: int, language: str) -> bool:
    """What holds "whether or not it rains" holds outright."""
    words, tokens = kinds(language, "polarity.tsv"), document.tokens
    own = {lemma(tokens[each]) for each in document.dependents(clause, "mark", "cc")}
    return bool(own & words["alternative"] and own & words["disjunction"])


def _is_inverted(document: Document, index: int, auxiliary: int) -> bool:
    """As "had" in "Had Ann left, Bo would know"."""
    subjects = document.dependents(index, "nsubj")
    return any(auxiliary == each - 1 for s in subjects for each in document.subtree(s)[:1])


def _exceptives(document: Document, argument: int, language: str) -> list[int]:
    """As "but" in "nobody but Ann" and "except" in "all dogs except Rex"."""
    words, tokens = kinds(language, "polarity.tsv"), document.tokens
    marks = ("case", "cc") if tokens[argument].upos == "PRON" else ("case",)
    phrases = document.dependents(argument, "nmod", "conj")
    cues = (cue for each in phrases for cue in document.dependents(each, *marks))
    return [cue for cue in cues if lemma(tokens[cue]) in words["exceptive"]]


def _is_aside(document: Document, index: int, language: str) -> bool:
    """As "police said" in "The man, police said, fled"."""
    own = signatures(language).get(lemma(document.tokens[index]), ())
    reports = any(each.kind == "reported" for each in own)
    return reports and not document.dependents(index, "ccomp")


def _modifiers(document: Document, index: int, language: str) -> list[int]:
    """Its function words, with those that it shares: "may come and go", "did not eat or drink"."""
    tokens, words = document.tokens, kinds(language, "polarity.tsv")
    own = document.dependents(index, "advmod", "aux", "cop", "mark", "case", "det")
    if tokens[index].deprel == "conj" and not document.dependents(index, "nsubj", "aux", "cop"):
        joiners = {lemma(tokens[each]) for each in document.dependents(index, "cc")}
        shared = document.dependents(tokens[index].head, "advmod", "aux", "mark")
        disjoined = joiners & words["disjunction"]
        own += [each for each in shared if disjoined or not is_negator(tokens[each], language)]
    return own


def _negators(document: Document, index: int, modifiers: list[int], language: str) -> list[int]:
    tokens, words = document.tokens, kinds(language, "polarity.tsv")

    def negates(at: int) -> bool:
        following = normal(tokens[at + 1].text) if at + 1 < len(tokens) else ""
        return is_negator(tokens[at], language) and following not in words["focus"]

    found = [each for each in modifiers if negates(each)]
    for modifier in modifiers:  # "no longer", 不可能
        found += filter(negates, document.dependents(modifier, "advmod", "det"))
    if not found:
        found += filter(negates, document.dependents(index, "cc"))
    for argument in document.dependents(index, "nsubj", "obj"):
        if lemma(tokens[argument]) in words["negative_argument"]:
            found.append(argument)
        determiners = document.dependents(argument, "det", "cc:preconj", "advmod")
        inner = (each for at in determiners for each in document.dependents(at, "advmod"))
        quantifying = (each for each in inner if tokens[tokens[each].head].upos == "DET")
        before = (each for each in (*determiners, *quantifying) if each < argument)
        found += filter(negates, before)  # "no dog", "not every dog"
    return found


def _context(document: Document, index: int, language: str) -> Stance:
    """The stance that the clause's place in the sentence gives it."""
    tokens = document.tokens
    if document.depths[index] > DEEPEST:
        return Stance().hedged(tokens[index].head)
    while tokens[index].deprel == "conj" and tokens[index].head >= 0:
        index = tokens[index].head
    governor, relation = tokens[index].head, tokens[index].deprel
    if governor < 0:
        return Stance()
    marks = document.dependents(index, "mark")
    if relation == "acl:relcl" or (relation == "acl" and not marks):
        return _of_modifier(document, governor, language)
    relation = relation.partition(":")[0]
    finite = bool(document.dependents(index, "nsubj", "expl"))
    purpose = kinds(language, "polarity.tsv")["purpose"]
    aims = [each for each in marks if lemma(tokens[each]) in purpose and not finite]
    if relation == "obj":
        complements: tuple[str, ...] = ("object",)
    elif relation in ("ccomp", "xcomp", "csubj") or (
        (relation == "acl" and marks) or (relation == "advcl" and _is_governed(document, index))
    ):
        complements = ("any", "finite" if finite else "infinitive")
    else:
        complements = ()
    for signature in signatures(language).get(lemma(tokens[governor]), ()):
        if signature.complement in complements:
            return _embedded(stance(document, governor, language), governor, signature)
    if aims and relation in ("advcl", "acl"):
        return Stance().hedged(aims[0], modality="intended")
    if complements and relation in ("advcl", "acl"):  # "dreamt of winning", "the idea that"
        topics = kinds(language, "polarity.tsv")["topic"]
        if cues := [each for each in marks if lemma(tokens[each]) in topics]:
            return Stance().hedged(cues[0])
    if relation in ("ccomp", "xcomp"):
        outer = stance(document, governor, language)
        if tokens[index].upos != "VERB" and not finite:  # "became rich" is one statement
            return outer
        return replace(outer, polarity=1).hedged(governor)
    return Stance()


def _of_modifier(document: Document, noun: int, language: str) -> Stance:
    """ "There is no man dancing" denies the dancing, and "no man dancing fell" leaves it open."""
    tokens, words = document.tokens, kinds(language, "polarity.tsv")
    own = [each for each in document.dependents(noun, "det") if is_negator(tokens[each], language)]
    own += [noun] if lemma(tokens[noun]) in words["negative_argument"] else []
    verb = tokens[noun].head
    if verb >= 0 and tokens[noun].deprel == "nsubj" and document.dependents(verb, "expl"):
        outer = stance(document, verb, language)
        return outer if outer.polarity < 0 else Stance()
    return Stance().hedged(own[0]) if own else Stance()


def _is_governed(document: Document, index: int) -> bool:
    """Whether an adverbial clause is the governor's complement: "kept them from leaving"."""
    marked = document.dependents(index, "mark")
    follows = bool(marked) and 0 < marked[0] - document.tokens[index].head <= 4
    return follows and not document.dependents(index, "nsubj")


def _embedded(outer: Stance, governor: int, signature: Signature) -> Stance:
    if signature.kind == "factive":
        return Stance()
    outcome = signature.affirmed if outer.polarity > 0 else signature.negated
    inner = replace(outer, polarity=1)
    if outcome == "-":
        inner = inner.negated(governor)
    if outcome == "?" or signature.kind == "believed":
        return inner.hedged(governor)
    if signature.kind == "reported":
        return inner.hedged(governor, "reported")
    return inner if signature.kind == "implied" else inner.hedged(governor, modality=signature.kind)
