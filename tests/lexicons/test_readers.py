"""The fixtures are our own words in each lexicon's shape."""

import gzip

import pandas as pd
import pytest

from emolib.base.errors import EmolibError
from emolib.lexicons.params import WordlistParams


@pytest.fixture
def read(tmp_path):
    def run(reader, files, **options):
        for name, text in files.items():
            data = text if isinstance(text, bytes) else text.encode()
            (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return WordlistParams(reader=reader, path=str(tmp_path), options=options).read()

    return run


def cells(lexicon):
    return {(term, category): round(value, 6) for term, category, value in lexicon.entries.to_numpy()}


def test_mpqa_takes_the_prior_polarity_from_irregular_lines(read):
    clues = (
        "type=weaksubj len=1 word1=soggy pos1=adj stemmed1=n m priorpolarity=negative\n"
        "type=weaksubj len=1 word1=soggy pos1=noun stemmed1=1 polarity=positive priorpolarity=weakneg\r\n"
        "type=strongsubj len=1 word1=wistful pos1=adj stemmed1=n priorpolarity=both mpqapolarity=strongneg\n"
        "type=weaksubj len=1 word1=beige pos1=adj stemmed1=n priorpolarity=neutral\n"
    )
    lexicon = read("mpqa", {"clues.tff": clues})
    assert cells(lexicon) == {("soggy", "negative"): 1, ("wistful", "negative"): 1, ("wistful", "positive"): 1}
    assert lexicon.summary() == "2 entries, 1.50 labels each, from 4 clues"


def test_bing_liu_is_latin_1_with_comments(read):
    lexicon = read(
        "bing_liu", {"positive-words.txt": "; note\r\n\r\nsnug\r\n", "negative-words.txt": b"blas\xe9\nnull\n"}
    )
    assert set(cells(lexicon)) == {("snug", "positive"), ("blasé", "negative"), ("null", "negative")}


def test_pmi_scores_are_split_by_sign_and_any_string_is_a_term(read):
    files = {"unigrams-pmilexicon.txt.gz": '"\t0.5\t9\t3\nnan\t-1.25\t1\t4\n#yay\t2\t8\t0\nNone\t1e-1\t2\t2\n'}
    plain = {('"', "positive"): 0.5, ("nan", "negative"): 1.25, ("#yay", "positive"): 2, ("None", "positive"): 0.1}
    assert cells(read("pmi", files)) == plain
    assert cells(read("pmi", files, hashtags=True)) == plain | {("#yay", "hashtag_positive"): 2}


def test_afinn_terms_hold_spaces(read):
    lexicon = read("afinn", {"AFINN-en-1.txt": "no picnic\t-2\nmeh\t0\n:]\t3"})
    assert cells(lexicon) == {("no picnic", "negative"): 2, (":]", "positive"): 3}


def test_hashtag_emotion_has_a_preamble_and_the_emotion_first(read):
    lexicon = read("hashtag_emotion", {"NRC-Hashtag-Emotion-Lexicon.txt": "Terms of use\n...\n\nfear\t#eek\t1.5\n"})
    assert cells(lexicon) == {("#eek", "fear"): 1.5}


def test_nrc10_expanded_is_separated_by_tabs(read):
    header = "word\tanger\tanticipation\tdisgust\tfear\tjoy\tnegative\tpositive\tsadness\tsurprise\ttrust\n"
    found = cells(read("nrc10_expanded", {"lex.csv.gz": header + "null" + "\t0.5" * 9 + "\t2.5E-4\n"}))
    assert (len(found), found["null", "anger"], found["null", "trust"]) == (10, 0.5, 0.00025)


def test_sentiwordnet_weights_senses_by_their_rank(read):
    synsets = (
        "# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n"
        "a\t01\t0.75\t0\tcosy#1 snug_as_a_bug#1\twarm; see # 4\n"
        "n\t02\t0\t0.375\tcosy#2\ta hat for a teapot\n"
        "n\t03\t0\t0\tc##1\ta key\n\t\t\t\t#\t\n"
    )
    lexicon = read("sentiwordnet", {"SentiWordNet_3.txt": synsets})
    assert cells(lexicon) == {
        ("cosy", "positive"): 0.5,
        ("cosy", "negative"): 0.125,
        ("snug_as_a_bug", "positive"): 0.75,
    }
    assert lexicon.origin == "3 synsets"


@pytest.mark.parametrize(
    ("reader", "name"),
    [("afinn", "AFINN-en-1.txt"), ("mpqa", "a.tff"), ("sentiwordnet", "SentiWordNet"), ("nrc10_expanded", "a.csv")],
)
def test_a_damaged_or_empty_file_is_refused(read, reader, name):
    with pytest.raises(EmolibError, match="line 2: expected"):
        read(reader, {name: "\n<html>\n"})
    with pytest.raises(EmolibError, match="gives no term a value"):
        read(reader, {name: ""})


@pytest.mark.parametrize(
    "text",
    [
        "Word,Joy,Fear\nnull,1,0\nfed up,,1\nNone,1,1\n",
        "\ufeffMy lexicon;;;\r\nid;mot;joy;fear\r\n1;null;x;\r\n2;fed up;;x\r\n3;None;x;x\r\n",
        "term\temotion\tscore\nnull\tjoy\t1\nnull\tfear\t0\nfed up\tFear\t1,0\nNone\tjoy\t1\nNone\tfear\t1\n",
        "joy,null,1\nfear,fed up,1\njoy,None,1\nfear,None,1\n",
        'word,emotion\nnull,joy\n\n fed up ,fear\nNone,"joy, fear"\n',
        "null\tjoy\nfed up\tfear\nNone\tjoy|fear\nodd\t\n",
    ],
)
def test_your_own_lexicon_reads_alike_in_every_layout(read, text):
    expected = {("null", "joy"): 1, ("fed up", "fear"): 1, ("None", "joy"): 1, ("None", "fear"): 1}
    assert cells(read("table", {"mine.csv": text})) == expected


@pytest.mark.parametrize("header", ["", "word\n"])
def test_a_word_list_loses_no_word_that_looks_like_a_heading(read, header):
    lexicon = read("table", {"mine.txt": header + "ache\nfeeling\nmood\nnan\nzest\n"})
    assert list(cells(lexicon)) == [(word, "count") for word in ("ache", "feeling", "mood", "nan", "zest")]


def test_a_workbook_with_notes_needs_its_columns_named(read, tmp_path):
    columns = {"word": ["ache", "zest"], "note": ["dull", "lemon"], "valence": [-1.5, 2], "arousal": [1, 3]}
    pd.DataFrame(columns).to_excel(tmp_path / "mine.xlsx", index=False)
    with pytest.raises(EmolibError, match="not clear what the columns note, valence, arousal hold"):
        read("table", {})
    assert cells(read("table", {}, values=["valence"])) == {("ache", "valence"): -1.5, ("zest", "valence"): 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,joy\nache,0\nzest,high\nglee,1\n", "line 3: 'high'"),
        ("word,joy\nache,0\nzest,1,1\nglee,1\nwoe,0\n", "line 3"),
        ("word,joy\n", "no column holds words"),
    ],
)
def test_a_mistake_in_your_lexicon_is_named(read, text, message):
    with pytest.raises(EmolibError, match=message):
        read("table", {"mine.csv": text})
