"""The parts of the Dependence page."""
