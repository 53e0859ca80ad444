"""Pretrained encoders of texts and images: the hub, one device rule, batcher and cache, and the way to ONNX Runtime."""
