"""Change as the papers measure it, in vectors trained for each period."""
