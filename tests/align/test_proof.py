import pytest

from rte_cli.core.errors import RteError
from tests.proofs import align, verdict

LOGIC = {"groups.proof.aligner.logic": {"type": "natural_logic", "metric": "word"}}
ENTAILED = [
    ("The farm was sold by Ann.", "Ann sold the farm."),
    ("Ann sold the farm to Bob.", "Bob bought the farm from Ann."),
    ("The jury gave Ann a prize.", "Ann received a prize."),
    ("The storm sank the ship.", "The ship sank."),
    ("Ann bought a poodle.", "Ann bought a dog."),
    ("The team managed to win the cup.", "The team won the cup."),
    ("The team did not fail to win the cup.", "The team won the cup."),
    ("Bob regrets that Ann sold the farm.", "Ann sold the farm."),
    ("The team won the cup.", "The team may win the cup."),
    ("International Business Machines hired 104 people.", "IBM hired about 100 people."),
    ("Every student passed the exam.", "All students passed the exam."),
    ("Ann was arrested in Cairo.", "Ann was arrested in Egypt."),
    ("The Rolls-Royce factory closed.", "The Rolls-Royce factory closed."),
    ("The company paid $2 million.", "The company paid two million dollars."),
    ("Peru's new minister Ann Lee resigned.", "Ann Lee is the minister of Peru."),
    ("Ann visited Paris, home of the Louvre.", "The Louvre is located in Paris."),
    ("The baby snored.", "The baby slept."),
    ("The earthquake killed 30 people.", "30 people died."),
    ("The firm did not buy the farm.", "The firm did not purchase the farm."),
    ("Mary met John. He smiled.", "John smiled."),
    ("Bill does not know that Ann left.", "Ann left."),
    ("Ann said that Bob bought a poodle.", "Ann said that Bob bought a dog."),
    ("If it rains, Ann will stay home.", "If it rains, Ann will stay home."),
    ("Whether or not the doctor thanked the judge, the actor waited.", "The actor waited."),
    ("Every student passed the hard exam.", "Every student passed the exam."),
    ("Ann has five children.", "Ann has at least three children."),
    ("A man is sleeping.", "Someone is sleeping."),
]
CONTRADICTED = [
    ("There is no cat sleeping on a sofa", "A cat is sleeping on a sofa"),
    ("A woman is riding a horse.", "There is no woman riding a horse."),
    ("Ann didnt leave.", "Ann left."),
    ("The team did not win the cup.", "The team won the cup."),
    ("The team failed to win the cup.", "The team won the cup."),
    ("The team won the cup.", "The team did not win the cup."),
    ("Not all students passed the exam.", "All students passed the exam."),
    ("Not every student passed.", "Every student passed."),
]
OPEN = [
    ("Ann or Bill left. Ann did not leave.", "Bill left."),
    ("Ann and Bob came. Ann wept.", "Bob wept."),
    ("Mary met John. He smiled.", "Mary smiled."),
    ("Ann does not always eat meat.", "Ann does not eat meat."),
    ("Bob denied that Ann sold the farm.", "Ann sold the farm."),
    ("Bob denied that Ann sold the farm.", "Ann did not sell the farm."),
    ("The dog chased the cat.", "The cat chased the dog."),
    ("Ann sold the farm to Bob.", "Ann bought the farm from Bob."),
    ("The cat was chased by the dog.", "The cat chased the dog."),
    (
        "Born in Kingston, Surrey, Brockwell played cricket for the strong Surrey side of the "
        "last years of the 19th century.",
        "Brockwell was born in the last years of the 19th century.",
    ),
    ("The pirates sank the ship.", "The pirates sank."),
    ("Ann bought a dog.", "Ann bought a poodle."),
    ("Ann did not buy a poodle.", "Ann did not buy a dog."),
    ("Ann did not buy a red car.", "Ann bought a car."),
    ("The team may win the cup.", "The team won the cup."),
    ("The team plans to sell the stadium.", "The team sold the stadium."),
    ("If the team wins the cup, we will celebrate.", "The team won the cup."),
    ("Bob believes that Ann sold the farm.", "Ann sold the farm."),
    ("The farmer grows apples or pears.", "The farmer grows pears."),
    ("Ann Lee is the former mayor.", "Ann Lee is the mayor."),
    ("Ann sold the farm.", "Ann sold the farm in 1990."),
    ("Ann sold a farm and Bob sold a boat.", "Ann sold a boat."),
    ("The brother of the mayor sold the farm.", "The mayor sold the farm."),
    ("Ann sold the farm.", "..."),
    ("Some students passed the exam.", "All students passed the exam."),
    ("All poodles chase cats.", "All dogs chase cats."),
    ("The tower is the second tallest building.", "The tower is the tallest building."),
    ("Ann is the first woman from Peru.", "Ann is the first woman."),
    ("The Swedish foreign minister resigned.", "The Swedish prime minister resigned."),
    ("Ann and Bob bought a cow and a horse, respectively.", "Ann bought a horse."),
    ("This is not a confirmed case.", "A case was confirmed."),
    ("Bob is a former owner of the tavern.", "Bob owns the tavern."),
    ("Ann joined the Catholic Church and left England.", "Ann joined the Church of England."),
    ("Ann is a minister. The British minister in Rome resigned.", "Ann is a minister in Rome."),
    ("The flood destroyed Cairo.", "The flood destroyed Egypt."),
    # A verb that entails another may give its roles to others.
    ("The earthquake killed 30 people.", "The earthquake died."),
    ("The farmer fed the dog.", "The farmer ate the dog."),
    ("The coach taught the boy.", "The coach learned."),
    # Denials.
    ("The clerk did not murder the mayor.", "The clerk did not kill the mayor."),
    ("The clerk did not whisper.", "The clerk talked."),
    ("Not all students passed the exam.", "Students passed the exam."),
    ("Some students did not pass.", "Some students passed."),
    ("Some students passed.", "Some students did not pass."),
    ("The clerk, not the mayor, sold the car.", "The mayor sold the car."),
    ("Nobody but Ann left.", "Nobody left."),
    ("Nobody but Ann left.", "Ann left."),
    ("All students except Ann passed.", "All students passed."),
    # Events that are only spoken of.
    ("The clerk was acquitted of stealing the car.", "The clerk stole the car."),
    ("The clerk was accused of stealing the car.", "The clerk stole the car."),
    ("The clerk dreamt of winning the race.", "The clerk won the race."),
    ("The clerk falsely claimed that the mayor stole the car.", "The mayor stole the car."),
    ("The clerk almost won the race.", "The clerk won the race."),
    ("The clerk won the race.", "The clerk almost won the race."),
    ("Acme's planned acquisition of Zed collapsed.", "Acme acquired Zed."),
    ("Had the clerk sold the car, the mayor would have left.", "The clerk sold the car."),
    ("The fire killed up to 30 people.", "The fire killed 30 people."),
]


@pytest.mark.parametrize(
    ("expected", "text", "hypothesis"),
    [
        (name, *pair)
        for name, pairs in (
            ("plausible", ENTAILED),
            ("implausible", CONTRADICTED),
            ("no proof", OPEN),
        )
        for pair in pairs
    ],
)
def test_verdicts_with_every_shipped_rule(expected, text, hypothesis):
    assert verdict(text, hypothesis) == expected


@pytest.mark.parametrize(
    ("text", "hypothesis", "assumed"),
    [
        ("Ann sold the farm.", "Ann sold the farm.", "tense and scope"),
        ("Ann bought a wooden table.", "Ann bought a cheap wooden table.", "'cheap' holds"),
        ("Ann Lee of Leeds won.", "Ann Lee lives in Leeds.", "what is usual"),
        ("Police said that Ann sold the farm.", "Ann sold the farm.", "reported is true"),
        ("The mayor met the judge. He smiled.", "The mayor smiled.", "'He' is 'mayor'"),
    ],
)
def test_a_result_is_no_proof_and_names_what_it_assumes(text, hypothesis, assumed):
    found = align(text, hypothesis)
    assert (found.features["plausible"], found.features["proved"]) == (1, 0)
    assert any(assumed in step.detail for step in found.steps if step.name == "assume")


def test_a_second_prover_settles_short_pairs_only():
    text, hypothesis = "Every dog barks.", "Every poodle barks."
    assert verdict(text, hypothesis) == "no proof"
    assert verdict(text, hypothesis, settings=LOGIC) == "proved"
    assert verdict(f"{text} It rains. It pours.", hypothesis, settings=LOGIC) == "no proof"


def test_the_second_prover_must_give_proofs():
    with pytest.raises(RteError, match="'greedy' gives no proofs"):
        align(
            "A", "A", settings={"groups.proof.aligner.logic": {"type": "greedy", "metric": "word"}}
        )


def test_a_proof_gives_its_steps_in_order_and_links_the_original_words():
    text = "Ann Lee came home. She sold the farm to Bob."
    hypothesis = "Bob bought the farm from Ann."
    found = align(text, hypothesis)
    assert [step.name for step in found.steps if step.name != "assume"][-2] == "compare"
    derivation = [step.name for step in found.steps if step.detail.startswith("text: ")]
    assert (derivation[0], set(derivation[1:])) == ("clause", {"coreference", "verbs"})
    links = {
        hypothesis[slice(*each.hypothesis.spans[0])]: text[slice(*each.text.spans[0])]
        for each in found.links
    }
    assert links == {"Bob": "Bob", "bought": "sold", "farm": "farm", "Ann": "Ann"}
    assert (found.score, found.features["plausible"]) == (1, 1)


def test_a_failure_names_what_stayed_uncovered_and_scores_the_share_covered():
    found = align("Ann sold the farm.", "Ann sold the farm and Bob wept.")
    assert (found.steps[-2].detail, found.score) == ("Bob, wept", 3 / 5)
    assert sum(link.text is None for link in found.links) == 2


def test_the_depth_limits_a_sequence_of_operators():
    pair = "Ann Lee came home. She sold the farm to Bob.", "Bob bought the farm from Ann."
    found = [verdict(*pair, settings={"groups.proof.aligner.depth": n}) for n in (0, 2)]
    assert found == ["no proof", "plausible"]


def test_a_search_that_met_its_limit_says_so():
    pair = "The clerk sold a tractor to the mayor.", "The mayor bought a tractor."
    steps = align(*pair, settings={"groups.proof.aligner.limit": 0}).steps
    assert [step.name for step in steps[-3:]] == ["limit", "uncovered", "no proof"]


def test_the_threshold_is_the_share_of_words_that_a_plausible_result_needs():
    pair = "Ann bought a wooden table.", "Ann bought a cheap wooden table."
    found = [verdict(*pair, settings={"groups.proof.aligner.threshold": t}) for t in (0.6, 1)]
    assert found == ["plausible", "no proof"]


def test_reports_need_not_be_trusted():
    distrust = {"groups.proof.aligner.trust_reports": False}
    assert verdict("Police said that Ann fled.", "Ann fled.", settings=distrust) == "no proof"


def test_verbnet_maps_the_object_of_a_cause_to_the_subject_of_its_result():
    pair = "The storm sank the ship.", "The ship sank."
    assert "VerbNet" in align(*pair).steps[-3].detail
    assert verdict(*pair, settings={"without": "rule:verbnet"}) == "no proof"


def test_a_failed_proof_shows_the_statements_of_both_sides():
    found = align("Acme opened a factory.", "Bo sings.")
    assert [step.name for step in found.steps[:2]] == ["the text says", "to be shown"]
    assert found.steps[0].detail == "open(subject=Acme, object=a factory)"
    assert found.steps[1].detail.startswith("sing(subject=Bo)")


def test_a_failed_proof_shows_the_comparison_that_failed():
    found = align("Mary loves John.", "John loves Mary.")
    assert "love(subject=Mary, object=John) does not settle" in found.steps[-3].detail
