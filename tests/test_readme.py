"""The READMEs are outside the book's build, so these tests hold them to the product."""

import json
import re
from pathlib import Path
from statistics import geometric_mean

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(params=["README.md", "README.zh.md"])
def readme(request):
    return (ROOT / request.param).read_text(encoding="utf-8")


def test_the_example_runs(readme, capsys):
    (code,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(code, {})
    assert "setosa" in capsys.readouterr().out


def test_every_link_leads_to_a_file(readme):
    targets = re.findall(r"\]\(([^)]+)\)", readme)
    assert targets
    assert [target for target in targets if not (ROOT / target).is_file()] == []


def test_the_headline_figures_are_the_measured_ones(readme):
    results = json.loads((ROOT / "docs/assets/benchmarks/library.json").read_text(encoding="utf-8"))
    times = [row["seconds"] for row in results["fit"]]
    leads = [min(t[s] for s in ("svd", "lsqr", "eigen") if s in t) / t["fit"] for t in times]
    figures = [f"{pick(leads):.1f}" for pick in (min, max, geometric_mean)]
    assert re.findall(r"(?<![\d.])\d+\.\d(?![\d.])", readme) == figures
