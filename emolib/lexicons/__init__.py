"""Reading, merging and matching lexicons."""
