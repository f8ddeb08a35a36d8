"""Timings and rival models. Each module runs as `python -m benchmarks.NAME`."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
