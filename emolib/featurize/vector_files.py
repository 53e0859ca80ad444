"""Reading pretrained word vectors: word2vec, GloVe or fastText files, and spaCy's tables."""

import gzip
from collections import defaultdict
from pathlib import Path

import msgpack
import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.base.lines import find
from emolib.features.word_vectors import WordVectors


def read_vectors(path: Path) -> WordVectors:
    if (path / "key2row").exists():
        return _read_spacy(path)
    file = find(path, "*.txt", "*.vec", "*.bin", "*.gz")[0]
    try:
        return _read_binary(file) if ".bin" in file.suffixes else _read_text(file)
    except (ValueError, EOFError) as error:
        raise EmolibError(f"{file}: this is not a word2vec, GloVe or fastText vector file ({error}).") from None


def _read_binary(file: Path) -> WordVectors:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(file, binary=True, datatype=np.float32, unicode_errors="replace")
    return WordVectors(vectors.key_to_index, vectors.vectors)


def _read_text(file: Path) -> WordVectors:
    """Numbers are counted from the end of a line, since GloVe has words with spaces, on which gensim fails."""
    rows: dict[str, int] = {}
    table = []
    width = 0
    with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as lines:
        for number, line in enumerate(lines, 1):
            cells = line.split()
            if not cells or (number == 1 and len(cells) == 2):  # word2vec's header: rows and width
                continue
            width = width or len(cells) - 1
            try:
                table.append(np.array(cells[-width:], np.float32).reshape(width))
            except ValueError:
                raise ValueError(f"line {number} is not a word and {width} numbers") from None
            rows.setdefault(b" ".join(cells[:-width]).decode("utf-8-sig", "replace"), len(table) - 1)
    return WordVectors(rows, np.stack(table))


def _read_spacy(folder: Path) -> WordVectors:
    row_of = msgpack.unpackb((folder / "key2row").read_bytes(), strict_map_key=False)
    order = list(dict.fromkeys(row_of.values()))  # frequent words come first among the keys, not among the rows
    rank = {row: number for number, row in enumerate(order)}
    by_size = defaultdict(list)
    for word in read_json(folder / "strings.json"):
        by_size[len(word.encode())].append(word)
    rows = {
        word: rank[row_of[key]]
        for size, words in by_size.items()
        for word, key in zip(words, _murmur64(words, size).tolist(), strict=True)
        if key in row_of
    }
    return WordVectors(rows, np.load(folder / "vectors", mmap_mode="r")[order])


def _murmur64(words: list[str], size: int) -> np.ndarray:
    """Compute MurmurHash64A with seed 1, spaCy's key for a string, for words of `size` bytes each."""
    prime = np.uint64(0xC6A4A7935BD1E995)
    shift = np.uint64(47)
    data = np.zeros((len(words), size // 8 * 8 + 8), np.uint8)
    data[:, :size] = np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), size)
    *blocks, tail = data.view("<u8").T
    keys = np.uint64(1) ^ (np.full(len(words), size, np.uint64) * prime)
    for block in blocks:
        block = block * prime
        keys = (keys ^ ((block ^ (block >> shift)) * prime)) * prime
    if size % 8:
        keys = (keys ^ tail) * prime
    keys = (keys ^ (keys >> shift)) * prime
    return keys ^ (keys >> shift)
