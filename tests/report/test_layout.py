"""report.html away from a wide screen: on a phone, on paper, and as a saved picture."""

from xml.etree import ElementTree

import pytest

from rte_cli.core.decision import Summary
from rte_cli.core.labels import Task
from rte_cli.report.matrix_plots import Plot, Point
from rte_cli.report.page import render
from rte_cli.report.table import Column, Table
from rte_cli.runs.format import StoredLink
from tests.report.conftest import texts
from tests.stored_runs import CURVE, spans, variant

PHONE = {"width": 360, "height": 640}
PAPER = {"width": 700, "height": 1000}  # A4, less its margins
VARIANTS = [variant("full", "full", None, "YYNN"), variant("no a " * 9, "without", "full", "NNNN")]
WIDE = Table(
    "Accuracy",
    [Column(f"corpus{n}/test", lambda row: "65.12†") for n in range(12)],
    [{}],
)
TEXT = "Once upon a time, " * 12 + "a <b>poodle</b> \x1b& a cat won."
HYPOTHESIS = "A dog lost."
LINKED = {
    "texts": {"1": (TEXT, HYPOTHESIS)},
    "links": [
        StoredLink(1, spans(TEXT, "poodle"), spans(HYPOTHESIS, "dog")),
        StoredLink(-1, spans(TEXT, "won"), spans(HYPOTHESIS, "lost")),
    ],
}
# The words of a picture at the two ends of each of its wires.
WIRED = """picture => [...picture.querySelectorAll("path[opacity]")].map(wire =>
    [[0, -10], [wire.getTotalLength(), 10]].map(([length, step]) => {
        const { x, y } = wire.getPointAtLength(length);
        return [...picture.querySelectorAll("text")].find(text => {
            const box = text.getBBox();
            return Math.abs(box.x + box.width / 2 - x) < 2 && box.y < y + step
                && y + step < box.y + box.height;
        })?.textContent;
    }))"""


def overhanging(page, selector):
    """The text of those that reach beyond the window's right edge."""
    script = """nodes => nodes.filter(node => node.getBoundingClientRect().right > innerWidth)
        .map(node => node.textContent)"""
    return page.eval_on_selector_all(selector, script)


def smallest_label(page):
    script = "labels => Math.min(...labels.map(label => label.getBoundingClientRect().height))"
    return page.eval_on_selector_all(".plot text", script)


@pytest.mark.parametrize("task", [Task.THREE_WAY, Task.RITE])
def test_a_phone_shows_the_whole_matrix_and_readable_plots(report, tab, task):
    tab.set_viewport_size(PHONE)
    confusion = {gold: dict.fromkeys(task.labels, 12345) for gold in task.labels}
    summary = Summary("", "score", [0.5], CURVE.curve, {"feature" * 20: 1, "b": -2}, "weight")
    page = report(extra={"confusion": confusion}, summary=summary, variants=VARIANTS)
    assert (
        overhanging(page, ".card, #confusion th, #confusion td, .plot.chart text, #weights text")
        == []
    )
    spills = "cells => cells.some(cell => cell.scrollWidth > cell.clientWidth + 1)"
    assert not page.eval_on_selector_all("#confusion :is(th, a)", spills)
    assert smallest_label(page) >= 11
    page.wait_for_selector("#ablation .scroll.cut")


def test_printing_keeps_every_column_and_the_wires_on_their_words(report):
    page = report(variants=VARIANTS, **LINKED)
    assert page.pdf().startswith(b"%PDF")
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    assert texts(page, "#ablation th")[-2:] == ["p", "Holm"]
    assert overhanging(page, "th, td") == []
    assert not page.is_visible(".drawing")
    assert page.eval_on_selector(".printed", WIRED) == [["poodle", "dog"], ["won", "lost"]]


def test_a_text_longer_than_a_sheet_is_printed_without_wires(report):
    page = report(texts={"1": (TEXT * 20, HYPOTHESIS)}, links=LINKED["links"])
    page.pdf()
    page.emulate_media(media="print")
    assert page.is_visible(".drawing .text")
    assert not page.is_visible(".drawing svg")


def test_a_saved_picture_stands_alone(report, tab, tmp_path):
    tab.emulate_media(color_scheme="dark")
    page, file = report(**LINKED), tmp_path / "pair.svg"
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as SVG").click()
    assert saving.value.suggested_filename == "pair-1.svg"
    saving.value.save_as(file)
    words = ElementTree.parse(file).findall("{*}text")
    expected = f"TEXT{TEXT}{HYPOTHESIS}HYPOTHESIS".replace("\x1b", "\ufffd")
    assert "".join(each.text for each in words).replace(" ", "") == expected.replace(" ", "")
    assert words[1].get("fill") == "rgb(29, 37, 48)"  # dark ink, for a white page
    page.goto(file.as_uri())
    assert page.eval_on_selector("svg", WIRED) == [["poodle", "dog"], ["won", "lost"]]


def test_the_page_of_a_table_fits_a_phone_and_paper(tab):
    tab.set_viewport_size(PHONE)
    points = [Point("a system with a long name", 20 * n, 60 + n, 55, 70, True) for n in (1, 4)]
    plots = [Plot("a", "", "Accuracy", "%", "its interval", points, each) for each in (False, True)]
    made = {"comparisons": WIDE, "models": ["owner/" * 30], "command": "rte/" * 50}
    tab.set_content(render("table.html", tables=[WIDE], notes=[], plots=plots, **made))
    tab.wait_for_selector(".scroll.cut")
    assert overhanging(tab, ".card, .plot text") == []
    assert smallest_label(tab) >= 11
    tab.set_viewport_size(PAPER)
    tab.emulate_media(media="print")
    assert overhanging(tab, "th, td") == []
