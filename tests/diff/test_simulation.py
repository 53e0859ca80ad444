"""How often the gate is right, on seeded corpora with the real splits and the real linear model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from emolib.corpora.ingest import assemble
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.evaluation.diff.experiments import gather
from emolib.evaluation.diff.matching import Matching
from emolib.evaluation.diff.models import ScoredRows
from emolib.evaluation.diff.verdicts import Diff, ExperimentDiff, give_verdicts
from emolib.methods.linear.model import LinearModel
from emolib.methods.linear.train import fit
from emolib.text.tokenizer import Tokenizer
from emolib.training.decision import Decision
from emolib.training.scorer import Texts

LABELS = np.array(["anger", "fear", "joy", "sadness"])
SHARES = [0.4, 0.3, 0.2, 0.1]
WORDS = np.random.default_rng(0).choice(list("abcdefghiklmnoprstuw"), (200, 5)).view("U5").ravel()
CUES, FILLER = WORDS[:60].reshape(4, 15), WORDS[60:]


def draw(rng, size):
    """Rows whose two cues each mislead one time in four. One label in twenty is drawn at random."""
    truth = rng.choice(4, size, p=SHARES)
    hinted = np.where(rng.random((size, 2)) < 0.75, truth[:, None], rng.integers(4, size=(size, 2)))
    words = np.hstack([CUES[hinted, rng.integers(15, size=(size, 2))], rng.choice(FILLER, (size, 4))])
    given = np.where(rng.random(size) < 0.95, truth, rng.integers(4, size=size))
    return pd.DataFrame({"text": list(map(" ".join, words)), "label": LABELS[given], "truth": LABELS[truth]})


@dataclass
class Built:
    side: ScoredRows
    model: LinearModel

    def score(self, rows):
        return Decision()(self.model.tasks, self.model.score(Texts(rows, Tokenizer()(rows["text"].tolist()))))


def build(frame, small=0):
    """Up to `small` rows are cross-validated, and the saved model is then fitted on all of them."""
    rows = Rows.single(frame[["text"]], frame["label"].tolist())
    corpus = assemble(rows, SplitParams(), small)
    tokens = Tokenizer()(corpus.rows["text"].tolist())
    folds = list(corpus.folds())
    models = [fit(corpus, tokens, fold) for fold in corpus.fits()]
    values = [
        model.score(Texts(corpus.rows.iloc[fold.test], tokens.take(fold.test)))
        for model, fold in zip(models, folds, strict=False)
    ]
    tested = np.concatenate([fold.test for fold in folds])
    return Built(ScoredRows(corpus, tested, [Decision()(corpus.tasks, np.vstack(values))]), models[-1])


def compared(old, new):
    evidence = gather(old.side, new.side, Matching.of(old.side.corpus, new.side.corpus), new.score, 200, 0)
    experiment = ExperimentDiff(
        variant="linear", metric="macro_f1", verdict="not compared", metrics={}, **dict(evidence)
    )
    experiments = give_verdicts({"e": experiment})
    return Diff(old="a", new="b", data_changed=True, corpora={}, lexicons={}, params={}, experiments=experiments)


def harmless(rng, frame):
    wrong = np.flatnonzero(frame["label"] != frame["truth"])
    corrected = frame.index.isin(rng.permutation(wrong)[: rng.integers(6)])
    frame = frame.assign(label=frame["label"].mask(corrected, frame["truth"]))
    return pd.concat([frame, draw(rng, rng.integers(10, 100))], ignore_index=True)


def lose_a_label(rng, frame):
    return frame[frame["label"] != rng.choice(LABELS)]


def lose_most_rows(rng, frame):
    return frame.sample(frac=0.1, random_state=rng)


def swap_two_labels(rng, frame):
    first, second = rng.choice(LABELS, 2, replace=False).tolist()
    return frame.assign(label=frame["label"].replace({first: second, second: first}))


def share_of_harmless_versions_that_pass(workspaces, nights=5, rows=600, small=0):
    """Each night's version is held to the accepted one and to the best."""
    passed = []
    for seed in range(workspaces):
        rng = np.random.default_rng(seed)
        frame = draw(rng, rows)
        accepted = best = build(frame, small)
        for _ in range(nights):
            frame = harmless(rng, frame)
            new = build(frame, small)
            last = compared(accepted, new)
            against_best = last if best is accepted else compared(best, new)
            passed.append(not (last.regressions() or against_best.regressions()))
            if passed[-1]:
                accepted = new
                best = new if against_best.experiments["e"].outdoes_old else best
    return np.mean(passed)


def harmed(harm, trials, rows=600, small=0):
    for seed in range(trials):
        rng = np.random.default_rng(seed)
        frame = draw(rng, rows)
        yield compared(build(frame, small), build(harm(rng, frame), small))


def test_harmless_versions_pass():
    assert share_of_harmless_versions_that_pass(8) >= 0.93


@pytest.mark.parametrize("harm", [lose_a_label, lose_most_rows, swap_two_labels])
def test_harmful_versions_fail(harm):
    assert np.mean([bool(diff.regressions()) for diff in harmed(harm, 20)]) >= 0.95


def test_harmless_versions_pass_under_cross_validation_and_as_the_file_outgrows_it():
    assert share_of_harmless_versions_that_pass(3, rows=200, small=350) >= 0.93


@pytest.mark.parametrize("harm", [lose_a_label, lose_most_rows, swap_two_labels])
@pytest.mark.parametrize("small", [2000, 299])
def test_harmful_versions_fail_under_cross_validation_and_as_the_file_shrinks_into_it(harm, small):
    assert all(diff.regressions() for diff in harmed(harm, 3, rows=300, small=small))


def test_no_row_is_judged_by_a_model_that_trained_on_it():
    rng = np.random.default_rng(0)
    frame = draw(rng, 200)
    old = build(frame, 300)
    grown = build(pd.concat([frame, draw(rng, 400)], ignore_index=True), 300)
    still_tested = grown.side.corpus.rows["text"].iloc[grown.side.rows].isin(frame["text"]).sum()
    diff = compared(old, grown)
    found = diff.experiments["e"].old_rows
    assert (found.rows, found.trained_on) == (still_tested, 200 - still_tested) and not diff.regressions()

    # The saved model has trained on every row, and so on a copy of each of these, whatever its fold.
    edited = frame[20:].assign(
        text=[f"RT @you: {text}" if i < 30 else text for i, text in enumerate(frame["text"][20:])]
    )
    found = compared(old, build(edited, 300)).experiments["e"].old_rows
    assert (found.rows, found.gone, found.trained_on) == (170, 20, 30)


def test_slow_drift_fails_against_the_first_version_under_cross_validation():
    rng = np.random.default_rng(0)
    frame = draw(rng, 300)
    spoiled = frame["label"].mask(rng.random(len(frame)) < 0.5, rng.choice(LABELS, len(frame)))
    diff = compared(build(frame, 2000), build(frame.assign(label=spoiled), 2000))
    assert diff.experiments["e"].verdict == "worse" and not diff.experiments["e"].losses
