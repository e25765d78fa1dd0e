"""Testing a dater on unseen text."""
