"""Vectors and other inputs that methods share."""
