"""Finding where a table starts, below any title, and whether it starts with a header."""

from collections import Counter
from itertools import takewhile, zip_longest
from statistics import mode

from emolib.corpora.tables import names

_REACH = 30
"""How far down a header is looked for."""


def extent(row: list[str]) -> int:
    """The cells up to the last filled one."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def locate(rows: list[list[str]], header: bool | None) -> tuple[int, bool]:
    """Which of a file's first rows starts the table, and whether that row is its header."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    needed = 2 if sum(count > 1 for count in filled) > len(list(filter(None, filled))) / 5 else 1
    wide = [i for i, count in enumerate(filled) if count >= needed][:_REACH]
    shapes = [Counter(map(names.shape, column)) for column in zip_longest(*rows[wide[0] :], fillvalue="")]

    def is_heading(i: int) -> bool:
        cells = zip(rows[i], shapes, strict=False)
        return any(
            names.is_named(cell, names.HEADINGS, whole=True) and column[names.shape(cell)] <= 1 + len(rows) // 20
            for cell, column in cells
        )

    def is_data(i: int) -> bool:
        usual = [column[names.shape(cell)] > 1 for cell, column in zip(rows[i], shapes, strict=False) if cell.strip()]
        return any(usual) and not is_heading(i)

    above = list(takewhile(lambda i: not is_data(i), wide))
    if header is not False and (named := [i for i in above if is_heading(i)]):
        return max(named, key=lambda i: filled[i]), True
    full = [i for i in above if extent(rows[i]) >= mode(extent(rows[j]) for j in wide)]
    after_gap = [i for i in full if i > 0 and not filled[i - 1]] if len(above) < len(wide) else []
    start = after_gap[-1] if after_gap else full[0] if full else wide[min(len(above), len(wide) - 1)]
    if header is None:
        header = start in above and _looks_like_header(rows[start], shapes, needed > 1)
    return (start, True) if header and start in above else (wide[0], header)


def _looks_like_header(row: list[str], shapes: list[Counter[str]], several: bool) -> bool:
    """A word above numbers makes a header, and a sentence that is no question makes a row."""
    cells = [(cell.strip(), column) for cell, column in zip(row, shapes, strict=False) if cell.strip()]
    if any(column["0"] > column.total() / 2 for _, column in cells):
        return True
    if not several:
        return names.is_named(cells[0][0], names.TEXT) and cells[0][0][-1].isalnum()
    return all(cell.endswith(("?", ":")) or (len(cell.split()) < 4 and len(cell.encode()) < 30) for cell, _ in cells)
