"""The expected trees follow the UD guidelines; the parses are written as spaCy gives them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.annotators.tree import Word, link
from rte_cli.annotators.ud import chinese as ud_chinese
from rte_cli.annotators.ud import english as ud_english
from rte_cli.annotators.ud import german as ud_german
from rte_cli.annotators.uniform import annotation
from tests.annotators.guarantees import check, edges

CONVERTERS = {"en": ud_english, "zh": ud_chinese, "de": ud_german}
LEMMAS = {"is": "be", "are": "be", "ist": "sein", "worden": "werden"}


def converted(language, rows):
    words, start = [], 0
    for index, (form, upos, xpos, _, label, *entity) in enumerate(rows):
        place = (form, start, start + len(form))
        words.append(Word(index, *place, LEMMAS.get(form, form), upos, xpos, "", label, 0, *entity))
        start += len(form) + 1
    words = link(words, [int(row[3]) - 1 for row in rows])
    CONVERTERS[language].convert(words)
    return annotation(words, language)


@pytest.mark.parametrize(
    ("language", "parse", "expected"),
    [
        (
            "en",
            "It/PRON/PRP/2/nsubj is/AUX/VBZ/0/ROOT not/PART/RB/2/neg in/ADP/IN/2/prep "
            "Rome/PROPN/NNP/4/pobj",
            "root(,Rome) nsubj(Rome,It) cop(Rome,is) advmod(Rome,not) case(Rome,in)",
        ),
        (
            "en",
            "There/PRON/EX/2/expl are/VERB/VBP/0/ROOT cats/NOUN/NNS/2/attr ,/PUNCT/,/3/punct "
            "dogs/NOUN/NNS/3/conj and/CCONJ/CC/5/cc hens/NOUN/NNS/5/conj",
            "root(,are) expl(are,There) nsubj(are,cats) punct(dogs,,) conj(cats,dogs) "
            "cc(hens,and) conj(cats,hens)",
        ),
        (
            "en",
            "left/VERB/VBD/0/ROOT after/ADP/IN/1/prep eating/VERB/VBG/2/pcomp "
            "because/SCONJ/IN/1/prep of/ADP/IN/4/pcomp rain/NOUN/NN/4/pobj",
            "root(,left) mark(eating,after) advcl(left,eating) case(rain,because) "
            "fixed(because,of) obl(left,rain)",
        ),
        (
            "en",
            "made/VERB/VBD/0/ROOT him/PRON/PRP/3/nsubj pay/VERB/VB/1/ccomp $/SYM/$/6/quantmod "
            "5/NUM/CD/6/compound million/NUM/CD/3/dobj",
            "root(,made) obj(made,him) xcomp(made,pay) obj(pay,$) nummod($,million) "
            "compound(million,5)",
        ),
        (
            "en",
            "Dr./PROPN/NNP/3/compound Ann/PROPN/NNP/3/compound/B-PERSON "
            "Lee/PROPN/NNP/0/ROOT/I-PERSON of/ADP/IN/3/prep World/PROPN/NNP/6/compound/B-ORG "
            "Bank/PROPN/NNP/4/pobj/I-ORG",
            "root(,Ann) nmod:desc(Ann,Dr.) flat(Ann,Lee) case(Bank,of) compound(Bank,World) "
            "nmod(Ann,Bank)",
        ),
        (
            "zh",
            "猫/NOUN/NN/3/conj 和/CCONJ/CC/3/cc 狗/NOUN/NN/6/nsubjpass 被/X/LB/6/auxpass "
            "人/NOUN/NN/6/nsubj 抓/VERB/VV/0/ROOT",
            "root(,抓) nsubj:pass(抓,猫) conj(猫,狗) cc(狗,和) case(人,被) obl:agent(抓,人)",
        ),
        (
            "de",
            "Es/PRON/PPER/2/sb ist/AUX/VAFIN/0/ROOT von/ADP/APPR/5/sbp Eva/PROPN/NE/3/nk "
            "gebaut/VERB/VVPP/6/oc worden/AUX/VAPP/2/oc",
            "root(,gebaut) nsubj:pass(gebaut,Es) aux(gebaut,ist) aux:pass(gebaut,worden) "
            "obl:agent(gebaut,Eva) case(Eva,von)",
        ),
    ],
)
def test_constructions(language, parse, expected):
    rows = [word.split("/") for word in parse.split()]
    assert edges(converted(language, rows)) == set(expected.split())


@pytest.mark.parametrize("language", CONVERTERS)
@settings(max_examples=200)
@given(random=st.randoms(use_true_random=True))
def test_any_tree_stays_one_tree(language, random):
    labels = [*CONVERTERS[language].RELATIONS, "conj", "cc", "punct", "ccomp", "nsubj", "appos"]
    labels += ["compound", "nummod", "acl", "aux", "expl"]
    forms = [*LEMMAS, "as", "well", "such", "in", "order", "it", "at", "least", "5", ","]
    forms += ["than", "more", "that", "either", "who", "-", "no"]
    for _ in range(10):
        some_labels, some_forms = random.sample(labels, 4), random.sample(forms, 4)
        size = random.randint(1, 9)
        order = random.sample(range(1, size + 1), size)
        heads = {word: random.choice(order[:rank] or [0]) for rank, word in enumerate(order)}
        rows = [
            (
                random.choice(some_forms),
                random.choice(["NOUN", "PROPN", "VERB", "AUX", "ADP", "ADJ", "NUM"]),
                random.choice(["$", "IN", "TO", "VB", "VBZ", "VBG", "NN", "VAFIN", "VVPP"]),
                heads[word],
                random.choice(some_labels) if heads[word] else "ROOT",
                random.choice(["", "B-PERSON", "I-PERSON", "I-DATE"]),
            )
            for word in sorted(heads)
        ]
        result = converted(language, rows)
        check(" ".join(row[0] for row in rows), result)
        assert sum(token.head == -1 for token in result.tokens) == 1


def test_a_repair_cannot_make_a_cycle():
    rows = [("most", "ADJ", "JJS", 0, "ROOT"), ("than", "ADP", "IN", 1, "quantmod")]
    check("most than", converted("en", rows))
    top, below = link([Word(i, "a", i, i + 1, "a", "X", "", "", "dep", 0) for i in (0, 1)], [-1, 0])
    top.attach(below)
    assert (top.head, below.head) == (None, top)
