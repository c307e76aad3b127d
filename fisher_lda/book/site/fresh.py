"""Keeping the press in step with the package while `mkdocs serve` runs."""

import importlib
import importlib.util
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fisher_lda.book.site.press import Book, Press

PACKAGE = Path(__file__).parents[2]
# No page's code reads these, so an edit to one needs no page to run again.
_INERT = {".md", ".css", ".html", ".pyc", ".swp"}
# MkDocs looks its plugin up again for each build, even while the rest fails to import.
_KEPT = {__name__, "fisher_lda.book.site.plugin"}


class FreshPress:
    """A press that is replaced, with all it remembers, when anything but a page has changed."""

    def __init__(self) -> None:
        self._press: Press | None = None
        self._sources: dict[Path, bytes] = {}
        self._markdown: object = None

    def run(self, docs: Path, extensions: list[str], settings: dict[str, Any]) -> "Book":
        sources = _sources(PACKAGE) | _sources(docs)
        markdown = extensions, settings
        if self._sources and (sources, markdown) != (self._sources, self._markdown):
            self.close()
            _forget([path for path in sources if sources[path] != self._sources.get(path)])
        self._sources, self._markdown = sources, markdown
        if self._press is None:
            press = importlib.import_module("fisher_lda.book.site.press")
            self._press = press.Press(extensions, settings)
        return self._press.run(docs)

    def close(self) -> None:
        if self._press:
            self._press.close()
        self._press = None


def _sources(folder: Path) -> dict[Path, bytes]:
    return {
        path: path.read_bytes()
        for path in folder.rglob("[!.]*[!~]")
        if path.suffix not in _INERT and "__pycache__" not in path.parts and path.is_file()
    }


def _forget(changed: list[Path]) -> None:
    """Make the next import read the package from its source."""
    for path in changed:
        if path.suffix == ".py":
            # Bytecode is trusted while the source keeps its size and its second.
            Path(importlib.util.cache_from_source(str(path))).unlink(missing_ok=True)
    for name in set(sys.modules) - _KEPT:
        if name.partition(".")[0] == "fisher_lda":
            del sys.modules[name]
    importlib.invalidate_caches()
