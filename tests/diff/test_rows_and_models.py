import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from emolib.corpora.ingest import assemble
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus, Meta, Task
from emolib.evaluation.diff.data import Shift, compare_corpora, compare_lexicons
from emolib.evaluation.diff.experiments import gather
from emolib.evaluation.diff.leakage import known_to_saved_model
from emolib.evaluation.diff.matching import Matching
from emolib.evaluation.diff.models import ScoredRows
from emolib.evaluation.diff.verdicts import Diff, ExperimentDiff, give_verdicts
from emolib.lexicons.table import Lexicon
from emolib.metrics import Scores
from emolib.reporting.diff import as_markdown, show
from emolib.training.decision import Decision

SIZE = 120


def table(**columns):
    rows = {"text": [f"note {i}" for i in range(SIZE)], "label": ["anger", "fear", "joy"] * (SIZE // 3)}
    return pd.DataFrame(rows | {"split": ["train", "dev", "test", "test"] * (SIZE // 4)} | columns)


def corpus(frame):
    return assemble(Rows.single(frame.drop(columns="label"), frame["label"].tolist()), SplitParams())


def counts(old, new):
    old, new = corpus(old), corpus(new)
    found = compare_corpora(old, new, Matching.of(old, new)).model_dump()
    return {kind: found[kind] for kind in ("added", "removed", "edited", "relabelled", "moved") if found[kind]}


def test_each_kind_of_change_is_counted():
    old = table(id=[f"r{i}" for i in range(SIZE)])
    new = pd.concat([old[2:], table(id="x")[:1].assign(text="new", label="shame")], ignore_index=True)
    new.loc[:2, "text"] += " again"
    new.loc[10:13, "label"] = "shame"
    new.loc[new.index[new["split"] == "train"][:5], "split"] = "test"
    assert counts(old, new) == {"added": 1, "removed": 2, "edited": 3, "relabelled": 4, "moved": 5}
    found = compare_corpora(corpus(old), corpus(new), Matching.of(corpus(old), corpus(new)))
    assert (found.new_labels, found.moves) == (["shame"], {"train → test": 5})
    assert found.label_shares["shame"].new == pytest.approx(5 / 119, abs=1e-6)


def test_rows_that_were_only_shuffled_and_renumbered_have_not_changed():
    old = table(id=range(SIZE))
    assert counts(old, old.sample(frac=1, random_state=0).assign(id=range(SIZE))) == {}


def test_a_sentence_rewritten_in_its_place_is_an_edit():
    old = table(document=[f"d{i % 8}" for i in range(SIZE)])
    assert counts(old, old.replace("note 17", "another thought")) == {"edited": 1}


@given(st.sets(st.integers(0, SIZE - 1), min_size=1), st.booleans())
def test_relabelled_rows_are_counted_exactly_even_among_copies_of_one_text(chosen, with_ids):
    old = table(text=[f"note {i % 20}" for i in range(SIZE)], **({"id": range(SIZE)} if with_ids else {}))
    new = old.copy()
    new.loc[list(chosen), "label"] = "disgust"
    assert counts(old, new.sample(frac=1, random_state=0))["relabelled"] == len(chosen)


def test_lexicon_terms_are_counted():
    old = Lexicon.of([("glad", "joy", 1), ("grim", "fear", 1), ("livid", "anger", 1)])
    new = Lexicon.of([("glad", "joy", 1), ("grim", "fear", 1), ("grim", "anger", 1), ("eerie", "fear", 1)])
    assert compare_lexicons(old, new).examples == {"added": ["eerie"], "removed": ["livid"], "changed": ["grim"]}


def side(frame, said):
    """A model that gives each test row the label in `said`."""
    built = corpus(frame)
    rows = np.flatnonzero(built.rows["split"] == "test")
    words = pd.Series(list(said), frame["text"])[built.rows["text"].iloc[rows]].to_numpy()
    values = (words[:, None] == np.array(built.tasks.targets)).astype(np.float32)
    return ScoredRows(built, rows, [Decision()(built.tasks, values)])


def no_model(rows):
    return Scores(np.full((len(rows), 3), np.nan), np.zeros((len(rows), 3), bool))


def compared(old, new, saved=no_model):
    return gather(old, new, Matching.of(old.corpus, new.corpus), saved, resamples=200, examples=3)


def unjudged(evidence, metric="macro_f1"):
    plain = {"m": {metric: Shift.of(None, None)}}
    return ExperimentDiff(variant="m", metric=metric, verdict="not compared", metrics=plain, **dict(evidence))


def judged(evidence, metric="macro_f1"):
    experiments = give_verdicts({"e": unjudged(evidence, metric)})
    return Diff(old="a", new="b", data_changed=False, corpora={}, lexicons={}, params={}, experiments=experiments)


def test_changed_answers_are_not_blamed_on_the_model():
    old = table()
    new = old.assign(label=["joy"] * 60 + list(old["label"][60:]))
    found = compared(side(old, old["label"]), side(new, old["label"]))
    assert found.shared.changed_answers == 20
    assert (found.shared.metrics["accuracy"].change, found.shared.answers_change["accuracy"]) == (0, -0.333333)
    assert judged(found).experiments["e"].verdict == "within noise"
    assert "The answers of 20 shared test rows changed" in as_markdown(judged(found))


def test_spoiled_answers_do_not_hide_a_spoiled_model_and_mended_ones_are_no_regression():
    clean, rng = table(), np.random.default_rng(0)
    spoiled = clean.assign(label=rng.permutation(clean["label"]))
    good, bad = side(clean, clean["label"]), side(spoiled, rng.permutation(clean["label"]))
    found = judged(compared(good, bad)).experiments["e"]
    assert (found.verdict, found.basis) == ("worse", "unchanged answers")
    assert judged(compared(bad, good)).experiments["e"].verdict == "better"


def test_a_worse_model_names_its_labels_and_rows_and_a_small_drop_may_be_let_through():
    frame = table()
    said = frame["label"].replace("fear", "joy")
    found, test = compared(side(frame, frame["label"]), side(frame, said)), frame["split"] == "test"
    expected = f1_score(frame["label"][test], said[test], average="macro")
    assert found.shared.metrics["macro_f1"].new == pytest.approx(expected, abs=1e-6)
    assert (list(found.shared.labels), found.shared.turned) == (["fear", "joy", "anger"], {"right": 0, "wrong": 20})
    assert {(*t.answer, *t.old, *t.new) for t in found.shared.examples["wrong"]} == {("fear", "fear", "joy")}
    assert "e is worse" in judged(found).regressions(min_drop=0.4)[0]
    assert judged(found).regressions(min_drop=0.5) == []


def test_a_new_class_that_no_shared_row_has_costs_only_the_rows_that_it_takes():
    old = table()
    new = pd.concat([old, table(label="shame", text=[f"new {i}" for i in range(SIZE)])], ignore_index=True)
    said = new["label"].where(new.index != 2, "shame")
    assert -0.02 < compared(side(old, old["label"]), side(new, said)).shared.metrics["macro_f1"].change < 0


def test_other_texts_under_the_same_ids_are_not_shared_rows():
    old, new = table(id=range(SIZE)), table(id=range(SIZE), text=[f"other {i}" for i in range(SIZE)])
    found = compared(side(old, old["label"]), side(new, new["label"]))
    assert found.shared is None
    assert "the saved model cannot score 60 that are gone" in judged(found).regressions()[0]


def test_no_row_is_judged_by_a_model_that_trained_on_it_or_on_a_copy():
    old = table(id=[f"r{i}" for i in range(SIZE)])
    tested = old.index[old["split"] == "test"]
    new = old.drop(tested[:10])  # gone
    new.loc[tested[10:14], "split"] = ["train", "train", "dev", "dev"]
    new.loc[tested[14:16], ["split", "text"]] = [["train", "reworded"], ["train", "reworded again"]]
    copies = old.loc[[tested[0], tested[20]]].assign(id=["x", "y"], split="train")
    new = pd.concat([new, copies.assign(text="RT @ana: " + copies["text"] + " https://t.co/x")], ignore_index=True)
    asked = []

    def saved(rows):
        asked.extend(rows["id"])
        return Scores(np.eye(3)[[0] * len(rows)], np.eye(3, dtype=bool)[[0] * len(rows)])

    found = compared(side(old, old["label"]), side(new, new["label"]), saved)
    assert sorted(asked) == sorted(old["id"][tested[1:10]])
    assert (found.old_rows.rows, found.old_rows.gone, found.old_rows.trained_on) == (52, 9, 8)
    assert found.shared.rows == 43
    assert found.old_rows.metrics["accuracy"].new == pytest.approx(
        (43 + (old["label"][tested[1:10]] == "anger").sum()) / 52, abs=1e-6
    )


def test_an_old_model_that_had_seen_a_copy_gets_no_credit_for_it():
    new = table()
    leaks = new[new["split"] == "test"][:20]
    old = pd.concat([new, leaks.assign(split="train", text=leaks["text"].str.upper())], ignore_index=True)
    honest = new["label"].mask(new.index.isin(leaks.index), "joy")
    found = compared(side(old, old["label"]), side(new, honest))
    assert found.old_rows.trained_on == 20 and judged(found).regressions() == []


def test_a_row_is_known_to_a_model_that_trained_on_it_without_its_hashtag():
    plain = table()
    old = corpus(plain.assign(text=plain["text"] + " #" + plain["label"]))
    new = corpus(plain.assign(split=plain["split"].replace({"train": "test", "test": "train"})))
    new = Corpus(new.rows, new.targets, new.meta.model_copy(update={"label_hashtags": ("anger", "fear", "joy")}))
    assert (known_to_saved_model(new, Matching.of(old, new)) == (old.rows["split"] != "train")).all()


def test_experiments_that_did_not_change_do_not_hide_a_drop():
    frame = table()
    good = side(frame, frame["label"])
    slipped = frame.index[(frame["split"] == "test") & (frame["label"] != "joy")][:9]
    drop = unjudged(compared(good, side(frame, frame["label"].mask(frame.index.isin(slipped), "joy"))))
    alone = give_verdicts({"e": drop})["e"]
    among = give_verdicts({"e": drop} | {f"same{i}": unjudged(compared(good, good)) for i in range(17)})["e"]
    assert (among.verdict, among.p_holm) == ("worse", alone.p_holm) and 18 * alone.p_holm > 0.05


@pytest.mark.parametrize(
    ("kind", "metric"), [("multi", "hamming_loss"), ("distribution", "kl"), ("regression", "pearson")]
)
def test_every_kind_of_target_gets_a_verdict_in_its_metrics_direction(kind, metric):
    rng = np.random.default_rng(0)
    gold = rng.dirichlet([0.5] * 3, SIZE)
    gold = (gold > 0.3).astype(float) if kind == "multi" else gold
    rows = corpus(table()).rows.assign(document=[f"d{i // 4}" for i in range(SIZE)])
    built = Corpus(rows, gold, Meta(tasks=[Task(kind=kind, targets=("a", "b", "c"), ranges=[(0, 1)] * 3)]))
    good, bad = (
        ScoredRows(
            built, np.arange(SIZE), [Decision()(built.tasks, (1 - mix) * gold + mix * rng.dirichlet([1] * 3, SIZE))]
        )
        for mix in (0.1, 0.9)
    )
    assert compared(good, bad).shared.documents == 30
    assert judged(compared(good, bad), metric).experiments["e"].verdict == "worse"
    assert judged(compared(bad, good), metric).experiments["e"].verdict == "better"


def test_a_corpus_text_stays_text_and_reaches_markdown_only_when_asked_for(capsys):
    frame = table(text=[f"[red]a|b <b>\x1b[2J {i}" for i in range(SIZE)])
    diff = judged(compared(side(frame, frame["label"]), side(frame, ["joy"] * SIZE)))
    assert "red" not in as_markdown(diff).replace("shared", "")
    assert r"\[red\]a\|b \<b>" in as_markdown(diff, quote=True)
    show(diff)
    assert "[red]a|b <b> [2J" in capsys.readouterr().out
