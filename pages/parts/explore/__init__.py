"""The Explore page: its controls, and one module a tab."""
