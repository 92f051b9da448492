"""The CART algorithm, on arrays of numbers."""
