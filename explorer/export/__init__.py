"""Ways to take a tree out of the app."""
