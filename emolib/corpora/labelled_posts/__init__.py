"""Posts as a corpus, labelled by their emotion hashtags."""
