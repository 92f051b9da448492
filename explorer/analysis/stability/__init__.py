"""What deleting rows or resampling does to a tree, and forests."""
