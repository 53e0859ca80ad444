"""What the report says in words: the best model, the state of the data, the confusions and the credits."""

import html
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import t, ttest_rel

from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_text
from emolib.evaluation.scored_rows import ScoredRows
from emolib.reporting import citations, findings
from emolib.reporting.about import about
from emolib.reporting.ranking import Ranking
from emolib.sources.reference import Reference
from emolib.workspace import paths


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())


def verdicts(page):
    return [words(found) for found in re.findall(r'<p class="verdict">(.*?)</p>', page, re.DOTALL)]


def score(made, variant):
    return f"{made.evaluate().metrics[variant][made.record.metric]:.3f}"


def test_the_best_variant_opens_the_corpus_even_if_another_is_saved(make, render):
    ours = make(noise={"full": 1.5, "plain": 0.25})
    floor = make("linear-posts", noise={"linear": 1.0})
    page = render(floor, ours)
    assert verdicts(page) == [
        f"net-posts (plain) is best, with {score(ours, 'plain')} macro F1, "
        f"and beats linear ({score(floor, 'linear')}) by a paired test, p < 0.001."
    ]
    assert f"The best model for emolib predict is linear-posts, with {score(floor, 'linear')}." in words(page)


@pytest.mark.parametrize(
    ("kind", "ours", "linear", "expected"),
    [
        ("single", 0.5, 0.55, "but a paired test cannot tell it from"),
        ("single", 1.5, 0.25, r"linear-posts is best, .* and beats net-posts"),
        ("distribution", 0.1, 1.0, r"net-posts is best, with \S+ KL \(lower is better\), and beats linear"),
        ("regression", 0.5, 3.0, r"net-posts is best, with \S+ Pearson, and beats linear"),
    ],
)
def test_the_verdict_follows_the_paired_test(make, render, kind, ours, linear, expected):
    page = render(make(kind=kind, noise={"full": ours}), make("linear-posts", kind, noise={"linear": linear}, luck=1))
    assert re.search(expected, verdicts(page)[0])


def test_the_p_is_a_widened_paired_t_tests_times_the_variants_that_could_have_won(make, tmp_path):
    shared = {"rows": 600, "folds": 3, "metric": "accuracy"}
    made = [
        make(noise={"full": 0.5, "b": 2, "c": 3}, **shared),
        make("linear-posts", noise={"linear": 0.6}, luck=1, **shared),
    ]
    right = []
    for each in made:
        (folder := tmp_path / each.record.experiment).mkdir()
        ScoredRows.of(each.corpus, each.predictions).write(folder)
        own = each.predictions.variant(each.record.headline)
        hits = (own.scores.chosen * each.corpus.targets[own.rows_in(each.corpus.rows["id"])]).sum(1)
        right.append(pd.Series(hits, own.table["id"]).sort_index())
    (ranking,) = Ranking.every([each.evaluate() for each in made], lambda name: ScoredRows.read(tmp_path / name))
    expected = ttest_rel(*right)
    assert ranking.gap.change == pytest.approx((right[0] - right[1]).mean())
    low, high = expected.confidence_interval()
    assert made[0].corpus.meta.refit
    assert ranking.gap.high - ranking.gap.low == pytest.approx(1.25 * (high - low), rel=0.06)
    assert ranking.p == pytest.approx(3 * ranking.gap.p)
    assert ranking.gap.p == pytest.approx(2 * t.sf(abs(expected.statistic) / 1.25, 599), rel=0.2)


def test_validation_and_not_the_test_rows_picks_the_best_point_of_a_sweep(make, render):
    page = render(make(noise={"w=0": 2, "w=1": 0.6, "w=2": 0.1}, validation={"w=0": 0.3, "w=1": 0.8, "w=2": 0.7}))
    assert verdicts(page)[0].startswith("net-posts (w=1) is best") and "w=1 best on validation" in words(page)


def test_models_on_other_rows_and_enhancers_that_see_the_label_do_not_compete(make, render):
    page = render(
        make("net-posts_once", noise={"full": 0.1}, folds=3, max_folds=1, corpus="posts"),
        make("recovery-posts", noise={"ewlle": 0.01}, folds=3),
        make("linear-posts", noise={"linear": 0.9}, folds=3),
    )
    first, second = verdicts(page)
    assert first.startswith("linear-posts is the only model") and "On 1 fold of 3 only" in page
    assert second.endswith("no linear experiment has run on these rows to test it against.")


def test_clean_data_is_called_clean_and_each_problem_is_named(make, render):
    made = make(rows=400)
    made.audit = made.audit.model_copy(update={"similar": 0})
    assert "No problems were found in the data." in render(made)
    faults = {"overlap": {"test in train": 2}, "conflicts": 1, "duplicates": 3, "dropped": {"no text": 4}}
    made.audit = made.audit.model_copy(update=faults)
    assert findings.data_problems(made.evaluate()) == [
        "2 test rows have a copy among the train rows, which may flatter a score.",
        "1 text has different labels in different rows.",
        "3 rows have the text of another row, or a near copy of it.",
        "4 rows were dropped: no text.",
    ]
    assert "No problems" not in render(made)


def test_a_label_with_five_test_rows_is_warned_of(make, render):
    made = make(rows=400)
    (fold,) = made.corpus.folds()
    fearful = fold.test[made.corpus.targets[fold.test, 1] > 0]
    made.corpus.targets[fearful[5:]] = [1, 0, 0]
    assert "“fear” has only 5 test rows" in words(render(made))


def test_the_most_confused_labels_are_named_with_errors_of_their_own(make, render):
    made = make(noise={"full": 0.05})
    table = made.predictions.table
    wrong = table.index[table["chosen_joy"]][:4]
    table.loc[wrong, ["chosen_joy", "chosen_fear"]] = False, True
    joyful = int(table["chosen_joy"].sum()) + 4
    (pair,) = made.evaluate().breakdowns[0].confused
    assert len(pair.examples) == 2 and {error.id for error in pair.examples} <= set(table["id"][wrong])
    said = f"joy is taken for fear in 4 rows, {4 / joyful:.0%} of all joy. {pair.examples[0].text}"
    assert said in words(render(made))


def test_the_datas_version_changes_with_a_label_and_not_with_the_model(make):
    names = [citations.data_version(each.evaluate()) for each in (make(), make("linear-posts", noise={"linear": 1}))]
    assert names[0] == names[1] and re.fullmatch(r"posts@[0-9a-f]{8}", names[0])
    edited = make()
    edited.corpus.targets[0] = np.roll(edited.corpus.targets[0], 1)
    assert citations.data_version(edited.evaluate()) != names[0]


def test_methods_variants_and_pretrained_models_are_cited(make, render):
    resnet = {"features": {"f": {"build": {"images": {"resnet": {"name": "microsoft/resnet-50", "revision": "abc"}}}}}}
    params = resnet | {"experiments": {"encoder-posts": {"preset": "cpu", "encoder": None}}}
    page = words(
        render(make("encoder-posts", params=params), make("baselines-posts", noise={"han": 1}), make("edl-posts"))
    )
    for expected in ("RoBERTa: A Robustly", "Deep Residual Learning", "Revision abc", "@article{zeng2021emotion,"):
        assert expected in page
    assert "Hierarchical Attention Networks" in page and "Deep Pyramid" not in page


def test_a_reference_can_be_pasted_as_text_or_as_bibtex():
    paper = Reference(
        author="Öst, A. and Li, B. and others", year=2020, title="The #1 R&D", journal="J", url="http://a_b"
    )
    assert str(paper) == "Öst, A., Li, B., et al. (2020). The #1 R&D. J. http://a_b"
    assert paper.bibtex(paper.key).splitlines() == [
        "@article{ost20201,",
        "  author = {Öst, A. and Li, B. and others},",
        "  year = {2020},",
        r"  title = {{The \#1 R\&D}},",
        "  journal = {J},",
        "  url = {http://a_b},",
        "}",
    ]


def test_every_published_variant_is_explained():
    for file in (Path(__file__).parents[2] / paths.METRICS).glob("*.json"):
        method = about(file.stem.partition("-")[0])
        assert method.summary and not [name for name in read_json(file) if not method.variant(name).summary], file.stem


def test_a_plug_in_explains_its_variants_and_is_cited(workspace, make, render):
    file = paths.PLUGINS / "methods/net/about.yaml"
    write_text(file.with_name("train.py"), "")
    said = "summary: Mine.\nvariants: {full: All of it., '*_small': 'As {}, halved.'}\n"
    write_text(file, said + "references: [{author: 'Roe, R.', year: 2020, title: Nets}]")
    page = words(render(make(noise={"full": 0.5, "full_small": 0.6})))
    assert all(each in page for each in ("net-posts Mine.", "All of it.", "As full, halved.", "Roe, R. (2020). Nets."))
    write_text(file, "varaints: {}")
    with pytest.raises(EmolibError, match=r"about\.yaml: varaints is not a known key"):
        about("net")
