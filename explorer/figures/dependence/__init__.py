"""Pictures of partial dependence."""
