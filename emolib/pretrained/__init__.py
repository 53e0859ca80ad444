"""Pretrained encoders of texts and images: the hub, batching, the device and the cache."""
