from rte_cli import api
from tests.audit.test_audit import frame, made_up
from tests.report.conftest import texts

MARKUP = "<img src=x onerror=alert(1)> {{ 1 }}"


def test_it_shows_users_text_as_text_and_fits_a_phone(tab, lab):
    rows = made_up(90)
    rows += [(MARKUP, MARKUP, "a cat", "yes"), ("b", MARKUP, "a black cat", "yes")]
    votes = [["entailment", "neutral", "neutral"]] * len(rows)
    audit = api.audit(frame(rows).assign(votes=votes))
    tab.set_viewport_size({"width": 380, "height": 700})
    tab.goto((audit.folder / "report.html").resolve().as_uri())
    assert texts(tab, "#duplicates td")[2:] == [MARKUP, "a cat", "adds “black” in the hypothesis"]
    assert texts(tab, "#cues td")[:3] == ["nobody", "contradiction", "30 of 30"]
    assert "outvoted on 62 pairs" in tab.inner_text("#agreement")
    assert tab.evaluate("document.documentElement.scrollWidth") == 380
