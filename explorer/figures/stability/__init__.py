"""Pictures of deletions, resamples and forests."""
