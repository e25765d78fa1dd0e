"""Classifiers that tell a passage's period."""
