"""Every page of the built book, in both languages."""

import re
from pathlib import Path

import pytest

SOURCES = sorted(Path(__file__).parents[2].glob("docs/*.md"))
UNFOLD = "document.querySelectorAll('details:not(.check)').forEach(answer => answer.open = true)"
PROSE = """() => {
    const copy = document.querySelector("article").cloneNode(true);
    const unread = copy.querySelectorAll("code, annotation, script, noscript, style");
    unread.forEach(node => node.remove());
    return copy.textContent;
}"""
STICKING_OUT = """selector => {
    const edge = document.querySelector("article").getBoundingClientRect();
    return [...document.querySelectorAll(selector)].filter(node => {
        const box = node.getBoundingClientRect();
        return node.checkVisibility() && (box.right > edge.right + 2 || box.left < edge.left - 2);
    }).map(node => node.closest("[id]")?.id + ": " + node.textContent.slice(0, 60));
}"""
HIDDEN_WITHOUT_CUE = """() => [...document.querySelectorAll(".formula")]
    .filter(box => box.scrollWidth > box.clientWidth + 2)
    .some(box => !box.matches("[data-more-right][tabindex='0']"))"""
PRINTED_WIDTH = 627  # A4 within its margins, in CSS pixels


@pytest.fixture(params=SOURCES, ids=lambda source: source.stem)
def url(request, site):
    name, lang = request.param.stem.split(".")
    return (site / ("" if lang == "en" else lang) / f"{name}.html").as_uri()


def test_on_a_phone(visit, url):
    page = visit(url, width=360)
    page.evaluate(UNFOLD)
    page.wait_for_function(f"!({HIDDEN_WITHOUT_CUE})()", timeout=10_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not re.findall(r".{0,20}(?:\\[a-zA-Z]+|\$|[\ue000\ue001]).{0,20}", page.evaluate(PROSE))
    assert page.locator(".katex:not(:has(math))").count() == 0
    assert page.locator(".equation:not(:has(.check))").count() == 0
    assert not page.trouble

    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 800})
    page.emulate_media(media="print")
    assert not page.evaluate(STICKING_OUT, ".katex-base, table, pre, .plot")


def test_axe_finds_nothing_serious_in_either_theme(visit, axe, url):
    page = visit(url, width=1400, reduced_motion="reduce")
    page.add_style_tag(content="* { transition: none !important }")
    page.evaluate(UNFOLD)
    page.evaluate("document.querySelector('.check')?.setAttribute('open', '')")
    assert not axe(page)
    page.click("#switch-theme")
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    assert not axe(page, rules=["color-contrast", "link-in-text-block"])
