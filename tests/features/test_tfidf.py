import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from emolib.features.tfidf import Tfidf, TfidfParams
from emolib.text.tokens import Tokens

texts = st.lists(st.lists(st.text("ab好😀", min_size=1, max_size=5), max_size=6), min_size=1, max_size=6)


@given(texts, texts)
def test_tfidf_is_scikit_learns_up_to_the_order_of_columns(tmp_path_factory, train, new):
    train = [["ab", "ba"], ["ab"], *train]
    folder = tmp_path_factory.mktemp("tfidf")
    Tfidf.fit(Tokens.of(train), TfidfParams()).write(folder)
    ours = Tfidf.read(folder).transform(Tokens.of(train + new))

    lines = [" ".join(text) for text in train + new]
    shared = {"sublinear_tf": True, "min_df": 2}
    words = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), **shared)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), **shared)
    theirs = sparse.hstack([part.fit(lines[: len(train)]).transform(lines) for part in (words, letters)])
    assert ours.shape == theirs.shape
    np.testing.assert_allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-5)
