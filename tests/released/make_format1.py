"""How format1.tar.xz was made. It runs on commit dd00d76 only, and the archive is never made again.

The archive holds `workspace/`, with its git history and DVC cache, and `scores.json`: what each saved model gave
for a few texts. The rows are the starter's, which are model-written and model-labelled, and the encoders are random.
"""

import json
import lzma
import os
import shutil
import string
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import pandas as pd
import torch
from PIL import Image
from transformers import BertConfig, BertModel, BertTokenizer, ResNetConfig, ResNetModel

import emolib
from emolib.corpora.readers import starter
from emolib.sources.card import BUNDLED
from emolib.workspace import create
from emolib.workspace.editing import editing, put

ARCHIVE = Path(__file__).resolve().with_name("format1.tar.xz")
ROWS = 150
COLOURS = ["red", "green", "blue", "yellow", "black", "white", "orange"]
TEXTS = [
    "The refund finally came and I am so happy",
    "They lost my parcel again, and nobody answers",
    "I am afraid of the dark stairs 😢",
    "A zeppelin of blorps, #unheardOf",
    "",
]
ENCODER = {"name": "pretrained/bert"}
QUICK = {"epochs": 2, "batch_size": 32, "learning_rate": 0.01}


def run(*command):
    subprocess.run([sys.executable, "-m", *command], check=True)


def write_pretrained():
    letters = string.ascii_lowercase + string.digits
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    tokens += [*string.punctuation, "the", "my", "and", "so", "happy", "afraid", "again", "is", "was", "to"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained("pretrained/bert")
    BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained("pretrained/bert")
    resnet = ResNetModel(ResNetConfig(embedding_size=4, hidden_sizes=[4, 8], depths=[1, 1], layer_type="basic"))
    resnet(torch.randn(4, 3, 32, 32))
    resnet.save_pretrained("pretrained/resnet")


def write_reviews(folder):
    rows = starter.read(BUNDLED / "starter", starter.Options())
    labels = [starter.EMOTIONS[row.argmax()] if row.any() else "neutral" for row in rows.targets]
    frame = pd.DataFrame({"review": rows.frame["text"].tolist(), "feeling": labels}).sample(ROWS, random_state=0)
    frame.insert(0, "id", [f"r{number}" for number in range(ROWS)])
    frame.loc[frame.index[::3], "review"] += " 😢"
    frame["photo"] = frame["feeling"] + ".png"
    for label, colour in zip(sorted(set(labels)), COLOURS, strict=False):
        Image.new("RGB", (40, 40), colour).save(folder / f"{label}.png")
    frame.to_csv(folder / "reviews.csv", index=False)
    return frame


def experiment(method, corpus, lexicon="none", features="none", targets="none", **params):
    return {"method": method, "corpus": corpus, "lexicon": lexicon, "features": features, "targets": targets, **params}


def entries():
    def features(corpus, **build):
        words = {"words": {"encoder": ENCODER, "keep": 30}}
        return {"corpus": corpus, "vectors": "data/raw/none", "knowledge": "data/raw/none", "build": words | build}

    def from_starter(kind):
        return {"reader": "starter", "path": "data/raw/starter", "options": {"kind": kind}}

    images = {"resnet": {"name": "pretrained/resnet"}, "size": 32}
    baselines = {"learned_width": 4, "bp_mll_width": 8, "dpcnn_maps": 4, "dpcnn_blocks": 1, "han_width": 4}
    return {
        "corpora": {"multi": from_starter("multi"), "mixed": from_starter("mixed")},
        "wordlists": {"everyday": {"reader": "emolex", "path": "data/raw/starter/everyday.tsv"}},
        "lexicons": {"everyday": {"wordlists": ["everyday"]}},
        "mined_lexicons": {"mined": {"corpus": "multi", "min_rows": 2, "min_z": 2.0}},
        "features": {
            "reviews": features("reviews", emoji={}, images=images),
            "multi": features("multi", sentences={"encoder": ENCODER}),
            "mixed": features("mixed"),
        },
        "targets": {"reviews": {"corpus": "reviews", "lexicon": "everyday", "enhancers": {"ewlle": {}}}},
        "experiments": {
            "encoder-reviews": experiment(
                "encoder", "reviews", features="reviews", preset="frozen", encoder=ENCODER, training=QUICK
            ),
            "encoder-multi": experiment(
                "encoder",
                "multi",
                encoder=ENCODER,
                layers=1,
                training=QUICK,
                student={"width": 4, "training": QUICK},
                int8_cost=1,
            ),
            "edl-reviews": experiment("edl", "reviews", features="reviews", targets="reviews", training=QUICK),
            "multimodal-reviews": experiment(
                "multimodal",
                "reviews",
                features="reviews",
                variants=["multimodal"],
                network={"recurrent": 4, "hidden": 8},
                training=QUICK,
            ),
            "meda-multi": experiment(
                "meda",
                "multi",
                lexicon="mined",
                features="multi",
                network={"word_width": 4, "width": 4, "attention_width": 4, "slots": 2},
                training=QUICK,
            ),
            **{
                f"baselines-{name}": experiment(
                    "baselines",
                    "multi",
                    features="multi",
                    headline=name,
                    variants=[name],
                    network=baselines,
                    training=QUICK,
                )
                for name in ("bp_mll", "dpcnn", "han")
            },
            "ensemble-mixed": experiment(
                "ensemble",
                "mixed",
                lexicon="everyday",
                features="mixed",
                single_task=False,
                network={"filters": 4, "units": 4, "shared": [8], "own": [8]},
                mlp={"shared": [8], "own": [8], "ngram_units": 2, "projection": 8},
                training=QUICK,
                mlp_training=QUICK,
            ),
        },
    }


def main(home):
    root = home / "workspace"
    create.init(root)
    os.chdir(root)
    write_pretrained()
    frame = write_reviews(home)
    columns = ["--text", "review", "--label", "feeling", "--id", "id", "--image", "photo"]
    run("emolib", "add", str(home / "reviews.csv"), *columns, "--method", "linear")
    first = frame.iloc[0]
    wrong = "anger" if first["feeling"] != "anger" else "joy"
    Path("inputs/reviews/corrections.csv").write_text(f"id,correction\n{first['id']},{wrong}\n")
    with editing() as document:
        put(document, "sources", "starter")
        for section, named in entries().items():
            for name, entry in named.items():
                put(document, section, name, entry)
    run("emolib", "run", "--record", "--gate")

    scores = {}
    images = [path.as_posix() for path in Path("inputs").rglob("*.png")]
    images = sorted(images)[: len(TEXTS)]
    for card in sorted(Path("data/models").rglob("model.json")):
        found = emolib.load(card.parent).predict(TEXTS, images=images)
        scores[card.parent.as_posix()] = json.loads(found.to_json(orient="split", index=False))
    (home / "scores.json").write_text(json.dumps({"texts": TEXTS, "images": images, "models": scores}, indent=1))

    subprocess.run(["git", "gc", "--quiet", "--prune=now"], check=True)
    for junk in (".git/hooks", ".git/logs", ".dvc/tmp", ".emolib/state", ".emolib/cache", *root.rglob("__pycache__")):
        shutil.rmtree(junk, ignore_errors=True)
    Path(".emolib/originals.json").unlink()  # its paths mean something only on this machine
    with tarfile.open(ARCHIVE, "w:xz", preset=9 | lzma.PRESET_EXTREME) as archive:
        for name in ("workspace", "scores.json"):
            archive.add(home / name, name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
