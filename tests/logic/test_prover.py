"""What a proof says of itself, and the prover's limits."""

import cvc5
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.reasoning.logic import formula as f
from rte_cli.reasoning.logic import shortcuts
from rte_cli.reasoning.logic.prover import script
from tests.proofs import align, verdict
from tests.semantics.test_constructions import ROWS

EXPORTING = {"groups.proof.aligner.smt2": True}


def steps(text, hypothesis, name, options=None):
    found = align(text, hypothesis, "logic", settings=options).steps
    return [each.detail for each in found if each.name == name]


def second_opinion(problem):
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("full-saturate-quant", "true")
    solver.setOption("rlimit", "2000000")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, problem, "problem")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer += command.invoke(solver, symbols)
    return answer.strip()


def test_another_solver_confirms_each_exported_proof():
    settled = [row[2:] for row in ROWS if row[1] != "no proof"]
    answers = {pair: second_opinion(*steps(*pair, "smt2", EXPORTING)) for pair in settled}
    assert {pair: each for pair, each in answers.items() if each != "unsat"} == {}


def test_the_exported_problem_of_an_open_pair_is_satisfiable():
    assert second_opinion(*steps("Ann is rich.", "Bob is rich.", "smt2", EXPORTING)) == "sat"


def test_a_proof_names_only_what_it_needs():
    pair = "Ann sings. All dogs bark. The sky is grey. Fido is a poodle.", "Fido barks."
    assert steps(*pair, "sentence") == ["All dogs bark", "Fido is a poodle"]
    assert steps(*pair, "axiom") == ["poodle is a kind of dog"]
    assert steps(*pair, "assume") == []


def test_a_counter_model_names_what_need_not_hold():
    (said,) = steps("Ann walked in the park.", "Ann walked into the park.", "counter-model")
    assert "“into the park” need not hold" in said
    pair = "Every farmer who owns a donkey is rich.", "Every farmer is rich."
    assert "own" in steps(*pair, "counter-model")[0]


def test_no_counter_model_is_claimed_for_words_that_are_not_understood():
    pair = "None but Jake managed to win.", "Jake won."
    assert not steps(*pair, "counter-model") and "“but Jake”" in steps(*pair, "opaque")[0]


def test_nothing_follows_from_a_text_that_contradicts_itself():
    pair = "Ann is a poet. Ann is not a poet. Bob left.", "Bob left."
    assert verdict(*pair, "logic") == "no proof" and steps(*pair, "inconsistent")


def test_a_long_text_is_read_where_it_bears_on_the_hypothesis():
    filler = " ".join(f"The clerk filed report {number}." for number in range(300))
    text = f"Every pug is a pet. {filler} Fido is a pug. {filler} All pets sleep."
    assert verdict(text, "Fido sleeps.", "logic") == "proved"


def test_a_sentence_that_multiplies_out_stays_opaque():
    names = ", ".join(["Ann", "Bob", "Carl", "Dora", "Eve", "Fred", "Gus", "Hal"]) + " and Ivy"
    text = f"{names} showed {names} to {names} with {names}."
    assert verdict(text, "Ann showed Bob to Carl.", "logic") == "no proof"
    assert verdict(text, text, "logic") == "proved"


def test_a_rule_of_ones_own_is_an_axiom_unless_it_is_a_default(tmp_path):
    pair = "Ann tutored Bob in Leeds.", "Bob consulted Ann in Leeds."
    for arrow, outcome in (("=>", "proved"), ("~>", "plausible")):
        file = tmp_path / f"{outcome}.rules"
        file.write_text(f"tutor(subject=X, object=Y) {arrow} consult(subject=Y, object=X)\n")
        assert verdict(*pair, "logic", {"groups.proof.aligner.file": str(file)}) == outcome
    assert verdict(*pair, "logic") == "no proof"


def test_a_shipped_rule_is_an_assumption():
    assert verdict("Ann sold a cow to Bob.", "Bob bought a cow.", "logic") == "plausible"


@pytest.mark.parametrize(
    ("hypothesis", "outcome"),
    [
        ("Norvik acquired a French company.", "plausible"),
        ("Norvik bought Altrex for $5 million.", "implausible"),
        ("Norvik is a family firm.", "no proof"),
    ],
)
def test_pairs_shaped_like_the_chapters_first_figure(hypothesis, outcome):
    text = (
        "The purchase of Paris-based Altrex Corp. by Norvik for $3 million caused a panic. "
        "Altrex had been a family firm since 1970."
    )
    assert verdict(text, hypothesis, "logic") == outcome


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=20))
def test_any_words_are_a_name_to_the_solver_and_never_a_command(words):
    said = f.atom(f"words:{words}|) (assert false) (\\")
    assert second_opinion(script([], said)) == "sat"
    assert second_opinion(script([], f.all_of(said, f.negation(said)))) == "unsat"


_X = f.variable("x")
_FORMULAS = st.recursive(
    st.builds(
        f.atom, st.sampled_from(["a:p", "a:q", "a:r"]), st.sampled_from([_X, f.thing("a:c")])
    ),
    lambda inner: (
        st.builds(f.negation, inner)
        | st.builds(f.all_of, inner, inner)
        | st.builds(f.any_of, inner, inner)
        | st.builds(f.implies, inner, inner)
        | st.builds(f.exists, st.just([_X]), inner)
    ),
    max_leaves=5,
).map(lambda each: f.forall([_X], each))


@settings(max_examples=120, derandomize=True, deadline=None)
@given(_FORMULAS, _FORMULAS)
def test_a_shortcut_never_hides_a_clash(text, claim):
    if shortcuts.is_harmless(claim, shortcuts.polarities([text])) or shortcuts.agree(claim, [text]):
        alone, both = (second_opinion(script([], each)) for each in (text, f.all_of(text, claim)))
        assert both != "unsat" or alone == "unsat"


@pytest.mark.parametrize("word", ["count", "phrase", "exists", "forall", "true", "ite"])
def test_a_word_is_never_taken_for_an_operator(word):
    assert verdict(f"Ann hopes that the {word} of Bo fell.", "Ann sang.", "logic") == "no proof"
    assert verdict("Ann sang.", f"Every man saw the {word}.", "logic") == "no proof"


def test_a_name_is_linked_once():
    found = align("All dogs bark. Fido is a poodle.", "Fido barks.", "logic")
    assert (found.score, len(found.links)) == (1, 2)
