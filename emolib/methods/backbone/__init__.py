"""Teaching a pretrained encoder emotion on a joined corpus, and keeping it for other experiments to start from."""

READS = ("features",)
