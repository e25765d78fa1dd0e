"""Dated texts, from files to integer arrays."""
