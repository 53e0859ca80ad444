"""The docs' tables are generated, but their verdicts are sentences. The main ones are held here against results/."""

from pathlib import Path
from statistics import fmean

import pytest

from emolib.base.files import read_json

CHECKOUT = Path(__file__).parents[2]
WHEEL = ("tec", "cbet_wheel", "isear_wheel", "fairy_tales")
F1S = ("micro_f1", "macro_f1", "average_precision")


def says(method, *phrases):
    page = " ".join((CHECKOUT / f"docs/methods/{method}.md").read_text("utf-8").split())
    return all(phrase in page for phrase in phrases)


def results(experiment):
    return read_json(CHECKOUT / f"results/metrics/{experiment}.json")


def column(experiment, metric):
    return {variant: values.get(metric) for variant, values in results(experiment).items()}


def best(figures, prefix=""):
    return max((name for name in figures if name.startswith(prefix)), key=figures.get)


def significant(p):
    return p is not None and p < 0.05


def test_ewlle_loses_to_one_hot_labels():
    assert says("edl", "significantly worse than one-hot on all four corpora", "MWLE and LLE beat one-hot nowhere")
    for corpus in (*WHEEL, "isear_wheel_paper"):
        accuracy = column(f"edl-{corpus}", "accuracy")
        assert max(accuracy.get(name, 0) for name in ("ewlle", "mwle", "lle")) < accuracy["onehot"]
        assert results(f"edl-{corpus}")["ewlle"]["accuracy_p"] < 0.05
    assert fmean(column(f"edl-{corpus}", "accuracy")["onehot"] for corpus in WHEEL) >= 0.663


def test_the_lexicon_adds_nothing_to_ewlle():
    assert says("edl", "highest at 0.9 or 1")
    assert {best(column(f"edl-{corpus}_sweep", "accuracy")) for corpus in WHEEL} <= {"lambda=0.9", "lambda=1"}


def test_distilled_labels_win_only_on_tweets_where_linear_is_best():
    assert says("edl", "slightly ahead on TEC and CBET", "`linear` beats every network")
    for corpus in WHEEL:
        accuracy, tweets = column(f"edl-{corpus}", "accuracy"), corpus in ("tec", "cbet_wheel")
        assert (accuracy["distilled"] > accuracy["onehot"]) == tweets
        assert (column(f"linear-{corpus}", "accuracy")["linear"] > max(accuracy.values())) == tweets
    found = results("edl-cbet_wheel")["distilled"]
    assert found["accuracy_p"] < 0.05 < found["accuracy_p_corrected"]


def test_ewlle_recovers_distributions():
    assert says("edl", "by five of the six measures")
    signs = {"kl": -1, "chebyshev": -1, "sorensen": -1, "cosine": 1, "intersection": 1, "fidelity": 1}
    found = results("recovery-semeval2007")
    rivals = ("onehot", "mwle", "lle", "ewlle")
    winners = [best({name: sign * found[name][metric] for name in rivals}) for metric, sign in signs.items()]
    assert winners.count("ewlle") == 5


@pytest.mark.parametrize("metric", F1S)
def test_meda_beats_the_baselines(metric):
    assert says("meda", "Held in micro and macro F1 and average precision")
    assert column("meda-rencecps", metric)["meda_fs"] > max(column("baselines-rencecps", metric).values())


def test_medas_fusion_and_focal_loss_add_nothing():
    assert says("meda", "no better than either", "F1 peaks at 0.3", "on NLPCC2018 `s_mc_esfe` is best", "under a point")
    f1 = column("meda-rencecps", "micro_f1")
    assert f1["meda"] <= min(f1["meda_cross_entropy"], f1["meda_ml"], f1["s_mc_esfe"])
    assert abs(f1["meda_fs"] - f1["c_mc_esfe"]) < 0.005
    assert 0 < f1["meda_fs"] - f1["meda_fs_no_emotion"] < 0.01
    assert best(f1, "w=") == "w=0.3"
    assert best(column("meda-nlpcc2018", "micro_f1")) == "s_mc_esfe"


@pytest.mark.parametrize("corpus", ["emoint", "emobank", "fb_va"])
def test_multi_task_learning_wins_nowhere(corpus):
    assert says("ensemble", "by no significant amount on any corpus", "each difference with p < .05 favours them")
    found = results(f"ensemble-{corpus}")
    for variant, values in found.items():
        for metric in (key.removesuffix("_p") for key, p in values.items() if key.endswith("_p") and significant(p)):
            assert variant != "ensemble" and values[metric] < found[f"{variant}_single"][metric]


def test_the_ensemble_is_best_at_scores():
    assert says("ensemble", "Held for scores", "every network here is above the .850")
    for corpus, metric in {"emoint": "pearson_official", "emobank": "pearson", "fb_va": "pearson"}.items():
        assert best(column(f"ensemble-{corpus}", metric)) in ("ensemble", "ensemble_single")
    assert min(column("ensemble-fb_va", "pearson_arousal").values()) > 0.85
    assert column("ensemble-emoint", "accuracy")["ensemble"] < 0.899


def test_images_and_emoji_add_nothing_to_the_text():
    assert says("multimodal", "level with it or just below", "not significant, and EmoInt gains nothing")
    msed, emoint = column("multimodal-msed", "macro_f1"), column("multimodal-emoint", "macro_f1")
    assert msed["image"] < msed["text_bow"] < msed["multimodal"] <= msed["text_attention"]
    assert emoint["text_bow"] < emoint["caption_attention"] <= emoint["text_attention"]
    assert min(p for p in column("multimodal-av_tweets", "macro_f1_p").values() if p is not None) > 0.05
    assert all(f1["vectors=captions"] < f1["vectors=pretrained"] for f1 in (msed, emoint))
    assert best(emoint, "length=") == "length=40"
