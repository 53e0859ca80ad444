"""What people call their columns."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT = _words(
    "text texts sentence tweet message review comment content utterance body post caption headline response answer "
    "feedback 文本 内容 句子 评论 正文"
)
LABEL = _words("label labels emotion emotions feeling feelings mood class target emoción émotion 标签 情绪 情感 类别")
WEAK_LABEL = _words("sentiment category tag tags polarity affect annotation gold")
HEADINGS = TEXT | LABEL | WEAK_LABEL | {"id"}
SCORE = _words("valence arousal dominance intensity score rating stars v a d")
ID = _words("id ids idx index key uuid guid no nr num number row unnamed 编号 序号")
DATE = _words("date time timestamp datetime created updated year month week day hour 日期 时间")
SPLIT = _words("split set subset partition")
CIRCUMSTANCES = _words(
    """
    age amount author brand channel city count country department followers gender has is lang language length likes
    location name platform price product quantity region retweet retweets sex source speaker status store topic user
    username verified views
    """
)
"""Categories and numbers that are taken for labels only on request."""
EMOTIONS = _words(
    """
    admiration afraid amusement anger angry annoyance annoyed anticipation anxiety anxious approval awe bored boredom
    calm caring confused confusion contempt curiosity desire disappointed disappointment disapproval disgust disgusted
    embarrassment enthusiasm envy excited excitement expect fear fearful frustrated frustration fun gratitude grief
    guilt happiness happy hate hope joy joyful love nervousness neutral optimism pessimism pride realization relief
    remorse sad sadness scared shame sorrow surprise surprised thankfulness trust worry
    喜悦 高兴 开心 快乐 悲伤 难过 愤怒 生气 恐惧 害怕 惊讶 厌恶
    """
)


def parts(name: str) -> list[str]:
    """`reviewText`, `review_text` and `Review text 2` are all review and text."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def is_named(name: str, words: frozenset[str], whole: bool = False) -> bool:
    """Whether one of a short name's parts is among those words or, with `whole`, the name itself."""
    found = parts(name)
    if whole or len(found) == 1:
        return len(found) == 1 and found[0] in words
    return len(found) <= 3 and any(part in words and len(part) > 1 for part in found)


def shape(cell: str) -> str:
    """What the cells of a column of labels, numbers, ids or dates have in common."""
    return re.sub(r"-?\d[\d.,]*", "0", cell[:100].strip().casefold())
