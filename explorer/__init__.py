"""See and understand decision trees."""
