"""One module a command, each with a function `command`. Heavy imports stay inside it, so that --help is quick."""
