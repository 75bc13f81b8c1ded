import pytest

from rte_cli.reasoning.slim.search import NAMES
from tests.proofs import align, verdict

NEEDED = [
    ("apposition", "Ann Lee, a poet, lives in Leeds.", "Ann Lee is a poet."),
    ("apposition", "The mayor, Ann Lee, opened the bridge.", "Ann Lee opened the bridge."),
    ("apposition", "The ship sank in Bergen, Peru.", "The ship sank in Peru."),
    ("noun_phrase", "The old mill in Leeds burned down.", "The mill is in Leeds."),
    ("noun_phrase", "The wooden bridge collapsed.", "The bridge is wooden."),
    ("noun_phrase", "A group of soldiers crossed the river.", "Soldiers crossed the river."),
    ("possessive", "Ann's farm was flooded.", "Ann has a farm."),
    ("coreference", "Ann Lee came home. She sold the farm.", "Ann Lee sold the farm."),
    ("nominalisation", "Acme's acquisition of the mine angered us.", "Acme acquired the mine."),
    ("idiom", "The old king kicked the bucket.", "The king died."),
    ("phrasal_verb", "The board threw out the plan.", "The board rejected the plan."),
    ("phrasal_verb", "The board threw the plan out.", "The board rejected the plan."),
    ("circumstance", "In 1990, Ann sold a cow and bought a horse.", "Ann bought a horse in 1990."),
    ("apposition", "Ann works in the town of Leeds.", "Leeds is a town."),
    ("apposition", "Ann Lee is the mayor. Ann Lee sold a cow.", "The mayor sold a cow."),
    ("noun_phrase", "Ann Lee is a Swedish diplomat.", "Ann Lee is Swedish."),
    ("coreference", "A Swedish editor arrived. The editor wept.", "A Swedish editor wept."),
    ("conjunction", "The farmer grows apples and pears.", "The farmer grows pears."),
    ("conjunction", "The farmer bought a horse and sold a cow.", "The farmer sold a cow."),
    (
        "contraction",
        "A shuttle landed safely. Crowds love a space shuttle.",
        "The space shuttle landed.",
    ),
    ("modality", "The team did not win the cup.", "The team never won the cup."),
    ("embedding", "The team failed to win the cup.", "The team did not win the cup."),
]


def test_every_operator_has_a_case():
    assert {name for name, _, _ in NEEDED} == set(NAMES)


@pytest.mark.parametrize(("operator", "text", "hypothesis"), NEEDED)
def test_a_result_names_the_operator_and_fails_without_it(operator, text, hypothesis):
    names = [step.name for step in align(text, hypothesis).steps]
    assert (names[-1], operator in names) == ("plausible", True)
    found = verdict(text, hypothesis, settings={"without": f"rule:{operator}"})
    assert found != "plausible"
