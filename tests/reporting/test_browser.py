"""The report in a real browser, on a phone and on paper. It has folds, sweeps, quoted figures and many labels."""

import shutil

import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

from emolib.base.report_table import ReportTable

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
A4_TEXT = 703
"""A4's width in CSS pixels, less the page's margins."""
BAR = (108, 147, 223)
"""The blue of a bar, on white."""

pytestmark = pytest.mark.skipif(BROWSER is None, reason="neither Chromium nor Chrome is on PATH")

STICKING_OUT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 120))"""
OPEN_ALL = "document.querySelectorAll('details').forEach((each) => { each.open = true })"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)


@pytest.fixture
def report(browser, make, render, study):
    wide = ReportTable(title="Wide", columns=[f"column_{i}" for i in range(14)], rows=[[*["some words"] * 13, "Omega"]])
    noise = {"full": 0.4, "plain": 0.6, "w=0.25": 0.7, "w=0.5": 0.5, "w=1": 0.6}
    curves = {"full": {"loss": [0.9, 0.5, 0.4], "validation": [0.4, 0.7, 0.6]}}
    shared = {"folds": 3, "kind": "multi", "metric": "macro_f1", "text": "https://example.org/" + "long" * 30}
    page = browser.new_page()
    page.set_content(
        render(
            make(noise=noise, rivals={"full": "plain"}, curves=curves, exhibits=[wide], **shared),
            make("linear-posts", noise={"linear": 0.9}, **shared),
            make("net-tales", labels=tuple(f"disappointment_{i}" for i in range(28))),
        )
    )
    yield page
    page.close()


def test_on_a_phone_the_contents_stay_in_sight_and_only_tables_scroll_sideways(report):
    report.set_viewport_size({"width": 390, "height": 844})
    assert report.locator(".verdict").first.bounding_box()["y"] < 844
    assert report.evaluate(STICKING_OUT, ".leaderboard *, .verdict, .confused *") == []
    assert report.locator(".leaderboard .dot").first.is_visible()

    report.click("nav a[href='#corpus-tales']")
    bar, heading = (report.locator(each).bounding_box() for each in ("nav", "#corpus-tales h2"))
    assert bar["y"] == 0 and bar["height"] <= heading["y"] < 200

    assert not report.locator("#experiment-net-posts").is_visible()
    report.click(".leaderboard a[href='#experiment-net-posts']")
    assert report.get_by_text("Sweep of w").is_visible()

    report.evaluate(OPEN_ALL)
    assert report.evaluate("document.documentElement.scrollWidth") == 390


def test_on_paper_every_section_column_and_bar_is_there(report):
    report.set_viewport_size({"width": A4_TEXT, "height": 1000})
    report.emulate_media(media="print", color_scheme="dark")
    assert report.evaluate(STICKING_OUT, "main *") == []
    spilling = "[...document.querySelectorAll('.scroll, pre')].filter((e) => e.scrollWidth > e.clientWidth + 1).length"
    assert report.evaluate(spilling) == 0

    pages = list(pypdfium2.PdfDocument(report.pdf(format="A4", print_background=False)))
    text = "".join("".join(page.get_textpage().get_text_range().split()) for page in pages)
    folded = ("Sweepofw", "theepochkept", "0.111", "0.444", "Omega", "rankingloss", "c0ffee" * 10, "Howtoread")
    assert [each for each in folded if each not in text] == []

    def bar_pixels(page):
        pixels = page.render(rev_byteorder=True).to_numpy()[..., :3].astype(int)
        return (np.abs(pixels - BAR).max(-1) <= 2).sum()

    assert sum(map(bar_pixels, pages[:2])) > 300
