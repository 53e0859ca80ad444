"""The README's example, docs/no-labels.md and docs/python.md, pasted."""

import doctest
import re
import shlex
from pathlib import Path

import pandas as pd
from typer.testing import CliRunner

from emolib import cli
from tests.ready_models import ready_models, tiny_ready  # noqa: F401

ROOT = Path(__file__).parents[2]


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def test_the_readme_shows_what_the_ready_model_answers():
    (example,) = code_blocks("README.md", "pycon")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "README.md", None, 0))
    assert tried and not failed


def test_the_guide_without_labels_leads_to_scores_an_evaluation_and_corrected_shares(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = "".join(code_blocks("docs/no-labels.md", "sh"))
    for name, text in re.findall(r"cat > (\S+) <<'END'\n(.*?)END\n", script, re.S):
        Path(name).write_text(text, "utf-8")
    printed = ""
    for command in re.findall(r"(?m)^emolib (.*)", script):
        done = CliRunner().invoke(cli.build(), shlex.split(command), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        printed += done.output
    assert pd.read_csv("scored.csv")["prediction"].notna().tolist() == [True] * 6
    assert "emotions-en on 4 rows of checked.csv" in printed
    assert "corrected with 4 checked rows" in Path("shares.html").read_text("utf-8")


def test_the_guide_leads_from_a_frame_to_a_model_an_evaluation_and_a_chart(ready_models, tmp_path, monkeypatch, capsys):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in code_blocks("docs/python.md", "python"):
        exec(block, names)
    assert "by cross-validation on 200 rows" in capsys.readouterr().out
    assert names["same"].predict(names["later"]["review"])["prediction"].equals(names["scored"]["prediction"])
    assert 0 < names["result"].metrics["macro_f1"].low < names["result"].metrics["macro_f1"].high
    assert "<svg" in Path("shares.svg").read_text("utf-8") and len(names["scores"]) == 3
