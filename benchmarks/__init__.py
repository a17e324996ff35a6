"""Measurements, each a ratio within one run. Run one as `python -m benchmarks.solver`."""
