"""Models of the style that a reviewer chooses next."""
