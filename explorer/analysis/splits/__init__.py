"""How a split is chosen."""
