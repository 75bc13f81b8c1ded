"""Repairs of English trees that no grammar allows, such as a verb with two subjects.

Each repair looks at one word, and changes nothing unless the tree is plainly wrong there. They run
on UD's relations, while "be" still heads its clause.
"""

from collections.abc import Sequence
from itertools import takewhile

from rte_cli.annotators.tree import SUBJECTS, Word
from rte_cli.annotators.ud.english_faults import FINITE, REPORTING

NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
RELATIVE_PRONOUNS = ("that", "which", "who", "whom")
AMOUNTS = ("more", "less", "fewer")
_IN_NOUN_PHRASE = ("DT", "JJ", "NN", "CD")  # beginnings of tags


def repair(words: Sequence[Word]) -> None:
    for step, applies in STEPS:
        for word in words:
            if word.deprel in applies or word.lower in applies:
                step(word, words)


def _prefix(word: Word, words: Sequence[Word]) -> None:
    """The parser learned "co-owner" as one word, and gives its three tokens the same relation."""
    run = words[word.index - 1 : word.index + 2]
    if len(run) < 3 or word.deprel == "punct":
        return
    prefix, _, stem = run
    if prefix.end != word.start or word.end != stem.start or not prefix.text.isalpha():
        return
    top = next((each for each in reversed([stem, *stem.ancestors()]) if each in run), stem)
    if top is not stem:
        stem.attach(top.head, top.deprel)
    for part, deprel in ((prefix, "compound"), (word, "punct")):
        part.attach(stem, deprel)
    for child in prefix.dependents() + word.dependents():
        child.attach(stem)
    word.upos = "PUNCT"


def _bare_auxiliary(word: Word, _: Sequence[Word]) -> None:
    """The dependents of an auxiliary are its verb's."""
    for child in word.dependents() if word.head else ():
        child.attach(word.head)


def _progressive(word: Word, words: Sequence[Word]) -> None:
    """In "is swimming", "is" is an auxiliary."""
    head = word.head
    if not head or head.lemma != "be" or word.xpos != "VBG" or head.dependents("expl"):
        return
    between = words[head.index + 1 : word.index]
    if head.index < word.index and all(each.deprel == "advmod" for each in between):
        head.demote(word, "aux")


def _loose_conjunction(word: Word, words: Sequence[Word]) -> None:
    """A conjunction joins the phrase after it: "a poet *and* every painter came"."""
    first = word.head
    if not first or first.index > word.index or word.children:
        return
    if not (second := _phrase_from(word.index + 1, words)) or second.governs(first):
        return
    if second.deprel != "conj":
        if first.upos not in NOUNS or second.upos not in NOUNS or second.deprel == "compound":
            return
        if second.deprel in SUBJECTS:
            if first.head is not second.head or first.entity.endswith("DATE"):
                return  # a clause starts here
            first.deprel = second.deprel
        second.attach(first.head if first.deprel == "conj" else first, "conj")
    word.attach(second)


def _either(word: Word, _: Sequence[Word]) -> None:
    """In "either Ann sings or Bo dances", "either" opens the list of clauses."""
    noun = word.head
    if noun and noun.deprel in SUBJECTS and noun.head and noun.head.dependents("conj"):
        determines = noun.upos == "NOUN" and noun.dependents("det", "nmod:poss") == [word]
        if not determines and not noun.dependents("conj"):
            word.attach(noun.head, "cc:preconj")
            word.upos = "CCONJ"


def _unlike_conjunct(word: Word, _: Sequence[Word]) -> None:
    """A participle is joined to a participle: "is posing for a photo and *holding* a drink"."""
    first = word.head
    if not first or first.upos not in NOUNS or word.xpos not in ("VBG", "VBN"):
        return
    if verb := next((each for each in first.ancestors() if each.xpos == word.xpos), None):
        word.attach(verb.head if verb.deprel == "conj" else verb)


def _second_subject(word: Word, _: Sequence[Word]) -> None:
    """Of two subjects, one is an object in a relative clause: "the man who saw *Ann* left"."""
    verb = word.head
    if not verb or len(subjects := verb.dependents(*SUBJECTS)) != 2 or word is not subjects[1]:
        return
    first = subjects[0]
    if first.lower in RELATIVE_PRONOUNS and verb.deprel == "acl:relcl":
        first.deprel = "nsubj:outer" if verb.dependents("obj") else "obj"
    elif inner := _wanting_object(first, word):
        word.attach(inner, "obj")


def _swallowed_verb(word: Word, _: Sequence[Word]) -> None:
    """Lifts the main verb out of the subject's relative clause: "The dog that bit Ann *ran*"."""
    noun = word.head
    if not noun or noun.head or noun.upos not in NOUNS:
        return
    verbs = [each for each in noun.subtree() if each.index > word.index and _is_unlinked(each)]
    if len(verbs) != 1:
        return
    verb = verbs[0]
    for subject in verb.dependents(*SUBJECTS):
        if not (inner := _wanting_object(noun, subject)):
            return
        subject.attach(inner, "obj")
    verb.attach(None, noun.deprel)
    noun.attach(verb, "nsubj:pass" if verb.dependents("aux:pass") else "nsubj")
    for later in [each for each in noun.subtree() if each.index > verb.index]:
        if later.head and later.head.index < verb.index:
            later.attach(verb)


def _unmarked_argument(word: Word, _: Sequence[Word]) -> None:
    """A name is no adverbial: it is the subject or the object that its verb lacks."""
    verb = word.head
    if not verb or verb.upos not in ("VERB", "AUX") or word.entity.endswith(("DATE", "TIME")):
        return
    start = min([verb, *verb.dependents("aux", "aux:pass")], key=lambda each: each.index)
    if word.upos in NOUNS and word.subtree()[-1].index == start.index - 1:
        if _is_finite(verb) and not verb.dependents(*SUBJECTS, "expl"):
            word.deprel = "nsubj:pass" if verb.dependents("aux:pass") else "nsubj"
            for each in verb.dependents("det", "amod", "nummod", "compound"):
                each.attach(word if each.index < word.index else verb)
    elif word.upos == "PROPN" and word.subtree()[0].index == verb.index + 1:
        word.deprel = word.deprel if verb.dependents("obj") else "obj"


def _second_object(word: Word, words: Sequence[Word]) -> None:
    """The object of a lone preposition ("hit a ball *off* a tee"), or the second of two."""
    verb, before = word.head, words[word.subtree()[0].index - 1]
    if not verb or not verb.index < before.index < word.index:
        return
    earlier = [each for each in verb.dependents("obj") if verb.index < each.index < word.index]
    lone = before.head is verb and not before.children
    if lone and (before.label == "prep" or (before.label == "prt" and earlier)):
        before.attach(word, "case")
        word.deprel = "obl"
    elif before in earlier and (before.upos != "NOUN" or before.dependents("det")):
        before.deprel = "iobj"


def _existential(word: Word, words: Sequence[Word]) -> None:
    """A participle after the subject of "there is" modifies it: "there is no cat *drinking*"."""
    if not (verb := word.head) or verb.lemma != "be":
        return
    later = list(takewhile(verb.governs, words[verb.index + 1 :]))
    phrase = list(takewhile(lambda each: each.xpos.startswith(_IN_NOUN_PHRASE), later))
    if not 1 < len(phrase) < len(later) or (participle := later[len(phrase)]).xpos != "VBG":
        return
    noun, modified = phrase[-1], participle.head
    if participle.deprel in ("aux", "aux:pass") and modified and modified is not verb:
        participle = modified  # "being washed"
    attributive = participle.deprel in ("amod", "compound")
    if (noun.upos == "ADJ" and not noun.children) or (attributive and phrase[0].lower != "no"):
        return  # "a big dancing bear", "an ice skating rink"
    noun.attach(verb, "nsubj")
    noun.upos = "NOUN" if noun.upos == "ADJ" else noun.upos
    for each in phrase[:-1]:
        each.attach(each.head if each.head in phrase else noun)
    if participle not in phrase:
        participle.attach(noun, "acl")
    if attributive and modified and modified.index > participle.index:
        modified.attach(participle, "obj")


def _late_participle(word: Word, words: Sequence[Word]) -> None:
    """So does one after the subject's other modifiers: "there is no boy in a hat *laughing*"."""
    verb = word.head
    if word.xpos == "VBG" and verb and verb.dependents("expl") and word.subtree()[0] is word:
        nouns = [each for each in verb.dependents("nsubj", "xcomp") if each.upos in NOUNS]
        if nouns and nouns[0].index < word.index and words[word.index - 1].text != ",":
            word.attach(nouns[0], "acl")


def _negative_determiner(word: Word, words: Sequence[Word]) -> None:
    """A "no" with no comma after it is no answer: "*No* very tall men came"."""
    noun = _phrase_from(word.index + 1, words) if word.deprel == "discourse" else None
    if noun and noun.upos == "NOUN" and not noun.dependents("det", "nmod:poss"):
        word.attach(noun, "det")
        word.upos, word.xpos = "DET", "DT"


def _relative_that(word: Word, _: Sequence[Word]) -> None:
    """The "that" of a relative clause is a pronoun."""
    verb = word.head
    if verb and verb.label in ("appos", "relcl") and verb.upos == "VERB" and word.deprel == "det":
        verb.deprel, word.deprel, word.xpos = "acl:relcl", "nsubj", "IN"
    elif verb and verb.deprel == "acl:relcl" and word.deprel == "mark":
        if not verb.dependents(*SUBJECTS, "expl"):
            word.deprel = "nsubj:pass" if verb.dependents("aux:pass") else "nsubj"
        elif not verb.dependents("obj", "ccomp", "xcomp", "aux:pass") and verb.lemma != "be":
            word.deprel = "obj"
    if word.xpos == "IN" and word.deprel in (*SUBJECTS, "obj"):
        word.upos, word.xpos = "PRON", "WDT"


def _bound(word: Word, words: Sequence[Word]) -> None:
    """The "at" of "at most three dogs" belongs to the bound, and is no preposition of the noun."""
    run = words[word.index : word.index + 3]
    if len(run) < 3 or run[1].lower not in ("least", "most") or run[2].upos != "NUM":
        return
    _, bound, number = run
    noun = word.head
    if not noun or noun is bound or word.children or not number.governs(bound):
        return
    if word.deprel == "case" and noun.deprel == "obl" and noun.head:
        noun.deprel = "obl:unmarked" if noun.head.dependents("obj") else "obj"
    word.attach(bound, "case")
    bound.deprel = "nmod"


def _standard(word: Word, words: Sequence[Word]) -> None:
    """In "shorter than 6 feet", unlike "more than 6 feet", "than" does not modify the number."""
    number, compared = word.head, words[word.index - 1]
    if word.label != "quantmod" or not number or word.deprel == "fixed" or not word.index:
        return
    noun = number.head if number.deprel == "nummod" and number.head else number
    if compared.upos not in ("ADJ", "ADV") or compared.lower in AMOUNTS or noun.index < word.index:
        return
    if noun.governs(compared):
        adverb = compared.upos == "ADV" and noun.head and noun.head.lemma != "be"
        compared.attach(noun.head, "advmod" if adverb else noun.deprel)
        for child in noun.dependents() + number.dependents():
            if child.index < compared.index:
                child.attach(compared)
    noun.attach(compared, "obl")
    word.attach(noun, "case")


def _difference(word: Word, _: Sequence[Word]) -> None:
    """In "3 more apples", both words modify the noun."""
    number = word.head
    if number and number.deprel == "nummod" and number.index == word.index - 1:
        word.attach(number.head, "amod")
    elif number and word.deprel == "amod":
        for each in word.dependents("obl:unmarked", "nummod"):
            if each.upos == "NUM":
                each.attach(number, "nummod")


def _second_sentence(word: Word, words: Sequence[Word]) -> None:
    """An abbreviation may end a sentence: "Ann lives in the U.S. *Bob* lives in Paris."."""
    start = word.subtree()[0].index
    if not start or not words[start - 1].text.endswith(".") or words[start].text.islower():
        return
    if not word.head or word.head.lower.startswith(REPORTING) or not _is_unlinked(word):
        return
    own = list(takewhile(lambda each: each.sentence == word.sentence, words[start:]))
    stops = [each for each in own if not word.governs(each)]
    if word.dependents(*SUBJECTS) and all(s.deprel == "punct" and not s.children for s in stops):
        word.attach(None, "root")
        for each in own:
            each.attach(word if each in stops else each.head)
            each.sentence = -start  # a number that no other sentence has


def _side_by_side(word: Word, words: Sequence[Word]) -> None:
    """A clause before a semicolon, or first in a list, is no complement: "Ann *left*; Bo came"."""
    main, end = word.head, word.subtree()[-1].index
    if not main or end > main.index or not _is_unlinked(word) or not main.dependents(*SUBJECTS):
        return
    stop = words[end + (words[end].upos != "PUNCT")].text
    listed = stop == "," and main.dependents("conj") and not main.lower.startswith(REPORTING)
    if stop == ";" or (listed and (main.lemma == "be" or main.dependents("obj"))):
        word.attach(main.head, main.deprel)
        for each in main.dependents():
            if each.index < word.index or (each.deprel == "conj" and listed):
                each.attach(word)
        main.attach(word, "parataxis")


def _phrase_from(start: int, words: Sequence[Word]) -> Word | None:
    """The head of the largest phrase that starts at this word."""
    if start >= len(words):
        return None
    chain = [words[start], *words[start].ancestors()]
    return next((each for each in reversed(chain) if each.subtree()[0].index == start), None)


def _wanting_object(noun: Word, phrase: Word) -> Word | None:
    """The verb of the noun's relative clause, if it has no object and the phrase comes next."""
    before = phrase.subtree()[0].index - 1
    verbs = (each for each in noun.subtree() if each.index == before and each.upos == "VERB")
    return next((verb for verb in verbs if verb is not noun and not verb.dependents("obj")), None)


def _is_finite(verb: Word) -> bool:
    first = next(iter(verb.dependents("aux", "aux:pass")), verb)
    return first.xpos in FINITE


def _is_unlinked(word: Word) -> bool:
    """Whether it heads a finite clause that no conjunction, pronoun or comma introduces."""
    if word.deprel in ("aux", "aux:pass") or not _is_finite(word):
        return False
    if word.head and word.head.lemma == "be" and word.deprel == "xcomp":
        return False
    first = word.subtree()[0]
    return not (first.xpos.startswith("W") or first.deprel in ("mark", "cc", "punct"))


# Each with the relations or the words that it looks at.
STEPS = (
    (_bare_auxiliary, {"aux", "aux:pass"}),
    (_progressive, {"xcomp", "advcl"}),
    (_negative_determiner, {"no"}),
    (_bound, {"at"}),
    (_standard, {"than"}),
    (_difference, set(AMOUNTS)),
    (_loose_conjunction, {"cc"}),
    (_either, {"either"}),
    (_unlike_conjunct, {"conj"}),
    (_relative_that, {"that"}),
    (_second_subject, set(SUBJECTS)),
    (_swallowed_verb, {"acl:relcl"}),
    (_unmarked_argument, {"obl:unmarked", "compound"}),
    (_second_object, {"obj"}),
    (_existential, {"expl"}),
    (_late_participle, {"xcomp", "advcl"}),
    (_prefix, {"-"}),
    (_second_sentence, {"advcl", "ccomp", "parataxis"}),
    (_side_by_side, {"ccomp"}),
)
