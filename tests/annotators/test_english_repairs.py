"""Sentences that spaCy's English pipeline gets wrong, with edges that they must have."""

import pytest

from rte_cli.annotators.spacy import Spacy
from tests.annotators.guarantees import check, edges

TREES = {
    # A verb taken for a noun.
    "Ann dances.": "nsubj(dances,Ann)",
    "Every farmer walks": "nsubj(walks,farmer) det(farmer,Every)",
    "Three girls jump.": "nsubj(jump,girls) nummod(girls,Three)",
    "Dogs chase cats.": "nsubj(chase,Dogs) obj(chase,cats)",
    "Rex bites Fido.": "nsubj(bites,Rex) obj(bites,Fido)",
    "If Ann sings, Bob dances.": "advcl(dances,sings) nsubj(dances,Bob)",
    "Ann sings or Bob dances.": "conj(sings,dances) nsubj(dances,Bob)",
    "Neither Ann nor Bob smokes.": "nsubj(smokes,Ann) conj(Ann,Bob)",
    "Every dog that barks bites.": "nsubj(bites,dog) acl:relcl(dog,barks)",
    "A man wearing a hat walks.": "nsubj(walks,man) obj(wearing,hat)",
    "The red alien drank coke.": "nsubj(drank,alien) obj(drank,coke)",
    "Every student who studies passes.": "nsubj(passes,student) acl:relcl(student,studies)",
    "The dog that barked left.": "nsubj(left,dog) acl:relcl(dog,barked)",
    "Ann and Bob smoke.": "nsubj(smoke,Ann) conj(Ann,Bob)",
    # Noun phrases that are to stay so.
    "A man holding tennis balls.": "compound(balls,tennis)",
    "A man with two dogs.": "root(,man) nmod(man,dogs)",
    "Two divers inspecting a large metal object in the water.": "compound(object,metal)",
    "A soccer game.": "root(,game) compound(game,soccer)",
    "A woman dressed in black.": "case(black,in) obl(dressed,black)",
    "In 2005, the firm moved to Leeds; it later closed.": "root(,moved) parataxis(moved,closed)",
    # Subjects and objects.
    "Ken studied English very hard.": "nsubj(studied,Ken)",
    "Modern art doesn't interest Tom.": "obj(interest,Tom)",
    "The cook that admired the king fed the dog.": "nsubj(fed,cook) obj(admired,king)",
    "The vase that had worried most guests didn't vanish.": "root(,vanish) obj(worried,guests)",
    "The pupils who the judges admired won.": "obj(admired,who) nsubj(admired,judges)",
    "A woman is buying a little girl a present.": "iobj(buying,girl) obj(buying,present)",
    "There is no dog running.": "nsubj(is,dog) acl(dog,running)",
    "There is no panda climbing": "nsubj(is,panda) det(panda,no) acl(panda,climbing)",
    "There is no person boiling noodles": "acl(person,boiling) obj(boiling,noodles)",
    "There is no baby being put into a cot": "nsubj(is,baby) acl(baby,put)",
    "There is no man on a bicycle riding on the beach": "acl(man,riding)",
    "There is no board meeting today.": "nsubj(is,meeting) compound(meeting,board)",
    "There is an ice skating rink.": "nsubj(is,rink)",
    "Dogs that bark do not bite.": "acl:relcl(Dogs,bark) nsubj(bark,that)",
    "Two robots that dream meet all students.": "acl:relcl(robots,dream) nsubj(dream,that)",
    "No really great tenors are modest.": "det(tenors,No)",
    "The girl is swimming.": "nsubj(swimming,girl) aux(swimming,is)",
    "The woman is outside.": "nsubj(outside,woman) cop(outside,is)",
    "Bo is a co-owner of the firm.": "nsubj(owner,Bo) det(owner,a) compound(owner,co)",
    # Prepositions.
    "A man stands next to a tree.": "obl(stands,tree) case(tree,next) fixed(next,to)",
    "Two cars are racing down the track.": "obl(racing,track) case(track,down)",
    "A little girl is hitting a ball off a tee.": "obl(hitting,tee) case(tee,off)",
    "Two dogs are playing with each other.": "obl(playing,each) case(each,with)",
    # Coordination.
    "Every poet and every painter was at the party.": "conj(poet,painter) cc(painter,and)",
    "Several young people are posing for a photo and holding drinks": "conj(posing,holding)",
    "Either Ann sings or Bob dances.": "cc:preconj(sings,Either) conj(sings,dances)",
    "Ann fears Socrates and all pilots watch.": "obj(fears,Socrates) conj(fears,watch)",
    # Sentences.
    "Ann lives in the U.S. Bob sleeps in Paris.": "root(,lives) root(,sleeps)",
    "Ann left at 5 p.m. Bob came at 6 p.m.": "root(,left) root(,came)",
    "Ann runs faster than Bob. Tom walks.": "root(,runs) root(,walks) nsubj(walks,Tom)",
    "Ann met J.D. Edwards in the U.S. last year.": "obl:unmarked(met,year)",
    # Bounds and comparisons.
    "Ann saw at most fifteen students.": "obj(saw,students) nmod(fifteen,most) case(most,at)",
    "Bob is shorter than 6 feet.": "nsubj(shorter,Bob) obl(shorter,feet) case(feet,than)",
    "Ann has 3 more apples than Bob.": "nummod(apples,3) amod(apples,more)",
}
WORDS = [
    ("Ann dances.", "dances", "dance VERB"),
    ("Bob sings and dances.", "dances", "dance VERB"),
    ("Two men dance.", "dance", "dance VERB"),
    ("The park does alarm Wayne.", "alarm", "alarm VERB"),
    ("A young man is grilling hotdogs for a party.", "grilling", "grill VERB"),
    ("Mike Tyson bit Holyfield's ear in 1990.", "bit", "bite VERB"),
    ("A man is singing.", "singing", "sing VERB"),
    ("A woman is wakeboarding.", "wakeboarding", "wakeboard VERB"),
    ("The leaves fell on her clothes.", "leaves", "leaf NOUN"),
    ("The leaves fell on her clothes.", "clothes", "clothes NOUN"),
    ("No alien used coins.", "alien", "alien NOUN"),
    ("Fido barks.", "Fido", "Fido PROPN"),
    ("Many farmers drove suvs.", "suvs", "suv NOUN"),
    ("Ann did not sing or dance.", "dance", "dance VERB"),
    ("Fluffy is a cat.", "Fluffy", "Fluffy PROPN"),
    ("Water boils.", "Water", "water NOUN"),
    ("Both dogs bark.", "dogs", "dog NOUN"),
    ("Bill spoke to everyone that John did.", "that", "that PRON"),
]


@pytest.fixture(scope="module")
def annotations():
    texts = [*TREES, *(text for text, _, _ in WORDS)]
    return dict(zip(texts, Spacy().annotate(texts), strict=True))


@pytest.mark.parametrize(("text", "expected"), TREES.items())
def test_trees(annotations, text, expected):
    check(text, annotations[text])
    assert edges(annotations[text]) >= set(expected.split())


@pytest.mark.parametrize(("text", "form", "expected"), WORDS)
def test_lemmas_and_parts_of_speech(annotations, text, form, expected):
    (token,) = (each for each in annotations[text].tokens if each.text == form)
    assert f"{token.lemma} {token.upos}" == expected


def test_a_sentence_gets_the_same_tree_alone_and_in_a_text(annotations):
    def tree(tokens):
        return [(t.lemma, t.xpos, t.deprel, t.head >= 0 and t.head - i) for i, t in tokens]

    sentences = [text for text in TREES if text.endswith(".") and text.count(".") == 1]
    (whole,) = Spacy().annotate([" ".join(sentences)])
    alone = [row for text in sentences for row in tree(enumerate(annotations[text].tokens))]
    assert tree(enumerate(whole.tokens)) == alone
