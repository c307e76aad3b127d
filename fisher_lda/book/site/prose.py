"""Markdown to HTML, with the book's links and with Chinese lines joined."""

import re
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from fisher_lda.book.site.contents import folder

_HAN = r"[\u3400-\u9fff“”‘’…—]"
_PUNCTUATION = r"[\u3000-\u303f\uff00-\uffef]"
_TAGS = r"(?:</?(?:a|em|strong)\b[^>]*>)*"
# Browsers draw a line break as a space, which Chinese does not have.
_LINE_BREAK = re.compile(
    r"(?P<code><code.*?</code>)"
    rf"|(?P<before>{_HAN}{_TAGS}(?= *\n *{_TAGS}{_HAN})|{_PUNCTUATION}{_TAGS})[ \n]+"
    rf"|\n *(?={_TAGS}{_PUNCTUATION})",
    re.DOTALL,
)


class Prose:
    """Converts the Markdown of one language, with the extensions that mkdocs.yml names."""

    def __init__(self, lang: str, extensions: list[str], settings: dict[str, Any]) -> None:
        self._lang = lang
        self._markdown = Markdown(extensions=extensions, extension_configs=settings)
        self._markdown.treeprocessors.register(_Links(lang), "book-links", 0)

    def __call__(self, markdown: str) -> str:
        html = self._markdown.reset().convert(markdown)
        if self._lang != "zh":
            return html
        return _LINE_BREAK.sub(lambda match: match["code"] or match["before"] or "", html)

    @property
    def headings(self) -> list[Any]:
        """Those of the last conversion, nested as the `toc` extension gives them."""
        return list(getattr(self._markdown, "toc_tokens", []))


class _Links(Treeprocessor):
    """`page.md` leads to the page in the same language; other files are shared by both."""

    def __init__(self, lang: str) -> None:
        super().__init__()
        self._root = "../" if folder(lang) else ""

    def run(self, root: Element) -> None:
        for tag, attribute in (("a", "href"), ("img", "src")):
            for element in root.iterfind(f".//{tag}[@{attribute}]"):
                element.set(attribute, self._rewrite(element.attrib[attribute]))

    def _rewrite(self, address: str) -> str:
        url = urlsplit(address)
        if url.scheme or not url.path or address.startswith("/"):
            return address
        if url.path.endswith(".md"):
            return url._replace(path=url.path.removesuffix(".md") + ".html").geturl()
        return self._root + address
