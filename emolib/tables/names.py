"""What people call their columns."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT = words(
    "text texts sentence tweet message review comment content utterance body post caption headline response answer "
    "feedback 文本 内容 句子 评论 正文"
)
HEADINGS = TEXT | words(
    "id label labels emotion emotions feeling feelings mood class target emoción émotion 标签 情绪 情感 类别 "
    "sentiment category tag tags polarity affect annotation gold"
)
"""A row that has one of these words in a cell of its own is likely to be a header."""
ID = words("id ids idx index key uuid guid no nr num number row unnamed 编号 序号")


def parts(name: str) -> list[str]:
    """`reviewText`, `review_text` and `Review text 2` are all review and text."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def is_named(name: str, vocabulary: frozenset[str], whole: bool = False) -> bool:
    """Whether one of a short name's parts is in the vocabulary or, with `whole`, the name itself."""
    found = parts(name)
    if whole or len(found) == 1:
        return len(found) == 1 and found[0] in vocabulary
    return len(found) <= 3 and any(part in vocabulary and len(part) > 1 for part in found)


def shape(cell: str) -> str:
    """What the cells of a column of categories, numbers, ids or dates have in common."""
    return re.sub(r"-?\d[\d.,]*", "0", cell[:100].strip().casefold())
