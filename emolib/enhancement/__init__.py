"""Label enhancement: from one label a text to a distribution over emotions."""
