"""The Shifted words page."""
