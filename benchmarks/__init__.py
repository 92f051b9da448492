"""Speed, as ratios measured side by side in one run. Run them all with `python -m benchmarks`."""
