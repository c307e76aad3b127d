"""What a reader does: search, change language, open a check, read on a phone."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

CHAIN = r"""# Chain {#top}

$$
% gap
\begin{aligned}
(m_0 - m_1)^2 &= (\mathbf{w}^\top\boldsymbol{\mu}_0 - \mathbf{w}^\top\boldsymbol{\mu}_1)^2
&& \text{means project} \\
&= \mathbf{w}^\top S_B \mathbf{w} && \text{a number is its own transpose, as in \eqref{long}}
\end{aligned}
$$

$$
% long
S_W = (LONG) / 20 + \Sigma_1
$$

""".replace("LONG", " + ".join([r"\Sigma_0"] * 20))
PUNCTUATED = r"ab $\mathbf{w}^\top S_W \mathbf{w} + \mathbf{w}^\top S_B \mathbf{w}$, $S_W$，" * 12


@pytest.fixture(scope="module")
def chain(new_book):
    book = new_book()
    book.write("index", CHAIN + PUNCTUATED + "\n")
    result = book.build()
    assert result.returncode == 0, result.stderr
    return (book.site / "index.html").as_uri()


def search(page, query):
    page.keyboard.press("/")
    page.fill("#search input", query)
    page.wait_for_selector("#search li, #search [role=status]:not(:empty)")
    return page.locator("#search li a")


@pytest.mark.parametrize(
    ("folder", "query"),
    [("zh", "散度矩阵"), ("zh", "拉格朗日"), ("zh", "阈值"), ("", "scatter"), ("", "Lagrange")],
)
def test_search_finds_a_term_in_the_language_of_the_page(visit, site, folder, query):
    page = visit((site / folder / "index.html").as_uri())
    results = search(page, query)
    assert query.lower() in results.first.inner_text().lower()
    for link in results.evaluate_all("links => links.map(link => link.href)"):
        assert link.rpartition("/")[0] == (site / folder).as_uri()
    assert not set(page.inner_text("#search ol")) & set("\\$<\ue000")
    target = results.first.evaluate("link => link.href")
    page.keyboard.press("Enter")
    page.wait_for_url(target)
    assert not page.trouble


@pytest.mark.parametrize(
    ("folder", "query", "chapter"),
    [("zh", "阈值", "05-"), ("zh", "散度矩阵", "06-"), ("", "threshold", "05-")],
)
def test_search_leads_with_the_definition(visit, site, folder, query, chapter):
    first = search(visit((site / folder / "index.html").as_uri()), query).first
    assert first.get_attribute("href").rpartition("/")[2].startswith(chapter)


def test_search_takes_odd_input_as_text(visit, axe, site):
    page = visit((site / "zh/index.html").as_uri())
    assert search(page, "<img src=x onerror=alert(1)>(*\\").count() == 0
    expect(page.locator("#search [role=status]")).to_have_text("没有找到相关内容。")
    page.fill("#search input", "阈值均值")
    expect(page.locator("#search mark").first).to_be_visible()
    assert not axe(page)
    assert not page.trouble


def test_the_language_switch_keeps_the_section(visit, site):
    page = visit((site / "04-direction.html").as_uri())
    section = page.locator("article h2").nth(2)
    anchor = section.get_attribute("id")
    section.evaluate("heading => heading.scrollIntoView()")
    page.click(".other-language")
    page.wait_for_url((site / "zh/04-direction.html").as_uri() + f"#{anchor}")
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()
    page.click(".other-language")
    page.wait_for_url((site / "04-direction.html").as_uri() + f"#{anchor}")


def test_the_theme_follows_the_system_until_the_reader_chooses(visit, chain):
    page = visit(chain, color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.click("#switch-theme")
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")


def test_the_book_works_from_a_sub_path(visit, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/{site.name}/"
        page = visit(root, within=root)
        page.click(".turn [rel=next]")
        page.click(".other-language")
        page.wait_for_url(f"{root}zh/01-*")
        page.wait_for_load_state()
        assert search(page, "阈值").count()
        server.shutdown()
    assert not page.trouble


@pytest.mark.parametrize("javascript", [True, False])
def test_the_maths_and_its_check_show_with_or_without_javascript(visit, chain, javascript):
    page = visit(chain, java_script_enabled=javascript)
    expect(page.locator("#eq-gap .katex-html").first).to_be_visible()
    expect(page.locator("#eq-gap .evidence")).to_be_hidden()
    page.click("#eq-gap summary")
    expect(page.locator("#eq-gap .side").first).to_be_visible()
    values = page.locator("#eq-gap .side > div").all_inner_texts()
    assert len(values) == 3
    assert len(set(map(float, values))) == 1


def test_the_check_copies_latex_that_works_elsewhere(visit, chain):
    page = visit(chain, permissions=["clipboard-read", "clipboard-write"])
    page.click("#eq-gap summary")
    page.click("#eq-gap button")
    expect(page.locator("#eq-gap button")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(r"\begin{aligned}")
    assert "as in (2)}" in copied
    page.keyboard.press("Escape")
    expect(page.locator("#eq-gap .panel")).to_be_hidden()


@pytest.mark.parametrize(("width", "beside"), [(1280, True), (360, False)])
def test_a_reason_stands_beside_its_step_or_under_it(visit, chain, width, beside):
    page = visit(chain, width=width)
    step, reason = (page.locator(part).last.bounding_box() for part in (".right", ".reason"))
    assert (reason["y"] < step["y"] + step["height"] - 1) == beside
    assert page.locator("#eq-gap .formula").evaluate("box => box.scrollWidth == box.clientWidth")


def test_what_cannot_break_scrolls_by_keyboard_and_shrinks_in_print(visit, chain):
    page = visit(chain, width=360)
    page.locator("#eq-long .formula[data-more-right][tabindex='0']").press("ArrowRight")
    page.wait_for_selector("#eq-long .formula[data-more-left]")
    page.set_viewport_size({"width": 600, "height": 800})
    page.emulate_media(media="print")
    assert page.locator("#eq-long .formula").evaluate("box => box.scrollWidth == box.clientWidth")


def test_punctuation_after_a_formula_never_starts_a_line(visit, chain):
    stranded = visit(chain).evaluate(
        """() => {
            const paragraph = document.querySelector("article > p:last-of-type");
            const range = document.createRange();
            const margin = paragraph.getBoundingClientRect().x;
            let count = 0;
            for (let width = 220; width < 420; width += 3) {
                paragraph.style.width = `${width}px`;
                for (const formula of paragraph.querySelectorAll(".maths")) {
                    range.setStart(formula.nextSibling, 0);
                    range.setEnd(formula.nextSibling, 1);
                    count += range.getBoundingClientRect().x < margin + 2;
                }
            }
            return count;
        }"""
    )
    assert stranded == 0
