"""What changed between two versions, and whether it is noise."""
