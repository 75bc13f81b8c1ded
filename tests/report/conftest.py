import shutil

import pytest

from rte_cli.report.files import write_reports
from tests.stored_runs import write_run


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser):
    """A script error, or a request for anything but the page itself, fails the test."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(10_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda asked: asked.is_navigation_request() or faults.append(asked.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def report(tab, tmp_path):
    """Writes a run, and opens its report."""

    def report(*args, **kwargs):
        write_reports(write_run(tmp_path, *args, **kwargs))
        tab.goto((tmp_path / "report.html").as_uri())
        return tab

    return report


def texts(page, selector):
    return page.locator(selector).all_text_contents()
