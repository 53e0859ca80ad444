"""Building the vectors that emolib.features reads. No training depends on this."""
