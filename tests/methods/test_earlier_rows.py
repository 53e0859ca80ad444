import pandas as pd
import pytest
import torch

from emolib.methods.encoder.earlier_rows import with_earlier_rows
from emolib.methods.encoder.params import Params
from emolib.nn.backbone import last_segment
from emolib.pretrained.batching import pack
from tests.versions import SLOTS

START, END = 1, 2


def joined(count, max_tokens, **columns):
    """Row n has the one word 10 + n."""
    rows = pd.DataFrame(columns)
    tokens = with_earlier_rows(pack([[START, 10 + n, END] for n in rows.index]), rows, count, max_tokens)
    return [tokens.ids[start:end].tolist() for start, end in zip(tokens.offsets, tokens.offsets[1:], strict=False)]


def test_a_row_reads_only_earlier_rows_of_its_own_document_and_split():
    found = joined(2, 99, document=["", "", *"aaaaab"], split=["train"] * 6 + ["test"] * 2)
    words = [[token for token in row if token > END] for row in found]
    assert words == [[10], [11], [12], [12, 13], [12, 13, 14], [13, 14, 15], [16], [17]]
    assert found[3] == [START, 12, END, 13, END]


def test_the_oldest_tokens_go_first():
    assert joined(2, 5, document=list("aaa"))[2] == [START, 11, END, 12, END]
    assert joined(2, 3, document=list("aaa"))[2] == [START, 12, END]


def test_only_a_rows_own_tokens_are_pooled():
    ids = torch.tensor([[START, 10, END, 11, END], [START, 10, END, END, END]])
    mask = torch.arange(5) < torch.tensor([[5], [3]])
    assert last_segment(ids, mask, END).tolist() == [[0, 0, 0, 1, 1], [1, 1, 1, 0, 0]]
    assert last_segment(ids[:1], None, END).tolist() == [[0, 0, 0, 1, 1]]


@pytest.mark.parametrize("settings", [{"preset": "frozen"}, {"student": {}}])
def test_a_network_that_cannot_learn_to_use_them_is_refused(settings):
    with pytest.raises(ValueError, match="needs layers that learn"):
        Params(method="encoder", corpus="c", **SLOTS, earlier_rows=1, **settings)
