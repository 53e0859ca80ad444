"""Side-by-side timings. Run one with `python -m benchmarks.NAME`; each writes results/benchmarks/NAME.json."""
