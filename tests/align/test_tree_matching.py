import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.align.base import Aligner
from tests.documents import document, problem

VIEWS = ["words", "quantities", "predicates"]
TERMS = [{"type": "lexical", "knowledge": ["wordnet.antonym", "wordnet.derivation"]}, "quantity"]
HIRED = "Ann///2/nsubj hire//VERB Bo///2/obj"
OWNED = "car of//ADP/3/case Ann///1/nmod"


def aligner(kind, **options):
    metric = {"type": "best", "metrics": TERMS}
    return Aligner.model_validate({"type": kind, "metric": metric} | options)


def pair(text, hypothesis):
    return problem(*(document(each, views=VIEWS) for each in (text, hypothesis)), *VIEWS[:2])


@pytest.mark.parametrize(
    ("rule", "text", "hypothesis"),
    [
        ("same", HIRED, HIRED),
        ("voice", "Bo///2/nsubj:pass hire//VERB Ann///2/obl:agent", HIRED),
        ("apposition", "Ann poet///1/appos", "Ann///3/nsubj is/be/AUX/3/cop poet"),
        ("possessive", "Ann///2/nmod:poss car", OWNED),
        ("compound", "Ann///2/compound car", OWNED),
        (
            "nominalisation",
            "Ann///2/nmod:poss acquisition of//ADP/4/case Bo///2/nmod",
            HIRED.replace("hire", "acquire"),
        ),
        ("relative", "Ann who//PRON/3/nsubj hire//VERB/1/acl:relcl Bo///3/obj", HIRED),
        ("control", "Ann///2/nsubj manage//VERB hire//VERB/2/xcomp Bo///3/obj", HIRED),
        ("path", "Ann///2/nsubj hire//VERB friend///2/obj Bo///3/nmod", HIRED),
        ("word", "Ann///2/nsubj hire//VERB Bo", HIRED),
        ("orphan", "Ann///2/nsubj paint//VERB Bo///2/obj", HIRED),
        ("antonym", HIRED.replace("hire", "fire"), HIRED),
        ("conflict", "3//NUM/2/nummod cars", "4//NUM/2/nummod cars"),
    ],
)
def test_each_rule_finds_its_triple_and_can_be_removed(rule, text, hypothesis):
    full, posed = aligner("triples"), pair(text, hypothesis)
    found, ablated = full.align(posed), full.without_part(rule).align(posed)
    assert f"triples.{rule}" in {link.source for link in found.links}
    assert f"triples.{rule}" not in {link.source for link in ablated.links}
    if rule not in ("possessive", "control"):  # "compound" and "path" stand in for those
        assert (ablated.score > found.score) == (rule in ("antonym", "conflict"))
        assert ablated.score != found.score


def test_the_seven_features_of_a_worked_pair():
    """in_m is 1 for "hire" and "Ann", 0 for "Cy", and 0.85 for "young", whose head is lost."""
    text = f"{HIRED} young//ADJ/3/amod"
    posed = pair(text, text.replace("Bo", "Cy"))
    found = aligner("triples", summed=True).align(posed)
    assert found.features == pytest.approx(
        {"in_degree": 2.85, "out_degree": 0.5 + 0.85, "names": 1}
        | {"antonym": 0, "negation": 0, "superlative": 0}
    )
    assert found.score == pytest.approx((1 + (1 + 0.85 / 2) / 2) / 2)
    assert aligner("triples").align(posed).features["in_degree"] == pytest.approx(2.85 / 4)


def test_negation_lowers_the_triples_under_the_verb_and_turns_its_out_degree():
    found = aligner("triples", summed=True).align(pair(f"{HIRED} not//PART/2/advmod", HIRED))
    assert [found.features[name] for name in ("in_degree", "out_degree", "negation")] == [1, -1, 1]


@pytest.mark.parametrize(
    ("text", "fitness"),
    [
        (HIRED, 1),
        ("Ann///2/nsubj hire//VERB friend///2/obj Bo///3/nmod", 0.9),
        ("Ann///2/nsubj hire//VERB Bo", 0.7),
    ],
)
def test_local_fitness_takes_in_the_parent_and_the_edge(text, fitness):
    assert aligner("fitness").align(pair(text, HIRED)).links[-1].score == pytest.approx(fitness)


@pytest.mark.parametrize(
    ("adjustment", "text", "hypothesis", "factor"),
    [
        ("negation", f"{HIRED} not//PART/2/advmod", HIRED, -1),
        ("antonym", HIRED.replace("hire", "fire"), HIRED, -1),
        ("swap", "Bo///2/nsubj hire//VERB Ann///2/obj", HIRED, -1),
        ("conflict", "3//NUM/2/nummod cars", "4//NUM/2/nummod cars", -1),
        ("quantities", "cars", "4//NUM/2/nummod cars", 0.5),
    ],
)
def test_each_global_adjustment_can_be_removed(adjustment, text, hypothesis, factor):
    full, posed = aligner("fitness"), pair(text, hypothesis)
    found, ablated = full.align(posed), full.without_part(adjustment).align(posed)
    assert found.score == pytest.approx(factor * ablated.score) != 0
    assert adjustment in [step.name for step in found.steps]


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        (f"{HIRED.replace('hire', 'fire')} not//PART/2/advmod", HIRED),
        ("Cy///2/nsubj hire//VERB not//PART/2/advmod", HIRED),
        ("Bo///2/nsubj marry//VERB Ann///2/obj", HIRED.replace("hire", "marry")),
    ],
    ids=["a negated antonym", "another event", "a symmetric verb"],
)
def test_what_only_looks_opposed_is_not(text, hypothesis):
    assert aligner("fitness").align(pair(text, hypothesis)).score > 0


@st.composite
def forests(draw):
    words = st.sampled_from(
        ["dog//NOUN", "win//VERB", "lose//VERB", "not//PART", "3//NUM", "of//ADP"]
    )
    relations = st.sampled_from(["nsubj", "obj", "advmod", "nmod", "case", "appos", "conj", "acl"])
    heads = [draw(st.integers(0, at)) for at in range(draw(st.integers(1, 7)))]
    return " ".join(f"{draw(words)}/{head}/{draw(relations) if head else ''}" for head in heads)


@pytest.mark.parametrize("kind", ["triples", "fitness"])
@settings(max_examples=40)
@given(forests(), forests())
def test_any_forests_get_one_link_for_each_word(kind, text, hypothesis):
    posed, chosen = pair(text, hypothesis), aligner(kind)
    found = chosen.align(posed)
    words = sorted({token for each in posed.targets for token in each.tokens})
    assert [link.hypothesis.head for link in found.links] == words
    assert all(-1 <= link.score <= 1 for link in found.links)
    assert found.score <= 1
    assert tuple(found.features) == chosen.feature_names()


@pytest.mark.parametrize(
    ("text", "hypothesis", "reason"),
    [
        (HIRED, HIRED, "the text has object(hire, bo)"),
        (
            "Ann///2/nsubj hire//VERB friend///2/obj Bo///3/nmod",
            HIRED,
            "the text has the words of object(hire, bo) close together, but not in that relation",
        ),
        (
            "Ann///2/nsubj paint//VERB Bo///2/obj",
            HIRED,
            "the text has the dependent of object(hire, bo), and no match for its head",
        ),
        (
            "cars 3//NUM/1/nummod",
            "cars 4//NUM/1/nummod",
            "3 excludes 4, in the place of nummod(cars, 4)",
        ),
    ],
)
def test_a_triples_link_says_what_the_text_has_of_it(text, hypothesis, reason):
    assert aligner("triples").align(pair(text, hypothesis)).links[-1].reason == reason
