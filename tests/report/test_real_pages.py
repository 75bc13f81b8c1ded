"""The pages of real runs and tables of each kind, on a phone's width."""

import json

import pytest

from rte_cli import api
from rte_cli.report import page as page_module
from tests.report.conftest import texts

DATA = {"train": "sample-en/dev", "jobs": 1}


@pytest.fixture
def opened(tab):
    def opened(made):
        tab.set_viewport_size({"width": 375, "height": 700})
        tab.goto((made.folder / "report.html").as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") <= 375
        assert not {"None", "nan", "NaN", "undefined", "null"} & set(tab.inner_text("body").split())
        return tab

    return opened


def write_corpus(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def test_a_cross_validated_classifier_opens_on_what_decided_and_shows_weights(opened, tmp_path):
    page = opened(api.run("multi-align", cv=2, out=tmp_path, **DATA))
    assert texts(page, "#count") == ["42 of 42 pairs"]
    assert "trained without this pair's fold" in page.text_content(".cause")
    weights = list(map(float, texts(page, ".reasons section:first-child .weighed b")))
    assert weights and weights == sorted(weights, reverse=True)
    page.wait_for_selector(".wire", state="attached")
    for tab in page.locator(".tabs button").all():
        tab.click()
        assert page.text_content(".purpose").startswith(
            f"The group “{tab.inner_text().split()[0]}”"
        )


def test_a_kind_of_perturbation_and_a_failure_lead_to_their_pairs(opened, tmp_path):
    page = opened(api.run("overlap", test=api.perturb("sample-en/test"), out=tmp_path, **DATA))
    row = page.locator("section:has(h2:text-is('Failures under perturbation')) tbody tr").first
    kind, pairs, *_ = texts(row, "td")
    row.locator("a").click()
    assert page.text_content("#count").startswith(f"{pairs} of ")
    assert texts(page, "#perturbation option:checked") == [f"Perturbation: {kind}"]
    failure = page.locator("section:has(h2:text-is('Examples of failures')) a").first
    failure.click()
    assert texts(page, "#detail h3") == [f"Pair {failure.text_content()}"]
    assert page.is_visible(".verdict .badge.wrong")


def test_a_table_of_seeds_leads_to_a_run_and_back(opened, tmp_path):
    table = api.table(["overlap"], test="sample-en/test", seeds=2, out=tmp_path / "a #1", **DATA)
    page = opened(table)
    start = page.url
    assert "±" in page.text_content("table")
    page.locator("table a").first.click()
    assert texts(page, "h1") == ["overlap"]
    page.click("#up")
    assert page.url == start


def test_a_learning_curve_has_a_dot_for_each_size(opened, tmp_path):
    page = opened(
        api.table(["overlap"], test="sample-en/test", sizes=[8, 16], out=tmp_path, **DATA)
    )
    curve = page.locator("section:has(.chart)")
    assert curve.locator("circle").count() == 3
    assert {"8", "16", "42"} <= set(texts(curve, "text"))


def test_a_sampled_run_shows_whole_pairs(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "ROOM_FOR_PAIRS", 12_000)
    page = opened(api.run("overlap", cv=2, out=tmp_path, **DATA))
    assert "of its 42 pairs" in " ".join(page.text_content("#sample").split())
    assert page.is_visible(".verdict .badge.wrong") and texts(page, ".reasons li")
    assert not page.locator("#up").count()


def test_unlabelled_pairs_have_verdicts_but_no_scores(opened, tmp_path):
    records = [
        {"text": "Ann bought a dog.", "hypothesis": h} for h in ("Ann has a dog.", "Bo ran.")
    ]
    test = write_corpus(tmp_path / "new.jsonl", records)
    page = opened(api.run("overlap", test=test, out=tmp_path / "run", **DATA))
    assert not page.locator("#confusion").count()
    assert not (page.is_visible("#gold") or page.is_visible("#outcome"))
    page.select_option("#predicted", "non-entailment")
    assert texts(page, "#list span")[-1] == "Bo ran."
    assert texts(page, ".verdict .badge") == ["non-entailment"]
