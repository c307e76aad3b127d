"""The guide's recipes that need packages the site does not, run as the page prints them."""

import re
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose

from fisher_lda import datasets, fit


def recipes(lang):
    page = Path(__file__).parents[1] / "docs" / f"guide.{lang}.md"
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def run(marker):
    (code,) = (code for code in recipes("en") if marker in code)
    namespace = {"__name__": "recipe"}
    exec(code, namespace)
    return namespace


def test_both_languages_print_the_four_recipes_tested_here():
    assert recipes("en") == recipes("zh")
    assert len(recipes("en")) == 4


def test_frames():
    table = run("DataFrame")["table"]
    assert (table["predicted"] == table["species"]).mean() == pytest.approx(0.98)


def test_scikit_learn():
    assert run("GridSearchCV")["search"].best_score_ > 0.95


def test_plots():
    assert len(run("decision_regions")["ax"].get_legend().get_texts()) == 3


def test_dask_on_two_processes(tmp_path):
    X, y = datasets.iris()
    table = pd.DataFrame(X).add_prefix("x").assign(species=y)
    paths = [tmp_path / f"第{i}批.csv" for i in range(6)]
    for i, path in enumerate(paths):
        table[25 * i : 25 * (i + 1)].to_csv(path, index=False)
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            local_directory=str(tmp_path),
        ) as cluster,
        Client(cluster) as client,
    ):
        client.wait_for_workers(2)
        model = run("dask")["fit_files"](paths, "species", weighting="equal")
        tasks_run = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(count > 0 for count in tasks_run.values()) == 2
    assert_allclose(model.transform(X), fit(X, y, weighting="equal").transform(X), atol=1e-10)
