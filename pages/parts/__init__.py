"""Widgets, charts and cached loaders that the pages arrange."""
