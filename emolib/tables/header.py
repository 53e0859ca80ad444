"""Finding where a table starts, below any title, and whether it starts with a header."""

from collections import Counter
from itertools import takewhile, zip_longest
from statistics import mode

from emolib.tables import names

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

    above = list(takewhile(lambda i: not is_data(i), wide)) if needed > 1 else wide
    # Where no row can be told to be data, a text that happens to be "comment" must not pass for the header.
    openers = above if len(above) < len(wide) else [i for i in above if i == wide[0] or filled[i - 1] < filled[i]]
    if header is not False and (named := [i for i in openers if is_heading(i)]):
        return max(named, key=lambda i: filled[i]), True
    full = [i for i in above if extent(rows[i]) >= mode(extent(rows[j]) for j in wide)]
    after_gap = [i for i in full if i > 0 and not filled[i - 1]] if len(above) < len(wide) else []
    start = after_gap[-1] if after_gap else full[0] if full else wide[min(len(above), len(wide) - 1)]
    if header is None:
        header = start in above and _looks_like_header(rows[start], shapes, needed > 1)
    return (start, True) if header and start in above else (wide[0], header)


def _looks_like_header(row: list[str], shapes: list[Counter[str]], several: bool) -> bool:
    """A word above numbers, or a phrase above categories, is a header. A sentence that is no question is a row."""
    cells = [(cell.strip(), column) for cell, column in zip(row, shapes, strict=False) if cell.strip()]
    if not several:
        name, column = cells[0]
        stands_out = " " not in name and name.isascii() and all(" " in other for other in list(column)[1:] if other)
        return name[-1].isalnum() and (names.is_named(name, names.TEXT) or (stands_out and len(column) > 10))
    for cell, column in cells:
        usual = [shape for shape, count in column.items() if count > 1]
        categories = column.total() > 3 * len(column) and all(shape.count(" ") < 2 for shape in usual)
        if column["0"] > column.total() / 2 or (categories and cell.count(" ") > 2 and "," not in cell):
            return True
    return all(cell.endswith(("?", ":")) or (len(cell.split()) < 4 and len(cell.encode()) < 30) for cell, _ in cells)
