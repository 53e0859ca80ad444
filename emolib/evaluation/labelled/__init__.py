"""A saved model on any labelled table: matching their labels, and measuring."""
