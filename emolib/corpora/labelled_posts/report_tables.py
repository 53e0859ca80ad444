"""What the report shows of labelled posts: the funnel, and the paper's Tables 1 and 2 and Figure 3."""

import numpy as np

from emolib.base.report_table import ReportTable
from emolib.corpora.rows import Rows
from emolib.posts.hashtags import Hashtags
from emolib.text.captions import is_emoji
from emolib.text.tokenizer import Tokenizer

TOP = 5
PLOTTED = 20
EXAMPLES = 4


def funnel(rows: Rows) -> ReportTable:
    kept = len(rows.frame)
    return ReportTable(
        title="From posts to rows",
        columns=["step", "posts"],
        rows=[
            ["posts in", kept + rows.dropped.total()],
            *([f"dropped: {rule}", count] for rule, count in rows.dropped.items()),
            ["kept", kept],
        ],
        show="bars",
        note="A post is counted under the first rule that drops it.",
    )


def emoji_use(rows: Rows, hashtags: Hashtags) -> tuple[ReportTable, ...]:
    if rows.frame.empty:
        return ()
    emoji, posts, kinds = _emoji_by_post(rows)
    emotions = rows.tasks[0].targets
    labels = rows.targets.argmax(1)
    counts = np.zeros((len(emotions), len(emoji)), np.int64)  # the posts that hold each emoji
    np.add.at(counts, (labels[posts], kinds), 1)
    totals, with_emoji = (np.bincount(part, minlength=len(emotions)) for part in (labels, labels[np.unique(posts)]))

    def top(counts: np.ndarray, size: int) -> list[int]:
        return sorted(np.flatnonzero(counts).tolist(), key=lambda kind: (-counts[kind], emoji[kind]))[:size]

    def shares(having: int, total: int) -> list[int | float]:
        return [int(having), int(total - having), int(total), round(100 * float(having / total), 2)]

    table = ReportTable(
        title="Hashtags, posts and emoji by emotion",
        columns=["emotion", "hashtags", "examples", "with emoji", "without emoji", "posts", "% with emoji"],
        rows=[
            *(
                [name, len(hashtags[name]), ", ".join(hashtags[name][:EXAMPLES]), *shares(having, total)]
                for name, having, total in zip(emotions, with_emoji, totals, strict=True)
            ),
            ["overall", sum(len(hashtags[name]) for name in emotions), "", *shares(with_emoji.sum(), totals.sum())],
        ],
    )
    favourites = ReportTable(
        title="The most frequent emoji of each emotion",
        columns=["emotion", *map(str, range(1, TOP + 1))],
        rows=[
            [name, *([emoji[kind] for kind in top(own, TOP)] + [""] * TOP)[:TOP]]
            for name, own in zip(emotions, counts, strict=True)
        ],
    )
    overall = counts.sum(0)
    frequency = ReportTable(
        title="Posts that hold each emoji",
        columns=["emoji", "% of posts"],
        rows=[[emoji[kind], round(100 * float(overall[kind]) / len(labels), 2)] for kind in top(overall, PLOTTED)],
        show="bars",
        note=f"{len(emoji):,} different emoji occur.",
    )
    return (table, favourites, frequency) if emoji else (table,)


def _emoji_by_post(rows: Rows) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Return the distinct emoji, and each (post, emoji) pair once."""
    # Plain words are most of the text and hold no emoji. Digits, # and * stay, since keycaps begin with them.
    tokens = Tokenizer()(rows.frame["text"].str.replace(r"[A-Za-z ]+", " ", regex=True).tolist())
    emoji = is_emoji(tokens.words)
    tokens = tokens.keep(emoji[tokens.ids])
    posts, words = np.unique(np.stack([tokens.owners, tokens.ids]), axis=1)
    return [tokens.words[word] for word in np.flatnonzero(emoji)], posts, (np.cumsum(emoji) - 1)[words]
