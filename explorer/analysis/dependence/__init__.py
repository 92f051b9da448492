"""Partial dependence: set a feature on every row, predict, and average."""
