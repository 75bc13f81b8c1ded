"""Natural logic on sentences written out in English, parsed by spaCy."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.proofs import align

PAIRS = """
proved | A poodle barked. | A dog barked.
no proof | A dog barked. | A poodle barked.
proved | No dog barked. | No poodle barked.
no proof | No poodle barked. | No dog barked.
proved | Every dog barked loudly. | Every small poodle barked.
no proof | Every student who studied passed. | Every student passed.
no proof | Every dog barked. | Some blue dog barked.
no proof | Most tall students passed. | Most students passed.
no proof | Exactly two poodles barked. | Exactly two dogs barked.
proved | Ann drinks tea without sugar. | Ann drinks tea without brown sugar.
proved | Ann never drinks tea without brown sugar. | Ann never drinks green tea without sugar.
proved | If it rains, Ann will stay. | If it rains heavily, Ann will stay.
no proof | If it rains, Ann will stay. | Ann will stay.
no proof | If Ann left, Bill cried. | Ann left.
no proof | Ann is the tallest young singer. | Ann is the tallest singer.
no proof | It is the second tallest tower. | It is the tallest tower.

proved | Every student passed. | Some student passed.
no proof | Some students passed. | All students passed.
no proof | Some of the students passed. | The students passed.
no proof | Half of the students passed. | The students passed.
no proof | Ann has more than three children. | Ann has three children.
no proof | Ann has five children. | Ann has three children.
plausible | A dog was running. | Dogs were running.
plausible | Every man loves a woman. | A woman is loved by every man.
proved | Most of the guests left. | Some of the guests left.
proved | Ann has five children. | Ann has at least three children.
refuted | Ann has five children. | Ann has fewer than three children.
no proof | Ann has at most three hundred books. | Ann has at most three books.
refuted | A big poodle barked. | No dog barked.
refuted | There is no cat sleeping on a sofa. | A cat is sleeping on a sofa.
refuted | All dogs bark. | Some dogs do not bark.
proved | Not every guest left. | Some guest did not leave.
no proof | Some students passed. | Some students did not pass.
proved | The witness said nothing. | The witness did not say anything.

refuted | Ann did not leave. | Ann left.
no proof | Ann did not buy a red car. | Ann bought a car.
implausible | A man is singing. | A man is not singing.
no proof | Ann may leave. | Ann may not leave.
no proof | Ann met a man who did not sing. | Ann met a man who sang.
no proof | Ann sang at no time. | Ann sang.
refuted | Neither Ann nor Bill left. | Bill left.
refuted | The door is open. | The door is closed.
proved | The door is closed. | The door is not open.
implausible | Ann voted for the bill. | Ann voted against the bill.
no proof | The girl smiled. | The boy smiled.
refuted | Ann is less rich than Bill. | Ann is richer than Bill.
no proof | Ann is taller than Bill. | Ann is tall.

proved | Ann and Bill left. | Bill left.
no proof | Ann or Bill left. | Bill left.
plausible | Ann left. | Ann or Bill left.
no proof | A man sang. A man danced. | A man sang and danced.
proved | Ann sang. Bill danced. | Bill danced, and Ann sang.
no proof | Ann sang. | Ann sang. Bill danced.
refuted | Ann did not sing and danced. | Ann did not dance.

implausible | This is a fake gun. | This is a gun.
no proof | Bill is an alleged thief. | Bill is a thief.
no proof | The suspected thief fled. | The thief fled.
no proof | This is a toy gun. | This is a gun.
no proof | When it rains, Ann stays home. | Ann stays home.
no proof | In the film, Ann kissed Bill. | Ann kissed Bill.
plausible | Ann is good at chess. | Ann is good.
no proof | Ann did not leave because Bill cried. | Ann did not leave.
no proof | Supposedly the guard slept. | The guard slept.
no proof | Ann lives in New York. | Ann lives in York.
plausible | Bill is a tall jockey. | Bill is a tall person.
no proof | Ann's brother died. | Ann died.
no proof | The lawyer near the artist slept. | The artist slept.
plausible | Ann ate a slice of bread. | Ann ate bread.
no proof | Ann lived in Paris. | Ann lives in Paris.
no proof | Ann was building a house. | Ann built a house.
no proof | Did Ann leave? | Ann left.

proved | Ann managed to open the door. | Ann opened the door.
refuted | Ann failed to open the door. | Ann opened the door.
proved | Ann did not fail to open the door. | Ann opened the door.
no proof | Ann tried to open the door. | Ann opened the door.
no proof | Bill forced Ann to leave. | Bill left.
proved | Bill does not know that Ann left early. | Ann left.
no proof | Bill does not know that Ann left. | Ann left early.
no proof | Bill believes that Ann left. | Ann left.
proved | Ann thanked the man who found her dog. | The man found her dog.
no proof | Ann wants a car that flies. | A car flies.

no proof | Mary loves John. | John loves Mary.
no proof | Ann flew from Paris to Rome. | Ann flew from Rome to Paris.
proved | The man was bitten by the dog. | The dog bit the man.
no proof | The man was bitten by the dog. | The man bit the dog.
proved | The dog bit the man. | The man was bitten.
no proof | The athletes studied in the museum arrived. | The athletes studied in the museum.
proved | Ann mentioned the artist that the athletes admired. | The athletes admired the artist.
no proof | The author supported the artist, or the judge saw the actor. | The judge saw the actor.
no proof | The lawyer presented in the office waited. | The lawyer presented in the office.
plausible | The students read the play. | The students read.
proved | The first kibbutz, Deganya, was small. | The first kibbutz was small.
proved | Ann bought no clothes. | Ann bought no shirts.
plausible | Ann ate a hot dog. | Ann ate a frankfurter.
plausible | Ann lives in Paris. | Ann lives in France.

no proof | Ann left early, but Bill did not. | Bill did not leave.
no proof | Ann wrote a poem, and Bill said Carl did too. | Carl wrote a poem.
no proof | If Ann left and so did Bill, Carl cried. | Bill left.
no proof | If it rains, Ann stays and Bill leaves. | Bill leaves.
no proof | Every guest except Ann left. | Every guest left.
plausible | Ann usually drinks green tea. | Ann usually drinks tea.
no proof | Ann rarely drinks green tea. | Ann rarely drinks tea.
plausible | Ann rarely drinks tea. | Ann rarely drinks green tea.

no proof | In the garden, nobody smoked. | Nobody smoked.
no proof | Ann gave Bill no money. | Ann gave no money.
no proof | Ann saw no dog. | No dog was seen.
no proof | Every pupil read a poem. | There is a poem that every pupil read.
no proof | Ann tried not to laugh. | Ann did not try to laugh.
no proof | Ann asked Bill to leave. | Ann asked to leave.
no proof | Ann was chased and bit Bill. | Ann was bitten.
no proof | Ann hurt herself. | Ann hurt her.
no proof | The trip took two hours and ten minutes. | The trip took ten minutes.
plausible | Ann and Bill lifted a piano. | Ann lifted a piano.
plausible | Ann did not sing. | Ann did not sing at her wedding.
plausible | Ann wants a poodle. | Ann wants a dog.
proved | No man or woman left. | No woman left.
proved | Ann did not sing or dance. | Ann did not dance.
proved | It was Ann who opened the door. | Ann opened the door.
proved | Ann gave Bill a book. | Ann gave a book to Bill.
proved | A dog that is big and black barked. | A black dog barked.
proved | Ann bought and sold cars. | Ann bought cars.
plausible | Ann cleaned the lens of a camera. | Ann cleaned a camera lens.

proved | Ann is taller than Bill. | Bill is shorter than Ann.
refuted | Ann is taller than Bill. | Bill is taller than Ann.
refuted | Ann is taller than Bill. | Ann is shorter than Bill.
no proof | Ann is not taller than Bill. | Bill is taller than Ann.
no proof | Ann is as tall as Bill. | Ann is taller than Bill.
no proof | Ann is as tall as Bill. | Bill is as tall as Ann.
refuted | Ann is as tall as Bill. | Bill is taller than Ann.
proved | Ann is taller than Bill. | Ann is as tall as Bill.
no proof | Every boy is taller than a girl. | A girl is shorter than every boy.
no proof | Ann is taller than Bill or Carl. | Ann is taller than Carl.
no proof | Ann is taller than Bill. | Ann is taller than Bill and Carl.

implausible | The car is red. | The car is blue.
implausible | Her pet is a cat. | Her pet is a dog.
no proof | Ann has a cat. | Ann has a dog.
no proof | Ann is a doctor. | Ann is a lawyer.
no proof | Rex is a dog. | Rex is a poodle.
no proof | The car is red. | The car is fast.
implausible | Ann was born in France. | Ann was born in Spain.
no proof | Ann was born in France. | Ann was born in Paris.
no proof | Ann was born in London. | Ann was born in Chelsea.
no proof | Ann lived in France. | Ann lived in Spain.
implausible | Ann died in 1975. | Ann died in 1979.
no proof | Ann wrote a song in 1975. | Ann wrote a song in 1979.
no proof | Ann ate a hot dog. | Ann ate a dog.
no proof | Ann has a guinea pig. | Ann has a pig.
no proof | Ann ate no dog. | Ann ate no hot dog.
proved | Ann swam in cold water. | Ann swam in water.
plausible | Ann planted a pine. | Ann planted a pine tree.
no proof | Ann bought dog food. | Ann bought a dog.
no proof | Ann is allergic to walnuts. | Ann is allergic to nuts.
plausible | Ann is allergic to nuts. | Ann is allergic to walnuts.
no proof | Ann is afraid of poodles. | Ann is afraid of dogs.

no proof | Whether or not Ann sang, Bill left. | Ann sang.
no proof | Even if Ann sang, Bill left. | Ann sang.
no proof | Ann will leave after Bill arrives. | Bill arrives.
proved | Ann left after Bill arrived. | Bill arrived.
proved | Ann did not sleep, although Bill sang. | Ann did not sleep.
no proof | Ann did not sleep. | Ann did not sleep, because Bill cried.
plausible | Ann did not sleep. | Ann did not sleep because Bill cried.
no proof | With luck, Ann will win. | Ann will win.
no proof | Ann earns 5 dollars per hour. | Ann earns 5 dollars.
plausible | Ann took Bill for a fool. | Ann took Bill.
plausible | Ann swims every morning in summer. | Ann swims every morning.

no proof | The price of red wine rose. | The price of wine rose.
no proof | Sales in Europe doubled. | Sales doubled.
no proof | The storm stranded 71 drivers and cyclists. | The storm stranded 71 drivers.
no proof | Every teacher left. | Every teacher and student left.
plausible | Every teacher and student left. | Every teacher left.
plausible | Ann read "Salt and Iron". | Ann read "Iron".
plausible | Every boy did not sing. | No boy sang.
no proof | Ann has more than 300 grains. | Ann has many grains.
no proof | Ann won less than 9% of the 500 votes. | Ann won 2% of the 500 votes.
proved | Ann won 2% of the 500 votes. | Ann won more than 1% of the 500 votes.
no proof | It was −4 degrees. | It was 4 degrees.
plausible | The king died. | The queen died.
plausible | Ann bought a stone lion. | Ann bought a lion.

no proof | Ann spent less than 5 dollars on food. | Ann spent less than 5 dollars.
no proof | The man who wins will get a prize. | The man wins.
plausible | A man who smokes is foolish. | A man smokes.
no proof | Ann stopped smoking. | Ann smoked.
no proof | Ann stopped to smoke. | Ann stopped smoking.

no proof | Ann did not speak clearly. | Ann did not speak.
no proof | Ann spoke. | Ann spoke clearly.
no proof | Ann is not definitely coming. | Ann is definitely not coming.
proved | Ann clearly did not speak. | Ann did not speak.
implausible | Ann did not answer two questions. | Ann answered two questions.
plausible | Ann did not answer some questions. | Ann did not answer some hard questions.
implausible | Ann did not see nobody. | Ann saw nobody.

plausible | Rex is a black dog. | Rex is black.
no proof | Rex is a small horse. | Rex is small.
no proof | Rex was a black dog. | Rex is black.
plausible | Ann lives in the town of Ely. | Ann lives in Ely.
proved | Ann won more games than Bill. | Ann won a game.
no proof | Ann won fewer games than Bill. | Ann won a game.
proved | Ann wrote a poem, and so did Bill. | Bill wrote a poem.
refuted | Ann is rich. Bill is not. | Bill is rich.
no proof | Ann wrote a poem, or Bill did. | Bill wrote a poem.
no proof | Ann wrote a poem. Did Bill? | Bill wrote a poem.
"""


def logic(text, hypothesis, **options):
    chosen = {"groups.logic.aligner": {"type": "natural_logic"} | options}
    return align(text, hypothesis, "natural-logic", "logic", chosen)


@pytest.mark.parametrize("line", [line for line in PAIRS.splitlines() if line])
def test_verdict(line):
    expected, text, hypothesis = line.split(" | ")
    found = logic(text, hypothesis)
    assert found.steps[-1].name == expected
    assert found.features["proved"] == (expected == "proved")
    assert found.features["refuted"] == (expected == "refuted")
    assert found.features["plausible"] == (expected in ("proved", "plausible"))
    assert found.features["implausible"] == (expected in ("refuted", "implausible"))


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("Every farmer who owns a donkey is rich.", "Every farmer is rich."),
        ("No men are mortal. Socrates is a man.", "Socrates is mortal."),
        ("Ann is certain that Bob left.", "Bob left."),
        ("All students passed.", "Both students passed."),
        ("Ann walked in the park.", "Ann walked into the park."),
        ("Bob is about 6 feet tall.", "Bob is 6 feet tall."),
        (
            "The apples that fell from the tree were bruised.",
            "All the apples on the farm were bruised.",
        ),
        ("None but Jake managed to win.", "None managed to win."),
        ("Hunter was born in the 18th or 19th century.", "Hunter was born in the 19th century."),
        ("The flooding and landslides killed 3,185 people.", "The landslides killed 3,185 people."),
    ],
)
def test_what_does_not_follow_is_not_even_plausible(text, hypothesis):
    assert not logic(text, hypothesis).features["plausible"]


def told(text, hypothesis):
    return [f"{each.name}: {each.detail}" for each in logic(text, hypothesis).steps[:-1]]


def test_the_steps_give_each_edit_and_the_marked_sentence_after_it():
    assert told("A big poodle barked.", "No dog barked.") == [
        "start: A big↑ poodle↑ barked↑ (↑ marks an upward context, ↓ a downward one, = neither)",
        "delete: “big”: broader (⊏; a modifier), in an upward context. "
        "So the text entails (⊏): A poodle↑ barked↑",
        "substitute: “poodle” → “dog”: broader (⊏; poodle is a kind of dog), in an upward context. "
        "So the text entails (⊏): A dog↑ barked↑",
        "substitute: “a” → “no”: the negation (^; by the numbers that each allows), in an upward "
        "context. So the text excludes (|): No dog↓ barked↓",
    ]


@pytest.mark.parametrize(
    ("text", "hypothesis", "sentences"),
    [
        ("Ann fed poodles.", "Ann fed a dog.", ["Ann fed poodles", "Ann fed a dog"]),
        (
            "A man is singing and eating food.",
            "A person is eating food.",
            ["A man is singing and eating food", "A man is eating food", "A person is eating food"],
        ),
        ("Bill thanked Ann, who sang well.", "Ann sang.", ["Ann sang well", "Ann sang"]),
        ("Ann sang well, and so did Bill.", "Bill sang.", ["Bill sang well", "Bill sang"]),
        (
            "There is no man singing.",
            "No old man is singing.",
            ["No man is singing", "No old man is singing"],
        ),
        (
            "Ann is taller than Bill.",
            "Bill is shorter than Ann.",
            ["Ann is taller than Bill", "Bill is shorter than Ann"],
        ),
    ],
)
def test_each_step_leads_to_a_new_sentence(text, hypothesis, sentences):
    shown = [each.rpartition(": ")[2].partition(" (")[0] for each in told(text, hypothesis)]
    assert [re.sub("[↑↓=]", "", each) for each in shown] == sentences


def test_a_step_that_rests_on_an_assumption_says_so():
    assert "So presumably the text entails" in told("Ann wants a poodle.", "Ann wants a dog.")[1]


def test_a_change_of_voice_is_a_step_of_its_own():
    *_, last = told("A poodle bit Ann.", "Ann was bitten by a dog.")
    assert last.startswith("rearrange") and last.endswith(": Ann↑ was bitten↑ by a dog↑")


def test_words_that_differ_in_sense_and_in_number_are_replaced_once():
    steps = told("Ann used no tools.", "Ann used no hammer.")
    assert [each for each in steps if "→ “hammer”" in each] == [steps[1]]
    assert steps[1].startswith("substitute: “tools” → “hammer”: narrower (⊐")


def test_opposite_comparatives_are_not_called_the_same_word():
    found = logic("Ann is taller than Bill.", "Bill is shorter than Ann.")
    (link,) = [each for each in found.links if each.text and each.text.value == "tall"]
    assert link.reason.startswith("equivalent (≡; the two things compared change places)")


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("A girl in a red dress is dancing.", "A girl in a blue dress is dancing."),
        ("Two dogs are running.", "Three dogs are running."),
        ("People are walking in China.", "People are walking in India."),
    ],
)
def test_another_kind_contradicts_only_in_one_scene(text, hypothesis):
    assert logic(text, hypothesis).steps[-1].name == "no proof"
    assert logic(text, hypothesis, one_scene=True).steps[-1].name == "implausible"


def test_what_is_assumed_is_named():
    last = told("A man is singing.", "The man is singing.")[-1]
    assert last == "assume: both sentences speak of the same man"
    assert not any("same 1975" in each for each in told("Ann died in 1975.", "Ann died in 1979."))


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    [
        ("No poodle barked.", "No dog barked.", 1),
        ("Ann drinks tea without brown sugar.", "Ann drinks tea without sugar.", 1),
        ("Most tall students passed.", "Most students passed.", 1),
        ("Ann sang or danced.", "Ann sang.", 1),
        ("Ann left, or Bob stayed.", "Bob stayed.", 1),
        ("Ann drank soda, or pop.", "Ann drank soda.", 0),
        ("Rex is a mongrel, or mutt.", "Rex is a mongrel.", 0),
        ("Ann drank no tea and coffee.", "Ann drank no tea.", 0),
        ("A man and a woman left.", "Two people left.", 0),
        ("No dog barked.", "No poodle barked.", 0),
        ("A dog barked.", "A poodle barked.", 0),
        ("Ann did not buy a red car.", "Bill sold a car.", 0),
    ],
)
def test_an_edit_that_runs_the_wrong_way(text, hypothesis, expected):
    assert logic(text, hypothesis).features["wrong_way"] == expected


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    [
        ("No dog barked.", "No poodle barked.", 1),
        ("No poodle barked.", "No dog barked.", 1),
        ("Every poodle barked loudly.", "Every poodle barked.", 0),
        ("A poodle barked.", "A dog barked.", 0),
        ("A dog barked.", "No dog barked.", 0),
    ],
)
def test_an_edit_under_an_operator_that_turns(text, hypothesis, expected):
    assert logic(text, hypothesis).features["turned"] == expected


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    [
        ("If Ann left, Bill cried.", "Bill cried.", {"unasserted"}),
        ("Bill is an alleged thief.", "Bill is a thief.", {"unasserted"}),
        ("Ann wants to sell the house.", "Ann sold the house.", {"unasserted", "rearranged"}),
        ("Ann tried to open the door.", "Ann opened the door.", {"unasserted", "rearranged"}),
        ("Mary loves John.", "John loves Mary.", {"rearranged"}),
        ("The dog bit the man.", "The dog was bitten by the man.", {"rearranged"}),
        ("Ann believed the men left.", "Ann believed the men.", {"rearranged"}),
        ("Ann bought a ring of gold.", "Ann bought a gold ring.", set()),
        ("A man is wearing a hat and dancing.", "A man with a hat is dancing.", set()),
        ("Ann left early.", "Ann left.", set()),
    ],
)
def test_what_stands_in_the_way_where_the_text_has_all_the_words(text, hypothesis, expected):
    features = logic(text, hypothesis).features
    assert features["covered"]
    assert {name for name in ("unasserted", "rearranged") if features[name]} == expected


def test_the_score_is_the_share_of_words_that_follow():
    found = logic("A poodle barked.", "A brown dog barked loudly.")
    assert found.score == 0.5
    assert [link.hypothesis.value for link in found.links if not link.text] == ["brown", "loudly"]


def test_a_weak_rule_proves_nothing():
    assert logic("A poodle barked.", "A dog barked.", certain=1).steps[-1].name == "plausible"


def test_a_sentence_over_the_limit_is_not_edited():
    steps = logic("Ann sang a long song.", "Ann sang a long song.", length=3).steps
    assert [each.name for each in steps] == ["limit", "no proof"]


def test_only_so_many_sentences_are_derived():
    found = logic("Ann sang. Bill danced.", "Ann sang. Bill danced.", goals=1)
    assert [each.name for each in found.steps] == ["start", "limit", "no proof"]


WORDS = "no not every some the a dog dogs Ann barked is was by and or if who than more of there , ?"
SENTENCES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12).map(" ".join)


@settings(max_examples=60)
@given(SENTENCES, SENTENCES)
def test_any_words_get_a_verdict_and_never_refute_themselves(text, hypothesis):
    assert 0 <= logic(text, hypothesis).score <= 1
    assert not logic(text, text).features["implausible"]


# Nested sets of dogs, and of what they do, in which every sentence can be checked.
NOUNS = {"poodles": {0, 1}, "dogs": {0, 1, 2}, "animals": {0, 1, 2, 3}}
QUANTIFIERS = {
    "All": lambda things, doers: things <= doers,
    "Some": lambda things, doers: bool(things & doers),
    "No": lambda things, doers: not things & doers,
    "Most": lambda things, doers: 2 * len(things & doers) > len(things),
    "At most two": lambda things, doers: len(things & doers) <= 2,
    "Not all": lambda things, doers: not things <= doers,
    "At least two": lambda things, doers: len(things & doers) >= 2,
    "Exactly two": lambda things, doers: len(things & doers) == 2,
}
VERBS = {
    "slept": lambda slept, soundly: slept,
    "slept soundly": lambda slept, soundly: slept & soundly,
    "did not sleep": lambda slept, soundly: NOUNS["animals"] - slept,
    "did not sleep soundly": lambda slept, soundly: NOUNS["animals"] - (slept & soundly),
}
CLAUSES = st.tuples(*(st.sampled_from(list(each)) for each in (QUANTIFIERS, NOUNS, VERBS)))
SUBSETS = [{each for each in range(4) if bits >> each & 1} for bits in range(16)]


def truths(quantifier, noun, verb):
    return [
        QUANTIFIERS[quantifier](NOUNS[noun], VERBS[verb](a, b)) for a in SUBSETS for b in SUBSETS
    ]


@settings(max_examples=200)
@given(CLAUSES, CLAUSES)
def test_no_model_goes_against_a_proof_or_a_refutation(text, hypothesis):
    features = logic(f"{' '.join(text)}.", f"{' '.join(hypothesis)}.").features
    possible = {h for t, h in zip(truths(*text), truths(*hypothesis), strict=True) if t}
    assert not (features["proved"] and False in possible)
    assert not (features["refuted"] and True in possible)
