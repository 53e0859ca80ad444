"""Ready models: their format, finding them by name, and what depends on them."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from typer.testing import CliRunner

import emolib
from emolib import cli
from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.methods.encoder.params import Params
from emolib.prediction.language import language_notice
from emolib.pretrained.pruning import prune
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.ready import catalog
from emolib.ready.encoder import ReadyEncoder
from emolib.training.card import ModelCard
from emolib.workspace import paths
from emolib.workspace.stage import imports, stamps
from tests.ready_models import EKMAN, package, ready_models, tiny_network, tiny_ready  # noqa: F401
from tests.versions import SLOTS

pytestmark = pytest.mark.usefixtures("ready_models")

TEXTS = ["I love the rain.", "They lost my letter again, and nobody called", "ok 😭"]
SPANISH = [
    "No puedo creer que hayan cancelado el concierto otra vez",
    "Estoy muy contenta porque mañana vienen mis abuelos",
    "La reunión empieza a las diez en la sala pequeña",
]
FINNISH = [
    "En voi uskoa, että konsertti peruttiin jälleen kerran",
    "Olen todella iloinen, koska isovanhempani tulevat huomenna",
    "Kokous alkaa kymmeneltä pienessä huoneessa",
]
ENTRY = {"method": "encoder", "corpus": "en", **SLOTS}


def scores(model, texts=TEXTS):
    return model.predict(texts).filter(regex="^score_").to_numpy()


def test_both_variants_and_the_vectors_come_from_one_network_that_equals_torch(tiny_encoder, tmp_path):
    folder = catalog.models()["emotions-en"]
    encoder = ReadyEncoder.load(folder)
    backbone, head = tiny_network(tiny_encoder)
    with torch.no_grad():
        vectors = torch.cat([backbone(torch.from_numpy(encoder.tokenizer([text]).ids)[None]) for text in TEXTS])
        logits = head(vectors)
    for cache in (None, tmp_path, tmp_path):
        np.testing.assert_allclose(encoder(TEXTS, cache).vectors, vectors, atol=0.02)
        np.testing.assert_allclose(encoder(TEXTS, cache).logits, logits, atol=0.02)
    np.testing.assert_allclose(scores(emolib.load("emotions-en")), logits[:, :7].sigmoid(), atol=0.01)
    finer = (2 * logits[:, [8, 7]] + torch.tensor([0.5, -0.5])).sigmoid()
    np.testing.assert_allclose(scores(emolib.load("emotions-en", "finer")), finer, atol=0.01)
    assert {file.name for file in (folder / "finer").iterdir()} == {"model.json", "classifier.json"}


@pytest.mark.parametrize("model", ["emotions-en", "emotions-en/finer"])
def test_a_damaged_network_is_refused_for_each_variant(model):
    weights = catalog.FOLDER / "emotions-en/network.data"
    weights.write_bytes(weights.read_bytes()[::-1])
    with pytest.raises(EmolibError, match=r"network\.data is damaged"):
        emolib.load(catalog.FOLDER / model)


def test_predict_needs_no_workspace_and_none_of_the_slow_imports(tmp_path):
    script = (
        "import atexit, pathlib, sys; from emolib import cli; from emolib.ready import catalog;"
        f"catalog.FOLDER = pathlib.Path({str(catalog.FOLDER)!r});"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); cli.main()"
    )
    script = f"import sys; sys.path.insert(0, {str(Path(emolib.__file__).parents[1])!r}); {script}"
    command = [sys.executable, "-c", script, "predict", "emotions-en"]
    done = subprocess.run(command, input="What a day\n", cwd=tmp_path, capture_output=True, text=True, check=True)
    table = pd.read_csv(io.StringIO(done.stdout))
    assert list(table) == ["text", "prediction", *(f"score_{name}" for name in EKMAN.targets)] and len(table) == 1
    assert not {"torch", "transformers", "sklearn", "scipy", "dvc", "prefect", "ftfy"} & set(done.stderr.split())


def test_an_experiment_or_a_models_folder_of_that_name_wins(workspace):
    assert emolib.load("emotions-en", rev="accepted").card.experiment == "emotions-en"
    with pytest.raises(EmolibError, match="--rev names a version of a workspace"):
        emolib.load("emotions-en", rev="HEAD")
    with pytest.raises(EmolibError, match="The ready models are emotions-en, emotions-multi"):
        emolib.load("emotions")
    shutil.copytree(catalog.FOLDER / "emotions-multi", "emotions-en")
    assert emolib.load("emotions-en").card.experiment == "emotions-multi"
    workspace.set(corpora={"en": {"reader": "isear", "path": "inputs/en"}}, experiments={"emotions-multi": ENTRY})
    with pytest.raises(EmolibError, match="has not been built"):
        emolib.load("emotions-multi")


def test_a_folder_of_results_with_that_name_hides_no_ready_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("emotions-en").mkdir()
    assert emolib.load("emotions-en").card.variant == "ekman"
    assert catalog.encoder_named("emotions-en") == catalog.FOLDER / "emotions-en"
    listed = CliRunner().invoke(cli.build(), ["list"]).stdout.splitlines()
    assert listed[1].split() == ["emotions-en", "Tiny", "emotions-en", "finer"]


def test_the_language_notice_points_to_the_multilingual_model_only_where_it_would_help():
    english, multilingual = map(ModelCard.read, catalog.models().values())
    assert language_notice(english, SPANISH).endswith("use emotions-multi.")
    assert language_notice(multilingual, SPANISH) is None
    assert "emotions-multi" not in language_notice(english, FINNISH)
    assert "which emotions-multi was not trained on" in language_notice(multilingual, FINNISH)
    shutil.rmtree(catalog.FOLDER / "emotions-multi")
    assert "emotions-multi" not in language_notice(english, SPANISH)


def test_the_frozen_preset_takes_the_ready_encoder_that_serves_the_language():
    frozen = Params(**ENTRY, preset="frozen")
    found = {language: frozen.ready(language) for language in ("en", "de-AT", "es")}
    assert found == {"en": catalog.FOLDER / "emotions-en", "de-AT": catalog.FOLDER / "emotions-multi", "es": None}
    assert Params(**ENTRY, preset="frozen", encoder={"name": "emotions-multi"}).ready("es") == found["de-AT"]
    assert Params(**ENTRY, preset="frozen", encoder="emotions-multi").ready("zh") == found["de-AT"]
    for other in ({"preset": "cpu"}, {"preset": "frozen", "layers": 1}, {"preset": "frozen", "student": {}}):
        assert Params(**ENTRY, **other).ready("en") is None
    assert Params(**ENTRY, preset="frozen", encoder={"name": "a/b", "revision": "0" * 40}).ready("en") is None
    with pytest.raises(ValueError, match="neither fine-tuned nor distilled"):
        Params(**ENTRY, encoder={"name": "emotions-en"})


def test_a_new_ready_model_changes_the_stamps_of_the_experiments_that_read_it_and_no_other(workspace):
    options = {"file": "c.csv", "text": "text", "labels": ["label"], "kind": "single"}
    workspace.set(
        corpora={
            code: {"reader": "table", "path": f"inputs/{code}", "options": options | {"language": code}}
            for code in ("en", "de")
        },
        experiments={
            "english": ENTRY | {"preset": "frozen"},
            "german": ENTRY | {"preset": "frozen", "corpus": "de"},
            "tuned": ENTRY,
            "linear": ENTRY | {"method": "linear"},
        },
    )
    stamps.write()
    before = read_json(paths.STAMPS)
    folder = catalog.FOLDER / "emotions-en"
    (folder / "network.data").write_bytes(b"other weights")
    package(folder, SubwordTokenizer.read(folder, True), ["en"], ["en"])
    assert [name for name in before["ready"] if not stamps.holds(f"ready.{name}")] == ["english"]
    packaged = imports.READY / "emotions-en"
    assert imports.package_of(packaged / "finer/model.json") == packaged
    assert not any(name.startswith("emolib/ready/") for name in stamps.packages("train.encoder"))


def test_pruning_keeps_what_the_texts_use_and_spells_the_rest():
    words = {"▁rain": -3.0, "▁sun": -2.0, "▁snow": -9.0, "▁hail": -4.0}
    letters = [(letter, -12.0) for letter in "▁ahilnorsuw"]
    backend = Tokenizer(models.Unigram([("<s>", 0), ("</s>", 0), ("<unk>", 0), *words.items(), *letters], 2, False))
    backend.pre_tokenizer = pre_tokenizers.Metaspace()
    backend.add_special_tokens(["<s>", "</s>", "<unk>", "<mask>"])
    backend.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 1)])
    backend.enable_truncation(20)
    whole = SubwordTokenizer(backend, False)
    pruned, kept = prune(whole, ["snow snow"], 3 + len(letters) + 2)
    assert kept[pruned(["snow sun"]).ids].tolist() == whole(["snow sun"]).ids.tolist()
    assert pruned.backend.encode("rain").tokens == ["<s>", *"▁rain", "</s>"]
    assert pruned.backend.get_vocab_size() == len(kept) == len(json.loads(pruned.backend.to_str())["model"]["vocab"])
    with pytest.raises(EmolibError, match="single characters alone are 14"):
        prune(whole, ["snow"], 10)
