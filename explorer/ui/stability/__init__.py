"""The Instability and Forest pages, which share one experiment: deleting rows."""
