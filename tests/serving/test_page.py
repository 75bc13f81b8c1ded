"""The page of `rte serve`, in a browser."""

import pytest

from tests.report.conftest import texts


@pytest.fixture
def page(browser, address):
    """A script error, or a request to anywhere else, fails the test."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
    page.goto(address)
    yield page
    page.close()
    assert faults == []


def answered(page, hypothesis):
    """Waits until each system shows its verdict on the pair with this hypothesis."""
    page.wait_for_function(
        """wanted => [...document.querySelectorAll(".pair")].every(card =>
            card.ariaBusy === "false" && card.querySelector(".hypothesis")?.textContent === wanted)
        """,
        arg=hypothesis,
    )


def decide(page, text, hypothesis):
    page.fill("[name=text]", text)
    page.fill("[name=hypothesis]", hypothesis)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("width", [1280, 360])
def test_an_example_gets_each_verdict_with_its_picture_and_proof(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.click("text=A broader word")
    answered(page, "Ann bought a dog.")
    assert texts(page, ".pair h3") == ["toy.yaml", "natural-logic"]
    assert texts(page, "#summary > span")[1] == "natural-logicentailment"
    first, second = page.locator(".pair").all()
    assert "The proof" in texts(second, "h4")
    for card in (first, second):
        card.locator(".wire").first.wait_for(state="attached")
    assert (first.bounding_box()["y"] == second.bounding_box()["y"]) == (width > 1000)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    first.locator(".hypothesis mark").first.hover()
    assert first.locator(".lit").count() and not second.locator(".lit").count()


def test_the_address_holds_the_pair_and_its_text_stays_text(page):
    odd = "Ann wrote <b>a & b</b> #1 + 100%."
    decide(page, odd, odd)
    answered(page, odd)
    link = page.url
    decide(page, "Bo ran.", "Bo moved.")
    answered(page, "Bo moved.")
    page.go_back()
    answered(page, odd)
    page.goto("about:blank")
    page.goto(link)
    answered(page, odd)
    assert page.input_value("[name=text]") == odd
    assert not page.locator(".passage b").count()


def test_a_refusal_is_shown_and_the_next_pair_is_answered(page):
    decide(page, "他买了书。", "他有书。")
    assert "Chinese" in page.text_content("[data-system=natural-logic] [role=alert]")
    decide(page, "Bo ran.", "Bo moved.")
    answered(page, "Bo moved.")


def test_a_late_answer_does_not_replace_a_newer_one(page):
    held = []
    page.route(
        "**/explain", lambda r: held.append(r) if "sat" in r.request.post_data else r.fallback()
    )
    decide(page, "Bo sat down.", "Bo sat.")
    decide(page, "Bo ran.", "Bo moved.")
    answered(page, "Bo moved.")
    for route in held:
        route.continue_()
    page.wait_for_timeout(300)
    assert held and texts(page, ".hypothesis") == ["Bo moved."] * 2
