"""Users' own tables, as people really save them: CSV, TSV, JSON, Parquet and xlsx, packed or not."""

from emolib.tables.records import Layout
from emolib.tables.table import Table, TableFile, open_table, read_table

__all__ = ["Layout", "Table", "TableFile", "open_table", "read_table"]
