"""The Next page's three views."""
