"""What report.html shows, in headless Chromium."""

from rte_cli.core.decision import Summary
from rte_cli.runs.format import StoredLink
from tests.report.conftest import texts
from tests.stored_runs import HYPOTHESIS, TEXT, spans, variant


def test_links_fall_on_their_words_after_an_astral_character(report):
    page = report()
    assert texts(page, ".text mark.positive") == ["poodle", "gave", "up"]
    assert texts(page, ".passage mark.negative") == ["won", "lost"]
    assert texts(page, ".hypothesis mark.unmatched") == ["quickly"]
    assert texts(page, ".links td:first-child") == ["poodle", "gave … up", "won"]
    assert texts(page, ".links td:last-child")[0] == "poodle → dog (hypernym)"
    assert texts(page, ".steps li") == ["substitute poodle by dog", "insert quickly"]
    assert [page.locator(f".cell.{kind}").count() for kind in ("positive", "negative")] == [3, 1]
    page.wait_for_selector(".wire", state="attached")
    dashes = "wires => wires.map(wire => getComputedStyle(wire).strokeDasharray !== 'none')"
    assert page.eval_on_selector_all(".wire", dashes) == [False, False, True]
    page.hover(".links tr.negative")
    assert texts(page, "mark.lit") == ["won", "lost"]


def test_links_that_overlap_cover_sentences_or_end_in_nothing(report):
    links = [
        StoredLink(0.5, [(0, len(TEXT))], [(0, len(HYPOTHESIS))], "a passage"),
        StoredLink(-1, [], spans(HYPOTHESIS, "quickly"), "a new word"),
        StoredLink(-0.1, spans(TEXT, "poodle"), [], "deleted"),
    ]
    page = report(links=links)
    assert texts(page, ".passage") == [TEXT, HYPOTHESIS]
    assert texts(page, ".links td:first-child") == [TEXT, "(nothing)", "poodle"]
    assert page.locator(".cell.negative").count() == 2


def test_monotonicity_is_marked_over_the_words(report):
    def link(text, hypothesis, *marks):
        ends = spans(TEXT, *text), spans(HYPOTHESIS, *hypothesis)
        return StoredLink(1, *ends, attributes={"monotonicity": marks})

    page = report(
        links=[
            link(["poodle"], ["dog"], "downward", "upward"),
            link(["gave", "up"], [], "non-monotone", None),
        ]
    )
    signs = """marks => marks.map(
        mark => mark.textContent + getComputedStyle(mark, '::before').content)"""
    drawn = page.eval_on_selector_all("[data-monotonicity]", signs)
    assert drawn == ['poodle"↓"', 'gave"="', 'dog"↑"']
    assert "↓ downward" in page.text_content(".legend")
    assert "downward" not in report().text_content(".legend")


def test_markup_stays_text(report):
    markup = "</script><!--<script><img src=x> {{ 1 }} &amp;"
    page = report(
        name=markup,
        texts={"1": (markup, markup)},
        links=[StoredLink(1, [(0, 9)], [(0, 9)], markup)],
        summary=Summary(markup, weights={markup: -1, "b": 2}, weight_kind=markup),
        variants=[variant("full", "full", None, "YYNN"), variant(markup, "grid", "full", "NNNN")],
    )
    for selector in ("h1", ".passage", ".links td", "#ablation td", ".strips b"):
        assert markup in texts(page, selector)
    assert page.locator("img").count() == 0
    assert (page.locator(".bar").count(), page.locator("#ablation .interval").count()) == (2, 1)


def test_a_column_of_tags_has_a_table_and_a_filter(report):
    page = report(columns={"list": ["up:<b>", "up", "down:<b>", ""]})
    assert "By list" in texts(page, "h2")
    page.get_by_label("List", exact=True).select_option("<b>")
    assert texts(page, "#count") == ["2 of 4 pairs"]
    page.select_option("#gold", "entailment")
    assert texts(page, "#detail h3") == ["Pair 1"]
    assert texts(page, "#reliability circle") == ["Pairs: 4, confidence 75.0%, right 75.0%"]
