"""The parts of the Recipe page."""
