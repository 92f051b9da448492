"""From a tree and its data to numbers and sentences."""
