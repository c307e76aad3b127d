import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


class SmallBook:
    """The real configuration and assets around a few pages that a test writes."""

    def __init__(self, folder):
        self.folder, self.docs, self.site = folder, folder / "docs", folder / "site"
        shutil.copytree(ROOT / "docs/assets", self.docs / "assets")
        config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
        start, end = config.index("\nnav:"), config.index("\nplugins:")
        (folder / "mkdocs.yml").write_text(config[:start] + config[end:], encoding="utf-8")
        self.write("index", "# Home {#top}\n")

    def write(self, name, english, chinese=None):
        for lang, text in (("en", english), ("zh", chinese or english)):
            (self.docs / f"{name}.{lang}.md").write_text(text, encoding="utf-8")

    def build(self, *options, **environment):
        return mkdocs_build(self.folder, *options, **environment)

    def read(self, address):
        return (self.site / address).read_text(encoding="utf-8")


def mkdocs_build(folder, *options, **environment):
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", *options],
        cwd=folder,
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


@pytest.fixture(scope="session")
def new_book(tmp_path_factory):
    return lambda: SmallBook(tmp_path_factory.mktemp("书 book"))


@pytest.fixture(scope="session")
def build_book(tmp_path_factory):
    """Builds the whole book into a new folder."""

    def build(**environment):
        folder = tmp_path_factory.mktemp("site")
        result = mkdocs_build(ROOT, "--strict", "--site-dir", folder, **environment)
        assert result.returncode == 0, result.stderr
        return folder

    return build


@pytest.fixture(scope="session")
def site(build_book):
    """The folder of the whole book, built once for the test run."""
    return build_book(PYTHONHASHSEED="1")
