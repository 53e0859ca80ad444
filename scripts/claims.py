"""The docs' tables are generated, but their verdicts are sentences. The main ones are held here against results/.

`python scripts/update_docs.py --check` runs every function that is marked `@claim`.
"""

import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from emolib.base.files import read_json

CHECKOUT = Path(__file__).resolve().parent.parent
WHEEL = ("tec", "cbet_wheel", "isear_wheel", "fairy_tales")
F1S = ("micro_f1", "macro_f1", "average_precision")
CLAIMS: list[Callable[[], None]] = []


def claim(check: Callable[[], None]) -> Callable[[], None]:
    CLAIMS.append(check)
    return check


def broken() -> Iterator[str]:
    """Describe each claim that the docs no longer make, or that results/ no longer bears out."""
    for check in CLAIMS:
        try:
            check()
        except (AssertionError, KeyError, FileNotFoundError) as error:
            frame = traceback.extract_tb(error.__traceback__)[1]
            yield f"scripts/claims.py:{frame.lineno}: {check.__name__}: {frame.line} {error}".strip()


def says(method: str, *phrases: str) -> bool:
    page = " ".join((CHECKOUT / f"docs/methods/{method}.md").read_text("utf-8").split())
    return all(phrase in page for phrase in phrases)


def results(experiment: str) -> dict[str, dict[str, Any]]:
    return read_json(CHECKOUT / f"results/metrics/{experiment}.json")


def column(experiment: str, metric: str) -> dict[str, Any]:
    return {variant: values.get(metric) for variant, values in results(experiment).items()}


def validation(experiment: str) -> dict[str, float]:
    return read_json(CHECKOUT / f"results/runs/{experiment}.json")["validation"]


def best(figures: dict[str, float], prefix: str = "") -> str:
    return max((name for name in figures if name.startswith(prefix)), key=figures.__getitem__)


def significant(p: float | None) -> bool:
    return p is not None and p < 0.05


@claim
def ewlle_loses_to_one_hot_labels() -> None:
    assert says("edl", "significantly worse than one-hot on all four corpora", "MWLE and LLE beat one-hot nowhere")
    assert says("edl", "On ISEAR without stemming it is behind one-hot, but not significantly")
    for corpus in (*WHEEL, "isear_wheel_paper"):
        accuracy = column(f"edl-{corpus}", "accuracy")
        assert max(accuracy.get(name, 0) for name in ("ewlle", "mwle", "lle")) < accuracy["onehot"]
        assert significant(results(f"edl-{corpus}")["ewlle"]["accuracy_p_corrected"]) == (corpus in WHEEL)
    assert fmean(column(f"edl-{corpus}", "accuracy")["onehot"] for corpus in WHEEL) >= 0.663


@claim
def the_lexicon_adds_nothing_to_ewlle() -> None:
    assert says("edl", "highest at 0.9 or 1")
    assert {best(validation(f"edl-{corpus}_sweep"), "lambda=") for corpus in WHEEL} <= {"lambda=0.9", "lambda=1"}


@claim
def distilled_labels_win_only_on_tweets_where_linear_is_best() -> None:
    assert says("edl", "slightly ahead on TEC and CBET", "`linear` beats every network")
    for corpus in WHEEL:
        accuracy, tweets = column(f"edl-{corpus}", "accuracy"), corpus in ("tec", "cbet_wheel")
        assert (accuracy["distilled"] > accuracy["onehot"]) == tweets
        assert (column(f"linear-{corpus}", "accuracy")["linear"] > max(accuracy.values())) == tweets
        assert not (tweets and significant(results(f"edl-{corpus}")["distilled"]["accuracy_p_corrected"]))


@claim
def smoothing_recovers_distributions_better_than_ewlle() -> None:
    assert says("edl", "by five of the six measures")
    signs = {"kl": -1, "chebyshev": -1, "sorensen": -1, "cosine": 1, "intersection": 1, "fidelity": 1}
    found = results("recovery-semeval2007")
    rivals = ("onehot", "mwle", "lle", "ewlle")
    winners = [best({name: sign * found[name][metric] for name in rivals}) for metric, sign in signs.items()]
    assert winners.count("ewlle") == 5
    assert says("edl", "beats it by all six", "`ready_adapted` is best by all six", "is level with `smoothing`")
    for metric, sign in signs.items():
        figures = {name: sign * values[metric] for name, values in found.items()}
        assert figures["smoothing"] > figures["ewlle"] and best(figures) == "ready_adapted"
    differs = [significant(found[name]["kl_p_corrected"]) for name in ("ewlle", "ready_adapted", "ready")]
    assert differs == [True, True, False]


@claim
def meda_beats_the_baselines() -> None:
    assert says("meda", "Held in micro and macro F1 and average precision")
    for metric in F1S:
        assert column("meda-rencecps", metric)["meda_fs"] > max(column("baselines-rencecps", metric).values())


@claim
def medas_fusion_helps_and_its_focal_loss_does_not() -> None:
    assert says("meda", "no better than either", "gains 0.9 points", "NLPCC2018 `s_mc_esfe` is best", "under a point")
    assert says("meda", "On validation F1 peaks at 0.4", "favour 0.3", "On validation, but not on the test rows")
    f1 = column("meda-rencecps", "micro_f1")
    assert f1["meda"] <= min(f1["meda_cross_entropy"], f1["meda_ml"], f1["s_mc_esfe"])
    assert abs(f1["meda_fs"] - f1["c_mc_esfe"]) < 0.005
    assert 0 < f1["meda_fs"] - f1["meda_fs_no_emotion"] < 0.01
    assert round(100 * (f1["meda_fs"] - f1["meda"]), 1) == 0.9
    assert best(f1, "w=") == "w=0.3" and best(validation("meda-rencecps"), "w=") == "w=0.4"
    assert best(validation("meda-rencecps")) == best(validation("meda-nlpcc2018")) == "meda_fs"
    assert best(column("meda-nlpcc2018", "micro_f1")) == "s_mc_esfe"


@claim
def what_is_called_open_has_no_results() -> None:
    assert says("edl", "The verdicts on the paper's own setting are open", "`ewlle_unmixed` has not been run")
    assert says("meda", "`meda-rencecps_paper` has not been run", "`datn` and `sgm_ifc` have not been run")
    assert not any((CHECKOUT / f"results/metrics/{name}_paper.json").exists() for name in ("edl-tec", "meda-rencecps"))
    assert not any("ewlle_unmixed" in results(f"edl-{corpus}") for corpus in (*WHEEL, "isear_wheel_paper"))
    assert "meda_at_half" not in results("meda-rencecps") and "datn" not in results("baselines-rencecps")


@claim
def the_adapted_ensemble_gains_nothing_by_multi_task_learning() -> None:
    assert says("ensemble", "by no significant amount on any corpus", "each significant difference favours them")
    for corpus in ("emoint", "emobank", "fb_va"):
        found = results(f"ensemble-{corpus}")
        for variant, values in found.items():
            differing = [key.removesuffix("_p") for key, p in values.items() if key.endswith("_p") and significant(p)]
            for metric in differing:
                assert variant != "ensemble" and values[metric] < found[f"{variant}_single"][metric]


@claim
def the_ensemble_and_image_experiments_that_the_docs_call_not_run_have_no_results() -> None:
    assert says("ensemble", "**Neither has been run.**") and says("multimodal", "**It has not been run.**")
    for experiment in ("ensemble-emoint_paper", "ensemble-emobank_paper", "multimodal-msed_paper"):
        assert not (CHECKOUT / f"results/metrics/{experiment}.json").exists()


@claim
def the_published_records_predate_their_entries() -> None:
    assert says("encoder", "Four entries have not been run as they stand")
    assert says("multimodal", "Its published figures were made with ResNet-50")
    for experiment in ("encoder-meld", "encoder-msed", "encoder-rencecps", "encoder-isear", "multimodal-msed"):
        assert read_json(CHECKOUT / f"results/runs/{experiment}.json")["commit"].startswith(("dff4f28", "dcd9bf0"))


@claim
def the_ensemble_is_best_at_scores() -> None:
    assert says("ensemble", "Held for scores", "every network here is above the .850")
    for corpus, metric in {"emoint": "pearson_official", "emobank": "pearson", "fb_va": "pearson"}.items():
        assert best(column(f"ensemble-{corpus}", metric)) in ("ensemble", "ensemble_single")
    assert min(column("ensemble-fb_va", "pearson_arousal").values()) > 0.85
    assert column("ensemble-emoint", "accuracy")["ensemble"] < 0.899


@claim
def images_and_emoji_add_nothing_to_the_text() -> None:
    assert says("multimodal", "level with it or just below", "not significant, and EmoInt gains nothing")
    msed, emoint = column("multimodal-msed", "macro_f1"), column("multimodal-emoint", "macro_f1")
    assert msed["image"] < msed["text_bow"] < msed["multimodal"] <= msed["text_attention"]
    assert emoint["text_bow"] < emoint["caption_attention"] <= emoint["text_attention"]
    assert min(p for p in column("multimodal-av_tweets", "macro_f1_p").values() if p is not None) > 0.05
    assert all(f1["vectors=captions"] < f1["vectors=pretrained"] for f1 in (msed, emoint))
    assert best(emoint, "length=") == "length=40"
