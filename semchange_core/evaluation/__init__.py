"""How well the measures and classifiers work."""
