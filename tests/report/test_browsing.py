"""Finding pairs in report.html: the filters, the search, the address and the keyboard."""

import pytest

from rte_cli.report import page as page_module
from rte_cli.runs.format import StoredLink
from tests.report.conftest import texts
from tests.stored_runs import LINKS

THOUSAND = "YYNN" * 250, "YNNN" * 250  # every fourth, from pair 2 on, is an error and is QA


def state(page):
    controls = [page.input_value(each) for each in ("#outcome", "#task", "#search")]
    return *controls, page.text_content("#count"), page.text_content("#detail h3")


def listed(page):
    return page.eval_on_selector_all("#list button", "items => items.map(item => item.value)")


def in_sight(page, selector):
    """Whether its middle is in the window, with nothing over it."""
    return page.eval_on_selector(
        selector,
        """node => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""",
    )


def test_filters_on_a_thousand_pairs(report):
    chinese = {"778": ("这家工厂去年生产了三千辆自行车。", "工厂生产自行车。")}
    page = report(*THOUSAND, texts=chinese, links=[], language="zh-hans")
    assert texts(page, "#count, #sample") == ["1000 of 1000 pairs"]
    length = len(listed(page))
    assert length < 1000
    page.locator("#list button").nth(length - 1).click()
    page.locator("#list button").nth(length).wait_for()
    page.keyboard.press("ArrowDown")
    assert texts(page, "#detail h3") == [f"Pair {length + 1}"]
    page.select_option("#predicted", "non-entailment")
    assert texts(page, "#count") == ["750 of 1000 pairs"]
    assert page.eval_on_selector("#list", "list => list.scrollTop") == 0
    page.select_option("#outcome", "wrong")
    page.select_option("#task", "IE")
    assert texts(page, "#detail") == ["No pair matches."]
    page.select_option("#task", "QA")
    page.fill("#search", "自行车")
    assert texts(page, ".passage:lang(zh-hans)") == list(chinese["778"])
    page.click("#clear")
    assert state(page) == ("", "", "", "1000 of 1000 pairs", "Pair 1")


def test_a_link_a_reload_and_back_restore_the_view(report):
    page = report(*THOUSAND)
    start = state(page)
    page.select_option("#outcome", "wrong")
    page.locator("#search").press_sequentially("dog")
    searched = state(page)
    page.locator("#list button").nth(2).click()
    page.keyboard.press("End")
    chosen, link = ("wrong", "", "dog", "250 of 1000 pairs", "Pair 998"), page.url
    assert link.endswith("#search=dog&outcome=wrong&pair=998")
    page.reload()
    assert state(page) == chosen
    page.goto("about:blank")
    page.go_back()
    assert state(page) == chosen
    page.go_back()
    assert state(page)[-1] == "Pair 10"
    page.go_back()
    assert state(page) == searched
    page.go_back()
    page.go_back()
    assert state(page) == start
    page.goto("about:blank")
    page.goto(link)
    assert state(page) == chosen
    assert in_sight(page, ".verdict h3")
    page.locator("#list button").first.scroll_into_view_if_needed()
    page.wait_for_selector("#list [value='402']", state="attached")
    assert listed(page) == [str(id) for id in range(398, 1000, 4)]
    page.goto(link.replace("998", "1001"))
    assert texts(page, "#detail") == ["This run has no pair 1001."]


def test_a_cell_of_the_matrix_and_a_row_of_a_breakdown_are_filters(report):
    long = "word " * 100
    page = report(columns={"gold": ["a&b #1", long + "one", long + "two", "a&b #1"]})
    page.click("#confusion tr:first-child .negative")
    assert (listed(page), page.input_value("#predicted")) == (["2"], "non-entailment")
    assert in_sight(page, ".verdict h3")
    page.click("#confusion tr:last-child .negative")
    assert listed(page) == []
    rows = page.locator("section:has(h2:text-is('By gold')) tbody tr")
    found = []
    for row in rows.all():
        row.locator("td").last.click()
        found.append(listed(page))
    assert sorted(found) == [["1", "4"], ["2"], ["3"]]


def test_the_search_takes_an_id_a_phrase_and_either_apostrophe(report):
    page = report(
        texts={
            "1": ("Ann’s pair of 3 red\nshoes.", "She has shoes."),
            "2": ("Ann's shoes are red.", "She has shoes."),
            "4": ("Stéphane left Tromsø.", "Stephane がいない。"),
        },
        links=[],
    )
    expected = {
        "Pair 3": ["3"],
        "3": ["3", "1"],
        "pair of": ["1"],
        "RED shoes": ["1", "2"],
        '"red shoes"': ["1"],
        "“are red” ann": ["2"],
        '"red shoe': ["1"],
        "Ann's": ["1", "2"],
        "Ann’s": ["1", "2"],
        '"stephane left tromso"': ["4"],
        '"Stéphane が"': ["4"],
        "か": [],
    }
    found = {}
    for query in expected:
        page.fill("#search", query)
        found[query] = listed(page)
    assert found == expected


@pytest.mark.parametrize("width", [1280, 375])
def test_by_keyboard_the_list_is_one_stop_and_the_verdict_stays_in_view(report, tab, width):
    tab.set_viewport_size({"width": width, "height": 600})
    page = report("YN" * 20, "YY" * 20, links=[*LINKS, *[StoredLink(0.1, [(0, 1)], [(0, 1)])] * 40])
    page.focus("#task")
    page.keyboard.press("Tab")
    page.evaluate("scrollBy(0, 900)")
    for key, pair in [("ArrowDown", 2), ("PageDown", 12), ("PageDown", 22), ("ArrowUp", 21)]:
        page.keyboard.press(key)
        assert texts(page, "#detail h3") == [f"Pair {pair}"]
        assert in_sight(page, ".verdict .badge")
        assert in_sight(page, "#list [aria-current]:focus")
    page.keyboard.press("Tab")
    assert page.locator("#detail :focus").count() == 1
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    assert page.locator("#task:focus").count() == 1


def test_a_sample_says_what_it_covers(report, monkeypatch):
    monkeypatch.setattr(page_module, "ROOM_FOR_PAIRS", 50_000)
    page = report(*THOUSAND, seed=7)
    held = listed(page)
    errors = [id for id in held if int(id) % 4 == 2]
    assert held[: len(errors)] == errors != held
    notice = " ".join(page.text_content("#sample").split())
    assert f"{len(held)} of its 1,000 pairs, errors first: {len(errors)} of the 250" in notice
    assert "seed 7" in notice
    assert texts(page, "#confusion td") == ["250", "250", "0", "500"]
    page.select_option("#outcome", "wrong")
    counted = f"{len(errors)} of {len(held)} sampled pairs (the run has 1000)"
    assert texts(page, "#count") == [counted]
    page.fill("#search", "Pair 1001")
    assert texts(page, "#detail") == ["No pair of the sample matches."]


def test_a_corpus_column_is_a_filter_that_keeps_its_name(report):
    columns = {"phenomenon": ["negation", "", "negation", "time"], "note": list("abcd")}
    page = report(columns=columns | {"decided by": ["filter a.b", "", "", "plausible"]}, by=[])
    assert not page.get_by_label("Note").count()
    page.get_by_label("Phenomenon").select_option("negation")
    page.select_option("#gold", "entailment")
    assert listed(page) == ["1"]
    chosen = texts(page, "option:checked")
    assert {"Phenomenon: negation", "Gold label: entailment"} <= set(chosen)
    assert "phenomenon: negation" in page.text_content(".verdict")
    assert texts(page, "#decided-by option")[1:] == [
        "Deciding rule: a proof under assumptions",
        "Deciding rule: no rule",
        "Deciding rule: the rule on a.b",
    ]
    page.click("a:text-is('no rule')")
    assert listed(page) == ["2", "3"]
    assert not any(term in page.inner_text("main") for term in ("(none)", "filter a.b"))
