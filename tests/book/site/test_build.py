import re

import pytest

from fisher_lda.book.site import contents

TITLE = "# A page {#top}\n\n"
FAULTY = {
    "raises": '```python exec="on"\n1 / 0\n```\n',
    "exits": '```python exec="on"\nraise SystemExit(0)\n```\n',
    "crashes": '```python exec="on"\nimport os; os._exit(0)\n```\n',
    "nan": '```python exec="on"\nprint(float("nan"))\n```\n',
    "fence": "```python exec=1\nprint(1)\n```\n",
    "tex": "The matrix $S_{W}_{B}$.\n",
    "raw": "The matrix $ S_W $.\n",
    "false": "$$\nS_W = \\Sigma_0 - \\Sigma_1\n$$\n",
    "link": "See [this](nowhere.md).\n",
    "citation": "See \\eqref{nothing}.\n",
}


def files(folder):
    kept = (path for path in folder.rglob("*") if path.is_file() and "sitemap" not in path.name)
    return {path.relative_to(folder): path.read_bytes() for path in kept}


def differing(one, other):
    return [name for name in one.keys() | other.keys() if one.get(name) != other.get(name)]


def test_one_quiet_build_lists_every_fault_and_leaves_the_last_site(new_book):
    book = new_book()
    assert book.build().returncode == 0
    before = files(book.site)
    for name, text in FAULTY.items():
        book.write(name, TITLE + text)
    result = book.build("--quiet")
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    for name in FAULTY:
        for lang in ("en", "zh"):
            line = "1" if name == "crashes" else "[34]"
            assert re.search(rf"{name}\.{lang}\.md:{line}: ", result.stderr), name
    assert "index." not in result.stderr
    assert not differing(files(book.site), before)


def test_line_ends_a_byte_order_mark_and_the_locale_change_nothing(new_book):
    text = "# 散度 {#top}\n\n$$\nS_W = \\Sigma_0 + \\Sigma_1\n$$\n\n??? note\n\n    矩阵\n"
    clean, odd = new_book(), new_book()
    clean.write("index", text)
    odd.write("index", "\ufeff" + text.replace("\n", "\r\n"))
    assert clean.build().returncode == 0
    assert odd.build(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").returncode == 0
    assert not differing(files(clean.site), files(odd.site))


def test_the_address_is_a_setting(new_book):
    book = new_book()
    assert book.build(SITE_URL="https://example.org/lda").returncode == 0
    assert 'href="https://example.org/lda/zh/index.html"' in book.read("zh/index.html")
    assert 'href="/lda/assets/book.css"' in book.read("404.html")


def test_the_contents_keep_their_order_and_lose_no_page(tmp_path):
    listed = contents.parts(["index.md", {"Part": ["b.md", "gone.md", "a.md"]}])
    arranged = contents.arrange(listed, {"a", "b", "index", "extra"})
    assert [part.pages for part in arranged] == [["index"], ["b", "a"], ["extra"]]
    for name in ("index", "a", "b"):
        (tmp_path / f"{name}.en.md").touch()
    config = tmp_path / "mkdocs.yml"
    config.write_text("nav:\n  - gone.md\n")
    [fault] = contents.missing(listed, tmp_path, config)
    assert fault.startswith(f"{config}:2: nav lists gone.md")


def test_two_builds_of_the_book_give_the_same_bytes(site, build_book):
    assert not differing(files(site), files(build_book(PYTHONHASHSEED="2")))


@pytest.mark.parametrize("folder", ["", "zh"])
def test_every_link_in_the_book_arrives(site, folder):
    pages = {path: path.read_text("utf-8") for path in site.rglob("*.html") if path.stem != "404"}
    ids = {path: re.findall(r'<[^<>]* id="([^"]+)"', html) for path, html in pages.items()}
    broken = []
    for path in (path for path in pages if path.parent == site / folder):
        assert len(ids[path]) == len(set(ids[path])), f"{path} repeats an id"
        for file, anchor in re.findall(r'<[^<>]* (?:href|src)="([^":#]*)#?([^":]*)"', pages[path]):
            target = (path.parent / file).resolve() if file else path
            if not target.is_file() or (anchor and anchor not in ids[target]):
                broken.append(f"{path.name} -> {file}#{anchor}")
    assert not sorted(set(broken))
