"""The study folder, its stored results and its background jobs."""
