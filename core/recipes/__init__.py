"""Home-brew recipes: files, formulas and style classifiers."""
