"""Running the pipeline: the executor, the sharing of cores, and recording what was built."""
