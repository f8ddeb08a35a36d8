"""One importer for each public source's own format."""
