"""The Word page."""
