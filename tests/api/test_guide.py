"""docs/python.md, pasted."""

import re
from pathlib import Path

from tests.ready_models import ready_models, tiny_ready  # noqa: F401

GUIDE = Path(__file__).parents[2] / "docs/python.md"


def test_the_guide_leads_from_a_frame_to_a_model_an_evaluation_and_a_chart(ready_models, tmp_path, monkeypatch, capsys):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S):
        exec(block, names)
    assert "by cross-validation on 200 rows" in capsys.readouterr().out
    assert names["same"].predict(names["later"]["review"])["prediction"].equals(names["scored"]["prediction"])
    assert 0 < names["result"].metrics["macro_f1"].low < names["result"].metrics["macro_f1"].high
    assert "<svg" in Path("shares.svg").read_text("utf-8") and len(names["scores"]) == 3
