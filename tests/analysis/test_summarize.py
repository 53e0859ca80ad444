"""`emolib summarize`: the formula, its intervals, dates and outputs."""

import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import emolib
from benchmarks.share_intervals import Population, trial
from emolib.base.errors import EmolibError
from emolib.evaluation.shares import inference
from emolib.evaluation.shares.inference import Cells
from emolib.evaluation.shares.periods import days

LABELS = np.array(["anger", "fear", "joy", "sadness"])
BRANDS = np.array(["Acme", "<script>$x$ & co", "=1+1", "Zed\x1b[2J"])
POPULATION = Population.draw(2.5, np.random.default_rng(0), 4000)


@pytest.fixture(scope="module")
def scored():
    frame = pd.DataFrame({"id": range(4000), "text": [f"@you this is post {i}" for i in range(4000)]})
    frame["brand"] = BRANDS[POPULATION.groups]
    frame["date"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(4000) % 90, "D")
    frame["prediction"] = LABELS[POPULATION.scores.argmax(1)]
    return frame.join(pd.DataFrame(POPULATION.scores, columns=[f"score_{label}" for label in LABELS]))


@pytest.fixture(scope="module")
def checked(scored):
    return scored.assign(emotion=LABELS[POPULATION.gold.argmax(1)]).sample(400, random_state=0)


def whole(rows):
    return Cells(np.zeros(rows, int), 1)


def test_a_large_sample_gives_the_textbook_estimate_and_interval():
    """The textbook keeps the checked rows apart from the others, and so has λ = slope / (1 + n / N)."""
    rng = np.random.default_rng(0)
    y = (rng.random(100_000) < 0.3).astype(float)
    f = np.clip(0.15 + 0.6 * y + rng.normal(0, 0.35, len(y)), 0, 1)
    n = 5000
    rest = len(y) - n
    weight = stats.linregress(f[:n], y[:n]).slope / (1 + n / rest)
    estimate = weight * f[n:].mean() + (y[:n] - weight * f[:n]).mean()
    error = np.sqrt((y[:n] - weight * f[:n]).var() / n + (weight * f[n:]).var() / rest)
    found = inference.corrected(f[:, None], whole(len(y)), f[:n, None], y[:n, None], whole(n), exclusive=False)
    assert found.share.item() == pytest.approx(estimate, abs=1e-12)
    assert (found.low.item(), found.high.item()) == pytest.approx(stats.norm(estimate, error).interval(0.95), abs=3e-4)


@pytest.mark.parametrize(("hits", "rows"), [(0, 5), (3, 10), (7, 7), (40, 200)])
def test_counts_get_clopper_and_pearsons_interval(hits, rows):
    found = inference.counted((np.arange(rows) < hits)[:, None], whole(rows))
    assert (found.low.item(), found.high.item()) == pytest.approx(tuple(stats.binomtest(hits, rows).proportion_ci()))


@pytest.mark.parametrize("rows", [1, 3, 10, 50])
def test_with_a_useless_model_every_true_share_is_held_nine_times_in_ten(rows):
    hits = np.arange(rows + 1.0)[:, None]
    low, high = inference.mean_bounds(hits, hits, np.full(hits.shape, rows), inference.WORST_WEIGHT)
    shares = np.linspace(0.001, 0.999, 999)
    assert (stats.binom.pmf(hits, rows, shares) * ((low <= shares) & (shares <= high))).sum(0).min() > 0.9


@pytest.mark.parametrize("by_group", [False, True])
@pytest.mark.parametrize("rows", [40, 300])
def test_the_intervals_hold_the_true_shares_where_the_bias_differs_by_group(by_group, rows):
    found = trial(POPULATION, by_group, rows, 150, np.random.default_rng(1))
    assert found["held, worst share"] >= 0.9
    assert found["held by counting"] < 0.5
    assert found["width"] < found["width, checked rows alone"]


def test_without_checked_rows_the_shares_are_said_to_be_the_models(scored):
    shares = emolib.summarize(scored, by="brand", time="date", every="month")
    counts = scored.groupby(["brand", scored["date"].dt.strftime("%Y-%m")])["prediction"].value_counts(normalize=True)
    found = shares.table.set_index(["group", "period", "emotion"])["share"]
    np.testing.assert_allclose(found[counts.index], counts)
    for form in (str(shares), shares.to_markdown(), shares.to_latex(), shares.to_svg(), shares.to_html()):
        assert "These shares are the model" in form


@pytest.mark.parametrize("columns", [["text"], ["id"], ["id", "text", "brand"], ["text", "prediction", "score_joy"]])
def test_checked_rows_are_found_by_text_or_id_and_correct_the_shares(scored, checked, columns):
    table = emolib.summarize(scored, by="brand", labelled=checked[[*columns, "emotion"]]).table
    overall = table[:4]
    np.testing.assert_allclose(overall["share"], POPULATION.gold.mean(0), atol=0.03)
    assert (overall["model_share"] - POPULATION.gold.mean(0)).abs().max() > 0.05
    np.testing.assert_allclose(table.groupby("group")["share"].sum(), 1)
    assert table[4:].groupby("group")["checked"].first().to_dict() == checked["brand"].value_counts().to_dict()


def test_copies_of_a_text_are_told_apart_by_their_group(scored, checked):
    copies = scored.assign(text=[f"this is post {i % 100}" for i in range(len(scored))]).drop(columns="id")
    sample = copies.loc[checked.index, ["text", "brand"]].assign(emotion=checked["emotion"])
    table = emolib.summarize(copies, by="brand", labelled=sample).table
    assert table[4:].groupby("group")["checked"].first().to_dict() == checked["brand"].value_counts().to_dict()


def test_a_sample_from_elsewhere_needs_its_own_scores(scored, checked):
    rest = scored.drop(checked.index)
    with pytest.raises(EmolibError, match="400 of its 400 rows are not among the scored"):
        emolib.summarize(rest, labelled=checked[["text", "emotion"]])
    apart = emolib.summarize(rest, "brand", "date", "month", checked).table
    pd.testing.assert_frame_equal(apart, emolib.summarize(scored, "brand", "date", "month", checked).table)


def test_a_group_without_checked_rows_claims_nothing_and_a_picked_sample_is_noticed(scored, checked):
    shares = emolib.summarize(scored, by="brand", labelled=checked[checked["brand"] != "=1+1"])
    unchecked = shares.table[shares.table["group"] == "=1+1"]
    assert (unchecked["high"] - unchecked["low"]).min() > 0.6
    assert any("more than their part" in note or "random sample" in note for note in shares.notes)
    picked = emolib.summarize(scored, labelled=checked[checked["prediction"] != "joy"])
    assert any("do not look like a random sample" in note for note in picked.notes)
    assert len(emolib.summarize(scored, labelled=checked).notes) == 1


def test_other_models_outputs(scored):
    expected = emolib.summarize(scored).table
    again = scored.assign(prediction="joy", score_joy=1.0).join(scored.iloc[:, 4:].add_suffix("_2"))
    for frame in (scored[["prediction"]], scored.drop(columns="prediction"), scored.assign(score_valence=3.2), again):
        pd.testing.assert_frame_equal(emolib.summarize(frame).table, expected)
    several = pd.DataFrame({"prediction": ["fear, joy", "", "joy", ""], "score_fear": [0.9, 0.1, 0.2, None]})
    shares = emolib.summarize(several.assign(score_joy=[0.8, 0.1, 0.7, None]))
    assert shares.table["share"].tolist() == pytest.approx([1 / 3, 2 / 3])
    with pytest.raises(EmolibError, match="only labels have shares"):
        emolib.summarize(pd.DataFrame({"prediction": ["0.4", "0.25"], "score_intensity": [0.4, 0.25]}))
    with pytest.raises(EmolibError, match="Score the texts first"):
        emolib.summarize(scored[["text"]])


@pytest.mark.parametrize(
    "written",
    [
        *("2024-02-13", "2024-02-13T23:30:00-05:00", "2024-02-13 23:30:00.120Z", "2024/2/13 9:05", "20240213"),
        *("13/02/2024", "2/13/2024 11:30 PM", "13.02.2024", "13 Feb 2024", "February 13th, 2024", "2024年2月13日"),
        *("Tue Feb 13 23:30:00 +0000 2024", "Tue, 13 Feb 2024 23:30:00 GMT", "1707867000", "1707867000123"),
    ],
)
def test_a_day_is_read_as_it_is_written(written):
    found = days(pd.Series([written, "", None], dtype="str"))
    assert found[0] == pd.Timestamp("2024-02-13")
    assert found[1:].isna().all()


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        (["01/02/2024", "03/04/2024"], "--date-format '%d/%m/%Y' or --date-format '%m/%d/%Y'"),
        (["13/02/2024", "02/13/2024"], "has both"),
        *(([cell], "no date") for cell in ("13/02/24", "2024-02-30", "yesterday", "12:30", "45335", "2024")),
    ],
)
def test_a_doubtful_date_is_not_guessed(cells, problem):
    with pytest.raises(EmolibError, match=problem):
        days(pd.Series(cells))


def test_a_format_settles_dates_and_weeks_start_on_monday():
    frame = pd.DataFrame({"prediction": "joy", "when": ["07/01/24 10:00", "08/01/24 11:00", "31/12/23 12:00", ""]})
    table = emolib.summarize(frame, time="when", every="week", date_format="%d/%m/%y").table
    assert table["period"].tolist() == ["(all)", "2023-12-25", "2024-01-01", "2024-01-08", "(none)"]


@pytest.mark.parametrize("name", ["scored.csv", "scored.parquet", "scored.jsonl", "european.csv"])
def test_every_kind_of_file_gives_the_frames_figures(scored, checked, command, tmp_path, name):
    path = tmp_path / name
    writers = {
        "scored.csv": lambda: scored.assign(text="'" + scored["text"]).to_csv(path, index=False),
        "scored.parquet": lambda: scored.to_parquet(path),
        "scored.jsonl": lambda: scored.to_json(path, orient="records", lines=True, date_format="iso"),
        "european.csv": lambda: scored.to_csv(path, index=False, sep=";", decimal=",", date_format="%d.%m.%Y"),
    }
    writers[name]()
    checked[["text", "emotion"]].to_csv(tmp_path / "checked.csv", index=False)
    keys = ("--by", "brand", "--time", "date", "--every", "month")
    _, out, _ = command("summarize", path, *keys, "--labelled", tmp_path / "checked.csv", "--json")
    expected = emolib.summarize(scored, "brand", "date", "month", checked).table
    pd.testing.assert_frame_equal(pd.DataFrame(json.loads(out)["shares"]), expected, atol=1e-5)


@pytest.mark.parametrize("keys", [{}, {"by": "brand"}, {"time": "date"}, {"by": "brand", "time": "date"}])
def test_users_text_stays_text_in_the_chart_and_the_page(scored, keys):
    shares = emolib.summarize(scored, **keys)
    texts = [element.text for element in ElementTree.fromstring(shares.to_svg()).findall(".//{*}text")]
    assert {*LABELS, *BRANDS[: 3 if "by" in keys else 0]} <= set(texts)
    assert "<script" not in shares.to_html() + shares._repr_html_()
    assert "\x1b" not in str(shares)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".jsonl", ".html", ".svg", ".md", ".tex", ".json"])
def test_only_an_earlier_summary_is_replaced(scored, tmp_path, suffix):
    shares = emolib.summarize(scored[:200], by="brand")
    shares.save(tmp_path / f"shares{suffix}")
    shares.save(tmp_path / f"shares{suffix}")
    assert suffix != ".csv" or "'=1+1,anger" in (tmp_path / "shares.csv").read_text()
    mine = tmp_path / f"mine{suffix}"
    mine.write_text("my own notes")
    with pytest.raises(EmolibError, match="not an earlier output"):
        shares.save(mine)
    assert mine.read_text() == "my own notes"
    with (tmp_path / f"shares{suffix}").open("ab") as file:
        file.write(b"a remark of my own")
    with pytest.raises(EmolibError, match="has been edited"):
        shares.save(tmp_path / f"shares{suffix}")


def test_files_joined_end_to_end_are_read_whole_and_a_ragged_row_is_named(scored, tmp_path):
    text = scored[:50].assign(text="two\nlines").to_csv(index=False)
    (tmp_path / "joined.csv").write_text(text + text)
    assert emolib.summarize(tmp_path / "joined.csv").table["rows"].tolist() == [100] * 4
    (tmp_path / "ragged.csv").write_text(text + "1,2,3\n")
    with pytest.raises(EmolibError, match="line 102"):
        emolib.summarize(tmp_path / "ragged.csv")


def test_the_input_is_never_replaced(scored, command, tmp_path):
    scored[:50].to_csv(tmp_path / "scored.csv")
    code, _, error = command("summarize", tmp_path / "scored.csv", "-o", tmp_path / "scored.csv", "--force")
    assert code == 1
    assert "is the input" in error
