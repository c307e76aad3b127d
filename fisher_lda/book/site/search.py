"""The search index: the plain text of each section. docs/assets/search.js looks through it."""

import json
import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

_HEADING = re.compile(r'<h[1-6] id="([^"]*)"[^>]*>(.*?)</h[1-6]>', re.DOTALL)
_UNREAD = re.compile(
    r'<(pre|svg|script|style|annotation)\b.*?</\1>|<a class="headerlink".*?</a>', re.DOTALL
)
_INLINE_TAG = re.compile(r"</?(?:a|code|em|strong|span|m[a-z]+|semantics)\b[^>]*>")
_BOLD = re.compile(r"<strong>(.*?)</strong>", re.DOTALL)
# The ideographic space stays: it sets a chapter's number apart from its title.
_SPACE = re.compile(r"[^\S\u3000]+")
_SUBSCRIPT = re.compile(r"<msub>(<mi[^>]*>.</mi>)<mn>(\d+)</mn></msub>")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Section(NamedTuple):
    """A heading, the text under it, and the terms that the text defines in bold."""

    anchor: str
    heading: str
    text: str
    terms: list[str]


def plain(html: str) -> str:
    """The words of some HTML."""
    text = re.sub(r"<[^>]+>", " ", _INLINE_TAG.sub("", _UNREAD.sub("", html)))
    return _SPACE.sub(" ", unescape(text)).strip()


def spoken(formula: str) -> str:
    """A typeset formula as it reads in a line of plain text, such as `μ₀`, or else an ellipsis."""
    mathml = formula.partition("<annotation")[0]
    mathml = _SUBSCRIPT.sub(lambda match: match[1] + match[2].translate(_LOWERED), mathml)
    text = re.sub(r"[\u2061-\u2064]", "", plain(mathml))
    if re.search(r"<m(?:frac|table|sqrt|under|over|sup|subsup)", mathml) and text != "w∗":
        return "…"
    return text if len(text) <= 12 else "…"


def sections(html: str) -> list[Section]:
    """The sections of a page whose formulas and figures are already plain text."""
    _, *parts = _HEADING.split(html)
    return [
        Section(
            anchor,
            plain(heading),
            re.sub(r"…(?:\s*…)+", "…", plain(text)),
            [plain(term) for term in _BOLD.findall(text)],
        )
        for anchor, heading, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def index(pages: Iterable[tuple[str, str, list[Section]]]) -> str:
    """A script, as a page opened from a file may load a script but may not fetch JSON."""
    entries = [
        {"url": f"{name}.html#{at}", "page": title, "heading": head, "text": text, "terms": terms}
        for name, title, found in pages
        for at, head, text, terms in found
    ]
    return f"window.searchIndex = {json.dumps(entries, ensure_ascii=False)};\n"
