"""Which of a ready model's emotions a label's name means."""

import re
import unicodedata

from emolib.corpus import is_neutral

Meaning = dict[str, float]
"""It gives a weight to each of the ready model's labels that it draws on."""

_PLEASANT = {"joy": 0.7, "anger": -0.2, "sadness": -0.2, "disgust": -0.15, "fear": -0.15}
_UNPLEASANT = {"joy": -0.5, "anger": 0.3, "sadness": 0.3, "disgust": 0.2, "fear": 0.2}

_SYNONYMS = {
    "anger": "angry mad rage furious fury outrage outraged hostile hostility hate hatred "
    "wut ärger colère ira enojo enfado raiva rabbia woede ilska гнев злость 愤怒 憤怒 生气 怒 怒り 분노 غضب",
    "disgust": "disgusted disgusting revulsion loathing contempt "
    "ekel dégoût asco nojo disgusto walging отвращение 厌恶 厭惡 恶 嫌悪 혐오",
    "fear": "afraid scared fearful frightened fright terror terrified panic "
    "angst furcht peur miedo medo paura rädsla страх 恐惧 恐懼 害怕 惧 恐れ 공포 خوف",
    "joy": "happy happiness joyful joyous delight delighted glad cheerful enjoyment elated pleased pleasure "
    "freude glück joie alegría felicidad gioia vreugde glädje радость 高兴 开心 快乐 喜悦 喜 喜び 기쁨 فرح",
    "sadness": "sad sorrow unhappy unhappiness depressed depression miserable despair "
    "trauer traurigkeit tristesse tristeza tristezza verdriet sorg грусть печаль 悲伤 悲傷 伤心 哀 悲しみ 슬픔 حزن",
    "surprise": "surprised surprising amazed amazement astonished astonishment shock shocked "
    "überraschung sorpresa surpresa verrassing удивление 惊讶 驚訝 惊 驚き 놀람",
    "admiration": "admiring awe impressed praise",
    "amusement": "amused funny humor humour",
    "annoyance": "annoyed irritated irritation frustrated frustration",
    "approval": "trust",
    "caring": "care compassion sympathy empathy",
    "confusion": "confused puzzled",
    "curiosity": "curious interest interested",
    "desire": "longing",
    "disappointment": "disappointed dissatisfied",
    "disapproval": "",
    "embarrassment": "embarrassed shame ashamed",
    "excitement": "excited enthusiasm enthusiastic anticipation",
    "gratitude": "grateful thankful thankfulness thanks",
    "grief": "grieving",
    "love": "loving affection",
    "nervousness": "nervous anxiety anxious worry worried stress stressed",
    "optimism": "optimistic hope hopeful",
    "pride": "proud",
    "realization": "realisation",
    "relief": "relieved",
    "remorse": "guilt guilty regret",
}
_FAMILIES = {
    "annoyance": "anger",
    "nervousness": "fear",
    "disappointment": "sadness",
    "grief": "sadness",
    **dict.fromkeys(("admiration", "amusement", "excitement", "gratitude", "love", "pride", "relief"), "joy"),
}
"""A finer label was taught on fewer rows, so it leans on the emotion that it is a kind of."""
_FILLERS = {"is", "has", "label", "emotion", "emo", "class", "tag", "score", "intensity", "flag", "very", "and", "or"}


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def _meanings() -> dict[str, Meaning]:
    found = dict.fromkeys(("positive", "pos", "valence", "sentiment", "satisfied", "satisfaction"), _PLEASANT)
    found |= dict.fromkeys(("negative", "neg"), _UNPLEASANT)
    for name, others in _SYNONYMS.items():
        meaning = {name: 0.7, _FAMILIES[name]: 0.3} if name in _FAMILIES else {name: 1.0}
        found |= dict.fromkeys(_plain(f"{name} {others}").split(), meaning)
    return found


_MEANINGS = _meanings()


def meaning(label: str) -> Meaning:
    """Read a name such as `Happy`, `is_angry` or `anger/disgust`. Any other word in it, as in `not angry`, voids it."""
    if is_neutral(label):
        return {"neutral": 1.0}
    words = [word for word in re.findall(r"[^\W\d_]+", _plain(label)) if word not in _FILLERS]
    found: Meaning = {}
    if all(word in _MEANINGS for word in words):
        for word in words:
            for name, weight in _MEANINGS[word].items():
                found[name] = found.get(name, 0) + weight / len(words)
    return found
