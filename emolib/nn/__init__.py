"""Layers, losses, batching, saving and loading, and the one training loop."""
