"""Using a tree on a new case or a file of them."""
