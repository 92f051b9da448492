"""What the Data page says about a table."""
