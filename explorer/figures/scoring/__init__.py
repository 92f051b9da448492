"""Pictures of scores and errors."""
