"""Timings and accuracy figures for the docs. Run `python -m benchmarks --help`."""
