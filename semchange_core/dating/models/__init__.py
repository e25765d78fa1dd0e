"""The period classifiers."""
