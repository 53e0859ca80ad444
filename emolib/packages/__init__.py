"""From a fine-tuned backbone to a small, calibrated model that needs no torch, as the ready models are."""
