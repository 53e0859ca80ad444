"""`term<TAB>score<TAB>n+<TAB>n-`, as the Sentiment140 and NRC Hashtag Sentiment lexicons have it."""

from pathlib import Path

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.polarity import NUMBER, by_sign
from emolib.lexicons.table import Lexicon


class Options(Settings):
    hashtags: bool = False
    """Also score the hashtags alone, as `hashtag_positive` and `hashtag_negative`."""


def read(path: Path, options: Options) -> Lexicon:
    file = find(path, "unigrams-pmilexicon.txt", "unigrams-pmilexicon.txt.gz")[0]
    scores = matches(file, rf"([^\t]+)\t({NUMBER})\t\d+\t\d+\s*", "term<TAB>score<TAB>n+<TAB>n-")
    hashtags = [pair for pair in scores if options.hashtags and pair[0].startswith("#")]
    return Lexicon.parsed(path, by_sign(scores) + by_sign(hashtags, "hashtag_"), f"{len(scores):,} terms")
