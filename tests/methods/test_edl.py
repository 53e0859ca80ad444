import numpy as np
import pytest
import torch
from torch.nn import functional as F
from torch.testing import assert_close

from benchmarks.textbook_cnn import TextbookCnn
from emolib.methods.edl.model import EmotionCnn, multi_task_targets
from emolib.methods.edl.params import EdlConfig
from emolib.text.tokens import Tokens


@pytest.mark.parametrize("lengths", [(9, 1, 0, 4, 30, 2), (0, 0), (1,)])
def test_outputs_and_gradients_equal_the_textbook_cnn_s(lengths):
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    tokens = Tokens.of([[str(word) for word in rng.integers(20, size=length)] for length in lengths])
    table = F.pad(torch.randn(len(tokens.words), 12), (0, 0, 0, 1))
    ours = EmotionCnn(12, 4, EdlConfig(maps=7, dropout=0))
    torch.nn.init.normal_(ours.convolution.bias, std=0.3)
    textbook = TextbookCnn(ours, table)

    found = ours(table, tokens, np.arange(len(lengths)))
    expected = textbook(torch.from_numpy(tokens.padded(len(table) - 1, 50)))
    assert_close(found, expected)
    gold = torch.rand(len(lengths), 4).softmax(1)
    for logits in (found, expected):
        F.cross_entropy(logits, gold).backward()
    convolutions = textbook.convolutions
    assert_close(ours.convolution.weight.grad, torch.cat([c.weight.grad[:, 0].transpose(0, 1) for c in convolutions]))
    assert_close(ours.convolution.bias.grad, torch.cat([c.bias.grad for c in convolutions]))
    assert_close(ours.output.weight.grad, textbook.output.weight.grad)


def test_the_mixed_target_gives_the_gradient_of_kl_plus_cross_entropy():
    torch.manual_seed(0)
    logits, wanted, label = torch.randn(5, 3, requires_grad=True), torch.rand(5, 3).softmax(1), torch.randint(3, (5,))
    paper = 0.7 * F.kl_div(logits.log_softmax(1), wanted, reduction="batchmean") + 0.3 * F.cross_entropy(logits, label)
    ours = F.cross_entropy(logits, torch.from_numpy(multi_task_targets(wanted.numpy(), np.eye(3)[label], 0.7)))
    assert_close(torch.autograd.grad(ours, logits), torch.autograd.grad(paper, logits))
