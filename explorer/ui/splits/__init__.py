"""The parts of the Splits page. `choose_threshold` and `choose_levels` also suit any page that splits a node."""
