"""Running a corpus's enhancers."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.parallel import cores, spread
from emolib.base.progress import track
from emolib.corpus import Corpus, Fold, Task
from emolib.enhancement import formulas
from emolib.enhancement.distilled import out_of_fold
from emolib.enhancement.params import Distilled, Enhancer, Ewlle, Given, Lle, Mwle, Ready, Smoothing, TargetParams
from emolib.enhancement.ready import ReadCorpus, Reading
from emolib.enhancement.targets import EVERY_FOLD, Targets
from emolib.enhancement.votes import balanced, count_votes, vote_shares
from emolib.lexicons.table import Lexicon
from emolib.text.dealing import FitPredict
from emolib.text.tokens import Tokens


@dataclass(frozen=True)
class _Evidence:
    corpus: Corpus
    given: np.ndarray
    tokens: Tokens
    votes: np.ndarray
    teacher: FitPredict
    readings: dict[str, Reading]

    def distributions(self, enhancer: Enhancer, fold: Fold) -> np.ndarray:
        onehot = self.corpus.targets
        labels = self.corpus.tasks.targets
        match enhancer:
            case Given():
                return self.given
            case Smoothing():
                return formulas.smoothing(onehot, enhancer.epsilon)
            case Mwle():
                return formulas.mwle(onehot, labels, enhancer.sigma, enhancer.floor)
            case Lle():
                return formulas.lle(onehot, labels, self.votes, enhancer.epsilon)
            case Ewlle():
                votes = balanced(self.votes, fold.train) if enhancer.balance else self.votes
                return formulas.ewlle(onehot, labels, votes, enhancer.weight, enhancer.sigma)
            case Distilled():
                taught = out_of_fold(self.teacher, self.corpus, self.tokens, fold, enhancer.inner_folds)
                return enhancer.weight * onehot + (1 - enhancer.weight) * taught
            case Ready():
                shares = self._ready_shares(enhancer, fold)
                return formulas.taught(onehot, shares, enhancer.weight, enhancer.temperature)
        return onehot

    def _ready_shares(self, enhancer: Ready, fold: Fold) -> np.ndarray:
        reading = self.readings[enhancer.model]
        if enhancer.adapt:
            return out_of_fold(reading.teach, self.corpus, self.tokens, fold, enhancer.inner_folds)
        return reading.shares(self.corpus.tasks.targets)


def top_labels(corpus: Corpus) -> tuple[Corpus, np.ndarray]:
    """Return the corpus with only each row's top label, which is all that an enhancer may know, and what was given."""
    task = corpus.tasks.labels
    if task is None or task.kind == "multi":
        raise EmolibError("Label enhancement needs a corpus with one label, or one distribution, a row.")
    given = corpus.targets[:, corpus.tasks.columns(task)]
    meta = corpus.meta.model_copy(update={"tasks": (Task(kind="single", targets=task.targets),)})
    return replace(corpus, targets=np.eye(len(task.targets))[given.argmax(1)], meta=meta), given


def enhance(
    corpus: Corpus,
    tokens: Tokens,
    lexicon: Lexicon | None,
    params: TargetParams,
    teacher: FitPredict,
    read_corpus: ReadCorpus | None = None,
) -> Targets:
    """Turn single labels into distributions with each enhancer. `teacher` serves `distilled`, `read_corpus` `ready`."""
    corpus, given = top_labels(corpus)
    folds = corpus.fits()
    if lexicon is not None and "fold" in lexicon.entries:
        raise EmolibError(f"{params.lexicon} was mined from labels. Label enhancement takes a merged lexicon.")
    votes = count_votes(lexicon or Lexicon.of([]), tokens, params.stop_words)
    readings = {model: read_corpus(model, corpus) for model in params.ready_models} if read_corpus else {}
    evidence = _Evidence(corpus, given, tokens, votes, teacher, readings)
    blocks = []
    for name, enhancer in params.variants.items():
        used = folds if enhancer.fitted else folds[:1]
        workers = min(cores(), len(used)) if isinstance(enhancer, Distilled | Ready) else 1
        results = track(spread(partial(evidence.distributions, enhancer), used, workers), name, len(used))
        for fold, values in zip(used, results, strict=True):
            keys = {"variant": name, "fold": fold.number if enhancer.fitted else EVERY_FOLD, "id": corpus.rows["id"]}
            shares = {f"share_{label}": values[:, i].astype(np.float32) for i, label in enumerate(corpus.tasks.targets)}
            blocks.append(pd.DataFrame(keys | shares))
    return Targets(pd.concat(blocks, ignore_index=True), (vote_shares(votes),) if votes.any() else ())
