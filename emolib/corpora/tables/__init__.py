"""Users' own tables, as people really save them: CSV, TSV, JSON Lines, Parquet and xlsx."""

from emolib.corpora.tables.records import Layout
from emolib.corpora.tables.table import Table, TableFile, open_table, read_table

__all__ = ["Layout", "Table", "TableFile", "open_table", "read_table"]
