"""Pictures of how a split is chosen."""
