"""Data sets, users' tables, the style table and the catalogue: what every subject package shares."""
