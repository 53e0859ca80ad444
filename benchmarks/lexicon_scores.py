"""All of the ensemble's lexicon scores on EmoBank, against a Python loop over rows and lexicons."""

import numpy as np

from benchmarks.harness import race, record
from benchmarks.ready_made import corpus_and_tokens, wordlists
from benchmarks.textbook_ensemble import TextbookLexicon, loop_totals
from emolib.lexicons.matcher import Matcher
from emolib.lexicons.merge import side_by_side


def main() -> None:
    (_, tokens) = corpus_and_tokens("emobank")
    parts = wordlists("affect")
    matcher = Matcher(side_by_side(parts))
    loops = [TextbookLexicon(part) for part in parts.values()]
    texts = tokens.to_lists()
    np.testing.assert_allclose(matcher.totals(tokens), loop_totals(loops, texts), atol=1e-3)

    def words_only() -> np.ndarray:
        return np.array([[total for loop in loops for total in loop.words_only(words)] for words in texts])

    rivals = {
        "emolib": (lambda: matcher.totals(tokens), len(texts)),
        "loop over rows and lexicons, same scores": (lambda: loop_totals(loops, texts), len(texts)),
        "loop without phrases or hashtags": (words_only, len(texts)),
    }
    method = (
        f"{len(matcher.categories)} scores from {len(parts)} word lists, on tokenised texts; the median of five. "
        "Building the matcher and the loops' dictionaries is not timed. VADER, which is its own library, is no part."
    )
    record("lexicon_scores", "Lexicon scores of EmoBank", "rows a second", race(rivals, 5), method)


if __name__ == "__main__":
    main()
