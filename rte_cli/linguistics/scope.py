"""Which tokens an operator governs, read off a UD tree.

Each function takes the tokens of a cue and gives the tokens of each argument, or nothing if the
words are no operator here. Parsers often misplace a phrase within its clause, so a scope is taken
by word order inside the clause: what stands before "not" is outside it, and what follows is inside.
"""

from collections.abc import Callable, Sequence

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.tokens import is_punctuation, lemma, normal

Cue = tuple[int, ...]
Arguments = Sequence[Sequence[int]]

_CLAUSES = ("root", "ccomp", "xcomp", "csubj", "advcl", "acl", "parataxis")
_BEFORE_NOUN = ("det", "nummod", "amod", "advmod", "compound", "fixed", "case", "cc")

LONGEST = 300  # tokens; the parse of a longer sentence is not trusted, nor searched for scopes


@per_parse
def run_ons(document: Document) -> dict[int, frozenset[int]]:
    """For each token of a sentence that is longer than `LONGEST`, all that sentence's tokens."""
    roots = (index for index, token in enumerate(document.tokens) if token.head < 0)
    trees = map(document.subtree, roots if len(document.tokens) > LONGEST else ())
    return {index: tree for tree in map(frozenset, trees) if len(tree) > LONGEST for index in tree}


def relation(document: Document, index: int) -> str:
    """The token's relation to its head, with no subtype."""
    return document.tokens[index].deprel.partition(":")[0]


def is_finite(document: Document, index: int) -> bool:
    """Whether the token heads a clause with a subject or a tense of its own."""
    parts = [index, *document.dependents(index, "aux", "cop")]
    tensed = any("VerbForm=Fin" in document.tokens[each].feats for each in parts)
    return tensed or bool(document.dependents(index, "nsubj", "csubj", "expl"))


def clause_head(document: Document, index: int) -> int:
    """The predicate of the smallest clause that the token is in."""
    return next(
        each
        for each in document.ancestry(index)
        if relation(document, each) in _CLAUSES
        or document.tokens[each].head < 0
        or (relation(document, each) == "conj" and is_finite(document, each))
    )


def _clause(document: Document, head: int, shares_subject: bool = False) -> list[int]:
    """Its tokens, without the clauses that are merely set beside it.

    A subject also governs a second verb phrase, as in "no dog barked and bit".
    """
    found = [head]
    for child in document.children[head]:
        kind = relation(document, child)
        if kind == "conj" and shares_subject:
            apart = bool(document.dependents(child, "nsubj", "expl"))
        elif kind == "advcl":
            apart = bool(document.dependents(child, "mark")) and is_finite(document, child)
        else:
            apart = kind in ("conj", "parataxis") and is_finite(document, child)
        if not apart:
            found += document.subtree(child)
    return found


def _noun(document: Document, cue: Cue) -> int:
    """The head of the phrase that a determiner stands in, which may be the cue's own last word."""
    tokens, index = document.tokens, cue[-1]
    if tokens[index].upos == "ADP" and tokens[index].head > index:  # "a lot of dogs"
        return next((i for i in cue if tokens[tokens[index].head].head == i), tokens[index].head)
    while relation(document, index) in _BEFORE_NOUN and tokens[index].head >= cue[0]:
        if tokens[tokens[index].head].upos == "VERB" and relation(document, index) != "det":
            break
        index = tokens[index].head
    return index


def _phrase(document: Document, noun: int) -> list[int]:
    """A noun with its modifiers, but not the conjuncts that have a determiner of their own."""
    found = [noun]
    for child in document.children[noun]:
        kind = relation(document, child)
        if kind == "conj":
            own = document.dependents(child, "det", "nummod", "nmod:poss")
            found += [] if own or is_finite(document, child) else document.subtree(child)
        elif kind not in ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "parataxis", "punct"):
            found += document.subtree(child)
    return found


def quantifier(document: Document, cue: Cue) -> Arguments:
    """The restrictor and the body. That of an object leaves out the subject, which is wider."""
    tokens, noun = document.tokens, _noun(document, cue)
    if tokens[noun].upos == "INTJ":
        if cue[-1] + 1 == len(tokens) or is_punctuation(tokens[cue[-1] + 1]):  # "No, I left."
            return ()
        return [range(cue[-1], max(_clause(document, clause_head(document, noun))) + 1)]
    if tokens[cue[0]].deprel == "cc:preconj":  # "neither Ann nor Bo"
        return ()
    restrictor = [each for each in _phrase(document, noun) if each > cue[-1]]
    top = noun
    while relation(document, top) == "conj" and not is_finite(document, top):
        top = tokens[top].head
    verb, role = tokens[top].head, relation(document, top)
    if verb < 0 and not document.dependents(top, "cop"):  # the verb was misread
        verbs = [each for each in restrictor if tokens[each].upos in ("VERB", "AUX")]
        end = min(verbs, default=noun if len(restrictor) > 1 else len(tokens))
        return [i for i in restrictor if i < end], [i for i in restrictor if i >= end]
    if role == "nsubj" or (role in ("compound", "dep") and top < verb):
        body = _clause(document, verb, shares_subject=True)
    elif role in ("obj", "iobj", "obl"):
        body = [each for each in _clause(document, verb) if each >= verb]
    else:
        body = []
    inside = set(document.subtree(top))
    return restrictor, [each for each in body if each not in inside]


def free_choice(document: Document, cue: Cue) -> Arguments:
    noun = _noun(document, cue)
    subject = relation(document, noun) == "nsubj" and noun < document.tokens[noun].head
    return quantifier(document, cue) if subject else ()


def _bare_plural(document: Document, cue: Cue) -> Arguments:
    """The cue is the noun itself, and so it is in its own restrictor."""
    noun, token = cue[0], document.tokens[cue[0]]
    if token.upos != "NOUN" or "Number=Plur" not in token.feats or noun > token.head:
        return ()
    if relation(document, noun) != "nsubj" or document.dependents(noun, "det", "nmod:poss"):
        return ()
    return _phrase(document, noun), quantifier(document, cue)[1]


def generic(document: Document, cue: Cue) -> Arguments:
    if not (found := _bare_plural(document, cue)):
        return ()
    verb = document.tokens[cue[0]].head
    parts = [document.tokens[i].feats for i in (verb, *document.dependents(verb, "aux", "cop"))]
    present = any("Tense=Pres" in each and "VerbForm=Fin" in each for each in parts)
    return found if present and "VerbForm=Part" not in parts[0] else ()


def adverb(document: Document, cue: Cue) -> Arguments:
    """The rest of the clause. Before a subject, as in "not every dog barks", that is all of it."""
    head, predicate = document.tokens[cue[-1]].head, clause_head(document, cue[-1])
    local = cue[-1] < head != predicate and relation(document, head) in ("amod", "conj")
    if document.tokens[cue[0]].deprel == "cc" and not is_finite(document, head):
        return ()  # this "nor" is under an earlier negation
    first = cue[0] == document.subtree(predicate)[0]
    if local and not first:  # "tea but not coffee"
        return [[each for each in document.subtree(head) if each > cue[-1]]]
    rest = [each for each in _clause(document, predicate, first) if each > cue[-1]]
    return [[predicate, *rest]]


def preposition(document: Document, cue: Cue) -> Arguments:
    first = document.tokens[cue[0]]
    governed = first.head if first.head >= cue[-1] else clause_head(document, cue[0])
    return [[each for each in document.subtree(governed) if each > cue[-1]]]


def subordinator(document: Document, cue: Cue) -> Arguments:
    head = document.tokens[cue[-1]].head
    if head < cue[-1] or relation(document, cue[-1]) not in ("mark", "advmod"):
        return ()
    return [[each for each in document.subtree(head) if each > cue[-1]]]


def governor(document: Document, cue: Cue) -> Arguments:
    """A definite object is left out: who avoided the tall man avoided the man."""
    tokens, word = document.tokens, cue[0]
    clauses = document.dependents(word, "ccomp", "xcomp", "csubj")
    clauses += [  # "prevented them from leaving", "a refusal to pay"
        each
        for each in document.dependents(word, "advcl", "acl")
        if each > word and not is_finite(document, each) and document.dependents(each, "mark")
    ]
    things = document.dependents(word, "obj", "nsubj:pass", "nmod")
    if tokens[word].upos == "ADJ" and not clauses:
        things += document.dependents(word, "nsubj")
    things = [each for each in things if not _is_definite(document, each)]
    found = [index for each in (*clauses, *things) for index in document.subtree(each)]
    return [found] if found else ()


def prepositional(document: Document, cue: Cue) -> Arguments:
    phrases = [
        each for each in document.dependents(cue[0], "obl", "nmod", "advcl") if each > cue[0]
    ]
    if not phrases or _is_definite(document, phrases[0]):
        return ()
    return [document.subtree(phrases[0])]


def _is_definite(document: Document, noun: int) -> bool:
    marks = (document.tokens[each] for each in document.dependents(noun, "det", "nmod:poss"))
    return document.tokens[noun].upos in ("PROPN", "PRON") or any(
        each.deprel == "nmod:poss" or "Definite=Def" in each.feats or "PronType=Dem" in each.feats
        for each in marks
    )


def excess(document: Document, cue: Cue) -> Arguments:
    head = document.tokens[cue[0]].head
    if head < cue[0]:
        return ()
    clause = document.subtree(clause_head(document, head))
    infinitives = [
        each
        for each in clause
        if each > head and relation(document, each) in _CLAUSES and not is_finite(document, each)
    ]
    return [document.subtree(infinitives[0])] if infinitives else ()


def ranking(document: Document, cue: Cue) -> Arguments:
    """The phrase that is ranked: the tallest boy need not be the tallest child."""
    noun = _noun(document, cue)
    if noun in cue and document.tokens[noun].upos == "ADV":
        return ()
    outside = document.dependents(noun, "det", "case")
    return [[each for each in _phrase(document, noun) if each not in outside]]


def comparison(document: Document, cue: Cue) -> Arguments:
    """Who has more red books than Ann need not have more books."""
    tokens = document.tokens
    sentence = document.subtree(document.ancestry(cue[0])[-1])
    degrees = [each for each in sentence if each < cue[0] and "Degree=Cmp" in tokens[each].feats]
    start = max(degrees, default=cue[0])
    if lemma(tokens[start]) == normal(tokens[start].text):  # "more" itself, unlike "taller"
        start += 1
    return [range(start, cue[0]), *preposition(document, cue)]


ARGUMENTS: dict[str, Callable[[Document, Cue], Arguments]] = {
    "quantifier": quantifier,
    "free_choice": free_choice,
    "generic": generic,
    "existential": _bare_plural,
    "adverb": adverb,
    "preposition": preposition,
    "subordinator": subordinator,
    "governor": governor,
    "prepositional": prepositional,
    "excess": excess,
    "ranking": ranking,
    "comparison": comparison,
}
