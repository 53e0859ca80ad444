"""From dates as people write them to days, weeks, months, quarters and years."""

import datetime
import re

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.tables.numbers import plain_floats
from emolib.tables.records import as_text

UNITS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MISSING = r"(?i)|-+|n/?a|na[nt]|null|none|#n/a"
_TIME = r"(?i)(?:T|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[a-z]{1,2}[sd]?t)? ?"
_ZONE = r"(?:[-+]\d\d(?::?\d\d)?)?"
_EPOCH = r"\d{9,10}(?:\.\d+)?|\d{12,13}|\d{15,16}|\d{18,19}"
"""A Unix time counts seconds, milliseconds, microseconds or nanoseconds."""
_COMPACT = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])T?(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}Z?"
"""2024021323 and 202402132330 are a day and a time. As Unix times they would lie in 2034 and 1976."""
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})")
_MONTH_ONLY = re.compile(r"(\d{4})[-/](\d\d?)")
_YEAR_ONLY = re.compile(r"(?:19|20)\d\d")
_NAMED = re.compile(
    r"(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?:(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ])?(?P<month>[a-z]{3,9})\.?"
    r"(?(day)|[- ](?P<after>\d\d?)(?:st|nd|rd|th)?),?[- ](?P<year>\d{4})"
)


def periods(cells: pd.Series, every: str | None, date_format: str | None) -> tuple[pd.Series, str]:
    """Return each cell's period, and the unit. Without `every`, the unit is one that suits the span of the dates."""
    if every not in (None, *UNITS):
        raise EmolibError(f"--every takes {', '.join(UNITS)}, not {every!r}.")
    finest = _finest_unit(cells, date_format)
    if every and list(UNITS).index(every) < list(UNITS).index(finest):
        raise EmolibError(f'the column "{cells.name}" has whole {finest}s, so it cannot be counted by {every}.')
    if every is None and finest != "day":
        every = finest
    found = days(cells, date_format, every or "day")
    if found.isna().all():
        raise EmolibError(f'the column "{cells.name}" holds no dates.')
    if every is None:
        span = (found.max() - found.min()).days
        every = next((unit for unit, most in (("day", 45), ("week", 365)) if span <= most), "month")
    return found.dt.to_period(UNITS[every]), every


def _finest_unit(cells: pd.Series, date_format: str | None) -> str:
    """Tell whether the dates name days, or only months or years. Without a format, the first one shows it."""
    if date_format:
        units = (("day", "%[djcxuwaA]"), ("month", "%[mbB]"), ("year", "%[Yy]"))
        return next((unit for unit, codes in units if re.search(codes, date_format)), "day")
    first = next(filter(None, (as_text(cell).strip() for cell in cells)), "")
    if _YEAR_ONLY.fullmatch(first):
        return "year"
    return "month" if _MONTH_ONLY.fullmatch(first) else "day"


def period_names(found: pd.PeriodIndex, every: str) -> list[str]:
    """Name periods so that they sort: a week, which starts on Monday, by that day."""
    return list(found.start_time.strftime("%Y-%m-%d") if every == "week" else found.astype(str))


def days(cells: pd.Series, date_format: str | None = None, every: str = "day") -> pd.Series:
    """Return each cell's day as it is written, whatever its time zone, and NaT for an empty cell.

    A month or a year alone counts as its first day, if `every` is no shorter than it.
    """
    if cells.dtype.kind == "M":
        return pd.Series(pd.DatetimeIndex(pd.to_datetime(cells)).tz_localize(None).normalize(), cells.index)
    if pd.api.types.is_float_dtype(cells) and (cells.dropna() % 1 == 0).all():  # a gap makes floats of integers
        cells = cells.map("{:.0f}".format, na_action="ignore")
    texts = cells.astype("str").fillna("").str.strip()
    texts = texts.mask(texts.str.fullmatch(_MISSING), "")
    if date_format is None and len(filled := texts[texts != ""]):
        if filled.str.fullmatch(_COMPACT).all():
            texts = texts.str.slice(0, 8)
        elif filled.str.fullmatch(_EPOCH).all():
            return _unix_days(plain_floats(texts))
    has_time = date_format is not None and re.search("%[HIcX]", date_format)
    codes, distinct = pd.factorize(texts if has_time else _without_times(texts))
    day_first = None if date_format else _day_first(list(distinct), cells.name)
    found: list[datetime.date | None] = []
    for number, text in enumerate(distinct):
        try:
            if not text and not (texts[codes == number] != "").any():
                found.append(None)
            elif date_format:
                found.append(datetime.datetime.strptime(text, date_format).date())
            else:
                found.append(_day(text, day_first, every))
        except (ValueError, re.error):
            place = int(np.argmax((codes == number) & (texts != "")))
            problem = f"does not fit {date_format}" if date_format else "is no date that can be read for sure"
            raise EmolibError(
                f'{texts.iloc[place][:40]!r} in the column "{cells.name}" (line {cells.index[place]}) {problem}. '
                "Mend the cell, or say how the dates are written, as in --date-format %d/%m/%y."
            ) from None
    return pd.Series(np.array(found, "datetime64[s]")[codes], cells.index)


def _unix_days(counts: pd.Series) -> pd.Series:
    for _ in range(3):
        counts = counts.where(counts < 1e11, counts / 1000)
    return pd.to_datetime(counts // 86_400, unit="D")


def _without_times(texts: pd.Series) -> pd.Series:
    """Without their times, few cells differ, and each of those is read once."""
    if texts.str.match(r"(?:\d{4}-\d\d-\d\d[T ]\d|$)").all():  # a slice is much faster than a search
        return texts.str.slice(0, 10)
    return texts.str.replace(_TIME + _ZONE, " ", regex=True).str.replace(" +", " ", regex=True).str.strip()


def _day_first(texts: list[str], column: object) -> bool | None:
    """Tell whether 01/02/2024 is in February. Only another date of the column, such as 13/02/2024, can show it."""
    dates = [found for found in map(_YEAR_LAST.fullmatch, texts) if found]
    day_first = next((date[0] for date in dates if int(date[1]) > 12), None)
    month_first = next((date[0] for date in dates if int(date[2]) > 12), None)
    if day_first and month_first:
        raise EmolibError(f'the column "{column}" has both {day_first} and {month_first}. Write all its dates one way.')
    if day_first or month_first:
        return bool(day_first)
    if doubtful := next((date[0] for date in dates if int(date[1]) != int(date[2])), None):
        pattern = re.sub(r"\d+", "{}", doubtful)
        raise EmolibError(
            f'{doubtful} in the column "{column}" may have the day or the month first. Say which, with '
            f"--date-format '{pattern.format('%d', '%m', '%Y')}' or --date-format '{pattern.format('%m', '%d', '%Y')}'."
        )
    return None


def _day(text: str, day_first: bool | None, every: str) -> datetime.date:
    if found := _YEAR_FIRST.fullmatch(text):
        return datetime.date(*(int(part) for part in found.groups() if part))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        return datetime.date(year, second, first) if day_first else datetime.date(year, first, second)
    if every == "year" and _YEAR_ONLY.fullmatch(text):
        return datetime.date(int(text), 1, 1)
    if every in ("month", "quarter", "year") and (found := _MONTH_ONLY.fullmatch(text)):
        return datetime.date(int(found[1]), int(found[2]), 1)
    if found := _NAMED.fullmatch(text):
        for number, month in enumerate(_MONTHS, 1):
            if month.startswith(found["month"].lower()):
                return datetime.date(int(found["year"]), number, int(found["day"] or found["after"]))
    raise ValueError(text)
