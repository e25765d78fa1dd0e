"""Rotating one period's vectors onto another's."""
