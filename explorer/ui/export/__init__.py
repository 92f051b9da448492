"""The tabs of the Export page."""
