"""One module for each key of a `features` entry, with `Options` and `build(options, request)`."""
