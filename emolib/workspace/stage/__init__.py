"""One stage's safeguards, so that DVC never records a wrong result as up to date."""
