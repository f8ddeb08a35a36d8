"""The Survey page's parts."""
