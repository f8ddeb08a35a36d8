"""The nextpint command."""
