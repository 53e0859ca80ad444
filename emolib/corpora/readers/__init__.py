"""One module a format, each with `read(path, options) -> Rows` and, where it has settings, `Options`."""
