import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from scipy.special import softmax

from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpus import Task, Tasks
from emolib.methods.encoder.export import float32_logits
from emolib.methods.encoder.params import Params, Student
from emolib.methods.encoder.stacking import NETWORK, Stacker, context
from emolib.methods.encoder.stacking_fit import fit_stacker
from emolib.methods.encoder.student import StudentBackbone
from emolib.nn import backbone as backbones
from emolib.nn.backbone import TransformerBackbone, keep_frozen_states
from emolib.nn.encoder import Collator, EncoderNetwork, LinearHead
from emolib.nn.heads import loss
from emolib.pretrained import export
from emolib.pretrained.hub import HubModel
from emolib.pretrained.runtime import GRAPH, OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.text.tokens import Tokens
from emolib.training.link import Link

SLOTS = {"method": "encoder", "corpus": "c", "lexicon": "none", "features": "none", "targets": "none"}
CPU = torch.device("cpu")


def random_tokens(lengths):
    return Tokens([], np.random.default_rng(0).integers(3, 50, sum(lengths)), np.cumsum([0, *lengths]))


def test_a_preset_fills_in_only_what_is_not_given():
    params = Params(**SLOTS, preset="gpu", layers=3, training={"epochs": 9})
    assert (params.layers, params.dropout, params.training.epochs, params.training.learning_rate) == (3, True, 9, 2e-5)
    assert Params.model_validate(params.model_dump()) == params
    names = [Params(**SLOTS).pretrained(language).name.partition("/")[2] for language in ("en", "zh", "de")]
    assert names == ["roberta-base", "bert-base-chinese", "xlm-roberta-base"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"preset": "huge"}, "'frozen', 'cpu' or 'gpu'"),
        ({"headline": "student"}, "when `student` is given"),
        ({"enhancer": "ewlle"}, "both or neither"),
        ({"training": 3}, "training is 3"),
    ],
)
def test_bad_params_are_named(given, message):
    with pytest.raises(EmolibError, match=message):
        parse(Params, SLOTS | given, "params.yaml")


def test_emoji_links_and_special_tokens_reach_the_encoder_as_words(tiny_encoder, tmp_path):
    SubwordTokenizer.from_pretrained(HubModel(name=str(tiny_encoder)), 16, True).write(tmp_path)
    tokenizer = SubwordTokenizer.read(tmp_path, True)
    assert (
        tokenizer.rewrite("@ann @bo so 😭😭❤️ https://t.co/x a@b.c")
        == "@user so (loudly crying face) (red heart) http a@b.c"
    )
    assert tokenizer.rewrite("@小明今天很开心👍👍🏽") == "@小明今天很开心 (thumbs up) (thumbs up medium skin tone)"
    unknown, separator = map(tokenizer.backend.token_to_id, ("[UNK]", "[SEP]"))
    assert unknown not in tokenizer(["👍🏽"]).ids and unknown in SubwordTokenizer.read(tmp_path, False)(["👍🏽"]).ids
    assert tokenizer(["a [SEP] b"]).ids.tolist().count(separator) == 1
    texts = ["so " * 14, "so " * 15, "so " * 9999]
    assert tokenizer(texts).lengths.tolist() == [16] * 3 and tokenizer.count_truncated(texts) == 2


def test_capitals_are_lowered_for_a_vocabulary_that_has_none(tiny_encoder, tmp_path):
    transformers.AutoConfig.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    vocabulary = transformers.AutoTokenizer.from_pretrained(tiny_encoder).get_vocab()
    transformers.BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(tmp_path)
    found = SubwordTokenizer.from_pretrained(HubModel(name=str(tmp_path)), 16, True)(["SO Happy", "so happy"]).padded(0)
    assert found[0].tolist() == found[1].tolist()


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert", "mpnet", "modernbert", "albert", "deberta-v2"])
@pytest.mark.parametrize("room", [2**30, 300])
def test_kept_states_and_padding_change_no_vector(family, room, tmp_path, monkeypatch):
    monkeypatch.setattr(backbones, "MOST_KEPT", room)
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}
    special = {f"{name}_token_id": 1 for name in ("pad", "bos", "eos", "cls", "sep")}
    torch.manual_seed(0)
    whole = transformers.AutoModel.from_config(
        transformers.AutoConfig.for_model(family, vocab_size=50, **sizes, **special)
    )
    whole.eval().save_pretrained(tmp_path)
    backbone, tokens = (
        TransformerBackbone(HubModel(name=str(tmp_path)).load("AutoModel"), 1, False),
        random_tokens([3, 5, 9, 2]),
    )
    vectors = keep_frozen_states(backbone, Collator(tokens, CPU), np.array([1, 3, 2]))
    backbone.train()
    for rows in ([3, 1], [2, 1, 3], [0, 1]):
        alone = [whole(torch.from_numpy(tokens.take(np.array([row])).ids)[None])[0].mean(1) for row in rows]
        torch.testing.assert_close(found := vectors(np.array(rows)), torch.cat(alone), atol=5e-3, rtol=0)
    found[:, 0].sum().backward()
    learning = {name for name, weight in backbone.named_parameters() if weight.grad is not None}
    assert learning and (family == "albert" or all(".2." in name for name in learning))


def test_the_exported_network_equals_torch_and_no_row_depends_on_another(tiny_encoder, tmp_path):
    backbone, tokens = (
        TransformerBackbone(HubModel(name=str(tiny_encoder)).load("AutoModel"), None, False),
        random_tokens([1, 7, 7, 7, 30, 3]),
    )
    batch = Collator(tokens, CPU)(np.arange(6))[:2]
    network = EncoderNetwork(backbone, LinearHead(backbone(*batch).detach().numpy(), np.zeros(3))).eval()
    torch.nn.init.normal_(network.head.output.weight, std=0.2)
    expected, sample = network(*batch).detach().numpy(), random_tokens([12] * 20).padded(0)
    export.save_float(network, sample, tmp_path / "float")
    export.save_int8(tmp_path / "float", sample, tmp_path / "int8")
    np.testing.assert_allclose(OnnxNetwork(tmp_path / "float")(tokens), expected, atol=1e-4)
    np.testing.assert_allclose(float32_logits(network, Collator(tokens, CPU)), expected, atol=1e-4)
    rounded = OnnxNetwork(tmp_path / "int8")
    assert 1e-5 < np.abs(rounded(tokens) - expected).max() < 0.02 * np.abs(expected).max()
    np.testing.assert_allclose(rounded(tokens.take(np.array([2]))), rounded(tokens)[2:3], atol=1e-5)
    graph = (tmp_path / "int8" / GRAPH).read_bytes()
    assert graph.count(b"MatMulIntegerToFloat") >= 12 and b"site-packages" not in graph


def test_the_student_ignores_padding_and_folds_to_the_same_vectors():
    torch.manual_seed(0)
    backbone, collator = (
        StudentBackbone(torch.randn(50, 6), Student(width=4)).eval(),
        Collator(random_tokens([2, 9]), CPU),
    )
    padded = backbone(*collator(np.array([0, 1]))[:2])[:1]
    backbone.fold()
    torch.testing.assert_close(backbone(collator(np.array([0])).ids), padded)


def test_context_stays_within_a_document():
    near = context(np.array([[1.0], [2], [4], [8], [16], [32]]), pd.DataFrame({"document": [*"aaa", "", "", "b"]}))
    assert {name: logits[:, 0].tolist() for name, logits in near.items()} == {
        "two rows before": [0, 0, 1, 0, 0, 0],
        "row before": [0, 1, 2, 0, 0, 0],
        "row after": [2, 4, 0, 0, 0, 0],
        "two rows after": [4, 0, 0, 0, 0, 0],
        "rest of the document": [6 / 3, 5 / 3, 3 / 3, 0, 0, 0],
    }


def test_the_stacker_finds_the_temperature_and_ignores_noise():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 1.5, (4000, 3))
    gold = rng.multinomial(1, softmax(logits, axis=1)).astype(float)
    tasks = Tasks([Task(kind="single", targets=("a", "b", "c"))])
    usual = Stacker(weights={NETWORK: (1, 1, 1)}, bias=(0, 0, 0))
    stacker = fit_stacker({NETWORK: 2 * logits, "noise": rng.normal(size=logits.shape)}, gold, tasks, usual)
    assert stacker.weights[NETWORK] == pytest.approx([0.5] * 3, abs=0.05)
    assert stacker.weights["noise"] == pytest.approx([0] * 3, abs=0.1)


def test_the_loss_of_a_class_and_scores_by_hand():
    tasks = Tasks([Task(kind="single", targets=("a", "b")), Task(kind="regression", targets=("v",), ranges=((0, 9),))])
    gold = np.array([[1, 0, 2], [0, 1, 6], [1, 0, np.nan]])
    link = Link.fit(tasks, gold)
    logits = np.array([[np.log(3), 0, 0], [0, 0, 0.5], [0, 0, 7]])
    found = loss(tasks, torch.tensor(logits).float(), torch.from_numpy(link.labels(tasks, gold)))
    assert found.item() == pytest.approx((-np.log(0.75 * 0.5 * 0.5) + 1 + 0.25) / 3)
    np.testing.assert_allclose(link(tasks, logits), [[0.75, 0.25, 4], [0.5, 0.5, 5], [0.5, 0.5, 9]])
