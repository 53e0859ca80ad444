"""The calls that `import emolib` offers."""
