"""Text, emoji and image under one softmax (Illendula & Sheth 2019), with the paper's ablations."""

READS = ("features",)
