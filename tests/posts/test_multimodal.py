import io
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.numpy import load_file
from torch import nn

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.base.settings import parse
from emolib.corpora.user_table.columns import Roles
from emolib.corpus import Corpus
from emolib.methods.multimodal.config import MultimodalConfig
from emolib.methods.multimodal.inputs import Posts
from emolib.methods.multimodal.network import AttentiveLstm, BranchBatch
from emolib.methods.multimodal.params import BRANCHES, Caption, MultimodalNetworkConfig, Params
from emolib.posts import read_posts
from emolib.prediction import shards
from emolib.studies import recipes
from emolib.text.tokens import Tokens
from emolib.training.predictions import Predictions
from emolib.workspace import paths
from emolib.workspace.add import crawl
from emolib.workspace.add.posts import posts_entry

SLOTS = {"method": "multimodal", "corpus": "posts", "lexicon": "none", "features": "posts", "targets": "none"}
QUICK = {"network": {"recurrent": 8, "hidden": 16}, "training": {"learning_rate": 0.03, "epochs": 15, "patience": 15}}


def test_attention_equals_the_textbook_on_each_post_alone():
    torch.manual_seed(0)
    layer, lengths = AttentiveLstm(5, MultimodalNetworkConfig(recurrent=4)).eval(), [6, 2, 0]
    lstm = nn.LSTM(5, 4, bidirectional=True)
    reverse = {f"{name}_reverse": value for name, value in layer.lstm.backwards[0].state_dict().items()}
    lstm.load_state_dict(layer.lstm.forwards[0].state_dict() | reverse)
    words = torch.randn(3, 6, 5)
    found = layer(BranchBatch(words, torch.tensor(lengths)))
    for row in (0, 1):
        states = lstm(words[row, : lengths[row]])[0]
        weights = (torch.tanh(layer.attention.project(states)) @ layer.attention.context.weight[0]).softmax(0)
        torch.testing.assert_close(found[row], weights @ states)
    assert not found[2].any()


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("emoji", {"emoji": [20]}),
        ("text_bow", {"text": [1.5]}),
        ("text_attention", {"text": [[1], [2]]}),
        ("caption_bow", {"text": [5.5]}),
        ("caption_attention", {"text": [[1], [10]]}),
        ("separate_attention", {"text": [[1], [2]], "emoji": [20]}),
    ],
)
def test_each_variant_reads_its_own_tokens(variant, expected):
    config = MultimodalConfig(branches=BRANCHES[variant], caption=Caption(length=2), network=MultimodalNetworkConfig())
    tokens, table = Tokens.of([["a", "❤", "b", "c", "😢"]]), torch.tensor([[1.0], [10], [2], [3], [30], [0]])
    batches = Posts(config, tokens, table, None).batches(np.array([0]))
    assert {name: batch.values[0].tolist() for name, batch in batches.items()} == expected


def test_params_name_sweeps_and_guard_the_resnet():
    sweeps = [{"length": [20]}, {"of": "emoji", "vectors": ["captions"], "knowledge": ["own", "names"]}]
    params = Params(**SLOTS, sweeps=sweeps, network={"train_resnet": True})
    names = [name for sweep in params.sweeps for name in sweep.points()]
    assert names == ["length=20", "emoji,vectors=captions,knowledge=own", "emoji,vectors=captions,knowledge=names"]
    assert params.training.learning_rate == 1e-4
    with pytest.raises(EmolibError, match="not among the variants"):
        parse(Params, SLOTS | {"variants": ["image"]}, "params.yaml")


@pytest.fixture
def crawled(workspace, instagram, node, jpeg, tiny_vectors, tiny_resnet, tiny_emojinet, monkeypatch):
    """Four emotions, of which words, emoji and image each tell only one from the rest."""
    monkeypatch.setattr(crawl.commands, "run", lambda *arguments: "")
    rng, fillers = np.random.default_rng(0), ["bus", "window", "table", "bread", "walk", "job", "driver", "morning"]
    for tag in ("happy", "sad", "fear", "angry"):
        instagram.feeds[tag] = []
        for i in range(40):
            words = "the {} and the {} with my {}".format(*rng.choice(fillers, 3))
            caption = (
                f"{words} {'is wonderful' if tag == 'happy' else 'is late'} {'😢' if tag == 'sad' else '❤️'} #{tag}"
            )
            instagram.feeds[tag].append(node(f"{tag}{i}", caption))
            instagram.images[f"{tag}{i}"] = jpeg((i, i, 250) if tag == "fear" else (250, i, i))
    instagram.images |= {"happy0": 404, "happy1": jpeg()[:-30]}
    order = {"name": "posts", "hashtags": list(instagram.feeds), "emotions": (), "quota": 40}
    crawl.collect(crawl.CrawlRequest(**order, since=None, until=None, days=None, login=None))
    workspace.set(corpora={"posts": posts_entry("inputs/posts")})
    workspace.build("ingest")
    entries = recipes.entries("multimodal", "posts", Corpus.read(paths.CORPORA / "posts"))
    build = {"words": {}, "fasttext": {"width": 8, "epochs": 2}, "emoji": {}, "images": tiny_resnet}
    entries["features"]["multimodal-posts"] |= {
        "vectors": str(tiny_vectors),
        "knowledge": str(tiny_emojinet),
        "build": build,
    }
    workspace.set(**entries)
    workspace.build("preprocess", "featurize")

    def train(**settings):
        workspace.set(experiments={"multimodal-posts": entries["experiments"]["multimodal-posts"] | QUICK | settings})
        workspace.build("train@multimodal-posts", "evaluate@multimodal-posts")
        return emolib.load(shutil.move("data/models/multimodal-posts", workspace.root.parent / "moved"))

    return train


def scored(variant="multimodal"):
    """The test rows' raw posts, and the scores that training gave them."""
    predictions = Predictions.read(Path("data/predictions/multimodal-posts")).variant(variant)
    return read_posts(Path("inputs/posts")).set_index("shortcode").loc[
        predictions.table["id"]
    ], predictions.scores.values


def test_from_a_crawl_to_predictions_with_all_three_modalities(workspace, crawled):
    model = crawled(sweeps=[{"of": "emoji", "vectors": ["captions"], "knowledge": ["own"]}])
    f1 = {variant: values["macro_f1"] for variant, values in workspace.metrics("multimodal-posts").items()}
    assert set(f1) == {*BRANCHES, "emoji,vectors=captions,knowledge=own"}
    assert f1["multimodal"] > 0.95
    assert max(f1["image"], f1["emoji"], f1["text_attention"]) < 0.7
    assert f1["caption_attention"] < 0.9
    assert not Corpus.read(Path("data/corpora/posts")).rows["text"].str.contains("#").any()
    counted, similarity = read_json(Path("results/runs/multimodal-posts.json"))["exhibits"]
    assert counted["rows"] == [["read", 158], ["none given", 1], ["truncated or not an image", 1]]
    assert len(similarity["rows"]) == 10

    posts, expected = scored()
    found = model.predict(posts["text"], images=posts["image"])
    np.testing.assert_allclose(found.filter(like="score_"), expected, atol=1e-5)
    blue = read_posts(Path("inputs/posts")).set_index("shortcode")["image"]["fear3"]
    odd = model.predict(["", "the zeppelin is wonderful 🫠 ❤️", "the bus is late 😢"], images=[blue, "gone.jpg", ""])
    assert odd["prediction"].tolist() == ["fear", "joy", "sadness"]

    table = pd.read_csv(io.StringIO(workspace.emolib("predict", "../moved", "inputs/posts").stdout))
    assert len(table) == 160
    assert {"shortcode", "date", "prediction"} <= set(table.columns)


def test_a_scored_table_is_out_of_date_once_an_image_that_it_names_has_changed(workspace, crawled, jpeg):
    crawled(variants=["multimodal"], training={"epochs": 1})
    Path("new").mkdir()
    Path("new/a.csv").write_text("text,image\nthe bus is late,bus.jpg\nthe job is late,\n")
    folder = workspace.root.parent / "moved"
    scoring = shards.ScoringConfig.of(folder, emolib.load(folder), Roles())
    [shard] = shards.plan(Path("new"), Path("scored"), ".csv", scoring)
    shard.score()
    for colour in ((0, 0, 250), (250, 0, 0)):  # it arrives, and is then replaced
        assert shard.is_done()
        before = shard.output.read_text()
        Path("new/bus.jpg").write_bytes(jpeg(colour))
        assert not shard.is_done()
        shard.score()
        assert shard.output.read_text() != before


def test_a_trained_resnet_and_caption_vectors_are_saved_with_the_model(workspace, crawled, tiny_resnet):
    network, training = QUICK["network"] | {"train_resnet": True}, {"epochs": 1}
    model = crawled(variants=["multimodal"], caption={"vectors": "captions"}, network=network, training=training)
    posts, expected = scored()
    found = model.predict(posts["text"], images=posts["image"])
    np.testing.assert_allclose(found.filter(like="score_"), expected, atol=1e-5)
    assert model.predict(["unheardof"]).notna().all(axis=None)
    first = "embedder.embedder.convolution.weight"
    before = load_file(Path(tiny_resnet["resnet"]["name"]) / "model.safetensors")[first]
    after = load_file(workspace.root.parent / "moved/weights.safetensors")[f"branches.image.resnet.{first}"]
    assert 0 < np.abs(after - before).max() < 0.01


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"variants": ["multimodal", "image"]}, "image needs readable images"),
        ({"caption": {"vectors": "captions"}}, "lacks `fasttext`"),
        ({"sweeps": [{"knowledge": ["senses"]}]}, "comes from EmojiNet"),
    ],
)
def test_settings_that_lack_their_inputs_are_refused(workspace, tiny_vectors, settings, message):
    features = {"corpus": "posts", "vectors": str(tiny_vectors), "knowledge": "data/raw/none"}
    workspace.set(
        sources=["starter"],
        corpora={"posts": {"reader": "starter", "path": "data/raw/starter"}},
        features={"posts": features | {"build": {"words": {}, "emoji": {}}}},
        experiments={"multimodal-posts": SLOTS | settings},
    )
    with pytest.raises(EmolibError, match=message):
        workspace.build("fetch", "ingest", "preprocess", "featurize", "train")
