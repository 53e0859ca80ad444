"""What people call their labels, and the columns that hold them."""

import re

from emolib.tables.names import words

LABEL = words("label labels emotion emotions feeling feelings mood emoción émotion 标签 情绪 情感")
CLASS = words("class target sentiment polarity affect annotation gold 类别")
DIMENSION = words("valence arousal dominance intensity v a d")
SCORE = DIMENSION | words("score rating stars")
WEAK_LABEL = CLASS | words("category tag tags")
RATER = words("rater annotator coder worker labeler labeller judge")
DATE = words("date time timestamp datetime created updated year month week day hour 日期 时间")
SPLIT = words("split set subset partition")
CIRCUMSTANCES = words(
    "age amount author brand channel city confidence count country department favorited followers gender has is lang "
    "language length likes location name note notes platform price product quantity region retweet retweeted retweets "
    "sex source speaker status store topic truncated user username verified views"
)
"""These categories and numbers are taken for labels only on request."""
PREDICTED = re.compile(
    r"(?i)(?:.*[ _.])?pred(?:s|icted|ictions?)?(?:[ _.].*)?|explanation(?:_\d+)?|score_.+|.+[.-]suggestion.*"
)
"""A model wrote these columns."""
POLARITIES = words("positive negative neutral mixed pos neg neu")
EMOTIONS = words(
    """
    admiration afraid amusement anger angry annoyance annoyed anticipation anxiety anxious approval awe bored boredom
    calm caring confused confusion contempt curiosity desire disappointed disappointment disapproval disgust disgusted
    embarrassment enthusiasm envy excited excitement expect fear fearful frustrated frustration fun gratitude grief
    guilt happiness happy hate hope joy joyful love nervousness neutral optimism pessimism pride realization relief
    remorse sad sadness scared shame sorrow surprise surprised thankfulness trust worry
    喜悦 高兴 开心 快乐 悲伤 难过 愤怒 生气 恐惧 害怕 惊讶 厌恶
    """
)
