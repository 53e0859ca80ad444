"""Which rows an experiment was tested on. Figures stand side by side only where those are the same."""

from typing import Any

from emolib.corpora.params import CorpusParams
from emolib.evaluation.details import Evaluation, Result
from emolib.studies import catalog

USUAL = "test set"


def same_rows(one: Result, other: Result) -> bool:
    """Compare the hashes of the test rows, or the params where a record is too old to have one.

    Folds are dealt differently since the hash is kept, so an old record's are never a new one's.
    """
    hashes = one.record.test_rows_hash, other.record.test_rows_hash
    if all(hashes):
        return hashes[0] == hashes[1]
    if any(hashes) and _folds(one):
        return False
    if _max_folds(one) != _max_folds(other):
        return False
    return one.record.corpus == other.record.corpus or same_entries(_entry(one), _entry(other))


def same_entries(*entries: dict[str, Any] | None) -> bool:
    """Tell whether two entries under `corpora` give the same rows. An older record lacks keys, which are filled in."""
    try:
        one, other = (CorpusParams.model_validate(entry).model_dump(exclude={"tokenizer"}) for entry in entries)
    except ValueError:
        return False
    return one == other


def is_ready_made(result: Result) -> bool:
    """Return whether an experiment has the method, source, labels and split of the ready-made one that has its name.

    Quotes are about that one. A user's file or an edited entry may have the same name, and be something else.
    """
    ready = catalog.entries()
    experiment = ready["experiments"].get(result.record.experiment)
    if experiment is None or experiment["method"] != result.record.method:
        return False
    return same_entries(_entry(result), ready["corpora"][experiment["corpus"]])


def described(result: Result) -> str:
    """Name the test rows: `test set`, `10 folds`, `1 fold of 10`, or what stands in for a test set."""
    if folds := _folds(result):
        used = min(_max_folds(result) or folds, folds)
        return f"{folds} folds" if used == folds else f"{used} fold{'s' if used > 1 else ''} of {folds}"
    return _stand_in(result) or USUAL


def is_partial(result: Result) -> bool:
    """Tell whether the rows are less than a reader would take for granted: some of the folds, or a stand-in."""
    folds = _folds(result)
    return (_max_folds(result) or folds) < folds if folds else bool(_stand_in(result))


def _stand_in(result: Result) -> str:
    stand_ins = {reader: rows for study in catalog.studies().values() for reader, rows in study.scored_on.items()}
    reader = (_entry(result) or {}).get("reader")
    return stand_ins[reader] if reader in stand_ins and is_ready_made(result) else ""


def _entry(result: Result) -> dict[str, Any] | None:
    return result.record.params.get("corpora", {}).get(result.record.corpus)


def _folds(result: Result) -> int | None:
    if isinstance(result, Evaluation):
        return result.meta.folds
    return ((_entry(result) or {}).get("split") or {}).get("folds")


def _max_folds(result: Result) -> int | None:
    return result.record.params.get("experiments", {}).get(result.record.experiment, {}).get("max_folds")
