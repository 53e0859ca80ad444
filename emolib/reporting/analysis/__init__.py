"""What `evaluate` and `summarize` show: tables as text, Markdown, LaTeX and HTML, and charts."""
