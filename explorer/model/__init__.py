"""A fitted tree together with the names of its features and classes."""
