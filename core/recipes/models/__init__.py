"""The classifiers: the style network, and the category models that the paper describes or suggests."""
