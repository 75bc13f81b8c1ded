"""Natural logic with a judge of phrases, which here is a metric that knows a few by heart."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.core.alignment import Match
from rte_cli.metrics.base import Metric
from tests.proofs import align

ENTAILS = {
    ("child drank Pepsi", "child drank soda"),
    ("children drank Pepsi", "children drank soda"),
    ("drinking Pepsi", "drinking soda"),
    ("children slept", "children got some shut-eye"),
    ("children got some shut-eye", "children slept"),
    ("play the game of cards", "play cards"),
    ("drink Pepsi", "drink soda"),
}
asked = []


class ByHeart(Metric):
    def compare(self, source, target, problem):
        asked.append((problem.text.surface(source), problem.hypothesis.surface(target)))
        return Match(0.9 if asked[-1] in ENTAILS else 0.1, "by heart", "judge")


def judged(text, hypothesis, **options):
    asked.clear()
    aligner = {"type": "natural_logic", "judge": ByHeart.model_construct()} | options
    return align(text, hypothesis, "natural-logic", "logic", {"groups.logic.aligner": aligner})


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    [
        ("No child drank soda.", "No child drank Pepsi.", "plausible"),
        ("No child drank Pepsi.", "No child drank soda.", "wrong_way"),
        ("No child drank Pepsi.", "No child drank tea.", None),
        ("No boy left without drinking Pepsi.", "No boy left without drinking soda.", "plausible"),
        ("No boy left without drinking soda.", "No boy left without drinking Pepsi.", "wrong_way"),
        ("Exactly two children drank Pepsi.", "Exactly two children drank soda.", "wrong_way"),
        ("Exactly two children slept.", "Exactly two children got some shut-eye.", "plausible"),
        ("I don't play cards.", "I don't play the game of cards.", "plausible"),
        ("A tall boy does not drink soda.", "A boy does not drink Pepsi.", "plausible"),
    ],
)
def test_the_judges_relation_is_projected_and_proves_nothing(text, hypothesis, expected):
    features = judged(text, hypothesis).features
    assert len(asked) == 2
    found = [name for name in ("proved", "plausible", "wrong_way") if features[name]]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("No dog barked.", "No poodle barked."),  # the lexicon knows
        ("No poodle barked.", "No dog barked."),
        ("A child drank Pepsi.", "A child drank soda."),  # no operator misleads the model
        ("Ann does not drink soda.", "Bill does not drink Pepsi."),  # no answer would do
        ("Ann does not drink soda.", "Ann drinks Pepsi."),
        ("Ann did not drink soda.", "Ann does not drink Pepsi."),  # the phrases hide the tense
    ],
)
def test_the_judge_is_not_asked_in_vain(text, hypothesis):
    judged(text, hypothesis)
    assert asked == []


def test_the_steps_say_what_the_model_judged():
    steps = judged("Ann does not drink soda.", "Ann does not drink Pepsi.").steps
    assert [each.detail for each in steps[1:]] == [
        "“drink soda” → “drink Pepsi”: narrower (⊐; the model scores 0.10 forth and 0.90 back), "
        "in a downward context under “not”, which makes it ⊏. "
        "So presumably the text entails (⊏): Ann↑ does not drink↓ Pepsi↓",
        "the model is right about “drink soda” and “drink Pepsi”",
        "the hypothesis follows if these assumptions hold",
    ]


def test_an_unsure_answer_is_no_entailment():
    found = judged("No child drank soda.", "No child drank Pepsi.", convinced=0.95)
    assert not found.features["plausible"]


WORDS = "not no a red tea soda drink without or"
PHRASES = st.lists(st.sampled_from(WORDS.split()), max_size=4)
SENTENCES = PHRASES.map(lambda words: f"No child drank {' '.join(words)}.")


@settings(max_examples=40)
@given(SENTENCES, SENTENCES)
def test_a_judge_that_accepts_everything_adds_no_proof_and_takes_none_away(text, hypothesis):
    alone = judged(text, hypothesis, judge=None).features
    helped = judged(text, hypothesis, convinced=0.1).features
    assert (helped["proved"], helped["refuted"]) == (alone["proved"], alone["refuted"])
    assert helped["plausible"] >= alone["plausible"]
