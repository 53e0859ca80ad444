"""The DVC stages. Each reads params and files, calls emolib, and writes files."""
