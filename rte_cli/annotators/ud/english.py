"""From the ClearNLP trees of spaCy's English parser to Universal Dependencies v2.

The words named here are closed classes. They are part of the conversion, and so of the annotator's
cache key, which the language's data files are not.
"""

from collections.abc import Sequence

from rte_cli.annotators.tree import NOMINALS, SUBJECTS, Word, attach_punctuation, flatten_conjuncts
from rte_cli.annotators.ud import english_phrases as phrases
from rte_cli.annotators.ud.english_repairs import repair

RELATIONS = {
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod": "compound",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "ccomp",
    "pobj": "obj",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_PLACES = """here there where how back out up down over away off outside inside outdoors indoors
upstairs downstairs nearby abroad home together far close"""
PLACES = _PLACES.split()
ADDRESSING = ("tell", "ask", "inform", "warn", "assure", "remind", "convince", "persuade", "urge")
# The lemmatizer misses these when the apostrophe is curly or absent.
CLITICS = {
    ("re", "VBP"): "be",
    ("m", "VBP"): "be",
    ("s", "VBZ"): "be",
    ("ve", "VBP"): "have",
    ("ll", "MD"): "will",
}
TAGS = {"cop": "AUX", "aux": "AUX", "aux:pass": "AUX", "compound:prt": "ADP"}


def convert(words: Sequence[Word]) -> None:
    for word in words:
        word.deprel = RELATIONS.get(word.label, word.label)
        word.lemma = CLITICS.get((word.lower.lstrip("'’"), word.xpos), word.lemma)
    flatten_conjuncts(words)
    phrases.join_fixed(words)
    # A step that reads what a word's head is comes after those that change heads.
    for step in (_preposition, _small_clause, phrases.amount, phrases.name, phrases.date):
        for word in words:
            step(word)
    for word in words:
        _modifier(word)
    repair(words)
    for step in (_copula, _run_on, _tag):
        for word in words:
            step(word)
    attach_punctuation(words)


def _preposition(word: Word) -> None:
    """The object heads its phrase, and the preposition is its `case` or, in a clause, `mark`."""
    objects = [each for each in word.labelled("pobj", "pcomp") if each.deprel in ("obj", "ccomp")]
    if not objects and word.label == "prep" and word.deprel != "case":
        objects = [each for each in word.dependents("obl") if each.index > word.index]
        objects = objects or [each for each in word.dependents("amod") if each.index > word.index]
    if not objects:
        return
    inner = objects[-1]
    _preposition(inner)  # "out of the box", "from under the bed"
    heir = inner.head if inner.head and inner.head is not word else inner
    if word.lower == "in" and heir.lower == "order" and (purposes := heir.dependents("acl")):
        heir.attach(word, "fixed")
        word.deprel = "advcl"
        word.demote(purposes[0], "mark", keep=["fixed"])
        return
    clause = heir.label == "pcomp" and heir.upos in ("VERB", "AUX")
    if word.deprel in ("obl", "obl:agent", "iobj", "advmod", "compound:prt"):
        word.deprel = "advcl" if clause else "obl:agent" if word.label == "agent" else "obl"
    word.demote(heir, "mark" if clause else "case", keep=["fixed"])


def _small_clause(word: Word) -> None:
    """In "made him leave" and "want him to leave", "him" is the upper verb's object."""
    head, subjects = word.head, word.dependents("nsubj", "nsubj:pass")
    if word.deprel != "ccomp" or not head or not subjects or word.dependents("mark"):
        return
    verb = next(iter(word.dependents("aux", "aux:pass")), word)
    if verb.xpos in ("MD", "VBD", "VBP", "VBZ") or subjects[0].xpos.startswith("W"):
        return
    if head.index < subjects[0].index and head.lemma != "be" and not head.dependents("obj"):
        subjects[0].attach(head, "obj")
        word.deprel = "xcomp"


def _modifier(word: Word) -> None:
    """The relations that UD names by the kind of word on either end."""
    if not (head := word.head):
        return
    under_noun = head.upos in NOMINALS
    if head.deprel == "cc" and head.head and word.deprel != "fixed":
        word.attach(head.head)  # "but also"
    elif word.deprel == "obl" and word.label == "prep" and not word.dependents("case"):
        _stranded(word, head)
    elif word.deprel in ("obl", "obl:unmarked") and under_noun:
        word.deprel = word.deprel.replace("obl", "nmod")
    elif word.deprel == "advcl" and under_noun:
        word.deprel = "acl"
    elif word.deprel == "acl:relcl" and not word.dependents(*SUBJECTS):
        word.deprel = "acl" if any(each.xpos == "TO" for each in word.children) else word.deprel
    elif word.deprel == "aux" and word.xpos == "TO":
        word.deprel = "mark"
    elif word.deprel == "compound" and word.upos == "ADJ":
        word.deprel = "amod"
    elif word.deprel == "obj" and head.lemma in ADDRESSING and head.dependents("ccomp", "xcomp"):
        word.deprel = "iobj"


def _stranded(word: Word, head: Word) -> None:
    """A preposition with no object of its own: "the town that she lives in"."""
    fronted = [each for each in head.dependents("obj") if each.index < head.index]
    if fronted:
        fronted[0].deprel = "obl"
        word.attach(fronted[0], "case")


def _copula(word: Word) -> None:
    """The predicate heads the clause. Existential "be" stays a verb, with its subject."""
    if word.lemma != "be" or word.deprel in ("aux", "aux:pass", "cop", "fixed"):
        return
    complements = word.dependents("xcomp")
    predicates = [each for each in complements if not _is_clause(each)]
    if word.dependents("expl"):
        for subject in predicates[:1]:
            subject.deprel = "nsubj"
        return
    after = [each for each in word.dependents("obl", "ccomp", "xcomp") if each.index > word.index]
    places = [each for each in word.dependents("advmod") if each.lower in PLACES]
    if not (candidates := predicates[-1:] or places or after):
        return
    heir = candidates[0]
    subjects = word.dependents(*SUBJECTS)
    if _is_clause(heir):
        for subject in subjects:
            subject.deprel = f"{subject.deprel.partition(':')[0]}:outer"
    elif subjects and subjects[0].lower == "it" and heir.upos == "ADJ":
        extraposed = [each for each in after if each is not heir and _is_clause(each)]
        if extraposed:  # "it is hard to say"
            subjects[0].deprel, extraposed[0].deprel = "expl", "csubj"
    word.demote(heir, "cop")


def _is_clause(word: Word) -> bool:
    return word.label in ("ccomp", "xcomp") or bool(word.dependents("cop"))


def _run_on(word: Word) -> None:
    """Of two clauses side by side, the parser makes the first a `ccomp` of the second.

    Fronted speech looks the same, but leaves its verb with no other complement.
    """
    earlier = [each for each in word.dependents("ccomp") if each.index < word.index]
    later = [
        each for each in word.dependents("obj", "xcomp", "ccomp", "cop") if each not in earlier
    ]
    if not earlier or word.lemma in ADDRESSING:
        return
    if later or word.upos != "VERB" or word.dependents("aux:pass"):
        first = earlier[0]
        first.attach(word.head, word.deprel)
        for other in [*earlier[1:], word]:
            other.attach(first, "parataxis")
        for stop in word.dependents("punct")[-1:]:
            if stop.index > word.index:
                stop.attach(first)


def _tag(word: Word) -> None:
    if word.deprel in TAGS:
        word.upos = TAGS[word.deprel]
    elif word.upos == "AUX" and word.xpos != "MD":
        word.upos = "VERB"
    elif word.xpos == "WRB":
        word.upos = "ADV"
    elif (word.xpos == "IN" or word.lower == "at") and word.deprel in ("case", "mark"):
        word.upos = "ADP" if word.deprel == "case" else "SCONJ"
