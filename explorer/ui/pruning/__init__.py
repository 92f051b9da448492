"""The views of the Pruning page."""
