"""From the ClearNLP trees of spaCy's English parser to Universal Dependencies v2.

The words named here are the closed classes that the UD guidelines for English list. They are part
of the conversion, and so of the annotator's cache key, which the language's data files are not.
"""

from collections.abc import Sequence

from rte_cli.views.annotators.tree import Word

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
NOMINALS = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")
SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "expl")
NEGATORS = ("not", "n't", "n’t", "nt", "never")
SPLIT_COMPLEMENTS = ("advmod", "amod")
FIXED = {
    tuple(phrase.split("_"))
    for phrase in """according_to as_well_as as_well because_of due_to instead_of prior_to such_as
    rather_than so_that in_order of_course as_if as_though each_other one_another""".split()
}
FIXED_BEFORE_NUMBER = {("more", "than"), ("less", "than"), ("fewer", "than"), ("up", "to")}


def convert(words: Sequence[Word]) -> None:
    for word in words:
        word.deprel = RELATIONS.get(word.label, word.label)
        if word.label == "neg" or word.text.lower() in NEGATORS:
            word.mark("Polarity=Neg")
    for word in words:
        if word.label in ("prep", "agent", "dative", "pcomp", "conj", "ROOT"):
            objects = [each for each in word.dependents() if each.label in ("pobj", "pcomp")]
            if objects:
                if word.deprel == "obl" and word.head and word.head.upos in NOMINALS:
                    word.deprel = "nmod"
                word.demote(objects[0], "case")
