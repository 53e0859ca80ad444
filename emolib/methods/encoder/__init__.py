"""A pretrained encoder, frozen or fine-tuned, mixed with n-grams, context and images, and its distilled student."""
