"""`emolib.summarize` on the types and columns that DataFrames have."""

import pandas as pd
import pytest

import emolib
from emolib.base.errors import EmolibError

SCORED = pd.DataFrame(
    {"prediction": ["joy", "fear", "joy"], "score_fear": [0.1, 0.8, 0.3], "score_joy": [0.9, 0.2, 0.7]}
)
TIMES = pd.DatetimeIndex(["2024-01-31 23:59:59", "2024-02-01 00:30", None], name="when")


def cells(frame, column, **options):
    return emolib.summarize(frame, **options).table[column].unique().tolist()[1:]


@pytest.mark.parametrize(
    "times",
    [
        TIMES.tz_localize("America/Los_Angeles"),
        pd.array(TIMES.tz_localize("Asia/Tokyo"), "timestamp[ns, tz=Asia/Tokyo][pyarrow]"),
        pd.array(TIMES, "timestamp[s][pyarrow]"),
        *(TIMES.strftime(form) for form in ("%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d%H%M%S", "%Y%m%dT%H%M%SZ")),
        TIMES.strftime("%Y%m%d").astype(float),
        *((TIMES - pd.Timestamp(0)) // pd.Timedelta(1, unit) for unit in ("s", "ms", "us", "ns")),
        (TIMES - pd.Timestamp(0)).total_seconds() + 0.9,
    ],
)
def test_a_time_counts_on_its_own_day(times):
    assert cells(SCORED.assign(when=times), "period", time="when") == ["2024-01-31", "2024-02-01", "(none)"]


def test_months_and_years_are_counted_as_such_and_never_more_finely():
    months = SCORED.assign(when=TIMES.to_period("M"))
    assert cells(months, "period", time="when") == ["2024-01", "2024-02", "(none)"]
    assert cells(SCORED.assign(when=[2023, 2024, None]), "period", time="when") == ["2023", "2024", "(none)"]
    assert cells(SCORED.assign(when="03/24"), "period", time="when", date_format="%m/%y") == ["2024-03"]
    with pytest.raises(EmolibError, match="has whole months, so it cannot be counted by week"):
        emolib.summarize(months, time="when", every="week")


def test_dates_may_be_the_index_and_ordered_groups_keep_their_order():
    assert cells(SCORED.set_axis(TIMES), "period", time="when", every="year") == ["2024", "(none)"]
    ages = SCORED.assign(age=pd.cut([150, 9, -1], [0, 5, 10, 200]))
    assert cells(ages, "group", by="age") == ["(5, 10]", "(10, 200]", "(none)"]


@pytest.mark.parametrize("own", [{"score_hidden": 0}, {"score_votes": 57}, {"score_quality": None}])
def test_a_users_own_score_column_is_no_emotion(own):
    frame = pd.DataFrame(own, SCORED.index).join(SCORED)
    pd.testing.assert_frame_equal(emolib.summarize(frame).table, emolib.summarize(SCORED).table)


def test_a_score_whose_name_was_taken_is_read_under_its_number():
    frame = pd.DataFrame({"score_joy": [5, 4, 3]}).join(SCORED.rename(columns={"score_joy": "score_joy_2"}))
    pd.testing.assert_frame_equal(emolib.summarize(frame).table, emolib.summarize(SCORED).table)
