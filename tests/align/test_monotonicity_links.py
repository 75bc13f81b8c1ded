from tests.reasoning.test_natural_logic import logic


def test_links_carry_the_marks_of_kept_replaced_and_deleted_words():
    found = logic("Every dog barked loudly.", "Every small poodle barked.")
    marks = {}
    for link in found.links:
        words = tuple(end and end.value for end in (link.text, link.hypothesis))
        marks[words] = link.attributes["monotonicity"]
    assert marks["dog", "poodle"] == ["downward", "downward"]
    assert marks["bark", "bark"] == ["upward", "upward"]
    assert marks[None, "small"] == [None, "downward"]
    assert marks["loudly", None] == ["upward", None]
