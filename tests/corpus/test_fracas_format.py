SUITE = """<fracas-problems>
<comment class="section"> 2 PLURALS </comment>
<comment class="subsection"> 2.1 Bare Plurals </comment>
<problem id="001" fracas_answer="no">
  <p idx="1"> All goats
     climb. </p> <p idx="2"> Bo is a goat. </p>
  <q> Can Bo not climb? </q> <h> Bo cannot climb. </h> <a> No </a>
</problem>
<comment class="section"> 3 VERBS </comment>
<problem id="002" fracas_answer="undef"><p> Bo ran. </p><h> Bo won. </h></problem>
<problem id="003" fracas_answer="undef"><p> Bo ran for a mile. </p><h>  </h></problem>
</fracas-problems>"""


def test_problems_become_pairs(read):
    first, second = read("fracas.xml", SUITE).pairs
    assert (first.id, first.text) == ("001", "All goats climb. Bo is a goat.")
    assert (first.hypothesis, first.label) == ("Bo cannot climb.", "contradiction")
    assert first.meta == {"premises": "2", "section": "plurals", "subsection": "bare plurals"}
    assert (second.label, second.meta) == (None, {"premises": "1", "section": "verbs"})


def test_other_xml_is_refused_with_the_elements_that_it_has(refusal):
    assert "no <pair> element, only set, topic" in refusal("a.xml", "<set><topic/><topic/></set>")


def test_jsem_has_other_attributes_and_a_translation_beside_each_sentence(read):
    corpus = read(
        "jsem.xml",
        """<jsem-problems><group><problem jsem_id="7" answer="no" language="ja" phenomena="否定">
        <p><script>猫が寝た。</script><english>A cat slept.</english></p>
        <h><script>猫は寝なかった。</script></h></problem></group></jsem-problems>""",
    )
    (pair,) = corpus.pairs
    assert (pair.id, pair.text, pair.label) == ("7", "猫が寝た。", "contradiction")
    assert (corpus.language, pair.meta) == ("ja", {"phenomena": "否定", "premises": "1"})
