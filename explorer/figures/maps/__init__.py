"""Maps of what a tree predicts."""
