"""Timings and rival models. Each module runs as `python -m benchmarks.NAME`."""
