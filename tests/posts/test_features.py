import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image

from emolib.base.errors import EmolibError
from emolib.base.files import digest
from emolib.base.settings import Settings
from emolib.corpus import Corpus, Meta, Task
from emolib.features.emoji import EmojiKnowledge, lookup_emoji
from emolib.features.image_vectors import ImageVectors
from emolib.features.subwords import SubwordVectors
from emolib.features.word_vectors import WordVectors
from emolib.featurize.builders import emoji as emoji_builder
from emolib.featurize.builders import fasttext
from emolib.featurize.builders import images as image_builder
from emolib.featurize.params import BuildRequest
from emolib.pretrained import images
from emolib.pretrained.images import FrozenImageEncoder, ImageEncoder, read_image
from emolib.text.hashing import word_digest
from emolib.text.tokenizer import Tokenizer


def request(cache, knowledge=None, folds=None, **columns):
    rows = pd.DataFrame({"text": ["x"], "split": "train", "fold": 0} | columns)
    corpus = Corpus(rows, np.ones((len(rows), 1)), Meta(tasks=(Task(kind="single", targets=("joy",)),), folds=folds))
    return BuildRequest(corpus, Tokenizer()(rows["text"].tolist()), None, knowledge, cache)


@pytest.mark.parametrize(
    ("name", "image", "expected"),
    [
        ("cmyk.jpg", Image.new("CMYK", (40, 30), (0, 255, 255, 0)), (255, 0, 0)),
        ("grey.jpg", Image.new("L", (40, 30), 90), (90, 90, 90)),
        ("deep.png", Image.new("I;16", (40, 30), 90 * 256), (90, 90, 90)),
        ("clear.png", Image.new("RGBA", (40, 30), (0, 0, 0, 0)), (255, 255, 255)),
        ("half.png", Image.new("LA", (1, 1), (0, 128)), (127, 127, 127)),
    ],
)
def test_colours_are_read_as_a_viewer_shows_them(tmp_path, name, image, expected):
    image.save(tmp_path / name)
    np.testing.assert_allclose(read_image(str(tmp_path / name), 32), np.full((32, 32, 3), expected), atol=2)


def test_a_rotated_photograph_is_turned_upright(tmp_path):
    upright = Image.linear_gradient("L").resize((60, 90))
    exif = Image.Exif()
    exif[0x0112] = 6
    upright.save(tmp_path / "upright.jpg")
    upright.rotate(90, expand=True).save(tmp_path / "rotated.jpg", exif=exif)
    np.testing.assert_allclose(*(read_image(str(tmp_path / f"{n}.jpg"), 32) for n in ("upright", "rotated")), atol=4)


def test_images_that_cannot_be_read_get_a_reason(tmp_path, jpeg, monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 5000)
    files = {"cut.jpg": jpeg()[:-30], "page.jpg": b"<html>", "huge.jpg": jpeg(size=(100, 100))}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    states = [read_image(str(tmp_path / name), 32) for name in (*files, "gone.jpg")]
    assert states == [images.DAMAGED, images.DAMAGED, images.OVERSIZED, images.MISSING]


def test_the_folded_resnet_equals_the_original(tmp_path, jpeg, tiny_resnet):
    encoder, paths = ImageEncoder(**tiny_resnet), []
    for colour in ("red", "green", "blue", "white", "black"):
        (tmp_path / colour).write_bytes(jpeg(colour))
        paths.append(str(tmp_path / colour))
    with torch.no_grad():
        expected = encoder.network()(encoder.pixels(paths)[0]).pooler_output.flatten(1)
    found = FrozenImageEncoder(encoder)(["", *paths])
    np.testing.assert_allclose(found.values[1:], expected, rtol=2e-3, atol=1e-5)
    assert not found.values[0].any()


def test_siglip_is_the_default_and_gives_what_transformers_gives(tmp_path):
    from transformers import SiglipConfig, SiglipImageProcessorPil, SiglipModel

    assert ImageEncoder().source.name == "google/siglip-base-patch16-224"
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    torch.manual_seed(0)
    both = SiglipModel(SiglipConfig(text_config=sizes, vision_config=sizes | {"image_size": 32})).eval()
    both.save_pretrained(tmp_path / "siglip")
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (5, 9, 3), np.uint8)).resize((90, 50))
    picture.save(path := str(tmp_path / "wide.png"))
    with torch.no_grad():
        pixels = SiglipImageProcessorPil(size={"height": 32, "width": 32})(picture, return_tensors="pt")
        expected = both.vision_model(**pixels).pooler_output
    source = {"name": str(tmp_path / "siglip")}
    ImageEncoder(siglip=source, size=32).write(tmp_path)
    np.testing.assert_allclose(FrozenImageEncoder(ImageEncoder.read(tmp_path))([path]).values, expected, atol=3e-3)
    assert FrozenImageEncoder(ImageEncoder(siglip=source, size=48))([path]).values.any()
    with pytest.raises(EmolibError, match="is a siglip model"):
        ImageEncoder(resnet=source).network()
    with pytest.raises(ValueError, match="not both"):
        ImageEncoder(resnet=source, siglip=source)


def test_only_new_images_are_encoded_and_features_stay_on_disk(tmp_path, jpeg, tiny_resnet, monkeypatch):
    opened = []
    monkeypatch.setattr(images, "read_image", lambda path, *more: opened.append(path) or read_image(path, *more))

    def build(colours, folder, stale=False):
        paths = [tmp_path / f"{i}.jpg" for i in range(len(colours))]
        for path, colour in zip(paths, colours, strict=True):
            path.write_bytes(jpeg(colour))
        hashes = ["old" if stale else digest(path) for path in paths]
        columns = {"text": "x", "image": [*map(str, paths), "gone.jpg", ""], "image_hash": [*hashes, "", ""]}
        folder.mkdir()
        image_builder.build(ImageEncoder(**tiny_resnet), request(tmp_path / "cache", **columns)).write(folder)
        return ImageVectors.read(folder)

    first, second = build(["red", "blue", "red"], tmp_path / "a"), build(["blue", "green"], tmp_path / "b")
    assert len(opened) == 3
    assert isinstance(first.values, np.memmap)
    assert (first.values[1] == second.values[0]).all()
    assert images.tally(second.states) == {"read": 2, "none given": 1, "missing": 1}
    with pytest.raises(EmolibError, match="not the file that the corpus was made from"):
        build(["white"], tmp_path / "c", stale=True)


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory, tiny_emojinet):
    folder = tmp_path_factory.mktemp("emoji")
    emoji_builder.build(Settings(), request(folder, tiny_emojinet)).write(folder)
    return EmojiKnowledge.read(folder)


WORDS = ["love", "warm", "good", "sad", "the", "heart", "friend", "red", "melting", "face", "❤"]
ONE_HOT = WordVectors({word: i for i, word in enumerate(WORDS)}, np.eye(len(WORDS), dtype=np.float32))


@pytest.mark.parametrize(
    ("kind", "emoji", "expected"),
    [
        ("names", "❤", {"red": 1 / 2, "heart": 1 / 2}),
        ("senses", "❤", {"love": 2 / 3, "warm": 1 / 3}),
        ("definitions", "❤", {"the": 1 / 5, "heart": 1 / 5, "friend": 2 / 5, "warm": 1 / 5}),
        ("processed", "❤", {"heart": 1 / 4, "friend": 2 / 4, "warm": 1 / 4}),
        ("own", "❤", {"❤": 1}),
        ("definitions", "👍🏽", {"good": 1}),  # no sense, so its name
        ("senses", "🫠", {"melting": 1 / 2, "face": 1 / 2}),  # newer than EmojiNet
        ("senses", "❤\u200d😢", {"love": 1 / 3, "warm": 1 / 6, "sad": 1 / 2}),  # on no list, so its parts
    ],
)
def test_an_emoji_is_the_count_weighted_mean_of_its_words(knowledge, kind, emoji, expected):
    (vector,) = lookup_emoji(knowledge.vectors(kind, ONE_HOT), [emoji])
    np.testing.assert_allclose(vector, [expected.get(word, 0) for word in WORDS], atol=1e-3)


def test_agreement_is_a_rank_correlation_over_pairs_with_vectors(knowledge):
    assert knowledge.agreement(knowledge.vectors("senses", ONE_HOT)) == (1.0, 3)
    assert knowledge.agreement(knowledge.vectors("own", ONE_HOT)) == (None, 1)


def test_fasttext_sees_only_training_rows_repeats_itself_and_spells_new_words(tmp_path):
    texts = ["walking in rain", "talking in rain", "jumping in sun", "singing in sun"]
    asked = request(tmp_path, folds=2, text=texts, fold=[0, 0, 1, 1], split=["train", "train", "train", "dev"])
    for name in "ab":
        (tmp_path / name).mkdir()
        fasttext.build(fasttext.Options(width=16, min_count=1, epochs=3), asked).write(tmp_path / name)
    assert digest(tmp_path / "a") == digest(tmp_path / "b")
    first, second = (SubwordVectors.read(tmp_path / f"a/fold{number}") for number in (0, 1))
    assert set(first.rows) == set(map(word_digest, ["jumping", "in", "sun"]))
    assert set(second.rows) == set(map(word_digest, ["walking", "talking", "in", "rain"]))
    new, near, far = second.lookup(["walkings", "walking", "in"])
    assert np.linalg.norm(new - near) < np.linalg.norm(new - far)
