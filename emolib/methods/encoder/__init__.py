"""A pretrained encoder, frozen or fine-tuned, stacked with n-grams, context and images, and its distilled student."""

READS = ("features", "targets")
