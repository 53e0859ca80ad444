"""`emolib evaluate` and `Model.evaluate`, held to scikit-learn and SciPy."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import softmax
from sklearn import metrics

import emolib
from emolib.base.errors import EmolibError
from emolib.corpus import Columns
from emolib.evaluation.labelled.matching import match
from emolib.sources.card import BUNDLED
from emolib.workspace import paths

LABELS = np.array(["anger", "fear", "joy"])
ROWS = 300
TEXTS = [f"row {i} of the table" for i in range(ROWS)]
GOLD = np.random.default_rng(0).integers(3, size=ROWS)
FRAME = pd.DataFrame({"text": TEXTS, "emotion": LABELS[GOLD]})


def scores(skill, seed=1, width=3):
    return softmax(skill * np.eye(width)[GOLD] + np.random.default_rng(seed).normal(size=(ROWS, width)), axis=1)


def test_single_labels_agree_with_scikit_learn(model_of):
    values = scores(1.5)
    result = model_of(values, single="anger fear joy").evaluate(FRAME)
    assert result.rows == ROWS
    assert result.metrics["macro_f1"].value == pytest.approx(metrics.f1_score(GOLD, values.argmax(1), average="macro"))
    assert result.by_label["recall"].tolist() == pytest.approx(
        metrics.recall_score(GOLD, values.argmax(1), average=None), abs=1e-6
    )
    exact = stats.binomtest(int((values.argmax(1) == GOLD).sum()), ROWS).proportion_ci(method="wilson")
    assert result.metrics["accuracy"][1:] == pytest.approx(tuple(exact), abs=0.01)
    assert all(low <= value <= high for value, low, high in result.metrics.values())


def test_a_multi_label_model_chooses_among_the_files_labels_and_a_single_label_one_does_not(model_of):
    values = scores(1.5, width=4)
    among = (values[:, :3].argmax(1) == GOLD).mean()
    multi = model_of(values / 2, multi="anger fear joy neutral")
    single = model_of(values, single="anger fear joy neutral")
    assert multi.evaluate(FRAME).metrics["accuracy"].value == pytest.approx(among)
    assert single.evaluate(FRAME).metrics["accuracy"].value == pytest.approx((values.argmax(1) == GOLD).mean())
    assert single.evaluate(FRAME, restrict=True).metrics["accuracy"].value == pytest.approx(among)
    assert single.evaluate(FRAME, against=multi).differences["accuracy"].change == 0
    only_joy = multi.evaluate(FRAME[GOLD == 2]).metrics["accuracy"].value
    assert only_joy == pytest.approx((values[GOLD == 2].argmax(1) == 2).mean())


def test_several_labels_distributions_and_scores(model_of):
    values = scores(1.5)
    truth = scores(2, seed=2)
    wide = pd.DataFrame(truth, columns=LABELS).assign(text=TEXTS)
    flags = wide.assign(**{label: (wide[label] > 0.2).astype(int) for label in LABELS})
    found = model_of(values[:, ::-1], multi="joy fear anger").evaluate(flags).metrics
    assert found["micro_f1"].value == pytest.approx(metrics.f1_score(truth > 0.2, values >= 0.5, average="micro"))
    found = model_of(values, distribution="anger fear joy").evaluate(wide).metrics
    assert found["kl"].value == pytest.approx(stats.entropy(truth, values, axis=1).mean(), abs=1e-5)

    rated = FRAME.assign(Valence=(1 + 4 * truth[:, 2]).round())
    mixed = model_of(np.column_stack([values, 5 * values[:, 2]]), single="anger fear joy", regression="valence")
    found = mixed.evaluate(rated, label=["emotion", "Valence"]).metrics
    assert found["pearson_valence"].value == pytest.approx(stats.pearsonr(rated["Valence"], values[:, 2])[0], abs=1e-5)
    assert found["mae_valence"].value == pytest.approx((rated["Valence"] - 5 * values[:, 2]).abs().mean(), abs=1e-5)
    assert "macro_f1" in found

    intensities = model_of(values, multi="anger fear joy").evaluate(wide, label="joy", kind="regression")
    assert list(intensities.metrics) == ["pearson", "pearson_joy"]


def test_the_columns_that_were_trained_on_are_read_as_they_were(model_of):
    frame = pd.DataFrame({"body": TEXTS, "rating": GOLD + 1, "emotion": "joy"})
    model = model_of(np.eye(3)[GOLD], single="1 2 3", columns=Columns(text="body", labels=("rating",)))
    assert model.evaluate(frame).metrics["accuracy"].value == 1


@pytest.mark.parametrize(
    ("ours", "matched"),
    [
        (["happy", "sad", "no emotion"], {"happy": "joy", "sad": "sadness", "no emotion": "neutral"}),
        (["happy", "joy"], {"joy": "joy"}),
        (["happy", "happiness", "annoyed", "positive", "unhappy", "0"], {}),
    ],
)
def test_labels_match_only_on_strong_evidence(ours, matched):
    assert match(ours, ["anger", "joy", "neutral", "sadness"]) == matched


def test_a_label_that_cannot_be_matched_is_named_and_counts_as_missed(model_of):
    model = model_of(np.eye(3)[GOLD], single="anger fear joy")
    frame = FRAME.replace({"joy": "Happy", "anger": "rage"})
    result = model.evaluate(frame)
    assert (result.rows, result.unmatched) == (ROWS, ["rage"])
    assert result.metrics["accuracy"].value == pytest.approx((GOLD > 0).mean())
    assert "happy = joy" in str(result)
    assert model.evaluate(frame, mapping={"Rage": "anger"}).metrics["accuracy"].value == 1
    assert model.evaluate(frame, mapping={"rage": None}).to_dict()["dropped"] == {"label left out": (GOLD == 0).sum()}
    with pytest.raises(EmolibError, match="no label is named 'fury'"):
        model.evaluate(frame, mapping={"fury": "anger"})
    with pytest.raises(EmolibError, match=r"could not be matched.*--map"):
        model.evaluate(FRAME.assign(emotion=GOLD))


def test_merged_labels_add_their_probabilities(model_of):
    model = model_of([[0.3, 0.3, 0.4], [0.1, 0.1, 0.8]], single="anger fear joy")
    frame = pd.DataFrame({"text": TEXTS[:2], "emotion": ["negative", "joy"]})
    assert model.evaluate(frame, mapping={"anger": "negative", "fear": "negative"}).metrics["accuracy"].value == 1


@pytest.mark.parametrize("rows", [1, 2, 8, 150])
def test_a_tiny_file_is_scored_and_no_interval_is_sure(model_of, rows):
    result = model_of(np.eye(3)[GOLD], single="anger fear joy").evaluate(FRAME[:rows], "text", "emotion")
    wilson = stats.binomtest(rows, rows).proportion_ci(method="wilson")
    assert result.metrics["accuracy"] == pytest.approx((1, wilson.low, 1))
    json.dumps(result.to_dict(), allow_nan=False)


def test_a_correlation_on_a_few_rows_is_no_surer_than_fishers_interval(model_of):
    values = 5 * scores(1)[:8, :1]
    frame = pd.DataFrame({"text": TEXTS[:8], "V": np.arange(8) / 2})
    _, low, high = model_of(values, regression="valence").evaluate(frame, label="V").metrics["pearson"]
    fisher = stats.pearsonr(frame["V"], values[:, 0]).confidence_interval()
    assert low <= fisher.low + 1e-6
    assert high >= fisher.high - 1e-6


def test_copies_of_a_text_do_not_narrow_an_interval(model_of):
    model = model_of(scores(1), single="anger fear joy")
    once = model.evaluate(FRAME[:40]).metrics["accuracy"]
    assert model.evaluate(pd.concat([FRAME[:40]] * 5)).metrics["accuracy"] == pytest.approx(once)


def test_against_tells_a_real_gap_from_noise(model_of):
    skills = {"good": (2.5, 1), "twin": (2.5, 2), "poor": (0.5, 3)}
    good, twin, poor = (model_of(scores(*how), name, single="anger fear joy") for name, how in skills.items())
    result = poor.evaluate(FRAME, against=good)
    gap = result.differences["macro_f1"]
    assert gap.change == pytest.approx(result.metrics["macro_f1"].value - good.evaluate(FRAME).metrics["macro_f1"][0])
    assert gap.high < 0
    assert "good is better" in str(result)
    assert "may be noise" in str(good.evaluate(FRAME, against=twin))
    assert good.evaluate(FRAME, against=good).differences["macro_f1"].p == 1


def test_a_model_that_reads_texts_as_written_gets_them_as_predict_gives_them(model_of, monkeypatch):
    model = model_of(np.eye(3)[GOLD], single="anger fear joy")
    seen = []
    monkeypatch.setattr(type(model.scorer), "verbatim", True)
    monkeypatch.setattr(model.scorer, "score", lambda texts: seen.append(list(texts.rows["text"])) or np.eye(3))
    frame = pd.DataFrame({"text": [" you &amp; me", "one\n\ntwo", None, "cafÃ© "], "emotion": [*LABELS, "joy"]})
    model.predict(frame["text"])
    model.evaluate(frame, "text", "emotion")
    assert seen == [frame["text"].dropna().tolist()] * 2


@pytest.mark.parametrize(("column", "mapping", "cast"), [("Happy", None, int), ("flag", {"flag": "joy"}, bool)])
def test_one_column_of_yes_and_no_is_the_label_that_it_is_named_after(model_of, column, mapping, cast):
    values = scores(1.5)
    frame = pd.DataFrame({"text": TEXTS, column: (GOLD == 2).astype(cast)})
    found = model_of(values, single="anger fear joy").evaluate(frame, label=column, mapping=mapping).metrics
    assert found["micro_f1"].value == pytest.approx(metrics.f1_score(GOLD == 2, values.argmax(1) == 2))


def test_labels_stay_text_in_every_form(model_of):
    odd = "<b>50%_&|$x$\\input"
    result = model_of(scores(2), "a_b", single=f"anger fear {odd}").evaluate(FRAME.replace("joy", odd), kind="single")
    assert r"\textless{}b\textgreater{}50\%\_\&\textbar{}\$x\$\textbackslash{}input & " in result.to_latex()
    assert r"| \<b>50%\_\&\|\$x\$\\input |" in result.to_markdown()
    assert "<b>" not in result._repr_html_()


def test_the_command_repeats_the_pipelines_figures_and_loads_nothing_heavy(workspace, command):
    entry = {"reader": "starter", "path": str(BUNDLED / "starter"), "options": {"kind": "single"}}
    slots = {"lexicon": "none", "features": "none", "targets": "none"}
    workspace.set(corpora={"c": entry}, experiments={"linear-c": {"method": "linear", "corpus": "c", **slots}})
    workspace.build("ingest", "preprocess", "train", "evaluate")
    table = pd.read_parquet(paths.CORPORA / "c/corpus.parquet")
    labels = emolib.load("linear-c").tasks.targets
    table[["text", "split"]].assign(emotion=table[labels].idxmax(axis=1)).to_csv("labelled.csv", index=False)
    code, out, _ = command("evaluate", "linear-c", "labelled.csv", "--only", "test", "--json")
    found = json.loads(out)
    assert (code, found["rows"]) == (0, (table["split"] == "test").sum())
    for name, figure in found["metrics"].items():
        assert figure["value"] == pytest.approx(workspace.metrics("linear-c")["linear"][name], abs=1e-5)
    assert "use --only test" in " ".join(command("evaluate", "linear-c", "labelled.csv")[1].split())

    program = """
import sys, emolib, pandas as pd
model, frame = emolib.load("data/models/linear-c"), pd.read_csv("labelled.csv")
model.evaluate(frame, against=model).to_latex()
emolib.summarize(frame.join(model.predict(frame["text"])), by="split", labelled=frame[:50]).to_html()
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "prefect", "dvc", "gensim", "sklearn"} & set(loaded)
