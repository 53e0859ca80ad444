"""Each emotion's share of scored rows, by group and period."""
