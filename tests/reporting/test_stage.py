"""The report stage under the real DVC."""

import json
from pathlib import Path

from emolib.workspace import paths

LINEAR = {"method": "linear", "corpus": "own", "lexicon": "none", "features": "none", "targets": "none"}


def test_a_workspace_without_experiments_has_a_report_that_says_what_to_do(workspace):
    missing = workspace.emolib("report", check=False)
    assert missing.returncode == 1
    assert "dvc repro" in missing.stderr and "Traceback" not in missing.stderr

    assert str(paths.REPORT.resolve()) in workspace.dvc("repro").stderr
    assert "emolib add" in paths.REPORT.read_text("utf-8")


def test_dvc_plots_shows_the_experiment_and_git_sees_no_corpus_text(workspace):
    workspace.set(
        sources=["starter"],
        corpora={"own": {"reader": "starter", "path": "data/raw/starter"}},
        experiments={"linear-own": LINEAR},
    )
    workspace.build()
    shown = workspace.dvc("plots", "show", "--json")
    plots = json.loads(shown.stdout)
    assert not shown.stderr and not plots.get("errors")
    values = {name.split("/")[-2]: plot[0]["content"]["data"]["values"] for name, plot in plots["data"].items()}
    metrics = workspace.metrics("linear-own")["linear"]
    right = [row["actual"] == row["predicted"] for row in values["confusion"]]
    assert round(sum(right) / len(right), 6) == metrics["accuracy"]
    assert abs(sum(float(row["value"]) for row in values["targets"]) / 6 - metrics["macro_f1"]) < 1e-5

    seen = workspace.run("git", "ls-files", "--others", "--exclude-standard").stdout.split()
    assert seen == ["results/metrics/linear-own.json", "results/runs/linear-own.json"]


def test_the_command_opens_the_report_from_any_folder(workspace, monkeypatch, capsys):
    from emolib.cli.commands.report import command

    workspace.build()
    report, opened = paths.REPORT.resolve(), []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.chdir(Path("tasks"))
    command()
    assert opened == [report.as_uri()]
    assert capsys.readouterr().out == f"{report}\n"
