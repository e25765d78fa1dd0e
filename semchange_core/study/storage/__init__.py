"""How a study lies on disk: its folder, stored results and background jobs."""
