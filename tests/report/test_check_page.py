from rte_cli.checking.cases import Finding, Quoted
from rte_cli.checking.outcome import Check
from rte_cli.core.labels import Label
from rte_cli.documents.claims import claims_of
from rte_cli.documents.reading import read_text
from rte_cli.report.check_page import check_page
from tests.report.conftest import texts

MARKUP = "<img src=x onerror=alert(1)> & </p><script>fail()</script>"


def test_claims_stand_coloured_beside_their_evidence_and_all_text_is_text(tab, tmp_path):
    quoted = Quoted(MARKUP, 3, 3, MARKUP, [MARKUP])
    claims = [
        Finding(MARKUP, 2, Label.ENTAILMENT, 1, 0.9, [quoted], [], "It is so."),
        Finding("😀 It is in Rome.", 3, Label.NON_ENTAILMENT, 1, 0.1, [], [(11, 15)], "x" * 400),
    ]
    check = Check(claims, claims_of(read_text("Sure!"), "en"))
    (tmp_path / "page.html").write_text(check_page(check, MARKUP, MARKUP, MARKUP), "utf-8")
    tab.goto((tmp_path / "page.html").as_uri())
    assert texts(tab, ".words") == [MARKUP, "😀 It is in Rome."]
    assert texts(tab, "mark") == ["Rome"]
    assert texts(tab, "main > :nth-child(2)") == ["preamble Sure!"]
    assert tab.locator("img, script").count() == 0
    colour = "each => each.map(e => getComputedStyle(e).color)"
    assert len(set(tab.locator(".verdict").evaluate_all(colour))) == 2
    claim, evidence = (tab.locator(each).first.bounding_box() for each in (".words", "blockquote"))
    assert claim["x"] + claim["width"] <= evidence["x"]
    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
