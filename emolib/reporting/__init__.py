"""The HTML report and Markdown tables."""
