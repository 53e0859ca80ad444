"""The HTML report, read as a browser would parse it."""

import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.report_table import ReportTable
from emolib.corpora.rows import Agreement
from emolib.reporting import charts, dvc_plots, page, shading, svg
from emolib.reporting.comparison import Comparison

KINDS = ("single", "multi", "distribution", "regression", "mixed", "intensity")


class Page(HTMLParser):
    def __init__(self, *made):
        super().__init__()
        self.tags, self.text, self.rows, self._in_cell = [], "", [], False
        self.html = page.render([each.evaluate() for each in made])
        self.feed(self.html)
        self.words = " ".join(self.text.split())
        self.rows = [[" ".join(cell.split()) for cell in row if cell.strip()] for row in self.rows]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self._in_cell = True
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self._in_cell:
            self.rows[-1][-1] += data

    def row(self, name):
        return next(row for row in self.rows if row[0] == name)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_target_has_its_tables_and_errors(make, kind, tmp_path):
    made = make(kind=kind)
    shown, found = Page(made), made.evaluate()
    for target in made.corpus.tasks.targets:
        assert shown.row(target)
    for breakdown in found.breakdowns:
        assert breakdown.confusions[0].title in shown.text
        assert breakdown.errors[0].text in shown.text
    assert f"net-posts is the only model, with {found.metrics['full'][made.record.metric]:.3f}" in shown.words
    assert not re.search(r"\b(nan|None)\b", shown.text)
    dvc_plots.write([found], tmp_path)
    assert (tmp_path / "confusion/net-posts.csv").exists() == (kind != "regression")


def test_text_stays_text_and_nothing_is_loaded(make):
    markup = '</q></title><img src="x.png"><script>a()</script> &amp; {{ 7 * 7 }}'
    exhibits = [
        ReportTable(title=markup, columns=[markup, markup], rows=[[markup, 1], ["😀", markup]], show=show, note=markup)
        for show in ("table", "bars", "heatmap")
    ]
    shown = Page(
        make(
            text=markup,
            labels=(markup, "高兴", "😀"),
            noise={f"{markup}=1": 0.5, f"{markup}=2": 0.6},
            source={"notice": markup, "dropped": {markup: 3}, "exhibits": exhibits},
            exhibits=exhibits,
            curves={markup: {markup: [1.0, None, 0.5]}},
            params={"experiments": {"net-posts": {"path": "data/raw/nrc_emolex", "column": markup}}},
        )
    )
    assert re.search(re.escape(markup) + r" \d", shown.text) and shown.row("高兴") and shown.row("😀")
    assert not {"script", "img", "link", "iframe", "object", "embed", "image", "use"} & {tag for tag, _ in shown.tags}
    assert not [attrs for tag, attrs in shown.tags if "src" in attrs or ("href" in attrs and tag != "a")]
    assert not re.search(r"url\(|@import", shown.html)
    assert any("default-src 'none'" in attrs.get("content", "") for _, attrs in shown.tags)
    ids = {f"#{attrs['id']}" for _, attrs in shown.tags if "id" in attrs}
    assert {attrs["href"] for _, attrs in shown.tags if attrs.get("href", "").startswith("#")} <= ids


def test_results_stand_beside_the_floor_of_their_own_corpus_and_the_quotes(make, study):
    ours = make(noise={"full": 0.4, "plain": 0.6}, folds=3, rivals={"full": "plain"})
    floor = make("linear-posts", noise={"linear": 0.9}, folds=3)
    shown = Page(make("linear-tales", noise={"linear": 0.1}), ours, floor)
    found = ours.evaluate().metrics["full"]
    headline = shown.row("full saved")
    assert headline[1] == f"{found['macro_f1']:.3f} ±{found['macro_f1_sd']:.3f}0.111a"
    gap = found["macro_f1"] - ours.evaluate().metrics["plain"]["macro_f1"]
    tested = f"{gap:+.3f}, p {found['macro_f1_p']:.3f} ({found['macro_f1_p_corrected']:.3f})"
    assert ["full", "plain", tested] in [row[:3] for row in shown.rows]
    assert headline[2] == "{:.3f} – {:.3f}".format(*ours.evaluate().intervals["full"]["macro_f1"])
    assert shown.row("linear floor")[1].startswith(f"{floor.evaluate().metrics['linear']['macro_f1']:.3f}")
    assert shown.row("rumour quoted only")[1] == "0.222a"
    assert "Quoted from the toy paper, not produced here. Their vectors are lost." in shown.text
    assert ["full", "0.444"] in shown.rows and "a later paper, on test rows that are not known to be ours" in shown.text
    assert "The mean needs net-tales, not run." in shown.text


def test_a_fallback_is_set_beside_the_same_quotes_and_says_that_it_stands_in(make, study):
    shown = Page(make("net-posts_fewer"))
    assert shown.row("full saved")[1].endswith("0.111a")
    assert "Their vectors are lost. This experiment also stands in for net-posts" in shown.text


@pytest.mark.parametrize(
    "change",
    [{"reader": "table"}, {"path": "inputs/mine"}, {"labels": ["joy", "fear"]}, {"split": {"official": False}}],
)
def test_no_figure_is_quoted_for_other_data_of_the_same_name(make, study, change):
    shown = Page(make(entry={"reader": "isear", "path": "inputs/posts"} | change))
    assert not any(quoted in shown.text for quoted in ("0.111", "0.222", "0.333", "0.444", "toy paper"))


def test_only_the_real_goemotions_is_set_beside_its_paper(make):
    real = make("linear-goemotions", entry={"reader": "goemotions", "path": "data/raw/goemotions"})
    assert "The split and labels are the same" in Page(real).text and "Demszky" in Page(real).text
    own = make("linear-goemotions", entry={"reader": "table", "path": "inputs/goemotions"})
    assert "Demszky" not in Page(own).text


def test_a_table_in_the_folder_of_a_by_hand_source_does_not_get_its_citation(make):
    assert "Jia" in Page(make("linear-msed", entry={"reader": "msed", "path": "inputs/msed"})).text
    assert "Jia" not in Page(make("linear-msed", entry={"reader": "table", "path": "inputs/msed"})).text


def test_a_test_of_the_headline_metric_alone_stands_in_the_results_table(make):
    made = make(noise={"full": 0.5, "plain": 0.6}, seeds=3, metric="accuracy", rivals={"full": "plain"})
    full, plain = made.evaluate().metrics.values()
    expected = [f"{full['accuracy'] - plain['accuracy']:+.3f} vs plain", f"{full['accuracy_p']:.3f}"]
    assert Page(made).row("full saved")[-2:] == expected


def test_the_corpus_is_audited_and_its_sources_are_credited(make):
    params = {"experiments": {"net-posts": {"corpus": "posts"}}, "corpora": {"posts": {"path": "data/raw/isear"}}}
    shown = Page(make(source={"notice": "Made up.", "dropped": {"no text": 1234}}, params=params))
    assert shown.row("no text") == ["no text", "1,234"]
    for expected in (
        "Made up.",
        "Scherer, K. R., & Wallbott, H. G. (1994). Evidence for",
        "none stated",
        "path: data/raw/isear",
        "c0ffee" * 10,
    ):
        assert expected in shown.text


def test_the_raters_agreement_is_shown(make):
    shown = Page(make(source={"agreement": Agreement(texts=40, ratings=120, unanimous=25, alpha=0.6125)}))
    assert "agreement (Krippendorff's alpha)0.61" in shown.text
    assert "Krippendorff" not in Page(make()).text


def test_a_sweep_is_drawn_in_the_order_of_its_numbers(make):
    found = make(noise={"size=10": 0.1, "size=2": 2.0, "size=5e0": 0.6, "size=large": 0.5}).evaluate()
    comparison = Comparison.of(found, [], [])
    assert comparison.variants == ["size=10", "size=large"]
    line, *parts = ElementTree.fromstring(charts.sweep(comparison, "size")).findall(".//{*}polyline")
    assert [part.findtext("{*}title") for part in parts] == ["macro precision", "macro recall"]
    xs, ys = zip(*(map(float, point.split(",")) for point in line.get("points").split()), strict=True)
    assert (xs[1] - xs[0]) / (xs[2] - xs[0]) == pytest.approx(3 / 8, abs=0.001)
    assert ys[0] > ys[1] > ys[2]


@pytest.mark.parametrize(("metric", "title", "sign"), [("macro_f1", "macro F1", 1), ("kl", "KL ↓", -1)])
def test_curves_name_their_metric_and_ring_the_epoch_that_was_kept(make, metric, title, sign):
    scores = [0.3, 0.6, 0.6, 0.5] if sign > 0 else [0.9, 0.6, 0.6, 0.7]
    curves = {"full": {"loss": [4, 3, 2, 1], "validation": [sign * score for score in scores]}}
    found = make(kind="single" if sign > 0 else "distribution", metric=metric, curves=curves).evaluate()
    loss, validation = map(ElementTree.fromstring, charts.curves(Comparison.of(found, [], [])))
    for chart in (loss, validation):
        (ring,) = chart.findall(".//{*}circle[@class='ring']")
        second = chart.find(".//{*}polyline").get("points").split()[1]
        assert f"{ring.get('cx')},{ring.get('cy')}" == second
    labels = [text.text for text in validation.findall(".//{*}text")]
    assert labels[0] == f"Validation {title}" and "0.6" in labels


def test_a_network_that_was_not_validated_has_no_validation_curve_and_keeps_its_last_epoch(make):
    found = make(curves={"full": {"loss": [3, 2, 1], "validation": [0, 1, 2]}}).evaluate()
    (loss,) = charts.curves(Comparison.of(found, [], []))
    assert "full: epoch 3" in loss


def test_undefined_metrics_and_empty_exhibits_do_not_stop_the_report(make):
    empty = [
        ReportTable(title="Nothing", columns=["a", "b"], rows=[], show=show) for show in ("table", "bars", "heatmap")
    ]
    made = make(kind="regression", noise={"k=1": 0, "k=2": 0}, seeds=2, rivals={"k=1": "k=2"}, exhibits=empty)
    made.predictions.table[["score_valence", "score_arousal"]] = 3.0
    shown = Page(made)
    assert "No model's Pearson can be measured" in shown.words and "There is no floor" in shown.text


def test_a_matrix_of_many_labels_keeps_the_most_frequent():
    names = [f"label{i}" for i in range(40)]
    rows = [[name, *(i * (i == j) for j in range(40))] for i, name in enumerate(names)]
    cut = shading.fitted(ReportTable(title="", columns=["", *names], rows=rows, show="heatmap"))
    assert cut.columns[1:] == [row[0] for row in cut.rows] == names[10:]
    assert [row[i + 1] for i, row in enumerate(cut.rows)] == list(range(10, 40))


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=5))
def test_an_axis_holds_every_value_with_a_few_ticks(values):
    axis = svg.Axis.over(values, 0, 100)
    assert 2 <= len(axis.ticks) <= 9
    assert all(0 <= axis(value) <= 100 for value in values)
