"""A workspace's versions: comparing them, the gate, and their saved models."""
