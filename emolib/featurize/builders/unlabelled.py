"""Texts without labels for a student to learn from: a table or a file of lines, which `knowledge` names."""

from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.corpora.user_table.text_column import text_column
from emolib.features.unlabelled import UnlabelledTexts
from emolib.featurize.params import BuildRequest
from emolib.tables import Layout, read_table
from emolib.text.captions import rewrite, without_hashtags
from emolib.text.clean import clean
from emolib.text.copies import copy_keys


class Options(Layout):
    text: str | int | None = None
    """The column. By default it is worked out."""


def build(options: Options, request: BuildRequest) -> UnlabelledTexts:
    if request.knowledge is None:
        raise EmolibError("The builder `unlabelled` reads the file that `knowledge` names. Name one in params.yaml.")
    table = read_table(request.knowledge, Layout(**options.model_dump(exclude={"text"})))
    texts = clean(table[text_column(table, options.text)])
    corpus = request.corpus
    texts = without_hashtags(texts, corpus.meta.label_hashtags)
    texts = rewrite(texts, corpus.meta.hashtags) if corpus.meta.hashtags else texts
    known = {"", *copy_keys(corpus.rows["text"])}  # so that no test row is learned from
    texts.sort()
    new = {key: text for key, text in zip(copy_keys(texts), texts, strict=True) if key not in known}
    say(f"{len(new):,} unlabelled texts; {len(texts) - len(new):,} more were empty, repeated or in the corpus.")
    for note in table.notes:
        say(note)
    return UnlabelledTexts(list(new.values()))
