"""Counting the uses of words."""
