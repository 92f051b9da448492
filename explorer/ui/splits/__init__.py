"""The parts of the Splits page. The Build page shares `choosing`."""
