"""Layers, losses, batching and the one training loop."""
