"""Finds what no grammar allows in a parse by spaCy's English pipelines, in their own labels."""

from collections.abc import Iterator, Sequence

from rte_cli.annotators.tree import Word

FINITE = ("VBZ", "VBP", "VBD", "MD")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
HELPERS = ("aux", "auxpass")
_FORMS = "be am is are was were been being have has had having do does did get gets got getting"
AUXILIARIES = (*_FORMS.split(), "m", "s", "re", "ve", "d")
_SINGULAR = ("a", "an", "every", "each", "this", "another", "neither")
_PLURAL = ("i", "you", "we", "they", "these", "those", "both", "many", "few", "several")
_PLURAL_MODIFIERS = ("sports", "sales", "arts", "arms", "rights", "services", "savings")
_EITHER_NUMBER = "fish sheep deer police people cattle staff none all some most group couple lot"
# Verbs that often take a clause with no "that".
REPORTING = ("say", "said", "think", "thought", "believ", "know", "knew", "hop", "claim", "realiz")


def faults(words: Sequence[Word]) -> list[tuple[Word, ...]]:
    """The faults of a sentence, each as the words that it involves."""
    return [fault for word in words for fault in _faults(word, words)]


def is_finite(verb: Word) -> bool:
    return verb.xpos in FINITE or any(each.xpos in FINITE for each in verb.dependents(*HELPERS))


def agrees(verb: Word, tag: str) -> bool:
    """Whether a verb with this tag would have the number of its subject, if it has one."""
    subjects = verb.dependents("nsubj", "nsubjpass")
    if tag not in ("VBZ", "VBP") or not subjects:
        return True
    noun = verb.head if subjects[-1].xpos in ("WP", "WDT") and verb.head else subjects[-1]
    if noun.lower in _EITHER_NUMBER.split() or noun.xpos in ("CD", "NNPS"):
        return True
    plural = noun.xpos == "NNS" or noun.lower in _PLURAL
    joined = {each.lower for each in noun.dependents("cc")}
    return "or" in joined or (plural or "and" in joined) == (tag == "VBP")


def _faults(word: Word, words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    tag, label, head = word.xpos, word.label, word.head
    before = words[max(word.index - 1, 0)]
    if tag in FINITE and label not in HELPERS:
        shared = label == "conj" and before.label in ("cc", "punct", "advmod")
        if not agrees(word, tag) or not (shared or word.dependents(*SUBJECTS, "det")):
            yield (word, *words[word.index + 1 : word.index + 2])
        if label in ("nsubj", "dobj", "pobj", "xcomp"):
            yield (word,)
    if not head:
        if not is_finite(word) and (tag != "VB" or word.dependents("nsubj", "npadvmod")):
            yield (word, *_outside_modifiers(word, words))
    elif _is_misfit(word, head, before):
        yield (word, head, *(_outside_modifiers(head, words) if label == "mark" else ()))


def _is_misfit(word: Word, head: Word, before: Word) -> bool:
    """Whether the word cannot have its relation to its head."""
    label, noun, under_noun = word.label, word.xpos.startswith("NN"), head.xpos.startswith("NN")
    if label in ("nsubj", "nsubjpass", "dobj"):
        return (under_noun and head.label != "ccomp") or head.dependents(label)[0] is not word
    if label in ("det", "compound", "nummod", "amod") and head.label not in ("appos", "relcl"):
        singular = word.lower in _SINGULAR and not head.dependents("nummod")
        clash = singular and head.xpos == "NNS" and bool(head.dependents("compound"))
        plural = label == "compound" and word.xpos == "NNS" and word.lower not in _PLURAL_MODIFIERS
        return head.xpos in FINITE or plural or clash
    if label == "mark":
        return under_noun or not head.head
    if label == "appos" and noun:
        return word.text.islower() and not any(e.label == "punct" for e in head.children)
    if label == "cc":
        return word.index > head.index and not head.dependents("conj")
    if label in HELPERS:
        return word.xpos not in ("MD", "TO") and word.lower.lstrip("'’") not in AUXILIARIES
    if label == "ccomp" and not word.dependents("mark") and not head.lower.startswith(REPORTING):
        return any(each.dependents("conj") for each in word.dependents("nsubj"))
    return noun and (label in ("relcl", "advcl") or (label == "conj" and head.xpos[:2] == "VB"))


def _outside_modifiers(root: Word, words: Sequence[Word]) -> list[Word]:
    """Where the verb of a verbless sentence may well be: by the root, or in a relative clause."""
    near = root.dependents("compound", "appos", "conj", "dobj")
    for verb in root.dependents("relcl"):
        near += [each for each in words if each.index > verb.index]
    return [*near, *words[root.index + 1 : root.index + 2]]
