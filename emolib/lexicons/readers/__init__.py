"""One module a format, each with `read(path, options) -> Lexicon` and, where it has settings, `Options`."""
