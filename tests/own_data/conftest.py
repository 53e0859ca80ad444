import pandas as pd
import pytest

from emolib.sources.card import BUNDLED


@pytest.fixture
def reviews():
    """The starter's sentences as a user's table."""
    table = pd.read_csv(BUNDLED / "starter/sentences.tsv", sep="\t", quoting=3)
    grades = table.loc[:, "anger":"surprise"]
    table = table.assign(review=table["text"], feeling=grades.idxmax(axis=1))[grades.any(axis=1)]
    return table.reset_index(drop=True)


@pytest.fixture
def dvc_calls(monkeypatch):
    """The guide's test runs the real `dvc add`."""
    calls = []
    monkeypatch.setattr("emolib.workspace.dvc.commands.run", lambda *args: calls.append(args))
    return calls
